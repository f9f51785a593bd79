"""The GM's edits."""

import pytest

from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.events import GM_ONLY
from flowerpoint.paper_story.state.memory import UntilRest
from tests.support.paper import DUMMY, Scene, hero
from tests.support.paper.characters import paper
from tests.support.paper.game import GM, SHELBY, do, next_question, staged, started


def on_shelbys_turn():
    game, state = started(initiative="none")
    return game, next_question(game, state)[0]


def stickers(game, state, who):
    figures = (figure for group in game.view(state, GM).groups for figure in group.figures)
    return [(s.name, s.level, s.turns) for f in figures if f.id == who for s in f.stickers]


def test_any_number_can_be_set_and_an_enemys_is_logged_for_the_gm_alone():
    game, state = staged()
    told = do(game, state, "edit", "shelby", {"hp": 40, "sp": 3, "attack": -1}).events[0]
    shelby = state.fighters["shelby"]
    assert (shelby.hp, shelby.max_hp, shelby.sp, shelby.attack) == (40, 40, 3, -1)
    assert "HP from 15 to 40" in told.text
    assert do(game, state, "edit", "swooper", {"max_hp": 2}).events[0].audience == GM_ONLY
    assert state.fighters["swooper"].hp == 2
    do(game, state, "edit-skills", "shelby", {"aim": 4, "heart": 1})
    assert (shelby.skills["aim"], shelby.stats["heart"]) == (4, 1)


def test_setting_hp_to_0_knocks_out_and_raising_it_revives():
    game, state = staged()
    states = []
    for values in ({"hp": 0}, {"coins": 5}, {"hp": 3}, {"ko": True}, {"ko": False}):
        do(game, state, "edit", "gilda", values)
        states.append((state.fighters["gilda"].hp, state.fighters["gilda"].ko))
    assert states == [(0, True), (0, True), (3, False), (0, True), (1, False)]


def test_a_form_left_open_puts_back_nothing_that_the_gm_did_not_touch():
    game, state = staged()
    form = next(each for each in game.actions(state, GM, "swooper") if each.id == "edit")
    # A page leaves out the numbers that were not changed, and sends the rest as it was shown.
    shown = {field.id: field.fallback() for field in form.fields if field.kind != "number"}
    do(game, state, "damage", "swooper", {"amount": 99})
    do(game, state, "edit", "swooper", shown | {"coins": 1})
    swooper = state.fighters["swooper"]
    assert (swooper.coins, swooper.hp, swooper.ko, swooper.height) == (1, 0, True, "ground")


def test_damage_meets_defense_and_healing_stops_at_the_maximum():
    game, state = staged()
    do(game, state, "damage", "shelby", {"amount": 5})
    assert state.fighters["shelby"].hp == 11
    do(game, state, "heal", "shelby", {"hp": 9})
    assert state.fighters["shelby"].hp == 15


def test_statuses_come_and_go_and_may_be_free_text():
    game, state = staged()
    do(game, state, "add-status", "gilda", {"status": "Boosted", "detail": "Defense", "level": 2})
    do(game, state, "add-status", "gilda", {"text": "Covered in jam", "turns": 0})
    assert stickers(game, state, "gilda") == [
        ("Boosted (Defense)", 2, 3),
        ("Covered in jam", 1, None),
    ]
    do(game, state, "remove-status", "gilda", {"statuses": ["Covered in jam"]})
    assert len(stickers(game, state, "gilda")) == 1
    with pytest.raises(InputError, match="Choose a Status"):
        do(game, state, "add-status", "gilda")


