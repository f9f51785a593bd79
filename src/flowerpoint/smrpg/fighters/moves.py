"""Moves: basic attacks, specials and items, and how qualifiers stack on them (SP-2)."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.forms import Option
from flowerpoint.smrpg.entries import Deed, Item, Qualifier, Special
from flowerpoint.smrpg.vocabulary import HOSTILE

REACHES = {"power": "melee", "speed": "ranged", "smarts": "magic", "coolness": "magic"}
"""The stats that can attack, and how (EQ-1)."""
_PLAIN = Special.model_construct(id="", name="")


class Boost(NamedTuple):
    """A bonus to one roll: a ticked perk, a team's dice, the GM's say."""

    label: str
    gives: str
    """What a perk gives, or "team"."""
    amount: int


@dataclass(frozen=True, eq=False)
class Move:
    id: str
    name: str
    deed: Deed
    reach: str = ""
    """For a rolled attack: melee, ranged or magic."""
    stat: str = ""
    unarmed: bool = False
    group: str = ""
    statuses: tuple[tuple[str, str], ...] = ()
    """Each status that it gives, and the stat for one that needs it."""
    qualifiers: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    """The qualifiers' names, sorted, so that a stack has one name however it was built."""

    @cached_property
    def option(self) -> Option:
        """The move in a question that only a bot will see."""
        return Option(self.id, self.name)

    @cached_property
    def stacks(self) -> dict[tuple[str, str, str | None], "Move"]:
        """This move under each further qualifier, kept so that its odds are worked out once."""
        return {}

    @cached_property
    def item(self) -> bool:
        return isinstance(self.deed, Item)

    @cached_property
    def daily(self) -> str | None:
        return self.deed.daily if isinstance(self.deed, Special) else None

    @cached_property
    def hostile(self) -> bool:
        return self.deed.target in HOSTILE

    @cached_property
    def attacks(self) -> bool:
        """It counts as an attack, rolled or not. Items never do (SS-MUSHROOM)."""
        harmful = self.hostile and bool(self.deed.damage or self.statuses)
        return not self.item and (bool(self.reach) or harmful)


def attack_stat(reach: str, casting: str) -> str:
    return {"melee": "power", "ranged": "speed"}.get(reach, casting)


def basic(
    id: str,
    name: str,
    reach: str,
    casting: str,
    element: str = "",
    *,
    unarmed: bool = False,
    group: str = "",
) -> Move:
    stat = attack_stat(reach, casting)
    summary = f"A {f'{element} ' if element else ''}{reach} attack with {stat.title()}."
    fields: Doc = {"id": id, "name": name, "summary": summary, "attack": reach, "element": element}
    return Move(id, name, _PLAIN.model_copy(update=fields), reach, stat, unarmed, group)


def from_deed(deed: Special | Item, usual: Move, casting: str) -> Move:
    """`usual` is the fighter's basic attack, which a special with `attack = "held"` builds on."""
    id, group = f"{deed.kind[:-1]}:{deed.id}", "Items" if isinstance(deed, Item) else "Specials"
    reach: str = deed.attack or ""
    stat = attack_stat(reach, casting) if reach else ""
    unarmed = reach == "melee" and isinstance(deed, Special)
    if reach == "held":
        reach, stat, unarmed = usual.reach, usual.stat, usual.unarmed
        deed = deed.model_copy(update={"element": deed.element or usual.deed.element})
    return Move(id, deed.name, deed, reach, deed.stat or stat, unarmed, group, _statuses(deed))


def qualified(move: Move, qualifier: Qualifier) -> Move:
    """`move` with one more qualifier. Each counts once, and their costs add."""
    if qualifier.id in move.qualifiers:
        return move
    which = qualifier.id, qualifier.status, qualifier.status_stat
    if which not in move.stacks:
        move.stacks[which] = _stacked(move, qualifier)
    return move.stacks[which]


def _stacked(move: Move, qualifier: Qualifier) -> Move:
    deed = move.deed
    changes = {
        "summary": f"{deed.summary} {qualifier.summary}",
        "fp": deed.fp + qualifier.fp,
        "bonus": deed.bonus + qualifier.bonus,
        "damage": deed.damage + qualifier.damage,
        "piercing": deed.piercing or qualifier.piercing,
        "serial": deed.serial or qualifier.serial,
        "element": qualifier.element or deed.element,
        "target": qualifier.target if deed.target == "foe" else deed.target,
    }
    prefixes = tuple(sorted((*move.prefixes, qualifier.name)))
    return replace(
        move,
        id=f"{qualifier.id}+{move.id}",
        name=" ".join((*prefixes, deed.name)),
        prefixes=prefixes,
        deed=deed.model_copy(update=changes),
        qualifiers=(*move.qualifiers, qualifier.id),
        statuses=move.statuses + _statuses(qualifier),
    )


def _statuses(entry: Deed | Qualifier) -> tuple[tuple[str, str], ...]:
    return ((entry.status, entry.status_stat or ""),) if entry.status else ()
