"""Ceilings shared by both games, each far above real use. docs/hosting.md lists them."""

from flowerpoint.kernel.errors import LimitError

DICE = 1_000
FIGHTERS = 60
FILE_BYTES = 2_000_000
FILE_VALUES = 50_000
KEYS = 5_000
NESTING = 24
NAME = 60
LINE = 2_000
TEXT = 20_000
NUMBER = 99_999
ROUNDS = 100
"""A fight that is still going after this many rounds is a stalemate."""
QUESTIONS_PER_STEP = 2_000
STEPS_PER_FIGHT = 50_000


def at_most(count: int, limit: int, what: str) -> None:
    """Refuse `count` of `what` (a plural noun) when it is past `limit`."""
    if count > limit:
        shown = f"{count:,}" if count < 10**15 else "that many"
        raise LimitError(f"{shown} {what} is past the limit of {limit:,} {what}.")
