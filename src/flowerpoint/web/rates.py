"""Limits on the rate of requests, counted in each process. docs/hosting.md lists them."""

import threading
import time
from collections import OrderedDict

from django.conf import settings

from flowerpoint.web.errors import BusyError

_CALLERS_REMEMBERED = 20_000


class Rate:
    """A token bucket for each caller: `burst` at once, then `per_minute`."""

    def __init__(self, what: str, burst: int, per_minute: int) -> None:
        self._what = what
        self._burst = burst
        self._per_minute = per_minute
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        """What each caller had left, and when."""
        self._lock = threading.Lock()

    def spend(self, caller: str) -> None:
        burst, per_minute = (n * settings.HOSTING.rate for n in (self._burst, self._per_minute))
        now = time.monotonic()
        with self._lock:
            left, then = self._buckets.pop(caller, (burst, now))
            left = min(burst, left + (now - then) * per_minute / 60)
            self._buckets[caller] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > _CALLERS_REMEMBERED:
                self._buckets.popitem(last=False)
        if left < 1:
            raise BusyError(
                f"That is past the limit of {per_minute:,} {self._what} a minute. Wait a moment."
            )


REQUESTS = Rate("requests", burst=1_000, per_minute=6_000)
COMMANDS = Rate("commands", burst=300, per_minute=600)
NEW_TABLES = Rate("new tables", burst=30, per_minute=2)
SOCKET_MESSAGES = Rate("socket messages", burst=30, per_minute=120)
