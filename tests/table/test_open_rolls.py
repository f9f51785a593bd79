"""The open rolls that everybody may see."""

from types import SimpleNamespace

from flowerpoint.kernel.decisions import Die, Nudge
from flowerpoint.table.open_rolls import ShownRoll, open_rolls
from flowerpoint.table.sitting import Asked


def test_a_hidden_fighters_roll_is_left_out():
    # Neither game asks a hidden fighter to nudge, so no real table comes to this.
    dice = (Die(5, 5, success=True),)
    rolls = [Nudge(who, "nudge", "Guard", (), "", dice=dice) for who in ("ann", "lurker")]
    cast = SimpleNamespace(members={"ann", "lurker"}, hidden={"lurker"}, name=str.title)
    sitting = SimpleNamespace(cast=cast, questions=[Asked("", "", "", roll) for roll in rolls])
    assert open_rolls(sitting) == (ShownRoll("Ann", "Guard", dice, ""),)
