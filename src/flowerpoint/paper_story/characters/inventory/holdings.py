"""A hero's belongings as things to choose among, with like ones counted together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.packs import Library
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.characters.inventory import belongings
from flowerpoint.paper_story.effects.belongings import name_of
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.entries import Badge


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
    """By id. A Badge that no pack in force has is still listed, and is worth nothing."""
    alike: dict[Carried | str, Holding] = {}
    found: dict[str, Holding] = {}

    def count(likeness: Carried | str, name: str, thing: Carried | Badge, used: bool) -> None:
        if likeness not in alike:
            value = thing.price if isinstance(thing, Badge) else belongings.value_of(library, thing)
            stem = belongings.ware_id(thing) if isinstance(thing, Badge) else name
            alike[likeness] = holding = Holding(fresh_id(stem, found), name, thing, value)
            found[holding.id] = holding
        alike[likeness].count += 1
        alike[likeness].in_use += used

    for carried in kit.inventory:
        bare = replace(carried, stowed=False)
        count(bare, name_of(library, carried), bare, belongings.in_use(carried))
    for number, badge in enumerate(kit.badges + kit.spare_badges):
        entry = library.of(Badge).find(badge) or Badge.model_construct(id=badge, name=badge)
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
    """`Mushroom ×2 and Power Rush`."""
    return listed([name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items()])
