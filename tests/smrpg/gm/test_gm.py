"""What the GM can stage, edit and overrule."""

import pytest

from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.kernel.game import Tuning
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.running import advance
from flowerpoint.kernel.tape import TableHooks, Tape
from flowerpoint.kernel.views import Viewer
from tests.support.mario import GM, Stage, hero, pool
from tests.support.tables import Group

PLAYER = Viewer(fighters=("ann",))


def next_actor(stage):
    return stage.play(until=lambda: stage.state.fight.phase == "action").state.fight.actor


def test_a_player_is_offered_only_their_own_heros_actions():
    stage = Stage([hero(), hero(name="Bob")], "Foe:", calm=True)
    offered = {
        id: {a.id for a in stage.game.actions(stage.state, PLAYER, id)}
        for id in ("", "ann", "bob", "foe")
    }
    assert offered == {
        "": set(),
        "bob": set(),
        "foe": set(),
        "ann": {"roll", "trade", "level-up"},  # No shop is open with a foe on stage.
    }


@pytest.mark.parametrize("who", ["ann", "foe"])
def test_the_gm_sets_any_number(who):
    stage = Stage(hero(), "Foe:")
    stage.act("edit", who, {"hp": 15, "fp": 1, "power": 9, "initiative": 20, "name": "Zed"})
    fighter = stage[who]
    assert (fighter.hp, fighter.build.max_hp, fighter.fp) == (15, 15, 1)
    assert stage.stat(who, "power") == 9
    assert (fighter.name, stage.state.fight.order[0]) == ("Zed", who)
    assert stage.act("edit", who, {"max-hp": 4})[who].hp == 4


def test_a_free_text_status_counts_down_and_can_be_removed():
    stage = Stage("Ann:", "Foe:").act("add-status", "ann", {"text": "Covered in jam", "turns": 3})
    assert stage.turn("ann", "pass").statuses("ann") == {"Covered in jam": 2}
    assert stage.act("remove-status", "ann").statuses("ann") == {}


def test_the_gm_skips_sets_and_reorders_turns():
    stage = Stage(["Ann:", "Bob:", "Cat:"], "Foe:")
    assert next_actor(stage) == "ann"
    assert next_actor(stage.act("skip", "ann")) == "bob"
    assert next_actor(stage.act("set-turn", "foe")) == "foe"
    stage.act("reorder", "cat", {"before": "bob"}).act("skip", "foe")
    assert next_actor(stage) == "cat"
    assert next_actor(stage.act("bench", "cat")) == "bob"
    assert next_actor(stage.act("return", "cat").act("remove", "bob")) == "ann"
    assert [member.id for member in stage.game.roster(stage.state)] == ["ann", "cat", "foe"]


def test_a_fighter_who_goes_before_nobody_goes_last():
    stage = Stage(["Ann:", "Bob:"], "Foe:").act("reorder", "ann")
    assert stage.state.fight.order == ("bob", "foe", "ann")


def test_an_enemy_is_added_by_line_or_from_the_bestiary():
    stage = Stage("Ann:", calm=True).act("add-enemy", "", {"line": "Rex: HP 9, hidden"})
    stage.act("add-enemy", "", {"enemy": "goomba", "count": 2, "engagement": "Rear"})
    assert [(m.name, m.hidden) for m in stage.game.roster(stage.state)[1:]] == [
        ("Rex", True), ("Goomba 1", False), ("Goomba 2", False),
    ]  # fmt: skip
    groups = stage.game.view(stage.state, PLAYER).groups
    assert [group.name for group in groups] == ["Heroes", "Rear"]
    with pytest.raises(InputError, match="no fighter"):
        stage.game.sheet(stage.state, PLAYER, stage["rex"].id)
    stage.act("reveal", "rex")
    assert stage.game.sheet(stage.state, PLAYER, stage["rex"].id).gauges == ()


def test_the_gm_allows_a_build_and_teaches_a_special():
    stage = Stage(hero(heart=9), "Foe:")
    stage.act("allow", "ann").act("teach", "ann", {"lesson": "Sun Spit"})
    shown = stage.game.sheet(stage.state, GM, "ann")
    assert (shown.allowed, len(shown.problems)) == (True, 1)
    assert stage.turn("ann", "special:sun-spit")["foe"].hp == 3
    stage.act("teach", "ann", {"lesson": "Sun Spit", "forget": True})
    assert "special:sun-spit" not in stage.offered("ann")


def test_a_fight_needs_both_sides():
    stage = Stage("Ann:", calm=True)
    with pytest.raises(RefusedError, match="enemies"):
        stage.game.encounters.start(stage.state)


def test_the_fallen_of_the_last_fight_are_not_counted_in_the_next():
    stage = Stage("Ann:", ["Fallen:", "Survivor:"]).act("edit", "fallen", {"hp": 0})
    stage.act("end-fight").game.encounters.start(stage.state)
    assert list(stage.state.fighters) == ["ann", "survivor"]


def test_a_captured_fight_stages_the_same_again():
    enemies = [
        "Goomba x2",
        "Rex: Spiny, HP 9, Burn 2, hidden, in Rear",
        {"character": hero(name="Eve")},
    ]
    stage = Stage([], enemies, calm=True)
    stage.act("arrange", "", {"screened": ["Rear"], "surprise": "enemies"})
    fight = read_text(write_toml(stage.game.encounters.capture(stage.state, "")), "fight.toml")
    again = stage.game.new_state()
    stage.game.encounters.stage(again, stage.game.encounters.read(fight, "fight.toml"))
    assert stage.game.save(again) == stage.game.save(stage.state)


