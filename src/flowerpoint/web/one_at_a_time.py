"""Commands that arrive together go one at a time.

Threads share one interpreter, so side by side they would all finish as late as the last.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_PATIENCE_SECONDS = 0.03
"""About three ordinary commands. Nobody waits longer for a slow one, or for the database."""


class OneAtATime:
    """An order of arrival, on one event loop. It is for speed alone, and is no lock."""

    def __init__(self, patience: float = _PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._latest: asyncio.Future[None] | None = None

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Go in once the one ahead has come out, or patience has run out."""
        ahead = self._latest
        self._latest = own = asyncio.get_running_loop().create_future()
        try:
            if ahead and not ahead.done():
                await asyncio.wait([ahead], timeout=self._patience)
            yield
        finally:
            own.set_result(None)
