"""A handout is a copy that the GM shows. No draft or later edit reaches a player."""

import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.table.errors import StaleError
from tests.support.tables import Group


@pytest.fixture(params=["paper-story", "smrpg"])
def group(request):
    group = Group.new(request.param)
    group.pat = group.join("Pat")
    group.note = group.send("write-note", title="A letter", text="Come at **dusk**.")
    return group


def held(group, seat="tv"):
    return [(each.title, each.text) for each in group.view(seat).handouts]


def with_a_scene(group):
    scene = group.send("write-scene", values={"title": "Zanzibar"})
    group.send("write-handout", scene=scene, values={"title": "A map", "text": "Go north."})
    return scene


def test_a_shown_note_is_in_every_view_and_told_once(group):
    assert "letter" not in group.everything(group.pat)
    for _ in range(2):
        group.send("show-handout", handout=group.note)
    assert held(group, group.pat) == held(group) == [("A letter", "Come at **dusk**.")]
    told = [line.event.text for line in group.log(group.pat) if line.event.kind == "handout"]
    assert told == ["The GM shows a handout: A letter"]
    assert held(Group.imported(group.export())) == held(group)


def test_an_edit_reaches_the_players_only_when_it_is_shown(group):
    group.send("show-handout", handout=group.note)
    group.send("write-note", note=group.note, title="A forgery", text="A trap")
    assert not any(word in group.everything(group.pat) for word in ("forgery", "trap"))
    group.send("act", action="show-note", values={"handout": group.note})
    group.send("write-note", note=group.note, text="")
    assert held(group) == [("A forgery", "A trap")]


def test_a_handout_is_taken_back_or_undone_and_leaves_no_text(group):
    group.send("show-handout", handout=group.note)
    group.send("act", action="take-back-handout", values={"handout": group.note})
    assert "dusk" not in group.everything(group.pat)
    with pytest.raises(StaleError):
        group.send("take-back-handout", handout=group.note)
    group.send("undo")
    assert len(held(group)) == 1
    group.send("undo")
    assert "dusk" not in group.everything(group.pat)


def test_undo_takes_a_handouts_title_out_of_the_players_logs(group):
    group.send("show-handout", scene=with_a_scene(group), handout="A map")
    seen = group.session(group.pat).seq
    group.send("undo")
    assert "A map" not in group.everything(group.pat)
    assert group.session(group.pat).catch_up(seen)[1], "an open page gets its log afresh"
    group.send("redo")
    assert any("A map" in line.event.text for line in group.log(group.pat))


def test_the_gm_cannot_show_a_players_note(group):
    diary = group.send("write-note", group.pat, text="My diary")
    with pytest.raises(InputError, match="of your own"):
        group.send("show-handout", handout=diary)


def test_a_note_with_no_title_goes_by_its_first_words(group):
    note = group.send("write-note", text="# The keeper of the light has left for good\nWhy?")
    group.send("show-handout", handout=note)
    assert held(group)[0][0] == "The keeper of the light has…"


def test_a_scenes_handout_takes_one_tap_and_does_not_name_its_scene(group):
    scene = with_a_scene(group)
    assert "A map" not in group.everything(group.pat)
    group.send("show-handout", scene=scene, handout="A map")
    assert "zanzibar" not in group.everything(group.pat).lower()
    group.send("raise-curtain", scene=scene)
    assert "Show A map" not in [action.label for action in group.actions().values()]
    group.send("write-handout", scene=scene, handout="A map", values={"text": "Go south."})
    assert held(group) == [("A map", "Go north.")]
    (tap,) = (action for action in group.actions().values() if action.label == "Show A map")
    group.send("act", action=tap.id)
    group.send("remove-handout", scene=scene, handout="A map")
    assert held(group) == [("A map", "Go south.")]
    assert group.session().scene(scene).handouts == ()


def test_two_handouts_of_a_scene_cannot_share_a_title(group):
    with pytest.raises(InputError, match="two handouts are called A map"):
        group.send(
            "write-handout", scene=with_a_scene(group), values={"title": "a map", "text": "Or"}
        )


def test_an_adventure_carries_handouts_unshown_and_no_notes(group):
    scene = with_a_scene(group)
    group.send("show-handout", scene=scene, handout="A map")
    file = group.session().adventure().as_doc()
    assert "dusk" not in str(file)
    other = Group.new(group.table.game)
    scene = other.send("import-adventure", file=file)
    assert held(other) == []
    other.send("show-handout", scene=scene, handout="A map")
    assert held(other) == [("A map", "Go north.")]
