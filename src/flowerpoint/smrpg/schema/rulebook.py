"""The content and table options in force, and how one character's own entries are found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.smrpg.schema.entries import Gear, Homemade, Refinement, split_gear
from flowerpoint.smrpg.schema.options import TableOptions
from flowerpoint.smrpg.schema.vocabulary import Effect

E = TypeVar("E", bound=Entry)

_DOUBLINGS = 8
"""A price stops doubling after this many refinements."""


@dataclass(frozen=True, slots=True, eq=False)
class Rulebook:
    library: Library
    options: TableOptions


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece of gear with its refinements."""

    gear: Gear
    refinements: tuple[Refinement, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(entry.name for entry in self._entries)

    @property
    def summary(self) -> str:
        return " ".join(entry.summary for entry in reversed(self._entries)).strip()

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for entry in self._entries for effect in entry.effects)

    @property
    def element(self) -> str:
        return next((entry.element for entry in self.refinements if entry.element), "")

    @property
    def price(self) -> int:
        """The piece's price, which each refinement doubles (CU-1)."""
        return self.gear.price << min(len(self.refinements), _DOUBLINGS)

    @property
    def _entries(self) -> tuple[Gear | Refinement, ...]:
        return (*self.refinements, self.gear)


class EntryFinder:
    """Finds entries among a character's own and then in the library, noting what is missing."""

    def __init__(self, rules: Rulebook, own: Homemade) -> None:
        self.rules = rules
        self.own = own
        self.missing: dict[str, None] = {}

    def find(self, kind: type[E], name: str) -> E | None:
        own: dict[str, E] = getattr(self.own, kind.kind, {})
        for entry in own.values():
            if key(name) in (key(entry.id), key(entry.name)):
                return entry
        return self.rules.library.of(kind).find(name)

    def key_of(self, kind: type[Entry], name: str) -> str:
        """What all the names of one entry have in common, its earlier ones too."""
        return key(entry.id if (entry := self.find(kind, name)) else name)

    def is_among(self, kind: type[Entry], name: str, names: Iterable[str]) -> bool:
        """Whether any of `names` means the same entry as `name`."""
        return self.key_of(kind, name) in (self.key_of(kind, each) for each in names)

    def all(self, kind: type[E]) -> list[E]:
        own: dict[str, E] = getattr(self.own, kind.kind, {})
        return [*(e for e in self.rules.library.of(kind) if e.id not in own), *own.values()]

    def each(self, kind: type[E], names: tuple[str, ...], field: str) -> list[E]:
        """The entries that exist. The others are noted against `field`."""
        found = []
        for name in filter(None, names):
            try:
                found.append(self.find(kind, name) or self.rules.library.of(kind)[name])
            except InputError as error:
                self.missing[f"{field}: {error}"] = None
        return found

    def piece(self, name: str) -> Piece:
        return Piece(*split_gear(name, self.rules.library, self.own))

    def pieces(self, names: tuple[str, ...], field: str = "gear") -> list[Piece]:
        found = []
        for name in filter(None, names):
            try:
                found.append(self.piece(name))
            except InputError as error:
                self.missing[f"{field}: {error}"] = None
        return found
