"""The tables that this process holds open, so that a request need not run their steps again."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from flowerpoint.table.model import Entry
from flowerpoint.table.sitting import Sitting, open_table
from flowerpoint.web import store
from flowerpoint.web.errors import NoSeatError

_MOST_TABLES = 256


class Held(NamedTuple):
    """An opened table. It is good for as long as `head` is its newest row."""

    head: store.Head
    sitting: Sitting
    news: Sequence[Entry] | None = None
    """The lines of its newest command, if this process took that command."""


_tables: OrderedDict[str, Held] = OrderedDict()
_lock = threading.Lock()


def get(table_id: str) -> Held | None:
    """It may be out of date, which its stamp shows."""
    return _tables.get(table_id)


def load(table_id: str) -> Held:
    """Open the table afresh from the database."""
    found = store.newest(table_id)
    if found is None:
        raise NoSeatError
    head, table = found
    return hold(table_id, Held(head, open_table(table)))


def hold(table_id: str, held: Held) -> Held:
    with _lock:
        _tables[table_id] = held
        _tables.move_to_end(table_id)
        if len(_tables) > _MOST_TABLES:
            _tables.popitem(last=False)
    return held
