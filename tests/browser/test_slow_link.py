"""Hasty people on a bad link end with exactly what they tapped and typed."""

import json
import re
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import Error, expect

from flowerpoint.games import GAMES
from tests.support.browser import PHONE
from tests.support.building import Builder
from tests.support.network import BadLink, wait_until_sent
from tests.support.seats import Seat

MISHAPS = ("502", "cut", "lost")


@pytest.fixture
def link(server):
    with BadLink(server) as link:
        yield link


def sit_behind(link, audience, client):
    page = audience.page(link.to(client.link), PHONE)
    page.locator("#stage").wait_for()
    return Seat(page)


def type_in(builder, label, text, number=0):
    builder.step.get_by_label(label, exact=True).nth(number).press_sequentially(text)


def tap_plus(builder, label, times=1):
    box = builder.step.get_by_label(label, exact=True)
    for _ in range(times):
        box.locator("xpath=following-sibling::button").tap()


def build_in_paper_story(builder):
    type_in(builder, "Name", "Hasty")
    builder.step.get_by_role("radio", name="Bob-Omb").first.check()
    builder.go("Level")
    tap_plus(builder, "Level", 2)
    builder.page.locator("#next").tap()
    type_in(builder, "Traits", "Strong", 1)
    type_in(builder, "Name", "Second", 1)
    type_in(builder, "Name", "First")
    builder.go("Pockets")
    tap_plus(builder, "Mushroom", 3)
    return {
        "name": "Hasty",
        "species": "Bob-Omb",
        "level": 3,
        "techniques": [{"name": "First"}, {"name": "Second", "traits": "Strong"}],
        "inventory": ["Mushroom"] * 3,
    }


def build_in_smrpg(builder):
    type_in(builder, "Name", "Hasty")
    builder.page.locator("#next").tap()
    builder.step.get_by_role("radio", name="Boo").first.check()
    builder.page.locator("#next").tap()
    tap_plus(builder, "Power", 2)
    tap_plus(builder, "Speed")
    builder.go("Purchases")
    tap_plus(builder, "Mushroom", 3)
    stats = dict.fromkeys(("heart", "smarts", "coolness", "toughness"), 3)
    return {
        "name": "Hasty",
        "race": "Boo",
        "stats": stats | {"power": 5, "speed": 4},
        "items": {"Mushroom": 3},
    }


BUILDS = {"paper-story": build_in_paper_story, "smrpg": build_in_smrpg}


@pytest.mark.parametrize("at_table", [True, False], ids=["at a table", "alone"])
@pytest.mark.parametrize("game", BUILDS)
def test_the_builder(audience, server, link, game, at_table):
    if at_table:
        table = server.create(game=game)
        page = sit_behind(link, audience, table.join("Ann")).page
        link.misbehave("502")
        page.get_by_role("button", name="Build a hero").tap()
    else:
        page = audience.page(link.to(f"/build/{game}"), PHONE)
    builder = Builder(page)
    link.misbehave(*MISHAPS, seed=len(game) + at_table)

    wanted = BUILDS[game](builder)
    link.misbehave("502")
    page.reload()
    expect(page.locator("#saved")).to_have_text("Saved")

    if at_table:
        (hero,) = table.view()["characters"]
        file = table.get(f"/characters/{hero['id']}")["file"]
    else:
        file = json.loads(page.locator("#keep [name=draft]").input_value())
    assert {name: file.get(name) for name in wanted} == wanted
    assert set(link.met) == set(MISHAPS)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_notes_outlast_a_cut_and_a_reload(audience, server, link):
    table = server.create(game="smrpg")
    ann = sit_behind(link, audience, table.join("Ann"))
    link.misbehave("502")
    ann.tab("Notes").get_by_label("A new note").fill("Owes")
    ann.panel.get_by_role("button", name="Keep the note").tap()
    ann.panel.locator(".memo summary").tap()
    note = ann.panel.get_by_label("Your note")
    note.press("End")
    wait_until_sent(ann.page)

    link.cut()
    note.press_sequentially(" me")
    ann.panel.locator(".memo").get_by_label("Share with the table").check()
    expect(ann.page.locator("#saved")).to_contain_text("Not saved yet.")
    link.mend()
    expect(ann.page.locator("#saved")).to_have_text("Saved")
    expect(note).to_have_value("Owes me")

    note.press("End")
    note.press_sequentially(" five")
    with ann.page.expect_event("dialog") as warned:
        ann.page.reload()
    expect(ann.tab("Notes").get_by_label("Your note")).to_have_value("Owes me five")

    assert warned.value.type == "beforeunload"
    kept = [(each["text"], each["shared"]) for each in table.view()["notes"]]
    assert kept == [("Owes me five", True)]


