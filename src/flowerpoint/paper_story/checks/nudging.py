"""The Nudge decision: the moves that an open roll offers, with its odds and advice."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from flowerpoint.kernel.decisions import Die, Nudge
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.text import counted, listed, percent
from flowerpoint.paper_story.checks.open_check import OpenCheck
from flowerpoint.paper_story.checks.pool import Pool
from flowerpoint.paper_story.checks.star_power import STAR, can_spend, cannot_spend
from flowerpoint.paper_story.dice.best_play import COVER, PUSH, ROLL, STOP, NudgeMove
from flowerpoint.paper_story.dice.grades import (
    GREAT,
    HIGHEST_GRADE,
    NICE,
    UNBELIEVABLE,
    grade_name,
    grade_of,
)
from flowerpoint.paper_story.dice.odds import in_exact_range, only
from flowerpoint.paper_story.dice.roll import TARGET, TOP_FACE, OpenRoll

PURPOSE: Final = "nudge"

_STARS, _MORE, _GM = "Star Power", "Other ways to play it", "Game master"
_LONG_SHOT: Final = Fraction(1, 100)
"""A Grade that is less likely than this is not offered as one to play for."""
_PLAIN: Final = (Option("best", ""), Option("accept", ""))
_RICH: Final = (Option("try-again", ""), Option("effort", ""))


def settle(check: OpenCheck) -> None:
    """Ask until the roll is accepted."""
    battle, who = check.battle, check.fighter.id
    play = battle.play
    while True:
        check.rich = can_spend(battle, check.fighter)
        if battle.watching:
            decision = _in_full(check, advise=play.prepare(who, PURPOSE))
        else:
            options = _PLAIN if not check.rich else _PLAIN + _RICH[: 2 - check.roll.critical]
            decision = Nudge(who, PURPOSE, "", options, "best")
            decision.context = check
        choice = play.ask(decision)
        if check.take(choice.option, choice.values):
            return


def _in_full(check: OpenCheck, *, advise: bool) -> Nudge:
    roll = check.roll
    move = roll.best_move(check.plan)
    odds = _odds(check) if advise else {}
    options = [
        *_ways_to_accept(check, move),
        *_dice_options(check),
        *_star_options(check),
        *_other_lines(check, move, odds),
        *_rulings(check),
    ]
    dice = [
        Die(
            face,
            roll.rolled[die],
            face >= TARGET,
            die in roll.bonus,
            f"die:{die}" * roll.can_nudge(die),
        )
        for die, face in enumerate(roll.faces)
    ]
    return Nudge(
        check.fighter.id, PURPOSE, check.label, options, "best",
        dice=dice,
        points=0 if roll.stated is not None else roll.points,
        pool=pool_parts(check.pool),
        result=result_text(roll, check.effort),
        odds=[(grade_name(grade + check.effort), chance) for grade, chance in odds.items()],
        risk=check.plan.risk(roll.spot) if odds else None,
        advice=advice_text(roll, move),
        entered=check.entered,
        notes=tuple(_notes(check)),
        context=check,
    )  # fmt: skip


def _odds(check: OpenCheck) -> dict[int, Fraction]:
    roll = check.roll
    if roll.critical or roll.stated is not None or not in_exact_range(roll.pool, roll.points):
        return {}
    grades = range(NICE, UNBELIEVABLE + 1)
    return {grade: roll.plan(only(grade)).value(roll.spot) for grade in grades}


def _notes(check: OpenCheck) -> Iterator[str]:
    if check.needs > NICE:
        yield f"It takes {grade_name(check.needs)} to succeed."
    if check.top is not None and check.needs < check.top < UNBELIEVABLE:
        yield f"{grade_name(check.top)} has the full effect. More only earns SP."
    if check.roll.pool < 1:
        less = f", less {counted(-check.roll.pool, 'Success', 'Successes')}" * (check.roll.pool < 0)
        yield f"With no dice in the pool, it is one die and no nudges{less}."


def _ways_to_accept(check: OpenCheck, move: NudgeMove) -> Iterator[Option]:
    standing = CRITICAL if check.roll.critical else shout(check.grade) or "no Successes"
    finished = move is STOP and not check.roll.within_reach
    if finished:
        yield Option("best", f"Accept: {standing}")
        yield Option("accept", "Accept as it stands", group=_MORE)
    else:
        yield Option("best", "Play the best line", "Nudges, rolls and accepts in one go.")
        yield Option("accept", f"Accept as it stands: {standing}")
    if check.spendable and not check.roll.critical:
        great = grade_of(check.roll.successes + check.roll.within_reach) >= GREAT
        hint = "From Great, the SP that this roll generates can improve the Technique."
        label = f"{'Accept' if finished else 'Play the best line'}, and spend its SP"
        group = "" if great and not check.roll.can_roll else _STARS
        yield Option("spend", label, hint, group=group, manual=True)


def _dice_options(check: OpenCheck) -> Iterator[Option]:
    roll = check.roll
    for die, face in enumerate(roll.faces):
        if roll.can_nudge(die):
            yield Option(
                f"die:{die}", f"Nudge die {die + 1} from {face} to {face + 1}", manual=True
            )
    if roll.can_roll:
        hint = "A 1 would be a Critical Failure." if roll.risky() else "It is safe to roll."
        yield Option("bonus", f"Roll a bonus die ({roll.earned} earned)", hint, manual=True)
    if roll.can_take_back:
        yield Option("back", "Take back a nudge", manual=True)
    if not roll.critical and roll.stated is None:
        for box in check.pool.unticked:
            label = f"{box.label}: one more die"
            yield Option(f"add:{box.id}", label, group="Does one of these apply?", manual=True)


def _star_options(check: OpenCheck) -> Iterator[Option]:
    short = cannot_spend(check.battle, check.fighter)

    def option(name: str, label: str, hint: str, *fields: Field) -> Option:
        return Option(name, label, hint, f"{STAR} SP", _STARS, short, True, fields=fields)

    roll = check.roll
    dice = _each_die(roll)
    chosen = Field("dice", "Dice to reroll", "many", check.failed_dice, "", dice, 1, required=True)
    yield option("try-again", "Try Again", "Reroll any of the dice.", *[chosen] * bool(roll.faces))
    if not roll.critical:
        yield option("effort", "Exceptional Effort", "One more Grade.")


def _other_lines(check: OpenCheck, move: NudgeMove, odds: dict[int, Fraction]) -> Iterator[Option]:
    roll = check.roll
    if roll.stated is not None:
        yield Option("critical", "It was a Critical Failure", group=_MORE, manual=True)
    if move is not STOP or roll.within_reach:
        hint = "Leaves the roll open, to spend Star Power on."
        yield Option("line", "Play the best line, and wait", hint, group=_MORE, manual=True)
    if roll.stated is None and not roll.critical:
        for grade in range(max(NICE, roll.grade + 1), UNBELIEVABLE + 1):
            if odds and odds[grade] < _LONG_SHOT:
                break
            hint = percent(odds[grade]) if odds else ""
            label = f"Play for {grade_name(grade + check.effort)}"
            yield Option(f"aim:{grade}", label, hint, group=_MORE, manual=True)
    if check.battle.constants.may_pull_punches and not roll.critical:
        lower = Field("lower", "At most this Grade", "number", low=0, high=HIGHEST_GRADE)
        hint = "Take a lower Grade. The SP is for what was rolled."
        yield Option("lower", "Pull the punch", hint, group=_MORE, manual=True, fields=(lower,))


def _rulings(check: OpenCheck) -> Iterator[Option]:
    grade = Field(
        "grade", "Grade", "number", check.grade, "1 is Nice, 3 Great.", (), 0, HIGHEST_GRADE
    )
    yield Option("set-grade", "Set the Grade", group=_GM, gm_only=True, fields=(grade,))
    if check.roll.faces:
        die = Field("die", "Die", "choice", "0", options=_each_die(check.roll))
        face = Field("face", "New face", "number", TARGET, low=1, high=TOP_FACE)
        yield Option("set-die", "Set a die", group=_GM, gm_only=True, fields=(die, face))


def _each_die(roll: OpenRoll) -> list[Option]:
    return [Option(str(die), f"Die {die + 1}: {face}") for die, face in enumerate(roll.faces)]


CRITICAL = "Critical Failure!"


def shout(grade: int) -> str:
    return f"{grade_name(grade)}!" if grade else ""


def pool_parts(pool: Pool) -> tuple[Part, ...]:
    """They add up to the dice that are rolled, which is one even for an empty pool."""
    return pool.parts if pool.dice > 0 else (*pool.parts, Part("for an empty pool", 1 - pool.dice))


def faces_text(roll: OpenRoll) -> str:
    """`"5, 3→4, 6, +2"`: an arrow marks a nudge, and a plus sign a bonus die."""
    return ", ".join(
        "+" * (die in roll.bonus) + (f"{rolled}→{face}" if face != rolled else str(face))
        for die, (rolled, face) in enumerate(zip(roll.rolled, roll.faces, strict=True))
    )


def nudges_text(roll: OpenRoll) -> str:
    """`" (nudged 3→4 and 5→6)"`, or nothing."""
    pairs = zip(roll.rolled, roll.faces, strict=True)
    nudges = [f"{rolled}→{face}" for rolled, face in pairs if face != rolled]
    return f" (nudged {listed(nudges)})" if nudges else ""


def result_text(roll: OpenRoll, effort: int = 0) -> str:
    """`"2 Successes: Good!"`."""
    if roll.critical:
        text = CRITICAL
    elif roll.successes:
        text = f"{counted(roll.successes, 'Success', 'Successes')}: {shout(roll.grade)}"
    else:
        text = "No Successes."
    return f"{text} With Exceptional Effort: {shout(roll.grade + effort)}" if effort else text


def advice_text(roll: OpenRoll, move: NudgeMove) -> str:
    if move is PUSH:
        return f"Nudge the {roll.highest()} to a 6, for a bonus die."
    if move is COVER:
        return "Nudge a 1 to a 2, so that the bonus die is safe to roll."
    if move is ROLL:
        return "Roll the bonus die" + (", although a 1 would be critical." if roll.risky() else ".")
    if lifted := roll.within_reach:
        return f"Nudge {counted(lifted, 'die', 'dice')} to {TARGET}, then accept."
    return "Decline the bonus die, and accept." if roll.can_roll else ""
