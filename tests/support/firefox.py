"""A stock Firefox, through Mozilla's own driver. Playwright's needs a patched or newer one."""

import shutil
from contextlib import contextmanager

from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.support.browser import PATIENCE_MS
from tests.support.programs import give_up

_PATIENCE = PATIENCE_MS / 1000
_PREFERENCES = {
    # With no names to look up and no proxy, it reaches only the loopback addresses it is given.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    # Spare processes cost seconds to start.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processCount": 1,
    "browser.newtab.preload": False,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "extensions.webextensions.remote": False,
    "ui.prefersReducedMotion": 1,
}
_ERRORS = """return Services.console.getMessageArray()
    .filter((m) => m instanceof Ci.nsIScriptError && m.flags === m.errorFlag)
    .filter((m) => m.sourceName.startsWith("http:") || /Content-Security-Policy/.test(m.message))
    .map((m) => m.message)"""
_TEXT = "return document.querySelector(arguments[0])?.textContent ?? ''"


@contextmanager
def firefox(folder):
    """The one on the PATH, with its profile in `folder`. Without one, skip; in CI, fail."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        give_up("Firefox is not installed.")
    driver = Marionette(
        app="fxdesktop",
        bin=program,
        port=0,
        headless=True,
        prefs=_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder),
    )
    try:
        driver.start_session()
        driver.timeout.implicit = _PATIENCE
        yield Firefox(driver)
    finally:
        driver.cleanup()


class Firefox:
    """Elements go by CSS selectors, in the window that was last opened or turned to."""

    def __init__(self, driver):
        self.driver = driver

    def visit(self, address):
        self.driver.navigate(address)
        return self.driver.current_window_handle

    def visit_as_another(self, address):
        """In a private window, which has cookies of its own."""
        self.turn_to(self.driver.open(type="window", private=True)["handle"])
        return self.visit(address)

    def turn_to(self, window):
        self.driver.switch_to_window(window)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_for(self, selector, text):
        Wait(self.driver, _PATIENCE).until(
            lambda driver: text in driver.execute_script(_TEXT, [selector]),
            message=f"{selector} never said {text!r}",
        )

    def errors(self):
        """What our pages' scripts have thrown, and what their security policy has blocked."""
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(_ERRORS)
