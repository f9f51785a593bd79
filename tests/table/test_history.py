"""Undo and redo bring back whole saves, and leave chat, seats, notes and characters alone."""

import pytest

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.table import seeing
from tests.support.tables import EXAMPLES, Group


@pytest.fixture
def paper():
    group = Group.of("jungle-ambush")
    group.play_until(lambda: group.view().scene.round and group.question.decision.purpose == "turn")
    return group


def rows(preview):
    return {row.label: row.value for row in preview.changes}


@pytest.mark.parametrize("example", EXAMPLES)
def test_undo_and_redo_walk_through_every_point_where_a_person_acted(example):
    group = Group.of(example)
    worlds = []
    for _ in range(8):
        worlds.append(group.table.world)
        group.play()
    worlds.append(group.table.world)
    for world in reversed(worlds[:-1]):
        group.send("undo")
        assert group.table.world == world
    with pytest.raises(RefusedError, match="nothing to undo"):
        group.send("undo")
    for world in worlds[1:]:
        group.send("redo")
        assert group.table.world == world
    assert not any(entry.undone for entry in group.log())


def test_undo_does_not_return_overkill_as_healing(paper):
    hero = paper.side("heroes")[-1]
    name = paper.figure(hero).name
    paper.send("act", action="edit", fighter=hero, values={"hp": 2, "max_hp": 10})
    paper.send("act", action="damage", fighter=hero, values={"amount": 7, "piercing": True})
    assert (paper.hp(hero), paper.figure(hero).ko) == (0, True)
    preview = paper.preview("undo")
    assert preview.title == f"Undo {name}: Deal damage"
    assert rows(preview)[f"{name} HP"] == "0/10 → 2/10"
    assert paper.hp(hero) == 0
    paper.send("undo")
    assert (paper.hp(hero), paper.figure(hero).ko) == (2, False)
    assert rows(paper.preview("redo"))[name] == "standing → knocked out"


def test_undo_does_not_damage_the_status_that_caused_the_loss(paper):
    hero = next(each for each in paper.side("heroes") if each != paper.question.decision.who)

    def state():
        stickers = paper.figure(hero).stickers
        return paper.hp(hero), [(s.level, s.turns) for s in stickers if "Lingering" in s.name]

    paper.send("act", action="edit", fighter=hero, values={"hp": 10, "max_hp": 10})
    lingering = {"status": "lingering", "level": 3, "turns": 3}
    paper.send("act", action="add-status", fighter=hero, values=lingering)
    while paper.question.decision.who != hero:
        paper.answer(option="pass")
    before = paper.table.world
    paper.answer(option="pass")
    assert state() == (7, [(2, 2)])
    paper.send("undo")
    assert (state(), paper.table.world) == ((10, [(3, 3)]), before)


def test_undoing_an_award_takes_back_the_level_and_all_that_it_bought():
    group = Group.of("jungle-ambush")
    group.send("act", action="end-fight")
    hero = group.side("heroes")[0]
    group.send("act", action="edit", fighter=hero, values={"hp": 6, "max_hp": 10})
    before, steps = group.file(hero), len(group.table.past)
    group.send("act", action="award", values={"experience": 105})
    group.send("act", action="level-up", fighter=hero)
    group.play_until(lambda: not group.view().tasks)
    assert group.file(hero)["level"] == before.get("level", 1) + 1
    previewed = []
    while len(group.table.past) > steps:
        previewed += [row.value for row in group.preview("undo").changes]
        group.send("undo")
    assert any(value.startswith("Level 2") and "→ Level 1" in value for value in previewed)
    assert (group.file(hero), group.hp(hero)) == (before, 6)


def test_undo_loses_no_chat_seat_note_or_half_built_character(paper):
    paper.answer(option="pass")
    played = paper.table.seq
    pat = paper.join("Pat", paper.side("heroes")[0])
    paper.send("say", pat, text="Wait!")
    paper.send("write-note", pat, text="The key is under the mat.")
    paper.send("new-character", pat)
    before = paper.view(pat)
    paper.send("undo")
    after = paper.view(pat)
    assert (after.seats, after.notes) == (before.seats, before.notes)
    assert [c.id for c in after.characters if c.mine] == [c.id for c in before.characters if c.mine]
    assert {entry.seq for entry in paper.log() if entry.undone} == {played}
    assert [entry.undone for entry in paper.log(pat) if entry.event.kind == "chat"] == [False]


def test_a_preview_names_the_question_that_reopens_and_what_a_target_was_for(paper):
    paper.play_until(lambda: paper.question.decision.purpose == "target")
    asked = paper.question.decision
    question = f"{paper.figure(asked.who).name}: {asked.prompt}"
    target = next(option for option in asked.options if option.id == asked.default)
    paper.answer()
    preview = paper.preview("undo")
    assert preview.title == f"Undo {question} ({target.label})"
    assert rows(preview)["Back to"] == question


def test_doing_something_else_ends_the_chance_to_redo(paper):
    paper.play()
    paper.send("undo")
    paper.send("say", text="Chat does not.")
    assert paper.view().redo
    paper.play()
    assert paper.view().redo == ""


def test_undoing_a_removal_keeps_what_was_done_to_the_hero_in_the_wings():
    group = Group.new("smrpg")
    hero = group.send("new-character", random=True)
    group.send("remove-character", character=hero)
    (retired,) = group.table.wings
    steps = seeing.builder(group.sitting, group.seat("gm"), retired).steps
    step = next(step for step in steps if any(field.id == "name" for field in step.fields))
    group.send("revise-character", character=retired, step=step.id, values={"name": "Reborn"})
    group.send("undo")
    assert (group.side("heroes"), group.file(retired)["name"]) == ([hero], "Reborn")
