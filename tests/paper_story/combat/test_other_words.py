"""The usual other words act in a fight as the book's do."""

import pytest

from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_line import doubts, read_enemy
from flowerpoint.paper_story.schema.entries import Badge, Item
from tests.support.paper.scene import Scene


def test_boost_atk_adds_damage():
    scene = Scene("20 HP").use("Self, Harmless, Boost (ATK)", 1).use("Strikes (2)")
    assert scene.foes[0].hp == 17


@pytest.mark.parametrize(
    ("trait", "confused"),
    [("Immune (Confusion)", False), ("Immunity: confusion", False), ("Immune (Fire)", True)],
)
def test_immune_to_confusion(trait, confused):
    scene = Scene(f"20 HP, {trait}").use("Inflict (Confuse 1 for 2), Harmless")
    assert bool(scene.foes[0].statuses) is confused


def test_a_pack_takes_them_too():
    pack = {
        "game": "paper-story",
        "enemies": {"cleft": {"DEF": 7, "traits": ["Immunity (Confusion)", "Flying"]}},
        "badges": {"guts": {"bp": 1, "price": 9, "rules": [{"modify": "Defence", "by": 1}]}},
        "items": {"tonic": {"price": 9, "do": [{"status": "Boost", "of": "ATK"}]}},
    }
    library = open_rulebook(packs=[read_pack(pack, "pack")]).library
    library.check()
    cleft = library.of(Enemy)["Clefts"]
    assert (cleft.defense, cleft.traits) == (7, ("Immune (Confusion)", "Fly"))
    assert library.of(Badge)["guts"].rules[0].modify == ("defense",)
    assert library.of(Item)["tonic"].do[0].of == "attack"


def test_a_near_miss_on_an_enemy_is_legal_and_pointed_out():
    line = "Volt: 5 HP, Immune (Electric, Cheese), Zap 2 (Element (Fier))"
    first, second = doubts(open_rulebook(), read_enemy(open_rulebook(), line))
    assert first.endswith("Did you mean Shock?")
    assert second.endswith("Did you mean Fire?")


def test_a_new_enemy_with_a_bestiary_name_and_no_attack_is_doubted():
    book = open_rulebook()
    (doubt,) = doubts(book, read_enemy(book, "Koopa Troopa: 12 HP"))
    assert read_enemy(book, doubt.split('"')[1]).hp == 12
    assert not doubts(book, read_enemy(book, "Koopa Troopa: 12 HP, Kick 2"))
