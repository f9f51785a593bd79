"""Advice on homebrew, worked out from the built-in entries."""

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.models import validate
from flowerpoint.paper_story.api import comparing as paper
from flowerpoint.smrpg.api import comparing as mario

APIS = {"paper-story": paper, "smrpg": mario}
HUGE = {"heart": 5, "spirit": 5, "courage": 5}


def compared(game, kind, **fields):
    model = open_game(game).library.kinds[kind]
    entry = validate(model, {"id": "mine", "name": "Mine"} | fields, "test")
    return APIS[game].compare(entry, open_game(game).edition)


@pytest.mark.parametrize(
    ("game", "kind", "fields", "finding"),
    [
        ("paper-story", "species", {"stats": HUGE, "defense": 4},
         "Defense: 4. The book's highest is 2"),
        ("paper-story", "subspecies", {"stats": HUGE}, "Stat points in all: 15."),
        ("paper-story", "badges", {"bp": 2, "price": 400, "rules": {"modify": "attack", "by": 1}},
         "Attack: 1 for 2 BP. The book asks 6 BP for 1 (Power Plus)."),
        ("paper-story", "items", {"price": 5, "do": {"restore": "hp", "amount": 30}},
         "HP restored: 30 for 5 Coins."),
        ("paper-story", "gear-tiers", {"price": 30, "bonus": 5}, "Bonus: 5."),
        ("paper-story", "statuses", {"attack": 4}, "Attack for each level: 4."),
        ("paper-story", "traits", {"cost": 0, "effect": "strong"}, "for 0 FP."),
        ("paper-story", "enemies", {"hp": 99}, "HP: 99."),
        ("smrpg", "races", {"stats": {"power": 5}, "abilities": "Bomb"}, "Stat points in all: 5."),
        ("smrpg", "badges", {"bp": 1, "effects": {"add": {"power": 2}}},
         "Stat points: 2 for 1 BP."),
        ("smrpg", "items", {"target": "ally", "heal": 50, "price": 5}, "HP restored: 50."),
        ("smrpg", "enemies", {"stats": {"power": 30}}, "Highest stat: 30."),
    ],
)  # fmt: skip
def test_an_entry_past_the_books_is_called_stronger_and_told_where(game, kind, fields, finding):
    found = compared(game, kind, **fields)
    assert found.verdict == "stronger"
    assert finding in " ".join(found.findings)


def test_a_feeble_entry_is_called_weaker_and_one_with_no_numbers_is_not_judged():
    assert compared("paper-story", "species", stats={"heart": -3}).verdict == "weaker"
    assert compared("paper-story", "states").verdict == "unmeasured"
    assert compared("smrpg", "hometowns") is None


def test_a_gain_that_the_book_lacks_keeps_an_entry_from_being_called_weaker_or_like():
    race = {"stats": {"power": 2, "speed": -1}, "effects": {"shock": 9}}
    assert compared("smrpg", "races", **race).verdict == "mixed"
    assert "races lack" in compared("smrpg", "races", **race, abilities="Bomb").headline


def test_a_misspelt_status_or_element_is_pointed_out():
    found = compared("smrpg", "badges", effects={"immune": ["Poisn", "Sleep", "gravity"]})
    (doubt,) = (text for text in found.findings if "spelling" in text)
    assert doubt.endswith("Did you mean Poison?")
    found = compared("paper-story", "species", traits=["Weakness (Fier)"])
    assert found.findings[0].endswith("Did you mean Fire?")


@pytest.mark.parametrize("game", APIS)
def test_no_entry_of_the_book_lies_outside_the_book(game):
    opened = open_game(game)
    for kind in opened.library.kinds.values():
        for entry in opened.library.of(kind):
            found = APIS[game].compare(entry, opened.edition)
            said = " ".join(found.findings) if found else ""
            assert "The book's" not in said, found
            assert "Did you mean" not in said, found


def test_a_stat_that_an_enemy_leaves_out_is_counted_as_it_is_played():
    found = compared("smrpg", "enemies", rank="boss", stats={"power": 7})
    assert found.findings[0].startswith("Stat points in all: 22.")
