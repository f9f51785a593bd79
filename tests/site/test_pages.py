"""The site's first visit, its addresses, and the pages that need no table."""

import gzip
import re
from collections import Counter

from playwright.sync_api import expect

from flowerpoint.kernel.files import read_file
from tests.support.browser import PHONE, assert_usable
from tests.support.site import ROOT, SUB_PATH, FramedBuilder


def test_the_site_is_at_most_15_mb_compressed(built):
    files = [path.read_bytes() for path in built.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(data, 6)) for data in files) <= 15_000_000


def test_a_friends_link_opens_their_design_and_addresses_are_real(visit, host):
    tab = visit("workshop?name=Stomp&traits=Aerial", PHONE).started()
    window, asked = tab.window, []
    window.context.on("request", lambda request: asked.append(request.url))
    expect(tab.page.get_by_label("Trait line")).to_have_value("Aerial")
    tab.page.locator("#add-strong").click()
    expect(tab.page.get_by_label("Trait line")).to_have_value("Aerial, Strong")
    expect(window).to_have_url(re.compile(f"^{host.url}workshop\\?.*Strong"))
    assert tab.page.locator("#link").text_content().startswith(f"{host.url}workshop?")
    design, card = window.url, tab.page.locator("#card").inner_text()
    fetched = Counter(path for path, _ in host.asked if path.endswith((".bin", ".wasm")))
    assert set(fetched.values()) == {1}
    assert all(path.startswith(f"/{SUB_PATH}/") and code < 400 for path, code in host.asked)

    [python] = window.workers
    expect(tab.press("Odds", "link").locator("main")).to_contain_text("%")
    expect(window).to_have_title(re.compile("Odds"))
    expect(tab.press("Compendium", "link").get_by_role("heading", name="Nudging")).to_be_visible()
    tab.back()
    expect(window).to_have_url(re.compile(f"^{host.url}odds"))
    assert window.workers == [python]

    host.stop()
    window.reload()
    expect(tab.started().window).to_have_title(re.compile("Odds"))
    assert tab.back().locator("#card").inner_text() == card
    assert window.url == design
    assert all(url.startswith((host.url, "blob:")) for url in asked)


def test_a_tap_on_the_early_home_page_is_kept_and_a_hero_is_built_and_played(visit, host, tmp_path):
    host.flowing.clear()
    tab = visit(device=PHONE)
    tab.page.get_by_role("link", name="Build a hero").last.click()
    tab.window.wait_for_function("progress.value > 0.1 && progress.value < 0.9")
    expect(tab.notices).to_contain_text("Fetching the rules")
    host.flowing.set()
    builder = FramedBuilder(tab.started().page)
    builder.write("Name", "Skyler")
    builder.go("Race")
    builder.choose("Koopa")
    builder.go("Stats")
    builder.write("Power", "7")
    builder.write("Speed", "6")
    tab.window.evaluate("history.back()")
    expect(builder.page.locator("[aria-current=step]")).to_contain_text("Race")
    builder.go("Sheet")

    file = tab.download(builder.page.get_by_role("button", name="Download the file"), tmp_path)
    assert (read_file(file)["name"], read_file(file)["stats"]["power"]) == ("Skyler", 7)
    with tab.window.context.expect_page() as printed:
        builder.page.get_by_role("button", name="Print").click()
    expect(printed.value.locator("body")).to_contain_text("Skyler")
    printed.value.close()
    strips = tab.window.pdf(width="210mm", height="60mm")  # As from the browser's menu.
    assert strips.count(b"/Type /Page\n") > 2

    sheet = tab.press("Play this hero")
    hp = sheet.locator(".counter .heart progress")
    wounded = str(int(hp.get_attribute("max")) - 1)
    sheet.get_by_role("button", name="1 HP less").click()
    expect(hp).to_have_attribute("value", wounded)
    sheet.get_by_role("button", name="Power").first.click()
    sheet.locator("#dialog .primary").click()
    expect(sheet.locator("#latest")).to_contain_text("Skyler rolls")

    home = tab.home()
    expect(home.locator("#drafts .ticket")).to_contain_text(re.compile("Skyler.*in play", re.S))
    assert_usable(home)
    devtools = tab.window.context.new_cdp_session(tab.window)
    assert devtools.send("Page.getAppManifest")["url"] == f"{host.url}manifest.webmanifest"
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert all(
        key.startswith(f"/{SUB_PATH}/") for key in home.evaluate("Object.keys(localStorage)")
    )


def test_no_template_takes_the_home_page_to_be_at_the_root():
    templates = list((ROOT / "src/flowerpoint/web/jinja2").rglob("*.html"))
    rooted = re.compile(r"""\b(href|src|action|hx-get|hx-post)=["']/""")
    assert templates
    assert not [path.name for path in templates if rooted.search(path.read_text("utf-8"))]
