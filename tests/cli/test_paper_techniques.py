"""`paper technique` and `paper try`."""

import pytest

from tests.support.terminal import flowerpoint


def run(*arguments):
    return flowerpoint("paper", *arguments)


def result(*arguments):
    ran = run(*arguments, "--json")
    return ran.status, ran.json


def test_technique_gives_the_price_and_the_primary_table():
    status, found = result("technique", "Strong, Unwieldy", "--species", "chomp")
    assert (status, found["fp"], found["legal"], found["problems"]) == (0, 0, True, [])
    assert found["primary"] == [{"grade": 1, "strikes": [3]}, {"grade": 2, "strikes": [6]}]
    assert found["edition"] == "1.6.1"


@pytest.mark.parametrize(
    ("flags", "fp"),
    [
        ("", 5),
        ("--level 2", 4),
        ("--no-negative-limit", 4),
        ("--edition 1.6.2", 5),
        ("--default Group", 1),
    ],
)
def test_the_flags_change_the_price(flags, fp):
    assert result("technique", "Group, Piercing, Unwieldy, Cooldown", *flags.split())[1]["fp"] == fp


def test_an_illegal_technique_is_printed_and_exits_with_1():
    ran = run("technique", "Aerial, Ranged", "--power", "3")
    assert ran.status == 1
    assert all(words in ran.out for words in ("1.6.1", "4 FP", "6 damage", "[Approach]"))


def test_a_pack_reprices_a_trait(tmp_path):
    pack = tmp_path / "brew.toml"
    pack.write_text('game = "paper-story"\n[traits.strong]\ncost = 5\n', encoding="utf-8")
    assert result("technique", "Strong", "--pack", str(pack))[1]["fp"] == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["technique", "", "--species", "Gomba"], "Did you mean Goomba"),
        (["technique", "", "--level", "0"], "Level must be from 1"),
        (["try", "", "--foe", "5 HP", "--grade", "Grat"], "Did you mean Great"),
        (["try", "", "--foe", "5 HP", "--grade", "1", "--target", "2"], "from 1 to 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    ran = run(*arguments)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)


def test_try_reports_the_moment_after():
    foes = "--foe", "Goomba: 9 HP", "--foe", "Cleft: 9 HP, 2 Defense, Contact 1"
    grades = "--grade", "nice", "--secondary", "2"
    status, found = result(
        "try", "Aerial, Strong", *foes, *grades, "--target", "2", "--attack", "1"
    )
    assert (status, [foe["hp"] for foe in found["foes"]], found["user"]["hp"]) == (0, [9, 5], 19)
    [goomba, _] = result("try", "Lingering x3", *foes, *grades)[1]["foes"]
    assert goomba["statuses"] == [{"name": "Lingering", "level": 2, "turns": 3}]


def test_try_says_why_a_target_is_out_of_reach():
    ran = run("try", "", "--foe", "Bat: 5 HP, Fly", "--grade", "1")
    assert (ran.status, "cannot be used on Bat" in ran.out) == (1, True)
