"""What a player at the table must not learn."""

import pytest

from tests.support.mario import Stage, hero
from tests.support.tables import Group


@pytest.fixture
def group():
    group = Group.new("smrpg")
    group.player = group.join("Pat")
    group.send("import-character", group.player, file=hero(speed=7))
    return group


def test_an_enemys_dice_cannot_be_counted_until_a_tattle(group):
    def rolled(seat):
        group.send("act", action="roll", fighter="zork", values={"stat": "power"})
        return group.log(seat)[-1].event

    group.send("act", action="add-enemy", values={"line": "Zork: Power 7"})
    seen = rolled(group.player)
    assert (seen.faces, seen.parts, seen.amount, seen.secret) == ((), (), None, "")
    assert "Dice: 7 Power. Faces: " in rolled("gm").secret
    group.send("act", action="tattle", fighter="zork")
    assert len(rolled(group.player).faces) == 7


def test_a_secret_threshold_and_its_verdict_stay_with_the_gm(group):
    group.send("act", action="call-roll", values={"threshold": 77, "secret": True})
    assert "fails by" in group.everything("gm")
    assert [word for word in ("77", "fails") if word in group.everything(group.player)] == []


def test_no_gap_in_the_numbering_betrays_a_hidden_enemy():
    enemies = Stage([], ["Goomba, hidden", "Goomba"], calm=True).state.side("enemies")
    assert [enemy.name for enemy in enemies if not enemy.hidden] == ["Goomba"]


def test_a_hidden_enemy_that_assists_one_in_sight_appears():
    stage = Stage("Ann:", ["Foe:", "Lurker: hidden"]).turn("lurker", "assist")
    assert (stage["foe"].helpers, stage["lurker"].hidden) == (("lurker",), False)
