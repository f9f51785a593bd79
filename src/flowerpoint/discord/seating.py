"""Ties a channel to a table, and a member to a seat."""

from collections import Counter
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from flowerpoint.discord.markup import clip
from flowerpoint.discord.posted import Posted
from flowerpoint.discord.screens import Route, mark
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.names import key
from flowerpoint.session import adventures, new_tables
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.seat import SeatSession
from flowerpoint.table import commands
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.model import GM_SEAT, INVITATION, TV_SEAT
from flowerpoint.web import discord_links, rates, service, store

_LINES_RECALLED = 10
"""How much of its log a table's new channel begins with."""


class Member(NamedTuple):
    """Somebody in a channel."""

    id: int
    name: str
    channel: int
    server: int = 0
    roles: tuple[int, ...] = ()
    manages: bool = False
    """They may manage the server."""
    now: int = 0
    """An id of Discord's from this moment. Any later message has a higher one."""


def session(table: str, seat: str = TV_SEAT, lock: str | None = None) -> SeatSession:
    return SeatSession(service.TABLES, table, seat, lock)


def visit(member: Member) -> Visit:
    """The channel's table from the member's seat, or as the TV sees it if they have none."""
    table = discord_links.table_in(member.channel)
    if table is None:
        raise RefusedError("This channel has no table. Start one with /table new.")
    if seat := discord_links.seats(table).get(member.id):
        with suppress(NoSeatError):
            return Visit(session(table, *seat))
    return Visit(session(table))


def require_same_table(here: Visit, route: Route) -> None:
    if route.table != here.session.table_id:
        raise StaleError("That button is from a table that has left this channel.")


def is_asked(here: Visit, question: str) -> bool:
    """Whether anybody is asked the question with this mark. Only the wording of a refusal tells."""
    asked = session(here.session.table_id, GM_SEAT).view().questions
    return any(mark(each.id) == question for each in asked)


def join(member: Member) -> Visit:
    """Seat a member, unless they have a seat. One whom the GM has shut out needs a link."""
    here = visit(member)
    if here.seated:
        return here
    if member.id in discord_links.seats(here.session.table_id):
        raise ForbiddenError(
            "Your seat was removed, or its link replaced. Ask the GM for a link, and give it to "
            "/table link."
        )
    return _take_new_seat(member, session(here.session.table_id, INVITATION))


def _take_new_seat(member: Member, invitation: SeatSession) -> Visit:
    seats = session(invitation.table_id, GM_SEAT).seats_to_share()
    taken = {key(seat.name) or seat.name for seat in seats}
    own = clip(member.name, limits.NAME - 3) or "Player"
    names = (f"{own} {number}" if number > 1 else own for number in count(1))
    name = next(name for name in names if (key(name) or name) not in taken)
    service.submit(invitation, commands.Join(name=name))
    discord_links.seat(member.id, invitation)
    return Visit(invitation)


def new_table(member: Member, game: str, example: str, title: str, edition: str) -> Visit:
    if bool(game) == bool(example):
        raise InputError("Choose either a game, for an empty table, or an example.")
    _require_free_channel(member)
    rates.NEW_TABLES.spend(f"discord/{member.server}")
    if adventure := adventures.bundled().get(example):
        gm = new_tables.from_adventure(service.TABLES, adventure, example, title)
        return _open_channel(member, gm)
    start = new_tables.from_example if example else new_tables.empty
    return _open_channel(member, start(service.TABLES, example or game, title, edition))


def link(member: Member, given: str) -> Visit:
    """Seat a member by a browser's link, or bring a table here by its GM's link or its id."""
    if given in own_tables(member):
        offered = session(given, GM_SEAT)
    else:
        offered = service.by_token(given.strip().strip("<>").rpartition("#")[2])
    role = offered.seat.role
    if discord_links.table_in(member.channel) != offered.table_id:
        if role != "gm":
            raise ForbiddenError("Only the GM's link brings a table to a channel.")
        _require_free_channel(member)
        return _open_channel(member, offered)
    if role == "tv":
        raise InputError("That is the TV's link, which seats nobody.")
    if role == "guest":
        here = visit(member)
        return here if here.seated else _take_new_seat(member, offered)
    discord_links.seat(member.id, offered)
    return Visit(offered)


def own_tables(member: Member) -> dict[str, str]:
    """A label for each table whose GM the member is, by its id. The latest played is first."""
    own = []
    for table, lock in discord_links.tables_of(member.id, GM_SEAT):
        with suppress(NoSeatError):
            own.append(session(table, GM_SEAT, lock).table_id)
    tables = store.summaries(own)
    titles = Counter(each.title for each in tables)
    return {
        each.id: each.title
        + f" (played {each.played:%d %b %H:%M} UTC, {each.id})" * (titles[each.title] > 1)
        for each in tables
    }


def close(member: Member) -> None:
    """Free the channel. The table, with its seats, is kept."""
    here = visit(member)
    if not (here.view.gm or member.manages):
        raise ForbiddenError("Only the GM, or somebody who manages this server, can do that.")
    discord_links.unlink(here.session.table_id, member.channel)


def _require_free_channel(member: Member) -> None:
    if not discord_links.may_create({member.id, *member.roles}, manages=member.manages):
        raise ForbiddenError(
            "You may not start a table here. Unless the bot's host has chosen otherwise, that "
            "takes the Manage Server permission."
        )
    if discord_links.table_in(member.channel):
        raise RefusedError("This channel has a table. Use another or a thread, or /table close.")


def _open_channel(member: Member, gm: SeatSession) -> Visit:
    recalled = gm.onlooker().log(limit=_LINES_RECALLED)
    seq = recalled[0].seq - 1 if recalled else gm.seq
    posted = Posted(seq=seq, newest=member.now, called_at=gm.seq)
    discord_links.seat(member.id, gm)
    discord_links.link(gm.table_id, member.channel, posted.model_dump_json())
    return Visit(gm)
