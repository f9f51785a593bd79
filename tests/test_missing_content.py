"""A name that no pack supplies is kept, does nothing and is reported, in both games."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.data import as_json
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.kernel.views import Viewer
from tests.support.tables import Group

FOLDER = Path(__file__).parent / "fixtures" / "every_kind"
RULES = [("paper-story", "1.6.1"), ("paper-story", "1.6.2"), ("smrpg", "1")]
GM = Viewer(gm=True)
OFF = "Swamp"
UNREAD = ("id", "values", "default")
TURNS = {
    "paper-story": ["Mud Pie", "Frog Suit", "Lesson", "Tongue", "Wait"],
    "smrpg": ["Mud Pie", "Ink Jet"],
}
"""What the hero does, in order, to put everything into play."""

every_game = pytest.mark.parametrize(("game", "edition"), RULES)


def file(name):
    return read_text((FOLDER / f"{name}.toml").read_text("utf-8"), name)


def prepared(game, edition):
    """A table with the pack on and its fight staged, and the ids of those two."""
    group = Group.new(game, edition)
    pack = group.send("add-pack", file=file(game))
    fight = group.send("prepare-fight", file=file(f"{game}-fight") | {"edition": edition})
    group.send("stage-fight", fight=fight)
    return group, pack, fight


def at_a_turn(group):
    asked = group.question.decision
    return asked.purpose == "turn" and asked.who == "hopper" and group.table.world.tape.blank


def option(group, label):
    return next(o for o in group.question.decision.options if o.label.startswith(label))


@cache
def _in_mid_fight(game, edition):
    group, pack, _ = prepared(game, edition)
    group.send("start-fight")
    for label in TURNS[game]:
        group.play_until(lambda: at_a_turn(group))
        group.answer(option=option(group, label).id)
    group.play_until(lambda: at_a_turn(group))
    return group.export(), pack


def in_mid_fight(game, edition):
    export, pack = _in_mid_fight(game, edition)
    return Group.imported(export), pack


def words_in(shown):
    """The texts that people read, without the ids that only the page does."""
    if isinstance(shown, dict):
        return [w for name, v in shown.items() if name not in UNREAD for w in words_in(v)]
    if isinstance(shown, list):
        return [word for each in shown for word in words_in(each)]
    return [shown] if isinstance(shown, str) else []


@every_game
def test_the_pack_has_an_entry_of_every_kind(game, edition):
    pack = read_pack(file(game), game)
    assert set(pack.tables) == set(open_game(game, edition, [pack]).library.kinds)


@pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
def test_the_fight_has_everything_in_play(edition):
    state = in_mid_fight("paper-story", edition)[0].loaded.state
    hero = state.fighters["hopper"]
    assert {"hb-status", "tutored"} <= {status.id for status in hero.statuses}
    assert (hero.kit.power_up, hero.kit.spells[0].state) == ("hb-power-up", "hb-state")
    assert "Sticky" in hero.counter.traits
    assert "hopper" in [cast.user for cast in state.fight.delayed if "Sticky" in cast.traits]


@every_game
def test_off_and_on_again_in_mid_fight_loses_nothing(game, edition):
    group, pack = in_mid_fight(game, edition)
    before = group.table.world.snapshot, group.file("hopper"), as_json(group.sheet("hopper"))
    group.send("switch-pack", pack=pack, on=False)
    assert not group.loaded.fault
    group = Group.imported(group.export())
    group.send("switch-pack", pack=pack, on=True)
    after = group.table.world.snapshot, group.file("hopper"), as_json(group.sheet("hopper"))
    assert after == before


@every_game
@pytest.mark.parametrize("command", ["switch-pack", "remove-pack"])
def test_names_are_shown_and_never_raw_ids(game, edition, command):
    group, pack = in_mid_fight(game, edition)
    group.send(command, pack=pack, **({"on": False} if command == "switch-pack" else {}))
    view, _, *rest = json.loads(group.everything("gm"))
    words = words_in([view, rest])
    assert [word for word in words if "hb-" in word] == []
    if command == "switch-pack":
        assert [word for word in words if "Hb " in word] == []
        assert "Slimed" in [sticker.name for sticker in group.figure("hopper").stickers]


@every_game
def test_a_move_that_needs_the_pack_is_unavailable_and_says_why(game, edition):
    group, pack = in_mid_fight(game, edition)
    group.send("switch-pack", pack=pack, on=False)
    for label in ("Mud Pie", *(["Ink Jet"] if game == "smrpg" else ["Tongue", "Flood", "Poke"])):
        assert OFF in option(group, label).unavailable
        with pytest.raises(RefusedError, match=OFF):
            group.answer(option=option(group, label).id)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_the_fight_goes_on_whatever_is_chosen(game, edition, seed):
    group, pack = in_mid_fight(game, edition)
    group.send("remove-pack", pack=pack)
    rules, chance = group.loaded.game, Random(seed)
    state, bot = rules.load(group.table.world.snapshot), rules.bot(next(iter(rules.bot_styles)))

    def answer(decision):
        careful = seed < 2 or not isinstance(decision, Pick)
        return bot(state, decision) if careful else answer_at_random(decision, chance)

    play = Play(RandomDice(seed), answer, watching=bool(seed % 2))
    began = rules.view(state, GM).round
    for _ in range(60):
        if rules.fighting(state):
            rules.step(state, play)
    assert not rules.fighting(state) or rules.view(state, GM).round > began + 1


@every_game
def test_every_action_can_be_sent_as_it_is_shown(game, edition):
    group, pack = in_mid_fight(game, edition)
    group.send("act", action="end-fight")
    group.send("switch-pack", pack=pack, on=False)
    rules, saved = group.loaded.game, group.table.world.snapshot
    blamed = []
    for who in ("", *group.loaded.ownership.members):
        for place, listed in enumerate(rules.actions(rules.load(saved), GM, who)):
            action = rules.actions(rules.load(saved), GM, who)[place]
            try:
                values = read_values(action.fields, {}, gm=True)
                action.run(values, Play(RandomDice(1), lambda asked: asked.fallback()))
            except (RefusedError, ValueError) as error:
                blamed += [f"{who} {listed.id}: {error}"] * (OFF in str(error))
    assert blamed == []


@every_game
def test_a_prepared_fight_is_staged_simulated_and_tuned_with_nothing_lost(game, edition):
    group, pack, fight = prepared(game, edition)
    hero, enemies = group.file("hopper"), group.side("enemies")
    group.send("switch-pack", pack=pack, on=False)
    assert any("Leech" in warning and OFF in warning for warning in group.view().warnings)
    group.send("stage-fight", fight=fight)
    assert group.side("enemies") == ["leech"]
    assert any("left off the stage" in w and "Bog Wisp" in w for w in group.view().warnings)
    scenario = group.session().scenario(fight)
    state, rules = scenario.started(), scenario.open()
    bot = rules.bot(next(iter(rules.bot_styles)))
    while rules.fighting(state):
        rules.step(state, Play(RandomDice(1), lambda asked: bot(state, asked), watching=False))
    group.send("tune", fight=fight, hp=50)
    group.send("switch-pack", pack=pack, on=True)
    group.send("stage-fight", fight=fight)
    assert (group.file("hopper"), sorted(group.side("enemies"))) == (hero, sorted(enemies))
    assert not any(OFF in warning for warning in group.view().warnings)
    assert "Ink Jet" in group.everything("gm") or "Glowing" in str(as_json(group.sheet("leech")))


@pytest.mark.parametrize("edition", ["1.6.1", "1.6.2"])
def test_a_technique_already_declared_lands_without_the_missing_trait(edition):
    group, pack = in_mid_fight("paper-story", edition)
    group.send("switch-pack", pack=pack, on=False)
    seen = len(group.log())

    def since():
        return str(as_json(group.log()[seen:]))

    for _ in range(3):
        group.answer(option="pass")
        group.play_until(lambda: at_a_turn(group))
    landed = since().partition("Tongue arrives")[2]
    assert "Bog Wisp takes" in landed
    assert group.loaded.state.fighters["bog-wisp"].statuses == []


def test_a_tier_of_gear_cannot_go_missing():
    pack = read_pack({"game": "paper-story", "remove": {"gear-tiers": ["basic"]}}, "pack.toml")
    with pytest.raises(InputError, match="can change basic, but not remove it"):
        open_game("paper-story", packs=[pack])


@every_game
def test_a_hero_who_comes_in_while_the_pack_is_off_has_its_things_once_it_is_on(game, edition):
    def after_a_trip(*, on):
        group, pack, _ = prepared(game, edition)
        group.send("switch-pack", pack=pack, on=on)
        group.send("remove-character", character="hopper")
        (waiting,) = group.table.reserve
        hero = group.send("enter-character", character=waiting)
        group.send("switch-pack", pack=pack, on=True)
        return as_json(group.sheet(hero)), as_json(group.session().actions(hero))

    assert after_a_trip(on=False) == after_a_trip(on=True)


def test_a_hero_keeps_the_starting_coins_of_a_race_whose_pack_goes():
    group = Group.new("smrpg")
    pack = group.send("add-pack", file=file("smrpg"))
    hero = group.send("import-character", file={"game": "smrpg", "name": "Ink", "race": "Blooper"})
    before = group.coins(hero)
    group.send("switch-pack", pack=pack, on=False)
    assert group.coins(hero) == before


def test_coins_that_change_before_a_races_pack_is_on_count_from_its_starting_coins():
    group = Group.new("smrpg")
    pack = group.send("add-pack", file=file("smrpg"))
    ink = {"game": "smrpg", "name": "Ink", "race": "Blooper"}
    start = group.coins(group.send("import-character", file=ink | {"name": "Twin"}))
    group.send("switch-pack", pack=pack, on=False)
    hero = group.send("import-character", file=ink)
    assert group.coins(hero) != start
    for on, spent in ((True, 1), (False, 2), (True, 3)):
        group.send("act", action="edit", fighter=hero, values={"coins": group.coins(hero) - 1})
        group.send("switch-pack", pack=pack, on=on)
        assert group.coins(hero) == start - spent


def test_a_races_free_gear_outlasts_a_gift_made_while_its_pack_is_off():
    group = Group.new("smrpg")
    races = {"squid": {"name": "Squid", "gear": ["Hammer"]}}
    pack = group.send("add-pack", file={"game": "smrpg", "name": "Sea", "races": races})
    hero = group.send("import-character", file={"game": "smrpg", "name": "Ink", "race": "Squid"})
    group.send("switch-pack", pack=pack, on=False)
    group.send("act", action="grant", fighter=hero, values={"thing": "Hammer"})
    group.send("switch-pack", pack=pack, on=True)
    assert group.loaded.state.fighters[hero].build.kit.gear_names == ("Hammer", "Hammer")
