"""Spontaneous spells and Improvise, with the books' worked examples."""

import pytest

from flowerpoint.paper_story.combat.conditions import name_of, summary_of
from flowerpoint.paper_story.combat.statuses import cure
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.resolution.menu import prospect
from flowerpoint.paper_story.state import Move
from flowerpoint.paper_story.techniques.notation import parse
from tests.support.paper_game import SHELBY, do, started
from tests.support.paper_skills import NEW, OLD, act, battle_of, hero, log, offered

GREAT = [4] * 4
HEX = {"traits": "Group, Lengthen, Daze x3, Harmless, Commitment", "magic-hexes": True}


def witch(**more):
    return hero(magic=3, specialisations=(("magic", "Hexes"), ("magic", "Curses")), **more)


@pytest.mark.parametrize(("edition", "turns"), [(OLD, 3), (NEW, 4)])
def test_an_enchantment_lasts_by_its_dice_and_in_1_6_2_by_its_spirit(edition, turns):
    goomba = hero(magic=3, spirit=3)
    wish = {"traits": "Invisibility, Fly", "magic-dice": 2}
    with battle_of(goomba, edition=edition, dice=[4, 4], nudge="accept") as battle:
        act(battle, goomba, "enchant", wish)
    spell = goomba.kit.spells[0]
    assert (spell.traits, spell.turns) == (("Invisibility", "Fly"), turns)
    assert (goomba.fp, goomba.height) == (14, "flying")


def test_an_enchantments_numbers_start_at_1_and_each_grade_buys_one_thing():
    ann, bob = hero(magic=2), hero("Bob")
    wish = {"traits": "3 Resist (Fire, Ice)", "targets": ["ann", "bob"]}
    with battle_of(ann, bob, dice=[4, 4], spell={"targets": 1, "elements-0": 1}) as battle:
        act(battle, ann, "enchant", wish)
    assert ann.kit.spells[0].traits == bob.kit.spells[0].traits == ("1 Resist (Fire, Ice)",)


def test_a_misspelt_enchantment_costs_nothing():
    ann = hero(magic=2)
    with battle_of(ann) as battle:
        assert (act(battle, ann, "enchant", {"traits": "Flye"}), ann.fp) == ("nothing", 20)
    assert "Did you mean Fly?" in log(battle)


def test_a_curse_grounds_four_paratroopas_for_four_turns_and_is_cured_like_a_status():
    squeek = witch()
    names = [f"para-{n}" for n in range(1, 5)]
    with battle_of(squeek, "Para x4: 4 HP, Fly", dice=GREAT) as battle:
        act(battle, squeek, "curse", {"qualities": ["fly"], "targets": names})
        assert [(battle[n].height, battle[n].statuses[0].turns) for n in names] == [
            ("ground", 4)
        ] * 4
        assert squeek.fp == 12
        first = battle[names[0]]
        assert name_of(battle.rulebook, first.statuses[0]) == "Cursed (no Fly)"
        assert "A Curse" in summary_of(battle.rulebook, first.statuses[0])
        cure(battle, first, first.statuses[0])
        hooks.fire(battle, first, "turn-start")
        assert hooks.has(battle, first, "fly")


def test_the_curses_on_offer_tell_nothing_of_an_untattled_enemy():
    ann = witch()
    with battle_of(ann, "Cleft: 2 HP, Immune (Fire)") as battle:
        assert "(Fire)" not in str(offered(battle, ann, "curse"))
        battle["cleft"].tattled = 3
        assert "Immune (Fire)" in str(offered(battle, ann, "curse"))


def test_the_hex_dazes_a_whole_group_at_level_3_for_4_turns():
    dayzee = witch()
    with battle_of(dayzee, "Foe x2: 5 HP", dice=GREAT) as battle:
        assert act(battle, dayzee, "spell", HEX) == "action"
    for foe in battle["foe-1"], battle["foe-2"]:
        assert [(s.id, s.level, s.turns) for s in foe.statuses] == [("dazed", 3, 4)]
    assert dayzee.fp == 12


def test_a_spell_too_dear_for_its_roll_can_be_cut_down():
    ann = hero(magic=2)
    change = ("change", {"traits": "Ranged, Strong"})
    with battle_of(ann, "Foe: 9 HP", dice=[4, 2], invent=change) as battle:
        act(battle, ann, "spell", {"traits": "Ranged, Group, Strong"})
    assert battle["foe"].hp == 5


