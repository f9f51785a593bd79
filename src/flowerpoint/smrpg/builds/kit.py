"""What a character file's choices come to: stats, Purchase Points and belongings (CG-5, CG-6)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, partial

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.missing import name_in
from flowerpoint.smrpg.builds.sums import nonzero, total
from flowerpoint.smrpg.schema.character_file import Character, with_belongings
from flowerpoint.smrpg.schema.entries import Ability, Badge, Gear, Item, Race, Trait
from flowerpoint.smrpg.schema.rulebook import EntryFinder, Piece, Rulebook

FREE_PERKS = 2
BY_THE_GM = "from the GM"
COIN_STATS = ("heart", "power", "smarts", "coolness")
"""The stats that add up to the starting coins."""


class Kit:
    """A character's file with its names looked up."""

    def __init__(self, rules: Rulebook, character: Character) -> None:
        self.character = character
        self.shelf = EntryFinder(rules, character.homemade)
        self.race = next(iter(self.shelf.each(Race, (character.race,), "race")), None)
        self.traits = self.shelf.each(Trait, character.traits, "traits")

    @cached_property
    def abilities(self) -> list[Ability]:
        if self.race is None:
            return []
        ability = self.character.ability
        chosen = [ability] * self.shelf.is_among(Ability, ability, self.race.choose)
        return self.shelf.each(Ability, (*self.race.abilities, *chosen), "race")

    @property
    def has_gadget(self) -> bool:
        return any(ability.gadget for ability in self.abilities)

    @cached_property
    def stat_parts(self) -> dict[str, tuple[Part, ...]]:
        """Each stat's chosen value, its racial change, its gains and the GM's adjustment."""
        character, racial = self.character, Counter[str]()
        gains: dict[str, int] = dict(character.gains.items())
        adjustments: dict[str, int] = dict(character.adjustments.items())
        if self.race:
            racial.update(self.race.stats)
            if self.race.free_point and character.bonus_stat:
                racial[character.bonus_stat] += 1
        return {
            stat: (
                Part("rolled" if character.method == "rolled" else "chosen", chosen),
                Part(self.race.name if self.race else "race", racial[stat]),
                Part("gained", gains.get(stat, 0)),
                Part(BY_THE_GM, adjustments.get(stat, 0)),
            )
            for stat, chosen in character.chosen.items()
        }

    @cached_property
    def starting_stats(self) -> dict[str, int]:
        """The stats after race, and before any gains."""
        return {stat: parts[0].amount + parts[1].amount for stat, parts in self.stat_parts.items()}

    @property
    def starting_coins(self) -> int:
        return sum(max(1, self.starting_stats[stat]) for stat in COIN_STATS)

    @property
    def purchase_points(self) -> int:
        """The Purchase Points: a third of the starting coins, to the nearest."""
        return (self.starting_coins + 1) // 3

    @cached_property
    def purchases(self) -> tuple[Part, ...]:
        character = self.character
        extra_perks = max(0, len(character.perks) - FREE_PERKS)
        parts = (
            *(Part(piece.name, _cost(piece)) for piece in self.shelf.pieces(character.gear)),
            *(Part(trait.name, trait.pp) for trait in self.traits),
            Part("consumables", (sum(character.items.values()) + 1) // 2),
            Part("extra perks", extra_perks),
        )
        return nonzero(parts)

    @property
    def points_left(self) -> int:
        return self.purchase_points - total(self.purchases)

    @cached_property
    def free_gear(self) -> list[Piece]:
        """The gear that comes with the race, its Gadget and traits."""
        free = list(self.race.gear if self.race else ())
        for trait in self.traits:
            free = [name for name in free if not self.shelf.is_among(Gear, name, [trait.replaces])]
        free += [trait.gear for trait in self.traits]
        return self.shelf.pieces((*free, self.character.gadget if self.has_gadget else ""))

    @cached_property
    def starting_gear(self) -> tuple[str, ...]:
        """The free and the bought gear. A shell among the purchases is a free one, refined."""
        free = list(self.free_gear)
        for bought in self.shelf.pieces(self.character.gear):
            if bought.gear.pp is None and Piece(bought.gear) in free:
                free.remove(Piece(bought.gear))
        return (*self.character.gear, *(piece.name for piece in free))

    @property
    def gear_names(self) -> tuple[str, ...]:
        gear, start = self.character.belongings.gear, self.character.counted_from.gear
        if gear is None:
            return self.starting_gear
        return gear if start is None else tuple(shifted(gear, start, self.starting_gear).elements())

    @cached_property
    def gear(self) -> list[Piece]:
        return self.shelf.pieces(self.gear_names)

    def equipped(self, slot: str) -> Piece | None:
        """The piece that the file names for `slot`; if it names none, the first that fits."""
        named = self.character.held if slot == "held" else self.character.worn
        owned = [piece for piece in self.gear if piece.gear.slot == slot and self.fits(piece)]
        if named is None:
            return next(iter(owned), None)
        return next((piece for piece in self.shelf.pieces((named,), slot) if piece in owned), None)

    def fits(self, piece: Piece) -> bool:
        return self.character.allowed or self.is_one_of(piece.gear.races)

    def is_one_of(self, races: tuple[str, ...]) -> bool:
        """Whether its race is among these. An empty list means any race."""
        return not races or self.race is None or self.shelf.is_among(Race, self.race.id, races)

    @property
    def coins(self) -> int:
        coins, start = self.character.belongings.coins, self.character.counted_from.coins
        if coins is None:
            return self.starting_coins
        owed = 0 if start is None else self.starting_coins - start
        return max(0, min(limits.NUMBER, coins + owed))

    def with_coins(self, doc: Doc, coins: int) -> Doc:
        return self._with(doc, "coins", max(0, min(limits.NUMBER, coins)), self.starting_coins)

    def with_gear(self, doc: Doc, names: list[str]) -> Doc:
        return self._with(doc, "gear", names, list(self.starting_gear))

    def _with(self, doc: Doc, what: str, now: object, start: object) -> Doc:
        """Write a belonging. What a missing race or trait adds to its start waits for it."""
        character, counted = self.character, dict(doc.get("counted_from", {}))
        unsettled = (
            counted.pop(what, None) is not None or getattr(character.belongings, what) is None
        )
        missing = (character.race and not self.race) or len(self.traits) < len(character.traits)
        if unsettled and missing:
            counted[what] = start
        doc = with_belongings(doc, **{what: now})
        doc.pop("counted_from", None)
        return doc | {"counted_from": counted} if counted else doc

    @property
    def badge_names(self) -> tuple[str, ...]:
        """The badges that it owns, worn or not."""
        owned = self.character.belongings.badges
        worn = self.character.badges
        return (*owned, *(name for name in worn if not self.shelf.is_among(Badge, name, owned)))

    @property
    def bag(self) -> dict[str, int]:
        items = self.character.belongings.items
        return bag_of(self.shelf, self.character.items if items is None else items)


def bag_of(shelf: EntryFinder, items: Mapping[str, int]) -> dict[str, int]:
    """A bag of items as counts by id. An unknown item keeps its name."""
    bag: Counter[str] = Counter()
    for name, count in items.items():
        found = shelf.each(Item, (name,), "items")
        bag[found[0].id if found else name] += count
    return dict(+bag)


def named_bag(shelf: EntryFinder, bag: Mapping[str, int]) -> dict[str, int]:
    """A bag of items as counts by name, as a file has them."""
    library, find = shelf.rules.library, partial(shelf.find, Item)
    return {(i.name if (i := find(id)) else name_in(library, Item, id)): n for id, n in bag.items()}


def _cost(piece: Piece) -> int:
    return (piece.gear.pp or 0) + len(piece.refinements)


def shifted(now: Iterable[str], old: Iterable[str], new: Iterable[str]) -> Counter[str]:
    """`now`, changed as `old` must be to give `new`. Each is names, or counts by name."""
    was, will_be = Counter(old), Counter(new)
    return Counter(now) - (was - will_be) + (will_be - was)
