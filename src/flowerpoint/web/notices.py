"""Tells sockets that their table has changed. A notice says no more: each then reads for itself.

Other processes hear through Redis. Since a notice can be lost, and a restored backup sends none,
every process also checks its watched tables once a second.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.conf import settings

from flowerpoint.web import store
from flowerpoint.web.errors import StorageError
from flowerpoint.web.gate import Message, Receive, Send

T = TypeVar("T")

_log = logging.getLogger(__name__)
_CHANNEL = "flowerpoint"
_CHECK_SECONDS = 1
_PROCESS = secrets.token_hex(4)

# One thread, so that sockets share one lasting database connection.
_reader = ThreadPoolExecutor(1, "sockets")
_watchers: dict[str, set["Watcher"]] = {}
_outboxes: list[tuple[asyncio.AbstractEventLoop, asyncio.Queue[str]]] = []


class Watcher:
    def __init__(self) -> None:
        self.stamp = ""
        """Of the newest row that it has read."""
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
    """From any thread, after a commit."""
    for loop, outbox in _outboxes:
        loop.call_soon_threadsafe(_wake, table_id, stamp)
        if settings.HOSTING.redis_url:
            loop.call_soon_threadsafe(outbox.put_nowait, table_id)


async def read(function: Callable[[], T]) -> T:
    """Run database work for a socket, off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_reader, function)


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    outbox: asyncio.Queue[str] = asyncio.Queue()
    _outboxes.append((asyncio.get_running_loop(), outbox))
    await read(store.ping)
    jobs = [asyncio.create_task(_check())]
    if url := settings.HOSTING.redis_url:
        jobs += [asyncio.create_task(_publish(url, outbox)), asyncio.create_task(_listen(url))]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    _outboxes.clear()
    for job in jobs:
        job.cancel()
    with suppress(StorageError):
        await read(store.shut)
    await send({"type": "lifespan.shutdown.complete"})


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


async def _publish(url: str, outbox: asyncio.Queue[str]) -> None:
    from redis import RedisError  # Only the cluster extra has it.
    from redis import asyncio as aioredis

    client = aioredis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)
    while True:
        table_id = await outbox.get()
        try:
            await client.publish(_CHANNEL, f"{_PROCESS} {table_id}")
        except (RedisError, OSError):
            while not outbox.empty():
                outbox.get_nowait()


async def _listen(url: str) -> None:
    from redis import RedisError
    from redis import asyncio as aioredis

    client = aioredis.Redis.from_url(url, decode_responses=True, health_check_interval=10)
    connected = True
    while True:
        try:
            async with client.pubsub() as channel:
                await channel.subscribe(_CHANNEL)
                connected = True
                while True:
                    notice = await channel.get_message(ignore_subscribe_messages=True, timeout=5)
                    if notice and not notice["data"].startswith(_PROCESS):
                        _wake(notice["data"].partition(" ")[2])
        except (RedisError, OSError):
            if connected:
                _log.warning("Redis cannot be reached. Until it can, updates take up to a second.")
            connected = False
            await asyncio.sleep(_CHECK_SECONDS)
