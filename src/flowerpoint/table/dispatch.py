"""From a table, a seat and a command to a new table and what to log."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any
from zlib import crc32

from flowerpoint.kernel.dice import Dice, RandomDice
from flowerpoint.kernel.errors import FlowerpointError, RefusedError
from flowerpoint.kernel.views import Row
from flowerpoint.table import commands, log, screening, tattle_log
from flowerpoint.table.by_post import deadlines, listing
from flowerpoint.table.by_post.model import QUEUED
from flowerpoint.table.errors import ForbiddenError, RuleError, StaleError, describe_fault
from flowerpoint.table.handlers import (
    adventures,
    backstage,
    chat,
    curtain,
    fights,
    handouts,
    history,
    homebrew,
    keeping,
    open_actions,
    party,
    people,
    pictures,
    playing,
    props,
    queueing,
    rehearsing,
    rules,
    timekeeping,
)
from flowerpoint.table.loaded_table import LoadedTable, loaded_from
from flowerpoint.table.model import LogLine, Seat
from flowerpoint.table.story.actions import as_command
from flowerpoint.table.transaction import Earlier, Transaction

_log = logging.getLogger(__name__)

_HANDLERS: dict[type, Callable[[Transaction, Any], None]] = {
    commands.Answer: playing.answer,
    commands.Act: rehearsing.act,
    commands.Cancel: open_actions.cancel,
    commands.NewRoll: open_actions.new_roll,
    commands.SetControl: playing.set_control,
    commands.QueueMove: queueing.queue_move,
    commands.SetDeadline: timekeeping.set_deadline,
    commands.KeepDeadlines: timekeeping.keep_deadlines,
    commands.RestartStep: playing.restart_step,
    commands.StopStep: playing.stop_step,
    commands.NewCharacter: party.new_character,
    commands.ImportCharacter: party.import_character,
    commands.ReviseCharacter: party.revise_character,
    commands.UpgradeCharacter: party.upgrade_character,
    commands.EnterCharacter: party.enter_character,
    commands.ClaimCharacter: party.claim_character,
    commands.AssignCharacter: party.assign_character,
    commands.RemoveCharacter: party.remove_character,
    commands.StartFight: fights.start_fight,
    commands.StageFight: fights.stage_fight,
    commands.PrepareFight: fights.prepare_fight,
    commands.DeleteFight: fights.delete_fight,
    commands.Tune: fights.tune,
    commands.WriteScene: backstage.write_scene,
    commands.CopyScene: backstage.copy_scene,
    commands.MoveScene: backstage.move_scene,
    commands.DeleteScene: backstage.delete_scene,
    commands.WritePerson: backstage.write_person,
    commands.RemovePerson: backstage.remove_person,
    commands.WriteProp: props.write_prop,
    commands.RemoveProp: props.remove_prop,
    commands.ImportAdventure: adventures.import_adventure,
    commands.RaiseCurtain: curtain.raise_curtain,
    commands.SetStage: curtain.set_stage,
    commands.Speak: curtain.speak,
    commands.Undo: history.undo,
    commands.Redo: history.redo,
    commands.Say: chat.say,
    commands.WriteNote: people.write_note,
    commands.WriteHandout: handouts.write_handout,
    commands.RemoveHandout: handouts.remove_handout,
    commands.ShowHandout: handouts.show_handout,
    commands.TakeBackHandout: handouts.take_back_handout,
    commands.KeepEnemy: keeping.keep_enemy,
    commands.EditEnemy: keeping.edit_enemy,
    commands.DeleteEnemy: keeping.delete_enemy,
    commands.ForgetTattle: tattle_log.forget,
    commands.RemovePicture: pictures.remove_picture,
    commands.Join: people.join,
    commands.RenameSeat: people.rename_seat,
    commands.RevokeSeat: people.revoke_seat,
    commands.RenewLink: people.renew_link,
    commands.WriteEntry: homebrew.write_entry,
    commands.DeleteEntry: homebrew.delete_entry,
    commands.ProposeEntry: homebrew.propose_entry,
    commands.WithdrawProposal: homebrew.withdraw_proposal,
    commands.JudgeProposal: homebrew.judge_proposal,
    commands.AddPack: rules.add_pack,
    commands.SwitchPack: rules.switch_pack,
    commands.ShowPack: rules.show_pack,
    commands.RemovePack: rules.remove_pack,
    commands.Configure: rules.configure,
    commands.UpgradeTable: rules.upgrade_table,
}
_ON_A_SHEET = (
    commands.Answer, commands.Act, commands.Cancel, commands.NewRoll, commands.SetControl,
    commands.ReviseCharacter, commands.Undo, commands.Redo,
)  # fmt: skip
"""All that a sheet that plays takes, so that it keeps to one hero and has no fight."""
_REFUSALS = {
    "gm": "The GM already has a seat.",
    "player": "Only the GM can do that.",
    "tv": "This screen only watches.",
    "guest": "Join the table first.",
}


@dataclass(frozen=True, slots=True)
class Change:
    """What a command did."""

    loaded: LoadedTable
    entries: Sequence[LogLine]
    created: str
    """The id of what it made, if anything."""
    changes: Sequence[Row]
    """What an upgrade changed, for its preview."""
    struck: Mapping[int, bool]
    """Earlier commands whose lines are now struck out of the log, or no longer are."""


def upgrade_step(changes: Sequence[Row]) -> int:
    """Names an upgrade by what it changes, so that it goes stale only when its preview does."""
    return 1 + crc32(repr([(row.label, row.value) for row in changes]).encode())


def apply(
    before: LoadedTable,
    seat: Seat,
    command: commands.Command,
    chance: Random,
    earlier: Earlier,
    dice: Dice | None = None,
    now: int = 0,
) -> Change:
    """Carry out a command on a copy of `before`. Without `dice`, rolls come from `chance`."""
    if seat.role not in command.roles:
        raise ForbiddenError(_REFUSALS[seat.role])
    if before.table.origin and not isinstance(command, _ON_A_SHEET):
        raise RefusedError("That needs a table, and this is one hero's sheet.")
    if isinstance(command, commands.Act):
        command = as_command(before, seat, command, listing.actions(before, seat, command.fighter))
    dice = dice or RandomDice(chance.getrandbits(128))
    transaction = Transaction(before, seat, chance, earlier, dice, now)
    try:
        _handler(command)(transaction, command)
        # True of a command that changed the world, and is no undo or redo.
        if transaction.world.made == transaction.table.seq:
            party.keep_leavers(transaction)
            tattle_log.write_up(transaction)
            props.follow(transaction)
        if transaction.table.queue:
            queueing.tidy(transaction)
    except FlowerpointError:
        raise
    except Exception as error:
        _log.exception("A command failed: %s", command.type)
        raise RuleError(describe_fault(error)) from error
    if isinstance(command, commands.UpgradeTable | commands.UpgradeCharacter):
        _require_previewed(command.step, transaction.changes)
    after = loaded_from(transaction)
    after.table.waits = deadlines.waits_of(after, now)
    _carry_sheets(before, after, command)
    events = transaction.events
    if transaction.gm and not (transaction.fighting or before.game.fighting(before.state)):
        events = screening.backstage(events, before.ownership.members, after.ownership.members)
    entries = log.entries_of(after, events) + transaction.said
    return Change(after, entries, transaction.created, transaction.changes, transaction.struck)


def _handler(command: commands.Command) -> Callable[[Transaction, Any], None]:
    """A queued move is answered and cancelled by the same commands as an open action."""
    if isinstance(command, commands.Answer) and command.question.startswith(QUEUED):
        return queueing.answer
    if isinstance(command, commands.Cancel) and command.task.startswith(QUEUED):
        return queueing.cancel
    return _HANDLERS[type(command)]


def _require_previewed(step: int | None, changes: Sequence[Row]) -> None:
    if step not in (None, upgrade_step(changes)):
        raise StaleError("The table has moved on, and the upgrade would change other things.")


def _carry_sheets(before: LoadedTable, after: LoadedTable, command: commands.Command) -> None:
    """Keep the cached sheets where they cannot have changed, as they are slow to make.

    A view shows only a sheet's looks and problems, which an answer within a fight leaves alone,
    unless it fills in a form, as a swap of gear does.
    """
    bare = isinstance(command, commands.Answer) and not command.answer.get("values")
    in_fight = bare and after.open.questions and not before.asked
    if in_fight or after.table.world.made == before.table.world.made:
        old, new = before.table.reserve, after.table.reserve
        known = before.sheets.copy().items()
        after.sheets.update((who, sheet) for who, sheet in known if old.get(who) is new.get(who))
