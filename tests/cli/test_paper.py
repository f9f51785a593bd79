"""`paper roll` and `paper odds`."""

import pytest

from tests.support.terminal import flowerpoint


def run(line):
    return flowerpoint(f"paper {line}")


def result(line):
    found = run(line).json
    return found["faces"], found["successes"], found["grade"], found["critical_failure"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3 --faces 6,6,2,4,6,1", ([6, 6, 2, 4, 6, 1], 4, 3, False)),
        ("2 --stat 3 --goal good --faces 4,1", ([4, 4], 2, 2, False)),
        ("2 --stat 2 --goal 2 --faces 4,1,1", ([6, 1, 1], 0, 0, True)),
        ("0 --stat 1 --faces 3", ([3], 0, 0, False)),
        ("-1 --faces 6,5", ([6, 5], 1, 1, False)),
        ("2 --faces 6,1", ([6, 1], 1, 1, False)),
        ("2 --stat 1 --goal nice --faces 6,1,1", ([6, 2, 1], 1, 1, False)),
        ("2 --stat 2 --faces 6,1,4,5", ([6, 1, 6, 5], 3, 2, False)),
        ("3 --stat 9 --faces 1,1,6", ([1, 1, 6], 0, 0, True)),
    ],
)
def test_real_dice_are_played_by_the_rules(line, expected):
    assert result(f"roll --json {line}") == expected


def test_a_seed_repeats_the_roll():
    assert run("roll 9 --stat 4 --seed 5") == run("roll 9 --stat 4 --seed 5")


def test_a_person_sees_the_edition_the_nudges_and_the_sp():
    shown = run("roll 3 --stat 2 --faces 6,3,4,5 --edition 1.6.2")
    assert shown.out.splitlines() == [
        "Paper Story 1.6.2: 3 dice, Stat 2",
        "6, 3→4, 4, +5",
        "4 Successes: Great! Earns 1 SP.",
    ]


@pytest.mark.parametrize("line", ["1000 --stat 99999", "-1000", "1 --stat 99999 --goal 99"])
def test_the_largest_rolls_end(line):
    assert len(result(f"roll --json --seed 1 {line}")[0]) <= 1000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll 5000000", "1,000 dice"),
        ("roll 3 --faces 4,5", "Too few faces"),
        ("roll 2 --faces 4,5,5", "Too many faces"),
        ("roll 2 --faces 4,7", "1 to 6"),
        ("roll 2 --goal graet", "Did you mean Great"),
        ("roll 2 --stat -1", "from 0"),
        ("odds many", "whole number"),
        ("odds 40", "30 dice"),
        ("odds 3 --edition 1.7", "1.6.1 or 1.6.2"),
    ],
)
def test_a_bad_request_names_its_cause(line, message):
    ran = run(line)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_odds_are_exact_fractions_even_below_no_dice():
    found = run("odds --json --stat 2 -- -1").json["at_least"]
    assert list(found) == list("123456")
    assert (found["1"], found["2"]) == ("1/12", "1/72")
    assert "Nice or better" in run("odds 3 --stat 2").out
