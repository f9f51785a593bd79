"""Exact odds for both games, as charts."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.kernel.forms import Field, Option, Values, read_values
from flowerpoint.kernel.names import match
from flowerpoint.kernel.text import whole_number
from flowerpoint.paper_story.checks import odds as nudges
from flowerpoint.paper_story.checks.grades import grade_name
from flowerpoint.smrpg import odds as pools
from flowerpoint.smrpg.attack_odds import attack_odds
from flowerpoint.web.pages.posted import posted_values

_POOLS_COMPARED = range(11)
_POOL_DICE = 40
_DEFENCES = ("guard", "dodge", "counter", "none")
_EXPLODING = Field("exploding", "Sixes explode", "tick")


class Calculator(NamedTuple):
    game: str
    title: str
    fields: tuple[Field, ...]
    work_out: Callable[[Values], Doc]


def _check(values: Values) -> Doc:
    def by_name(dice: int) -> Doc:
        return {grade_name(g): p for g, p in nudges.chances(dice, values["stat"]).items()}

    return {"grades": by_name(values["dice"]), "pools": {n: by_name(n) for n in _POOLS_COMPARED}}


def _pool(values: Values) -> Doc:
    dice, against = values["dice"], values["against"]
    rules = {"exploding": values["exploding"], "blind": values["blind"]}
    return {
        "at_least": pools.at_least(dice, **rules),
        "opposed": pools.opposed(dice, against, **rules) if against else None,
    }


def _team(values: Values) -> Doc:
    helpers = [
        whole_number(n, "An assistant's dice") for n in values["team"].replace(",", " ").split()
    ]
    passing = {
        label: pools.team_success(values["dice"], team, values["threshold"])
        for label, team in (("Alone", []), ("With the team", helpers))
    }
    return {"passing": passing, "bonus": pools.team_bonus(helpers)}


def _attack(values: Values) -> Doc:
    specials = [name for name in values["specials"].split(",") if name.strip()]
    outcomes = {
        defence: attack_odds(
            values["attacker"],
            values["defender"],
            defence,
            stance=values["stance"] and defence in ("guard", "dodge"),
            specials=specials,
            by=values["by"] or "power",
            options={"exploding": values["exploding"]},
        )
        for defence in _DEFENCES
    }
    return {"outcomes": outcomes}


CALCULATORS = {
    "check": Calculator(
        "paper-story",
        "A check",
        (
            Field(
                "dice",
                "Dice",
                "number",
                3,
                "Skill and Specialisations.",
                low=-9,
                high=nudges.EXACT_DICE,
            ),
            Field(
                "stat", "Stat", "number", 2, "Points to nudge with.", low=0, high=nudges.EXACT_STAT
            ),
        ),
        _check,
    ),
    "pool": Calculator(
        "smrpg",
        "A test",
        (
            Field("dice", "Dice", "number", 4, low=1, high=_POOL_DICE),
            Field("against", "Opposing dice", "number", 3, "0 for none.", low=0, high=_POOL_DICE),
            _EXPLODING,
            Field("blind", "Blind: only 5 and 6 hit", "tick"),
        ),
        _pool,
    ),
    "team": Calculator(
        "smrpg",
        "A team test",
        (
            Field("dice", "The leader's dice", "number", 4, low=1, high=_POOL_DICE),
            Field("threshold", "Threshold", "number", 3, low=1, high=_POOL_DICE),
            Field("team", "Each assistant's dice", "text", "3, 3", high=40),
        ),
        _team,
    ),
    "attack": Calculator(
        "smrpg",
        "An attack",
        (
            Field("attacker", "Attacker", "text", "Bruiser: Power 6", "Stats left out are 3."),
            Field("defender", "Defender", "text", "Guard: Toughness 3, Speed 4, Maple Leather"),
            Field("specials", "Specials", "text", "", "As in Power Smash, Piercing Smash."),
            Field(
                "by",
                "Attacks with",
                "choice",
                "power",
                options=[Option(s, s.title()) for s in ("power", "speed", "smarts", "coolness")],
            ),
            Field("stance", "The defender holds a stance", "tick"),
            _EXPLODING,
        ),
        _attack,
    ),
}


@require_GET
def page(request: HttpRequest) -> HttpResponse:
    name = match("kind of odds", request.GET.get("of", "check"), CALCULATORS)
    calculator = CALCULATORS[name]
    values = posted_values(request.GET)
    context: Doc = {"calculators": CALCULATORS, "name": name, "values": {}, "error": ""}
    try:
        context["values"] = read_values(calculator.fields, values)
        context |= calculator.work_out(context["values"])
    except FlowerpointError as error:
        context["error"] = str(error)
    return render(request, "odds.html", context)