@pytest.mark.parametrize("info", GAMES, ids=lambda info: info.id)
def test_the_table(audience, server, link, info):
    table = server.create(example=info.example)
    gm = sit_behind(link, audience, table)
    before, lines = gm.seq, ["One", "Two", "Two"]
    link.misbehave(*MISHAPS, seed=len(info.id))

    gm.suggestion().tap()
    gm.tab("Log")
    for line in lines:
        gm.page.get_by_label("Message").fill(line)
        gm.page.keyboard.press("Enter")
    gm.unfold("Who runs the enemies", gm.tab("GM")).get_by_label("Played by").select_option(index=1)
    gm.enemy_box().fill("Imp: 3 HP")
    gm.dialog.locator(".submit .primary").focus()
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.press("Enter")
    wait_until_sent(gm.page)

    assert table.view()["seq"] == before + 6
    assert [each["event"]["text"] for each in table.log() if each["speaker"]] == lines
    assert table.view()["controls"]["@enemies"]["bot"]
    assert set(link.met) == set(MISHAPS)
    expect(gm.figure("Imp")).to_have_count(1)
    expect(gm.page.locator("body")).not_to_contain_text(re.compile("Bad Gateway|Not saved"))


@contextmanager
def before_its_scripts(page, address):
    held = []
    page.route("**/js/page.js*", lambda route: held.append(route))
    page.goto(address, wait_until="commit")
    yield
    page.unroute_all()
    for route in held:
        with suppress(Error):  # Playwright may have let it go with the route.
            route.continue_()


def test_a_line_typed_before_the_scripts_arrive_is_priced(audience, server):
    page = audience.page(server.url, PHONE)
    with before_its_scripts(page, f"{server.url}/workshop?traits=Strong"):
        page.get_by_label("Trait line").fill("Strong, Homing")
    expect(page.locator("#card")).to_contain_text("Homing")


def test_taps_before_the_scripts_arrive_count_once_each(audience, server):
    page = audience.page(f"{server.url}/build/paper-story", PHONE)
    page.get_by_role("button", name="Surprise me").click()
    page.get_by_role("button", name="Play this hero").click()
    hp = page.locator(".counter .heart progress")
    most = int(hp.get_attribute("max"))
    with before_its_scripts(page, page.url):
        page.get_by_role("button", name="1 HP less").dblclick()
    expect(hp).to_have_attribute("value", str(most - 2))

    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    with before_its_scripts(page, server.url):
        page.get_by_role("button", name="Delete the sheet").click()
    page.wait_for_function("() => !document.querySelector('[data-place]')")
    assert [question[:16] for question in asked] == ["Delete the sheet"]


def test_enter_before_the_scripts_arrive_sends_no_form_astray(audience, server):
    page = audience.page(server.url, PHONE)
    with before_its_scripts(page, f"{server.url}/build/paper-story"):
        page.get_by_label("Name", exact=True).fill("Skyler")
        page.keyboard.press("Enter")
    expect(page.locator("#hero")).to_contain_text("Skyler Level 1")
    with before_its_scripts(page, f"{server.url}/compendium"):
        page.get_by_label("Search names and rules").fill("zzzz")
    expect(page.locator("#found")).to_contain_text("Nothing matches")
