"""Scenes: written backstage, shown by the curtain, and run by listed actions."""

import json
from pathlib import Path

import pytest

from flowerpoint.kernel.errors import ConflictError, InputError, RefusedError
from flowerpoint.kernel.game import Tuning
from flowerpoint.session.backstage import lineup
from flowerpoint.simulation.batch import play_batch
from flowerpoint.simulation.report import write_report
from flowerpoint.table.errors import ForbiddenError
from tests.support.tables import EXAMPLES, Group

RELEASE = Path(__file__).parents[1] / "fixtures" / "formats" / "1.0"
CAVE = {"title": "Zanzibar", "scenery": "cave", "text": "Drip, drip.", "notes": "It is a trap."}


@pytest.fixture(params=["paper-story", "smrpg"])
def group(request):
    group = Group.new(request.param)
    group.pat = group.join("Pat")
    group.send("new-character", group.pat, random=True)
    return group


def cave(group):
    scene = group.send("write-scene", values=CAVE)
    group.send("write-person", scene=scene, values={"name": "Marla", "lines": "Hello\nGo away"})
    group.send("write-person", scene=scene, values={"name": "Finn", "hidden": True})
    group.send("act", scene=scene, action="add-enemy", values={"line": "Goomba x2"})
    return scene


def titles(group):
    return [scene.title for scene in group.view().scenes]


def given(group, seat):
    """All that a seat can fetch, but for how many commands there have been."""
    view, *rest = json.loads(group.everything(seat))
    return view | {"seq": 0}, rest


def told(group, seat):
    return [(line.speaker, line.event.text) for line in group.log(seat)]


def test_players_and_the_tv_learn_nothing_of_what_is_done_backstage(group):
    before = [given(group, seat) for seat in (group.pat, "tv")]
    scene = cave(group)
    copy = group.send("copy-scene", scene=scene)
    group.send("move-scene", scene=copy, before=scene)
    group.send("act", scene=scene, action="hide", fighter="goomba-1")
    group.send("tune", fight=scene, hp=200)
    group.send("delete-scene", scene=copy)
    group.send("undo")
    assert [given(group, seat) for seat in (group.pat, "tv")] == before
    assert not group.side("enemies")
    with pytest.raises(ForbiddenError):
        group.session(group.pat).backstage(scene)
    with pytest.raises(ForbiddenError):
        group.send("act", group.pat, scene=scene, action="add-enemy")


def test_scenes_are_copied_moved_and_deleted_by_id(group):
    one, two, three = (group.send("write-scene", values={"title": name}) for name in "ABC")
    group.send("copy-scene", scene=one)
    group.send("move-scene", scene=three, before=one)
    group.send("move-scene", scene=one)
    group.send("delete-scene", scene=two)
    assert titles(group) == ["C", "A (copy)", "A"]
    with pytest.raises(InputError, match="scene"):
        group.send("move-scene", scene=one, before=two)


def test_the_story_goes_on_from_where_a_deleted_present_scene_was(group):
    _, two, three, four = (group.send("write-scene", values={"title": name}) for name in "ABCD")
    group.send("raise-curtain", scene=three)
    for scene, offered in ((three, ["Next scene: D"]), (two, ["Next scene: D"]), (four, [])):
        group.send("delete-scene", scene=scene)
        actions = group.session().actions()
        assert [each.label for each in actions if each.id.startswith("next-scene")] == offered


