"""Snatch and Dismiss."""

import pytest

from flowerpoint.paper_story.schema.kit import Carried, Kit
from flowerpoint.paper_story.state.model import Area, Status
from tests.support.paper import DUMMY, NEW, OLD, Scene, hero, statuses


def test_dismiss_shortens_one_thing_for_each_grade_by_all_of_them():
    scene = Scene(DUMMY)
    scene.foe.statuses += [Status("boosted", 1, 5, "attack"), Status("dazed", 9, 5)]
    scene.state.areas.append(Area("rain", 1, "enemies", 0, 2))
    scene.use("Harmless, Dismiss", 2)
    assert statuses(scene.foe) == {"boosted attack": (1, 3), "dazed": (9, 5)}
    assert not scene.state.areas


def test_dismiss_shakes_a_power_up_loose():
    scene = Scene(DUMMY)
    scene.foe.kit = Kit(power_up="fire-flower")
    assert not scene.use("Harmless, Dismiss", 3).foe.kit.power_up


@pytest.mark.parametrize(("edition", "left"), [(OLD, {}), (NEW, {"dazed": (1, 1)})])
def test_dismiss_by_bully_cannot_help_in_the_new_edition(edition, left):
    scene = Scene(hero(), hero("Ally", statuses=[Status("dazed")]), DUMMY, edition=edition)
    ally = scene.party[1]
    scene.use("Harmless, Dismiss, Secondary (Bully)", 1, on=ally)
    assert statuses(ally) == left


def test_snatch_takes_coins_or_the_best_thing_that_its_grades_allow():
    scene = Scene("20 HP, 30 Coins")
    scene.foe.kit = Kit(inventory=(Carried("items", "mushroom"),), badges=("power-plus",))
    scene.use("Harmless, Snatch", 1, [5])
    assert (scene.hero.coins, scene.foe.coins) == (5, 25)
    assert scene.use("Harmless, Snatch", 2).hero.kit.inventory == (Carried("items", "mushroom"),)
    assert scene.use("Harmless, Snatch", 4).hero.kit.spare_badges == ("power-plus",)
    assert scene.foe.kit == Kit()


def test_snatch_takes_a_badge_from_an_enemys_loot():
    scene = Scene("20 HP, Loot (Power Plus)").use("Harmless, Snatch", 4)
    assert (scene.hero.kit.spare_badges, scene.foe.kit.spare_badges) == (("power-plus",), ())


def test_snatch_divides_its_grades_among_targets():
    scene = Scene("20 HP, 30 Coins", "20 HP, 30 Coins")
    scene.use("Harmless, Group, Snatch", 3, [1, 2], [6], snatch_grades={"a": 2, "b": 1})
    assert [foe.coins for foe in scene.foes] == [27, 24]


def test_snatch_is_opposed():
    scene = Scene(hero(coins=9), "20 HP, 30 Coins, Pinch at Nice (Harmless, Snatch)")
    scene.foe.difficulty = 2
    assert scene.use("Harmless, Snatch", 1).foe.coins == 30
    assert scene.idle(2).hero.coins == 9
    assert scene.idle(1, [4]).hero.coins == 5


def test_snatch_leaves_what_the_thief_has_no_room_for():
    mushroom = Carried("items", "mushroom")
    scene = Scene(hero(items=[mushroom] * 10), DUMMY)
    scene.foe.kit = Kit(inventory=(mushroom,))
    scene.use("Harmless, Snatch", 2)
    assert (len(scene.hero.kit.inventory), scene.foe.kit.inventory) == (10, (mushroom,))


def test_dismiss_spares_the_one_status_that_its_user_would_rather_leave():
    scene = Scene(DUMMY)
    scene.foe.statuses.append(Status("confused", 2, 2))
    assert statuses(scene.use("Dismiss", 1, 2).foe) == {"confused": (2, 2)}
    assert statuses(scene.use("Dismiss", 1, 2, dismiss={"0": 1}).foe) == {}


@pytest.mark.parametrize(("stat", "rolls", "coins"), [(0, [], 9), (1, [[4]], 5)])
def test_a_tied_snatch_goes_to_the_higher_stat_and_then_to_the_victim(stat, rolls, coins):
    victim = hero("Victim", coins=9)
    scene = Scene(hero(heart=stat, spirit=stat, courage=stat), victim, DUMMY)
    scene.use("Harmless, Snatch", 1, 1, *rolls, on=victim)
    assert victim.coins == coins


def test_a_victim_who_loses_the_opposed_check_earns_no_sp():
    victim = hero("Victim", coins=9)
    Scene(hero(), victim, DUMMY).use("Harmless, Snatch", 4, 3, [1] * 4, on=victim)
    assert (victim.coins, victim.sp) == (5, 0)


def test_only_players_oppose_snatch_in_the_new_edition():
    scene = Scene("20 HP, 30 Coins", edition=NEW)
    scene.foe.difficulty = 2
    assert scene.use("Harmless, Snatch", 1, [4]).foe.coins == 26


@pytest.mark.parametrize(("steady", "kept"), [(2, ""), (3, "fire-flower")])
def test_holding_a_power_up_takes_a_grade_more_for_each_of_dismiss(steady, kept):
    mario = hero(power_up="fire-flower")
    scene = Scene(mario, "20 HP, Shoo at Good (Harmless, Dismiss)")
    assert scene.idle(steady).hero.kit.power_up == kept
