"""Setting a deadline, and keeping it: one reminder, and then the suggested answer."""

from dataclasses import replace

from flowerpoint.kernel.decisions import Choice, Pick
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.limits import QUESTIONS_PER_STEP
from flowerpoint.table import commands
from flowerpoint.table.by_post import deadlines
from flowerpoint.table.errors import StaleError
from flowerpoint.table.loaded_table import OpenQuestion, loaded_from
from flowerpoint.table.model import LogLine, Seat
from flowerpoint.table.redaction import screened_decision
from flowerpoint.table.transaction import Transaction


def set_deadline(transaction: Transaction, command: commands.SetDeadline) -> None:
    table = transaction.table
    if command.hours == table.deadline:
        return
    table.deadline, table.waits = command.hours, []
    if command.hours:
        time = deadlines.span(command.hours * deadlines.HOUR)
        transaction.tell(f"Players have {time} to answer. Then the suggested answer is taken.")
    else:
        transaction.tell("The GM lifts the deadline.")


def keep_deadlines(transaction: Transaction, command: commands.KeepDeadlines) -> None:
    if command.back:
        _give_grace(transaction)
        return
    table, now = transaction.table, transaction.now
    ringing = [wait for wait in table.waits if deadlines.alarm_of(wait, table) <= now]
    if not ringing:
        raise StaleError("No reminder or deadline is due.")
    if late := [wait for wait in ringing if wait.reminded]:
        names = dict.fromkeys(table.seats[wait.seat].name for wait in late)
        transaction.mark(f"The deadline for {', '.join(names)}")
        transaction.lenient = True
        for wait in late:
            _answer_for(transaction, table.seats[wait.seat], wait.question)
    still_open = {asked.id for asked in loaded_from(transaction).questions}
    unwarned = [wait for wait in ringing if not wait.reminded and wait.question in still_open]
    for seat in dict.fromkeys(wait.seat for wait in unwarned):
        _remind(transaction, table.seats[seat], "is waiting for you", deadlines.notice(table))
    # A server that was off gives the whole notice all the same.
    due = now + deadlines.notice(table)
    table.waits = [replace(w, due=due, reminded=True) if w in unwarned else w for w in table.waits]


def _give_grace(transaction: Transaction) -> None:
    table, due = transaction.table, transaction.now + deadlines.GRACE
    # A server and its bot come back seconds apart, and one reminder does for both.
    short = [wait for wait in table.waits if wait.reminded and wait.due < due - 60]
    if not short:
        raise StaleError("Nobody is short of time.")
    for seat in dict.fromkeys(wait.seat for wait in short):
        _remind(transaction, table.seats[seat], "is back, and waits for you", deadlines.GRACE)
    table.waits = [replace(wait, due=due) if wait in short else wait for wait in table.waits]


def _remind(transaction: Transaction, seat: Seat, news: str, seconds: int) -> None:
    left = deadlines.span(seconds)
    text = f"{seat.name}, the table {news}. In {left} the suggested answer is taken."
    line = LogLine(transaction.table.seq, Event(deadlines.REMINDER, text), seats=(seat.id,))
    transaction.said.append(line)


def _answer_for(transaction: Transaction, seat: Seat, question: str) -> None:
    """Answer a question and the rest of its step, such as the target and nudge of a move."""
    asked = next((q for q in loaded_from(transaction).questions if q.id == question), None)
    if asked is None:
        return
    tape_id = asked.action_id
    for _ in range(QUESTIONS_PER_STEP):
        step = transaction.world.snapshot
        _take_suggestion(transaction, seat, asked)
        if not tape_id and transaction.world.snapshot is not step:
            return
        following = deadlines.awaited(loaded_from(transaction))
        asked = next((q for q, by in following if (by, q.action_id) == (seat.id, tape_id)), None)
        if asked is None:
            return


def _take_suggestion(transaction: Transaction, seat: Seat, asked: OpenQuestion) -> None:
    decision = screened_decision(asked.decision, transaction.ownership.unseen(seat))
    reply, what = decision.fallback(), ""
    if isinstance(decision, Pick) and isinstance(reply, Choice):
        what = next((f" ({o.label})" for o in decision.options if o.id == reply.option), "")
    name = transaction.ownership.name(decision.who)
    text = f"{seat.name}'s time is up, so {name} takes the suggested answer{what}."
    event = Event(deadlines.OVERDUE, text, decision.who)
    transaction.events.append(transaction.screen(transaction.state, event))
    transaction.tape_of(asked.action_id).answers[asked.key] = decision.write(reply)
    transaction.settle(asked.action_id)
