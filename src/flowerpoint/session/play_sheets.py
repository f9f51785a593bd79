"""A sheet that plays: a table of one hero and one seat, for a game that is run elsewhere."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from flowerpoint.games import written_for
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.packs import Pack
from flowerpoint.session.seat import SeatSession
from flowerpoint.session.tables import Tables
from flowerpoint.table.bestiary import without_enemies
from flowerpoint.table.model import RESULT, LogLine, Origin
from flowerpoint.table.views import CharacterView

ID_PREFIX: Final = "sheet"
"""Begins the id of a sheet's table, so that lists need not open tables to tell them apart."""
_PLACE_LENGTH = 300
_LINES_READ = 80
_BOOKKEEPING = ("table", "undo")


@dataclass(frozen=True, slots=True)
class Hero:
    """A hero to make a sheet of, with the rules that it is played by."""

    file: Doc
    place: str = ""
    """As in `Origin`."""
    packs: Sequence[Pack] = ()
    options: Doc = field(default_factory=dict)
    table: str = ""
    """As in `Origin`."""

    @property
    def origin(self) -> Origin:
        at_most(len(self.place), _PLACE_LENGTH, "characters in the name of a hero's place")
        return Origin(self.place, _digest(self.file), self.table)


@dataclass(frozen=True, slots=True)
class Result:
    """What came of one action."""

    seq: int
    lines: tuple[LogLine, ...]

    @property
    def text(self) -> str:
        """The result as plain text, for a chat."""
        return "\n".join(_in_words(line) for line in self.lines)


def is_sheet(table_id: str) -> bool:
    return table_id.startswith(ID_PREFIX)


def hero_at(session: SeatSession, character: str) -> Hero:
    """A hero that a seat plays at a table, with as much of its homebrew as the seat may read."""
    builder, packs = session.builder(character), session.packs
    if session.seat.role != "gm":
        packs = [*map(without_enemies, packs)]
    if written_for(builder.file, builder.sheet.name)[1] != session.game.edition:
        raise InputError(f"First bring {builder.sheet.name} to this table's edition.")
    options = {option.id: option.default for option in session.rules().options}
    place = f"table/{session.table_id}/{character}"
    return Hero(session.packed(builder.file), place, packs, options, session.title)


def hero_of(sheet: SeatSession) -> CharacterView:
    hero = next((each for each in sheet.view().characters if each.in_party), None)
    if hero is None:
        raise InputError("This sheet has no hero that can be shown.")
    return hero


def origin_of(tables: Tables, table_id: str) -> Origin:
    return tables.current(table_id).loaded.table.origin or Origin()


def is_of(tables: Tables, sheet: SeatSession, hero: Hero) -> bool:
    """Whether a sheet is this hero's: made from its place or its file, or the file's source."""
    made_from, given = origin_of(tables, sheet.table_id), hero.origin
    if (given.place and given.place == made_from.place) or given.digest == made_from.digest:
        return True
    return _digest(sheet.packed(sheet.builder(hero_of(sheet).id).file)) == given.digest


def results(sheet: SeatSession) -> list[Result]:
    """The latest results that stand, the newest first."""
    return [result for result in _results(sheet.log(limit=_LINES_READ)) if result.lines]


def _results(log: Sequence[LogLine]) -> Iterator[Result]:
    lines: list[LogLine] = []
    for line in reversed(log):
        if line.undone or line.event.kind in _BOOKKEEPING:
            continue
        if line.event.kind == RESULT:
            yield Result(line.seq, tuple(reversed(lines)))
            lines = []
        else:
            lines.append(line)


def _in_words(line: LogLine) -> str:
    faces = " ".join(map(str, line.event.faces))
    return f"{line.event.text} [{faces}]" if faces else line.event.text


def _digest(file: Doc) -> str:
    return hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()
