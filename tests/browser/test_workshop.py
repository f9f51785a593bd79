"""The Technique workshop, used as a player would."""

import json
import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_usable
from tests.support.building import Builder

BREW = {"game": "paper-story", "name": "Brew", "traits": {"scorch": {"cost": 7, "effect": "daze"}}}


def settled(page):
    expect(page.locator("#bench[data-js-busy]")).to_have_count(0)


def add(page, *traits):
    for trait in traits:
        page.locator(f"#add-{trait}").click()
    settled(page)


def test_a_technique_is_designed_by_tap_and_shared(audience, server):
    page = audience.page(
        f"{server.url}/workshop", permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_label("Species").select_option("Goomba")
    page.get_by_role("button", name="Aerial Strike").click()
    page.get_by_label("Search traits").fill("poisons")
    expect(page.locator("#trait-list button:visible")).to_have_count(1)
    page.get_by_label("Search traits").fill("")
    add(page, "strong", "unwieldy", "cooldown", "element")
    page.get_by_label("One Strong more").click()
    settled(page)
    expect(page.locator("#verdict")).to_contain_text("1 to choose")
    page.get_by_role("combobox", name="Element").fill("Fire")
    page.keyboard.press("Tab")
    expect(page.locator("#card")).to_contain_text("6 Fire damage")
    expect(page.locator("#card .cost")).to_have_text("3 FP")
    expect(page.locator("#sum")).to_contain_text("would save 1")

    add(page, "lucky-hit", "piercing")
    expect(page.get_by_label("Trait line")).to_have_value(
        "Aerial, Strong x2, Unwieldy, Cooldown, Element (Fire), Lucky Hit\n+ Lucky Slot (Piercing)"
    )
    page.get_by_role("radio", name="Rolls 6").check()
    page.get_by_label("Dummies, front to back").fill("Cleft: 9 HP, 9 Defense")
    expect(page.locator(".trial").last).to_contain_text(re.compile(r"Cleft\s+3/9 HP"))
    page.get_by_role("button", name="Make it 0 FP").click()
    page.locator("#advice .option").first.click()
    expect(page.locator("#card .cost")).to_have_text("0 FP")
    assert_usable(page)

    page.get_by_role("button", name="Copy as text").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Aerial Strike (0 FP)\n")
    card = page.locator("#card").inner_text()
    assert audience.page(page.url).locator("#card").inner_text() == card
    page.emulate_media(media="print")
    assert page.locator("main").inner_text().split("\n", 1)[1].strip() == card.strip()


def test_a_pasted_line_is_judged_tried_and_compared_on_a_phone(audience, server):
    page = audience.page(f"{server.url}/workshop", PHONE)
    line = page.get_by_label("Trait line")
    line.fill("Brust")
    expect(page.get_by_role("alert")).to_contain_text("Did you mean Burst?")
    line.fill("burst; STRONG ×2, safe, Ranged, Aerial")
    expect(page.locator("#ticket")).to_contain_text("12 FP 1 problem")
    expect(line).to_have_value("burst; STRONG ×2, safe, Ranged, Aerial")
    page.get_by_label("Remove Aerial").click()
    expect(page.locator("#ticket")).to_contain_text("10 FP Legal")
    expect(page.get_by_role("heading", name="Its traits")).to_be_focused()
    expect(page.locator(".trial").last).to_contain_text(re.compile(r"Koopa\s+2/6 HP"))
    expect(page.locator("#expected")).to_contain_text("for each FP")
    page.get_by_label("Both editions").check()
    expect(page.locator("#changes")).to_contain_text("10 FP → 9 FP")
    assert_usable(page)


def test_a_minion_is_built_with_its_own_controls(audience, server):
    query = urlencode({"traits": "Minion, Harmless", "edition": "1.6.2", "name": "<b>Pals</b>"})
    page = audience.page(f"{server.url}/workshop?{query}", PHONE, color_scheme="dark")
    page.get_by_label("HP", exact=True).fill("9")
    page.keyboard.press("Tab")
    expect(page.locator("#findings")).to_contain_text("it has 9 HP, and may have 5")
    expect(page.locator("#card .title b")).to_have_text("<b>Pals</b>")
    assert_usable(page)


def test_the_builder_opens_the_workshop_and_gets_the_line_back(audience, server):
    builder = audience.page(f"{server.url}/build/paper-story")
    builder.get_by_role("button", name="Surprise me").click()
    expect(builder.get_by_role("button", name="Download the file")).to_be_visible()
    builder.get_by_role("navigation", name="Steps").get_by_role("button", name="Techniques").click()
    link = builder.get_by_role("link", name="Design it in the workshop").first
    field = builder.locator(f"#{link.get_attribute('data-helper')}")
    with builder.context.expect_page() as opened:
        link.click()
    workshop = opened.value
    expect(workshop.get_by_label("Trait line")).to_have_value(field.input_value())
    workshop.get_by_label("Trait line").fill("homing; unwieldy")
    expect(workshop.locator("#card")).to_contain_text("Homing, Unwieldy")
    workshop.get_by_role("button", name="Use it").first.click()
    expect(field).to_have_value(re.compile("^Homing, Unwieldy"))


def test_a_tables_homebrew_is_in_its_workshop(audience, server):
    gm = server.create(game="paper-story")
    gm.send("add-pack", file=BREW)
    page = audience.page(gm.link)
    page.wait_for_url(lambda url: "/enter" not in url)
    page.goto(f"{server.url}/workshop?table={gm.table}")
    add(page, "scorch")
    expect(page.locator("#card .cost")).to_have_text("7 FP")


def test_a_drafts_homebrew_is_in_its_workshop(audience, server, tmp_path):
    pack = tmp_path / "brew.json"
    pack.write_text(json.dumps(BREW), "utf-8")
    builder = Builder(audience.page(f"{server.url}/build/paper-story"))
    builder.saving(lambda: builder.page.get_by_label("Add homebrew").set_input_files(pack))
    builder.go("Techniques")
    with builder.page.context.expect_page() as opened:
        builder.step.get_by_role("link", name="Design it in the workshop").first.click()

    add(opened.value, "scorch")
    opened.value.get_by_role("button", name="Use it").first.click()
    expect(builder.step.locator(".box .card .cost")).to_have_text("7 FP")


def test_a_search_outlasts_adding_what_it_found(audience, server):
    page = audience.page(f"{server.url}/workshop")
    page.get_by_label("Search traits").fill("strong")
    add(page, "strong")
    expect(page.get_by_label("Search traits")).to_have_value("strong")
