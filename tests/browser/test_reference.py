"""The odds page, the compendium, and testing a fight."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable
from tests.support.seats import sit


def test_the_odds_follow_what_is_typed(audience, server):
    page = audience.page(f"{server.url}/odds", PHONE)
    page.get_by_label("Dice", exact=True).fill("8")
    page.get_by_label("Stat", exact=True).fill("6")
    expect(page.locator(".bars tr", has_text="Excellent")).to_contain_text("74")
    assert_usable(page)

    page.get_by_label("Dice", exact=True).fill("500")
    expect(page.locator("#odds")).to_contain_text("from -9 to 30")

    page.get_by_role("link", name="A test").click()
    expect(page.locator(".bars tr", has_text="Win")).to_contain_text("50")
    assert_usable(page)

    page.get_by_role("link", name="A team test").click()
    expect(page.locator(".bars tr", has_text="Alone")).to_contain_text("31.2")

    page.get_by_role("link", name="An attack").click()
    page.get_by_label("Defender", exact=True).fill("Toughness 9")
    expect(page.get_by_role("heading", name="Dodge: 0.0 damage")).to_be_visible()
    assert_usable(page)


def test_the_compendium_searches_both_games(audience, server):
    page = audience.page(f"{server.url}/compendium", PHONE, color_scheme="dark")
    page.get_by_label("Search").fill("power rush")
    expect(page.locator("article h2").first).to_have_text("Power Rush")
    assert_usable(page)

    page.get_by_label("Rulebook").select_option(label="Super Mario RPG")
    page.get_by_label("Search").fill("kerokero")
    expect(page.locator("article h2")).to_have_text(["KeroKero Cola"])

    page.get_by_label("Search").fill("kerokerro cola")
    expect(page.locator("#found")).to_contain_text("Did you mean KeroKero Cola?")


@pytest.fixture
def walkover(server):
    table = server.create(game="smrpg", title="Ambush")
    stats = dict.fromkeys(("heart", "power", "smarts", "coolness", "toughness", "speed"), 4)
    hero = {"game": "smrpg", "name": "Pip", "race": "Toad", "stats": stats}
    table.send("import-character", file=hero)
    fight = {"game": "smrpg", "enemies": ["Grunt: Power 5, Toughness 1, Speed 2, HP 1"]}
    table.send("stage-fight", fight=table.send("prepare-fight", file=fight)["created"])
    return table


def test_the_gm_tests_a_fight_tunes_it_and_starts_it(audience, walkover):
    page = sit(audience, walkover).page
    report = page.locator("#fight-report")
    page.get_by_role("button", name="Test this fight").click()
    page.get_by_text("Tactics and number of fights").click()

    page.get_by_label("Fights", exact=True).fill("20000")
    page.get_by_role("button", name="Test it").click()
    page.wait_for_function("() => document.querySelector('[data-running] progress').value > 0")
    walkover.send("say", text="Still here")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-running]")).to_be_hidden()
    expect(report).to_be_empty()

    page.get_by_label("Fights", exact=True).fill("100")
    page.get_by_role("button", name="Test it").click()
    expect(report).to_contain_text("from 100 fights", timeout=90_000)
    expect(report).to_contain_text("Tactics assumed")
    assert_usable(page)

    page.get_by_role("button", name="Tune to fair").click()
    report.get_by_role("button", name="Make these changes").first.click(timeout=180_000)
    page.get_by_role("button", name="Start the fight").click()

    expect(page.get_by_role("heading", name="Set the scene")).to_be_hidden()
    view = walkover.view()
    enemies = [
        f for group in view["scene"]["groups"] for f in group["figures"] if f["side"] == "enemies"
    ]
    assert view["fighting"]
    assert sum(figure["gauges"][0]["maximum"] for figure in enemies) > 1
