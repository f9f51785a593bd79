import os
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import site
from tests.support.browser import LAPTOP, Audience, chromium
from tests.support.programs import give_up

_BUILD_SECONDS = 900


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The site, built once for all of a run's workers, or the one in FLOWERPOINT_TEST_SITE."""
    if given := os.environ.get("FLOWERPOINT_TEST_SITE"):
        return Path(given)
    if not shutil.which("npm"):
        give_up("Building the site that needs no server takes npm, which is not installed.")
    own = tmp_path_factory.getbasetemp()
    shared = (own if worker_id == "master" else own.parent) / "site"
    try:
        shared.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + _BUILD_SECONDS
        while not (shared / "over").exists() and time.monotonic() < deadline:
            time.sleep(0.5)
    else:
        try:
            site.build(shared / "built")
        finally:
            (shared / "over").touch()
    assert (shared / "built").exists(), "The site was not built."
    return shared / "built"


@pytest.fixture(scope="module")
def browser(built):
    with chromium() as browser:
        expect.set_options(timeout=site.PATIENCE_MS)
        yield browser


@pytest.fixture
def host(built, tmp_path):
    host = site.Host(tmp_path / "host", built)
    yield host
    host.stop()


@pytest.fixture
def audience(browser):
    audience = Audience(browser)
    yield audience
    audience.close()
    assert audience.faults == []


@pytest.fixture
def visit(audience, host):
    """Opens an address of the site in a browser that has never been there."""

    def visit(address="", device=LAPTOP):
        window = audience.page("about:blank", device)
        window.context.set_default_timeout(site.PATIENCE_MS)
        window.goto(host.url + address)
        return site.Tab(window)

    return visit
