"""From an action to all five seats' pages, with many tables, beside a bare endpoint.

Each table answers a question every five seconds, by the form and the sockets that its pages use.
Give several sizes to find where it saturates:
`python benchmarks/server_load.py --tables 100 200 300`.
"""

import argparse
import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from html import unescape
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.server import Server
from tests.support.tables import EXAMPLES

SEATS = 5
PAUSE = 5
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


async def play(http, table, token, sockets, start, seconds):
    """The seconds that each action took to reach its last seat."""
    cookies = f"flowerpoint-seat-{table}={token}; flowerpoint-csrf={CSRF}"
    headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}
    times, pages = [], [await socket.recv() for socket in sockets]
    for turn in range(seconds // PAUSE):
        await asyncio.sleep(start + turn * PAUSE - time.perf_counter())
        form = next_command(pages[0]) | {"command_id": f"turn-{turn}"}
        sent = time.perf_counter()
        async with asyncio.timeout(GIVE_UP):
            reply = await http.post(f"/t/{table}/do", data=form, headers=headers)
            reply.raise_for_status()
            pages = [await socket.recv() for socket in sockets]
        times.append(time.perf_counter() - sent)
    return times


async def load(server, tables, seconds):
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=GIVE_UP)
        http = await stack.enter_async_context(client)
        sockets = {table: [] for table, _ in tables}
        for table, tokens in tables:
            for token in tokens:
                url = f"ws://127.0.0.1:{server.port}/t/{table}/socket"
                cookie = {"Cookie": f"flowerpoint-seat-{table}={token}"}
                opening = connect(url, additional_headers=cookie, proxy=None, max_size=None)
                sockets[table].append(await stack.enter_async_context(opening))
        chance, now = Random(1), time.perf_counter() + PAUSE
        starts = [now + chance.uniform(0, PAUSE) for _ in tables]
        plays = (
            play(http, table, tokens[0], sockets[table], start, seconds)
            for (table, tokens), start in zip(tables, starts, strict=True)
        )
        running = asyncio.gather(*plays)
        await asyncio.sleep(now - time.perf_counter())  # Until then, pages get their first frames.
        before = usage(server)[0]
        times = [1000 * took for table in await running for took in table]
        return times, usage(server)[0] - before


def usage(server):
    """Its CPU seconds so far and its peak megabytes, where the system tells; else zeros."""
    process = Path(f"/proc/{server.process.pid}")
    if not process.exists():
        return 0, 0
    ticks = (process / "stat").read_text(encoding="utf-8").split()[13:15]
    peak = re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text(encoding="utf-8"))
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak[1]) / 1024


def measure(count, seconds, *, bare):
    options = {"program": BARE} if bare else {}
    with tempfile.TemporaryDirectory() as data, Server(data, **options) as server:
        tables = [
            (f"t{number}", ["none"] * SEATS) if bare else seated_table(server, number)
            for number in range(count)
        ]
        times, cpu = asyncio.run(load(server, tables, seconds))
        cuts = quantiles(times, n=100)
        print(
            f"  {'bare' if bare else 'Flowerpoint'}: median {cuts[49]:.0f} ms, "
            f"p95 {cuts[94]:.0f} ms, {1000 * cpu / len(times):.1f} ms of CPU an action, "
            f"{usage(server)[1]:.0f} MB"
        )
    return cuts[94]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100])
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    for count in arguments.tables:
        print(f"{count} tables of {SEATS} seats, {count / PAUSE:.0f} actions a second")
        baseline = measure(count, arguments.seconds, bare=True)
        try:
            print(f"  ratio at p95: {measure(count, arguments.seconds, bare=False) / baseline:.1f}")
        except (TimeoutError, httpx.HTTPError) as error:
            print(f"  saturated or failed: {error!r}")
            break
