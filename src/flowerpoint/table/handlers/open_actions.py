"""Beginning an action, giving one up, and the GM's grant of a new roll."""

from contextlib import suppress
from dataclasses import replace

from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.errors import ConflictError, FlowerpointError, InputError, RefusedError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import choose, read_values
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.tape import Tape
from flowerpoint.table import commands, edits, limits, seat_views, set_aside, unshown
from flowerpoint.table.action_runs import PartRun, run_part
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.model import RESULT, WHOLE, OpenAction, Progress
from flowerpoint.table.prices import changed_prices
from flowerpoint.table.running import copy_of_tape
from flowerpoint.table.transaction import Transaction

_ACTIONS_REMEMBERED = 50


def act(transaction: Transaction, command: commands.Act) -> None:
    action, ownership = _chosen(transaction, command), transaction.before.ownership
    action.fields = tuple(replace(f, leavers=()) if f.leavers else f for f in action.fields)
    values = merged(action.fields, command.values, command.saw)
    # Refuses what this seat is not shown.
    checked = read_values(action.fields, values, gm=transaction.gm)
    unshown.require_typed_shown(transaction.before, transaction.seat, action.fields, checked)
    label = (
        f"{ownership.name(command.fighter)}: {action.label}" if command.fighter else action.label
    )
    dice_of = action.dice_of or action.id
    twin = _twin(transaction, command.fighter, dice_of)
    if twin and twin.action == action.id and _has_values(twin, action, checked):
        transaction.created = twin.id
        return
    news = [] if twin or action.idempotent else _done_since(transaction, command, action)
    if news := [*news, *changed_prices(transaction, command, action, checked)]:
        raise ConflictError(" ".join(news), seen=transaction.before.table.seq)
    transaction.mark(label)
    if twin:
        _cancel(transaction, twin)
        transaction.settle()
    elif not action.idempotent:
        _note_as_done(transaction, f"{command.fighter}/{action.id}")
    at_most(len(transaction.world.open_actions) + 1, limits.OPEN_ACTIONS, "open actions")
    viewer = ownership.viewer(transaction.seat)
    open_action = OpenAction(
        id=transaction.fresh_id("task-"),
        seat=transaction.seat.id,
        label=label,
        action=action.id,
        fighter=command.fighter,
        values=values,
        gm=viewer.gm,
        fighters=viewer.fighters,
        tape=set_aside.take(transaction.world, command.fighter, dice_of),
        dice_of=action.dice_of,
        alone=viewer.alone,
    )
    if viewer.alone:
        transaction.events.append(Event(RESULT, label))
    _open(transaction, open_action)
    if transaction.created and open_action.fighter:
        _require_enough_for_both(transaction, open_action)


def cancel(transaction: Transaction, command: commands.Cancel) -> None:
    open_action = _find(transaction, command.task)
    transaction.mark(f"Cancel {open_action.label}")
    _cancel(transaction, open_action)
    transaction.settle()


def new_roll(transaction: Transaction, command: commands.NewRoll) -> None:
    """Forget the dice that were kept for an action. One that is open begins again."""
    world = transaction.world
    kept = next((each for each in world.set_aside if each.id == command.task), None)
    granted = kept or _find(transaction, command.task)
    transaction.mark(f"A new roll for {granted.label}")
    news = f"The GM grants a new roll for {granted.label}."
    if not isinstance(granted, OpenAction):
        set_aside.forget(world, granted)
        transaction.events.append(Event("table", news, granted.fighter))
        return
    again = replace(granted, id=transaction.fresh_id("task-"), tape=Tape())
    again.parts = dict.fromkeys(granted.parts, Progress())
    news += transaction.give_up(granted, keep_dice=False)
    transaction.events.append(Event("table", news, granted.fighter, audience=granted.audience))
    world.open_actions.append(again)
    transaction.settle()


