"""Kills a server at random moments under concurrent play, then checks that nothing was lost."""

import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from uuid import uuid4

import httpx

from tests.support.tables import EXAMPLES

PLAYERS_PER_TABLE = 2


def next_command(view):
    """Something that keeps a table busy for ever: play, and undo the blow that ends the fight."""
    if view["questions"]:
        return {"type": "answer", "question": view["questions"][0]["id"]}
    return {"type": "undo"}


def kill_run(server, kills, tables=4, seed=0):
    """Returns counts of what happened. Raises AssertionError if anything was lost or doubled."""
    chance = Random(seed)
    gms = [server.create(example=EXAMPLES[n % len(EXAMPLES)]) for n in range(tables)]
    stop, acknowledged = threading.Event(), []
    with ThreadPoolExecutor(tables * PLAYERS_PER_TABLE) as pool:
        players = [
            pool.submit(_play, gm, Random(chance.random()), stop, acknowledged)
            for gm in gms * PLAYERS_PER_TABLE
        ]
        try:
            for _ in range(kills):
                _wait_for_play(acknowledged, players)
                time.sleep(chance.uniform(0, 0.3))
                server.kill()
                server.start()
                assert not any(gm.view()["fault"] for gm in gms)
        finally:
            stop.set()
        resent = sum(player.result() for player in players)
    _check_rows(server, acknowledged)
    return {
        "kills": kills,
        "acknowledged": len(acknowledged),
        "sent again": resent,
        "committed before the kill": sum(reply["repeated"] for *_, reply in acknowledged),
    }


def _wait_for_play(acknowledged, players):
    so_far, deadline = len(acknowledged), time.monotonic() + 60
    while len(acknowledged) == so_far:
        for player in players:
            assert not player.done(), player.exception()
        assert time.monotonic() < deadline, "nobody could play"
        time.sleep(0.01)


def _play(gm, chance, stop, acknowledged):
    resent = 0
    while not stop.is_set():
        try:
            command = next_command(gm.view())
        except httpx.TransportError:
            time.sleep(0.1)
            continue
        id = uuid4().hex
        if chance.random() < 0.3:
            command = {"type": "say", "text": id}
        response = _attempt(gm, id, command)
        resent += response is None
        while response is None and not stop.wait(0.1):
            response = _attempt(gm, id, command)
        if response is not None and response.status_code != 409:  # 409: the other answered first.
            assert response.status_code == 200, response.text
            acknowledged.append((gm.table, id, response.json()))
    return resent


def _attempt(gm, id, command):
    try:
        return gm.attempt(id=id, **command)
    except httpx.TransportError:
        return None


def _check_rows(server, acknowledged):
    with closing(sqlite3.connect(server.data / "flowerpoint.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rows = database.execute("SELECT campaign_id, command_id, seq FROM web_row").fetchall()
        newest = dict(database.execute("SELECT id, seq FROM web_campaign"))
    assert {(table, id, reply["seq"]) for table, id, reply in acknowledged} <= set(rows)
    assert set(Counter(row[:2] for row in rows).values()) == {1}
    assert Counter(row[0] for row in rows) == newest, "a row is missing"
