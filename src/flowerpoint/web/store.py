"""Tables in the database: append a row, read the newest snapshot, read the log."""

import hashlib
import json
import logging
import secrets
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import Error, IntegrityError, connection, transaction
from django.utils import timezone
from pydantic_core import to_json

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.table import saves
from flowerpoint.table.model import Entry, Seat, Table
from flowerpoint.web.errors import StorageError
from flowerpoint.web.models import Campaign, Link, Row, Shelf, Snapshot

_log = logging.getLogger(__name__)
_SHELVED = ("packs", "fights")
_PAGE = 100
_QUEUE_SECONDS = 20
_queue = threading.RLock()
_ADVICE = {
    "full": "The server's disk is full. Free some space on it, then try again.",
    "no space": "The server's disk is full. Free some space on it, then try again.",
    "i/o": "The server's disk is full or failing. Free some space on it, then try again.",
    "locked": "Another program has locked the database. Close it, then try again.",
    "readonly": "The server may not write to its data folder. Allow it, then try again.",
}

# Every command runs these, and the ORM would take ten times as long.
_ADMISSION = """SELECT c.id, l.seat, l.lock, c.stamp
    FROM web_link l JOIN web_campaign c ON c.id = l.campaign_id WHERE l.digest = %s"""
_ENTRIES = """SELECT seq, events, undone FROM web_row
    WHERE campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq DESC"""
_REPEATED = """SELECT seq, created FROM web_row
    WHERE campaign_id = %s AND seat = %s AND command_id = %s"""
_SHELF = "SELECT 1 FROM web_shelf WHERE campaign_id = %s AND digest = %s"
_MOVE_ON = """UPDATE web_campaign SET title = %s, game = %s, edition = %s, seq = %s, stamp = %s,
    played = %s WHERE id = %s AND stamp = %s"""
_ADD_ROW = """INSERT INTO web_row
    (campaign_id, seq, format, seat, command_id, command, created, events, undone)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, FALSE)"""
_ADD_SNAPSHOT = """INSERT INTO web_snapshot (campaign_id, seq, "table", shelf)
    VALUES (%s, %s, %s, %s)"""
_DROP_SNAPSHOT = "DELETE FROM web_snapshot WHERE campaign_id = %s AND seq = %s"


class OvertakenError(Exception):
    """Another command took this row first. Reload and try again."""


class Admission(NamedTuple):
    """What a token's hash opens, and the table's newest row."""

    table_id: str
    seat: str
    lock: str
    stamp: str


class Summary(NamedTuple):
    id: str
    title: str
    game: str
    edition: str
    played: datetime


@dataclass(frozen=True, slots=True)
class Record:
    """What a row says of its command."""

    seat: str
    command_id: str
    command: str
    created: str
    entries: Sequence[Entry]
    struck: Mapping[int, bool]


@contextmanager
def guarded() -> Iterator[None]:
    """Turn a database's failure into a message with a way on."""
    try:
        yield
    except Error as error:
        _log.error("The database failed: %s", error)
        if not connection.in_atomic_block:
            connection.close()
        advice = next(
            (text for sign, text in _ADVICE.items() if sign in str(error).lower()),
            "The database cannot be reached. Try again in a moment.",
        )
        raise StorageError(f"{advice} The table is as it was.") from None


@contextmanager
def _writing() -> Iterator[None]:
    """A transaction. SQLite's writers poll for its lock and can starve, so here they queue."""
    queued = connection.vendor == "sqlite"
    if queued and not _queue.acquire(timeout=_QUEUE_SECONDS):
        raise StorageError("The database is too busy. Try again. The table is as it was.")
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _queue.release()


@guarded()
def ping() -> None:
    Campaign.objects.exists()


