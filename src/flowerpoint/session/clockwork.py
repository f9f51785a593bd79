"""Gives the reminders and keeps the deadlines that have come due, with nobody at the table."""

import logging
from collections.abc import Container, Iterable
from contextlib import suppress

from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.seat import SeatSession
from flowerpoint.session.tables import Tables
from flowerpoint.table.by_post.deadlines import GRACE
from flowerpoint.table.commands import KeepDeadlines
from flowerpoint.table.errors import StaleError
from flowerpoint.table.model import GM_SEAT

_log = logging.getLogger(__name__)


def keep_deadlines(tables: Tables, but: Container[str] = ()) -> None:
    """Call it now and then, from any number of processes.

    It is a command like any other, so whoever loses the race for a table finds nothing left due.
    """
    due = tables.store.alarmed(int(tables.clock()))
    _submit(tables, [table_id for table_id in due if table_id not in but], KeepDeadlines())


def give_grace(tables: Tables) -> None:
    """Call it first after a time in which players could not answer."""
    _submit(tables, tables.store.alarmed(int(tables.clock()) + GRACE), KeepDeadlines(back=True))


def _submit(tables: Tables, table_ids: Iterable[str], command: KeepDeadlines) -> None:
    for table_id in table_ids:
        try:
            with suppress(StaleError, NoSeatError):
                SeatSession(tables, table_id, GM_SEAT).submit(command)
        except FlowerpointError as error:
            _log.error("The deadline at table %s could not be kept. %s", table_id, error)
