"""What the web adds to a `SeatSession`: tokens, cookies, links and the rate of commands."""

from django.conf import settings
from django.http import HttpRequest

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.rewriting import rewritten, undecoded
from flowerpoint.session.seat import SeatSession
from flowerpoint.session.tables import Receipt, Tables
from flowerpoint.table.commands import Command
from flowerpoint.table.model import Seat
from flowerpoint.web import auth, notices, rates, store

TABLES = Tables(store, rewrite=undecoded if settings.IN_BROWSER else rewritten)
TABLES.listeners.append(notices.announce)


def by_cookie(request: HttpRequest, table_id: str, *, tv: bool = False) -> SeatSession:
    """The seat that this browser holds at a table, or with `tv` the table as its TV shows it."""
    own = by_token(request.COOKIES.get(auth.seat_cookie(table_id), ""), table_id)
    if request.POST.get("as_seat", own.seat.id) != own.seat.id:
        raise RefusedError(
            f"Nothing was sent, as this browser has since taken {own.seat.name}'s seat. Open your "
            "own link again, or reload to go on in that seat."
        )
    return own.onlooker() if tv else own


def by_token(token: str, table_id: str | None = None) -> SeatSession:
    """The seat that `token` opens, at the given table or at whichever it belongs to."""
    admission = store.admission(auth.digest(token))
    if admission is None or table_id not in (None, admission.table_id):
        raise NoSeatError
    return SeatSession(TABLES, *admission)


def submit(
    session: SeatSession, command: Command, command_id: str = "", browser: HttpRequest | None = None
) -> Receipt:
    """Submit a command within the seat's rate. `browser` is given any new token that it needs."""
    rates.COMMANDS.spend(f"{session.table_id}/{session.seat.id}")
    lock = session.seat.lock
    receipt = session.submit(command, command_id)
    if browser is not None and session.seat.lock != lock:
        auth.keep_seat(browser, session.table_id, token(session))
    return receipt


def token(session: SeatSession) -> str:
    """The token of a session's own seat."""
    return _issue_token(session.table_id, session.seat)


def links(request: HttpRequest, session: SeatSession) -> dict[str, str]:
    """Every seat's link for the GM, and for anybody else their own."""
    address = auth.address_for_others(request)
    return {
        seat.id: auth.link(address, _issue_token(session.table_id, seat))
        for seat in session.seats_to_share()
    }


def _issue_token(table_id: str, seat: Seat) -> str:
    """A seat's token, which opens that seat from now on."""
    issued = auth.token_for(table_id, seat)
    store.add_link(table_id, seat, auth.digest(issued))
    return issued
