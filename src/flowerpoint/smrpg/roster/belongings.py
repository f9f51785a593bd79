"""What a fighter owns, and adding to it or taking from it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.names import key, slug
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.schema.character_file import with_belongings, with_homemade
from flowerpoint.smrpg.schema.entries import Badge, Gear, Item
from flowerpoint.smrpg.schema.rulebook import Piece
from flowerpoint.smrpg.state.fighters import refile, stow
from flowerpoint.smrpg.state.model import Fighter

HOW_MANY = Field("count", "How many", "number", 1, low=1, high=99)


class Thing(NamedTuple):
    """An item, a badge, or a piece of gear with its refinements."""

    name: str
    summary: str
    price: int
    entry: Gear | Badge | Item

    @property
    def id(self) -> str:
        return f"{self.entry.kind}:{slug(self.name)}"

    @property
    def resale(self) -> int:
        """Half the price, rounded up (CU-1)."""
        return (self.price + 1) // 2

    def times(self, count: int) -> str:
        return self.name if count == 1 else f"{self.name} ×{count}"

    def option(self, price: int = 0) -> Option:
        cost = counted(price, "coin") if price else ""
        return Option(self.id, self.name, self.summary, cost, self.entry.kind.title())


def thing_of(found: Piece | Gear | Badge | Item) -> Thing:
    entry = found.gear if isinstance(found, Piece) else found
    return Thing(found.name, found.summary, found.price, entry)


def by_id(things: Iterable[Thing]) -> dict[str, Thing]:
    return {thing.id: thing for thing in things}


@lru_cache(maxsize=64)
def stock_of(library: Library) -> Mapping[str, Thing]:
    """Everything that can be bought or given, by id."""
    found: list[Item | Gear | Badge] = [*library.of(Item), *library.of(Gear), *library.of(Badge)]
    return by_id(map(thing_of, found))


def owned_by(fighter: Fighter) -> dict[str, Thing]:
    return by_id(owned(fighter))


def owned(fighter: Fighter) -> list[Thing]:
    """A fighter's things: one for each copy of gear or a badge, and one for each kind of item."""
    shelf = fighter.build.shelf
    # Not `shelf.each`, which would note a missing Item's id on a build that fighters share.
    items = [item for id in fighter.bag if (item := shelf.find(Item, id))]
    badges = shelf.each(Badge, tuple(_names(fighter, "badges")), "badges")
    gear = shelf.pieces(tuple(_names(fighter, "gear")))
    return [*map(thing_of, items), *map(thing_of, gear), *map(thing_of, badges)]


def check_has(fighter: Fighter, thing: Thing, count: int) -> None:
    copies = sum(other.id == thing.id for other in owned(fighter))
    held = fighter.bag.get(thing.entry.id, 0) if isinstance(thing.entry, Item) else copies
    if held < count:
        raise RefusedError(f"{fighter.name} has {held} of {thing.name}, not {count}.")


def pay(fighter: Fighter, coins: int) -> None:
    """Take coins, or with a negative number give them. There is no debt."""
    if kit := fighter.build.kit:
        if coins > kit.coins:
            raise RefusedError(f"That takes {coins} coins, and {fighter.name} has {kit.coins}.")
        refile(fighter, kit.with_coins(fighter.file, kit.coins - coins))


def write_in(fighter: Fighter, kind: str, entry: Doc) -> None:
    """Put a homemade entry into the fighter's own file."""
    refile(fighter, with_homemade(fighter.file, kind, entry))


def give(fighter: Fighter, thing: Thing, count: int) -> None:
    if isinstance(thing.entry, Item):
        stow(fighter, thing.entry.id, count)
    else:
        kind = thing.entry.kind
        _set_names(fighter, kind, _names(fighter, kind) + [thing.name] * count)


def take(fighter: Fighter, thing: Thing, count: int) -> None:
    """Take things from a fighter, the newest copies first."""
    check_has(fighter, thing, count)
    if isinstance(thing.entry, Item):
        stow(fighter, thing.entry.id, -count)
        return
    kind = thing.entry.kind
    names = _names(fighter, kind)
    copies = [n for n, name in enumerate(names) if _spelt(fighter, kind, name) == key(thing.name)]
    _set_names(fighter, kind, [name for n, name in enumerate(names) if n not in copies[-count:]])


def _set_names(fighter: Fighter, kind: str, names: list[str]) -> None:
    """Set the gear or the badges that it owns. What it has parted with, it stops wearing."""
    kit, file = fighter.build.kit, fighter.file
    if kit is None:
        refile(fighter, file | {kind: names})
        return
    file = kit.with_gear(file, names) if kind == "gear" else with_belongings(file, badges=names)
    left = {_spelt(fighter, kind, name) for name in names}
    if kind == "badges":
        file["badges"] = [n for n in file.get("badges", ()) if _spelt(fighter, kind, n) in left]
    for slot in ("held", "worn") if kind == "gear" else ():
        if file.get(slot) and _spelt(fighter, kind, file[slot]) not in left:
            file[slot] = ""
    refile(fighter, file)


def _names(fighter: Fighter, kind: str) -> list[str]:
    kit = fighter.build.kit
    if kit is None:
        return list(fighter.file.get(kind, ()))
    return list(kit.gear_names if kind == "gear" else kit.badge_names)


def _spelt(fighter: Fighter, kind: str, name: str) -> str:
    """What `name` has in common with other spellings and aliases of the same thing."""
    shelf = fighter.build.shelf
    found = shelf.pieces((name,)) if kind == "gear" else shelf.each(Badge, (name,), kind)
    return key(found[0].name if found else name)
