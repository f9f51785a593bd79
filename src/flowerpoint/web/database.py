"""The connection to SQLite or PostgreSQL: statements, transactions, and failures in plain words."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import Error, connection, transaction

from flowerpoint.web.errors import DISK_FULL, StorageError

_log = logging.getLogger(__name__)

_QUEUE_SECONDS = 20
_sqlite_queue = threading.RLock()

_LOCKED = "Another program has locked the database. Close it, then try again."
_DAMAGED = (
    "The database is damaged. Stop the server, move the flowerpoint.sqlite3 files out of its "
    "data folder, and bring back a backup with `flowerpoint restore`."
)
_UNREACHABLE = "The database cannot be reached. Try again in a moment."
_ADVICE = {
    "is full": DISK_FULL,
    "no space": DISK_FULL,
    "i/o": "The server's disk is full or failing. Free some space on it, then try again.",
    "locked": _LOCKED,
    "lock timeout": _LOCKED,
    "readonly": "The server may not write to its data folder. Allow it, then try again.",
    "malformed": _DAMAGED,
    "not a database": _DAMAGED,
}
"""By what the database's own message holds."""


@contextmanager
def guarded() -> Iterator[None]:
    """Turn a database's failure into a message with a way on."""
    try:
        yield
    except Error as error:
        _log.error("The database failed: %s", error)
        if not connection.in_atomic_block:
            connection.close()
        message = str(error).lower()
        advice = next((text for sign, text in _ADVICE.items() if sign in message), _UNREACHABLE)
        raise StorageError(advice) from None


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's writers poll for its lock and can starve, so here they queue."""
    queued = connection.vendor == "sqlite"
    if queued and not _sqlite_queue.acquire(timeout=_QUEUE_SECONDS):
        raise StorageError("The database is too busy. Try again.")
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _sqlite_queue.release()


@guarded()
def select(sql: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def change(sql: str, *values: Any) -> int:
    """Within a transaction. Returns how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def ping() -> None:
    """Raises `StorageError` unless the tables can be read."""
    select("SELECT 1 FROM web_campaign LIMIT 1")


@guarded()
def shut() -> None:
    """Leave SQLite's one file complete, for whoever copies it once the server has stopped."""
    if connection.vendor == "sqlite":
        select("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
