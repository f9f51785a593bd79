"""When each awaited player is reminded, and when their time is up. Times are handed in."""

from typing import Final

from flowerpoint.kernel.text import counted
from flowerpoint.table.by_post.model import Wait
from flowerpoint.table.loaded_table import LoadedTable, OpenQuestion
from flowerpoint.table.model import Table

HOUR: Final = 3600
GRACE: Final = HOUR // 4
"""The least time that a reminded player has once the table can be reached again."""
REMINDER: Final = "reminder"
"""The kind of the log line that reminds a seat: once for each wait, and after an outage."""
OVERDUE: Final = "overdue"
"""The kind of the log line that says that a suggested answer was taken."""


def notice(table: Table) -> int:
    """The seconds between a reminder and its deadline: the last quarter of the time."""
    return table.deadline * HOUR // 4


def alarm_of(wait: Wait, table: Table) -> int:
    return wait.due if wait.reminded else wait.due - notice(table)


def awaited(loaded: LoadedTable) -> list[tuple[OpenQuestion, str]]:
    """The questions that hold others up, with their seats: not the GM's, nor a player's own."""
    begun_by = {each.id: each.seat for each in loaded.table.world.open_actions}
    return [
        (asked, player.id)
        for asked in loaded.questions
        if (player := loaded.ownership.player(asked.decision.who))
        and player.role == "player"
        and begun_by.get(asked.action_id) != player.id
    ]


def waits_of(loaded: LoadedTable, now: int) -> list[Wait]:
    """A table's waits after a command. A question that was already open keeps its time."""
    table = loaded.table
    if not table.deadline:
        return []
    known = {(wait.question, wait.seat): wait for wait in table.waits}
    due = now + table.deadline * HOUR
    return [known.get((q.id, seat)) or Wait(q.id, seat, due) for q, seat in awaited(loaded)]


def due_by_seat(table: Table) -> dict[str, int]:
    """When each awaited seat's time is first up."""
    return {wait.seat: wait.due for wait in sorted(table.waits, key=lambda wait: -wait.due)}


def span(seconds: int) -> str:
    """A length of time in its largest whole unit, as in "2 days" or "45 minutes"."""
    for unit, length in (("day", 24 * HOUR), ("hour", HOUR)):
        if seconds >= length and not seconds % length:
            return counted(seconds // length, unit)
    hours, minutes = divmod(seconds // 60, 60)
    return f"{counted(hours, 'hour')} " * bool(hours) + counted(minutes, "minute")
