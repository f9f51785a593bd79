"""Live updates reach every seat, and a socket that slept catches up."""

import json

import pytest

from tests.support.server import close_code, frame


def texts(update):
    return [line["event"]["text"] for line in update["log"]]


def test_each_seat_is_pushed_its_own_view(server):
    gm = server.create(example="bridge-brawl")
    pat, sam = gm.join("Pat"), gm.join("Sam")
    with pat.socket() as pats, sam.socket() as sams:
        assert frame(pats)["reset"]
        assert frame(sams)["view"] == sam.view()
        gm.send("say", text="Psst", to=pat.view()["you"]["id"])
        assert (texts(frame(pats)), texts(frame(sams))) == (["Psst"], [])


def test_a_socket_that_slept_gets_what_it_missed(server):
    gm = server.create(game="smrpg")
    seen = gm.send("say", text="one")["seq"]
    gm.send("say", text="two")
    gm.send("say", text="three")
    with gm.socket(seen) as socket:
        update = frame(socket)
        assert (texts(update), update["reset"]) == (["two", "three"], False)
        socket.send(json.dumps({"seen": seen + 1}))
        assert texts(frame(socket)) == ["three"]


def test_an_undo_sends_the_log_again_with_its_lines_struck_out(server):
    gm = server.create(game="smrpg")
    seq = gm.send("new-character", random=True)["seq"]
    with gm.socket(seq) as socket:
        frame(socket)
        gm.send("undo")
        update = frame(socket)
    assert update["reset"]
    assert {line["seq"] for line in update["log"] if line["undone"]} == {seq}


def test_a_revoked_seats_socket_is_closed(server):
    gm = server.create(game="smrpg")
    pat = gm.join("Pat")
    with pat.socket() as socket:
        gm.send("revoke-seat", seat=frame(socket)["view"]["you"]["id"])
        assert close_code(socket) == 4401


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ('{"type": "undo"}', 4400),
        ('{"seen": -1}', 4400),
        ('{"seen": [1]}', 4400),
        ("[" * 9_000, 4400),
        (b"\x00", 4400),
        ("x" * 20_000, 1009),
    ],
    ids=lambda value: str(value)[:16],
)
def test_any_other_message_closes_the_socket_and_changes_nothing(server, message, code):
    gm = server.create(game="smrpg")
    with gm.socket() as socket:
        before = frame(socket)["view"]
        socket.send(message)
        assert close_code(socket) == code
    assert gm.view() == before
