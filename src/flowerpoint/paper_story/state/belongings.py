"""Naming, valuing and moving what a fighter carries."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from flowerpoint.kernel.forms import Option, options_by_name
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.schema.entries import Badge, Gear, GearTier, Item, PowerUp
from flowerpoint.paper_story.schema.kit import Carried, Kit
from flowerpoint.paper_story.state.model import Fighter


def entry_of(library: Library, carried: Carried) -> Item | PowerUp | Gear | None:
    if carried.kind == "items":
        return library.of(Item).find(carried.id)
    if carried.kind == "power-ups":
        return library.of(PowerUp).find(carried.id)
    return None if carried.design else library.of(Gear).find(carried.id)


def saves_on_ko(library: Library, carried: Carried) -> bool:
    """Whether it is a Life Shroom or the like, or was mixed from one."""
    parts = (carried.id, *(carried.recipe.mixed if carried.recipe else ()))
    return any((item := library.of(Item).find(name)) and item.used_on_ko for name in parts)


def name_of(library: Library, carried: Carried) -> str:
    name = carried.name or name_in(library, library.kinds[carried.kind], carried.id)
    return f"Wilted {name}" if carried.wilted else name


def loot_names(library: Library, kit: Kit) -> list[str]:
    """The name of each thing that can be won from an enemy with this Kit."""
    things = [name_of(library, thing) for thing in kit.inventory]
    return things + [name_in(library, Badge, badge) for badge in kit.spare_badges]


def why_useless(library: Library, carried: Carried) -> str:
    """Why a thing does nothing, if that is because no pack supplies it."""
    if carried.design and carried.design.tier not in library.of(GearTier):
        return why_inert(library, GearTier, carried.design.tier)
    if carried.design or not carried.id or entry_of(library, carried):
        return ""
    # A file does not say what kind of thing it is, so one that came without its pack is an Item.
    known = (kind for kind in (Item, PowerUp, Gear, Badge) if library.of(kind).dormant(carried.id))
    return why_inert(library, next(known, Item), carried.id)


def thing_options(library: Library, inventory: Iterable[Carried]) -> list[Option]:
    """An option for each slot of an Inventory, in its order."""
    return options_by_name(name_of(library, each) for each in inventory)


def badge_options(library: Library, badges: Iterable[str]) -> list[Option]:
    """An option for each of some Badges, in their order. Any that no pack supplies has its id."""
    entries = [(library.of(Badge).find(badge), badge) for badge in badges]
    return options_by_name(entry.name if entry else badge for entry, badge in entries)


def give(fighter: Fighter, carried: Carried) -> None:
    fighter.kit = replace(fighter.kit, inventory=(*fighter.kit.inventory, carried))


def take(fighter: Fighter, carried: Carried) -> bool:
    """Remove one such thing. False if there is none."""
    if carried not in fighter.kit.inventory:
        return False
    fighter.kit = _without(fighter.kit, carried)
    return True


@lru_cache(maxsize=256)
def _without(kit: Kit, carried: Carried) -> Kit:
    """The same Kit in each of a simulator's fights, so that its rules are looked up once."""
    inventory = list(kit.inventory)
    inventory.remove(carried)
    return replace(kit, inventory=tuple(inventory))
