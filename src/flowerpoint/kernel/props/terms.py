"""The names that props can use in one game, and finding those that it does not know."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option, choose
from flowerpoint.kernel.props.written import (
    Consequence,
    Prop,
    SavedCheck,
    Shop,
    Stock,
    Thing,
    Treasure,
)
from flowerpoint.kernel.text import counted


class Ware(NamedTuple):
    """An Item, a Badge or a piece of Gear."""

    id: str
    name: str
    price: int
    summary: str

    def times(self, count: int) -> str:
        return self.name if count == 1 else f"{self.name} ×{count}"


@dataclass(frozen=True, slots=True)
class Terms:
    """A game's words for props, and the names that they can use under its packs."""

    coin: str
    experience: str
    """Both as for one of them."""
    catalogue: Sequence[Option]
    """Every ware. Each id is a name that `ware` reads."""
    ware: Callable[[str], Ware]
    status: Callable[[str, str], object]
    """Both raise InputError for what no pack supplies. A Status is given with its detail."""
    status_hint: str
    status_levels: bool
    soak: str
    """What lessens damage."""
    roll: Field
    """The choice of what is rolled."""
    needs: Field
    """The number that says how hard it is."""

    def coins(self, count: int) -> str:
        return counted(count, self.coin)

    def find(self, name: str) -> Ware | None:
        try:
            return self.ware(name)
        except InputError:
            return None

    def rolled(self, name: str) -> Option:
        return choose(self.roll.options, name, self.roll.label, gm=True)

    def problems(self, prop: Prop) -> Iterator[str]:
        """Whatever a prop names that does nothing in this game, as "field: why"."""
        if isinstance(prop, Shop):
            yield from self._unknown("stock", prop.stock)
            for line in prop.stock:
                if line.price is None and (ware := self.find(line.name)) and not ware.price:
                    yield f"stock: {ware.name} has no listed price, so give it one."
        elif isinstance(prop, Treasure):
            yield from self._unknown("things", prop.things)
        elif isinstance(prop, SavedCheck):
            yield from _refusal("roll", lambda: self.rolled(prop.roll))
            yield from _refusal("needs", lambda: self.needs.read(prop.needs))
            yield from self._of_consequence("failure", prop.failure)
            yield from self._of_consequence("success", prop.success)

    def _of_consequence(self, field: str, consequence: Consequence) -> Iterator[str]:
        yield from self._unknown(f"{field}.things", consequence.things)
        if consequence.status:
            name, detail = consequence.status_and_detail
            yield from _refusal(f"{field}.status", lambda: self.status(name, detail))

    def _unknown(self, field: str, things: Sequence[Thing | Stock]) -> Iterator[str]:
        for thing in things:
            yield from _refusal(field, partial(self.ware, thing.name))


def _refusal(field: str, read: Callable[[], object]) -> Iterator[str]:
    try:
        read()
    except InputError as error:
        yield f"{field}: {error}"
