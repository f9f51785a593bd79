"""What a test does without a program that it needs."""

import os

import pytest


def give_up(why):
    """Skip the test. In CI, where every program should be there, fail it."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(why)
