"""Tables with no server: fights, closed tabs, second windows, and the way to a real server."""

import re

from playwright.sync_api import expect

from flowerpoint.kernel.files import write_toml
from tests.support.browser import PHONE, assert_usable
from tests.support.seats import Seat, play_until
from tests.support.server import Server
from tests.support.site import START_MS, Tab

BREW = {"game": "paper-story", "name": "Brew", "traits": {"scorch": {"cost": 7, "effect": "daze"}}}


def finish_the_fight(seat):
    assert seat.fighting
    play_until([seat], lambda: not seat.fighting)
    expect(seat.log).to_contain_text(
        re.compile("The (heroes|enemies) win|Nobody is left|Both sides fall")
    )


def close_in_mid_roll_and_resume(tab):
    seat = tab.seat
    play_until([seat], lambda: seat.questions.locator(".die").count())
    seen = seat.seq, seat.questions.first.text_content()
    tab = tab.reopened()
    assert (tab.seat.seq, tab.seat.questions.first.text_content()) == seen
    return tab


def test_a_fight_of_each_game_outlasts_the_tab_and_the_server(visit, host):
    tab = visit(device=PHONE).started()
    tab.press("Learn Paper Story")
    tab = close_in_mid_roll_and_resume(tab)

    host.stop()
    tab.seat.say("No network here")
    tab = close_in_mid_roll_and_resume(tab)
    finish_the_fight(tab.seat)
    tab.home()
    tab.press("Learn Super Mario RPG")
    finish_the_fight(tab.seat)


def test_two_tabs_and_the_tv_share_one_table(visit):
    tab = visit().started()
    tab.press("Run Bridge Brawl")
    gm = tab.seat
    with tab.window.context.expect_page() as opened:
        gm.tab("Table").get_by_role("link", name="Open the TV view").click()
    tv = Tab(opened.value).started()
    gm.say("Curtain up")
    expect(tv.page.locator("#recent")).to_contain_text("Curtain up")

    # Each tab's own Python is handed its commands, as the service worker might choose just one.
    before = gm.seq
    pythons = {"left": tab.python, "right": tv.python}
    for python in pythons.values():
        python.evaluate(_UNTIL_FREE)
    for name, python in pythons.items():
        python.evaluate(_SAY_MANY, [f"{tab.window.url}do", name])
    gm.reach(before + 20)
    tv.seat.reach(before + 20)
    said = re.findall(r"(?:left|right) \d", gm.log.text_content())
    assert sorted(said) == [f"{name} {n}" for name in ("left", "right") for n in range(10)]

    tab.window.close()
    expect(tv.home().get_by_role("link", name="Bridge Brawl")).to_be_visible()


_UNTIL_FREE = """async () => {
  while (!onmessage) await new Promise((go) => setTimeout(go, 50));
  const { port1, port2 } = new MessageChannel();
  onmessage({ ports: [port2] });
  await new Promise((free) => (port1.onmessage = free));
}"""
_SAY_MANY = """([url, name]) => {
  const headers = [["Content-Type", "application/x-www-form-urlencoded"]];
  for (let n = 0; n < 10; n++) {
    const { port1, port2 } = new MessageChannel();
    onmessage({ ports: [port2] });
    const body = new TextEncoder().encode(`type=say&text=${name}+${n}`).buffer;
    port1.postMessage({ head: { method: "POST", url, headers, navigates: false }, body });
  }
}"""


def upload(gm, within, path, doc):
    path.write_text(write_toml(doc))
    gm.after(lambda: within.locator("[type=file]").first.set_input_files(path))


def new_campaign(tab, game):
    tab.page.get_by_label(game).check()
    tab.press("Set the table")
    return tab.seat


