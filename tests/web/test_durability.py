"""Nothing is lost to a kill, a repeat, a race, a restore, a full disk, a lock or a newer save."""

import json
import shutil
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from flowerpoint.table.limits import UNDO_STEPS
from tests.support.kills import kill_run
from tests.support.restores import lost_by_restoring
from tests.support.server import Server, browser


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A server that these tests may kill and starve."""
    with Server(tmp_path_factory.mktemp("own")) as running:
        yield running


def database(server):
    return closing(sqlite3.connect(server.data / "flowerpoint.sqlite3", isolation_level=None))


@contextmanager
def disk_full(server):
    """A cap on the size of the server's files stands in for it."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    import resource

    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (32_768, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def to_open_roll(gm):
    while gm.view()["questions"][0]["kind"] != "nudge":
        gm.answer()


def test_a_server_killed_in_the_middle_of_a_nudge_resumes_with_the_same_dice(own):
    gm = own.create(example="jungle-ambush")
    to_open_roll(gm)
    before, log = gm.view(), gm.log()
    own.kill()
    own.start()
    assert (gm.view(), gm.log()) == (before, log)
    assert before["questions"][0]["decision"]["dice"]
    assert gm.send("answer", question=before["questions"][0]["id"])["seq"] == before["seq"] + 1


def test_kills_under_concurrent_play_lose_nothing_and_double_nothing(own):
    assert kill_run(own, kills=3, tables=2)["acknowledged"] >= 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal to stand in for Ctrl+C")
def test_a_server_stopped_by_ctrl_c_leaves_everything_in_its_one_file(own, tmp_path):
    gm = own.create(game="smrpg")
    with gm.socket():
        own.process.send_signal(signal.SIGINT)
        assert own.process.wait(30) == 0
    shutil.copy(own.data / "flowerpoint.sqlite3", tmp_path)
    own.start()
    with closing(sqlite3.connect(tmp_path / "flowerpoint.sqlite3")) as copy:
        assert (gm.table,) in copy.execute("SELECT id FROM web_campaign").fetchall()


def test_a_restore_under_play_keeps_all_that_it_replaces(own):
    assert lost_by_restoring(own) == set()


def test_a_double_click_acts_once(server):
    gm = server.create(example="bridge-brawl")
    view = gm.view()
    question = view["questions"][0]["id"]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: gm.send("answer", "click", question=question), range(4)))
    assert sorted(reply["repeated"] for reply in replies) == [False, True, True, True]
    assert {reply["seq"] for reply in replies} == {gm.view()["seq"]} == {view["seq"] + 1}
    assert gm.attempt("answer", "another-click", question=question).status_code == 409


def test_one_seats_command_id_does_not_block_anothers(server):
    gm = server.create(game="smrpg")
    assert not gm.join("Pat").send("say", "1", text="Hello")["repeated"]
    assert not gm.send("say", "1", text="Hello")["repeated"]


def test_snapshots_are_kept_as_far_as_undo_reaches_and_the_log_for_good(server):
    gm = server.create(game="smrpg")
    for turn in range(UNDO_STEPS + 5):
        gm.send("set-control", fighter="@enemies", real_dice=turn % 2 == 0)
    gm.send("say", text="Chat takes no step of undo away.")
    with database(server) as db:
        count = "SELECT count(*) FROM web_{} WHERE campaign_id = ?"
        kept = [db.execute(count.format(t), [gm.table]).fetchone()[0] for t in ("snapshot", "row")]
    assert kept == [UNDO_STEPS + 1, UNDO_STEPS + 7]
    assert gm.log()[0]["seq"] == 1


def test_prepared_fights_are_stored_once_and_only_while_undo_reaches_them(server):
    gm = server.create(example="bridge-brawl")
    for title in ("First", "Second", "Third"):
        gm.send("prepare-fight", title=title)
        gm.answer()
        gm.send("undo")
        assert gm.view()["fights"][-1]["title"] == title
        gm.send("undo")
    gm.send("redo")
    assert [fight["id"] for fight in gm.view()["fights"]] == ["bridge-brawl", "third"]
    with database(server) as db:
        shelves = db.execute("SELECT count(*) FROM web_shelf WHERE campaign_id = ?", [gm.table])
        assert shelves.fetchone() == (2,)


def test_a_locked_database_is_named_and_the_command_can_be_sent_again(own):
    gm = own.create(example="bridge-brawl")
    before = gm.view()
    answer = {"id": "once", "question": before["questions"][0]["id"]}
    with database(own) as db:
        db.execute("BEGIN IMMEDIATE")
        refusal = gm.attempt("answer", **answer)
        assert gm.view() == before
    assert refusal.status_code == 503
    assert "locked the database" in refusal.json()["error"]
    assert not gm.send("answer", **answer)["repeated"]


def test_a_full_disk_is_named_under_a_large_upload(own):
    laptop = browser(own)
    with disk_full(own):
        refusal = laptop.post("/import", files={"upload": ("ours.json", b" " * 3_000_000)})
    assert (refusal.status_code, "disk is full" in refusal.text) == (503, True)


def test_a_full_disk_is_named_and_leaves_the_table_as_it_was(own):
    gm = own.create(example="bridge-brawl")
    before = gm.view()
    with disk_full(own):
        refusal = gm.attempt("answer", question=before["questions"][0]["id"])
        assert gm.view() == before
    assert refusal.status_code == 503
    assert "disk is full" in refusal.json()["error"]
    assert gm.answer()["seq"] == before["seq"] + 1


def test_a_table_saved_by_a_newer_version_is_refused_untouched(server):
    gm = server.create(game="smrpg")
    with database(server) as db:
        read = 'SELECT "table" FROM web_snapshot WHERE campaign_id = ?'
        newer = json.dumps(json.loads(db.execute(read, [gm.table]).fetchone()[0]) | {"format": 99})
        db.execute('UPDATE web_snapshot SET "table" = ? WHERE campaign_id = ?', [newer, gm.table])
        db.execute("UPDATE web_campaign SET stamp = 'newer' WHERE id = ?", [gm.table])
        assert "newer Flowerpoint" in gm.attempt("say", text="Hello").json()["error"]
        assert db.execute(read, [gm.table]).fetchall() == [(newer,)]
