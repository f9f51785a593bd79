"""Moves: basic attacks, specials and items, and how qualifiers stack on them (SP-2)."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.decisions import Choice
from flowerpoint.kernel.forms import Option
from flowerpoint.smrpg.schema.entries import Item, MoveEntry, Qualifier, Special
from flowerpoint.smrpg.schema.vocabulary import HOSTILE

REACHES = {"power": "melee", "speed": "ranged", "smarts": "magic", "coolness": "magic"}
"""The stats that can attack, and how (EQ-1)."""
SPECIALS, ITEMS, OTHER_ATTACKS = "Specials", "Items", "Other attacks"
"""The groups that a menu folds moves under."""
_PLAIN = Special.model_construct(id="", name="")


class Boost(NamedTuple):
    """A bonus to one roll: a ticked perk, a team's dice, the GM's say."""

    label: str
    gives: str
    """What a perk gives, or "team"."""
    amount: int


@dataclass(frozen=True, eq=False)
class Move:
    """Something that a fighter can use. Compared by identity, so that it is a quick key."""

    id: str
    name: str
    entry: MoveEntry
    reach: str = ""
    """For a rolled attack: melee, ranged or magic."""
    stat: str = ""
    unarmed: bool = False
    group: str = ""
    edge: str = ""
    """What a menu says of it, beyond its dice and damage."""
    statuses: tuple[tuple[str, str], ...] = ()
    """Each status that it gives, and the stat for one that needs it."""
    qualifiers: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    """The qualifiers' names, sorted, so that a stack has one name however it was built."""
    draws_on: tuple[str, ...] = ()
    """The special or item that it is, and its qualifiers, as a fighter's repertoire names them."""

    @cached_property
    def option(self) -> Option:
        """The move in a question that only a bot will see."""
        return Option(self.id, self.name)

    @cached_property
    def choice(self) -> Choice:
        return Choice(self.id)

    @cached_property
    def takes_qualifiers(self) -> bool:
        return bool(self.reach) and not self.item

    @cached_property
    def stacks(self) -> dict[tuple[str, str, str | None], "Move"]:
        """This move under each further qualifier, kept so that its odds are worked out once."""
        return {}

    @cached_property
    def item(self) -> bool:
        return isinstance(self.entry, Item)

    @cached_property
    def daily(self) -> str | None:
        return self.entry.daily if isinstance(self.entry, Special) else None

    @cached_property
    def hostile(self) -> bool:
        return self.entry.target in HOSTILE

    @cached_property
    def attacks(self) -> bool:
        """Whether the move counts as an attack, rolled or not. Items never do (SS-MUSHROOM)."""
        harmful = self.hostile and bool(self.entry.damage or self.statuses)
        return not self.item and (bool(self.reach) or harmful)


def _attack_stat(reach: str, casting: str) -> str:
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
    """An attack that costs nothing and does nothing but damage."""
    stat = _attack_stat(reach, casting)
    summary = f"A {f'{element} ' if element else ''}{reach} attack with {stat.title()}."
    fields: Doc = {"id": id, "name": name, "summary": summary, "attack": reach, "element": element}
    edge = "" if reach == "melee" and not element else f"{element} {reach}.".strip().capitalize()
    return Move(id, name, _PLAIN.model_copy(update=fields), reach, stat, unarmed, group, edge)


def from_entry(entry: Special | Item, usual: Move, casting: str) -> Move:
    """A special or an item as a move. One with `attack = "held"` builds on the `usual` attack."""
    id, group = f"{entry.noun}:{entry.id}", ITEMS if isinstance(entry, Item) else SPECIALS
    reach: str = entry.attack or ""
    stat = _attack_stat(reach, casting) if reach else ""
    unarmed = reach == "melee" and isinstance(entry, Special)
    if reach == "held":
        reach, stat, unarmed = usual.reach, usual.stat, usual.unarmed
        entry = entry.model_copy(update={"element": entry.element or usual.entry.element})
    return Move(
        id, entry.name, entry, reach, entry.stat or stat, unarmed, group, entry.summary,
        _statuses(entry), draws_on=(entry.name,),
    )  # fmt: skip


def qualified(move: Move, qualifier: Qualifier) -> Move:
    """`move` with one more qualifier. Each counts once, and their costs add."""
    if qualifier.id in move.qualifiers:
        return move
    which = qualifier.id, qualifier.status, qualifier.status_stat
    if which not in move.stacks:
        move.stacks[which] = _stacked(move, qualifier)
    return move.stacks[which]


def _stacked(move: Move, qualifier: Qualifier) -> Move:
    entry = move.entry
    changes = {
        "summary": f"{entry.summary} {qualifier.summary}",
        "fp": entry.fp + qualifier.fp,
        "bonus": entry.bonus + qualifier.bonus,
        "damage": entry.damage + qualifier.damage,
        "piercing": entry.piercing or qualifier.piercing,
        "serial": entry.serial or qualifier.serial,
        "element": qualifier.element or entry.element,
        "target": qualifier.target if entry.target == "foe" else entry.target,
    }
    prefixes = tuple(sorted((*move.prefixes, qualifier.name)))
    return replace(
        move,
        id=f"{qualifier.id}+{move.id}",
        name=" ".join((*prefixes, entry.name)),
        prefixes=prefixes,
        draws_on=(*move.draws_on, qualifier.name),
        edge=_edge(move, qualifier),
        entry=entry.model_copy(update=changes),
        qualifiers=(*move.qualifiers, qualifier.id),
        statuses=move.statuses + _statuses(qualifier),
    )


def _edge(move: Move, qualifier: Qualifier) -> str:
    """A qualifier's hint. One that only adds to the dice or the damage shows in those numbers."""
    q = qualifier
    does_more = q.piercing or q.serial or q.element or q.status or q.target != "foe"
    earlier = move.edge if move.qualifiers else ""
    return f"{earlier} {q.summary if does_more else ''}".strip()


def _statuses(entry: MoveEntry | Qualifier) -> tuple[tuple[str, str], ...]:
    return ((entry.status, entry.status_stat or ""),) if entry.status else ()
