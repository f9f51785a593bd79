"""Tables and links in the database. This module is a `session.store.Store`, documented there."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import IntegrityError, connection
from django.db.models.functions import Length
from django.utils import timezone
from pydantic_core import to_json

from flowerpoint.kernel.pictures import DIGEST
from flowerpoint.session.store import (
    Head,
    OvertakenError,
    Record,
    amended_lines,
    new_stamp,
    next_alarm,
)
from flowerpoint.table import saves
from flowerpoint.table.model import LogLine, Seat, Table, World
from flowerpoint.web.database import DamagedError, change, guarded, select, writing
from flowerpoint.web.models import Campaign, Link, LoggedCommand, Picture, Snapshot, StoredContent

_ROWS_PER_READ = 100

# Every command runs these, and the ORM would take ten times as long.
_ADMISSION = """SELECT c.id, l.seat, l.lock, c.stamp
    FROM web_link l JOIN web_campaign c ON c.id = l.campaign_id WHERE l.digest = %s"""
_STAMPS = "SELECT id, stamp FROM web_campaign WHERE id IN ({})"
_ENTRIES = """SELECT seq, events, undone FROM web_row
    WHERE campaign_id = %s AND seq > %s AND seq <= %s ORDER BY seq DESC"""
_REPEATED = """SELECT seq, created FROM web_row
    WHERE campaign_id = %s AND seat = %s AND command_id = %s"""
_MOVE_ON = """UPDATE web_campaign SET title = %s, game = %s, edition = %s, seq = %s, stamp = %s,
    alarm = %s, played = %s WHERE id = %s AND stamp = %s"""
_ADD_ROW = """INSERT INTO web_row
    (campaign_id, seq, format, seat, command_id, command, created, events, undone)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, FALSE)"""
_ADD_SNAPSHOT = """INSERT INTO web_snapshot (campaign_id, seq, "table", shelf)
    VALUES (%s, %s, %s, %s)"""
_DROP_SNAPSHOT = "DELETE FROM web_snapshot WHERE campaign_id = %s AND seq = %s"

# One statement each, so that no other writer comes between its parts.
_SNAPSHOTS = """SELECT c.stamp, s."table", h.content
    FROM web_snapshot s JOIN web_campaign c ON c.id = s.campaign_id
    LEFT JOIN web_shelf h ON h.campaign_id = c.id AND h.digest = s.shelf WHERE c.id = %s"""
_DROP_UNUSED_CONTENT = """DELETE FROM web_shelf WHERE campaign_id = %s
    AND digest NOT IN (SELECT shelf FROM web_snapshot WHERE campaign_id = %s)"""

_ALARMED = "SELECT id FROM web_campaign WHERE alarm <= %s"
_LEFT_OFF = "SELECT seq FROM web_bookmark WHERE campaign_id = %s AND seat = %s"
_MARK_READ = """INSERT INTO web_bookmark (campaign_id, seat, seq)
    SELECT id, %s, %s FROM web_campaign WHERE id = %s
    ON CONFLICT (campaign_id, seat) DO UPDATE SET seq = excluded.seq
    WHERE web_bookmark.seq < excluded.seq"""


class Admission(NamedTuple):
    """What a token's hash opens, and the table's newest row."""

    table_id: str
    seat: str
    lock: str
    stamp: str


class Summary(NamedTuple):
    """A table as lists show it."""

    id: str
    title: str
    game: str
    edition: str
    played: datetime


@guarded()
def create(
    table_id: str, table: Table, history: Sequence[Sequence[LogLine]], pictures: Mapping[str, bytes]
) -> None:
    with writing():
        Campaign.objects.create(id=table_id, **_campaign_columns(table), played=timezone.now())
        for seq, entries in enumerate(history, 1):
            _add_row(table_id, seq, Record("", str(seq), "", "", entries, {}))
        _add_snapshot(table_id, table, _store_content(table_id, table))
        _add_pictures(table_id, pictures)


@guarded()
def append(table_id: str, head: Head, before: Table, after: Table, record: Record) -> Head:
    columns, digest = _campaign_columns(after, head.stamp), head.content_digest
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    old, new = before.world, after.world
    try:
        with writing():
            if not change(_MOVE_ON, *columns.values(), now, table_id, head.stamp):
                raise OvertakenError
            _add_row(table_id, after.seq, record)
            for seq, lines in record.amended.items():
                _amend_row(table_id, seq, lines)
            for seq, undone in record.struck.items():
                LoggedCommand.objects.filter(campaign_id=table_id, seq=seq).update(undone=undone)
            for seq in before.saves_needed - after.saves_needed:
                change(_DROP_SNAPSHOT, table_id, seq)
            if digest is None or _content_of(old) != _content_of(new):
                digest = _store_content(table_id, after)
            _add_snapshot(table_id, after, digest)
            _add_pictures(table_id, record.pictures.added)
            if dropped := record.pictures.dropped:
                Picture.objects.filter(campaign_id=table_id, digest__in=dropped).delete()
    except IntegrityError:
        raise OvertakenError from None
    return Head(str(columns["stamp"]), digest)


@guarded()
def delete(table_id: str) -> None:
    with writing():
        Campaign.objects.filter(id=table_id).delete()


def newest(table_id: str) -> tuple[Head, Table] | None:
    for stamp, table, content in select(f"{_SNAPSHOTS} AND s.seq = c.seq", table_id):
        return Head(stamp), _read_snapshot(table, content)
    return None


def earlier(table_id: str, seq: int) -> Table | None:
    for _, table, content in select(f"{_SNAPSHOTS} AND s.seq = %s", table_id, seq):
        return _read_snapshot(table, content)
    return None


def repeated(table_id: str, seat: str, command_id: str) -> tuple[int, str] | None:
    return next(iter(select(_REPEATED, table_id, seat, command_id)), None)


def entries(table_id: str, after: int, up_to: int) -> Iterator[list[LogLine]]:
    while up_to > after:
        page = select(_ENTRIES, table_id, max(after, up_to - _ROWS_PER_READ), up_to)
        for seq, events, undone in page:
            yield saves.load_entries(_parsed(events), seq, undone=undone)
        up_to -= _ROWS_PER_READ


@guarded()
def add_link(table_id: str, seat: Seat, digest: str) -> None:
    if not Link.objects.filter(digest=digest).exists():
        link = Link(digest=digest, campaign_id=table_id, seat=seat.id, lock=seat.lock)
        with writing():
            Link.objects.bulk_create([link], ignore_conflicts=True)


def admission(digest: str) -> Admission | None:
    return next((Admission(*link) for link in select(_ADMISSION, digest)), None)


def stamps(table_ids: Iterable[str]) -> dict[str, str]:
    ids = [*table_ids]
    return dict(select(_STAMPS.format(", ".join(["%s"] * len(ids))), *ids)) if ids else {}


def alarmed(now: int) -> list[str]:
    return [table_id for (table_id,) in select(_ALARMED, now)]


def left_off(table_id: str, seat: str) -> int:
    return next((seq for (seq,) in select(_LEFT_OFF, table_id, seat)), 0)


@guarded()
def mark_read(table_id: str, seat: str, seq: int) -> None:
    with writing():
        change(_MARK_READ, seat, seq, table_id)


@guarded()
def picture(table_id: str, digest: str) -> bytes | None:
    found = Picture.objects.filter(campaign_id=table_id, digest=digest).first()
    return bytes(found.data) if found else None


@guarded()
def picture_sizes(table_id: str) -> dict[str, int]:
    return dict(Picture.objects.filter(campaign_id=table_id).values_list("digest", Length("data")))


@guarded()
def digests_saved(table_id: str) -> set[str]:
    snapshots = Snapshot.objects.filter(campaign_id=table_id)
    shelves = StoredContent.objects.filter(
        campaign_id=table_id, digest__in=snapshots.values("content_digest")
    )
    texts = chain(
        snapshots.values_list("table", flat=True).iterator(1),
        shelves.values_list("content", flat=True).iterator(1),
    )
    return {digest for text in texts for digest in DIGEST.findall(text)}


def _add_pictures(table_id: str, pictures: Mapping[str, bytes]) -> None:
    for digest, data in pictures.items():
        Picture.objects.create(campaign_id=table_id, digest=digest, data=data)


@guarded()
def summaries(table_ids: Iterable[str] | None = None) -> list[Summary]:
    """Some tables, or all, the latest played first."""
    found = Campaign.objects.order_by("-played")
    if table_ids is not None:
        found = found.filter(id__in=table_ids)
    return [Summary(*row) for row in found.values_list(*Summary._fields)]


def _campaign_columns(table: Table, last_stamp: str = "") -> dict[str, object]:
    """A table's columns in `Campaign`, with a new stamp, in the order of `_MOVE_ON`."""
    return {
        "title": table.title,
        "game": table.game,
        "edition": table.world.edition,
        "seq": table.seq,
        "stamp": new_stamp(last_stamp),
        "alarm": next_alarm(table),
    }


