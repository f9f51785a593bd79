"""The dice that lie on the table while somebody decides what to do with them."""

from dataclasses import dataclass

from flowerpoint.kernel.decisions import Die, Nudge
from flowerpoint.table.sitting import Sitting


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """No more of an open roll than the log will tell everybody: not what it needs to succeed."""

    name: str
    label: str
    dice: tuple[Die, ...]
    result: str


def open_rolls(sitting: Sitting) -> tuple[ShownRoll, ...]:
    """Those that anybody may see, which a hidden fighter's are not."""
    cast = sitting.cast
    return tuple(
        ShownRoll(cast.name(roll.who), roll.prompt, tuple(roll.dice), roll.result)
        for roll in (asked.decision for asked in sitting.questions)
        if isinstance(roll, Nudge) and roll.who in cast.members and roll.who not in cast.hidden
    )
