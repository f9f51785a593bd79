import gc
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

_IN_A_BROWSER = {Path(__file__).parent / "browser", Path(__file__).parent / "site"}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent in _IN_A_BROWSER:
            item.add_marker(pytest.mark.browser)
            # A browser's timing cannot be scripted. The summary names each test that ran twice.
            item.add_marker(pytest.mark.flaky(reruns=1))


def pytest_collection_finish():
    # Or every full collection would walk thousands of tests, and all that they import.
    gc.freeze()
    gc.set_threshold(100_000)
