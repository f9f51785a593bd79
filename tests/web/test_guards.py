"""Tokens, Host, Origin, CSRF, the content policy, the host key, and limits of size and rate."""

import http.client
import re
import subprocess
import sys
from pathlib import Path

import httpx
import ifaddr
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from flowerpoint.kernel.errors import InputError
from flowerpoint.web.hosting import Hosting, read_hosting
from tests.support.server import Server, browser, environment

PUBLIC = "https://table.example.org"
PROXIED = {"Host": "table.example.org", "X-Forwarded-Proto": "https"}
NEW = {"game": "smrpg"}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """As behind the documented proxy, whose part these tests play with headers."""
    with Server(tmp_path_factory.mktemp("proxied"), "--public-url", PUBLIC, rate=1) as running:
        yield running


def host_key(server):
    return re.search(r"host key, for creating tables, is (\S+)", server.output())[1]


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


@pytest.mark.parametrize("path", ["/", "/enter", "/nowhere", "/api/v1/games"])
def test_every_page_has_a_strict_policy_and_sends_no_referrer_away(server, path):
    headers = server.http.get(server.url + path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "same-origin"
    assert headers["x-content-type-options"] == "nosniff"


def test_a_form_needs_its_csrf_token(server):
    gm = server.create(game="smrpg")
    laptop = browser(server, gm.token)
    say = {"type": "say", "text": "Hello"}
    assert laptop.post(f"/t/{gm.table}/do", data=say).is_success
    del laptop.headers["X-CSRFToken"]
    assert laptop.post(f"/t/{gm.table}/do", data=say).status_code == 403


def test_the_api_neither_sets_nor_takes_a_cookie(server):
    assert "set-cookie" not in server.http.post(f"{server.url}/api/v1/tables", json=NEW).headers
    gm = server.create(game="smrpg")
    assert browser(server, gm.token).get(f"/api/v1/tables/{gm.table}").status_code == 401


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_can_neither_post_nor_open_a_socket(server, origin):
    posted = server.http.post(f"{server.url}/api/v1/tables", json=NEW, headers={"Origin": origin})
    assert posted.status_code == 403
    url = f"ws://127.0.0.1:{server.port}/t/{server.create(**NEW).table}/socket"
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin=origin, proxy=None)


@pytest.mark.parametrize("path", ["/", "/healthz", "/static/flowerpoint/js/enter.js"])
def test_a_strange_host_name_is_refused(server, path):
    assert server.http.get(server.url + path, headers={"Host": "localhost"}).status_code == 200
    assert server.http.get(server.url + path, headers={"Host": "other.example"}).status_code == 400


def test_only_a_server_beyond_loopback_needs_the_key_and_answers_to_addresses():
    home, shared = Hosting(Path()), Hosting(Path(), host="0.0.0.0")
    assert (home.needs_host_key, shared.needs_host_key) == (False, True)
    assert (home.answers_to("192.168.1.20"), shared.answers_to("192.168.1.20")) == (False, True)
    assert not shared.answers_to("other.example")
    assert not Hosting(Path(), host="0.0.0.0", open=True).needs_host_key


def test_a_shared_server_offers_its_address_on_the_home_network(monkeypatch):
    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    assert Hosting(Path(), host="0.0.0.0").network_address() == "192.168.1.20"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "table.example.org"),
        ("PUBLIC_URL", "https://example.org/table"),
        ("DATABASE_URL", "mysql://db"),
        ("RATE", "fast"),
        ("SECRET_KEY", "a" * 49),
        ("HOST_KEY", "mario"),
    ],
)
def test_a_bad_setting_is_refused(name, value):
    with pytest.raises(InputError, match="must"):
        read_hosting({f"FLOWERPOINT_{name}": value})


def test_a_secret_key_left_empty_is_made_anew(tmp_path):
    (tmp_path / "secret-key").touch()
    assert len(Hosting(tmp_path).secret()) >= 50


