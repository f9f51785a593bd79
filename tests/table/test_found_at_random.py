"""Faults that random play found, and that belong to no larger kind."""

import json

import pytest

from flowerpoint.kernel.data import as_json
from flowerpoint.kernel.errors import RefusedError
from tests.support.random_play.openings import heroes, pack
from tests.support.rolling import MARIO, PAPER, Rollers
from tests.support.tables import Group


def bring(group, game, name):
    return group.send("import-character", file=next(h for h in heroes(game) if h["name"] == name))


def test_a_spell_that_is_paid_for_and_aimed_at_nobody_fizzles_in_the_log():
    group = Group.new("paper-story")
    hero = bring(group, "paper-story", "Rattle")
    group.send("act", action="add-enemy", values={"line": "Goomba x2"})
    group.send("act", action="edit", fighter=hero, values={"max_fp": 30, "fp": 30})
    group.send("act", action="spell", fighter=hero, values={"traits": "Ranged"})
    group.play_until(lambda: group.question.decision.purpose == "target")
    group.answer(option="@back")
    assert group.log()[-1].event.text == "Rattle's spell fizzles."


def test_listing_a_heros_things_puts_no_raw_id_on_the_sheet():
    group = Group.new("smrpg")
    id, hero = group.send("add-pack", file=pack("smrpg")), bring(group, "smrpg", "Shy")
    group.send("act", action="grant", fighter=hero, values={"thing": "Mud Pie"})
    group.send("remove-pack", pack=id)
    group.actions(hero)
    assert "hb-item" not in json.dumps(as_json(group.sheet(hero).problems))


def test_an_action_that_the_gm_rules_against_ends_in_the_log():
    group = Group.new("paper-story")
    hero = bring(group, "paper-story", "Rattle")
    group.send("act", action="add-enemy", values={"line": "Goomba"})
    group.send("act", action="give", fighter=hero, values={"things": {"Point Swap": 1}})
    group.send("act", action="item-point-swap", fighter=hero)
    group.answer(option="goomba")
    group.answer(option="no")
    assert group.log()[-1].event.text == "Rattle: Point Swap ends with nothing more to show."


def test_a_nudge_whose_answer_an_edit_took_away_is_asked_again_with_its_odds():
    group = Rollers.at(PAPER)
    group.give_sp(group.ann, 5)
    group.act("edit-skills", group.ann, athletics=6)
    group.act("roll", group.ann, group.pat)
    last = len(group.faces(group.pat)) - 1
    group.answer(option="set-die", values={"die": str(last), "face": 3})
    group.act("edit-skills", group.ann, athletics=2)  # Also checks that it reopens the same.
    assert group.asked(group.pat).odds


def test_getting_back_up_between_fights_is_still_counted_after_a_trip_to_the_reserve():
    group = Group.new("paper-story")
    file = next(h for h in heroes("paper-story") if h["name"] == "Rattle")
    hero = group.send("import-character", file=file | {"condition": {"times_risen": 2}})
    assert group.file(hero)["condition"] == {"times_risen": 2}


def test_a_sheet_lists_gear_in_use_first_however_it_came_by_it():
    group = Group.new("paper-story")
    hero = bring(group, "paper-story", "Doop")
    group.send("act", action="give", fighter=hero, values={"things": {"Basic Boots": 1}})
    pockets = next(each for each in group.sheet(hero).sections if "Inventory" in each.title)
    assert (pockets.rows[1].label, pockets.rows[1].value) == ("Basic Boots", "in use")


def test_a_faded_boo_and_whoever_holds_on_come_back_faded():
    group = Group.new("smrpg")
    boo = group.send("import-character", file={"game": "smrpg", "name": "Shy", "race": "Boo"})
    friend = bring(group, "smrpg", "Gulp")
    values = {"move": "Outta Sight", "holding-on": [friend]}
    group.send("act", action="use-special", fighter=boo, values=values)
    for hero in (friend, boo):
        group.send("remove-character", character=hero)
        back = group.send("enter-character", character=next(iter(group.table.reserve)))
        assert "Out of sight" in [sticker.name for sticker in group.figure(back).stickers]
    ended = [line.event.text for line in group.log() if line.event.kind == "status"][2:]
    assert ended == ["Gulp reappears."]  # The Boo whom he held on to has left.


