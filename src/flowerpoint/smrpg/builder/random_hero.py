"""Legal heroes made at random, and sensible purchases for any hero."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.smrpg.builder.dice import d6, favor_stats, roll_hometown, roll_stats, take_favor
from flowerpoint.smrpg.builds.kit import FREE_PERKS, Kit
from flowerpoint.smrpg.builds.moves import REACHES
from flowerpoint.smrpg.roster.fields import GADGET
from flowerpoint.smrpg.roster.problems import HIGHEST
from flowerpoint.smrpg.roster.progression import PERK_EVERY, grown_stats, levelled
from flowerpoint.smrpg.schema.character_file import read_character, with_homemade
from flowerpoint.smrpg.schema.entries import Gear, Item, Perk, Qualifier, Race, Refinement, Trait
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.schema.vocabulary import STATS

T = TypeVar("T")

_MOST_ITEMS = 6
_NAMES = (
    "Bixby", "Clementine", "Dumpling", "Fennel", "Gusto", "Hazel", "Ignatz", "Juniper", "Kipper",
    "Lark", "Morel", "Nutmeg", "Odette", "Pocket", "Quill", "Rumble", "Sprocket", "Tansy", "Wick",
)  # fmt: skip
_CONCEPTS = ("Hammer for hire", "Runaway scholar", "Travelling cook", "Retired minion", "Mapmaker")
_GADGET_FORM = {"new-name": "Pocket Contraption", "new-summary": "", "kind": "tool"}


def random_hero(rules: Rulebook, chance: Random, level: int) -> Doc:
    library = rules.library
    if not library.of(Race):
        raise RefusedError("These packs leave no race to choose.")
    race = _one(chance, list(library.of(Race)))
    doc = roll_stats({"name": _one(chance, _NAMES), "concept": _one(chance, _CONCEPTS)}, chance)
    if ones := favor_stats(doc):
        doc = take_favor(doc, ones[0], chance)
    for stat, change in race.stats.items():  # A homebrew race must still leave each at least 1.
        doc["stats"][stat] = max(doc["stats"][stat], min(HIGHEST, 1 - change))
    doc |= {"race": race.name, "hometown": roll_hometown(rules, chance) or "Parts unknown"}
    best = _attack_stat(Kit(rules, read_character(doc)))
    doc |= {"bonus_stat": best} if race.free_point else {}
    doc |= {"ability": _one(chance, race.choose)} if race.choose else {}
    perks = sorted((perk.name for perk in library.of(Perk)), key=lambda _: chance.random())
    earned = level // PERK_EVERY if rules.options.fifth_level_perk else 0
    doc |= {"perks": perks[:FREE_PERKS], "earned_perks": perks[FREE_PERKS:][:earned]}
    if Kit(rules, read_character(doc)).has_gadget:
        gadget = GADGET.entry(_GADGET_FORM, library)
        doc = with_homemade(doc, "gear", gadget) | {"gadget": gadget["name"]}
    doc = with_purchases(rules, doc, chance)
    qualifiers = [q.name for q in library.of(Qualifier) if not q.known_to_all]
    doc["specials"] = [_one(chance, qualifiers)] if qualifiers else []
    for _ in range(level - 1):
        free = _one(chance, (best, best, "heart", "toughness"))
        doc = levelled(doc, [*grown_stats([d6(chance) for _ in STATS]), free])
    return read_character(doc).as_doc()


def with_purchases(rules: Rulebook, doc: Doc, chance: Random) -> Doc:
    """Spend the Purchase Points anew: gear for the best attack stat, a trait, and items."""

    def kit() -> Kit:
        return Kit(rules, read_character(doc))

    doc = doc | {"gear": [], "traits": [], "items": {}}
    doc["gear"] = _gear(kit(), chance)
    armed = kit()
    traits = [t.name for t in rules.library.of(Trait) if t.pp == 1 and armed.is_one_of(t.races)]
    if traits and armed.points_left > 1:
        doc["traits"] = [_one(chance, traits)]
    if basics := [item.name for item in rules.library.of(Item) if item.basic]:
        count = min(2 * kit().points_left, _MOST_ITEMS)
        bought = (_one(chance, basics) if number % 2 else basics[0] for number in range(count))
        doc["items"] = dict(Counter(bought))
    return doc


def _gear(kit: Kit, chance: Random) -> list[str]:
    """A weapon, refined if there are points to spare, and something to wear."""
    library, best, left = kit.shelf.rules.library, _attack_stat(kit), kit.points_left
    on_sale = [gear for gear in library.of(Gear) if gear.pp == 1 and kit.is_one_of(gear.races)]
    gear = []
    weapons = [g.name for g in on_sale if g.slot == "held" and g.attack == REACHES[best]]
    if weapons and left > 0:
        keener = [r.name for r in library.of(Refinement) if any(best in e.add for e in r.effects)]
        words = [*(keener[:1] if left > 2 else []), _one(chance, weapons)]
        gear.append(" ".join(words))
        left -= len(words)
    casts = REACHES[best] == "magic"
    suits = [g.name for g in on_sale if g.slot == "body" and _is_robe(g) == casts]
    if suits and left > 1 and not kit.equipped("body"):
        gear.append(_one(chance, suits))
    return gear


def _is_robe(gear: Gear) -> bool:
    return any(effect.when == "casting" for effect in gear.effects)


def _attack_stat(kit: Kit) -> str:
    return max(REACHES, key=kit.starting_stats.__getitem__)


def _one(chance: Random, options: Sequence[T]) -> T:
    """One at random, without `choice`, whose stream may differ between versions of Python."""
    return options[int(chance.random() * len(options))]
