"""A Technique's odds for its owner: the chance of each row, and the damage to expect."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import NamedTuple, TypeAlias

from flowerpoint.kernel.text import percent
from flowerpoint.kernel.views import Card
from flowerpoint.paper_story.attacks.traits.checks import check_tags
from flowerpoint.paper_story.checks.pool import pool_of
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.dice.odds import EXACT_GRADE, best_value, chance, in_exact_range
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.schema.trait_facts import aim_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.techniques.design.appraise import Design
from flowerpoint.paper_story.techniques.ladder.compiler import compile_ladder
from flowerpoint.paper_story.techniques.ladder.ladder import ROLLS, Ladder
from flowerpoint.paper_story.views.duel import Aimed, Duel

Pools: TypeAlias = Callable[[str], tuple[int, int]]
"""The owner's dice and Stat for a skill id."""

# These decide when and whether it is used, and not what its strikes deal.
_BESIDE_THE_POINT = ("Alternative", "Conditional", "Counter", "Delayed", "Limitation", "Team",
                     "Situational", "Blowback", "Penalty")  # fmt: skip


class CardOdds(NamedTuple):
    card: Card
    expected_damage: Fraction | None
    """To one target. None if it deals none, or if the pool is past the range of exact odds."""
    per_fp: Fraction | None
    """None as well when it is free."""


class Roll(NamedTuple):
    """One way to make the Primary Check."""

    dice: int
    stat: int
    harder: int = 0
    """The Grades that a Badge or the like takes off the result."""

    def counting(self, payoff: Sequence[int]) -> tuple[int, ...]:
        """A payoff by the Grade that counts, as one by the Grade rolled."""
        if self.harder < 0:
            return tuple(payoff[min(-self.harder, len(payoff) - 1) :])
        return (*[0] * self.harder, *payoff)[: EXACT_GRADE + 1]


def card_odds(duel: Duel, design: Design, pools: Pools) -> CardOdds:
    """The odds beside a card. Each row's are of that Grade or better, if played for it."""

    def note(skills: Sequence[str], grade: int) -> str:
        usable = [pool for pool in dict.fromkeys(map(pools, skills)) if in_exact_range(*pool)]
        if not grade or not usable or grade > EXACT_GRADE:
            return ""
        return f" ({percent(max(chance(*pool, grade) for pool in usable))})"

    card = design.card_for(duel.attack, note)
    expected = expected_damage(duel, design.ladder, pools)
    if expected is None:
        return CardOdds(card, None, None)
    per_fp = expected / design.fp if design.fp else None
    each = f", {float(per_fp):.2f} for each FP" if per_fp is not None else ""
    line = f"Expect {float(expected):.2f} damage against {duel.name}{each}."
    return CardOdds(replace(card, lines=(*card.lines, line)), expected, per_fp)


def expected_damage(duel: Duel, ladder: Ladder, pools: Pools | None) -> Fraction | None:
    """The mean damage to the first foe, if played for damage. Grades past 10 count as 10.

    With no `pools`, the duel's hero rolls their own dice.
    """
    book = duel.rulebook
    if not strikes_a_foe(book, ladder):
        return None
    if ladder.random and not in_reach(duel, ladder):  # It is aimed before the slot is rolled.
        return Fraction(0)
    values = []
    for face in ROLLS[ladder.random]:
        rolled = compile_ladder(book, ladder.line, ladder.base_power, roll=face)
        if rolled.primary is None or not strikes_a_foe(book, rolled):
            values.append(Fraction(0))
            continue
        if pools:
            rolls = [Roll(*pools(skill)) for skill in rolled.primary.skills]
        else:
            rolls = own_rolls(duel.aim(rolled), rolled.primary.skills)
        usable = [roll for roll in dict.fromkeys(rolls) if in_exact_range(roll.dice, roll.stat)]
        if not usable:
            return None
        values.append(max(value_of(book, roll, payoff_of(duel, rolled)) for roll in usable))
    return sum(values, Fraction(0)) / len(values)


def value_of(rulebook: Rulebook, roll: Roll, payoff: Sequence[int]) -> Fraction:
    """The damage to expect from a payoff by Grade, whose last entry is the top row's."""
    if len(payoff) == 1 and not roll.harder:  # With one row, at Auto, nothing is rolled.
        return Fraction(payoff[0])
    fails = rulebook.constants.critical_failure_fails or roll.harder > 0
    critical = 0 if fails else payoff[0]
    payoff = roll.counting(payoff)
    payoff = payoff[: payoff.index(max(payoff)) + 1]
    # In its lowest terms, a payoff shares its solved odds with all that are in proportion.
    unit = gcd(*(pay - critical for pay in payoff)) or 1
    steps = [(pay - critical) // unit for pay in payoff]
    return critical + unit * best_value(roll.dice, roll.stat, steps, 0)


def own_pools(battle: Battle, user: Fighter, tags: frozenset[str]) -> Pools:
    """A fighter's dice for a Technique with these tags, with the Specialisations that suit it."""

    def dice_and_stat(skill: str) -> tuple[int, int]:
        pool = pool_of(battle, user, skill, tags)
        return pool.dice, pool.stat

    return dice_and_stat


def own_rolls(aimed: Aimed, skills: Iterable[str]) -> list[Roll]:
    """What the user would roll for the Primary Check, with each of these Skills."""
    battle, use, _ = aimed
    tags, rolls = check_tags("primary", use.tags, use.profile.effects), []
    for skill in skills:
        pool = pool_of(battle, use.user, skill, tags, against=use.aim)
        harder = total(queries.bonus(battle, use.user, "grades", pool.tags, use.aim))
        rolls.append(Roll(pool.dice, pool.stat, harder))
    return rolls


def strikes_a_foe(rulebook: Rulebook, ladder: Ladder) -> bool:
    on_a_foe = ladder.has("counter") or not aim_of(rulebook.edition, ladder.target).friendly
    return on_a_foe and not ladder.has("harmless")


def in_reach(duel: Duel, ladder: Ladder) -> bool:
    duel, ladder = _at_once(duel, ladder)
    return bool(duel.aim(ladder).targets)


@lru_cache(maxsize=1024)
def payoff_of(duel: Duel, ladder: Ladder) -> tuple[int, ...]:
    """The damage at each Grade up to the top row, as the fight itself deals it."""
    rungs = duel.aim(ladder).use.ladder.primary
    assert rungs
    duel, ladder = _at_once(duel, ladder)
    top = EXACT_GRADE if rungs.top is None else min(rungs.top, EXACT_GRADE)
    return tuple(duel.damage(ladder, g) if g >= rungs.floor else 0 for g in range(top + 1))


def _at_once(duel: Duel, ladder: Ladder) -> tuple[Duel, Ladder]:
    """The Technique as one that strikes now, with no question asked."""
    dropped: tuple[str, ...] = _BESIDE_THE_POINT
    if ladder.has("counter"):  # The foe comes to it, from whatever height.
        duel, dropped = replace(duel, flying=True), (*dropped, "Self", "Others", "Allies")
    return duel, compile_ladder(duel.rulebook, ladder.line, ladder.base_power, dropped=dropped)
