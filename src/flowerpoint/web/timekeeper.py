"""The thread on which a running server keeps its tables' deadlines."""

import logging
import math
import threading
from contextlib import AbstractContextManager

from django.db import connection

from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.session.clockwork import give_grace, keep_deadlines
from flowerpoint.web import discord_links
from flowerpoint.web.repeating import repeating
from flowerpoint.web.service import TABLES

_log = logging.getLogger(__name__)

_EVERY_SECONDS = 30
_OFF_SECONDS = 120
"""A longer gap between two looks means that the computer slept, or the database was down."""

bot_cut_off = threading.Event()
"""Set while this process's bot cannot reach Discord. The deadlines of channels then wait."""


def running() -> AbstractContextManager[None]:
    """Keep deadlines as the server starts, and then twice a minute."""
    return repeating("deadlines", Timekeeper().look, _EVERY_SECONDS)


class Timekeeper:
    def __init__(self) -> None:
        self._looked = -math.inf
        self._was_cut_off = False

    def look(self) -> None:
        try:
            now, cut_off = TABLES.clock(), bot_cut_off.is_set()
            if now - self._looked > _OFF_SECONDS or (self._was_cut_off and not cut_off):
                give_grace(TABLES)
            keep_deadlines(TABLES, but=discord_links.stamps() if cut_off else ())
            self._looked, self._was_cut_off = now, cut_off
        except FlowerpointError as error:
            _log.error("Deadlines could not be read. %s", error)
        except Exception:  # One table's fault must not end every table's deadlines.
            _log.exception("Deadlines could not be kept.")
        finally:
            connection.close()
