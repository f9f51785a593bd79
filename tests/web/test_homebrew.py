"""The homebrew pages, as their script posts to them."""

import html
import json
import re

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.files import read_text
from tests.support.server import browser

BADGES = "/homebrew?book=smrpg&kind=badges"


def post(client, address, typed=None, **fields):
    data = fields | ({} if typed is None else {"typed": json.dumps(typed)})
    return client.post(address, data=data, headers={"HX-Request": "true"})


def packs_in(reply):
    return html.unescape(re.search('data-packs="(.*?)"', reply.raise_for_status().text)[1])


@pytest.mark.parametrize(("game", "opened"), [("paper-story", "species"), ("smrpg", "enemies")])
def test_every_kind_is_offered_and_the_largest_form_opens(server, game, opened):
    stranger = browser(server)
    index = stranger.get("/homebrew", params={"book": game}).text
    for kind in open_game(game).library.kinds:
        assert f'kind={kind}"' in index
    form = stranger.get("/homebrew", params={"book": game, "kind": opened})
    assert f"Your new {open_game(game).library.kinds[opened].noun}" in form.text


def test_with_no_table_a_pack_is_written_renamed_downloaded_and_switched_on(server):
    gm = server.create(game="smrpg")
    laptop, index = browser(server, gm.token), "/homebrew?book=smrpg"
    packs = packs_in(post(laptop, BADGES, {"name": "<b>Pin", "bp": "4"}, do="save"))
    renamed = post(laptop, index, do="rename", pack="My homebrew", name="Pins", packs=packs)
    assert "&lt;b&gt;Pin" in renamed.text
    assert "<b>Pin" not in renamed.text
    packs = packs_in(renamed)
    file = post(laptop, index, do="download", pack="Pins", packs=packs).text
    assert read_text(file, "pins.toml")["badges"] == {"b-pin": {"name": "<b>Pin", "bp": 4}}
    upload = {"data": {"do": "open"}, "files": {"upload": ("pins.toml", file)}}
    assert json.loads(packs_in(laptop.post(index, **upload))) == json.loads(packs)
    post(laptop, f"/t/{gm.table}/homebrew", do="bring", pack="Pins", packs=packs)
    assert [(pack["name"], pack["on"]) for pack in gm.view()["packs"]] == [("Pins", True)]
    other = {"do": "bring", "pack": "Pins", "packs": packs.replace('"bp": 4', '"bp": 5')}
    again = post(laptop, f"/t/{gm.table}/homebrew", **other).json()["again"]
    assert post(laptop, f"/t/{gm.table}/homebrew", **other, **again).is_success


def test_a_fault_is_told_by_its_label_and_the_form_keeps_what_was_typed(server):
    stranger, typed = browser(server), {"name": "Pin", "price": "lots"}
    page = post(stranger, BADGES, typed).raise_for_status().text
    assert 'value="lots"' in page
    assert "</b> Price in coins: should be a whole number" in page
    refusal = post(stranger, BADGES, typed, do="save")
    assert (refusal.status_code, refusal.text[:15]) == (400, "Price in coins:")


def test_pasted_text_fills_in_the_form_with_advice_and_what_was_left(server):
    text = "Barnacle (1 BP): +9 Toughness\nLimpet (2 BP): +1 Speed"
    stranger = browser(server)
    page = post(stranger, BADGES, {"-pasted": text}, do="paste").raise_for_status().text
    for words in ('value="Barnacle"', 'value="9"', "is stronger than", "the badge Limpet."):
        assert words in page
    refusal = post(stranger, "/homebrew?book=smrpg&kind=items", {"-pasted": text}, do="paste")
    assert "this form is for another kind" in refusal.text


@pytest.mark.parametrize("game", ["paper-story", "smrpg"])
def test_a_pasted_stat_block_fills_in_an_enemys_form(server, game):
    typed = {"-pasted": "Bog King: 33 HP, Boss"}
    page = post(browser(server), f"/homebrew?book={game}&kind=enemies", typed, do="paste")
    kept = json.loads(html.unescape(re.search('data-kept="(.*?)"', page.text)[1]))["typed"]
    assert (kept["name"], kept["hp"], kept["rank"]) == ("Bog King", "33", "boss")


def test_the_gm_opens_a_proposal_changes_it_and_approves_it(server):
    gm = server.create(game="smrpg")
    phone, laptop = browser(server, gm.join("Ann").token), browser(server, gm.token)
    index = f"/t/{gm.table}/homebrew"
    post(phone, f"{index}?kind=badges", {"name": "Pin", "bp": "0"}, do="save").raise_for_status()
    link = html.unescape(re.search(r'href="([^"]*proposal=[^"]*)"', laptop.get(index).text)[1])
    assert 'value="Pin"' in laptop.get(link).text
    post(laptop, link, {"name": "Pin", "bp": "2"}, do="save").raise_for_status()
    assert "proposal=" not in laptop.get(index).text + phone.get(index).text
    file = phone.get(index, params={"download": "Our homebrew"}).text
    assert read_text(file, "ours.toml")["badges"] == {"pin": {"name": "Pin", "bp": 2}}


def test_the_gm_is_told_of_a_pack_that_is_off_and_a_player_is_not(server):
    gm = server.create(game="smrpg")
    gm.send("add-pack", file={"game": "smrpg", "name": "Pins", "badges": {"pin": {}}})
    gm.send("switch-pack", pack="pins", on=False)
    seats = (browser(server, seat.token) for seat in (gm, gm.join("Ann")))
    pages = [seat.get(f"/t/{gm.table}/homebrew").text for seat in seats]
    assert ["The pack Pins is off" in page for page in pages] == [True, False]