def test_two_pages_edit_one_scene_field_by_field(group):
    scene = cave(group)
    group.send("write-scene", scene=scene, values={"text": "Splash."}, saw={"text": CAVE["text"]})
    group.send("write-scene", scene=scene, values={"title": "Grotto"}, saw={"title": "Zanzibar"})
    with pytest.raises(ConflictError, match="Splash"):
        group.send("write-scene", scene=scene, values={"text": "No"}, saw={"text": CAVE["text"]})
    written = group.session().scene(scene)
    assert (written.title, written.text, written.fight["title"]) == ("Grotto", "Splash.", "Grotto")
    with pytest.raises(InputError, match="two people are called Marla"):
        group.send("write-person", scene=scene, values={"name": "marla"})
    with pytest.raises(InputError, match="as an ally"):
        group.send("write-person", scene=scene, person="Finn", values={"ally": "Blorp (("})


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_fight_is_built_backstage_while_another_is_in_mid_step(example):
    group = Group.of(example)
    group.to_mid_step()
    before = given(group, "tv"), group.question.id
    scene = cave(group)
    group.send("act", scene=scene, action="remove", fighter="goomba-1")
    assert (given(group, "tv"), group.question.id) == before
    assert [len(each.names) for each in lineup(group.session(), scene)] == [1]
    with pytest.raises(RefusedError, match="End this fight first"):
        group.send("raise-curtain", scene=scene)
    (last,) = group.session().backstage(scene).view().scene.groups[-1].figures
    group.send("act", scene=scene, action="remove", fighter=last.id)
    assert group.session().scene(scene).fight is None


def test_the_curtain_shows_a_copy_of_the_scene_and_undo_takes_it_all_back(group):
    scene = cave(group)
    group.send("act", action=f"next-scene-{scene}")
    group.send("write-scene", scene=scene, values={"title": "Secret", "text": "Secret"})
    view = group.view(group.pat)
    assert (view.scene.title, view.setting.scenery) == ("Zanzibar", "cave")
    assert [person.name for person in view.setting.people] == ["Marla"]
    assert told(group, "tv")[-2:] == [("", "Zanzibar"), ("", "Drip, drip.")]
    assert (len(group.side("enemies")), group.view().notes_on_scene) == (2, "It is a trap.")
    assert not any(word in group.everything(group.pat) for word in ("Secret", "trap", "Finn"))
    group.send("undo")
    seen = group.session(group.pat).seq
    group.send("undo")
    assert not any(word in group.everything(group.pat) for word in ("Zanzibar", "Drip", "Goomba"))
    assert group.session(group.pat).catch_up(seen)[1], "an open page gets its log afresh"
    group.send("redo")
    assert ("", "Drip, drip.") in told(group, group.pat)


def test_undoing_a_curtain_leaves_no_word_of_the_scenes_shop(group):
    scene = group.send("write-scene", values={"title": "Town"})
    shop = {"name": "Zanzibar Inn", "inn": "3", "open": True}
    group.send("write-prop", scene=scene, kind="shops", values=shop)
    group.send("raise-curtain", scene=scene)
    group.send("undo")
    assert "Zanzibar" not in group.everything(group.pat)
    group.send("redo")
    assert ("", "Zanzibar Inn is open.") in told(group, group.pat)


def test_the_next_scene_clears_the_stage_and_a_second_tap_skips_none(group):
    first = cave(group)
    second, _ = (group.send("write-scene", values={"title": name}) for name in ("Road", "End"))
    group.send("act", action="raise-curtain", values={"scene": first})
    seen = group.table.seq
    group.send("act", action=f"next-scene-{second}", seen=seen)
    with pytest.raises(RefusedError, match="no longer on offer"):
        group.send("act", action=f"next-scene-{second}", seen=seen)
    view = group.view("tv")
    assert (view.scene.title, view.setting.people, group.side("enemies")) == ("Road", (), [])


def test_enemies_that_wait_are_brought_on_once(group):
    scene = cave(group)
    group.send("write-scene", scene=scene, values={"fight_waits": True})
    group.send("raise-curtain", scene=scene)
    assert not group.side("enemies")
    group.send("act", action="add-enemy", values={"line": "Lout: 3 HP"})
    assert "in place of" in group.actions()["stage-enemies"].label
    group.send("act", action="stage-enemies")
    assert (len(group.side("enemies")), "stage-enemies" in group.actions()) == (2, False)
    assert told(group, group.pat)[-1] == ("", "Goomba 1 and Goomba 2 appear.")
    group.send("undo")
    assert "Goomba" not in str(told(group, group.pat))
    seen = group.table.seq
    group.send("redo")
    assert group.session(group.pat).catch_up(seen) == (group.log(group.pat), True)


