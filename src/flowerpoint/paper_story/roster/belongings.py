"""What a character owns: between the file and the Kit, with prices, slots and Badge Points."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Final, TypeAlias

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.kernel.names import fresh_id, slug, unknown
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.combat.damage import total
from flowerpoint.paper_story.combat.items.inventory import slots_free, slots_of
from flowerpoint.paper_story.combat.items.item_use import use_of
from flowerpoint.paper_story.combat.items.wording import describe_use
from flowerpoint.paper_story.modifiers.designed_gear import tier_of
from flowerpoint.paper_story.roster.gear_design import design_price, unpriced
from flowerpoint.paper_story.roster.problems import Review
from flowerpoint.paper_story.schema.character_file import Character, Thing
from flowerpoint.paper_story.schema.entries import Badge, Gear, Item, PowerUp
from flowerpoint.paper_story.schema.kit import Carried, Kit
from flowerpoint.paper_story.state.belongings import entry_of, name_of, why_useless

BP_PER_COURAGE: Final = 3
_SHELVES: Final = {"items": "Items", "power-ups": "Power-Ups", "gear": "Gear", "badges": "Badges"}

Ware: TypeAlias = Item | PowerUp | Gear | Badge
"""Whatever a shop sells."""


def wares(library: Library) -> Iterator[Ware]:
    yield from library.of(Item)
    yield from library.of(PowerUp)
    yield from library.of(Gear)
    yield from library.of(Badge)


def in_buying_order(library: Library) -> list[Ware]:
    """Every ware. A Badge of negative BP comes first, to make room for the others."""
    return sorted(wares(library), key=lambda ware: not (isinstance(ware, Badge) and ware.bp < 0))


def ware_id(ware: Ware) -> str:
    """HP Drain is both an Item and a Badge."""
    return f"{ware.id}-badge" if isinstance(ware, Badge) else ware.id


def ware_option(ware: Ware) -> Option:
    cost = counted(ware.price, "Coin") + (f", {ware.bp} BP" if isinstance(ware, Badge) else "")
    return Option(ware_id(ware), ware.name, ware.summary, cost, _SHELVES[ware.kind])


@lru_cache(maxsize=64)
def ware_options(library: Library) -> tuple[Option, ...]:
    """Every ware as an option. They are cached, as several forms list them at every update."""
    return tuple(map(ware_option, wares(library)))


def entry_named(library: Library, name: str) -> Item | PowerUp | Gear | None:
    found = library.of(Item).find(name) or library.of(PowerUp).find(name)
    return found or library.of(Gear).find(name)


def ware_named(library: Library, name: str) -> Ware:
    """The ware of this name: a Badge only if nothing that fills a slot has it."""
    if ware := entry_named(library, name) or library.of(Badge).find(name):
        return ware
    for kind in (Item, PowerUp, Gear):
        if dormant := library.of(kind).dormant(name):
            raise dormant.error
    known = (ware.name for ware in wares(library) if not isinstance(ware, Badge))
    raise unknown("Item, Power-Up or Gear", name, known)


def fresh(entry: Item | PowerUp | Gear) -> Carried:
    """A thing as it comes from the shop."""
    if isinstance(entry, Gear):
        return Carried("gear", entry.id)
    return Carried("items" if isinstance(entry, Item) else "power-ups", entry.id)


def keepsake(name: str) -> Carried:
    return Carried("items", "", name)


def carried_of(library: Library, thing: Thing, review: Review, *, in_use: bool) -> Carried:
    """An unknown thing keeps its name and its slot, and does nothing."""
    if thing.design is not None:
        return Carried("gear", slug(thing.name), thing.name, stowed=not in_use, design=thing.design)
    if thing.keepsake:
        return keepsake(thing.name)
    base = thing.item or thing.name
    entry = review.find(partial(ware_named, library), base)
    if isinstance(entry, Badge):
        review.problems.append(f"{base} is a Badge. List it under badges.")
    if entry is None or isinstance(entry, Badge):
        kind: Final = "gear" if in_use else "items"
        return Carried(kind, slug(base), thing.name, thing.wilted, recipe=thing.recipe)
    if in_use and not isinstance(entry, Gear):
        review.problems.append(f"{entry.name} is not Gear. List it under inventory.")
    return replace(
        fresh(entry),
        name=thing.name if thing.item else "",
        wilted=thing.wilted,
        stowed=isinstance(entry, Gear) and not in_use,
        recipe=thing.recipe,
    )


def _thing_of(library: Library, carried: Carried, spellings: dict[str, str]) -> Thing:
    """A carried thing as a file holds it. `spellings` name, by id, what the library has lost."""
    if carried.design is not None:
        return Thing(name=carried.name, design=unpriced(carried.design))
    entry = entry_of(library, carried)
    if entry is None and carried.name and carried.id not in spellings:
        return Thing(name=carried.name, keepsake=True)
    base = name_in(library, library.kinds[carried.kind], carried.id)
    base = base if entry else spellings.get(carried.id, base)
    name = carried.name or base
    item = base if name != base else ""
    return Thing(name=name, item=item, wilted=carried.wilted, recipe=carried.recipe)


def badge_ids(library: Library, names: Iterable[str], review: Review) -> tuple[str, ...]:
    """An unknown Badge keeps its name, and does nothing."""
    look_up = library.of(Badge).__getitem__
    return tuple(badge.id if (badge := review.find(look_up, name)) else name for name in names)


def badge_entry(library: Library, badge: str) -> Badge:
    """The Badge of this id. One that no pack in force has keeps its name, and is worth nothing."""
    return library.of(Badge).find(badge) or Badge.model_construct(
        id=badge, name=name_in(library, Badge, badge), summary=why_inert(library, Badge, badge)
    )


def with_kit(library: Library, character: Character, kit: Kit) -> Character:
    """The file with its belongings as they now stand."""
    written = (
        thing.item or thing.name
        for thing in character.inventory + character.gear
        if not thing.keepsake
    )
    spellings = {slug(name): name for name in written}
    designs = [thing for thing in character.inventory + character.gear if thing.design]
    things = [(_whole(_thing_of(library, c, spellings), designs), in_use(c)) for c in kit.inventory]
    return character.but(
        inventory=[thing for thing, used in things if not used],
        gear=[thing for thing, used in things if used],
        badges=[name_in(library, Badge, badge) for badge in kit.badges],
        spare_badges=[name_in(library, Badge, badge) for badge in kit.spare_badges],
    )


def _whole(thing: Thing, designs: Sequence[Thing]) -> Thing:
    """A design in play lacks whatever could not be read, but the file must keep that."""
    design = thing.design
    if design is None or thing in designs:
        return thing
    fuller = (
        each
        for each in designs
        if each.design
        and each.name == thing.name
        and replace(each.design, techniques=design.techniques, traits=design.traits) == design
        and {*design.techniques, *design.traits} < {*each.design.techniques, *each.design.traits}
    )
    return next(fuller, thing)


def in_use(carried: Carried) -> bool:
    return carried.kind == "gear" and not carried.stowed


def value_of(library: Library, carried: Carried) -> int:
    if carried.design is not None:
        return total(design_price(library, carried.design))
    if carried.recipe is not None and carried.recipe.value is not None:
        return carried.recipe.value
    entry = entry_of(library, carried)
    if isinstance(entry, PowerUp) and carried.wilted:
        entry = library.of(Item).find(entry.wilts_to)
    return entry.price if entry else 0


def summary(library: Library, carried: Carried) -> str:
    """What a thing does, in a sentence or two."""
    if (design := carried.design) is not None and not why_useless(library, carried):
        tier = tier_of(library, design)
        bonus = [f"+{tier.bonus} {design.bonus.title()}"] if design.bonus else []
        facts = [*bonus, *(move.name for move in design.techniques), *design.traits]
        return f"{tier.name} Gear: {', '.join(facts) or 'a Tool'}."
    if carried.recipe or carried.wilted:
        use = use_of(library, carried)
        return describe_use(use) if use else ""
    entry = entry_of(library, carried)
    return entry.summary if entry else why_useless(library, carried)


def worth(library: Library, kit: Kit) -> int:
    badges = map(library.of(Badge).find, kit.badges + kit.spare_badges)
    carried = sum(value_of(library, each) for each in kit.inventory)
    return carried + sum(badge.price for badge in badges if badge)


def bp_used(library: Library, kit: Kit) -> int:
    return sum(badge.bp for badge in map(library.of(Badge).find, kit.badges) if badge)


def overloads(library: Library, kit: Kit, courage: int) -> Iterator[str]:
    """What is wrong with carrying and wearing all this."""
    if (free := slots_free(library, kit)) < 0:
        slots = total(slots_of(library, kit))
        yield f"That needs {slots - free} Inventory slots, but there are {slots}. Drop {-free}."
    used, bp = bp_used(library, kit), BP_PER_COURAGE * max(0, courage)
    if used > bp:
        yield f"Those Badges need {used} BP, and there are {bp}. Take one off."


def acquired(library: Library, kit: Kit, thing: Carried | Badge, courage: int) -> Kit:
    """The Kit with one thing more. A Badge is put on if there are the BP for it."""
    if isinstance(thing, Carried):
        return replace(kit, inventory=(*kit.inventory, thing))
    if bp_used(library, kit) + thing.bp <= BP_PER_COURAGE * courage:
        return replace(kit, badges=(*kit.badges, thing.id))
    return replace(kit, spare_badges=(*kit.spare_badges, thing.id))


def obtainable(ware: Ware) -> Carried | Badge:
    """A ware in the form that a Kit takes it."""
    return ware if isinstance(ware, Badge) else fresh(ware)


@dataclass(slots=True)
class Holding:
    """All the copies of one thing. `value` is the worth of each, in Coins."""

    id: str
    name: str
    thing: Carried | Badge
    value: int
    count: int = 0
    in_use: int = 0

    @property
    def is_gear(self) -> bool:
        return isinstance(self.thing, Carried) and self.thing.kind == "gear"

    def option(self, cost: str = "") -> Option:
        return Option(self.id, self.name, f"{self.count} owned.", cost)


def holdings(library: Library, kit: Kit) -> dict[str, Holding]:
    """All that a Kit holds, by id."""
    alike: dict[Carried | str, Holding] = {}
    found: dict[str, Holding] = {}

    def count(likeness: Carried | str, name: str, thing: Carried | Badge, used: bool) -> None:
        if likeness not in alike:
            value = thing.price if isinstance(thing, Badge) else value_of(library, thing)
            stem = ware_id(thing) if isinstance(thing, Badge) else name
            alike[likeness] = holding = Holding(fresh_id(stem, found), name, thing, value)
            found[holding.id] = holding
        alike[likeness].count += 1
        alike[likeness].in_use += used

    for carried in kit.inventory:
        bare = replace(carried, stowed=False)
        count(bare, name_of(library, carried), bare, in_use(carried))
    for number, badge in enumerate(kit.badges + kit.spare_badges):
        entry = badge_entry(library, badge)
        count(badge, entry.name, entry, number < len(kit.badges))
    return found


def chosen(owned: Mapping[str, Holding], counts: Mapping[str, int]) -> list[Holding]:
    """One Holding for each copy."""
    for name, count in counts.items():
        if count > owned[name].count:
            raise RefusedError(
                f"That takes {owned[name].name} ×{count}, with only {owned[name].count} owned."
            )
    return [owned[name] for name, count in counts.items() for _ in range(count)]


def without(kit: Kit, thing: Carried | Badge) -> Kit:
    """The Kit with one copy fewer: a spare, if there is one."""
    if isinstance(thing, Badge):
        if thing.id in kit.spare_badges:
            return replace(kit, spare_badges=_less(kit.spare_badges, thing.id))
        return replace(kit, badges=_less(kit.badges, thing.id))
    spare = replace(thing, stowed=True)
    at = kit.inventory.index(spare if spare in kit.inventory else thing)
    return replace(kit, inventory=kit.inventory[:at] + kit.inventory[at + 1 :])


def _less(badges: tuple[str, ...], badge: str) -> tuple[str, ...]:
    at = badges.index(badge)
    return badges[:at] + badges[at + 1 :]


def equipped(kit: Kit, owned: Mapping[str, Holding], counts: Mapping[str, int]) -> Kit:
    """The Kit with just these Badges and this Gear in use."""
    wanted = [holding.thing for holding in chosen(owned, counts)]
    worn = tuple(thing.id for thing in wanted if isinstance(thing, Badge))
    spare = kit.badges + kit.spare_badges
    for badge in worn:
        spare = _less(spare, badge)
    inventory = []
    for carried in kit.inventory:
        bare = replace(carried, stowed=False)
        inventory.append(replace(bare, stowed=bare.kind == "gear" and bare not in wanted))
        if bare in wanted:
            wanted.remove(bare)
    return replace(kit, inventory=tuple(inventory), badges=worn, spare_badges=spare)


def in_words(names: Iterable[str]) -> str:
    """Names as a list with counts: `Mushroom ×2 and Power Rush`."""
    return listed([name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items()])
