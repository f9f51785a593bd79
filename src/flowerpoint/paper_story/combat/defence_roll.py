"""Guard or Dodge: the question, the advice on it, and the roll."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Option, Values
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.checks.check import check, check_fields, pool_of
from flowerpoint.paper_story.checks.pool import NO_TICKS
from flowerpoint.paper_story.combat.best_block import Threat, best_split, damage_after, harm
from flowerpoint.paper_story.combat.damage import Blow, total
from flowerpoint.paper_story.combat.volley import Volley
from flowerpoint.paper_story.dice.grades import GREAT
from flowerpoint.paper_story.dice.odds import best_value, in_exact_range
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Defence, Fighter


def dodge_unit(battle: Battle, blow: Blow) -> str:
    """What one Dodge avoids: this strike, or everything from its attacker."""
    if battle.constants.dodge_avoids_one_strike:
        return blow.key
    return blow.attacker.id if blow.attacker else blow.attack


@dataclass(slots=True)
class Dodgeable:
    harm: int
    damage: int
    unit: str
    blow: Blow


_HARM, _STRIKES = attrgetter("harm"), attrgetter("strikes")


def dodgeables(battle: Battle, volley: Volley) -> list[Dodgeable]:
    """What each Dodge could avoid, worst first."""
    units: dict[str, Dodgeable] = {}
    for place, threat in enumerate(volley.threats):
        for number, blow in enumerate(volley.attacks[place]):
            if blow.dodgeable:
                unit, (harmed, damage) = dodge_unit(battle, blow), _alone(threat, number)
                if so_far := units.get(unit):
                    so_far.harm += harmed
                    so_far.damage += damage
                else:
                    units[unit] = Dodgeable(harmed, damage, unit, blow)
    found = [*units.values()]
    if len(found) > 1:
        found.sort(key=_HARM, reverse=True)
    return found


@lru_cache(maxsize=4096)
def _alone(threat: Threat, number: int) -> tuple[int, int]:
    """The harm and the damage of one unguarded strike of an attack."""
    alone = Threat(threat.strikes[number : number + 1], threat.afflicts and not number)
    return harm(alone), sum(strike.taken(0) for strike in alone.strikes)


def title(blow: Blow) -> str:
    return f"{blow.attacker.name}'s {blow.cause}" if blow.attacker else blow.cause


_GRADES = 7
"""Hints and advice look as far as Unbelievable."""
_SKILLS = {"guard": "guard", "dodge": "trickery"}
_WAYS = (Option("guard", "Guard"), Option("dodge", "Dodge"))


def roll_defence(battle: Battle, defender: Fighter, volley: Volley, seen: bool) -> Defence:
    both = queries.allowed_by(battle, defender, "dodge-and-guard")
    way, ticks = "both" if both else "guard", NO_TICKS
    if defender.defending is None:
        choice = battle.play.ask(_question(battle, defender, volley, both, seen))
        way, ticks = choice.option, choice.values
    defence = Defence()
    if way in ("dodge", "both"):  # D8
        top = GREAT - 1 + max(1, len(dodgeables(battle, volley)))
        grade = _check(battle, defender, "dodge", volley, ticks, GREAT, top)
        defence.dodges = _dodges_at(grade)
        if battle.watching and not defence.dodges:
            battle.tell("note", f"{defender.name}'s Dodge falls short of Great.", defender)
    if defender.defending is not None:
        defence.points = defender.defending
    elif way in ("guard", "both"):
        top = _to_superguard(volley.threats)
        defence.points = _check(battle, defender, "guard", volley, ticks, 1, top or 1)
    return defence


def _to_superguard(threats: tuple[Threat, ...]) -> int:
    points = 0
    for threat in threats:
        for strike in threat.strikes:
            points += strike.damage + 1
    return points


def _dodges_at(grade: int) -> int:
    return max(0, grade - GREAT + 1)


def _tags(use: str, volley: Volley) -> frozenset[str]:
    """The tags of a Guard or Dodge: those that more than half of the attacks have."""
    if len(volley.attacks) == 1:
        return _common_tags(use, volley.attacks[0][0].tags)
    return _common_tags(use, *[blows[0].tags for blows in volley.attacks])


@lru_cache(maxsize=1024)
def _common_tags(use: str, *attacks: frozenset[str]) -> frozenset[str]:
    every = frozenset[str]().union(*attacks) - {"attack"}
    most = (name for name in every if sum(name in tags for tags in attacks) * 2 > len(attacks))
    return frozenset((use, *most))


def _check(
    battle: Battle,
    defender: Fighter,
    use: str,
    volley: Volley,
    ticks: Values,
    needs: int,
    top: int,
) -> int:
    return check(
        battle, defender, _SKILLS[use], label=use.title(), tags=_tags(use, volley), ticks=ticks,
        dice=volley.opposition(), needs=needs, top=top,
    ).grade  # fmt: skip


def _pool(battle: Battle, defender: Fighter, use: str, volley: Volley) -> tuple[int, int]:
    pool = pool_of(battle, defender, _SKILLS[use], _tags(use, volley))
    return pool.dice + total(volley.opposition()), pool.stat


def _expected(pool: tuple[int, int], by_grade: list[int]) -> Fraction:
    """The mean of what is left at each Grade, when the roll is played to make that small."""
    if not in_exact_range(*pool):
        return Fraction(by_grade[-1])
    return by_grade[0] - best_value(*pool, tuple(by_grade[0] - left for left in by_grade))


def _after_dodging(whole: int, avoided: Iterable[int]) -> list[int]:
    best = list(avoided)
    return [max(0, whole - sum(best[: _dodges_at(grade)])) for grade in range(_GRADES)]


@lru_cache(maxsize=4096)
def _dodge_is_better(
    threats: tuple[Threat, ...],
    avoided: tuple[int, ...],
    guard: tuple[int, int],
    dodge: tuple[int, int],
) -> bool:
    guarded = [best_split(threats, points)[0] for points in range(_GRADES)]
    return _expected(dodge, _after_dodging(guarded[0], avoided)) < _expected(guard, guarded)


def _advice(battle: Battle, defender: Fighter, volley: Volley) -> str:
    skills = defender.skills
    better_at_guard = skills.get("guard", 0) > skills.get("trickery", 0)
    if better_at_guard and all(map(_STRIKES, volley.threats)):
        return "guard"
    avoided = tuple(map(_HARM, dodgeables(battle, volley)))
    guard = _pool(battle, defender, "guard", volley)
    dodge = _pool(battle, defender, "dodge", volley)
    return "dodge" if _dodge_is_better(volley.threats, avoided, guard, dodge) else "guard"


def _question(battle: Battle, defender: Fighter, volley: Volley, both: str, seen: bool) -> Pick:
    options = (Option("both", "Dodge, then Guard", both), *_WAYS) if both else _WAYS
    default = "both" if both else _advice(battle, defender, volley)
    question = Pick(defender.id, "defence", "Guard or Dodge?", options, default)
    if battle.watching:
        _fill_in(question, battle, defender, volley, seen)
    return question


def _fill_in(question: Pick, battle: Battle, defender: Fighter, volley: Volley, seen: bool) -> None:
    """Add what only a person needs."""
    *both, guard, dodge = map(replace, question.options)
    question.options = [*both, guard, dodge, Option("none", "Take the hits", manual=True)]
    fields = [
        field
        for use, skill in _SKILLS.items()
        for field in check_fields(battle, defender, [skill], _tags(use, volley))
    ]
    question.fields = list({field.id: field for field in fields}.values())
    if seen:
        guarded = [damage_after(volley.threats, points) for points in range(_GRADES)]
        dodged = _after_dodging(guarded[0], (each.damage for each in dodgeables(battle, volley)))
        for option, left in ((guard, guarded), (dodge, dodged)):
            pool = _pool(battle, defender, option.id, volley)
            mean = float(_expected(pool, left))
            option.hint = (
                f"{counted(pool[0], 'die', 'dice')}: expect {mean:.1f} of {left[0]} damage."
            )
        question.notes = [
            _describe(blows, threat, volley.upsets.get(blows[0].attack, ""))
            for blows, threat in zip(volley.attacks, volley.threats, strict=True)
        ]


def _describe(blows: list[Blow], threat: Threat, upset: str) -> str:
    damage = " + ".join(str(strike.taken(0)) for strike in threat.strikes) or "no"
    weakness = f"hits a Weakness ({upset})" if upset else "hits a Weakness"
    notes = {
        weakness: any(strike.weakness for strike in threat.strikes),
        "has a harmful effect": threat.afflicts,
        "cannot be Dodged": not blows[0].dodgeable,
    }
    more = "".join(f", {note}" for note, true in notes.items() if true)
    return f"{title(blows[0])}: {damage} damage{more}."
