"""Keeps a restore from letting in anybody who has been shut out since the backup was made."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.commands import RenewLink, RevokeSeat
from flowerpoint.table.model import GM_SEAT, Seat
from flowerpoint.web import service, store
from flowerpoint.web.models import Campaign, DiscordSeat, Link

_log = logging.getLogger(__name__)


class _Access(NamedTuple):
    """A table's seats, and every key that was ever given out for them."""

    seats: Mapping[str, Seat]
    keys: list[Link | DiscordSeat]

    def opens(self, key: Link | DiscordSeat) -> bool:
        return key.seat in self.seats and self.seats[key.seat].lock == key.lock


@contextmanager
def kept() -> Iterator[None]:
    """Goes around the replacing of tables, within its transaction."""
    present = {table: _access(table) for table in Campaign.objects.values_list("id", flat=True)}
    yield
    for table in present.keys() & Campaign.objects.values_list("id", flat=True):
        if (now := present[table]) and (then := _access(table)):
            _carry_over(table, now, then)
        else:
            _log.warning("Table %s could not be read, so its links are the backup's.", table)


def _access(table: str) -> _Access | None:
    try:
        found = store.newest(table)
    except FlowerpointError:  # Damage is often why a backup is restored.
        return None
    links, members = Link.objects.filter(campaign=table), DiscordSeat.objects.filter(campaign=table)
    return _Access(found[1].seats, [*links, *members]) if found else None


def _carry_over(table: str, now: _Access, then: _Access) -> None:
    """Only a key that has stopped opening counts, as the backup may be the newer of the two."""
    dead = [key for key in now.keys if not now.opens(key)]
    digests = {key.digest for key in dead if isinstance(key, Link)}
    # An earlier restore may have moved a link to another lock.
    moved = [key for key in then.keys if isinstance(key, Link) and key.digest in digests]
    shut = {key.seat for key in (*dead, *moved) if then.opens(key)}
    seats = _shut_out(table, shut, now) if shut else then.seats
    for key in now.keys:
        if now.opens(key):
            if not (key.seat in shut or then.opens(key)):
                continue
            key.lock = seats[key.seat].lock  # Whoever was given the new link keeps it.
        key.save()


def _shut_out(table: str, shut: set[str], now: _Access) -> Mapping[str, Seat]:
    gm = SeatSession(service.TABLES, table, GM_SEAT)
    before = gm.seats_to_share()
    for seat in sorted(shut - {*now.seats}):
        gm.submit(RevokeSeat(seat=seat))
    for unchanged in gm.seats_to_share():
        if unchanged.id in shut and unchanged in before:
            gm.submit(RenewLink(seat=unchanged.id))
    return {seat.id: seat for seat in gm.seats_to_share()}