@guarded()
def shut() -> None:
    """Leave SQLite's one file complete, for whoever copies it once the server has stopped."""
    if connection.vendor == "sqlite":
        _select("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()


@guarded()
def create(table_id: str, table: Table, history: Sequence[Sequence[Entry]], digest: str) -> None:
    """A new table, its log so far in one row for each `seq`, and the link of its first seat."""
    with _writing():
        Campaign.objects.create(id=table_id, **_summary(table), played=timezone.now())
        for seq, entries in enumerate(history, 1):
            _add_row(table_id, seq, Record("", str(seq), "", "", entries, {}))
        _snapshot(table_id, table)
        add_link(table_id, next(iter(table.seats.values())), digest)


@guarded()
def append(table_id: str, stamp: str, before: Table, after: Table, record: Record) -> str:
    """Commit one command on top of the row with `stamp`. Returns the new stamp."""
    summary = _summary(after)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    try:
        with _writing():
            if not _change(_MOVE_ON, *summary.values(), now, table_id, stamp):
                raise OvertakenError
            _add_row(table_id, after.seq, record)
            _snapshot(table_id, after)
            for seq, undone in record.struck.items():
                Row.objects.filter(campaign_id=table_id, seq=seq).update(undone=undone)
            for seq in _reachable(before) - _reachable(after):
                _change(_DROP_SNAPSHOT, table_id, seq)
    except IntegrityError:
        raise OvertakenError from None
    return str(summary["stamp"])


@guarded()
def newest(table_id: str) -> tuple[str, Table] | None:
    """A table as it stands, with its stamp."""
    rows = Snapshot.objects.filter(campaign_id=table_id).order_by("-seq")
    found = rows.values_list("campaign__stamp", "table", "shelf").first()
    return found and (found[0], _table(table_id, *found[1:]))


@guarded()
def earlier(table_id: str, seq: int) -> Table:
    rows = Snapshot.objects.filter(campaign_id=table_id, seq=seq)
    for table, shelf in rows.values_list("table", "shelf"):
        return _table(table_id, table, shelf)
    raise RefusedError("The table has moved on. Try again.")


def repeated(table_id: str, seat: str, command_id: str) -> tuple[int, str] | None:
    """The `seq` and `created` of a command that the table has already taken."""
    return next(iter(_select(_REPEATED, table_id, seat, command_id)), None)


def entries(table_id: str, after: int, up_to: int) -> Iterator[list[Entry]]:
    """The log of each row in a range, newest row first."""
    while up_to > after:
        page = _select(_ENTRIES, table_id, max(after, up_to - _PAGE), up_to)
        for seq, events, undone in page:
            yield saves.load_entries(json.loads(events), seq, undone=undone)
        up_to -= _PAGE


@guarded()
def add_link(table_id: str, seat: Seat, digest: str) -> None:
    if not Link.objects.filter(digest=digest).exists():
        link = Link(digest=digest, campaign_id=table_id, seat=seat.id, lock=seat.lock)
        with _writing():
            Link.objects.bulk_create([link], ignore_conflicts=True)


def admission(digest: str) -> Admission | None:
    return next((Admission(*link) for link in _select(_ADMISSION, digest)), None)


@guarded()
def stamps(table_ids: Iterable[str]) -> dict[str, str]:
    return dict(Campaign.objects.filter(id__in=table_ids).values_list("id", "stamp"))


@guarded()
def summaries(table_ids: Iterable[str] | None = None) -> list[Summary]:
    """Some tables, or all, the latest played first."""
    found = Campaign.objects.order_by("-played")
    if table_ids is not None:
        found = found.filter(id__in=table_ids)
    return [Summary(*row) for row in found.values_list(*Summary._fields)]


@guarded()
def _select(sql: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def _change(sql: str, *values: Any) -> int:
    """How many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)


def _summary(table: Table) -> dict[str, object]:
    """In the order of `_MOVE_ON`."""
    return {
        "title": table.title,
        "game": table.game,
        "edition": table.world.edition,
        "seq": table.seq,
        "stamp": secrets.token_hex(8),
    }


def _add_row(table_id: str, seq: int, record: Record) -> None:
    command = (record.seat, record.command_id, record.command, record.created)
    events = _text(saves.dump_entries(record.entries))
    _change(_ADD_ROW, table_id, seq, saves.newest_format(), *command, events)


def _snapshot(table_id: str, table: Table) -> None:
    doc = saves.dump(table)
    shelved = {name: doc["world"].pop(name) for name in _SHELVED}
    digest = ""
    if any(shelved.values()):
        content = _text(shelved)
        digest = hashlib.sha256(content.encode()).hexdigest()
        if not _select(_SHELF, table_id, digest):
            Shelf.objects.create(campaign_id=table_id, digest=digest, content=content)
    _change(_ADD_SNAPSHOT, table_id, table.seq, _text(doc), digest)


def _table(table_id: str, text: str, shelf: str) -> Table:
    doc = json.loads(text)
    if shelf:
        doc["world"] |= json.loads(Shelf.objects.get(campaign_id=table_id, digest=shelf).content)
    return saves.load(doc, "This table")


def _reachable(table: Table) -> set[int]:
    return {table.seq, *table.past, *(undone.seq for undone in table.future)}


def _text(value: object) -> str:
    return to_json(value).decode()
