"""The controls that an ordinary evening does not reach."""

import re
import socket

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.seats import play_until, sit
from tests.support.server import Server

HERO = {
    "game": "paper-story",
    "name": "Skyler",
    "species": "Koopa",
    "skills": {"athletics": 3},
    "techniques": [{"name": "Shell Toss", "traits": "Strong"}],
}
PACK = {"game": "paper-story", "name": "Swamp"}
HOST_KEY = "open-sesame-open-sesame"


@pytest.fixture
def table(server):
    table = server.create(game="paper-story", edition="1.6.1")
    table.send("import-character", file=HERO)
    return table


def test_the_gm_has_the_last_word_in_a_fight(audience, table):
    table.send("act", action="add-enemy", values={"line": "Dummy: 90 HP"})
    table.send("start-fight")
    gm = sit(audience, table)
    # Luck may bring a Surprise Round first, which offers attacks only.
    unaffordable = gm.play.locator(".option.unavailable", has_text="Second Wind")
    play_until([gm], unaffordable.count)
    stuck = gm.unfold("If the table is stuck", gm.tab("GM"))

    gm.send(gm.suggestion())
    assert not gm.is_asked("turn")
    gm.send(stuck.get_by_role("button", name="Restart this step"))
    assert gm.is_asked("turn")

    gm.send(gm.suggestion())
    overrule = gm.unfold("Overrule", gm.play)
    overrule.get_by_label("Set the Primary Grade").select_option(label="Unbelievable")
    overrule.get_by_label("Cost").fill("3")
    gm.send(gm.suggestion())
    assert not gm.is_asked("nudge")
    expect(gm.log).to_contain_text(re.compile(r"Dummy takes \d+ damage from Shell Toss"))
    expect(gm.figure("Skyler")).to_contain_text(re.compile(r"FP\s+2/"))

    play_until([gm], unaffordable.count)
    gm.unfold("Star Power", gm.play)
    gm.send(unaffordable)
    play_until([gm], lambda: "Second Wind" in gm.log.text_content())

    gm.send(stuck.get_by_role("button", name="Stop here"))
    expect(gm.log).to_contain_text("The GM stops")
    expect(gm.questions).to_have_count(1)


def test_seats_packs_and_levels_between_fights(audience, table):
    table.send("add-pack", file=PACK)
    gm, ann = sit(audience, table), sit(audience, table.join("Ann"), PHONE)

    menu = gm.tab("Party").get_by_label("Who plays Skyler")
    gm.after(lambda: menu.select_option(label="Played by Ann"))
    expect(ann.play.get_by_role("button", name="Skyler's sheet")).to_be_visible()

    packs = gm.unfold("Homebrew packs", gm.tab("Table"))
    gm.send(packs.get_by_role("button", name="Switch off Swamp"))
    expect(packs.get_by_role("button", name="Switch on Swamp")).to_be_visible()

    invitation = table.seat("invitation")
    gm.panel.get_by_role("button", name="Invite players").click()
    gm.send(gm.dialog.get_by_role("button", name="Replace this link"))
    expect(gm.dialog.get_by_label("Link", exact=True)).to_have_value(table.links()["invitation"])
    assert invitation.attempt("join", name="Bo").is_client_error
    gm.page.keyboard.press("Escape")

    gm.action("award", gm.play).get_by_label("Whole levels").fill("1")
    gm.confirm()
    expect(ann.play).to_contain_text("Still to choose")
    form = ann.action("level-up", ann.tab("Sheet"))
    with ann.page.context.expect_page() as workshop:
        form.get_by_role("link", name="Design it in the workshop").first.click()
    workshop.value.get_by_label("Trait line").fill("strong, homing")
    expect(workshop.value.locator("#card")).to_contain_text("Homing")
    workshop.value.get_by_role("button", name="Use it").first.click()
    expect(form.get_by_label("Shell Toss")).to_have_value(re.compile("Homing"))
    ann.confirm()
    expect(ann.panel).to_contain_text("Homing")


def test_a_shared_server_sets_a_table_only_for_the_host_key(audience, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = Server(tmp_path, "--public-url", f"http://127.0.0.1:{port}", host_key=HOST_KEY)
    server.port = port
    with server:
        page = audience.page(server.url)
        page.get_by_label("Host key").fill("a guess")
        page.get_by_role("button", name="Set the table").click()
        expect(page.locator("main")).to_contain_text("needs the host key")

        page.goto(server.url)
        page.get_by_label("Host key").fill(HOST_KEY)
        page.get_by_role("button", name="Set the table").click()
        expect(page.locator("#stage")).to_be_visible()
