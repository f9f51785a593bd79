"""Names match whatever their letter case, spacing, accents, hyphens, number or usual spelling."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from flowerpoint.kernel import work
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import excerpt, listed

T = TypeVar("T")

_FEW = 9
_LONG = 9
_ALIKE = 60
"""In percent. At or under this, a guess misleads: "damage" is 60% like "name"."""
_USUAL = {
    "atk": "attack", "def": "defense", "defence": "defense", "dmg": "damage", "armour": "armor",
    "immunity": "immune", "resistance": "resist", "resistant": "resist", "lvl": "level",
}  # fmt: skip
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """`"Para Koopa!"` gives `"para-koopa"`: the form that ids take."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", bare.casefold())))


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return slug(name).replace("-", "")


def usual(name: str) -> str:
    """Its slug, in the usual spelling: "Max DEF" gives `max-defense`."""
    return "-".join(_USUAL.get(word, word) for word in slug(name).split("-"))


@lru_cache(maxsize=8192)
def meanings(name: str) -> tuple[str, ...]:
    """The keys that `name` may stand for, its own first: "Fuzzies" may be `fuzzy`."""
    *first, last = slug(name).split("-")
    singulars = (last.removesuffix(end) + one for end, one in _PLURALS if last[2:].endswith(end))
    forms = ([*first, word] for word in (last, *singulars))
    keys = (
        "".join(spelt.get(word, word) for word in words)
        for words in forms
        for spelt in ({}, _USUAL)
    )
    return tuple(dict.fromkeys(keys))


def look_up(name: str, by_key: Mapping[str, T]) -> T | None:
    """The value under the first key that `name` may stand for."""
    for meaning in meanings(name):
        if meaning in by_key:
            return by_key[meaning]
    return None


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id made from `name` that is safe in a URL and not yet `taken`."""
    stem = re.sub("[^a-z0-9-]", "", slug(name))[:30].strip("-") or "fighter"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def nearest(name: str, known: Iterable[str]) -> str | None:
    from rapidfuzz import fuzz, process  # Slow to import, and only errors need it.

    names = list(known)
    work.spend(3 * len(names), "names that match nothing")
    match = process.extractOne(name[:100], names, scorer=fuzz.ratio, processor=key)
    return match[0] if match and match[1] > _ALIKE else None


def slip_for(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` spells but for one slip, or two in a long word."""
    typed = key(name[:100])
    edits = 1 if len(typed) < _LONG else 2
    alike = [w for w in known if key(w)[:1] == typed[:1] and abs(len(key(w)) - len(typed)) <= edits]
    if not alike:
        return None
    from rapidfuzz import process  # Slow to import, and most names come near nothing.
    from rapidfuzz.distance import OSA

    found = process.extractOne(typed, alike, scorer=OSA.distance, processor=key, score_cutoff=edits)
    return found[0] if found and found[1] else None


def book_word(name: str, known: Collection[str], others: Mapping[str, str]) -> str | None:
    """The one of `known` that a free word comes near, if it is not one of them itself.

    `others` gives, by key, the book's word for each word that people use in its place.
    """
    by_key = {key(word): word for word in known}
    if look_up(name, by_key):
        return None
    within = (look_up(word, by_key | dict(others)) for word in slug(name).split("-"))
    return next(filter(None, within), None) or slip_for(name, known)


def unknown(what: str, name: str, known: Iterable[str], *, samples: int = 5) -> InputError:
    """The error for a name that matches nothing, with the nearest spelling or else `samples`."""
    names = list(known)
    message = f"There is no {what} called {excerpt(name)}." if name else f"No {what} is chosen."
    if guess := nearest(name, names):
        message += f" Did you mean {guess}?"
    if 0 < len(names) <= (_FEW if guess else max(_FEW, samples)):
        message += f" Choose from {listed(names, 'or')}."
    elif names and not guess:
        message += f" Some that exist: {', '.join(names[:samples])}."
    return InputError(message)


def match(what: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells."""
    names = list(known)
    found = look_up(name, {key(candidate): candidate for candidate in reversed(names)})
    if found is None:
        raise unknown(what, name, names)
    return found


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


N_co = TypeVar("N_co", bound=Named, covariant=True)


class Dormant(NamedTuple):
    """An entry that only a pack which is switched off has."""

    name: str
    pack: str

    @property
    def error(self) -> InputError:
        return InputError(f"{self.name} is in the pack {self.pack}, which is off.")


class Catalog(Generic[N_co]):
    """Entries of one kind, in order, found by id, name or alias."""

    def __init__(
        self, what: str, entries: Iterable[N_co], dormant: Mapping[str, Dormant] | None = None
    ) -> None:
        self.what = what
        self._dormant = dormant or {}
        self._by_id = {entry.id: entry for entry in entries}
        self._by_key = {key(alias): entry for entry in self for alias in entry.aliases}
        self._by_key |= {key(name): entry for entry in self for name in (entry.name, entry.id)}

    def find(self, name: str) -> N_co | None:
        return self._by_id.get(name) or look_up(name, self._by_key)

    def dormant(self, name: str) -> Dormant | None:
        return look_up(name, self._dormant) if self._dormant and name not in self else None

    def __getitem__(self, name: str) -> N_co:
        entry = self.find(name)
        if entry is None:
            if dormant := self.dormant(name):
                raise dormant.error
            raise unknown(self.what, name, (entry.name for entry in self))
        return entry

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __iter__(self) -> Iterator[N_co]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)


def namesakes(names: Iterable[str]) -> list[str]:
    """A warning for each name that several fighters have."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(name.casefold(), []).append(name)
    return [
        f"{len(same)} fighters are called {same[0]}. Rename one, or the log cannot tell them apart."
        for same in alike.values()
        if len(same) > 1
    ]
