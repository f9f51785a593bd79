"""Restores a backup in the middle of play."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4


def lost_by_restoring(server):
    """Restore a backup while a seat chats. Returns the commands that no file keeps."""

    def run(*arguments):
        done = server.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def chat():
        while not stop.wait(0.01):
            id = uuid4().hex
            if gm.attempt("say", id, text="Hello").is_success:
                said.append(id)

    gm, stop, said = server.create(game="smrpg"), threading.Event(), []
    backup = run("backup")["file"]
    with ThreadPoolExecutor(1) as pool:
        chatting = pool.submit(chat)
        try:
            replaced = run("restore", backup)["replaced"]
        finally:
            stop.set()
        chatting.result()
    lost = set(said)
    assert lost, "nobody could chat"
    for file in (replaced, run("backup")["file"]):
        with closing(sqlite3.connect(file)) as database:
            lost -= {id for (id,) in database.execute("SELECT command_id FROM web_row")}
    return lost