def _add_row(table_id: str, seq: int, record: Record) -> None:
    command = (record.seat, record.command_id, record.command, record.created)
    events = _json(saves.dump_entries(record.entries))
    change(_ADD_ROW, table_id, seq, saves.newest_format(), *command, events)


def _amend_row(table_id: str, seq: int, lines: Sequence[LogLine]) -> None:
    row = LoggedCommand.objects.filter(campaign_id=table_id, seq=seq)
    stored = saves.load_entries(_parsed(row.get().events), seq)
    row.update(events=_json(saves.dump_entries(amended_lines(stored, lines))))


def _content_of(world: World) -> tuple[object, ...]:
    """What is stored apart from a snapshot, in a form in which order counts."""
    return [*world.packs.items()], [*world.scenes.items()]


def _store_content(table_id: str, table: Table) -> str:
    """Store the packs and scenes, and drop old ones. Returns their digest, if any."""
    if not (table.world.packs or table.world.scenes):
        return ""
    world = saves.dump(table)["world"]
    content = _json({"packs": world["packs"], "scenes": world["scenes"]})
    digest = hashlib.sha256(content.encode()).hexdigest()
    if not StoredContent.objects.filter(campaign_id=table_id, digest=digest).exists():
        change(_DROP_UNUSED_CONTENT, table_id, table_id)
        StoredContent.objects.create(campaign_id=table_id, digest=digest, content=content)
    return digest


def _add_snapshot(table_id: str, table: Table, digest: str) -> None:
    rest = replace(table, world=replace(table.world, packs={}, scenes={}))
    change(_ADD_SNAPSHOT, table_id, table.seq, saves.dump_text(rest), digest)


def _read_snapshot(snapshot: str, content: str | None) -> Table:
    doc = _parsed(snapshot)
    if content:
        doc["world"] |= _parsed(content)
    return saves.load(doc, "This table")


def _json(value: object) -> str:
    return to_json(value).decode()


def _parsed(stored: str) -> Any:
    try:
        return json.loads(stored)
    except ValueError:  # The database does not notice damage within a value.
        raise DamagedError from None
