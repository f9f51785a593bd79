"""A check from start to finish: the pool, the open roll, the Grade and the SP that it earns."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel.events import Event, Part
from flowerpoint.kernel.forms import Values
from flowerpoint.paper_story.checks import nudging
from flowerpoint.paper_story.checks.magic import Casting
from flowerpoint.paper_story.checks.nudging import settle
from flowerpoint.paper_story.checks.open_check import OpenCheck
from flowerpoint.paper_story.checks.pool import (
    NO_TICKS,
    STYLISH,
    check_fields,
    declared_pool,
    pool_of,
    with_dice,
    with_help,
)
from flowerpoint.paper_story.checks.star_power import gain_sp, together
from flowerpoint.paper_story.checks.stats import standing_of
from flowerpoint.paper_story.dice.grades import (
    GREAT,
    exceptional_sp,
    grade_name,
    grade_of,
    successes_for,
)
from flowerpoint.paper_story.dice.roll import TARGET
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter

__all__ = ["Result", "check", "check_fields", "opposed", "pool_of", "together"]

STYLISH_SP = 2


class Result(NamedTuple):
    grade: int
    """With Exceptional Effort, less whatever made the check harder."""
    success: bool
    successes: int = 0
    critical: bool = False
    sp: int = 0
    """What the roll generated. With `bank=False` it is the caller's to spend or bank."""
    bankable: bool = True
    spending: bool = False
    """The player wants to spend that SP on the Technique."""
    short: int = 0
    """By how many Grades it failed."""


_result = lru_cache(maxsize=1024)(Result)
"""Few different ones come up, and finding one is quicker than making it."""


@lru_cache(maxsize=256)
def unrolled(grade: int, needs: int) -> Result:
    """The result of a check whose Grade is known without dice."""
    return Result(max(0, grade), grade >= needs, successes_for(max(0, grade)))


def check(
    battle: Battle,
    fighter: Fighter,
    skill: str,
    *,
    label: str = "",
    tags: Iterable[str] = (),
    ticks: Values | None = None,
    dice: Sequence[Part] = (),
    against: Fighter | None = None,
    spell: Casting | None = None,
    needs: int = 1,
    top: int | None = None,
    harder: int = 0,
    bank: bool = True,
    earns: bool = True,
    spendable: bool = False,
) -> Result:
    """Roll `skill`. It succeeds from Grade `needs` and improves up to `top`, after `harder`.

    `ticks` are the values of `check_fields`, `dice` come on top of the fighter's own, and `spell`
    is Magic that has been paid for.
    """
    if fighter.grade is not None:
        grade = fighter.grade
        if fighter.role == "clone":  # A copy scores no more Grades than it would have had dice.
            grade = min(grade, max(0, pool_of(battle, fighter, skill, tags).dice))
        return unrolled(grade - harder, needs)
    if ticks or spell:
        pool = declared_pool(battle, fighter, skill, tags, ticks or NO_TICKS, against, spell)
    else:
        pool = pool_of(battle, fighter, skill, tags, NO_TICKS, against)
    tags = pool.tags
    rules = rules_of(battle, fighter)
    if rules.forbids and (cause := queries.forbidden_by(battle, fighter, "check", tags)):
        battle.tell("refused", f"{cause} stops {fighter.name}'s {skill.title()} check.", fighter)
        return Result(0, needs + harder <= 0, short=needs + harder)
    if "grades" in rules.changes or (against and rules_of(battle, against).against):
        for part in queries.bonus(battle, fighter, "grades", tags, against, ticks or NO_TICKS):
            harder += part.amount
    if dice:
        pool = with_dice(pool, dice)
    if fighter.this_fight.assists or battle.watching:  # A tape may hold help that was seen.
        pool = with_help(battle, fighter, skill, pool)
    if stylish := STYLISH in tags:
        harder += 1
    rolled_needs, rolled_top = needs, top
    if harder or needs < 0:
        rolled_needs = max(0, needs + harder)
        rolled_top = None if top is None else max(0, top + harder)
    made = OpenCheck(battle, fighter, label or skill.title(), pool, rolled_needs, rolled_top, earns)
    made.spendable = spendable and earns and not stylish
    settle(made)
    return _conclude(made, needs, harder, bank, earns)


