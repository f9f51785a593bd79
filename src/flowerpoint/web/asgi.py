"""The server as one ASGI application. Django must have been set up before this is imported."""

import asyncio
import re
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.http import HttpRequest, HttpResponseBase
from django.urls import get_resolver, path, re_path
from servestatic.middleware import ServeStaticMiddleware

from flowerpoint.web import database, notices, sockets, timekeeper
from flowerpoint.web.errors import StorageError
from flowerpoint.web.one_at_a_time import OneAtATime
from flowerpoint.web.request_guard import App, Gate, Message, Receive, Send

_IDLE_THREADS = 8
_COMMAND = re.compile(r"/t/[^/]+/do|/api/v1/tables/[^/]+/commands")

SOCKETS = [
    path("t/<slug:table>/socket", sockets.PageSocket.as_asgi()),
    path("api/v1/tables/<slug:table>/socket", sockets.ApiSocket.as_asgi()),
]


class _Requests(ASGIHandler):
    """Runs a request's middleware and view in one visit to its thread.

    All of them are synchronous, and Django's own handler would go to and fro between each.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._respond = ServeStaticMiddleware(sync_to_async(self.get_response))
        self._idle: deque[ThreadPoolExecutor] = deque(maxlen=_IDLE_THREADS)
        self._commands = OneAtATime()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Left to itself, Django starts a thread for each request, and another to wait for its end.
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "requests")
        if _COMMAND.fullmatch(scope["path"]):
            await self._take_command(thread, scope, receive, send)
        else:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
        self._idle.append(thread)

    async def _take_command(
        self, thread: ThreadPoolExecutor, scope: Any, receive: Any, send: Any
    ) -> None:
        """The short way, as seats wait: a command's reply is no stream, and no hang-up stops it."""
        with suppress(RequestAborted), await self.read_body(receive) as body:
            async with self._commands.place():
                loop = asyncio.get_running_loop()
                response = await loop.run_in_executor(thread, self._reply, scope, body)
                await self.send_response(response, send)
                await notices.caught_up()

    def _reply(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        response.close()  # This gives up the thread's connection.
        return response

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._respond(request)
        return response


def create_application() -> App:
    get_resolver().reverse("home")  # Loads every view now, so the first visitor does not wait.
    # These would cost each request a visit to its thread. It has no connection before it begins.
    request_started.disconnect(close_old_connections)
    request_started.disconnect(reset_queries)
    elsewhere = re_path("", _no_such_socket)  # type: ignore[arg-type]
    kinds = {
        "http": _Requests(),
        "websocket": CookieMiddleware(URLRouter([*SOCKETS, elsewhere])),
        "lifespan": _lifespan,
    }
    return Gate(ProtocolTypeRouter(kinds))


async def _no_such_socket(scope: Message, receive: Receive, send: Send) -> None:
    await send({"type": "websocket.close"})


async def _lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()  # The server is starting.
    await notices.read(database.ping)
    async with notices.delivering():
        with timekeeper.running():
            await send({"type": "lifespan.startup.complete"})
            await receive()  # The server is stopping.
    with suppress(StorageError):
        await notices.read(database.shut)
    await send({"type": "lifespan.shutdown.complete"})
