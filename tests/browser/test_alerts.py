"""Being told that it is your turn, with whatever the browser has for it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.seats import sit

# Playwright's own Chromium refuses every notification, and a headless page never loses the focus.
# As on Android, this Notification cannot be constructed.
AWAY_ON_ANDROID = """
    window.notices = [];
    document.hasFocus = () => false;
    window.Notification = { requestPermission: async () => (Notification.permission = "granted") };
    ServiceWorkerRegistration.prototype.showNotification = async (title) => notices.push(title);"""
PLAIN_HTTP = """
    delete Navigator.prototype.serviceWorker;
    Object.defineProperty(window, "isSecureContext", { value: false });"""
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => buzzes++;"


@pytest.fixture
def table(server):
    return server.create(game="paper-story")


def ask_for_alerts(audience, table, browser_script):
    player = table.join("Ann")
    player.send("new-character", random=True)
    ann = sit(audience, player, PHONE)
    ann.page.add_init_script(browser_script + COUNT_BUZZES)
    ann.page.reload()
    ann.tab("Table").get_by_role("button", name="Alert me on my turn off").click()
    expect(ann.panel.get_by_role("button", name="Alert me on my turn on")).to_be_visible()
    return ann


def call_for_a_roll(table, seat):
    seat.reach(table.send("act", action="call-roll")["seq"])


def test_a_phone_is_notified_through_a_service_worker(audience, table):
    ann = ask_for_alerts(audience, table, AWAY_ON_ANDROID)
    expect(ann.page.locator("#toast")).to_contain_text("send a notification")

    call_for_a_roll(table, ann)

    ann.page.wait_for_function("() => notices.length > 0")
    assert ann.page.evaluate("notices") == ["Your turn"]


def test_plain_http_says_what_is_missing_and_still_buzzes(audience, table):
    ann = ask_for_alerts(audience, table, PLAIN_HTTP)
    expect(ann.page.locator("#toast")).to_contain_text("Notifications need an HTTPS address")
    before = ann.page.evaluate("buzzes")

    call_for_a_roll(table, ann)

    assert ann.page.evaluate("buzzes") == before + 1
