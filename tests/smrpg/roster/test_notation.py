"""A fighter in one line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowerpoint import games
from flowerpoint.kernel.errors import InputError
from flowerpoint.smrpg.roster.enemy_line import read_line
from tests.support.mario import GM, Stage, pool

RULES = games.open_game("smrpg").rules
CLEAN = "Bruiser: Power 6, Toughness 4, HP 20, Maple Leather, Huge"


def read(line):
    return read_line(RULES, line)


def test_the_plain_line():
    placed = read(CLEAN)
    assert placed.file["stats"] == {"power": 6, "toughness": 4}
    assert (placed.file["name"], placed.file["hp"], placed.file["gear"]) == (
        "Bruiser",
        20,
        ["Maple Leather"],
    )
    assert [status.id for status in placed.statuses] == ["huge"]


@pytest.mark.parametrize(
    "line",
    [
        "  Bruiser :POWER 6;toughness  4 ; hp 20;maple-leather; huge.",
        "Bruiser:\u00a06 Power,, 4 Toughness,\r\n20HP, MapleLeather, Huge,",
        "\ufeffBruiser: P 6, Toughness: 4, HP=20, maple‑leather, Huge",
        "Bruiser: Power 6 Toughness 4 HP 20 Maple Leather, and Huge",
    ],
)
def test_it_reads_as_people_type_it(line):
    assert read(line) == read(CLEAN)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Power: 6, Speed: 2", "Power 6, Speed 2"),
        ("Burn (2)", "Burn 2"),
        ("Huge (3 turns)", "Huge 3"),
        ("Huge for 1 turn", "Huge 1"),
        ("Swarm of 5", "Swarm 5"),
        ("2x Swarm 5", "Swarm 5, x2"),
        ("Speed DOWN", "Stat DOWN (Speed)"),
        ("Stat UP (Sp)", "Stat UP (Speed)"),
        ("Level 3 boss", "Level 3, boss"),
    ],
)
def test_other_ways_to_say_it(typed, clean):
    assert read(typed) == read(clean)


def test_a_wound_and_new_gear_reach_the_stage():
    spiny = Stage([], "Spiny, HP 1/8, Fullplate")["spiny"]
    assert (spiny.hp, spiny.build.max_hp, spiny.build.worn.name) == (1, 8, "Mushroom Fullplate")


@pytest.mark.parametrize("line", ["Goomba x3", "3 Goombas", "goomba, ×3", "3x Goomba"])
def test_a_count_of_a_bestiary_enemy(line):
    assert (read(line).count, read(line).file) == (3, read("Goomba").file)


def test_an_enemy_can_start_from_the_bestiary_and_be_placed():
    placed = read("Big Al x2: HP 12, Spiny, boss, Burning, Burn 2, hidden, in Tower 2, Mushroom x2")
    assert (placed.count, placed.hidden, placed.engagement) == (2, True, "Tower 2")
    wanted = {
        "name": "Big Al",
        "hp": 12,
        "rank": "boss",
        "specials": ["Burning"],
        "items": {"Mushroom": 2},
    }
    assert placed.file == read("Spiny").file | wanted


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Powr 6", "Did you mean Power"),
        ("Maple Lether", "Did you mean Maple Leather"),
        ("Power 6, Power 7", "twice"),
        ("Burn 2 Poison 3", "comma"),
        ("Hammer +1", "Hammer takes no number"),
        ("Gomba x2", "Did you mean Goomba"),
        ("HP 9/8", "from 1 to the maximum"),
        ("Power 2/8", "only HP"),
        ("Power 0", "at least 1"),
        ("HP -3", "nothing to change"),
        ("Power 5000000", "limit of 1,000 dice"),
        ("Goomba x500", "limit of 60"),
        ("Immune (Fire", "never closed"),
        ("Huge, " * 400, "limit of 2,000"),
    ],
)
def test_a_bad_line_names_its_cause(line, message):
    with pytest.raises(InputError, match=message):
        read(line)


PIECES = [
    "Power",
    "HP",
    "Goomba",
    "in",
    "x",
    "Stat UP",
    "Swarm",
    "Weak",
    "3",
    "-1",
    "and",
    *" ,:()×/\n",
]


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_fighter_or_a_clear_error(line):
    try:
        outcome = read(line).file["name"]
    except InputError as error:
        outcome = str(error)
    assert outcome


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Goomba: 12 HP", ["Goomba, 12 HP"]),
        ("Goomba: Power 6", ["Goomba, Power 6"]),
        ("Goomba, 12 HP", []),
        ("Thug: 12 HP", []),
    ],
)
def test_a_new_enemy_with_a_name_from_the_bestiary_is_pointed_out_to_the_gm(line, meant):
    stage = Stage("Ann: Power 6", line, calm=True)
    sheet = stage.game.sheet(stage.state, GM, stage.state.side("enemies")[0].id)
    rows = [row for each in sheet.sections if each.title == "Worth a look" for row in each.rows]
    assert [row.rule.split('"')[1] for row in rows] == meant


def test_a_status_is_not_dropped_in_silence_from_an_enemy_to_keep():
    with pytest.raises(InputError, match="Huge is a status"):
        games.open_game("smrpg").bestiary.read(CLEAN)


def test_a_hero_written_as_a_line_keeps_its_attacks_reach_and_element():
    stage = Stage("Ann: Speed 4, ranged, Element (Fire)", "Foe: HP 20, Weak (Fire) 2")
    stage.turn("ann", "special:fire-attack", pool(4, 1))
    assert stage["foe"].hp == 20 - (4 + 2 - 3)
