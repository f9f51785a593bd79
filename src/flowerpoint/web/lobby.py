"""Before anybody is seated: new tables, imported ones, links, and a browser's own list."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.conf import settings
from django.http import HttpRequest

from flowerpoint.games import GAMES
from flowerpoint.kernel import work
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.session import new_tables, play_sheets
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.table.model import GM_SEAT, INVITATION, Origin, Role, Seat
from flowerpoint.table.views import CharacterView
from flowerpoint.web import auth, rates, service, store
from flowerpoint.web.errors import HostKeyError


@dataclass(frozen=True, slots=True)
class Listing:
    """A table on the home page, with this browser's seat at it."""

    id: str
    title: str
    game_name: str
    edition: str
    role: Role
    name: str
    played: datetime


@dataclass(frozen=True, slots=True)
class SheetListing:
    """A sheet that plays, as lists of heroes show it."""

    id: str
    hero: CharacterView
    game: str
    edition: str
    origin: Origin


def needs_host_key(request: HttpRequest) -> bool:
    return bool(settings.HOSTING.needs_host_key) and not auth.is_host(request)


def is_known(request: HttpRequest) -> bool:
    """Whether this browser is the host's, or has a seat at some table or sheet."""
    seats = (session.seat.role for session in _my_sessions(request))
    return _is_hosts_own(request) or any(role in ("gm", "player") for role in seats)


def _is_hosts_own(request: HttpRequest) -> bool:
    return auth.is_host(request) or not settings.HOSTING.reaches_others


def create_table(
    request: HttpRequest, title: str = "", game: str = "", edition: str = "", example: str = ""
) -> SeatSession:
    _allow_new_table(request)
    if example:
        return _seat_gm(request, new_tables.from_example(service.TABLES, example, title, edition))
    return _seat_gm(request, new_tables.empty(service.TABLES, game, title, edition))


def start_adventure(request: HttpRequest, file: Doc, source: str) -> SeatSession:
    return _from_file(request, source, partial(new_tables.from_adventure, service.TABLES, file))


def import_table(request: HttpRequest, data: bytes, source: str) -> SeatSession:
    return _from_file(request, source, partial(new_tables.from_export, service.TABLES, data))


def _from_file(
    request: HttpRequest, source: str, make: Callable[[str], SeatSession]
) -> SeatSession:
    """A new table from a file, which may take as long as it needs if it is the host's own."""
    _allow_new_table(request)
    if _is_hosts_own(request):
        with work.uncounted():
            return _seat_gm(request, make(source))
    try:
        with work.part():
            return _seat_gm(request, make(source))
    except work.TooMuchWorkError:
        raise work.TooMuchWorkError(
            f"{source}: is too much work to import without the host key. Ask whoever runs the "
            "server for it, and give it where the home page takes a link."
        ) from None


def open_sheet(request: HttpRequest, hero: play_sheets.Hero) -> tuple[SeatSession, bool]:
    """This browser's sheet of a hero, made if there is none, and whether it was there already."""
    for sheet in _my_sessions(request):
        with suppress(FlowerpointError), work.uncounted():
            if play_sheets.is_sheet(sheet.table_id) and play_sheets.is_of(
                service.TABLES, sheet, hero
            ):
                return sheet, True
    try:
        _allow_new_table(request)
    except HostKeyError:
        raise ForbiddenError(
            "This server is shared, so keeping a sheet on it takes the host key. Ask whoever runs "
            "it for the key, give it where the home page takes a link, and tap Play again. "
            "Without it, you can still download or print your hero."
        ) from None
    return _seat_gm(request, new_tables.play_sheet(service.TABLES, hero)), False


def admit(request: HttpRequest, token: str) -> str:
    """Seat this browser by a link's token. Returns the table's id."""
    link = store.admission(auth.digest(token))
    if link and link.seat == INVITATION:
        with suppress(NoSeatError):
            # People come back by the invitation that they were sent, which may have been replaced.
            if service.by_cookie(request, link.table_id).seat.role in ("gm", "player"):
                return link.table_id
    offered = service.by_token(token)
    with suppress(NoSeatError):
        # Opening the TV's link must not cost anybody their seat.
        role = service.by_cookie(request, offered.table_id).seat.role
        if role == "gm" or (role == "player" and offered.seat.role == "tv"):
            return offered.table_id
    auth.keep_seat(request, offered.table_id, token)
    return offered.table_id


def my_tables(request: HttpRequest) -> list[Listing]:
    sessions = _my_sessions(request)
    seats = {s.table_id: s.seat for s in sessions if not play_sheets.is_sheet(s.table_id)}
    return [_listing(summary, seats[summary.id]) for summary in store.summaries(seats)]


def my_sheets(request: HttpRequest) -> list[SheetListing]:
    sheets = {s.table_id: s for s in _my_sessions(request) if play_sheets.is_sheet(s.table_id)}
    listings = []
    for table in store.summaries(sheets):
        with suppress(FlowerpointError), work.uncounted():
            hero = play_sheets.hero_of(sheets[table.id])
            origin = play_sheets.origin_of(service.TABLES, table.id)
            listings.append(SheetListing(table.id, hero, table.game, table.edition, origin))
    return listings


def _my_sessions(request: HttpRequest) -> Iterator[SeatSession]:
    for token in auth.kept_tokens(request):
        with suppress(FlowerpointError):
            yield service.by_token(token)


def gm_token(table_id: str) -> str:
    """The token of a table's GM, for whoever runs the server."""
    return service.token(SeatSession(service.TABLES, table_id, GM_SEAT))


def forget(request: HttpRequest, table_id: str) -> None:
    """Take a table off this browser's list. The table and the seat stay."""
    if table_id.isascii() and table_id.isalnum():
        auth.keep_seat(request, table_id, "")


def _listing(table: store.Summary, seat: Seat) -> Listing:
    game = GAMES[table.game].name
    return Listing(table.id, table.title, game, table.edition, seat.role, seat.name, table.played)


def _allow_new_table(request: HttpRequest) -> None:
    rates.NEW_TABLES.spend(request.META.get("REMOTE_ADDR", ""))
    if auth.is_host_key(request.headers.get("X-Host-Key") or request.POST.get("host_key", "")):
        auth.keep_host(request)
    if needs_host_key(request):
        raise HostKeyError


def _seat_gm(request: HttpRequest, gm: SeatSession) -> SeatSession:
    auth.keep_seat(request, gm.table_id, service.token(gm))
    return gm
