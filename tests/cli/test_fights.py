"""`play` and `simulate`."""

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.errors import InputError
from tests.support.terminal import flowerpoint

EXAMPLES = ("jungle-ambush", "bridge-brawl")
ENTER = "\n" * 2000


@pytest.mark.parametrize("example", EXAMPLES)
def test_bots_play_an_example_the_same_way_for_a_seed(example):
    result = flowerpoint(f"play {example} --auto --seed 3 --json").json
    told = flowerpoint(f"play '{example.upper().replace('-', ' ')}' --auto --seed 3").out
    assert result["winner"] in ("heroes", "enemies")
    assert f"The {result['winner']} win, after {result['rounds']} round" in told


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("flags", ["", "--gm --real-dice"])
def test_a_fight_is_played_to_its_end_by_prompts(example, flags):
    ran = flowerpoint(f"play {example} --seed 1 --json {flags}", typed="nonsense\n1\n" + ENTER)
    assert ran.status == 0
    assert ran.json["rounds"] >= 1
    assert "Choose [" in ran.err


def test_a_hidden_enemy_is_shown_only_with_gm(tmp_path):
    fight = tmp_path / "fight.toml"
    text = (
        'game = "smrpg"\nheroes = ["Pip: Speed 9"]\nenemies = ["Goomba", "Lurker: Speed 1, hidden"]'
    )
    fight.write_text(text, encoding="utf-8")
    assert "Lurker" not in "".join(flowerpoint("play --seed 1", fight)[1:])
    assert "Lurker" in flowerpoint("play --seed 1 --gm", fight).out


def test_a_misspelt_hero_is_refused_before_the_fight(tmp_path):
    fight = tmp_path / "fight.toml"
    text = (
        'game = "paper-story"\nenemies = ["Bat: 3 HP"]\n[[heroes]]\nname = "Al"\nspecies = "Gomba"'
    )
    fight.write_text(text, encoding="utf-8")
    ran = flowerpoint("simulate", fight)
    assert ran.status == 2
    assert "Al: species" in ran.err


def test_input_that_ends_early_is_an_error_and_no_traceback():
    ran = flowerpoint("play bridge-brawl --seed 1")
    assert ran.status == 2
    assert "input ended" in ran.err


def test_simulate_reports_the_promised_fields():
    report = flowerpoint("simulate jungle-ambush --fights 20 --workers 1 --seed 1 --json").json
    low, high = report["interval"]
    assert report["fights"] == 20
    assert 0 <= low <= report["win_rate"] <= high <= 1
    assert report["mean_rounds"] >= 1


def test_simulate_tells_a_person_what_it_assumed():
    told = flowerpoint("simulate bridge-brawl --fights 20 --workers 1 --heroes Random").out
    assert "The heroes win" in told
    assert "Heroes, random" in told


def test_a_fight_can_be_played_under_the_other_edition():
    assert (
        flowerpoint("play jungle-ambush --auto --edition 1.6.2 --json").json["edition"] == "1.6.2"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play jungle-ambsh", "Did you mean jungle-ambush?"),
        ("play nowhere.toml", "nowhere.toml: cannot be read"),
        ("play bridge-brawl --option explodng", "Did you mean exploding?"),
        ("simulate bridge-brawl --fights 5000000", "limit of 1,000,000 fights"),
        ("simulate bridge-brawl --fights 0", "at least 1 fight"),
        ("simulate bridge-brawl --workers 5000", "limit of 61 workers"),
        ("simulate bridge-brawl --workers 1 --heroes clever", "no bot style"),
        ("simulate bridge-brawl --tune deadli", "Did you mean deadly?"),
        ("smrpg roll 5000000", "limit of 1,000 dice"),
        ("paper roll 5000000", "limit of 1,000 dice"),
    ],
)
def test_what_cannot_be_read_gets_one_message_and_status_2(line, cause):
    ran = flowerpoint(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "party").mkdir()
    flowerpoint("paper new --random --seed 1 --edition 1.6.2", tmp_path / "party/pip.json")
    flowerpoint("smrpg new --random --seed 1", tmp_path / "party/kal.toml")
    return tmp_path


def fight_in(folder, text):
    file = folder / "fight.toml"
    file.write_text(f'{text}\nenemies = ["Goomba"]', encoding="utf-8")
    return file


@pytest.mark.parametrize(
    ("text", "edition"),
    [
        ('game = "paper-story"\nheroes = "party/pip.json"', "1.6.2"),
        ('game = "smrpg"\nHeroes = ["party/kal.toml", "Al: Power 5"]', "1"),
    ],
)
def test_a_fight_names_its_heroes_files_and_takes_their_edition(folder, text, edition):
    assert flowerpoint("play --auto --json", fight_in(folder, text)).json["edition"] == edition


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('heroes = ["party/kal.toml"]', "kal.toml: is for Super Mario RPG, and the fight"),
        ('edition = "1.6.1"\nheroes = ["party/pip.json"]', "is for Paper Story 1.6.2, and the"),
        ('heroes = ["nobody.toml"]', "nobody.toml: cannot be read"),
        ('heroes = ["fight.toml"]', "looks like a fight, and a character is needed"),
        ("", "has no heroes. Name their character files"),
    ],
)
def test_a_hero_who_cannot_join_is_named_with_the_cause(folder, text, cause):
    assert cause in flowerpoint("play", fight_in(folder, f'game = "paper-story"\n{text}')).err


def test_a_fight_that_is_not_read_from_disk_follows_no_file_name(folder):
    fight = {"game": "paper-story", "heroes": [str(folder / "party/pip.json")]}
    with pytest.raises(InputError, match="In the terminal, it may also be"):
        open_game("paper-story").encounters.read(fight, "upload")


def test_a_file_of_another_kind_is_called_what_it_is(folder):
    assert "looks like a character" in flowerpoint("play", folder / "party/kal.toml").err
    assert "looks like a fight" in flowerpoint("pack check", fight_in(folder, "")).err


def test_simulate_warns_of_a_hero_with_no_technique(folder):
    fight = fight_in(folder, 'game = "paper-story"\nheroes = [{ name = "Al", species = "Toad" }]')
    report = flowerpoint("simulate --fights 1 --workers 1 --json", fight).json
    assert "Al has no Technique." in report["warnings"]
