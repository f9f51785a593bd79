"""Several processes serve one table through PostgreSQL and Redis."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.cluster import Redis, pgbouncer, postgresql
from tests.support.restores import lost_by_restoring
from tests.support.server import FLOWERPOINT, Server, frame

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        database = stack.enter_context(postgresql())
        shared = {
            "database_url": database.url,
            "redis_url": redis.url,
            "secret_key": "the same in every process, " * 2,
        }
        servers = [Server(tmp_path_factory.mktemp("node"), **shared) for _ in range(2)]
        with ThreadPoolExecutor(2) as pool:  # Both find the database empty, and one migrates it.
            first, second = pool.map(stack.enter_context, servers)
        yield SimpleNamespace(
            first=first, second=second, redis=redis, url=database.url, database=database
        )
        assert "Traceback" not in first.output() + second.output()


def follow(socket, seq):
    """The lines that a socket is pushed, up to a command."""
    lines = []
    while True:
        update = frame(socket)
        assert not update["reset"]
        lines += update["log"]
        if update["view"]["seq"] >= seq:
            return lines


def test_two_processes_race_on_one_table(cluster):
    gm = cluster.first.create(example="bridge-brawl")
    seats = [gm, gm.through(cluster.second)] * 2
    with ThreadPoolExecutor(len(seats)) as pool:
        for _ in range(5):
            answer = {"question": gm.view()["questions"][0]["id"]}
            replies = [pool.submit(seat.attempt, "answer", **answer) for seat in seats]
            assert sorted(reply.result().status_code for reply in replies) == [200, 409, 409, 409]
        said = list(pool.map(lambda n: seats[n % 4].send("say", text=str(n))["seq"], range(20)))
        same = list(pool.map(lambda seat: seat.send("say", "once", text="once"), seats))
    assert sorted(said) == list(range(7, 27))
    assert sorted(reply["repeated"] for reply in same) == [False, True, True, True]
    assert seats[0].view() == seats[1].view()


def test_no_seat_misses_a_step_while_redis_restarts_and_a_process_is_killed(cluster):
    gm = cluster.first.create(example="jungle-ambush")
    pat = gm.join("Pat")
    start = pat.view()["seq"]

    def play(seat):
        seat.answer()
        return seat.send("say", text="And then?")["seq"]

    with pat.through(cluster.second).socket(start) as socket:
        heard = follow(socket, play(gm))
        cluster.redis.kill()
        heard += follow(socket, play(gm))
        cluster.redis.start().wait_for_listeners(2)
        with cluster.redis.notices() as next_notice:
            seen = play(gm)
            assert next_notice().endswith(gm.table)
        heard += follow(socket, seen)
        unheard = gm.through(cluster.second).send("say", text="Said through the doomed process")
        cluster.second.kill()
    newest = play(gm)
    with pat.socket(seen) as socket:
        heard += follow(socket, newest)
    assert heard == pat.log(after=start, limit=1000)
    assert unheard["seq"] in {line["seq"] for line in heard}


def test_a_process_keeps_a_deadline_with_nobody_there_and_the_others_tell_of_it(cluster, tmp_path):
    gm = cluster.first.create(example="first-nudge")
    pat = gm.join("Pat")
    pat.send("claim-character", character=gm.view()["characters"][0]["id"])
    seq = gm.send("set-deadline", hours=1)["seq"]
    ahead = "import time; now = time.time; time.time = lambda: now() + 3600; "
    program = [*FLOWERPOINT[:-1], ahead + FLOWERPOINT[-1]]
    with pat.socket(seq) as socket, Server(tmp_path, program=program, database_url=cluster.url):
        assert [line["event"]["kind"] for line in follow(socket, seq + 1)] == ["reminder"]


def test_a_backup_of_postgresql_restores_there_and_into_sqlite(cluster, tmp_path):
    gm = cluster.first.create(example="bridge-brawl")
    gm.answer()
    saved = gm.view(), gm.log()
    backup = json.loads(cluster.first.run("backup", "--json").stdout)["file"]
    gm.answer()
    assert cluster.first.run("restore", backup).returncode == 0
    assert (gm.view(), gm.log()) == saved
    with Server(tmp_path) as laptop:
        assert laptop.run("restore", backup).returncode == 0
        assert gm.through(laptop).view() == saved[0]


def test_a_restore_of_postgresql_under_play_keeps_all_that_it_replaces(cluster):
    assert lost_by_restoring(cluster.first) == set()


def test_a_lock_in_postgresql_is_named_and_the_command_can_be_sent_again(cluster):
    import psycopg

    gm = cluster.first.create(game="smrpg")
    with psycopg.connect(cluster.url) as other:
        other.execute("LOCK TABLE web_campaign IN EXCLUSIVE MODE")
        assert "locked the database" in gm.attempt("say", "once", text="Hello").json()["error"]
    assert not gm.send("say", "once", text="Hello")["repeated"]


def test_processes_migrate_play_and_back_up_through_pgbouncer(cluster, tmp_path):
    import psycopg

    with psycopg.connect(cluster.url, autocommit=True) as direct:
        direct.execute("CREATE DATABASE pooled")
    with ExitStack() as stack:
        url = stack.enter_context(pgbouncer(cluster.database, "pooled"))
        servers = [Server(tmp_path / name, database_url=url) for name in "ab"]
        with ThreadPoolExecutor(2) as pool:
            first, second = pool.map(stack.enter_context, servers)
        gm = first.create(example="bridge-brawl")
        assert gm.through(second).answer()["seq"] == 2
        assert lost_by_restoring(first) == set()
        with psycopg.connect(cluster.url) as direct:
            assert not direct.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").rowcount


def test_the_first_request_after_postgresql_comes_back_is_served(cluster):
    gm = cluster.first.create(game="smrpg")
    with ThreadPoolExecutor(12) as pool:  # So that the pool has many connections to lose.
        list(pool.map(lambda n: gm.send("say", text=str(n)), range(24)))
    cluster.database.stop()
    try:
        assert "cannot be reached" in gm.attempt("say", "once", text="Hello").json()["error"]
        # A pool that has given up starts afresh for a request. One that has not, sleeps on.
        deadline = time.monotonic() + 30
        while "reconnection attempt in pool" not in cluster.first.output():
            assert time.monotonic() < deadline
            time.sleep(0.1)
    finally:
        cluster.database.start()
    assert not gm.send("say", "once", text="Hello")["repeated"]
