"""Answers, actions, standing orders, and the ways out of a step."""

from dataclasses import replace
from typing import Any

from flowerpoint.kernel.decisions import Choice, Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import choose, read_values
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import match
from flowerpoint.table import commands, limits, seeing
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.model import ENEMIES, Control, Task
from flowerpoint.table.screening import screened_decision
from flowerpoint.table.work import Work


def answer(work: Work, command: commands.Answer) -> None:
    cast = work.before.cast
    unseen = cast.unseen(work.seat)
    asked = next((q for q in work.before.questions if q.id == command.question), None)
    if asked is None or asked.decision.who in unseen:
        raise StaleError("The table has moved on: that question has already been answered.")
    if not cast.plays(work.seat, asked.decision.who):
        raise ForbiddenError("That question is for somebody else.")
    decision = asked.decision
    if not work.gm:
        decision = screened_decision(decision, unseen)
    reply = decision.read(command.answer, gm=work.gm)
    what = decision.prompt
    if isinstance(decision, Pick) and isinstance(reply, Choice):
        chosen = next(option for option in decision.options if option.id == reply.option)
        what = f"{what} ({chosen.label})" if chosen.fighter else chosen.label
    work.mark(f"{cast.name(decision.who)}: {what}")
    tape = next((task.tape for task in work.world.tasks if task.id == asked.task), work.world.tape)
    tape.answers[asked.key] = decision.write(reply)
    work.settle(asked.task)


def act(work: Work, command: commands.Act) -> None:
    offered = seeing.actions(work.before, work.seat, command.fighter)
    if not offered:
        raise ForbiddenError("There is nothing that you can do there.")
    action = choose(offered, command.action, "action", gm=work.gm)
    read_values(action.fields, command.values, gm=work.gm)  # Refuses what this seat is not shown.
    at_most(len(work.world.tasks) + 1, limits.OPEN_ACTIONS, "open actions")
    cast = work.before.cast
    label = f"{cast.name(command.fighter)}: {action.label}" if command.fighter else action.label
    viewer = cast.viewer(work.seat)
    task = Task(
        id=work.fresh_id("task-"),
        seat=work.seat.id,
        label=label,
        action=action.id,
        fighter=command.fighter,
        values=command.values,
        gm=viewer.gm,
        fighters=viewer.fighters,
    )
    work.mark(label)
    work.world.tasks.append(task)
    work.settle(task.id)
    work.created = task.id if task.id in work.asked else ""


def cancel(work: Work, command: commands.Cancel) -> None:
    task = next((task for task in work.world.tasks if task.id == command.task), None)
    if task is None:
        raise StaleError("That action is no longer waiting.")
    if not work.gm and task.seat != work.seat.id:
        raise ForbiddenError("Only whoever began an action, or the GM, can cancel it.")
    work.mark(f"Cancel {task.label}")
    work.world.tasks.remove(task)
    when = " after the dice were rolled" if task.tape.dice else ""
    work.tell(f"{work.seat.name} cancels {task.label}{when}.", gm_only=task.gm)
    work.settle()


def set_control(work: Work, command: commands.SetControl) -> None:
    cast, who = work.before.cast, command.fighter
    if not ((who == ENEMIES or who in cast.members) and cast.plays(work.seat, who)):
        raise ForbiddenError("You do not play that fighter.")
    name = "the enemies" if who == ENEMIES else cast.name(who)
    work.mark(f"How {name} will be played")
    had_bot = bool(cast.control(who).bot)
    affected = [who]
    if who == ENEMIES:
        enemies = (m.id for m in cast.members.values() if m.side == "enemies")
        affected += [enemy for enemy in enemies if enemy in work.world.controls]
    for fighter in affected:
        work.world.controls[fighter] = _changed(cast.control(fighter), command, work.game)
    bot = work.world.controls[who].bot
    if bool(bot) != had_bot:
        text = f"A bot now plays {name}." if bot else f"{work.seat.name} takes back {name}."
        work.tell(text, gm_only=who in cast.hidden)
    work.settle()


def _changed(control: Control, command: commands.SetControl, game: Game[Any]) -> Control:
    if command.orders is not None:
        known = [order.id for order in game.orders]
        orders = (match("standing order", order, known) for order in command.orders if order)
        control = replace(control, orders=tuple(dict.fromkeys(orders)))
    if command.real_dice is not None:
        control = replace(control, real_dice=command.real_dice)
    if command.bot is not None:
        control = replace(control, bot=command.bot and match("bot", command.bot, game.bot_styles))
    return control


def restart_step(work: Work, command: commands.RestartStep) -> None:
    _leave_step(work, "Restart this step")
    work.begin_from(work.rewound())
    work.tell("The GM restarts this step.")
    work.settle()


def stop_step(work: Work, command: commands.StopStep) -> None:
    _leave_step(work, "Stop here")
    state = work.game.copy(work.state)
    work.game.abandon_step(state)
    work.begin_from(state)
    work.tell("The GM stops this step here. What has happened stands.")
    work.settle()


def _leave_step(work: Work, cause: str) -> None:
    if not work.fighting:
        raise RefusedError("No fight is under way.")
    work.mark(cause)
    work.lenient = True
