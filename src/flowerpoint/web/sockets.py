"""Live updates. A socket only pushes what its seat may see; commands come over HTTP."""

import asyncio
import json
import logging
import secrets
from typing import Any
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncWebsocketConsumer

from flowerpoint.kernel.data import as_json
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.table.model import Entry, Seat
from flowerpoint.web import auth, notices, rates, service
from flowerpoint.web.errors import BusyError, NoSeatError, StorageError
from flowerpoint.web.gate import Message, Receive, Send
from flowerpoint.web.pages.live import render_update

SOCKETS_PER_TABLE = 200
UNREADABLE, NO_SEAT, TOO_MANY, BROKEN = 4400, 4401, 4429, 4500
"""Close codes."""

_log = logging.getLogger(__name__)


class _TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.table_id: str = self.scope["url_route"]["kwargs"]["table"]
        self.query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self._watcher = notices.Watcher()
        self._asked: int | None = _seq(self.query.get("seen")) or 0
        self._sent = 0
        self._seat: Seat | None = None
        self._name = secrets.token_hex(8)
        await self.accept()
        self._pushing = asyncio.create_task(self._push())

    async def disconnect(self, code: int) -> None:
        self._pushing.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The one message that a client may send, `{"seen": seq}`, asks to catch up."""
        try:
            rates.SOCKET_MESSAGES.spend(self._name)
            seen = _seq(json.loads(text_data or "")["seen"])
        except BusyError:
            return await self._end(TOO_MANY)
        except (ValueError, TypeError, KeyError, RecursionError):
            seen = None
        if seen is None:
            return await self._end(UNREADABLE)
        self._asked = seen
        return self._watcher.changed.set()

    def token(self) -> str:
        raise NotImplementedError

    def start_over(self) -> None:
        """Forget what the client has been sent."""

    def audience(self, visit: service.Visit) -> service.Visit:
        return visit

    def frame(self, visit: service.Visit, entries: list[Entry], reset: bool) -> str:
        raise NotImplementedError

    async def _end(self, code: int) -> None:
        self._pushing.cancel()
        await self.close(code)

    async def _push(self) -> None:
        if notices.watchers(self.table_id) >= SOCKETS_PER_TABLE:
            return await self.close(TOO_MANY)  # type: ignore[no-any-return]
        try:
            with notices.watching(self.table_id, self._watcher):
                while True:
                    await self._push_once()
                    await self._watcher.changed.wait()
        except (NoSeatError, ForbiddenError):
            await self.close(NO_SEAT)
        except OSError:
            return None  # The client has gone.
        except Exception:
            _log.exception("A live update failed.")
            await self.close(BROKEN)

    async def _push_once(self) -> None:
        self._watcher.changed.clear()
        asked, self._asked = self._asked, None
        stamp, self._watcher.announced = self._watcher.announced, ""
        try:
            text = await notices.read(lambda: self._update(asked, stamp))
        except StorageError:
            # The regular check will wake this socket again.
            self._asked = asked if self._asked is None else self._asked
            self._watcher.stamp = ""
            return
        if text:
            await self.send(text)

    def _update(self, asked: int | None, stamp: str) -> str:
        own = service.visit_again(self.table_id, self._seat, stamp) if self._seat else None
        own = own or service.visit_by_token(self.token(), self.table_id)
        self._seat, visit = own.seat, self.audience(own)
        if asked is None and visit.stamp == self._watcher.stamp:
            return ""
        if asked is not None:
            self.start_over()
        else:
            # A new stamp without a new row means that a backup has been restored.
            asked = self._sent if visit.seq > self._sent else 0
        entries, reset = visit.catch_up(asked)
        text = self.frame(visit, entries, reset)
        self._sent, self._watcher.stamp = visit.seq, visit.stamp
        return text


class PageSocket(_TableSocket):
    """Sends the fragments of the table's page that have changed."""

    def token(self) -> str:
        return str(self.scope["cookies"].get(auth.seat_cookie(self.table_id), ""))

    def start_over(self) -> None:
        self._fragments: dict[str, Any] = {}

    def audience(self, visit: service.Visit) -> service.Visit:
        return visit.onlooker() if "tv" in self.query else visit

    def frame(self, visit: service.Visit, entries: list[Entry], reset: bool) -> str:
        return render_update(visit, entries, self._fragments, reset)


class ApiSocket(_TableSocket):
    """Sends the seat's view and the new lines of the log, as JSON."""

    def token(self) -> str:
        header: bytes = dict(self.scope["headers"]).get(b"authorization", b"")
        return header.decode("latin-1").rpartition(" ")[2]

    def frame(self, visit: service.Visit, entries: list[Entry], reset: bool) -> str:
        return json.dumps(as_json({"view": visit.view(), "log": entries, "reset": reset}))


async def refuse(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


def _seq(given: Any) -> int | None:
    text = str(given)
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else None
