"""Queuing a move, choice by choice, and changing or cancelling one. None is a step for undo."""

from dataclasses import replace
from typing import Any

from flowerpoint.kernel.decisions import Decision, Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.limits import at_most
from flowerpoint.table import commands, limits, unshown
from flowerpoint.table.by_post import listing, queue
from flowerpoint.table.by_post.model import QUEUED, QueuedAnswer, QueuedMove
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.model import GM_SEAT
from flowerpoint.table.transaction import Transaction

_GONE = "The table has moved on: that move is no longer queued."
_SPENT_MOVES_KEPT = 40
"""How many undo can put back in the queue."""


def queue_move(transaction: Transaction, command: commands.QueueMove) -> None:
    before, fighter = transaction.before, command.fighter
    if not listing.may_queue(before, transaction.seat, fighter):
        raise ForbiddenError("A move is queued in a fight, for a fighter that you play.")
    own = queue.pending(before.table, before.ownership, fighter)
    if command.move:
        old = next((move for move in own if move.id == command.move), None)
        if old is None:
            raise StaleError(_GONE)
    else:  # One that is unfinished begins again, so that a second press adds no second move.
        old = next((move for move in own if not move.ready), None)
    if old is None:
        at_most(len(own) + 1, limits.QUEUED_MOVES, "queued moves")
    id = old.id if old else transaction.fresh_id(QUEUED)
    move = QueuedMove(id, fighter, before.ownership.answerer(fighter), transaction.seat.id)
    if listing.foresee(before, move).question is None:
        raise RefusedError(f"{before.ownership.name(fighter)} has no move to choose at present.")
    _keep(transaction, move)
    transaction.created = id


def answer(transaction: Transaction, command: commands.Answer) -> None:
    before = transaction.before
    move = _find(transaction, command.question.partition(":")[0])
    found = listing.foresee(before, move)
    if move.ready or not found.question or command.question != listing.question_id(move, found):
        raise StaleError("The table has moved on: that question has already been answered.")
    chosen = _chosen(transaction, found.question, command, gm=move.seat == GM_SEAT)
    move = replace(move, answers=(*move.answers[: found.accepted], chosen))
    at_most(len(move.answers), limits.QUEUED_ANSWERS, "choices in a queued move")
    found = listing.foresee(before, move)
    if found.question is None:
        went_back = not found.commits and len(move.answers) > 1
        move = replace(move, answers=()) if went_back else replace(move, ready=True)
    _keep(transaction, move)


def cancel(transaction: Transaction, command: commands.Cancel) -> None:
    move = _find(transaction, command.task)
    transaction.table.queue = [each for each in transaction.table.queue if each is not move]


def tidy(transaction: Transaction) -> None:
    """After any command, drop the moves whose fighter or player has gone, or whose fight has."""
    table, world = transaction.table, transaction.world
    live = {move.id for move in queue.pending(table, transaction.ownership)}
    # An absent player's moves wait for the GM's word, whoever has claimed their hero meanwhile.
    waiting = (m for m in table.queue if m.seat in table.absent and m.id not in world.spent_moves)
    live |= {move.id for move in waiting if move.fighter in transaction.ownership.members}
    if not transaction.fighting:
        if world.made == table.seq:  # So that undoing the fight's end brings them back.
            world.spent_moves = world.spent_moves | dict.fromkeys(sorted(live), "")
        live = set()
    spent = [move.id for move in table.queue if move.id in world.spent_moves]
    kept = {*live, *spent[-_SPENT_MOVES_KEPT:]}
    table.queue = [move for move in table.queue if move.id in kept]
    world.spent_moves = {id: why for id, why in world.spent_moves.items() if id in kept}


def _chosen(
    transaction: Transaction, decision: Decision[Any], command: commands.Answer, *, gm: bool
) -> QueuedAnswer:
    reply = decision.read(command.answer, gm=gm)
    unshown.require_answer_shown(transaction.before, transaction.seat, decision, reply)
    answer = decision.write(reply)
    if not isinstance(decision, Pick):
        return QueuedAnswer(decision.purpose, answer, decision.prompt)
    option = next(option for option in decision.options if option.id == answer["option"])
    members = transaction.before.ownership.members
    whom = members.get(option.fighter) or members.get(option.id.rpartition(":")[2])
    return QueuedAnswer(decision.purpose, answer, option.label, *(whom[:2] if whom else ()))


def _find(transaction: Transaction, id: str) -> QueuedMove:
    for move in listing.seen_moves(transaction.before, transaction.seat):
        if move.id == id:
            return move
    raise StaleError(_GONE)


def _keep(transaction: Transaction, move: QueuedMove) -> None:
    table = transaction.table
    revised = {move.id: replace(move, revised=table.seq)}
    table.queue = list(({each.id: each for each in table.queue} | revised).values())
