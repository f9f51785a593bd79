"""No other site can use a seat: Host, Origin, CSRF and the content policy."""

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.server import browser

NEW = {"game": "smrpg"}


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