def test_an_extra_action_that_waits_for_a_fight_travels():
    group = Group.new("smrpg")
    file = {"game": "smrpg", "name": "Zip", "condition": {"haste": 2}}
    hero = group.send("import-character", file=file)
    assert group.loaded.state.fighters[hero].haste == (1, 2)
    assert group.file(hero)["condition"] == {"haste": 2}


def test_the_first_hero_to_have_joined_leads_again_after_a_trip_to_the_reserve():
    group = Group.new("paper-story")
    group.send("configure", options={"partner-system": "on"})
    file = {"game": "paper-story", "species": "Goomba"}
    party = [
        group.send("import-character", file=file | {"name": name}, namesake="add")
        for name in ("Gil", "Ann", "Gil")
    ]
    for place in (2, 0, 1, 2, 0):
        group.send("remove-character", character=party[place])
        party[place] = group.send("enter-character", character=next(iter(group.table.reserve)))
        assert ["partner" in group.sheet(hero).caption for hero in party] == [False, True, True]


def test_an_ally_with_no_sheet_is_given_no_coins_to_lose():
    group = Rollers.at(MARIO, fighting=True)
    group.act("edit", group.ann, coins=5)
    group.act("add-ally", line="Dummy: 30 HP")
    with pytest.raises(RefusedError, match="no purse"):
        group.act("trade", group.ann, to="Dummy", coins=1)


def test_a_maximum_that_falls_under_an_open_roll_takes_no_more_than_it_must():
    group = Group.new("paper-story")
    hero = bring(group, "paper-story", "Rattle")
    group.send("act", action="edit", fighter=hero, values={"max_fp": 30, "fp": 30})
    group.send("act", action="roll", fighter=hero)
    assert group.loaded.questions
    group.send("act", action="edit", fighter=hero, values={"max_fp": 5})
    group.play_until(lambda: not group.loaded.questions)
    assert group.loaded.game.purses(group.loaded.state)[hero]["FP"] == 5


def test_an_item_heals_nothing_past_a_maximum_that_fell_while_it_was_aimed():
    group = Group.new("paper-story")
    user, hero = bring(group, "paper-story", "Rattle"), bring(group, "paper-story", "Doop")
    group.send("act", action="edit", fighter=hero, values={"max_fp": 15, "fp": 14})
    group.send("act", action="give", fighter=user, values={"things": {"honey-syrup": 1}})
    group.send("act", action="item-honey-syrup", fighter=user)
    (aiming,) = group.loaded.questions
    group.send("act", action="edit", fighter=hero, values={"max_fp": 13})
    group.send("answer", question=aiming.id, answer={"option": hero})
    assert "uses Honey Syrup" in (log := str(group.log()))
    assert "recovers 1 FP" not in log
    assert group.loaded.game.purses(group.loaded.state)[hero]["FP"] == 13


def test_a_badge_that_was_listed_only_as_worn_is_kept_when_it_comes_off_in_a_fight():
    group = Group.new("smrpg")
    file = {"game": "smrpg", "name": "Zip", "race": "Toad", "badges": ["Magic Flower Make-Up!"]}
    hero = group.send("import-character", file=file)
    group.send("act", action="add-enemy", values={"line": "Dummy: 30 HP"})
    group.send("start-fight")
    group.play_until(lambda: group.question.id.endswith(f"{hero}/turn/1"))
    assert group.view().characters[0].problems
    group.answer(option="swap", values={"badges": []})
    assert group.file(hero)["belongings"]["badges"] == ["Magic Flower Make-Up!"]
    assert not group.view().characters[0].problems


def test_a_hero_who_left_is_not_refunded_by_a_roll_that_was_open_meanwhile():
    group = Rollers.at(PAPER)
    group.act("edit", group.bob, sp=9)
    group.real_dice(group.ann)
    group.act("roll", group.ann)
    group.act("edit", group.bob, sp=4)
    group.send("remove-character", character=group.bob)
    group.play_until(lambda: not group.view().tasks)
    assert group.loaded.state.fighters[group.bob].sp == 4
