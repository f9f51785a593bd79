"""Clone: splitting, keeping control and merging, with each edition's worked example."""

from dataclasses import replace

import pytest

from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.fight.round import end_fight, start_fight
from flowerpoint.paper_story.modifiers import queries
from tests.support.paper import (
    FAIL,
    GOOD,
    GREAT,
    NEW,
    NICE,
    OLD,
    POOL,
    Scene,
    foe,
    hero,
    states,
    statuses,
)


def fuzzy(edition, dice, **more):
    first = hero(
        "Fuzzy", "Clone (Copies)", **{"hp": 15, "max_hp": 15, "fp": 10, "max_fp": 10} | more
    )
    scene = Scene(first, foe(), edition=edition)
    scene.act(first, "clone:split", dice)
    return scene, first, scene.state.fighters["fuzzy-copy-1"]


def test_the_earlier_fuzzy_example():
    scene, first, copy = fuzzy(OLD, GOOD, items=["mushroom"])
    assert [(f.hp, f.max_hp, f.skills["steady"]) for f in (first, copy)] == [(7, 7, POOL // 2)] * 2
    assert (len(first.kit.inventory), copy.kit.inventory, copy.rolls) == (1, (), True)
    copy.hp -= 1
    scene.act(first, "clone:fuzzy-copy-1", [4, 2, 2, 2])
    assert (first.hp, first.max_hp, first.skills["steady"], copy.gone) == (14, 15, POOL, True)


def test_the_later_fuzzy_example():
    scene, first, copy = fuzzy(NEW, GOOD)
    assert [(f.hp, f.max_hp, f.grade) for f in (first, copy)] == [(9, 9, None), (9, 9, 2)]
    copy.hp -= 5
    scene.act(first, "clone:fuzzy-copy-1", NICE)
    assert (first.hp, first.max_hp) == (13, 15)


def test_splitting_and_merging_heals_nothing():
    scene, first, _ = fuzzy(OLD, GOOD, hp=9)
    scene.run(queries.fire, first, "fight-end")
    assert (first.hp, first.max_hp, first.kit.whole, states(first)) == (9, 15, None, {})


def test_below_a_great_the_copy_loses_its_action_too():
    for dice, waits in ((GOOD, True), (GREAT, False)):
        scene, _, copy = fuzzy(OLD, dice)
        assert (copy.id in scene.state.fight.acted) == waits


def test_badges_past_the_halved_bp_come_off_until_the_merge():
    scene, first, _ = fuzzy(OLD, [3, 3, 2, 2], badges=["power-plus"], pool=4, courage=2)
    assert (first.kit.badges, first.kit.spare_badges) == ((), ("power-plus",))
    scene.run(queries.fire, first, "fight-end")
    assert first.kit.badges == ("power-plus",)


def test_the_tables_group_limit_holds_for_copies():
    first = hero("Fuzzy", "Clone")
    scene = Scene(first, hero("Luigi"), rulebook=open_rulebook(OLD, (), {"group-limit": 2}))
    assert scene.options(first)["clone:split"].unavailable == "There is no room for another copy."


def test_copies_who_flee_merge_after_the_fight_and_are_forgotten_by_the_next():
    scene, first, copy = fuzzy(OLD, GOOD)
    for each in (first, copy):
        scene.run(depart, each, "fled")
    scene.run(end_fight, "fled")
    assert (first.present, first.max_hp, copy.gone) == (True, 15, True)
    start_fight(scene.state)
    assert copy.id not in scene.state.fighters


def test_the_tenth_turn_tests_control_with_the_original_dice():
    scene, first, copy = fuzzy(OLD, GOOD)
    for turn in range(1, 11):
        scene.run(queries.fire, first, "turn-start", dice=FAIL if turn == 10 else ())
    assert (statuses(first), copy.side, copy.role) == ({"stunned": (6, 1)}, "enemies", "enemy")


def test_later_it_is_heavy_damage_that_tests_control():
    scene, first, copy = fuzzy(NEW, GOOD)
    scene.run(deal, copy, 2, "a bite")
    scene.run(deal, copy, 4, "a bite", dice=NICE)
    assert (copy.grade, first.max_hp) == (1, 8)
    scene.run(deal, first, 2, "a bite", dice=FAIL)
    assert (statuses(first), copy.gone) == ({"stunned": (6, 1)}, True)


def test_later_a_copy_can_be_handed_badges_until_the_merge():
    fuzzy = hero("Fuzzy", "Clone", badges=["power-plus", "defend-plus"])
    scene = Scene(fuzzy, foe(), edition=NEW)
    scene.act(fuzzy, "clone:split", GOOD, values={"badges": ["1"]})
    copy = scene.state.fighters["fuzzy-copy-1"]
    assert (fuzzy.kit.badges, copy.kit.badges) == (("power-plus",), ("defend-plus",))
    scene.act(fuzzy, "clone:fuzzy-copy-1", NICE)
    assert fuzzy.kit.badges == ("power-plus", "defend-plus")


def test_a_badge_that_a_copy_has_taken_off_comes_back_at_the_merge():
    scene, first, copy = fuzzy(OLD, GOOD)
    copy.kit = replace(copy.kit, spare_badges=("power-plus",))
    scene.run(queries.fire, first, "fight-end")
    assert first.kit.spare_badges == ("power-plus",)


def test_later_a_copy_can_be_handed_items_and_gives_them_back_at_the_merge():
    fuzzy = hero("Fuzzy", "Clone", items=["mushroom", "honey-syrup"])
    scene = Scene(fuzzy, foe(), edition=NEW)
    scene.act(fuzzy, "clone:split", GOOD, values={"share": ["1"]})
    pockets = [[item.id for item in each.kit.inventory] for each in (fuzzy, scene["fuzzy-copy-1"])]
    assert pockets == [["mushroom"], ["honey-syrup"]]
    scene.run(queries.fire, fuzzy, "fight-end")
    assert [item.id for item in fuzzy.kit.inventory] == ["mushroom", "honey-syrup"]


@pytest.mark.parametrize(("aim", "grade"), [(POOL, 2), (1, 1), (0, 0)])
def test_later_a_copy_scores_no_more_grades_than_it_has_dice(aim, grade):
    scene, _, copy = fuzzy(NEW, GOOD, aim=aim)
    assert scene.run(check, copy, "aim").grade == grade
