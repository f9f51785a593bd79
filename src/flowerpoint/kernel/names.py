"""Names match whatever their letter case, spacing, accents or hyphens."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import excerpt, listed

_FEW = 9
_ALIKE = 60
"""In percent. At or under this, a guess misleads: "damage" is 60% like "name"."""


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """`"Para Koopa!"` gives `"para-koopa"`: the form that ids take."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", bare.casefold())))


def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return slug(name).replace("-", "")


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

    match = process.extractOne(name[:100], list(known), scorer=fuzz.ratio, processor=key)
    return match[0] if match and match[1] > _ALIKE else None


def unknown(what: str, name: str, known: Iterable[str], *, samples: int = 5) -> InputError:
    """The error for a name that matches nothing, with the nearest spelling or else `samples`."""
    names = list(known)
    message = f"There is no {what} called {excerpt(name)}."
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
    wanted = key(name)
    for candidate in names:
        if key(candidate) == wanted:
            return candidate
    raise unknown(what, name, names)


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


N_co = TypeVar("N_co", bound=Named, covariant=True)


class Catalog(Generic[N_co]):
    """Entries of one kind, in order, found by id, name or alias."""

    def __init__(self, what: str, entries: Iterable[N_co]) -> None:
        self.what = what
        self._by_id = {entry.id: entry for entry in entries}
        self._by_key = {key(alias): entry for entry in self for alias in entry.aliases}
        self._by_key |= {key(name): entry for entry in self for name in (entry.name, entry.id)}

    def find(self, name: str) -> N_co | None:
        return self._by_id.get(name) or self._by_key.get(key(name))

    def __getitem__(self, name: str) -> N_co:
        entry = self.find(name)
        if entry is None:
            raise unknown(self.what, name, (entry.name for entry in self))
        return entry

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __iter__(self) -> Iterator[N_co]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)
