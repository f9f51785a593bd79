"""The GM puts any Status on a fighter, one of their own invention too, or takes one off."""

from collections.abc import Iterator
from dataclasses import replace

from flowerpoint.kernel.actions import Offer, When, Who
from flowerpoint.kernel.common_forms import OWN_STATUS
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.names import match, slip_for, slug, unknown
from flowerpoint.paper_story.combat.statuses import cure, end_counter, inflict
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.gm.fighters import OVERRIDE_GROUP
from flowerpoint.paper_story.schema.enemy_line import refuse_misspelt_element
from flowerpoint.paper_story.schema.entries import StatusEntry
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.state import status_queries
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import foes
from flowerpoint.paper_story.state.model import Fighter, PendingStatus, Status
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.notation import parse

_COUNTER = "counter"


def _status_fields(battle: Battle, fighter: Fighter) -> tuple[Field, ...]:
    known = [Option(s.id, s.name, s.summary) for s in battle.rulebook.library.of(StatusEntry)]
    hint = "What is Boosted or Weakened, who Provokes, what is Tutored, or a tag such as Poison."
    return (
        Field("status", "Status", "choice", options=known),
        OWN_STATUS,
        Field("level", "Level", "number", 1, low=1, high=99),
        Field("turns", "Turns", "number", 3, "0 lasts until it is removed.", low=0, high=999),
        Field("detail", "Detail", "text", hint=hint, high=200),
        Field("resist", "Immunity and a Steady roll can stop it", "tick"),
    )


def _offer_removal(battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    worn = [
        Option(_key(s), status_queries.name_of(battle.rulebook, s))
        for s in status_queries.active(fighter)
    ]
    if fighter.counter:
        worn.append(Option(_COUNTER, "Counter"))
    if worn:
        yield Offer(fields=[Field("statuses", "Remove", "many", options=worn, required=True)])


def _add_status(battle: Battle, fighter: Fighter, values: Values) -> None:
    name, turns, resist = values["text"] or values["status"], values["turns"], values["resist"]
    if not name:
        raise InputError("Choose a Status, or write one of your own.")
    if resist and not turns:
        raise InputError("Steady shortens a Status, so give this one a number of turns.")
    if not fighter.standing:
        raise RefusedError(f"{fighter.name} can take no Status while KO'd or benched.")
    entry = status_queries.entry_of(battle.rulebook, name)
    dose = PendingStatus(entry.id if entry else name, values["level"], turns or 1)
    dose = with_detail(battle, fighter, dose, values["detail"])
    if turns:
        inflict(battle, fighter, [dose], steady=resist, immunity=resist)
    else:
        _hold(battle, fighter, dose)


def _hold(battle: Battle, fighter: Fighter, dose: PendingStatus) -> None:
    """Give a Status that lasts until removed, without the usual line about its turns."""
    silent = Battle(battle.rulebook, battle.state, battle.play)
    silent.watching = False
    for status in inflict(silent, fighter, [dose], steady=False, immunity=False):
        status.held = True
        name = f"{status_queries.name_of(battle.rulebook, status)} {status.level}"
        battle.tell("status", f"{fighter.name} is {name} until it is removed.", target=fighter)


def with_detail(
    battle: Battle, fighter: Fighter, dose: PendingStatus, detail: str
) -> PendingStatus:
    """The Status with the typed detail, whose meaning depends on which Status it is."""
    facts = status_facts(dose.id)
    if facts.about == "traits":
        return replace(dose, lessons=tuple(_one_by_one(battle, detail)))
    if facts.about == "foe":
        seen_first = sorted(foes(battle.state, fighter), key=lambda foe: foe.hidden)
        names = {foe.name: foe.id for foe in seen_first}
        foe = names[match("foe", detail, names)] if detail else next(iter(names.values()), "")
        return replace(dose, foe=foe)
    if facts.names_ability:
        if slip_for(detail, choices.ABILITIES) and not choices.is_ability(detail):
            raise _unknown_ability(detail)
        return replace(dose, detail=choices.word(detail) or "attack")
    return replace(dose, tags=tuple(filter(None, map(slug, detail.split(",")))))


def check_detail(rulebook: Rulebook, status: str, detail: str) -> None:
    """Refuse a detail that would do nothing. Only the stage can tell of a foe's name."""
    about, word = status_facts(status).about, choices.word(detail)
    if about == "traits":
        parse(rulebook, detail)
    elif about == "ability" and word not in ("", *choices.ABILITIES):
        if word.partition("-")[0] not in SKILLS:  # One use of a Skill: "Athletics (climbing)".
            raise _unknown_ability(detail)
    elif not about:
        for tag in filter(None, map(str.strip, detail.split(","))):
            refuse_misspelt_element(tag)


def _unknown_ability(word: str) -> InputError:
    return unknown("ability", word, (name.title() for name in choices.ABILITIES))


def _one_by_one(battle: Battle, line: str) -> Iterator[str]:
    for trait in parse(battle.rulebook, line).traits:
        yield from [str(trait._replace(copies=1))] * trait.copies


def _key(status: Status) -> str:
    return slug(" ".join(status_queries.kind_of(status))) or "status"


def _remove_status(battle: Battle, fighter: Fighter, values: Values) -> None:
    for status in fighter.statuses[:]:
        if _key(status) in values["statuses"]:
            cure(battle, fighter, status)
    if fighter.counter and _COUNTER in values["statuses"]:
        end_counter(battle, fighter)


STATUS_EDITS = (
    FighterAction("add-status", "Add a Status", _add_status, Who.GM, When.ALWAYS,
                  group=OVERRIDE_GROUP, fields=_status_fields),
    FighterAction("remove-status", "Remove a Status", _remove_status, Who.GM, When.ALWAYS,
                  group=OVERRIDE_GROUP, offers=_offer_removal),
)  # fmt: skip