def _conclude(made: OpenCheck, needs: int, harder: int, bank: bool, earns: bool) -> Result:
    battle, fighter, roll = made.battle, made.fighter, made.roll
    successes = roll.successes
    natural = grade_of(successes)
    rolled = made.grade_from(natural)
    grade = 0 if roll.critical and harder < 0 else rolled - harder
    if made.limit is not None and made.limit < grade:
        grade = made.limit
    success = grade >= needs
    if battle.watching:
        battle.play.emit(_told(made, grade, harder))
    sp = 0
    if success and not roll.critical:
        if earns and rolled > 0:
            sp = _generated(made, rolled - made.effort)
        if STYLISH in made.pool.tags:
            gain_sp(battle, fighter, STYLISH_SP + (0 if made.spent else 2 * sp), "Stylish Move")
            sp = 0
        elif sp and bank and not made.spent:
            gain_sp(battle, fighter, sp)
    if rolled != natural:
        successes = successes_for(rolled)
    return _result(
        grade if grade > 0 else 0, success, successes, roll.critical, sp, not made.spent,
        made.spending, 0 if success else needs - grade,
    )  # fmt: skip


def _generated(made: OpenCheck, grade: int) -> int:
    battle, fighter, tags = made.battle, made.fighter, made.pool.tags
    rules = rules_of(battle, fighter)
    if "star-grades" in rules.changes:
        grade += sum(part.amount for part in queries.bonus(battle, fighter, "star-grades", tags))
    if grade < GREAT or (rules.forbids and queries.forbidden_by(battle, fighter, "earn-sp", tags)):
        return 0
    return 0 if made.spent and battle.constants.spending_sp_earns_none else exceptional_sp(grade)


def _told(made: OpenCheck, grade: int, harder: int) -> Event:
    roll = made.roll
    text = f"{made.fighter.name} rolls {made.label}{nudging.nudges_text(roll)}. "
    if made.ruled is None:
        text += nudging.result_text(roll, made.effort)
    else:
        text += f"The GM rules it {grade_name(made.ruled, 'a failure')}."
    if grade != made.grade and (made.grade or harder < 0):
        text += f" It counts as {grade_name(grade, 'no Grades')}."
    return Event(
        "roll", text, made.fighter.id,
        amount=max(1, made.pool.dice), parts=nudging.pool_parts(made.pool),
        faces=tuple(roll.faces), hit_from=TARGET, entered=made.entered,
        shout=nudging.CRITICAL if roll.critical else nudging.shout(made.grade),
    )  # fmt: skip


def opposed(
    battle: Battle,
    actor: Fighter,
    skill: str,
    defender: Fighter,
    against: str,
    *,
    dice: Sequence[Part] = (),
    label: str = "",
) -> bool:
    """Whether `actor` wins: on Successes, then on the Stat, and a full tie goes to the defender.

    Against somebody who never rolls it takes Grades equal to their difficulty (N4).
    """
    if not defender.rolls:
        needs = defender.difficulty_in(against)
        return check(battle, actor, skill, label=label, dice=dice, needs=needs, top=needs).success
    if not actor.rolls:
        needs = actor.difficulty_in(skill)
        return not check(battle, defender, against, needs=needs, top=needs).success
    mine = check(battle, actor, skill, label=label, dice=dice, bank=False)
    theirs = check(battle, defender, against, bank=False)
    bar = standing_of(battle, defender, against, theirs.successes)
    won = standing_of(battle, actor, skill, mine.successes) > bar
    winner, result = (actor, mine) if won else (defender, theirs)
    if result.bankable:
        gain_sp(battle, winner, result.sp)
    return won
