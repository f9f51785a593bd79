"""The odds page and the compendium."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable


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
    expect(page.locator(".card", has_text="Dodge")).to_contain_text("0.0 damage on average")
    assert_usable(page)


def test_the_compendium_searches_both_games(audience, server):
    page = audience.page(f"{server.url}/compendium", PHONE, color_scheme="dark")
    page.get_by_label("Search").fill("power rush")
    expect(page.locator("article h2").first).to_contain_text("Power Rush")
    assert_usable(page)

    page.get_by_label("Rulebook").select_option(label="Super Mario RPG")
    page.get_by_label("Search").fill("kerokero")
    expect(page.locator("article h2")).to_have_text(["KeroKero Cola Items"])

    page.get_by_label("Search").fill("kerokerro cola")
    expect(page.locator("#found")).to_contain_text("Did you mean KeroKero Cola?")


def test_a_new_search_leaves_the_kind_that_was_being_read(audience, server):
    page = audience.page(f"{server.url}/compendium?kind=enemies")
    page.get_by_label("Search").fill("goomba")
    expect(page.get_by_role("radio", name="All")).to_be_checked()

    page.locator(".pills label", has_text="Enemies").click()
    expect(page.locator("article h2").first).to_have_text("Goomba")
    expect(page.get_by_role("radio", name="Enemies")).to_be_checked()
