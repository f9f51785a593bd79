"""What an action costs as a table's log grows, and as its fight does."""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.kills import next_command
from tests.support.server import Server
from tests.support.tables import EXAMPLES

SAMPLES = 150
LARGE_FIGHT = 40


def copy_of(server, export):
    ticket = server.http.post(f"{server.url}/api/v1/campaigns", json=export).json()
    return server.client(ticket)


def log_commands(gm, count):
    """Real commands that leave the fight where it was, so that only the log differs."""
    while (seq := gm.view()["seq"]) < count:
        for _ in range(min(100, count - seq)):
            gm.send("set-control", fighter="@enemies", real_dice=False)


def action(gm):
    """Seconds for one answer, and for reading the view and the log as a seat then would."""
    view = gm.view()
    started = time.perf_counter()
    gm.send(**next_command(view))
    gm.view()
    gm.log(after=view["seq"])
    return time.perf_counter() - started


def compare(first, second, *, undoing):
    """Median milliseconds at two tables, taken in turns."""
    times = ([], [])
    for _ in range(SAMPLES):
        for gm, taken in zip((first, second), times, strict=True):
            taken.append(action(gm))
            if undoing:
                gm.send("undo")
    return [1000 * median(taken) for taken in times]


def long_log(server, example, short, long):
    export = server.create(example=example).get("/export")
    tables = [copy_of(server, export) for _ in range(2)]
    for gm, count in zip(tables, (short, long), strict=True):
        log_commands(gm, count)
    few, many = compare(*tables, undoing=True)
    print(
        f"  after {short:,} commands {few:.1f} ms, after {long:,} {many:.1f} ms: {many / few:.2f}×"
    )


def large_fight(server, example):
    small, large = (server.create(example=example) for _ in range(2))
    usual = sum(len(group["figures"]) for group in small.view()["scene"]["groups"])
    large.send("act", action="end-fight")
    large.send("stage-fight", fight=example)
    large.send("tune", extra=LARGE_FIGHT - usual)
    large.send("start-fight")
    few, many = compare(small, large, undoing=False)
    print(
        f"  {usual} fighters {few:.1f} ms, {LARGE_FIGHT} fighters {many:.1f} ms: "
        f"{many / few:.1f}× for {LARGE_FIGHT / usual:.0f}× the size"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, nargs=2, default=[2_000, 20_000])
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        for example in EXAMPLES:
            print(example)
            long_log(server, example, *parser.parse_args().commands)
            large_fight(server, example)