@pytest.mark.parametrize(
    ("edition", "answers", "damage"), [(OLD, {}, 8), (NEW, {"spell": {"power": 1}}, 4)]
)
def test_in_1_6_2_a_spell_starts_at_1_power_and_ignores_attack(edition, answers, damage):
    ann = hero(magic=1, power=3, attack=1)
    with battle_of(ann, "Foe: 20 HP", edition=edition, dice=[4], **answers) as battle:
        act(battle, ann, "spell", {"traits": "Ranged"})
    assert battle["foe"].hp == 20 - damage


def test_improvising_takes_no_fp_and_no_roll():
    pianta = hero(sp=10)
    wish = {"traits": "Ranged, Strike-Through x2", "sp": 10}
    with battle_of(pianta, "Lakitu x3: 9 HP, Fly") as battle:
        assert act(battle, pianta, "improvise", wish) == "action"
    assert [battle[f"lakitu-{n}"].hp for n in (1, 2, 3)] == [7, 8, 8]
    assert (pianta.sp, pianta.fp) == (0, 20)


@pytest.mark.parametrize(
    ("traits", "problem"),
    [
        ("Ranged, Homing", "1 positive trait, not 2"),
        ("Group", "worth 2 FP"),
        ("Hearty, Harmless", "cannot restore"),
        ("Burst x2, Exhausting", "1 copy of Burst"),
        ("Rnaged", "Did you mean Ranged"),
    ],
)
def test_an_improvisation_past_its_limits_is_sent_back_and_costs_nothing(traits, problem):
    ann = hero(sp=5)
    with battle_of(ann, "Foe: 9 HP") as battle:
        assert (act(battle, ann, "improvise", {"traits": traits}), ann.sp) == ("nothing", 5)
    assert problem in " ".join(battle.play.asked[0].notes)


def test_only_in_1_6_2_can_allies_repeat_an_improvisation_for_half_the_sp():
    for edition, shared in (OLD, []), (NEW, [Move("toss", "Toss", "Ranged", 2, "star", grade=1)]):
        ann, bob = hero(sp=5), hero("Bob", sp=3)
        with battle_of(ann, bob, "Foe: 9 HP", edition=edition) as battle:
            act(battle, ann, "improvise", {"name": "Toss", "traits": "Ranged"})
            assert battle.state.improvised == shared
            if shared:
                act(battle, bob, "improvise:toss")
                assert (bob.sp, battle["foe"].hp) == (1, 5)


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_only_in_1_6_2_can_a_technique_be_improvised_out_of_turn(edition):
    game, state = started(edition=edition)
    state.fighters["shelby"].sp = 10
    on_offer = "inspire" in [action.id for action in game.actions(state, SHELBY, "shelby")]
    assert on_offer is (edition == NEW)
    if on_offer:
        do(game, state, "inspire", "shelby", {"traits": "Ranged", "sp": 10}, SHELBY)
        assert [(move.fp, move.grade) for move in state.improvised] == [(5, 2)]
        assert state.fighters["shelby"].sp == 0


SNAKE = (
    "Snake: 5 HP, Bite 2 (Fire, Ice, Lingering (Poison) 2 for 2, Stun 1 for 1), "
    "Hex at Good (Daze x2, Stun, Harmless)"
)


@pytest.mark.parametrize(
    ("quality", "lost"),
    [
        ("Lingering", ["Inflict (Lingering (Poison) 2 for 2)"]),
        ("Stunned", ["Inflict (Stun 1 for 1)", "Stun"]),
        ("Dazed", ["Daze x2"]),
        ("Fire", ["Element (Fire)"]),
        ("Confused", []),
    ],
)
def test_a_curse_takes_one_status_or_element_out_of_every_attack(quality, lost):
    def traits(battle):
        snake = battle["snake"]
        lines = (prospect(battle, snake, move).shaped.ladder.line for move in snake.moves)
        return [str(trait) for line in lines for trait in parse(battle.rulebook, line).traits]

    ann = hero(magic=1)
    with battle_of(ann, SNAKE, dice=[4]) as battle:
        before = traits(battle)
        assert act(battle, ann, "curse", {"qualities": [quality]}) == "action"
        assert [trait for trait in before if trait not in traits(battle)] == lost
    assert ("to lose" in log(battle)) == (not lost)
