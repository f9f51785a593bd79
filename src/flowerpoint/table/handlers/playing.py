"""Answers, standing orders, and the ways out of a step."""

from dataclasses import replace

from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.decisions import Choice, Pick
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import Field
from flowerpoint.kernel.names import match
from flowerpoint.table import commands, unshown
from flowerpoint.table.by_post.queue import standing_orders
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.model import ENEMIES, Control
from flowerpoint.table.redaction import screened_decision
from flowerpoint.table.transaction import Transaction


def answer(transaction: Transaction, command: commands.Answer) -> None:
    ownership = transaction.before.ownership
    unseen = ownership.unseen(transaction.seat)
    asked = next((q for q in transaction.before.questions if q.id == command.question), None)
    if asked is None or asked.decision.who in unseen:
        raise StaleError("The table has moved on: that question has already been answered.")
    if not ownership.plays(transaction.seat, asked.decision.who):
        raise ForbiddenError("That question is for somebody else.")
    decision = asked.decision
    if not transaction.gm:
        decision = screened_decision(decision, unseen)
    reply = decision.read(command.answer, gm=transaction.gm)
    unshown.require_answer_shown(transaction.before, transaction.seat, decision, reply)
    what = decision.prompt
    if isinstance(decision, Pick) and isinstance(reply, Choice):
        chosen = next(option for option in decision.options if option.id == reply.option)
        what = f"{what} ({chosen.label})" if chosen.fighter else chosen.label
    transaction.mark(f"{ownership.name(decision.who)}: {what}")
    transaction.tape_of(asked.action_id).answers[asked.key] = decision.write(reply)
    transaction.guarded &= bool(asked.action_id)  # No open roll holds up the fight.
    transaction.settle(asked.action_id)


def set_control(transaction: Transaction, command: commands.SetControl) -> None:
    ownership, who = transaction.before.ownership, command.fighter
    if not (
        (who == ENEMIES or who in ownership.members) and ownership.plays(transaction.seat, who)
    ):
        raise ForbiddenError("You do not play that fighter.")
    name = "the enemies" if who == ENEMIES else ownership.name(who)
    transaction.mark(f"How {name} will be played")
    transaction.guarded = False
    had_bot = bool(ownership.control(who).bot)
    changes = _control_changes(ownership.control(who), command, transaction)
    affected = [who]
    if who == ENEMIES:
        enemies = (m.id for m in ownership.members.values() if m.side == "enemies")
        affected += [enemy for enemy in enemies if enemy in transaction.world.controls]
    for fighter in affected:
        transaction.world.controls[fighter] = replace(ownership.control(fighter), **changes)
    bot = transaction.world.controls[who].bot
    if bool(bot) != had_bot:
        text = f"A bot now plays {name}." if bot else f"{transaction.seat.name} takes back {name}."
        prepares = transaction.gm and not (transaction.fighting or ownership.player(who))
        transaction.tell(text, gm_only=prepares or who in ownership.hidden)
    transaction.settle()


def _control_changes(now: Control, command: commands.SetControl, transaction: Transaction) -> Doc:
    game = transaction.game
    fields = [
        Field("orders", "Standing orders", "many", now.orders),
        Field("real_dice", "Real dice", "tick", now.real_dice),
        Field("bot", "The bot", "text", now.bot),
    ]
    given = command.model_dump(include={field.id for field in fields}, exclude_none=True)
    changes = merged(fields, given, command.saw)
    if "orders" in changes:
        purposes = {order.id: order.purposes for order in standing_orders(game, transaction.table)}
        orders = [match("standing order", order, purposes) for order in changes["orders"] if order]
        if "orders" in command.saw:  # Two people may have ticked rivals, and the later one stands.
            orders = list({purposes[order]: order for order in orders}.values())
        changes["orders"] = tuple(dict.fromkeys(orders))
    if changes.get("bot"):
        changes["bot"] = match("bot", changes["bot"], game.bot_styles)
    return changes


def restart_step(transaction: Transaction, command: commands.RestartStep) -> None:
    _leave_step(transaction, "Restart this step")
    transaction.begin_from(transaction.rewound())
    transaction.tell("The GM restarts this step.")
    transaction.settle()


def stop_step(transaction: Transaction, command: commands.StopStep) -> None:
    _leave_step(transaction, "Stop here")
    state = transaction.game.copy(transaction.state)
    transaction.game.abandon_step(state)
    transaction.begin_from(state)
    transaction.tell("The GM stops this step here. What has happened stands.")
    transaction.settle()


def _leave_step(transaction: Transaction, cause: str) -> None:
    if not transaction.fighting:
        raise RefusedError("No fight is under way.")
    transaction.mark(cause)
    transaction.lenient = True
