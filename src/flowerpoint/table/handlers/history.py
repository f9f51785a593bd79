"""Undo and redo: each brings back a saved world whole, and reverses no arithmetic."""

from dataclasses import replace

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.events import Event
from flowerpoint.table import commands
from flowerpoint.table.model import Undone
from flowerpoint.table.sitting import copy_of
from flowerpoint.table.work import Work


def undo(work: Work, command: commands.Undo) -> None:
    table, leaving = work.table, work.world
    if not table.past:
        raise RefusedError("There is nothing to undo.")
    table.future.append(Undone(work.before.table.seq, leaving.cause))
    work.struck[leaving.made] = True
    for shift in reversed(leaving.shifts):
        work.carry_out(replace(shift, before=shift.after, after=shift.before))
    _bring_back(work, table.past.pop(), "The GM undoes a step.", leaving.cause)


def redo(work: Work, command: commands.Redo) -> None:
    table = work.table
    if not table.future:
        raise RefusedError("There is nothing to redo.")
    table.past.append(work.before.table.seq)
    undone = table.future.pop()
    _bring_back(work, undone.seq, "The GM redoes a step.", undone.cause)
    work.struck[work.world.made] = False
    for shift in work.world.shifts:
        work.carry_out(shift)


def _bring_back(work: Work, seq: int, text: str, cause: str) -> None:
    work.table.world = copy_of(work.earlier(seq)).world
    work.table.opened = work.table.seq
    work.events.append(Event("undo", text, secret=cause))
    work.lenient = True
    work.reopen_game()
    work.settle()