def test_enemies_are_added_by_line_or_from_the_bestiary_and_can_be_rewritten():
    game, state = on_shelbys_turn()
    do(game, state, "add-enemy", values={"line": "Imp: 3 HP, Poke 1", "count": 2})
    do(game, state, "add-enemy", values={"bestiary": "Boo", "hidden": True})
    assert [(m.name, m.hidden) for m in game.roster(state)[-3:]] == [
        ("Imp 1", False), ("Imp 2", False), ("Boo", True),
    ]  # fmt: skip
    do(game, state, "stat-block", "imp-1", {"line": "8 HP, Fly, Zap 4 (Ranged)"})
    imp = state.fighters["imp-1"]
    assert (imp.name, imp.hp, imp.height, imp.moves[0].name) == ("Imp 1", 8, "flying", "Zap")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Goomba x2, Boo", ["Goomba 1", "Goomba 2", "Boo"]),
        ("Boo, and 2 Goombas.", ["Boo", "Goomba 1", "Goomba 2"]),
        ("Boo, Fly, Hidden", ["Boo"]),
        ("Boo and Goomba: 9 HP", ["Boo and Goomba"]),
    ],
)
def test_one_line_may_list_several_of_the_bestiary(line, names):
    game, state = staged()
    before = len(game.roster(state))
    do(game, state, "add-enemy", values={"line": line})
    assert [member.name for member in game.roster(state)[before:]] == names


def test_fighters_can_be_reordered_and_regrouped():
    game, state = staged()
    do(game, state, "move", "tansy", {"place": 1})
    do(game, state, "place", "shelby", {"place": 9}, SHELBY)
    do(game, state, "move", "swooper", {"new-group": "The Canopy"})
    do(game, state, "group-order", values={"group": "The Canopy"})
    groups = game.view(state, GM).groups
    assert [figure.id for figure in groups[0].figures] == ["tansy", "gilda", "fuse", "shelby"]
    assert [group.name for group in groups] == ["Heroes", "The Canopy", "Enemies"]


@pytest.mark.parametrize(
    ("action", "fighter", "next_up"),
    [
        ("skip", "shelby", "gilda"),
        ("bench", "shelby", "gilda"),
        ("remove", "shelby", "gilda"),
        ("set-turn", "tansy", "tansy"),
        ("skip", "gilda", "shelby"),
    ],
)
def test_the_gm_says_whose_turn_it_is(action, fighter, next_up):
    game, state = on_shelbys_turn()
    do(game, state, action, fighter)
    assert next_question(game, state)[1].who == next_up
    assert (fighter in [member.id for member in game.roster(state)]) == (action != "remove")


def test_a_fight_can_end_without_a_ko():
    game, state = on_shelbys_turn()
    do(game, state, "end-fight", values={"winner": "heroes"})
    assert (game.fighting(state), game.outcome(state)) == (False, ("heroes", 1))
    assert game.view(state, SHELBY).phase == "The heroes win!"


def test_terrain_is_laid_and_lifted():
    game, state = staged()
    do(game, state, "terrain", values={"terrain": "Lava", "group": "heroes", "place": 2})
    assert stickers(game, state, "gilda") == [("Lava", 1, None)]
    do(game, state, "clear-terrain", values={"terrains": ["Lava"]})
    assert not state.areas


def test_between_fights_a_minute_is_a_turn_and_a_session_begins_with_no_sp():
    game, state = staged()
    do(game, state, "add-status", "gilda", {"status": "Lingering", "level": 2})
    do(game, state, "pass-time", values={"minutes": 5})
    assert (state.fighters["gilda"].hp, state.fighters["gilda"].statuses) == (11, [])
    do(game, state, "appeal", "shelby", viewer=SHELBY, dice=[4])
    assert state.fighters["shelby"].sp == 2
    do(game, state, "new-session")
    assert (state.fighters["shelby"].sp, state.fighters["shelby"].until_rest) == (0, UntilRest())


def test_a_rewritten_stat_block_fills_new_fp_and_keeps_the_coins_and_the_hiding():
    game, state = staged()
    do(game, state, "edit", "swooper", {"coins": 40})
    do(game, state, "hide", "swooper")
    form = next(each for each in game.actions(state, GM, "swooper") if each.id == "stat-block")
    do(game, state, "stat-block", "swooper", {"line": f"{form.fields[0].default}, 6 FP"})
    swooper = state.fighters["swooper"]
    assert (swooper.fp, swooper.coins, swooper.hidden) == (6, 40, True)


