"""What the players get is the same with a hidden enemy and without one."""

from random import Random

import pytest

from flowerpoint.kernel.data import as_json
from flowerpoint.table import seeing
from tests.support.paper_game import GM, SHELBY, all_shown, do, staged
from tests.support.tables import Group


def names(game, state, viewer=SHELBY):
    groups = game.view(state, viewer).groups[1:]
    return [figure.name for group in groups for figure in group.figures]


def hidden(game, state):
    return [member.id for member in game.roster(state) if member.hidden]


@pytest.mark.parametrize(
    "enemies",
    [
        ["Goomba, Hidden", "Goomba"],
        ["Boo", "Boo, Hidden", "Boo"],
        ["Boo x2, Hidden", "Boo x2"],
        ["Shelby: 3 HP, Hidden", "Goomba"],
    ],
)
def test_names_and_ids_count_only_those_in_sight(enemies):
    shown = []
    for lines in (enemies, [line for line in enemies if "Hidden" not in line]):
        game, state = staged(enemies=lines)
        for line in ("Boo", "Goomba x2"):
            do(game, state, "add-enemy", values={"line": line})
        game.put_character(state, {"game": "paper-story", "name": "Boo"})
        shown.append(all_shown(game, state, SHELBY))
        assert len(set(names(game, state, GM))) == len(names(game, state, GM))
    assert shown[0] == shown[1]


def test_the_hidden_are_numbered_as_they_appear():
    game, state = staged(enemies=["Boo x3, Hidden"])
    assert names(game, state, GM) == ["Boo #1", "Boo #2", "Boo #3"]
    first, _, last = hidden(game, state)
    told = [do(game, state, "reveal", boo).events[0].text for boo in (last, first)]
    assert told == ["Boo appears!", "Boo 2 appears!"]
    assert names(game, state, GM) == ["Boo 2", "Boo #2", "Boo"]
    assert not last.endswith(("-3", "_3"))


def test_hiding_an_enemy_looks_like_removing_it():
    shown = []
    for action in ("hide", "remove"):
        game, state = staged(enemies=["Boo x3"])
        do(game, state, action, "boo-2")
        do(game, state, "add-enemy", values={"line": "Boo"})
        shown.append(all_shown(game, state, SHELBY))
    assert shown[0] == shown[1]


def test_a_saved_fight_has_no_gap_where_an_enemy_was_hidden():
    game, state = staged(enemies=["Boo x3"])
    do(game, state, "hide", "boo-2")
    game.encounters.stage(state, game.encounters.capture(state, ""))
    assert names(game, state) == ["Boo", "Boo 2"]


def table_after(*commands):
    group = Group.of("jungle-ambush")
    pat = group.join("Pat", "shelby")
    group.send("act", action="end-fight", values={"winner": "heroes"})
    for enemy in group.side("enemies"):
        group.send("act", action="edit", fighter=enemy, values={"hp": 0})
    for line in commands:
        group.send("act", action="add-enemy", values={"line": line})
    return group, pat


def received(group, seat):
    """Less the numbers of commands, which count the GM's notes and whispers too."""
    view = as_json(group.view(seat)) | {"seq": 0}
    view["questions"] = [question["decision"] for question in view["questions"]]
    figures = [figure["id"] for each in view["scene"]["groups"] for figure in each["figures"]]
    sheets = [seeing.sheet(group.sitting, group.seat(seat), who) for who in figures]
    return view, as_json(sheets), [entry.event for entry in group.log(seat)]


@pytest.mark.parametrize("then", [[], ["Goomba"]])
def test_a_hidden_enemy_added_after_a_fight_changes_nothing_for_the_players(then):
    with_it, without = table_after("Goomba, Hidden", *then), table_after(*then)
    assert received(*with_it) == received(*without)
    assert len(with_it[0].sitting.cast.hidden) == 1


def test_a_fight_reads_the_same_while_a_hidden_enemy_keeps_still():
    tables = [table_after("Boo: 9 HP, Hidden", "Boo x2", "Ogre: 99 HP, Club 1")]
    tables.append(table_after("Boo x2", "Ogre: 99 HP, Club 1"))
    for group, _ in tables:
        group.chance = Random(1)
        group.send("set-control", fighter="@enemies", bot="balanced")
        group.send("start-fight")
    while tables[0][0].view().scene.round < 3:
        assert received(*tables[0]) == received(*tables[1])
        for group, _ in tables:
            group.answer(**group.question.decision.write(group.question.decision.fallback()))
