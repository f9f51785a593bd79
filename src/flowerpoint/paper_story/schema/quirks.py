"""Quirks, which sum up a Simple Species or a Simple Technique (tips_for_the_game_master.md)."""

from collections.abc import Iterator
from typing import Annotated, Any, Final, NamedTuple, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from flowerpoint.kernel.models import Line, Model
from flowerpoint.kernel.views import Look

BIG: Final = 2
SMALL: Final = 1
SIZES: Final = {"big": BIG, "small": SMALL, "big_flaws": -BIG, "small_flaws": -SMALL}
"""What a Quirk in each list is worth."""
TITLES: Final = {
    BIG: "Big Quirks", SMALL: "Small Quirks", -BIG: "Big flaws", -SMALL: "Small flaws"
}  # fmt: skip
_MOST = 10


def _one_by_one(value: Any) -> Any:
    """One string may hold several, on lines of their own or between semicolons."""
    if not isinstance(value, str):
        return value
    return [line.strip() for line in value.replace(";", "\n").splitlines() if line.strip()]


_List: TypeAlias = Annotated[
    tuple[Line, ...], Field(max_length=_MOST), BeforeValidator(_one_by_one)
]


class Quirk(NamedTuple):
    text: str
    size: int
    """Its worth, which is below 0 for a flaw."""


class Quirks(Model):
    """A hero's Quirks: traits, which the engine applies, or other words, which the GM does."""

    big: _List = ()
    small: _List = ()
    big_flaws: _List = ()
    small_flaws: _List = ()

    @model_validator(mode="before")
    @classmethod
    def _true_is_none_yet(cls, data: Any) -> Any:
        return {} if data is True else data

    def each(self) -> Iterator[Quirk]:
        for name, size in SIZES.items():
            yield from (Quirk(text, size) for text in getattr(self, name) if text)


class SimpleSpecies(Quirks):
    look: Look = "blob"
