"""What a Technique is likely to do in one fighter's hands, whatever the state of the fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final, NamedTuple, TypeAlias

from flowerpoint.paper_story.attacks.technique_use import AttackProfile, intent_of, profile_of
from flowerpoint.paper_story.checks.pool import trained_pool
from flowerpoint.paper_story.checks.stats import Training, training_of
from flowerpoint.paper_story.dice.grades import GOOD, NICE, UNBELIEVABLE
from flowerpoint.paper_story.dice.odds import chance
from flowerpoint.paper_story.modifiers.granted_moves import move_tags
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.trait_facts import Aim, facts_of
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.techniques.effects import Effect
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import (
    ROLLS,
    CheckLadder,
    Hit,
    Ladder,
    usual_damage,
)
from flowerpoint.paper_story.techniques.ladder.supplied import supplied

_UNLIKELY: Final = 0.02
"""A rung with no more chance than this is not counted on."""
_PLENTY: Final = 7
"""Past this many dice or points, more of them hardly change which move is best."""


@lru_cache(maxsize=1024)
def odds(dice: int, stat: int, grade: int) -> float:
    dice, stat = max(-_PLENTY, min(dice, _PLENTY)), max(0, min(stat, _PLENTY))
    return float(chance(dice, stat, min(grade, UNBELIEVABLE)))


@lru_cache(maxsize=256)
def mean_grade(dice: int, stat: int) -> float:
    return sum(odds(dice, stat, grade) for grade in range(NICE, UNBELIEVABLE - 1))


@dataclass(frozen=True, slots=True, eq=False)
class Talent:
    """All that a fighter's rolls depend on. Equal ones are one object, which is quick to hash."""

    rulebook: Rulebook
    grade: int | None
    training: Training | None = None

    def reaches(self, check: CheckLadder[Any], grade: int, tags: frozenset[str]) -> float:
        if self.training is None:
            return float((self.grade or 0) >= grade)
        pools = (trained_pool(self.training, skill, tags) for skill in check.skills)
        return max((odds(pool.dice, pool.stat, grade) for pool in pools), default=0.0)


talent = lru_cache(maxsize=512)(Talent)


def talent_of(rulebook: Rulebook, fighter: Fighter) -> Talent:
    if fighter.grade is not None:
        return talent(rulebook, fighter.grade)
    return talent(rulebook, None, training_of(fighter))


@dataclass(frozen=True, slots=True, eq=False)
class Outlook:
    rulebook: Rulebook
    ladder: Ladder
    tags: frozenset[str]
    profile: AttackProfile
    grade: int
    """The usual one, of the Primary Check."""
    hits: tuple[tuple[float, Hit], ...]
    """Each rung that is worth counting on, with its chance."""
    harms: tuple[tuple[float, Effect], ...]
    helps: tuple[tuple[float, Effect], ...]
    """Its effects, with the chance of each."""
    besides: float
    """What its other traits add to its worth, or take from it."""
    damage: float
    """The mean, on a target with no defences."""
    slots: tuple["Outlook", ...]
    """The Split Slots that are aimed apart from it."""
    spins: tuple["Outlook", ...]
    """What it may turn out to be, if it has random slots."""
    plain: bool
    """It is an attack and no more."""
    simple: bool
    """It is plain, and only deals damage to one target."""
    pierces: bool

    @property
    def reach(self) -> int:
        """How many it is taken to hit."""
        aim: Aim = self.profile.aim
        return 2 if aim.spread in ("neighbours", "chain") else 3 if aim.always_several else 1


