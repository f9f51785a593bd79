"""`new`, `sheet`, `upgrade`, `list` and `pack`, for both games."""

import json

import jsonschema_rs
import pytest

from flowerpoint.kernel.files import read_file
from flowerpoint.kernel.packs import bundled_packs
from tests.support.terminal import flowerpoint

GAMES = ("paper", "smrpg")
KALYPSO = """game = "smrpg"
name = "Kalypso"
race = "Koopa"
method = "point-buy"
[stats]
heart = 5
power = 4
smarts = 3
coolness = 5
toughness = 4
speed = 4
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hero.toml"


def test_the_smallest_file_is_unfinished_and_legal(file):
    file.write_text(KALYPSO, encoding="utf-8")
    ran = flowerpoint("sheet --json", file)
    sheet = ran.json
    assert (ran.status, sheet["legal"], sheet["problems"]) == (0, True, [])
    assert (sheet["hp"], sheet["fp"], sheet["coins"], sheet["purchase_points"]) == (9, 10, 18, 6)
    assert sheet["stats"]["power"] == 5
    assert sheet["to_do"]


def test_an_illegal_sheet_is_printed_with_status_1(file):
    file.write_text(KALYPSO.replace("heart = 5", "heart = 7"), encoding="utf-8")
    ran = flowerpoint("sheet", file)
    assert ran.status == 1
    assert "Against the rules" in ran.out


@pytest.mark.parametrize(
    "text", ['game = "smrpg"\nrace = "Kopa"', 'game = "paper-story"\nspecies = "Kopa"']
)
def test_a_misspelt_name_gives_file_field_and_nearest_spelling(text, file):
    file.write_text(text, encoding="utf-8")
    ran = flowerpoint("sheet", file)
    assert ran.status == 2
    assert all(part in ran.err for part in ("hero.toml", text.split()[3], "Did you mean Koopa?"))


def test_a_name_stays_text_in_the_terminal(file):
    name = r"[bold]Kal[/] :smile: \u001b[2J"
    file.write_text(KALYPSO.replace("Kalypso", name), encoding="utf-8")
    told = flowerpoint("sheet", file).out
    assert "[bold]Kal[/] :smile: [2J" in told
    assert "\x1b" not in told


@pytest.mark.parametrize("game", GAMES)
def test_a_random_hero_is_finished_and_legal(game, file):
    assert flowerpoint(f"{game} new --random --level 3 --seed 1", file).status == 0
    sheet = flowerpoint("sheet --json", file).json
    assert (sheet["legal"], sheet["to_do"]) == (True, [])


@pytest.mark.parametrize("game", GAMES)
def test_giving_up_halfway_keeps_the_answers_so_far(game, file):
    assert flowerpoint(f"{game} new", file, typed="Pip\n").status == 2
    assert flowerpoint("sheet --json", file).json["name"] == "Pip"


@pytest.mark.parametrize("game", GAMES)
def test_the_questions_come_to_an_end(game, file):
    assert flowerpoint(f"{game} new", file, typed="Pip\n" + "\n" * 200).status == 0
    assert read_file(file)["name"] == "Pip"


def test_a_level_is_not_ignored_for_a_hero_built_by_questions(file):
    assert flowerpoint("paper new --level 3", file).status == 2
    assert not file.exists()


def test_new_never_overwrites(file):
    file.write_text(KALYPSO, encoding="utf-8")
    assert flowerpoint("smrpg new --random", file).status == 2
    assert file.read_text(encoding="utf-8") == KALYPSO


def test_upgrade_previews_and_saves_only_to_a_new_file(file, tmp_path):
    flowerpoint("paper new --random --seed 2", file)
    assert "preview" in flowerpoint("upgrade", file).out
    flowerpoint("upgrade", file, "--out", tmp_path / "new.toml")
    assert (read_file(file)["edition"], read_file(tmp_path / "new.toml")["edition"]) == (
        "1.6.1",
        "1.6.2",
    )


def test_a_misspelt_kind_gets_the_nearest():
    assert len(flowerpoint("paper list 'Personal Traits' --json").json) == 21
    assert "Did you mean races?" in flowerpoint("smrpg list rases").err


def test_pack_check_says_what_a_pack_changes(file):
    pack = 'game = "paper-story"\nabout = "For brutes."\n[traits.strong]\nsummary = "Stronger."'
    file.write_text(pack, encoding="utf-8")
    assert "For brutes." in flowerpoint("pack check", file).out
    assert flowerpoint("pack check --json", file).json["changes"] == ["traits.strong"]


def test_a_bad_pack_is_refused_with_file_entry_and_field(file):
    file.write_text('game = "smrpg"\n[items.mushroom]\nprise = 3', encoding="utf-8")
    ran = flowerpoint("smrpg list items --pack", file)
    assert ran.status == 2
    assert all(part in ran.err for part in ("hero.toml", "items.mushroom", "prise"))


@pytest.mark.parametrize(("game", "package"), [("paper-story", "paper_story"), ("smrpg", "smrpg")])
def test_the_schema_accepts_every_built_in_pack_and_no_stray_field(game, package, request):
    validator = jsonschema_rs.validator_for(flowerpoint(f"pack schema {game}").json)
    content = request.config.rootpath / "src" / "flowerpoint" / package / "content"
    for folder in {file.parent for file in content.rglob("*.toml")}:
        for pack in bundled_packs(folder):
            errors = validator.iter_errors(pack.as_doc())
            assert not [f"{pack.source}: {error.message[:200]}" for error in errors]
    assert not validator.is_valid({"game": game, "items": {"tea": {"prise": 3}}})


def test_a_file_called_json_holds_json(tmp_path):
    file = tmp_path / "hero.json"
    flowerpoint("smrpg new --random", file)
    assert json.loads(file.read_text(encoding="utf-8"))["game"] == "smrpg"


def test_a_sheet_tells_a_rule_once_and_pads_no_line(file):
    file.write_text('game = "paper-story"\nspecies = "Goomba"\ntechniques = "Aerial"', "utf-8")
    told = flowerpoint("sheet", file).out
    assert told.count("One more die") == 1
    assert "1 to start + 1 Goomba. " in told
    assert " \n" not in told


def test_a_list_has_prices_and_shows_one_entry_in_full():
    assert "100 Coins, 4 BP" in flowerpoint("paper list badges").out
    assert "Tentacles 4/4" in flowerpoint("paper list enemies big blooper").out
    assert "races, abilities" in flowerpoint("smrpg list").err


def test_a_wrong_word_in_a_rule_gets_the_nearest(file):
    pack = 'game = "paper-story"\n[badges.tough]\nrules = [{ modify = "defnse", by = 1 }]'
    file.write_text(pack, encoding="utf-8")
    told = flowerpoint("pack check", file).err
    assert "rules.1.modify.1: should be heart" in told
    assert "Did you mean defense?" in told


def test_a_file_that_is_not_toml_has_its_line_quoted(file):
    file.write_text('game = "smrpg"\nname = Kal', encoding="utf-8")
    assert 'That line is "name = Kal".' in flowerpoint("sheet", file).err


def test_a_field_like_no_other_gets_every_field_and_no_guess(file):
    file.write_text('game = "paper-story"\n[items.bomb]\ndamage = 4', encoding="utf-8")
    told = flowerpoint("pack check", file).err
    assert "Did you mean" not in told
    assert all(field in told for field in ("price", "targets", "do"))


def test_one_rule_or_effect_needs_no_list(file):
    pack = """game = "paper-story"
items.bomb = { price = 3, do = { damage = 4 } }
badges.wings = { price = 3, bp = 1, rules = "Fly" }"""
    file.write_text(pack, encoding="utf-8")
    assert flowerpoint("pack check --json", file).json["adds"] == ["items.bomb", "badges.wings"]
