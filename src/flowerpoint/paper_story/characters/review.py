"""What a reading of a character finds: broken rules, and choices still open."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import Catalog, N_co

T = TypeVar("T")


@dataclass(slots=True)
class Review:
    problems: list[str] = field(default_factory=list)
    to_do: list[str] = field(default_factory=list)

    @property
    def clear(self) -> bool:
        return not (self.problems or self.to_do)

    def read(self, reader: Callable[[str], T], text: str, where: str = "") -> T | None:
        """What `reader` makes of `text`. Its complaint becomes a problem."""
        try:
            return reader(text)
        except InputError as error:
            self.problems.append(f"{where}: {error}" if where else str(error))
            return None

    def find(self, catalog: Catalog[N_co], name: str) -> N_co | None:
        try:
            return catalog[name]
        except InputError as error:
            self.missing(error)
            return None

    def missing(self, error: InputError) -> None:
        self.problems.append(f"{error} If it is homebrew, switch its pack on.")
