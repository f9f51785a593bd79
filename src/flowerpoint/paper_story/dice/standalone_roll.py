"""A roll that belongs to no fighter, as the terminal makes it."""

from flowerpoint.kernel.dice import Dice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.dice.best_play import COVER, PUSH, ROLL, STOP, NudgeMove, Solver
from flowerpoint.paper_story.dice.odds import EXACT_GRADE, only
from flowerpoint.paper_story.dice.roll import TOP_FACE, OpenRoll
from flowerpoint.paper_story.dice.stakes import MISHAP, payoff


def roll_for(pool: int, stat: int, goal: int | None, dice: Dice) -> OpenRoll:
    """Roll, and play for `goal`; without one, for the most that the dice can give."""
    roll = OpenRoll(pool, stat, dice.roll("", max(1, pool)))
    roll.play_best(_plan(roll, goal), lambda: dice.roll("", 1)[0])
    return roll


def count_up(pool: int, stat: int, goal: int | None, faces: list[int]) -> OpenRoll:
    """Play real dice. Every face given was rolled, and a bonus die with none is declined."""
    first = max(1, pool)
    if len(faces) < first:
        raise InputError(f"Too few faces: the pool needs {first}, not {len(faces)}.")
    try:
        return _play_given(OpenRoll(pool, stat, faces[:first]), goal, faces[first:], careful=True)
    except InputError:
        # The points that made a bonus die safe may have been needed to earn a later one.
        return _play_given(OpenRoll(pool, stat, faces[:first]), goal, faces[first:], careful=False)


def _play_given(roll: OpenRoll, goal: int | None, bonus: list[int], *, careful: bool) -> OpenRoll:
    plan = _plan(roll, goal)
    while bonus:
        move = _towards_a_die(roll, plan, len(bonus))
        needless = move is COVER and not careful and bonus[0] != 1
        roll.make(ROLL if needless else move, lambda: bonus.pop(0))
    roll.buy_successes()
    return roll


def _plan(roll: OpenRoll, goal: int | None) -> Solver:
    return roll.plan(only(min(goal, EXACT_GRADE))) if goal else roll.plan(payoff(), MISHAP)


def _towards_a_die(roll: OpenRoll, plan: Solver, left: int) -> NudgeMove:
    if (move := roll.best_move(plan)) is not STOP:
        return move
    if roll.can_roll:
        return COVER if roll.risky() and roll.points else ROLL
    if not roll.critical and roll.highest() and roll.points >= TOP_FACE - roll.highest():
        return PUSH
    why = "a Critical Failure ends the roll" if roll.critical else "each bonus die takes a 6"
    raise InputError(f"Too many faces: {counted(left, 'is', 'are')} left over, as {why}.")