def test_a_bad_fight_file_names_the_enemy():
    with pytest.raises(InputError, match=r"fight\.toml: enemies\.2: .*Did you mean Goomba"):
        Stage([]).game.encounters.read({"enemies": ["Spiny", "Gomba"]}, "fight.toml")


def test_the_gm_is_warned_of_a_fighter_whom_nobody_can_hurt():
    stage = Stage("Ann: Power 4", ["Wall: Toughness 9", "Tough: Toughness 5"], calm=True)
    assert stage.game.encounters.warnings(stage.state) == [
        "Nobody on the heroes' side can hurt Wall, except by a counter.",
        "The heroes' basic attacks cannot hurt Tough: it takes FP or items.",
        "Nobody on the enemies' side can hurt Ann, except by a counter.",
    ]


def test_all_whom_nobody_can_hurt_share_one_warning():
    stage = Stage(["Ann: Power 6, Toughness 9", "Bob: Toughness 9"], "Goomba", calm=True)
    assert stage.game.encounters.warnings(stage.state) == [
        "Nobody on the enemies' side can hurt Ann or Bob, except by a counter."
    ]


def test_tuning_changes_number_hp_and_damage():
    stage = Stage("Ann: HP 20", ["Goomba", {"character": hero(name="Eve")}])
    tune = stage.game.encounters.tune
    assert tune(stage.state, Tuning()) == []
    assert len(tune(stage.state, Tuning(1, 150, 2))) == 5
    assert [enemy.hp for enemy in stage.state.side("enemies")] == [6, 9, 6]
    assert stage.turn("eve", "attack", pool(3, 1))["ann"].hp == 18
    tune(stage.state, Tuning(-9))
    assert [enemy.id for enemy in stage.state.side("enemies")] == ["eve"]


def test_an_edit_while_a_defence_is_waiting_reaches_its_odds():
    stage = Stage("Ann: Power 4", "Foe:")
    stage.state.fight.actor, stage.state.fight.phase = "ann", "action"

    def edit(state, values):
        stage.state = state
        stage.act("edit", "ann", values)

    snapshot, hands = stage.game.save(stage.state), TableHooks(GivenDice([]), edit=edit)
    tape = Tape(answers={"ann/turn/1": {}, "ann/target/1": {}})

    def undefended():
        (question,) = advance(stage.game, snapshot, tape, hands).open.questions
        return question.decision.options[-1].hint

    assert "Takes 0.9" in undefended()
    tape.edits["foe/defence/1"] = [{"power": 9}]
    assert "Takes 6.0" in undefended()


def test_an_edit_renames_only_when_a_name_is_typed():
    stage = Stage("Ann:", calm=True).act("edit", "ann", {"name": "Bea"})
    assert stage.log == "The GM edits Ann: the name to Bea."
    assert stage.act("edit", "ann", {"hp": 2, "name": ""})["ann"].name == "Bea"


def test_the_gm_is_warned_of_a_misspelt_name_on_a_hero():
    stage = Stage(hero("Kopa"), "Goomba", calm=True)
    assert "Did you mean Koopa" in stage.game.encounters.warnings(stage.state)[0]


def test_a_captured_fight_keeps_staged_wounds_and_names_its_statuses():
    stage = Stage([], "Rex: HP 2/9, Burn 2", calm=True).act("add-status", "rex", {"text": "Jam"})
    statuses = [{"name": "Burn", "turns": 2}, {"text": "Jam", "turns": 3}]
    assert stage.game.encounters.capture(stage.state, "")["enemies"] == [
        {"name": "Rex", "hp": 9, "hp_left": 2, "statuses": statuses}
    ]


def test_a_misspelt_status_in_a_fight_file_is_refused():
    with pytest.raises(InputError, match=r"enemies\.1: statuses: .*Did you mean Burn"):
        Stage([]).game.encounters.read({"enemies": [{"like": "Goomba", "statuses": ["Bern"]}]}, "f")


def test_the_screen_of_beaten_enemies_does_not_shelter_the_next():
    stage = Stage("Ann:", ["Fallen:", "Survivor: in Rear"])
    stage.act("arrange", "", {"screened": ["Enemies", "Rear"]}).act("edit", "fallen", {"hp": 0})
    stage.act("end-fight").act("add-enemy", "", {"line": "Goomba"})
    assert stage.state.screened == ("Rear",)


def test_an_order_to_counter_comes_before_an_order_to_choose_the_best_defence():
    group = Group.new("smrpg")
    group.send("import-character", file=hero(power=1, speed=7))
    group.send("set-control", fighter="ann", orders=["best-defence", "always-counter"])
    group.send("act", action="add-enemy", values={"line": "Foe: Power 5"})
    group.send("act", action="arrange", values={"surprise": "enemies"})
    group.send("start-fight")
    group.answer(option="attack")
    group.answer(option="ann")
    assert "(Counter)" in group.everything("gm")


def test_an_ally_comes_with_the_wounds_and_statuses_of_its_line():
    stage = Stage(hero(), "Foe:").act("add-ally", values={"line": "Finn: HP 5/12, Burn 2"})
    assert (stage["finn"].hp, stage.statuses("finn")) == (5, {"burn": 2})


def test_nobody_is_said_to_forget_what_they_never_learned():
    stage = Stage(hero(), "Foe:")
    with pytest.raises(RefusedError, match="Ann has not learned Piercing"):
        stage.act("teach", "ann", {"lesson": "Piercing", "forget": True})


def test_a_status_replaces_one_that_it_names_by_any_of_its_names():
    statuses = {"damp": {"name": "Soggy"}, "dry": {"replaces": ["Soggy"]}}
    stage = Stage(hero(), "Foe:", packs=[read_pack({"game": "smrpg", "statuses": statuses}, "p")])
    assert stage.give("ann", "Soggy").give("ann", "Dry").statuses("ann") == {"dry": 3}