def test_a_status_with_no_end_is_logged_as_one():
    game, state = staged()
    play = do(game, state, "add-status", "gilda", {"text": "Sticky", "turns": 0})
    assert [event.text for event in play.events] == ["Gilda is Sticky 1 until it is removed."]


def test_a_status_that_could_not_take_hold_is_refused():
    game, state = staged()
    do(game, state, "bench", "gilda")
    with pytest.raises(RefusedError, match="benched"):
        do(game, state, "add-status", "gilda", {"status": "Dazed"})


def test_a_new_group_with_an_old_name_is_the_old_group():
    game, state = staged()
    do(game, state, "move", "tansy", {"new-group": "Rear"})
    play = do(game, state, "move", "fuse", {"new-group": "rear", "place": 2})
    assert play.events[0].text == "Fuse moves behind Tansy, in Rear."
    assert [group.name for group in state.groups] == ["Heroes", "Rear", "Enemies"]


@pytest.mark.parametrize(("detail", "foe"), [("Swooper", "swooper"), ("", "spear-guy")])
def test_provoked_is_by_the_named_foe_or_else_the_first(detail, foe):
    game, state = staged()
    do(game, state, "add-status", "gilda", {"status": "Provoked", "detail": detail})
    assert state.fighters["gilda"].statuses[0].foe == foe


def test_the_gm_can_tutor_a_trait():
    scene = Scene(DUMMY)
    do(paper(), scene.state, "add-status", "mario", {"status": "Tutored", "detail": "Strong x2"})
    assert scene.use("", 1).hp == [14]


def test_the_gm_can_end_a_counter():
    scene = Scene(DUMMY).use("Counter", 1)
    assert scene.hero.counter
    do(paper(), scene.state, "remove-status", "mario", {"statuses": ["counter"]})
    assert scene.hero.counter is None


def test_clearing_the_stage_leaves_only_the_heroes():
    scene = Scene(DUMMY, terrain=("rain", 1), fight=False)
    do(paper(), scene.state, "clear-stage")
    assert (list(scene.state.fighters), scene.state.areas) == (["mario"], [])


@pytest.mark.parametrize(
    ("action", "fighter", "values", "why"),
    [
        ("heal", "gilda", {}, "Give some HP or FP"),
        ("add-enemy", "", {}, "Write an enemy in one line"),
        ("add-status", "gilda", {"status": "Dazed", "turns": 0, "resist": True}, "number of turns"),
        ("award", "", {}, "Give some experience"),
        ("give", "gilda", {}, "Choose something to give"),
    ],
)
def test_an_edit_that_lacks_something_says_what(action, fighter, values, why):
    with pytest.raises(InputError, match=why):
        do(*staged(), action, fighter, values)


@pytest.mark.parametrize(
    ("action", "whom", "values"),
    [(action, whom, values)
     for action, values in (("move", {"place": 3}), ("bench", {}))
     for whom in ("mario", "luigi")],
)  # fmt: skip
def test_a_carrier_and_its_passenger_are_parted_when_either_is_moved(action, whom, values):
    scene = Scene(hero("Mario", "Fly", "Carrier"), hero("Luigi"), hero("Peach"), fight=False)
    scene.act(scene.hero, "carry:lift-luigi")
    do(paper(), scene.state, action, whom, values)
    assert (scene["luigi"].carrier, scene["luigi"].height) == ("", "ground")


def test_a_slip_in_what_is_boosted_is_refused_and_the_gms_own_words_are_not():
    game, state = staged()
    with pytest.raises(InputError, match="Attack"):
        do(game, state, "add-status", "shelby", {"status": "boosted", "detail": "Atack"})
    do(game, state, "add-status", "shelby", {"status": "boosted", "detail": "Whistling"})
    assert [status.detail for status in state.fighters["shelby"].statuses] == ["whistling"]
