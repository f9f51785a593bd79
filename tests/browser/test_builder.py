"""The builder: drafts kept in the browser, homebrew, the way to a table, and upgrades."""

import re

import pytest
from playwright.sync_api import expect

from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel.files import read_file
from tests.support.browser import PHONE, assert_usable
from tests.support.building import Builder
from tests.support.seats import sit

OLD_HERO = """
game = "paper-story"
edition = "1.6.1"
name = "Skyler"
species = "Koopa"
[[techniques]]
name = "Last Gasp"
traits = "Strong x2, Alternative (HP)"
"""
PIANTAS = """
game = "smrpg"
name = "Isle"
[races.pianta]
summary = "Strong and slow."
stats = { power = 2, speed = -1 }
"""


@pytest.fixture
def old_hero(tmp_path):
    file = tmp_path / "skyler.toml"
    file.write_text(OLD_HERO, "utf-8")
    return file


def test_a_half_built_hero_outlasts_the_tab_and_a_surprise(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg", PHONE))
    builder.write("Name", "Half")
    builder.go("Race")
    builder.choose("Boo")
    builder.page.go_back()
    builder.saving(builder.page.get_by_role("button", name="Surprise me").click)

    builder.page.goto(server.url)
    expect(builder.page.locator("#drafts li")).to_have_count(2)
    builder.page.get_by_role("link", name="Half").click()

    expect(builder.hero).to_contain_text(re.compile("Half.*Boo", re.S))


def test_a_surprise_takes_the_place_of_a_hero_who_has_only_homebrew(audience, server):
    page = audience.page(f"{server.url}/homebrew?book=smrpg", PHONE)
    pack = b'game = "smrpg"\nname = "Sea"\n[races.squid]\nname = "Squid"\n'
    upload = {"name": "sea.toml", "mimeType": "text/plain", "buffer": pack}
    page.get_by_label("Open a pack file").set_input_files(upload)
    page.get_by_role("button", name="Build a hero with it").click()
    page.get_by_role("button", name="Surprise me").click()
    expect(page.get_by_role("button", name="Download the file")).to_be_visible()

    page.goto(server.url)
    expect(page.locator("#drafts li")).to_have_count(1)
    expect(page.locator("#drafts")).not_to_contain_text("New hero")


@pytest.mark.parametrize("info", GAMES, ids=lambda info: info.id)
def test_a_surprise_is_legal_and_downloads_and_prints(audience, server, info):
    page = audience.page(f"{server.url}/build/{info.id}", PHONE, color_scheme="dark")
    page.get_by_role("button", name="Surprise me").click()
    expect(page.get_by_text("Finished, and within the rules.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    with page.expect_popup() as printable:
        page.get_by_role("button", name="Print").click()

    characters = open_game(info.id).characters
    sheet = characters.sheet(characters.read(read_file(download.value.path()), "The download"))
    assert not sheet.problems + sheet.to_do
    expect(printable.value.locator("h2")).to_have_text(sheet.name)
    expect(printable.value.locator(".card")).to_have_count(len(sheet.cards))
    assert_usable(printable.value)


@pytest.mark.parametrize("info", GAMES, ids=lambda info: info.id)
def test_every_step_is_usable_on_a_phone(audience, server, info):
    builder = Builder(audience.page(f"{server.url}/build/{info.id}", PHONE))
    builder.saving(builder.page.get_by_role("button", name="Surprise me").click)
    for step in builder.page.locator(".steps button").all():
        builder.saving(step.click)
        assert_usable(builder.page, within="#builder")


def test_the_builder_opens_at_the_work_that_is_left(audience, server):
    table = server.create(game="smrpg")
    hero = table.send("import-character", file={"game": "smrpg", "name": "Half"})["created"]
    page = sit(audience, table).page
    page.goto(f"{server.url}/t/{table.table}/build?character={hero}")
    expect(page.locator("#step-title")).to_have_text("Race")


def test_next_stays_under_the_finger_while_the_name_is_saved(audience, server):
    seat = sit(audience, server.create(game="smrpg").join("Ann"), PHONE)
    seat.play.get_by_role("button", name="Build a hero").click()
    builder = Builder(seat.page)
    form_top = builder.step.bounding_box()["y"]
    builder.write("Name", "Quick")
    assert builder.step.bounding_box()["y"] == form_top


def test_a_phone_scrolls_a_long_list_with_the_page(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg?step=perks", PHONE))
    perks = builder.step.locator(".choices.long")
    assert perks.evaluate("list => list.scrollHeight === list.clientHeight")


def test_a_phone_shows_the_start_of_a_very_long_list_until_asked(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/paper-story?step=species", PHONE))
    whomp, wiggler = (builder.step.get_by_text(name, exact=True) for name in ("Whomp", "Wiggler"))
    search = builder.step.get_by_role("searchbox").first
    expect(whomp).to_be_hidden()
    search.fill("whomp")
    builder.choose("Whomp")
    expect(search).to_have_value("whomp")
    search.clear()
    expect(whomp).to_be_visible()
    expect(wiggler).to_be_hidden()

    builder.step.get_by_role("button", name="Show all").first.click()
    builder.write("Name", "Saved again")
    expect(wiggler).to_be_visible()


def test_another_surprise_takes_the_place_of_the_last(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg"))
    builder.saving(builder.page.get_by_role("button", name="Surprise me").click)
    builder.saving(builder.page.get_by_role("button", name="Another surprise").click)
    name = builder.page.locator("#step-title").inner_text()

    builder.page.goto(server.url)
    expect(builder.page.locator("#drafts li b")).to_have_text([name])


def test_a_change_that_cannot_be_saved_says_so(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg?step=stats"))
    builder.step.get_by_label("Power", exact=True).fill("99")
    builder.page.keyboard.press("Tab")
    expect(builder.page.get_by_role("alert")).to_contain_text("Not saved. Power must be")

    builder.write("Power", "5")
    expect(builder.page.get_by_role("alert")).to_be_hidden()


def test_a_phone_shows_the_problem_that_was_just_made(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/paper-story?step=skills", PHONE))
    builder.write("Aim", "7")
    expect(builder.page.locator("#trouble")).to_contain_text("Skill points")
    builder.go("Techniques")
    builder.write("Traits", "Brust")
    expect(builder.page.locator("#trouble")).to_contain_text("Did you mean Burst?")


def test_the_keyboard_keeps_a_place_when_its_button_goes(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/paper-story?step=techniques"))
    builder.press("Double Strike")
    expect(builder.page.locator("#step-title")).to_be_focused()


def test_a_change_made_without_the_server_is_saved_when_it_is_back(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg"))
    builder.page.context.set_offline(True)
    builder.step.get_by_label("Name", exact=True).fill("Patient")
    expect(builder.page.locator("#saved")).to_contain_text("Not saved yet.")

    builder.page.context.set_offline(False)
    expect(builder.page.locator("#saved")).to_have_text("Saved")
    expect(builder.hero).to_contain_text("Patient")


def test_closing_the_tab_on_an_unsaved_change_asks_first(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg"))
    builder.page.clock.install(time=0)
    builder.page.clock.pause_at(1)
    builder.step.get_by_label("Name", exact=True).press_sequentially("Hasty")
    with builder.page.expect_event("dialog") as asked:
        builder.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


def test_a_browser_with_no_room_for_the_draft_says_so(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg"))
    builder.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    builder.write("Name", "Homeless")
    expect(builder.page.locator("#saved")).to_contain_text("Download the file")


def test_a_tab_left_open_does_not_undo_the_work_of_another(audience, server):
    stale = Builder(audience.page(f"{server.url}/build/smrpg"))
    stale.write("Name", "Twin")
    fresh = stale.page.context.new_page()
    fresh.goto(stale.page.url)
    busy = Builder(fresh)
    expect(busy.hero).to_contain_text("Twin")
    busy.go("Race")
    busy.choose("Boo")

    expect(stale.hero).to_contain_text("Boo")
    stale.write("Name", "Twain")
    expect(busy.hero).to_contain_text(re.compile("Twain.*Boo", re.S))


def test_homebrew_stays_with_a_draft(audience, server, tmp_path):
    pack = tmp_path / "isle.toml"
    pack.write_text(PIANTAS, "utf-8")
    builder = Builder(audience.page(f"{server.url}/build/smrpg", PHONE))
    builder.saving(lambda: builder.page.get_by_label("Add homebrew").set_input_files(pack))
    assert_usable(builder.page)
    builder.go("Race")
    builder.choose("Pianta")

    builder.page.reload()
    expect(builder.step.get_by_role("radio", name="Pianta")).to_be_checked()


def test_an_unfinished_sheet_leads_back_to_the_first_open_step(audience, server):
    builder = Builder(audience.page(f"{server.url}/build/smrpg"))
    builder.write("Name", "Half")
    builder.go("Sheet")
    builder.page.get_by_role("button", name="Go back to Race").click()
    expect(builder.step.get_by_role("heading")).to_have_text("Race")


def test_a_draft_is_brought_to_a_table(audience, server):
    table = server.create(game="smrpg")
    ann = sit(audience, table.join("Ann"), PHONE)
    ann.page.goto(f"{server.url}/build/smrpg")
    Builder(ann.page).write("Name", "Early Bird")

    ann.page.goto(f"{server.url}/t/{table.table}/")
    ann.play.get_by_role("button", name="Build a hero").click()
    ann.page.get_by_role("button", name="Bring").click()
    expect(ann.page.get_by_role("button", name="Go back to Race")).to_be_visible()

    heroes = table.view()["characters"]
    assert [(hero["name"], hero["player"]) for hero in heroes] == [("Early Bird", "Ann")]


def test_a_file_is_upgraded_only_after_a_preview(audience, server, old_hero):
    page = audience.page(f"{server.url}/build/paper-story")
    page.get_by_label("Open a file").set_input_files(old_hero)
    page.get_by_role("button", name="Preview the upgrade to 1.6.2").click()
    expect(page.locator("#upgrade")).to_contain_text("Alt-Cost")
    expect(page.locator("#builder")).to_contain_text("Paper Story 1.6.1")

    page.get_by_role("button", name="Upgrade a copy").click()
    expect(page.locator("#builder")).to_contain_text("Paper Story 1.6.2")


def test_a_table_is_upgraded_after_a_preview_and_can_go_back(audience, server, old_hero):
    table = server.create(game="paper-story", edition="1.6.1")
    table.send("import-character", file=read_file(old_hero))
    gm = sit(audience, table)
    gm.tab("Table")
    gm.unfold("A newer edition").get_by_role("button", name="1.6.2").click()
    expect(gm.dialog).to_contain_text("Alt-Cost")
    gm.confirm()
    expect(gm.page.locator("#waiting")).to_contain_text("1.6.2")

    gm.page.locator("#undo").click()
    gm.confirm()
    expect(gm.page.locator("#waiting")).to_contain_text("1.6.1")
