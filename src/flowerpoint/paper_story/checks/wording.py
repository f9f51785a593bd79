"""An open roll in words: how it stands, and what to do next."""

from flowerpoint.kernel.events import Part
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.checks.best_play import COVER, PUSH, ROLL, Move
from flowerpoint.paper_story.checks.grades import grade_name
from flowerpoint.paper_story.checks.pool import Pool
from flowerpoint.paper_story.checks.roll import TARGET, OpenRoll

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


def advice_text(roll: OpenRoll, move: Move) -> str:
    if move is PUSH:
        return f"Nudge the {roll.highest} to a 6, for a bonus die."
    if move is COVER:
        return "Nudge a 1 to a 2, so that the bonus die is safe to roll."
    if move is ROLL:
        return "Roll the bonus die" + (", although a 1 would be critical." if roll.risky else ".")
    if lifted := roll.within_reach:
        return f"Nudge {counted(lifted, 'die', 'dice')} to {TARGET}, then accept."
    return "Decline the bonus die, and accept." if roll.can_roll else ""
