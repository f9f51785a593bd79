"""From an action to all five seats' pages, with many tables, beside a bare endpoint.

Each table answers a question every five seconds, by the form and the sockets that its pages use.
Give several sizes to find where it saturates:
`python benchmarks/server_load.py --tables 100 200 300`.
With `--cluster`, two processes share PostgreSQL and Redis, and each table has seats on both:
`python benchmarks/server_load.py --cluster --tables 1000 --pause 30 --seconds 60`.
"""

import argparse
import asyncio
import gc
import os
import re
import secrets
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack
from html import unescape
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.cluster import Redis, postgresql
from tests.support.server import Server
from tests.support.tables import EXAMPLES

SEATS = 5
PAUSE = 5
SETTLING = 5
"""Seconds for the pages to get their first frames."""
GIVE_UP = 30
CSRF = "x" * 32
BARE = [sys.executable, str(Path(__file__).with_name("bare_server.py"))]


def seated_table(server, number):
    """A table in a fight, and the tokens of its GM and of four players with a hero each."""
    gm = server.create(example=EXAMPLES[number % len(EXAMPLES)])
    tokens = [gm.token]
    for hero in gm.view()["characters"][: SEATS - 1]:
        player = gm.join(f"Player of {hero['id']}")
        player.send("claim-character", character=hero["id"])
        tokens.append(player.token)
    return gm.table, tokens


def next_command(page):
    """The default answer to the first question on the GM's page; once the fight is won, undo."""
    asked = re.search(r'name="question" value="([^"]+)"', page)
    return {"type": "answer", "question": unescape(asked[1])} if asked else {"type": "undo"}


async def play(http, table, token, sockets, moments):
    """The seconds that each action took to reach its last seat."""
    cookies = f"flowerpoint-seat-{table}={token}; flowerpoint-csrf={CSRF}"
    headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}
    times, pages = [], [await socket.recv() for socket in sockets]
    for turn, moment in enumerate(moments):
        await asyncio.sleep(moment - time.perf_counter())
        form = next_command(pages[0]) | {"command_id": f"turn-{turn}"}
        sent = time.perf_counter()
        async with asyncio.timeout(GIVE_UP):
            reply = await http.post(f"/t/{table}/do", data=form, headers=headers)
            reply.raise_for_status()
            pages = [await socket.recv() for socket in sockets]
        times.append(time.perf_counter() - sent)
    return times


async def load(servers, tables, seconds, pause):
    async with AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(
                httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=GIVE_UP)
            )
            for server in servers
        ]
        sockets, ports = {table: [] for table, _ in tables}, cycle(s.port for s in servers)
        for table, tokens in tables:
            for token in tokens:
                url = f"ws://127.0.0.1:{next(ports)}/t/{table}/socket"
                cookie = {"Cookie": f"flowerpoint-seat-{table}={token}"}
                opening = connect(
                    url, additional_headers=cookie, proxy=None, max_size=None, ping_interval=None
                )  # A browser sends no pings.
                sockets[table].append(await stack.enter_async_context(opening))
        chance, now = Random(1), time.perf_counter() + SETTLING
        starts = [now + chance.uniform(0, pause) for _ in tables]
        plays = (
            play(
                http,
                table,
                tokens[0],
                sockets[table],
                [start + s for s in range(0, seconds, pause)],
            )
            for (table, tokens), start, http in zip(tables, starts, cycle(clients), strict=False)
        )
        running = asyncio.gather(*plays)
        gc.freeze()  # Or the load generator's own collections would be timed.
        await asyncio.sleep(now - time.perf_counter())
        before = sum(usage(server)[0] for server in servers)
        times = [1000 * took for table in await running for took in table]
        return times, sum(usage(server)[0] for server in servers) - before


def usage(server):
    """Its CPU seconds so far and its peak megabytes, where the system tells; else zeros."""
    process = Path(f"/proc/{server.process.pid}")
    if not process.exists():
        return 0, 0
    ticks = (process / "stat").read_text(encoding="utf-8").split()[13:15]
    peak = re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text(encoding="utf-8"))
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak[1]) / 1024


def start_servers(stack, kind):
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    if kind != "cluster":
        return [stack.enter_context(Server(data, **{"program": BARE} if kind == "bare" else {}))]
    shared = {
        "database_url": stack.enter_context(postgresql()).url,
        "redis_url": stack.enter_context(Redis()).url,
        "secret_key": secrets.token_hex(32),
    }
    return [stack.enter_context(Server(data / name, **shared)) for name in "ab"]


def measure(kind, count, seconds, pause):
    with ExitStack() as stack:
        servers = start_servers(stack, kind)
        tables = [
            (f"t{n}", ["none"] * SEATS) if kind == "bare" else seated_table(server, n)
            for n, server in zip(range(count), cycle(servers), strict=False)
        ]
        times, cpu = asyncio.run(load(servers, tables, seconds, pause))
        cuts = quantiles(times, n=100)
        print(
            f"  {kind}: median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, "
            f"{1000 * cpu / len(times):.1f} ms of CPU an action, "
            f"{sum(usage(server)[1] for server in servers):.0f} MB"
        )
    return cuts[94]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--pause", type=int, default=PAUSE, help="seconds between actions")
    parser.add_argument("--cluster", action="store_true")
    arguments = parser.parse_args()
    pace = arguments.seconds, arguments.pause
    for count in arguments.tables:
        print(f"{count} tables of {SEATS} seats, {count / arguments.pause:.0f} actions a second")
        # At the same rate but the usual pace: its channel layer walks every socket at each send.
        baseline = measure("bare", count * PAUSE // arguments.pause, arguments.seconds, PAUSE)
        try:
            ours = measure("cluster" if arguments.cluster else "one process", count, *pace)
        except (TimeoutError, httpx.HTTPError) as error:
            print(f"  saturated or failed: {error!r}")
            break
        print(f"  ratio at p95: {ours / baseline:.1f}")
