"""The GM tests a fight with bots, and tunes it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable
from tests.support.seats import sit


@pytest.fixture
def walkover(server):
    """A table, and the id of its prepared fight against one enemy with 1 HP."""
    table = server.create(game="smrpg", title="Ambush")
    stats = dict.fromkeys(("heart", "power", "smarts", "coolness", "toughness", "speed"), 4)
    hero = {"game": "smrpg", "name": "Pip", "race": "Toad", "stats": stats}
    table.send("import-character", file=hero)
    fight = {"game": "smrpg", "enemies": ["Grunt: Power 5, Toughness 1, Speed 2, HP 1"]}
    return table, table.send("prepare-fight", file=fight)["created"]


def enemy_hp(table):
    figures = [figure for group in table.view()["scene"]["groups"] for figure in group["figures"]]
    return sum(figure["gauges"][0]["maximum"] for figure in figures if figure["side"] == "enemies")


def test_a_test_gives_a_first_verdict_and_can_be_cancelled_and_run_again(audience, walkover):
    table, fight = walkover
    table.send("stage-fight", fight=fight)
    page = sit(audience, table).page
    report = page.locator("#fight-report")
    page.get_by_role("button", name="Test this fight").click()
    page.get_by_text("Tactics and number of fights").click()

    page.get_by_label("Fights", exact=True).fill("20000")
    page.get_by_role("button", name="Test it").click()
    expect(report).to_contain_text("fights so far", timeout=90_000)
    table.send("say", text="Still here")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-running]")).to_be_hidden()
    expect(report).to_contain_text("The heroes win")

    page.get_by_label("Fights", exact=True).fill("100")
    page.get_by_role("button", name="Test it").click()
    expect(report).to_contain_text("from 100 fights", timeout=90_000)
    expect(report).to_contain_text("Tactics assumed")
    expect(report.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert_usable(page)


def test_a_prepared_fight_is_tuned_before_it_is_staged(audience, walkover):
    table, fight = walkover
    gm = sit(audience, table)
    gm.tab("GM").locator(".scene-line").click()
    gm.panel.get_by_role("button", name="Test", exact=True).click()
    gm.dialog.get_by_role("button", name="Tune to fair").click()
    accept = gm.dialog.get_by_role("button", name="Make these changes").first
    accept.wait_for(timeout=180_000)
    assert_usable(gm.page, within="#dialog")
    gm.send(accept)

    assert enemy_hp(table) == 0
    table.send("stage-fight", fight=fight)
    assert enemy_hp(table) > 1


def test_the_gm_asks_whether_they_will_last_and_which_build_is_better(audience, server, walkover):
    table, _ = walkover
    gm = sit(audience, table)
    page, report = gm.page, gm.page.locator("#fight-report")
    gm.tab("GM").get_by_role("button", name="Will they last?").click()
    page.get_by_label("Rest before").check()
    page.get_by_text("Tactics and number of runs").click()
    page.get_by_label("Runs", exact=True).fill("3")
    page.get_by_role("button", name="Find out").click()
    expect(report).to_contain_text("From 3 runs", timeout=90_000)
    expect(report).to_contain_text("after a rest")

    page.goto(f"{server.url}/t/{table.table}/compare")
    page.get_by_label("Two specials").check()
    page.get_by_label("The first special").select_option(label="Piercing")
    page.get_by_label("The second special").select_option(label="Confusing")
    page.get_by_text("Choose the fights").click()
    page.get_by_label("Untitled fight").check()
    page.get_by_text("Tactics and number of fights").click()
    page.get_by_label("Times each").fill("0")
    page.get_by_text("Tactics and number of fights").click()
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_label("Times each")).to_be_focused()
    page.get_by_label("Times each").fill("2")
    page.get_by_role("button", name="Compare").click()
    expect(report).to_contain_text("too small to call", timeout=90_000)
    assert_usable(page)