def test_the_gm_speaks_as_anybody_and_whoever_speaks_walks_on(group):
    group.send("raise-curtain", scene=cave(group))
    group.send("act", action="speak", values={"who": "Goomba 1", "text": "Grr"})
    group.send("act", action="speak", values={"who": "Finn", "text": "Ahoy"})
    group.send("act", action="speak", values={"name": "A gull", "text": "Mine"})
    group.send("act", action="say-a-line", values={"line": "Marla: Go away"})
    said = [("Goomba 1", "Grr"), ("Finn", "Ahoy"), ("A gull", "Mine"), ("Marla", "Go away")]
    assert told(group, group.pat)[-4:] == said
    assert [p.name for p in group.view("tv").setting.people] == ["Marla", "Finn", "A gull"]
    group.send("act", action="set-stage", values={"people": ["Finn"], "scenery": "night"})
    assert told(group, "tv")[-1] == ("", "Marla and A gull leave.")
    assert group.view("tv").setting.scenery == "night"
    assert not group.actions(seat=group.pat)


def test_an_ally_fights_on_the_heroes_side_and_is_no_hero(group):
    scene = cave(group)
    numbers = "30 HP, Oar 9" if group.table.game == "paper-story" else "HP 30, Power 12, Speed 9"
    group.send("write-person", scene=scene, person="Finn", values={"ally": numbers, "look": "fish"})
    group.send("raise-curtain", scene=scene)
    group.send("start-fight")
    group.send("act", action="ally-finn")
    finn = group.figure("finn", group.pat)
    assert (finn.side, finn.look, group.hp("finn")) == ("heroes", "fish", 30)
    assert (len(group.view().characters), "ally-finn" in group.actions()) == (1, False)
    group.play_until(lambda: not group.view().fighting)
    acted = [line.event for line in group.log("tv") if line.event.actor == "finn"]
    assert any(event.kind == "damage" or event.kind == "action" for event in acted)
    assert (group.figure("finn"), group.table.reserve) == (None, {})


def test_the_simulator_counts_a_scenes_allies(group):
    scene = cave(group)
    numbers = "30 HP, Oar 9" if group.table.game == "paper-story" else "HP 30, Power 12, Speed 9"
    group.send("write-person", scene=scene, person="Finn", values={"ally": numbers})
    backstage = group.session().scenario(scene)
    group.send("raise-curtain", scene=scene)
    for scenario in (backstage, group.session().scenario().tuned(Tuning(hp=200))[0]):
        report = write_report(scenario, play_batch(scenario, 1, range(5)), 1)
        assert "Finn" in [hero.name for hero in report.heroes]
        assert any(each.fighter == "Finn" for each in report.damage)


def test_deleting_a_fight_keeps_a_scene_that_is_more(group):
    scene = cave(group)
    bare = group.send("prepare-fight", title="Bare", file=group.loaded.prepared(scene))
    for fight in (scene, bare):
        group.send("delete-fight", fight=fight)
    assert (titles(group), group.view().fights) == (["Zanzibar"], ())


@pytest.mark.parametrize("game", ["paper-story", "smrpg"])
def test_the_prepared_fights_of_the_first_release_open_as_scenes(game):
    export = (RELEASE / f"{game}-campaign.json").read_text(encoding="utf-8")
    ((id, fight),) = json.loads(export)["table"]["world"]["fights"].items()
    scene = Group.imported(export).session().scene(id)
    assert (scene.title, scene.notes, scene.fight) == (fight["title"], fight["about"], fight)
