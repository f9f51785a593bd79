"""Homebrew made by forms on a phone, and met in a fight."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable
from tests.support.pictures import photo
from tests.support.seats import sit


def make(page, kind, name):
    page.locator("#kinds").get_by_role("link", name=kind).first.click()
    page.get_by_label("Name", exact=True).fill(name)
    expect(page.locator("#trial h2")).to_have_text(name)


def test_a_species_and_a_badge_made_on_a_phone_and_a_photo_are_met_in_a_fight(server, audience):
    gm = server.create(game="paper-story")
    ann = gm.join("Ann")
    seat = sit(audience, ann, PHONE)
    page, card = seat.page, seat.page.locator("#trial")
    seat.unfold("Homebrew packs", seat.tab("Table")).get_by_text("Propose homebrew").click()

    make(page, "Species", "Frog")
    page.get_by_label("Defense", exact=True).fill("2")
    page.get_by_role("button", name="Add to Personal Traits", exact=True).click()
    page.get_by_role("combobox", name="Personal Traits", exact=True).fill("Hover")
    expect(card).to_contain_text("Hover")
    page.get_by_role("button", name="Propose it").click()

    make(page, "Badge", "Pep Talk")
    page.get_by_label("Add to Rules").select_option(
        label="Give … the Status … at level … for … turn(s)"
    )
    page.get_by_label("Status", exact=True).select_option(label="Hustled")
    page.get_by_label("Turns", exact=True).fill("5")
    page.reload()
    expect(card).to_contain_text(
        "When a fight starts, give them the Status Hustled at level 1 for 5"
    )
    assert_usable(page)
    page.get_by_role("button", name="Propose it").click()
    expect(page.locator("#proposals li")).to_have_count(2)

    for proposal in page.locator("#proposals li").all():
        gm.send("judge-proposal", proposal=proposal.get_attribute("id"), approve=True)
    hero = {"game": "paper-story", "name": "Hopper", "species": "Frog", "badges": ["Pep Talk"]}
    hero = ann.send("import-character", file=hero)["created"]
    page.goto(f"{server.url}/t/{gm.table}/build?character={hero}&step=species")
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    page.get_by_label("Choose a picture").set_input_files(file)
    page.get_by_role("button", name="Use this picture").tap()
    expect(page.locator("#hero img")).to_be_attached()
    gm.send("act", action="add-enemy", values={"line": "Goomba"})
    gm.send("start-fight")

    page.goto(ann.link)
    expect(seat.figure("Hopper").locator("img")).not_to_have_js_property("naturalWidth", 0)
    expect(seat.figure("Hopper")).to_contain_text("Hustled")
    expect(seat.sheet("Hopper")).to_contain_text("Frog")
    expect(seat.panel).to_contain_text("Pep Talk")
    assert seat.fighting


def test_a_gm_whose_page_is_stale_is_told_so_and_shown_the_new_proposal(server, audience):
    gm = server.create(game="smrpg")
    ann, pin = gm.join("Ann"), {"name": "Pin", "bp": 2}
    first = ann.send("propose-entry", kind="badges", entry=pin)["created"]
    page = sit(audience, gm).page
    page.goto(f"{server.url}/t/{gm.table}/homebrew")
    ann.send("propose-entry", kind="badges", entry=pin | {"bp": 0}, proposal=first)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#proposals")).to_contain_text("BP: 0")
    expect(page.locator("#toast:visible")).to_contain_text("has since been changed")
