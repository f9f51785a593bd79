"""Every format that has ever been released still opens. tests/support/formats.py wrote these."""

import json
import shutil
from pathlib import Path

import pytest

from flowerpoint.games import GAMES
from flowerpoint.kernel.files import read_file
from tests.support.formats import essentials
from tests.support.server import Server

RELEASES = sorted((Path(__file__).parents[1] / "fixtures" / "formats").iterdir())
EACH_GAME = pytest.mark.parametrize("game", [info.id for info in GAMES])


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def saved_tables(release):
    return json.loads((release / "tables.json").read_text(encoding="utf-8"))


def play_on(gm):
    """Until both the waiting roll and the open step have finished."""
    steps = {question["id"].partition(":")[0] for question in gm.view()["questions"]}
    assert len(steps) == 2
    while steps & {question["id"].partition(":")[0] for question in gm.view()["questions"]}:
        gm.answer()
    assert gm.view()["fault"] == ""


def test_a_database_opens_with_its_old_links_its_paused_tables_and_their_undo(release, tmp_path):
    shutil.copyfile(release / "database.sqlite3", tmp_path / "flowerpoint.sqlite3")
    with Server(tmp_path) as server:
        for saved in saved_tables(release).values():
            gm = server.client(saved)
            assert essentials(gm.view()) == saved["essentials"]
            assert "A whisper" in [line["event"]["text"] for line in gm.log(limit=1000)]
            gm.send("undo")
            assert gm.view()["fights"]
            play_on(gm)


@EACH_GAME
def test_an_export_opens_where_it_was_paused(server, release, game):
    export = (release / f"{game}-campaign.json").read_bytes()
    gm = server.client(server.http.post(f"{server.url}/api/v1/campaigns", content=export).json())
    assert essentials(gm.view()) == saved_tables(release)[game]["essentials"]
    play_on(gm)


@EACH_GAME
def test_a_pack_a_character_and_a_fight_open(server, release, game):
    pack, character, fight = (
        read_file(release / f"{game}-{kind}.toml") for kind in ("pack", "character", "fight")
    )
    gm = server.create(game=game)
    gm.send("add-pack", file=pack)
    hero = gm.send("import-character", file=character)["created"]
    assert gm.get(f"/characters/{hero}")["file"]["name"] == character["name"]
    gm.send("stage-fight", fight=gm.send("prepare-fight", file=fight)["created"])
    gm.send("start-fight")
    assert len(essentials(gm.view())["hp"]) == 5
