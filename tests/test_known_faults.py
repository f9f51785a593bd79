"""Faults that users of similar tools met: one test for each, played from the seats of a table.

A `Group` saves and reopens its table after every command, so each of these also survives a restart.
"""

import sys

import httpx
import pytest

from tests.support.formats import HOMEBREW_HEROES, PACKS
from tests.support.server import Server
from tests.support.tables import Group

PAPER, MARIO = "paper-story", "smrpg"
THREES = dict.fromkeys(("heart", "power", "smarts", "coolness", "toughness", "speed"), 3)

DYING_SERVER = """
import os, sys
from flowerpoint.cli.main import main
from flowerpoint.web import serving

def run(*arguments, serve=serving.run, step=sys.argv.pop(1)):
    from flowerpoint.web import store
    usual = getattr(store, step)
    def fatal(*arguments):
        result = usual(*arguments)
        return os._exit(1) if "Third" in repr(arguments) else result
    setattr(store, step, fatal)
    serve(*arguments)

serving.run = run
main()
"""
"""Flowerpoint, but it dies straight after one step of storing anything called Third."""


def add_hero(group, name="Ann", **fields):
    """A hero who rolls real dice, so that the test says what each die shows."""
    body = {"species": "Toad"} if group.table.game == PAPER else {"race": "Koopa", "stats": THREES}
    file = {"game": group.table.game, "edition": group.table.world.edition, "name": name}
    hero = group.send("import-character", file=file | body | fields)
    group.send("set-control", fighter=hero, real_dice=True)
    return hero


def act(group, action, fighter="", **values):
    group.send("act", action=action, fighter=fighter, values=values)


def start_paper_fight(group, enemy="Dummy: 9 HP"):
    act(group, "add-enemy", line=enemy)
    act(group, "initiative", skill="none")
    group.send("start-fight")


def start_mario_fight(group, *initiative):
    """With the hits of each fighter's Initiative roll, heroes first."""
    group.send("set-control", fighter="@enemies", real_dice=True)
    group.send("start-fight")
    for hits in initiative:
        group.answer(result=hits)


def gauge(group, who, label):
    return next(each.value for each in group.figure(who).gauges if each.label == label)


def last_roll(group):
    return [entry.event for entry in group.log() if entry.event.faces][-1]


def stickers(group, who):
    return [(each.name, each.level, each.turns) for each in group.figure(who).stickers]


def problems(group, hero):
    return " ".join(next(each.problems for each in group.view().characters if each.id == hero))


def test_every_top_face_earns_a_bonus_die():
    group = Group.new(PAPER)
    ann = add_hero(group, skills={"aim": 3})
    act(group, "roll", ann, skill="aim")
    group.answer(faces="6, 6, 2")
    for face in "461":
        group.answer(option="bonus")
        group.answer(faces=face)
    group.answer(option="accept")
    roll = last_roll(group)
    assert (roll.faces, roll.shout, gauge(group, ann, "SP")) == ((6, 6, 2, 4, 6, 1), "Great!", 1)
    assert "4 Successes" in roll.text


def test_a_bonus_adds_to_the_pool_and_never_more_than_the_stat():
    group = Group.new(MARIO)
    ann = add_hero(group)
    act(group, "roll", ann, stat="smarts", dice=1)
    assert group.question.decision.count == 4
    group.answer(faces="4, 2, 2, 1")
    assert "rolls 1 hit " in last_roll(group).text
    act(group, "roll", ann, stat="smarts", dice=5)
    assert group.question.decision.count == 6


def test_real_dice_work_for_a_technique_and_for_try_again():
    group = Group.new(PAPER)
    jab = {"name": "Jab", "traits": "Element (Fire)"}
    ann = add_hero(group, skills={"coordination": 3}, techniques=[jab])
    pat = group.join("Pat", ann)
    act(group, "edit", ann, sp=5)
    start_paper_fight(group)
    group.answer(pat, option="move:jab")
    group.answer(pat, option="dummy")
    group.answer(pat, faces="5, 3, 2")
    group.answer(pat, option="try-again", values={"dice": ["2"]})
    group.answer(pat, faces="4")
    group.answer(pat, option="accept")
    roll = last_roll(group)
    assert (roll.faces, roll.shout, roll.entered) == ((5, 3, 4), "Good!", True)
    assert (gauge(group, ann, "SP"), group.hp("dummy")) == (0, 7)


def test_tied_initiative_ends_only_the_effects_of_whoever_has_acted():
    group = Group.new(MARIO)
    add_hero(group)
    act(group, "add-enemy", line="Grunt: HP 6, Burn 1, x2")
    start_mario_fight(group, 0, 1, 1)
    for roll_off in "61":
        group.answer(faces=roll_off)
    assert group.view().scene.turn == "grunt-1"
    group.answer(option="pass")
    assert (group.hp("grunt-1"), stickers(group, "grunt-1")) == (5, [])
    assert (group.hp("grunt-2"), stickers(group, "grunt-2")) == (6, [("Burn", None, 1)])


def test_defending_in_1_6_2_outlasts_the_round_until_the_defenders_own_turn():
    group = Group.new(PAPER, "1.6.2")
    ann, bob = add_hero(group), add_hero(group, "Bob", skills={"guard": 2})
    start_paper_fight(group)
    group.answer(option="pass")
    group.answer(option="defend")
    group.answer(faces="4, 4")
    group.answer(option="accept")
    assert last_roll(group).shout == "Good!"
    while group.question.decision.who != ann:
        group.answer(option="pass")
    assert (group.view().scene.round, stickers(group, bob)) == (2, [("Defending", 2, None)])
    group.answer(option="pass")
    assert (group.view().scene.turn, stickers(group, bob)) == (bob, [])


