"""What the buttons say."""

import pytest

from tests.support.arena import Arena, hero


def test_a_techniques_button_gives_its_dice_damage_and_effects():
    arena = Arena(party=[hero(line="Group, Daze")]).round(turn="pass")
    (option, *_) = arena.asked("turn")[0].options
    assert option.hint == "Coordination, 8 dice · 2 to 4 damage · Dazed · a group"


@pytest.mark.parametrize(
    ("tattled", "more"),
    [
        (1, ""),
        (2, " · 1 Defense · hurts to touch"),
        (3, " · 1 Defense · hurts to touch · Immune (Fire)"),
    ],
)
def test_a_targets_button_tells_only_what_a_tattle_has_revealed(tattled, more):
    arena = Arena("9 HP, 1 Defense, Contact 1, Immune (Fire)", "9 HP", "9 HP")
    arena.foe.tattled, arena.foes[2].hidden = tattled, True
    arena.use("Burst x2, Element (Fire)", target="@back")
    assert arena.option("target", "a").hint == f"may reach B too{more}"
