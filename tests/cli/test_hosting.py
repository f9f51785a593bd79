"""`serve`, `tables`, `backup` and `restore`, as the hosting manual shows them."""

import json
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from copy import copy
from pathlib import Path

import pytest

from flowerpoint.kernel import limits as kernel_limits
from flowerpoint.table import limits as table_limits
from flowerpoint.table import saves
from flowerpoint.web import migrations
from tests.support.server import FLOWERPOINT, Client, Server, browser, environment, frame

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")

NEXT_VERSION = """
import sys
from flowerpoint.cli.main import main
from flowerpoint.web import settings
sys.path.append(sys.argv.pop(1))
settings.MIGRATION_MODULES = {"web": "next_version"}
main()
"""
"""Flowerpoint, with the migrations in the folder that its first argument names."""
NEXT_MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("web", {latest!r})]
    operations = [migrations.RunSQL("UPDATE web_campaign SET title = 'Migrated'")]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hosted")) as running:
        yield running


def documented(start):
    """The manual's commands that begin so."""
    lines = re.findall(rf"^\$ flowerpoint ({start}.*)$", MANUAL, re.MULTILINE)
    return [shlex.split(line) for line in lines]


def run(data, *command):
    """A program, on a data folder that no server is using."""
    return subprocess.run(command, env=environment(data=data), capture_output=True, text=True)


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def test_a_lost_gm_link_is_recovered_and_can_be_renewed(server):
    gm = server.create(example="bridge-brawl", title="Bridge Brawl")
    listing, recovered, renewed = (server.run(*each).stdout for each in documented("tables"))
    assert gm.table in listing
    assert recovered.strip() == gm.link
    assert gm.request("GET").status_code == 401
    assert Client(server, gm.table, renewed.strip().split("#")[1]).view()["you"]["role"] == "gm"


def test_a_title_with_no_letters_is_not_taken_for_another(server):
    server.create(game="smrpg", title="🍄")
    assert "no table called" in server.run("tables", "⭐", "--renew").stderr


def test_backup_and_restore_work_under_a_running_server(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm = server.create(example="jungle-ambush")
    gm.answer()
    saved = gm.view()
    assert server.run(*documented("backup")[0]).returncode == 0
    gm.answer()
    later = server.create(game="smrpg")
    with gm.socket(gm.view()["seq"]) as socket:
        frame(socket)
        restored = json.loads(server.run(*documented("restore")[0], "--json").stdout)
        update = frame(socket)
    assert (update["view"], update["reset"]) == (saved, True)
    assert later.request("GET").status_code == 401
    assert (later.table,) in query(restored["replaced"], "SELECT id FROM web_campaign")
    assert gm.answer()["seq"] == saved["seq"] + 1


def test_a_reader_that_slept_through_a_restore_starts_afresh(server, tmp_path):
    gm = server.create(game="smrpg")
    server.run("backup", tmp_path / "before").check_returncode()
    seen = gm.send("say", text="Replaced")["seq"]
    with gm.socket() as socket:
        history = frame(socket)["history"]
    page, asking = browser(server, gm.token), f"/t/{gm.table}/update?seen={seen}&history={history}"
    assert page.get(asking).status_code == 204
    server.run("restore", tmp_path / "before").check_returncode()
    for text in ("As far as it had read", "Further"):
        gm.send("say", text=text)
        assert "data-reset" in page.get(asking).text
        with gm.socket(f"{seen}&history={history}") as socket:
            update = frame(socket)
        assert (update["reset"], update["log"]) == (True, gm.log())


def test_a_file_that_is_no_backup_replaces_nothing(server, tmp_path):
    gm = server.create(game="smrpg")
    (tmp_path / "notes.txt").write_text("Not a database", encoding="utf-8")
    refused = server.run("restore", tmp_path / "notes.txt")
    assert (refused.returncode, "not a Flowerpoint backup" in refused.stderr) == (2, True)
    assert gm.view()["seq"] == 1


def test_a_damaged_database_is_named_and_a_live_copy_of_one_restores_whole(server, tmp_path):
    gm = server.create(game="smrpg")
    database = tmp_path / "flowerpoint.sqlite3"
    database.write_bytes(b"Not a database" * 100)
    assert "is damaged. Stop the server" in run(tmp_path, *FLOWERPOINT, "tables").stderr
    run(tmp_path, *FLOWERPOINT, "restore", server.data / "flowerpoint.sqlite3").check_returncode()
    assert (gm.table,) in query(database, "SELECT id FROM web_campaign")


def test_each_new_save_format_comes_with_a_migration_so_that_a_backup_is_taken():
    assert len(list(Path(migrations.__path__[0]).glob("0*.py"))) >= saves.newest_format()


def test_a_port_in_use_is_explained(server):
    refused = server.run("serve", "--no-browser", "--port", server.port)
    assert (refused.returncode, "another --port" in refused.stderr) == (2, True)


def test_a_migration_is_preceded_by_a_backup_and_the_old_version_then_refuses(server, tmp_path):
    server.create(game="smrpg", title="Old")
    data, database = tmp_path / "data", tmp_path / "data" / "flowerpoint.sqlite3"
    server.run("backup", database).check_returncode()
    latest = query(database, "SELECT max(name) FROM django_migrations")[0][0]
    folder = shutil.copytree(migrations.__path__[0], tmp_path / "next_version")
    (folder / "9999_next.py").write_text(NEXT_MIGRATION.format(latest=latest), encoding="utf-8")
    assert "Migrated" in run(data, sys.executable, "-c", NEXT_VERSION, tmp_path, "tables").stdout
    (backup,) = (data / "backups").iterdir()
    assert ("Old",) in query(backup, "SELECT title FROM web_campaign")
    newer = database.read_bytes()
    refused = run(data, *FLOWERPOINT, "serve", "--no-browser", "--port", "0")
    assert (refused.returncode, "newer Flowerpoint" in refused.stderr) == (2, True)
    assert database.read_bytes() == newer


def test_the_manual_states_the_limits_in_force():
    stated = set(re.findall(r"\d+(?:,\d{3})*", MANUAL.partition("## Limits")[2]))
    in_force = {
        name: f"{value:,}"
        for module in (kernel_limits, table_limits)
        for name, value in vars(module).items()
        if name.isupper()
    }
    assert {name: value for name, value in in_force.items() if value not in stated} == {}


def test_a_restore_lets_nobody_back_in_and_shuts_nobody_else_out(server, tmp_path):
    gm = server.create(game="smrpg")
    pat, sam, invitation = gm.join("Pat"), gm.join("Sam"), gm.seat("invitation")
    server.run("backup", tmp_path / "before").check_returncode()
    seats = {seat["name"]: seat["id"] for seat in gm.view()["seats"]}
    gm.send("revoke-seat", seat=seats["Pat"])
    gm.send("renew-link", seat=seats["Sam"])
    renewed, later, old_gm = gm.seat(seats["Sam"]), gm.join("Lee"), copy(gm)
    gm.token = gm.send("renew-link", seat="gm")["token"]

    def open_after_restoring(file):
        replaced = json.loads(server.run("restore", file, "--json").stdout)["replaced"]
        clients = (gm, renewed, later, pat, sam, invitation, old_gm)
        return [each.request("GET").status_code == 200 for each in clients], replaced

    opens, replaced = open_after_restoring(tmp_path / "before")
    assert opens == [True] * 2 + [False] * 5
    assert open_after_restoring(replaced)[0] == [True] * 3 + [False] * 4
