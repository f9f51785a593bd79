"""Chromium for the browser tests, and the people who use it."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.programs import give_up

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
PATIENCE_MS = 30_000

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The lightest first."""
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # Chromium's own toolbar pages cost a second for each context. This flag replaces
    # Playwright's, so the features that Playwright switches off are named again.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,Translate",
]


@contextmanager
def chromium():
    """The one on the PATH, else Playwright's own. Without either, skip; in CI, fail."""
    program = next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        except Error as error:
            give_up(f"Chromium did not start: {error.message.splitlines()[0]}")
        expect.set_options(timeout=PATIENCE_MS)
        try:
            yield browser
        finally:
            browser.close()


class Audience:
    """Opens pages, each in a browser context of its own, and notes what goes wrong in them."""

    def __init__(self, browser):
        self.browser = browser
        self.faults = []
        self._contexts = []

    def page(self, address, device=LAPTOP, **options):
        context = self.browser.new_context(**{"reduced_motion": "reduce"} | device | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("page", self._watch)
        self._contexts.append(context)
        page = context.new_page()
        page.goto(address)
        return page

    def close(self):
        for context in self._contexts:
            context.close()
        self._contexts.clear()

    def _watch(self, page):
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._read_console)
        page.on("response", lambda r: r.status == 500 and self.faults.append(f"500 at {r.url}"))

    def _read_console(self, message):
        if "Content Security Policy" in message.text or "htmx:oobError" in message.text:
            self.faults.append(message.text)


def assert_usable(page, within=None):
    """Axe finds nothing serious, and nothing scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    serious = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in page.evaluate(_VIOLATIONS, within)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert not serious, "\n".join([page.url, *serious])
    too_wide = page.evaluate(_SCROLLING_SIDEWAYS)
    assert not too_wide, f"{page.url} scrolls sideways in {too_wide}"


_VIOLATIONS = """async (within) =>
    (await axe.run(within ?? document, {resultTypes: ["violations"], preload: false})).violations"""
_SCROLLING_SIDEWAYS = """() => [...document.querySelectorAll(":not(textarea, select)")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1)
    .filter((e) => !e.parentElement || /auto|scroll/.test(getComputedStyle(e).overflowX))
    .map((e) => e.id || e.className || e.tagName)"""