def test_fights_rows_and_builds_are_tested_aside_and_can_be_cancelled(visit, tmp_path):
    tab = visit().started()
    gm, page = new_campaign(tab, "Super Mario RPG"), tab.page
    stats = dict.fromkeys(("heart", "power", "smarts", "coolness", "toughness", "speed"), 4)
    hero = {"game": "smrpg", "name": "Pip", "race": "Toad", "stats": stats}
    upload(gm, gm.tab("Party"), tmp_path / "pip.toml", hero)
    gm.add_enemy("Grunt: Power 5, Toughness 1, Speed 2, HP 1")
    page.get_by_role("button", name="Test this fight").click()
    page.get_by_text("Tactics and number of fights").click()
    page.get_by_label("Fights", exact=True).fill("20000")
    page.get_by_role("button", name="Test it").click()
    moving = "() => document.querySelector('[data-running] progress').value > 0"
    page.wait_for_function(moving, timeout=START_MS)
    assert page.evaluate("async () => (await fetch('notes')).status") == 200
    with tab.window.workers[1].expect_event("close"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.locator("[data-running]")).to_be_hidden()

    page.get_by_label("Fights", exact=True).fill("20")
    page.get_by_role("button", name="Test it").click()
    expect(page.locator("#fight-report")).to_contain_text("from 20 fights", timeout=START_MS)

    page.get_by_role("button", name="Close").click()
    fight = {"game": "smrpg", "enemies": ["Grunt: Power 5, Toughness 1, Speed 2, HP 1"]}
    upload(gm, gm.tab("GM").locator("#fight-files"), tmp_path / "fight.toml", fight)
    page.get_by_role("button", name="Will they last?").click()
    page.get_by_text("Tactics and number of runs").click()
    page.get_by_label("Runs", exact=True).fill("3")
    page.get_by_role("button", name="Find out").click()
    expect(page.locator("#fight-report")).to_contain_text("From 3 runs")

    page.get_by_role("button", name="Close").click()
    tab.home()
    tab.press("Odds", "link")
    page = tab.move(tab.page.get_by_role("link", name="Two builds").last.click)
    for label in ("Hero: its file", "Other hero: its file"):
        page.get_by_label(label, exact=True).set_input_files(tmp_path / "pip.toml")
    page.get_by_text("Choose the fights").click()
    page.get_by_label("Foes").fill(fight["enemies"][0])
    page.get_by_text("Tactics and number of fights").click()
    page.get_by_label("Times each").fill("2")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#fight-report")).to_contain_text("Each played 2 fights")

    page.get_by_label("Times each").fill("1000")
    page.get_by_role("button", name="Compare").click()
    page.wait_for_function(moving, timeout=START_MS)
    with tab.window.workers[1].expect_event("close"):
        tab.home()


def test_a_campaign_goes_to_a_server_and_comes_back(visit, audience, tmp_path):
    tab = visit().started()
    gm = new_campaign(tab, "Paper Story 1.6.2")
    gm.say("Said in the browser")
    pack = tmp_path / "brew.toml"
    upload(gm, gm.unfold("Homebrew", gm.tab("Table")), pack, BREW)
    gm.page.get_by_role("button", name="Invite", exact=True).click()
    expect(gm.dialog).to_contain_text("Move it to a server or to Discord")
    assert_usable(gm.page, within="#dialog")
    file = tab.download(gm.dialog.get_by_role("link", name="Download the campaign"), tmp_path)
    gm.dialog.get_by_label("Close", exact=True).click()

    with Server(tmp_path / "data") as server:
        page = audience.page(server.url)
        page.get_by_label("Import a campaign").set_input_files(file)
        hosted = Seat(page)
        expect(hosted.log).to_contain_text("Said in the browser")
        hosted.say("Said on the server")
        file.write_bytes(page.request.get(f"{page.url}download/campaign").body())
        hosted.say("Said before the backup")
        server.run("backup", tmp_path / "backup").check_returncode()

    picker = tab.home().get_by_label("Import a campaign")
    tab.move(lambda: picker.set_input_files(pack))
    expect(tab.page.locator("main")).to_contain_text("brew.toml")
    picker = tab.back().get_by_label("Import a campaign")
    tab.move(lambda: picker.set_input_files(file))
    expect(tab.seat.log).to_contain_text(re.compile("in the browser.*on the server", re.S))
    expect(tab.seat.tab("Table")).to_contain_text("Brew")

    picker = tab.home().get_by_label("Restore a backup")
    tables = tab.move(lambda: picker.set_input_files(tmp_path / "backup")).locator(".ticket a")
    expect(tables).to_have_count(3)
    tab.move(tables.nth(1).click)  # The latest played comes first.
    expect(tab.seat.log).to_contain_text("Said before the backup")
