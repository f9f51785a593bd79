"""Checks, teams and perks."""

import pytest

from flowerpoint.kernel.dice import Entered
from flowerpoint.kernel.views import Viewer
from flowerpoint.smrpg.dice.pools import Roll, roll_pool, team_dice
from tests.support.mario import Stage, hero, pool


def calm(*heroes, **options):
    return Stage(list(heroes or ["Ann:"]), calm=True, **options)


@pytest.mark.parametrize(
    ("threshold", "verdict"), [(2, "1 net hit"), (3, "just passes"), (4, "fails by 1")]
)
def test_ck_1_meeting_the_threshold_passes(threshold, verdict):
    assert verdict in calm().act("roll", "ann", {"threshold": threshold}, [4, 5, 6]).log


def test_an_opposed_tie_goes_to_the_other_side():
    stage = calm("Ann:", "Bob: Speed 2")
    stage.act("roll", "ann", {"against": "bob", "their-stat": "speed"}, pool(3, 1) + pool(2, 1))
    assert "Bob beats Ann on a tie" in stage.log


def test_ck_2_a_bonus_adds_dice_and_not_hits_up_to_the_stat():
    roll = calm().act("roll", "ann", {"stat": "smarts", "dice": 1}, [4, 2, 2, 1]).events[0]
    assert (roll.amount, "1 hit" in roll.text) == (4, True)
    capped = calm().act("roll", "ann", {"stat": "smarts", "dice": 5}, pool(6, 1)).events[0]
    assert capped.amount == 6
    assert calm().act("roll", "ann", {"dice": -9}, [4]).events[0].amount == 1


def test_ck_3_sixes_explode_only_as_an_option():
    assert "2 hits" in calm().act("roll", "ann", dice=[6, 6, 1]).log
    assert "4 hits" in calm(exploding=True).act("roll", "ann", dice=[6, 6, 1, 6, 2, 4]).log


@pytest.mark.parametrize(("hits", "dice"), [([0, 0], 0), ([1, 3], 2), ([3, 2, 0], 3), ([7], 3)])
def test_ck_4_assistants_give_a_die_each_and_one_per_three_surplus_hits(hits, dice):
    assert team_dice(hits) == dice


@pytest.mark.parametrize(("capped", "dice"), [(False, 4), (True, 2)])
def test_team_dice_escape_the_cap_unless_the_table_says_not(capped, dice):
    stage = calm("Ann: Heart 1", "Bob:", "Cat:", assistant_dice_capped=capped)
    stage.act("roll", "ann", {"helpers": ["bob", "cat"]}, pool(3, 3) + pool(3, 2) + pool(dice, 1))
    assert stage.events[-1].amount == dice


def test_assisting_in_a_fight_takes_the_action_and_helps_the_next_attack():
    stage = Stage(["Ann: Power 5", "Bob:"], "Foe: HP 20").turn("bob", ("assist", {"ally": "ann"}))
    assert stage.turn("ann", "attack", pool(3, 1) + pool(6, 1))["foe"].hp == 18
    assert stage.turn("ann", "attack", pool(5, 1))["foe"].hp == 16


def test_pk_1_ticked_perks_give_dice_stats_damage_and_resistance():
    perks = ["I Like These Odds", "Clever Girl", "Mr. Atlas", "Mayday, mayday!"]
    stage = Stage(hero(power=4, perks=perks), "Foe: HP 20")
    assert stage.turn("ann", "attack", pool(4, 1))["foe"].hp == 19
    both = ("foe", {"perk-i-like-these-odds": True, "perk-clever-girl": True})
    assert stage.turn("ann", "attack", pool(5, 1), target=both)["foe"].hp == 17
    stage.act("roll", "ann", {"stat": "power", "perk-mr-atlas": True}, pool(5, 1))
    stage.act("roll", "ann", {"stat": "speed", "perk-mr-atlas": True}, pool(3, 1))
    assert stage.act("hurt", "ann", {"amount": 3, "perk-mayday-mayday": True})["ann"].hp == 4


@pytest.mark.parametrize("box", ["perk-mr-atlas", "perk-2"], ids=["by name", "as 1.0 saved it"])
def test_a_ticked_perk_is_found_among_others(box):
    stage = calm(hero(power=4, perks=["Clever Girl", "Mr. Atlas"]))
    assert "5 hits" in stage.act("roll", "ann", {"stat": "power", box: True}, pool(5, 5)).log


def test_thunderstruck_takes_the_damage_and_not_the_status():
    stage = Stage(hero(perks=["Thunderstruck"]), "Foe: Smarts 5, magic, Thunderbolt")
    stage.turn("foe", "special:thunderbolt", pool(5, 2))
    assert (stage["ann"].hp, stage.statuses("ann")) == (4, {})


def test_a_called_roll_asks_for_perks_and_keeps_its_threshold_secret():
    stage = calm(hero(perks=["Ironshroom"]), "Bob:")
    values = {"stat": "toughness", "threshold": 2, "secret": True}
    stage.act(
        "call-roll", "", values, pool(4, 2) + pool(3, 1), called_roll=("roll", {"perk-1": True})
    )
    told = [event.text for event in stage.events if event.audience is None]
    assert told == [
        "The GM calls for Toughness.",
        "Ann rolls 2 hits (Toughness).",
        "Bob rolls 1 hit (Toughness).",
    ]
    assert "Bob fails by 1" in stage.log


def test_a_called_roll_waits_for_each_hero_but_not_for_an_enemy():
    stage = Stage(["Ann:", "Bob:"], "Foe:", calm=True)
    stage.act("call-roll", "", {"who": ["ann", "bob", "foe"]}, pool(3, 1) * 3)
    assert [decision.who for decision in stage.asked] == ["ann", "bob"]


def test_a_rival_opposes_with_the_same_stat_unless_told_otherwise():
    stage = calm("Ann:", "Bob: Speed 2")
    stage.act("roll", "ann", {"stat": "speed", "against": "bob"}, pool(3, 1) + pool(2, 0))
    assert "Bob rolls 0 hits (Speed)" in stage.log


def test_a_player_cannot_make_an_enemy_roll():
    action = Stage("Ann:", "Foe:").action("roll", "ann", Viewer(fighters=("ann",)))
    assert "against" not in [field.id for field in action.fields]


def test_real_dice_may_be_entered_as_their_hits():
    assert roll_pool(lambda *_: Entered([], 3), "ann", "Heart", 5, True) == Roll(3, [], True)
