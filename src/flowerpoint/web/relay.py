"""Carries `notices` between processes through Redis. It may lose some, and stores nothing."""

import asyncio
import logging
import secrets
from collections.abc import Callable

from redis import RedisError
from redis.asyncio import Redis

_log = logging.getLogger(__name__)

_CHANNEL = "flowerpoint"
_RETRY_SECONDS = 1
_THIS_PROCESS = secrets.token_hex(4)


async def publish(url: str, outbox: asyncio.Queue[str]) -> None:
    """Tell the other processes of each table whose id is put in `outbox`."""
    client = Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1)
    while True:
        table_id = await outbox.get()
        try:
            await client.publish(_CHANNEL, f"{_THIS_PROCESS} {table_id}")
        except (RedisError, OSError):
            while not outbox.empty():  # Their own regular checks will find these changes.
                outbox.get_nowait()


async def listen(url: str, changed: Callable[[str], None]) -> None:
    """Call `changed` with the id of each table that another process tells of."""
    client = Redis.from_url(url, decode_responses=True, health_check_interval=10)
    warned = False
    while True:
        try:
            async with client.pubsub() as channel:
                await channel.subscribe(_CHANNEL)
                warned = False
                while True:
                    notice = await channel.get_message(ignore_subscribe_messages=True, timeout=5)
                    if notice and not notice["data"].startswith(_THIS_PROCESS):
                        changed(notice["data"].partition(" ")[2])
        except (RedisError, OSError):
            if not warned:
                _log.warning("Redis cannot be reached. Until it can, updates take up to a second.")
            warned = True
            await asyncio.sleep(_RETRY_SECONDS)
