"""Tells sockets that their table has changed. A notice says no more: each then reads for itself.

Other processes hear through the `relay`. Since a notice can be lost, and a restored backup sends
none, every process also checks its watched tables once a second.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from flowerpoint.web import store
from flowerpoint.web.errors import StorageError

T = TypeVar("T")

_CHECK_SECONDS = 1

# One thread, so that sockets share one lasting database connection.
_reader = ThreadPoolExecutor(1, "sockets")
_waiting: dict[asyncio.Future[Any], Callable[[], object]] = {}
"""The work for the next visit to that thread, by the future that awaits it."""
_watchers: dict[str, set["Watcher"]] = {}
_outboxes: list[tuple[asyncio.AbstractEventLoop, asyncio.Queue[str]]] = []
"""The server's loop and its notices for the relay. A terminal command has neither."""


class Watcher:
    """One socket's interest in one table."""

    def __init__(self) -> None:
        self.stamp = ""
        """The stamp of the newest row that it has read."""
        self.announced = ""
        """The stamp of the row that woke it, if this process wrote that row."""
        self.changed = asyncio.Event()


@contextmanager
def watching(table_id: str, watcher: Watcher) -> Iterator[None]:
    _watchers.setdefault(table_id, set()).add(watcher)
    try:
        yield
    finally:
        _watchers[table_id].remove(watcher)
        if not _watchers[table_id]:
            del _watchers[table_id]


def watchers(table_id: str) -> int:
    return len(_watchers.get(table_id, ()))


def announce(table_id: str, stamp: str) -> None:
    """Wake a table's sockets after a commit. Any thread may call it."""
    for loop, outbox in _outboxes:
        loop.call_soon_threadsafe(_wake, table_id, stamp)
        if settings.HOSTING.redis_url:
            loop.call_soon_threadsafe(outbox.put_nowait, table_id)


async def read(function: Callable[[], T]) -> T:
    """Run database work for a socket, off the event loop.

    A table's sockets wake together, and go to the thread together: each visit is dear.
    """
    loop = asyncio.get_running_loop()
    if not _waiting:
        loop.call_soon(_visit_reader, loop)
    reply: asyncio.Future[T] = loop.create_future()
    _waiting[reply] = function
    return await reply


async def caught_up() -> None:
    """Wait until the sockets that have been woken have read their tables."""
    await read(lambda: None)


def _visit_reader(loop: asyncio.AbstractEventLoop) -> None:
    jobs = _waiting.copy()
    _waiting.clear()
    outcomes: dict[asyncio.Future[Any], Callable[[], None]] = {}

    def run() -> None:
        for reply, function in jobs.items():
            try:
                outcomes[reply] = partial(reply.set_result, function())
            except BaseException as error:
                outcomes[reply] = partial(reply.set_exception, error)

    def deliver(_: object) -> None:
        for reply, settle in outcomes.items():
            if not reply.cancelled():
                settle()

    loop.run_in_executor(_reader, run).add_done_callback(deliver)


@asynccontextmanager
async def delivering() -> AsyncIterator[None]:
    """Deliver notices for as long as the server runs."""
    outbox: asyncio.Queue[str] = asyncio.Queue()
    _outboxes.append((asyncio.get_running_loop(), outbox))
    loops = [_check()]
    if url := settings.HOSTING.redis_url:
        from flowerpoint.web import relay  # Only the cluster extra has Redis.

        loops += [relay.publish(url, outbox), relay.listen(url, _wake)]
    jobs = [asyncio.create_task(each) for each in loops]
    try:
        yield
    finally:
        _outboxes.clear()
        for job in jobs:
            job.cancel()


def _wake(table_id: str, stamp: str = "") -> None:
    for watcher in _watchers.get(table_id, ()):
        watcher.announced = stamp
        watcher.changed.set()


async def _check() -> None:
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        with suppress(StorageError):
            stamps = await read(lambda: store.stamps(list(_watchers)))
            for table_id, watching in _watchers.items():
                if any(watcher.stamp != stamps.get(table_id) for watcher in watching):
                    _wake(table_id)