def test_the_turn_marker_does_not_betray_a_hidden_enemy():
    group = Group.new(MARIO)
    ann, bob = add_hero(group), add_hero(group, "Bob")
    pat = group.join("Pat", ann)
    act(group, "add-enemy", line="Boo: Speed 3", hidden=True)
    (boo,) = group.side("enemies")
    start_mario_fight(group, 2, 0, 0)
    group.answer(pat, option="pass")
    for_gm, for_pat = group.view().scene, group.view(pat).scene
    assert (for_gm.order, for_gm.turn) == ((ann, boo, bob), boo)
    assert (for_pat.order, for_pat.turn) == ((ann, bob), bob)
    assert all(each.figures for each in for_pat.groups)
    assert "Boo" not in group.everything(pat)
    assert boo not in group.everything(pat)


@pytest.mark.parametrize(
    ("game", "max_hp", "harm"), [(PAPER, "max_hp", "damage"), (MARIO, "max-hp", "hurt")]
)
def test_undo_does_not_return_overkill_as_healing(game, max_hp, harm):
    group = Group.new(game)
    ann = add_hero(group)
    act(group, "edit", ann, **{"hp": 2, max_hp: 10})
    act(group, harm, ann, amount=7)
    assert (group.hp(ann), group.figure(ann).ko) == (0, True)
    group.send("undo")
    assert (group.hp(ann), group.figure(ann).ko) == (2, False)


def test_undo_does_not_damage_the_status_that_caused_the_loss():
    group = Group.new(PAPER)
    _, bob = add_hero(group), add_hero(group, "Bob")
    start_paper_fight(group)
    act(group, "edit", bob, hp=10, max_hp=10)
    act(group, "add-status", bob, status="lingering", level=3, turns=3)
    group.answer(option="pass")
    before = group.table.world
    group.answer(option="pass")
    assert (group.hp(bob), stickers(group, bob)) == (7, [("Lingering", 2, 2)])
    group.send("undo")
    assert (group.hp(bob), stickers(group, bob)) == (10, [("Lingering", 3, 3)])
    assert group.table.world == before


def test_undoing_an_award_takes_back_the_level_and_all_that_it_bought():
    group = Group.of("jungle-ambush")
    act(group, "end-fight")
    hero = group.side("heroes")[0]
    act(group, "edit", hero, hp=6, max_hp=10)
    before, steps = (group.file(hero), group.sheet(hero)), len(group.table.past)
    act(group, "award", experience=105)
    act(group, "level-up", hero)
    group.play_until(lambda: not group.view().tasks)
    grown = group.file(hero)
    assert (grown["level"], grown["experience"], len(grown["level_ups"])) == (2, 5, 1)
    while len(group.table.past) > steps:
        group.send("undo")
    assert (group.file(hero), group.sheet(hero)) == before
    assert group.hp(hero) == 6


def test_a_renamed_trait_is_offered_with_both_prices_and_an_unknown_one_is_kept():
    group = Group.new(PAPER, "1.6.2")
    techniques = [
        {"name": "Bonk", "traits": "Strong x3, Alternative (HP)"},
        {"name": "Mystery", "traits": "Strong, Wibble"},
    ]
    file = {"game": PAPER, "edition": "1.6.1", "species": "Goomba", "techniques": techniques}
    draft = group.send("import-character", file=file)
    preview = group.preview("upgrade-character", character=draft)
    offer = {row.label: row.value for row in preview.changes}
    assert offer["Bonk: Renamed"] == "Alternative → Alt-Cost"
    assert offer["Bonk: Price"] == "8 FP → 8 FP"
    assert "Wibble" in offer["Mystery: Unknown trait"]
    group.send("upgrade-character", character=draft)
    hero = group.send("enter-character", character=draft)
    kept = [each["traits"] for each in group.file(hero)["techniques"]]
    assert kept == ["Strong x3, Alt-Cost (HP)", "Strong, Wibble"]
    assert "Wibble" in problems(group, hero)


@pytest.mark.parametrize("game", PACKS)
def test_switching_a_pack_off_destroys_no_character(game):
    group = Group.new(game)
    pack = group.send("add-pack", file=PACKS[game])
    luna, other = group.send("import-character", file=HOMEBREW_HEROES[game]), add_hero(group)
    before = group.file(luna), group.sheet(luna)
    assert "Moonling" not in problems(group, luna)
    group.send("switch-pack", pack=pack, on=False)
    act(group, "edit", other, hp=1)
    assert "Moonling" in problems(group, luna)
    group.send("switch-pack", pack=pack, on=True)
    assert (group.file(luna), group.sheet(luna)) == before


@pytest.mark.parametrize(("step", "survivors"), [("_add_snapshot", 2), ("append", 3)])
def test_a_crash_just_before_or_after_a_commit_leaves_the_roster_whole(tmp_path, step, survivors):
    with Server(tmp_path, program=[sys.executable, "-c", DYING_SERVER, step]) as server:
        gm = server.create(game=PAPER)

        def roster():
            return [gm.get(f"/characters/{each['id']}")["file"] for each in gm.view()["characters"]]

        for _ in range(2):
            gm.send("new-character", random=True)
        files = roster()
        files.append(files[0] | {"name": "Third"})
        with pytest.raises(httpx.TransportError):
            gm.send("import-character", file=files[2])
        server.process.wait()
        server.start()
        assert roster() == files[:survivors]