def _chosen(transaction: Transaction, command: commands.Act) -> Action:
    """The action that a command names. One that is not on offer at present is refused with why."""
    offered = seat_views.actions(transaction.before, transaction.seat, command.fighter)
    ownership, fighting = transaction.before.ownership, transaction.fighting
    if not ownership.plays(transaction.seat, command.fighter):
        offered, timing = [], None
    else:
        timing = transaction.game.timing(command.action, gm=transaction.gm)
    if timing and all(action.id != command.action for action in offered):
        if fighting and not timing.in_fight:
            raise RefusedError(f"{timing.label}: Not during a fight.")
        if not fighting and not timing.between_fights:
            raise RefusedError(f"{timing.label}: Only during a fight.")
        whose = f" to {ownership.name(command.fighter)}" if command.fighter else ""
        raise RefusedError(f"{timing.label}: That is not open{whose} as things now stand.")
    if not offered:
        raise ForbiddenError("There is nothing that you can do there.")
    try:
        return choose(offered, command.action, "action", gm=transaction.gm)
    except InputError:
        if command.seen in (None, transaction.before.table.seq):
            raise
        raise RefusedError("That is no longer on offer, as the table has moved on.") from None


def _twin(transaction: Transaction, fighter: str, dice_of: str) -> OpenAction | None:
    """The fighter's open action that rolls the same dice, of which there is at most one."""
    own = (each for each in transaction.world.open_actions if fighter and each.fighter == fighter)
    return next((each for each in own if (each.dice_of or each.action) == dice_of), None)


def _has_values(open_action: OpenAction, action: Action, values: object) -> bool:
    with suppress(FlowerpointError):
        return read_values(action.fields, open_action.values, gm=open_action.gm) == values
    return False


def _open(transaction: Transaction, open_action: OpenAction) -> None:
    transaction.world.open_actions.append(open_action)
    transaction.settle(open_action.id)
    transaction.created = open_action.id if open_action.id in transaction.asked else ""


def _done_since(transaction: Transaction, command: commands.Act, action: Action) -> list[str]:
    """A sentence, if an action has been done since the sender saw the table."""
    done = transaction.world.last_done.get(f"{command.fighter}/{action.id}", 0)
    # An imported table counts its commands anew, so `done` may lie ahead.
    if command.seen is not None and command.seen < done < transaction.table.seq:
        return [f"“{action.label}” has just been done. This would do it again."]
    return []


def _note_as_done(transaction: Transaction, name: str) -> None:
    world = transaction.world
    others = [each for each in world.last_done.items() if each[0] != name]
    world.last_done = dict([*others, (name, transaction.table.seq)][-_ACTIONS_REMEMBERED:])


def _require_enough_for_both(transaction: Transaction, new: OpenAction) -> None:
    """Refuse an action that draws on what the fighter's earlier one will use up, as an Item."""
    game = transaction.game

    def play_out(state: object, open_action: OpenAction) -> object:
        trial = replace(open_action, tape=copy_of_tape(open_action.tape))
        run = run_part(game, state, trial, WHOLE, edits.unattended(game, open_action.id))
        return run.state if isinstance(run, PartRun) else state

    for earlier in transaction.world.open_actions:
        if earlier is not new and earlier.fighter == new.fighter and transaction.asked[earlier.id]:
            try:
                play_out(play_out(transaction.state, earlier), new)
            except FlowerpointError:
                news = f"“{earlier.label}” needs the same things. Finish that first."
                raise RefusedError(news) from None


def _find(transaction: Transaction, task: str) -> OpenAction:
    open_action = next((each for each in transaction.world.open_actions if each.id == task), None)
    if open_action is None:
        raise StaleError("That action is no longer waiting.")
    return open_action


def _cancel(transaction: Transaction, open_action: OpenAction) -> None:
    if not transaction.gm and open_action.seat != transaction.seat.id:
        raise ForbiddenError("Only whoever began an action, or the GM, can cancel it.")
    if not transaction.gm and open_action.gambled:
        raise RefusedError(
            f"More dice have been rolled for “{open_action.label}” since its first, so it stands. "
            "Finish it, or ask the GM for a new roll."
        )
    when = " after the dice were rolled" if open_action.rolled else ""
    news = f"{transaction.seat.name} cancels {open_action.label}{when}."
    news += transaction.give_up(open_action)
    audience = open_action.audience if open_action.gm else None
    transaction.events.append(Event("table", news, open_action.fighter, audience=audience))
