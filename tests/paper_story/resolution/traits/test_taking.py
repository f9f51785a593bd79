"""Snatch and Dismiss."""

import pytest

from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.state import Area, Status
from tests.support.arena import NEW, OLD, Arena, hero, statuses


def test_dismiss_shortens_one_thing_for_each_grade_by_all_of_them():
    arena = Arena()
    arena.foe.statuses += [Status("boosted", 1, 5, "attack"), Status("dazed", 9, 5)]
    arena.state.areas.append(Area("rain", 1, "enemies", 0, 2))
    arena.use("Harmless, Dismiss", 2)
    assert statuses(arena.foe) == {"boosted attack": (1, 3), "dazed": (9, 5)}
    assert not arena.state.areas


def test_dismiss_shakes_a_power_up_loose():
    arena = Arena()
    arena.foe.kit = Kit(power_up="fire-flower")
    assert not arena.use("Harmless, Dismiss", 3).foe.kit.power_up


@pytest.mark.parametrize(("edition", "left"), [(OLD, {}), (NEW, {"dazed": (1, 1)})])
def test_dismiss_by_bully_cannot_help_in_the_new_edition(edition, left):
    arena = Arena(party=[hero(), hero("Ally", statuses=[Status("dazed")])], edition=edition)
    ally = arena.party[1]
    arena.use("Harmless, Dismiss, Secondary (Bully)", 1, on=ally)
    assert statuses(ally) == left


def test_snatch_takes_coins_or_the_best_thing_that_its_grades_allow():
    arena = Arena("20 HP, 30 Coins")
    arena.foe.kit = Kit(inventory=(Carried("items", "mushroom"),), badges=("power-plus",))
    arena.use("Harmless, Snatch", 1, [5])
    assert (arena.hero.coins, arena.foe.coins) == (5, 25)
    assert arena.use("Harmless, Snatch", 2).hero.kit.inventory == (Carried("items", "mushroom"),)
    assert arena.use("Harmless, Snatch", 4).hero.kit.spare_badges == ("power-plus",)
    assert arena.foe.kit == Kit()


def test_snatch_divides_its_grades_among_targets():
    arena = Arena("20 HP, 30 Coins", "20 HP, 30 Coins")
    arena.use("Harmless, Group, Snatch", 3, [1, 2], [6], snatch_grades={"a": 2, "b": 1})
    assert [foe.coins for foe in arena.foes] == [27, 24]


def test_snatch_is_opposed():
    arena = Arena("20 HP, 30 Coins, Pinch at Nice (Harmless, Snatch)", party=[hero(coins=9)])
    arena.foe.difficulty = 2
    assert arena.use("Harmless, Snatch", 1).foe.coins == 30
    assert arena.idle(2).hero.coins == 9
    assert arena.idle(1, [4]).hero.coins == 5


def test_snatch_leaves_what_the_thief_has_no_room_for():
    mushroom = Carried("items", "mushroom")
    arena = Arena(party=[hero(kit=Kit(inventory=(mushroom,) * 10))])
    arena.foe.kit = Kit(inventory=(mushroom,))
    arena.use("Harmless, Snatch", 2)
    assert (len(arena.hero.kit.inventory), arena.foe.kit.inventory) == (10, (mushroom,))


def test_dismiss_spares_the_one_status_that_its_user_would_rather_leave():
    arena = Arena()
    arena.foe.statuses.append(Status("confused", 2, 2))
    assert statuses(arena.use("Dismiss", 1, 2).foe) == {"confused": (2, 2)}
    assert statuses(arena.use("Dismiss", 1, 2, dismiss={"0": 1}).foe) == {}
