"""From an action to all five seats' pages, with many tables, beside a bare endpoint.

Each table answers a question every five seconds. Give several sizes to find where it saturates:
`python benchmarks/server_load.py --tables 100 200 300`.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.kills import next_command
from tests.support.server import Server
from tests.support.tables import EXAMPLES

SEATS = 5
PAUSE = 5
GIVE_UP = 30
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


async def play(http, table, token, sockets, start, seconds, bare):
    """The seconds that each action took to reach its last seat."""
    url, headers = f"/api/v1/tables/{table}", {"Authorization": f"Bearer {token}"}
    times = []
    for turn in range(seconds // PAUSE):
        await asyncio.sleep(start + turn * PAUSE - time.perf_counter())
        # A page already has its question. Fetching it here is untimed, but adds to the load.
        command = {} if bare else next_command((await http.get(url, headers=headers)).json())
        sent = time.perf_counter()
        async with asyncio.timeout(GIVE_UP):
            reply = await http.post(f"{url}/commands", json={"command": command}, headers=headers)
            reply.raise_for_status()
            for socket in sockets:
                await socket.recv()
        times.append(time.perf_counter() - sent)
    return times


async def load(server, tables, seconds, bare):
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
                await sockets[table][-1].recv()
        chance, now = Random(1), time.perf_counter()
        starts = [now + chance.uniform(0, PAUSE) for _ in tables]
        plays = (
            play(http, table, tokens[0], sockets[table], start, seconds, bare)
            for (table, tokens), start in zip(tables, starts, strict=True)
        )
        return [1000 * took for times in await asyncio.gather(*plays) for took in times]


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status")
    found = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text(encoding="utf-8"))
    return f"{int(found[1]) / 1024:.0f} MB" if found else "memory unknown"


def measure(count, seconds, *, bare):
    options = {"program": BARE} if bare else {}
    with tempfile.TemporaryDirectory() as data, Server(data, **options) as server:
        tables = [
            (f"t{number}", ["none"] * SEATS) if bare else seated_table(server, number)
            for number in range(count)
        ]
        cuts = quantiles(asyncio.run(load(server, tables, seconds, bare)), n=100)
        name = "bare" if bare else "Flowerpoint"
        print(
            f"  {name}: median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, {peak_megabytes(server)}"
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
        except (TimeoutError, httpx.TimeoutException):
            print(f"  saturated: an action took more than {GIVE_UP} s")
            break
