"""A sheet that plays, on a phone."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable
from tests.support.building import Builder


def test_a_new_hero_is_played_and_a_roll_is_copied(server, audience):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = audience.page(f"{server.url}/build/paper-story", PHONE, permissions=clipboard)
    page.get_by_role("button", name="Surprise me").click()
    page.get_by_role("button", name="Play this hero").click()
    page.get_by_role("button", name="1 HP less").dblclick()
    hp = page.locator(".counter .heart progress")
    expect(hp).to_have_attribute("value", str(int(hp.get_attribute("max")) - 2))

    page.locator("button.pair", has_text="Athletics").click()  # A Technique may name it too.
    page.locator("#dialog .primary").click()
    nudge, latest = page.locator(".question [data-default]"), page.locator("#latest")
    expect(nudge.or_(latest.get_by_text("rolls Athletics").first)).to_be_visible()
    if nudge.count():
        nudge.click()
    expect(latest).to_contain_text("rolls Athletics")
    latest.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert "rolls Athletics" in page.evaluate("navigator.clipboard.readText()")
    assert_usable(page)

    page.get_by_role("link", name="Flowerpoint home").click()
    expect(page.locator("#drafts .ticket")).to_have_count(1)
    expect(page.locator("#drafts .ticket")).to_contain_text("in play")

    page.go_back()
    page.go_back()
    Builder(page).go("Species")
    Builder(page).write("Look", "ghost crown")
    page.goto(server.url)  # The sheet lacks that change, so the draft is listed again.
    expect(page.locator("#drafts .ticket")).to_have_count(2)