@lru_cache(maxsize=4096)
def outlook(hands: Talent, ladder: Ladder, tags: frozenset[str], fixed: int | None) -> Outlook:
    """`fixed` is the Grade that the move brings with it, if any."""
    rulebook = hands.rulebook
    hands = hands if fixed is None else talent(rulebook, fixed)
    hits, effects, grade = [], [(1.0, effect) for effect in ladder.certain], NICE
    if primary := ladder.primary:
        rungs, grade = primary.rungs(), _usual_grade(hands, primary, tags)
        reached = [*(hands.reaches(primary, needs, tags) for needs, _ in rungs), 0.0]
        hits = [(reached[n] - reached[n + 1], hit) for n, (_, hit) in enumerate(rungs)]
    if secondary := ladder.secondary:
        likely = hands.reaches(secondary, secondary.floor, tags)
        usual = _effects_on_target(rulebook, ladder, _usual_grade(hands, secondary, tags))
        effects += [(likely, effect) for effect in usual if likely]
    helps = tuple(each for each in effects if intent_of(rulebook, each[1]) == "help")
    held = [(facts_of(rulebook.edition, trait), copies) for trait, copies in ladder.traits.items()]
    slots = [slot for slot in (*ladder.before, *ladder.after) if slot.target != ladder.target]
    spins = [
        compile_ladder(rulebook, ladder.line, ladder.base_power, roll=roll)
        for roll in (ROLLS[ladder.random] if ladder.random else ())
    ]
    drains = any(facts.drain for facts, _ in held)
    plain = not (helps or slots or spins or drains or ladder.has("counter"))
    profile = profile_of(rulebook, ladder)
    return Outlook(
        rulebook, ladder, tags, profile, grade,
        hits=tuple(each for each in hits if each[0] > _UNLIKELY),
        harms=tuple(each for each in effects if each not in helps),
        helps=helps,
        besides=sum(facts.worth * copies for facts, copies in held if not facts.lands),
        damage=sum(share * sum(hit.strikes) for share, hit in hits),
        slots=tuple(outlook(hands, slot, slot.tags, None) for slot in slots),
        spins=tuple(outlook(hands, spun, tags, None) for spun in spins if not spun.random),
        plain=plain,
        simple=plain and not effects and profile.shape == "single",
        pierces=ladder.has("piercing"),
    )  # fmt: skip


def _usual_grade(hands: Talent, check: CheckLadder[Any], tags: frozenset[str]) -> int:
    likely = (g for g in range(UNBELIEVABLE, NICE, -1) if hands.reaches(check, g, tags) >= 1 / 2)
    return max(next(likely, NICE), check.floor)


def _effects_on_target(rulebook: Rulebook, ladder: Ladder, grade: int) -> Iterator[Effect]:
    """Its own, and the harm of the Split Slots that are aimed as it is."""
    yield from ladder.effects_at(grade)
    for slot in (*ladder.before, *ladder.after):
        if slot.target == ladder.target:
            effects = slot.effects_at(max(grade, GOOD))
            yield from (effect for effect in effects if intent_of(rulebook, effect) == "harm")


def outlook_of(hands: Talent, move: Move, power: int) -> Outlook:
    """The move as written, with no add-on."""
    power = power if move.power is None else move.power
    ladder = compile_ladder(hands.rulebook, move.traits, power, versatile=move.slot)
    return outlook(hands, ladder, move_tags(move, ladder), move.grade)


Wound: TypeAlias = tuple[float, float]
"""The mean HP lost, and the chance of a KO with a part of one for a wound that brings it nearer."""

_PROGRESS: Final = 0.5
"""The share of a KO's worth that taking all but the last HP would earn."""


def wound_of(damage: float, hp: int) -> Wound:
    return (damage, _PROGRESS * damage / hp) if damage < hp else (hp, 1.0)


@lru_cache(maxsize=16384)
def wound(plan: Outlook, attack: int, shield: int, more: int, hp: int) -> Wound:
    """`shield` comes off each strike, and `more` is added to their sum."""
    lost = fall = 0.0
    for share, hit in plan.hits:
        strikes = usual_damage(plan.rulebook, plan.ladder, hit, attack)
        each = wound_of(more + sum(max(0, strike - shield) for strike in strikes), hp)
        lost, fall = lost + share * each[0], fall + share * each[1]
    return lost, fall


class Menace(NamedTuple):
    damage: float
    """Of a turn, before any defence."""
    attack: Outlook | None
    """The one that does most."""


@lru_cache(maxsize=1024)
def menace(hands: Talent, moves: tuple[Move, ...], power: int) -> Menace:
    usable = (move for move in moves if not supplied(hands.rulebook, move.traits).missing)
    plans = (outlook_of(hands, move, power) for move in usable)
    best = max((p for p in plans if p.hits), key=lambda p: p.reach * p.damage, default=None)
    return Menace(best.reach * best.damage if best else 0.0, best)
