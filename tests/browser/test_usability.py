"""Axe finds nothing serious on any page, and nothing scrolls sideways at 360 px."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, assert_usable
from tests.support.seats import play_until, sit

LONG = "W" * 60


@pytest.mark.parametrize(
    ("device", "scheme", "example"),
    [
        (PHONE, "dark", "jungle-ambush"),
        (PHONE, "light", "bridge-brawl"),
        (LAPTOP, "dark", "bridge-brawl"),
    ],
    ids=["paper-story-phone", "smrpg-phone", "laptop"],
)
def test_the_table_and_the_pages_around_it(audience, server, device, scheme, example):
    table = server.create(example=example, title=LONG)
    table.join(LONG).send("say", text=LONG)
    table.send("act", action="add-enemy", values={"line": f"{LONG[:40]}: 5 HP"})
    gm = sit(audience, table, device, color_scheme=scheme)
    page = gm.page
    assert_usable(page)
    for tab in ("Log", "Party", "GM", "Notes", "Table"):
        gm.tab(tab)
        if tab != "Log":
            expect(gm.panel.locator("h2").first).to_be_visible()
            gm.panel.evaluate(
                "pane => pane.querySelectorAll('details').forEach(d => d.open = true)"
            )
        assert_usable(page, within="#talk" if tab == "Log" else "#wings")

    gm.panel.get_by_role("button", name="Invite players").click()
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    assert_usable(page, within="#dialog")
    page.keyboard.press("Escape")
    gm.sheet(table.view()["characters"][0]["name"])
    assert_usable(page, within="#wings")
    gm.action("edit")
    assert_usable(page, within="#dialog")

    for address in (server.url, f"{server.url}/nowhere"):
        page.goto(address)
        assert_usable(page)
    page.context.clear_cookies()
    page.goto(table.links()["invitation"])
    page.get_by_label("Your name").wait_for()
    assert_usable(page)


def test_sixteen_fighters_fit_on_a_phones_stage(audience, server):
    table = server.create(game="paper-story")
    for _ in range(4):
        table.send("new-character", random=True)
    table.send("act", action="add-enemy", values={"line": "Goomba x12"})

    ann = sit(audience, table.join("Ann"), PHONE)

    nameplates = ann.page.locator(".nameplate").all()
    assert len(nameplates) == 16
    for nameplate in nameplates:
        expect(nameplate).to_be_in_viewport(ratio=1)


def test_a_list_that_goes_with_a_move_fits_a_phone(audience, server):
    table = server.create(game="smrpg")
    table.send("import-character", file={"game": "smrpg", "name": "Yo", "race": "Yoshi"})
    table.send("act", action="add-enemy", values={"line": "Goomba x2"})
    table.send("start-fight")
    gm = sit(audience, table, PHONE)
    swallow = gm.play.locator("button.option", has_text="Swallow")
    play_until([gm], swallow.count)

    gm.send(gm.reveal(swallow.first))

    expect(gm.play.get_by_role("radio", name="Goomba").first).to_be_in_viewport(ratio=1)
    assert_usable(gm.page)
