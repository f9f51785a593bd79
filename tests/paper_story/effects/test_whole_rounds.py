"""Badges, Items and Terrains that meet the round's own machinery, each played through a round."""

import pytest

from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.state import Area
from tests.support.arena import EDITIONS, NEW, OLD, POOL, Arena, faces, hero

BITER = "30 HP, Bite 4"
both_editions = pytest.mark.parametrize("edition", EDITIONS)


def wearing(*badges, items=(), **numbers):
    inventory = tuple(Carried("items", item) for item in items)
    return hero(kit=Kit(badges=badges, inventory=inventory), **numbers)


@both_editions
@pytest.mark.parametrize(
    ("badge", "hp", "dice"), [("pretty-lucky", 20, 0), ("lucky-day", 20, 2), ("close-call", 5, 1)]
)
def test_a_failed_dodge_is_followed_by_a_guard(edition, badge, hp, dice):
    arena = Arena(BITER, edition=edition, party=[wearing(badge, hp=hp)])
    arena.idle(faces(2, POOL + dice), 3, defence="both")
    assert arena.hero.hp == hp - 1


@both_editions
def test_last_stand_halves_an_attack_before_the_guard(edition):
    arena = Arena("30 HP, Bite 7", edition=edition, party=[wearing("last-stand", hp=5)])
    assert arena.idle(1, defence="guard").hero.hp == 3


@both_editions
def test_a_life_shroom_gets_its_holder_up_for_the_next_attacker(edition):
    arena = Arena(BITER, BITER, edition=edition, party=[wearing(items=["life-shroom"], hp=2)])
    arena.idle()
    assert (arena.hero.hp, arena.hero.ko, arena.hero.kit.inventory) == (6, False, ())


@pytest.mark.parametrize(("edition", "dice"), [(OLD, 2), (NEW, 0)])
def test_quick_change_hands_an_attack_on_and_earlier_counts_as_a_dodge(edition, dice):
    tank = hero("Tank", defense=3)
    arena = Arena(BITER, edition=edition, party=[wearing("quick-change", "lucky-day"), tank])
    arena.idle(faces(3, POOL + dice), trade_places="tank")
    assert (arena.hero.hp, tank.hp, arena.state.groups[0].members) == (20, 19, ["tank", "hero"])


@both_editions
def test_double_dip_uses_two_items_in_one_turn(edition):
    arena = Arena(BITER, edition=edition, party=[wearing("double-dip", items=["mushroom"] * 3)])
    arena.round(turn=["ability:double-dip", "item:mushroom", "item:mushroom"])
    assert (arena.hero.hp, arena.hero.fp, len(arena.hero.kit.inventory)) == (26, 16, 1)


@both_editions
@pytest.mark.parametrize(("then", "lost"), [("ability:charge", 8), ("pass", 4)])
def test_charge_builds_and_lapses(edition, then, lost):
    arena = Arena(BITER, edition=edition, party=[wearing("charge")])
    arena.round(turn="ability:charge").round(turn=then).round(1, turn="move:attack")
    assert (30 - arena.foe.hp, arena.hero.kit.spells) == (lost, ())


@both_editions
@pytest.mark.parametrize(("grade", "hp"), [(1, [7, 9, 9]), (2, [7, 7, 9]), (3, [7, 7, 7])])
def test_multibounce_lands_on_one_foe_a_grade(edition, grade, hp):
    arena = Arena(*["9 HP, Bite 1"] * 3, edition=edition, party=[wearing("multibounce")])
    assert arena.round(grade, turn="move:multibounce-multibounce").hp == hp


@pytest.mark.parametrize(("edition", "hits"), [(OLD, 3), (NEW, 4)])
def test_power_bounce_repeats_by_the_grade(edition, hits):
    arena = Arena(BITER, edition=edition, party=[wearing("power-bounce")])
    arena.round(3, turn=("move:attack", {"add-power-bounce": True}))
    struck = [event for event in arena.told("damage") if event.target == arena.foe.id]
    assert (len(struck), arena.hero.fp) == (hits, 17)


@both_editions
def test_one_tornado_jump_has_only_its_stomp(edition):
    arena = Arena(BITER, "9 HP, Fly, Bite 1", edition=edition, party=[wearing("tornado-jump")])
    assert arena.round(2, turn="move:tornado-jump-tornado-jump").hp == [28, 9]


@both_editions
def test_fire_drive_goes_on_along_the_ground(edition):
    flier = "9 HP, Fly, Bite 1"
    arena = Arena(flier, flier, "9 HP, Bite 1", edition=edition, party=[wearing("fire-drive")])
    assert arena.round(2, 0, turn="move:fire-drive-fire-drive").hp == [5, 9, 6]


@both_editions
@pytest.mark.parametrize("badge", ["simplifier", "unsimplifier"])
def test_a_guard_earns_its_usual_star_power_whatever_simplifies_techniques(edition, badge):
    def earned(*badges):
        arena = Arena("30 HP, Bite 9", edition=edition, party=[wearing(*badges)])
        return arena.idle(3, defence="guard").hero.sp

    assert earned(badge) == earned() > 0


@both_editions
def test_high_ground_helps_a_guard(edition):
    arena = Arena("30 HP, Rock 4 (Ranged)", edition=edition)
    arena.state.areas = [Area("elevated", 2, "heroes")]
    assert arena.idle(faces(1, POOL + 2), defence="guard").hero.hp == 17


@both_editions
def test_a_sandstorm_hinders_magic_but_not_a_guard_against_it(edition):
    arena = Arena("30 HP, Zap 4 (Tags (Magic))", edition=edition)
    arena.state.areas = [Area("sandstorm", 2)]
    assert arena.idle(2, defence="guard").hero.hp == 20 - 1 - 2


@both_editions
def test_a_hero_with_no_fp_falls_to_their_own_point_swap(edition):
    arena = Arena(BITER, edition=edition, party=[wearing(items=["point-swap"], fp=0), hero("Pal")])
    arena.until(lambda: arena.hero.ko, turn="item:point-swap", target="hero")
    assert (arena.hero.hp, arena.hero.fp) == (0, 20)


def test_blowout_sends_each_foe_into_those_behind():
    blimp = hero(kit=Kit(power_up="blimp-fruit"))
    arena = Arena(*["9 HP, Bite 1"] * 3, edition=NEW, party=[blimp])
    arena.until(lambda: arena.foe.hp < 9, 1, 2, turn="move:blimp-fruit-blowout")
    assert arena.hp == [7, 5, 3]


def test_a_passenger_goes_up_with_a_carrier_who_starts_the_fight_in_the_air():
    rider = hero("Rider", carrier="hero")
    arena = Arena(BITER, party=[hero(traits=["Carrier", "Fly"]), rider])
    arena.fight.phase, arena.fight.initiative_skill = "initiative", ""
    arena.idle()
    assert (arena.hero.height, rider.height) == ("flying", "flying")
