"""The dice of character creation, and whole heroes made at random (CG-2, CG-4)."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.smrpg.characters.designs import GADGET
from flowerpoint.smrpg.characters.file import read_character, with_homemade
from flowerpoint.smrpg.characters.kit import FREE_PERKS, Kit
from flowerpoint.smrpg.characters.progression import PERK_EVERY, grown_stats, levelled
from flowerpoint.smrpg.entries import Gear, Hometown, Item, Perk, Qualifier, Race, Refinement, Trait
from flowerpoint.smrpg.fighters.moves import REACHES
from flowerpoint.smrpg.rulebook import Rulebook
from flowerpoint.smrpg.vocabulary import STATS

T = TypeVar("T")

ROLLED_ONE = 2
_ITEMS = 6
_NAMES = (
    "Bixby", "Clementine", "Dumpling", "Fennel", "Gusto", "Hazel", "Ignatz", "Juniper", "Kipper",
    "Lark", "Morel", "Nutmeg", "Odette", "Pocket", "Quill", "Rumble", "Sprocket", "Tansy", "Wick",
)  # fmt: skip
_CONCEPTS = ("Hammer for hire", "Runaway scholar", "Travelling cook", "Retired minion", "Mapmaker")


def d6(chance: Random) -> int:
    return int(chance.random() * 6) + 1


def roll_stats(doc: Doc, chance: Random) -> Doc:
    stats = {stat: d6(chance) + 1 for stat in STATS}
    return doc | {"method": "rolled", "stats": stats, "favor_used": False}


def favor_stats(doc: Doc) -> list[str]:
    """The stats that Bowser's Favor could reroll: those whose die showed 1."""
    if doc.get("method") != "rolled" or doc.get("favor_used"):
        return []
    return [stat for stat in STATS if doc.get("stats", {}).get(stat) == ROLLED_ONE]


def take_favor(doc: Doc, stat: str, chance: Random) -> Doc:
    if stat not in favor_stats(doc):
        raise RefusedError("Bowser's Favor rerolls one die that showed 1, once.")
    return doc | {"stats": doc["stats"] | {stat: d6(chance) + 1}, "favor_used": True}


def roll_hometown(rules: Rulebook, chance: Random) -> str:
    """The first die is the row and the second the column. A free choice is blank."""
    roll = d6(chance), d6(chance)
    return next((town.name for town in rules.library.of(Hometown) if town.roll == roll), "")


def random_hero(rules: Rulebook, chance: Random, level: int) -> Doc:
    library = rules.library
    race = _one(chance, list(library.of(Race)))
    doc = roll_stats({"name": _one(chance, _NAMES), "concept": _one(chance, _CONCEPTS)}, chance)
    if ones := favor_stats(doc):
        doc = take_favor(doc, ones[0], chance)
    doc["stats"] = {s: max(n, min(7, 1 - race.stats.get(s, 0))) for s, n in doc["stats"].items()}
    doc |= {"race": race.name, "hometown": roll_hometown(rules, chance) or "Parts unknown"}
    best = max(REACHES, key=Kit(rules, read_character(doc)).starting_stats.__getitem__)
    doc |= {"bonus_stat": best} if race.free_point else {}
    doc |= {"ability": _one(chance, race.choose)} if race.choose else {}
    perks = [perk.name for perk in library.of(Perk)]
    perks.sort(key=lambda _: chance.random())
    earned = level // PERK_EVERY if rules.options.fifth_level_perk else 0
    doc |= {"perks": perks[:FREE_PERKS], "earned_perks": perks[FREE_PERKS:][:earned]}
    doc = _shop(rules, doc, best, chance)
    qualifiers = [q.name for q in library.of(Qualifier) if not q.known_to_all]
    doc["specials"] = [_one(chance, qualifiers)] if qualifiers else []
    for _ in range(level - 1):
        free = _one(chance, (best, best, "heart", "toughness"))
        doc = levelled(doc, [*grown_stats([d6(chance) for _ in STATS]), free])
    return read_character(doc).as_doc()


def _shop(rules: Rulebook, doc: Doc, best: str, chance: Random) -> Doc:
    """A weapon for the best attack stat, and then whatever the Purchase Points reach."""
    library, kit = rules.library, Kit(rules, read_character(doc))
    if kit.has_gadget:
        values = {"new-name": "Pocket Contraption", "new-summary": "", "kind": "tool"}
        doc = with_homemade(doc, "gear", GADGET.entry(values, library))
        doc["gadget"] = values["new-name"]
    left = kit.purchase_points
    on_sale = [gear for gear in library.of(Gear) if gear.pp == 1 and kit.is_one_of(gear.races)]
    weapons = [g.name for g in on_sale if g.slot == "held" and g.attack == REACHES[best]]
    suits = [g for g in on_sale if g.slot == "body" and not kit.equipped("body")]
    casts = REACHES[best] == "magic"
    armour = [g.name for g in suits if any(e.when == "casting" for e in g.effects) == casts]
    keener = [r.name for r in library.of(Refinement) if any(best in e.add for e in r.effects)]
    basics = [item.name for item in library.of(Item) if item.basic]
    traits = [t.name for t in library.of(Trait) if t.pp == 1 and kit.is_one_of(t.races)]
    gear, items = [], dict[str, int]()
    if weapons and left:
        words = [*(keener[:1] if left > 2 else []), _one(chance, weapons)]
        gear.append(" ".join(words))
        left -= len(words)
    if armour and left > 1:
        gear.append(_one(chance, armour))
        left -= 1
    if traits and left > 1:
        doc["traits"] = [_one(chance, traits)]
        left -= 1
    for number in range(min(2 * left, _ITEMS) if basics else 0):
        name = _one(chance, basics) if number % 2 else basics[0]
        items[name] = items.get(name, 0) + 1
    return doc | {"gear": gear, "items": items}


def _one(chance: Random, options: Sequence[T]) -> T:
    """Only `random()` gives the same stream in every version of Python."""
    return options[int(chance.random() * len(options))]