def test_behind_a_proxy_creating_a_table_needs_the_host_key_and_links_are_public(proxied):
    url = f"{proxied.url}/api/v1/tables"
    for wrong in ({}, {"X-Host-Key": "guess"}):
        assert proxied.http.post(url, json=NEW, headers=PROXIED | wrong).status_code == 403
    assert proxied.http.post(f"{proxied.url}/api/v1/campaigns", headers=PROXIED).status_code == 403
    made = proxied.http.post(url, json=NEW, headers=PROXIED | {"X-Host-Key": host_key(proxied)})
    assert (
        "Secure" in proxied.http.get(f"{proxied.url}/enter", headers=PROXIED).headers["set-cookie"]
    )
    bearer = {"Authorization": f"Bearer {made.json()['token']}"}
    links = proxied.http.get(f"{url}/{made.json()['table']}/links", headers=PROXIED | bearer)
    assert links.json()["invitation"].startswith(f"{PUBLIC}/enter#")


def test_behind_a_proxy_plain_http_is_sent_to_https(proxied):
    assert proxied.http.get(f"{proxied.url}/enter").headers["location"] == f"{PUBLIC}/enter"
    assert proxied.http.get(f"{proxied.url}/healthz").json() == {"status": "ok"}


def test_behind_a_proxy_the_deployment_check_is_clean(tmp_path):
    arguments = ["--deploy", "--fail-level", "WARNING", "--settings", "flowerpoint.web.settings"]
    checked = subprocess.run(
        [sys.executable, "-m", "django", "check", *arguments],
        env=environment(data=tmp_path, public_url=PUBLIC),
        capture_output=True,
        text=True,
    )
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr


def test_guessing_the_host_key_soon_meets_the_rate_limit_of_that_address_alone(proxied):
    def guess(address):
        headers = PROXIED | {"X-Forwarded-For": address}
        return proxied.http.post(f"{proxied.url}/api/v1/tables", json=NEW, headers=headers)

    assert [guess("192.0.2.1").status_code for _ in range(32)] == [403] * 30 + [429] * 2
    assert guess("192.0.2.2").status_code == 403


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("POST", "/api/v1/campaigns", headers={"Content-Length": str(10**10)})
    response = connection.getresponse()
    assert (response.status, b"30,000,000 bytes" in response.read()) == (413, True)
    connection.close()


def test_a_chunked_body_is_cut_off_at_the_limit(server):
    chunks = (b" " * 1_000_000 for _ in range(31))
    with httpx.Client(trust_env=False, timeout=20, verify=False) as client:
        assert client.post(f"{server.url}/api/v1/campaigns", content=chunks).status_code == 413


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"command": ' + "[" * 100_000, "nested deeper"),
        ('{"command": {"type": "say", "text": "' + "a" * 2_001 + '"}}', "2000 characters"),
        ('{"command": {"type": "say", "text": "' + "a" * 4_100_000 + '"}}', "4,000,000 bytes"),
        ('{"command": {"type": "tune", "extra": 5000000}}', "60"),
        ('{"command": {"type": "sya"}}', "say"),
        ('{"command": ', "not valid JSON"),
        ('command.type = "undo"', "must be a JSON object"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_command_gets_a_refusal_that_names_the_cause(server, body, cause):
    refusal = server.create(**NEW).request("POST", "/commands", content=body)
    assert refusal.status_code == 400
    assert cause in refusal.json()["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit to cap the server")
def test_the_largest_uploads_are_refused_under_a_cap_on_memory_and_time(proxied):
    import resource

    resource.prlimit(proxied.process.pid, resource.RLIMIT_DATA, (500_000_000,) * 2)
    resource.prlimit(proxied.process.pid, resource.RLIMIT_CPU, (30, 30))
    uploads = {
        b'{"table": [' + b"[]," * 9_000_000 + b"[]]}": "3,000,000 values",
        b'{"table": ' + b"[" * 1_000_000: "nested deeper",
        b"a = 1\n" * 4_000_000: "not an exported campaign",
    }
    headers = PROXIED | {"X-Host-Key": host_key(proxied)}
    for upload, cause in uploads.items():
        reply = proxied.http.post(
            f"{proxied.url}/api/v1/campaigns", content=upload, headers=headers
        )
        assert cause in reply.json()["error"]


def test_a_title_cannot_steer_a_downloads_name(server):
    gm = server.create(game="smrpg", title='..\\../"é"\r\nX: y')
    disposition = gm.request("GET", "/export").headers["content-disposition"]
    assert disposition == 'attachment; filename="e-x-y-campaign.json"'
