"""Finding a command."""

import pytest

from tests.support.terminal import flowerpoint


@pytest.mark.parametrize("line", ["help", "-h", "paper try -h", "paper odds -h"])
def test_help_is_found_by_its_usual_names(line):
    ran = flowerpoint(line)
    assert (ran.status, ran.out[:6]) == (0, "Usage:")


def test_commands_and_flags_match_in_any_case():
    assert flowerpoint("Paper ODDS 4 --Stat 2").out == flowerpoint("paper odds 4 --stat 2").out


def test_a_command_without_its_game_says_where_it_is():
    assert "'paper odds' or 'smrpg odds'" in flowerpoint("odds 4").err


def test_a_trait_line_needs_no_quotes():
    assert flowerpoint("paper technique Aerial, Strong x2 --json").json["fp"] == 6
