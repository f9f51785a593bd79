"""What Enchantments and Curses share.

The caster says all that they hope for, and after the roll divides their Grades among its parts.
"""

from collections.abc import Sequence
from typing import Final

from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.state import Fighter

TARGETS: Final = "targets"
TURNS: Final = "turns"


def targets_field(candidates: Sequence[Fighter]) -> Field:
    options = [Option(fighter.id, fighter.name, fighter=fighter.id) for fighter in candidates]
    return Field(TARGETS, "On whom", "many", [candidates[0].id], options=options, low=1)


def more_targets(targets: Sequence[Fighter]) -> Bin:
    names = [listed([target.name for target in targets[:n]]) for n in range(1, len(targets) + 1)]
    return Bin(TARGETS, "More targets", len(targets) - 1, tuple(names))


def divide(battle: Battle, caster: Fighter, grades: int, wishes: Sequence[Bin]) -> dict[str, int]:
    """By default the wishes are met in order, and the rest makes the spell last."""
    wishes = [wish for wish in wishes if wish.high > 0]
    shares, left = {}, grades
    for wish in wishes:
        shares[wish.id] = min(left, wish.high)
        left -= shares[wish.id]
    shares[TURNS] = left
    if not wishes:
        return shares
    bins = [*wishes, Bin(TURNS, "More turns", grades)]
    return battle.play.ask(Allocate(caster.id, "spell", "Spend the Grades.", grades, bins, shares))
