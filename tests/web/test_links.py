"""A link is a seat: it is kept secret, and can be replaced."""

from tests.support.server import browser


def test_no_token_is_in_the_database_the_output_the_log_or_an_export(server):
    gm = server.create(example="bridge-brawl")
    gm.join("Pat")
    tokens = [link.rpartition("#")[2] for link in gm.links().values()]
    for token in tokens:
        assert browser(server, token).get(f"/t/{gm.table}/").status_code == 200
    kept = b"".join(path.read_bytes() for path in server.data.iterdir() if path.is_file())
    kept += gm.request("GET", "/export").content + gm.request("GET", "/log").content
    assert len(tokens) == 4
    assert not [token for token in tokens if token.encode() in kept]
    assert gm.get("/export")["table"]["seats"] == {}


def test_a_link_becomes_a_cookie_that_scripts_cannot_read(server):
    gm = server.create(game="smrpg")
    entered = browser(server).post("/enter", data={"token": gm.token})
    assert entered.headers["location"] == f"/t/{gm.table}/"
    assert "HttpOnly" in entered.headers["set-cookie"]
    assert "SameSite=Lax" in entered.headers["set-cookie"]


def test_opening_the_invitation_does_not_unseat_the_gm(server):
    gm = server.create(game="smrpg")
    laptop = browser(server, gm.token)
    laptop.post("/enter", data={"token": gm.seat("invitation").token})
    assert laptop.cookies[f"flowerpoint-seat-{gm.table}"] == gm.token


def test_a_renewed_link_shuts_out_the_old_one(server):
    gm = server.create(game="smrpg")
    invitation = gm.seat("invitation")
    gm.send("renew-link", seat="invitation")
    assert invitation.attempt("join", name="Late").status_code == 401
    token = gm.send("renew-link", seat="gm")["token"]
    assert gm.request("GET").status_code == 401
    gm.token = token
    assert gm.join("Pat").view()["you"]["name"] == "Pat"


def test_a_repeated_join_gives_its_seat_only_to_whoever_knows_the_long_id(server):
    guest = server.create(game="smrpg").seat("invitation")
    first, again = (guest.send("join", "0123456789abcdef", name="Pat") for _ in range(2))
    assert again["token"] == first["token"]
    guest.send("join", "1", name="Sam")
    assert guest.attempt("join", "1", name="Sam").status_code == 400


def test_a_repeated_join_does_not_give_out_a_renewed_link(server):
    gm = server.create(game="smrpg")
    guest = gm.seat("invitation")
    gm.send("renew-link", seat=guest.send("join", "0123456789abcdef", name="Pat")["created"])
    assert guest.attempt("join", "0123456789abcdef", name="Pat").status_code == 401
