"""Writing single entries into a table's packs, and players' proposals of them.

A proposal lies outside undo, so that undo cannot lose one. The GM's verdict lies within it.
"""

import json
from dataclasses import replace

from flowerpoint.games import GAMES
from flowerpoint.kernel import limits as kernel_limits
from flowerpoint.kernel.entry_forms.shelf import Written
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import fresh_id
from flowerpoint.table import commands, homebrew, limits
from flowerpoint.table.errors import ForbiddenError, StaleError
from flowerpoint.table.handlers.rules import change_rules
from flowerpoint.table.model import Homebrew, LogLine, Proposal
from flowerpoint.table.transaction import Transaction


def write_entry(transaction: Transaction, command: commands.WriteEntry) -> None:
    proposal = _waiting(transaction, command.proposal) if command.proposal else None
    shelf = homebrew.shelf_of(transaction.table, transaction.seat)
    edited = shelf.own_entry(command.kind, command.entry_id)
    written = shelf.write(
        command.kind, command.entry, command.entry_id, command.saw, anyway=command.anyway
    )
    title = _title(written)
    if proposal:
        _record_verdict(transaction, proposal, approved=True)
        words = f"Approve {title}", f"The GM approves {title}, by {proposal.author}."
    elif edited:
        words = f"Edit {title}", f"The GM changes {title}."
    else:
        words = f"Add {title}", f"The GM adds {title}."
    _store(transaction, written, *words)


def delete_entry(transaction: Transaction, command: commands.DeleteEntry) -> None:
    shelf = homebrew.shelf_of(transaction.table, transaction.seat)
    written = shelf.delete(command.kind, command.entry_id)
    title = _title(written)
    _store(transaction, written, f"Remove {title}", f"The GM removes {title} from its pack.")


def propose_entry(transaction: Transaction, command: commands.ProposeEntry) -> None:
    table, seat = transaction.table, transaction.seat
    at_most(len(json.dumps(command.entry)), kernel_limits.TEXT, "characters in a proposal")
    shelf = homebrew.shelf_of(transaction.table, transaction.seat)
    written = shelf.write(command.kind, command.entry)
    form = written.shelf.form(command.kind)
    about = f"It takes the place of the book's {written.replaces}. " * bool(written.replaces)
    about += form.in_words(written.entry)
    advice = GAMES[table.game].compare(written.entry, table.world.edition)
    if advice and advice.findings:
        about = " ".join((about, advice.headline, *advice.findings))
    if any(each.id == command.proposal for each in table.proposals):
        withdraw_proposal(transaction, commands.WithdrawProposal(proposal=command.proposal))
    own = sum(each.seat == seat.id for each in homebrew.waiting(table))
    at_most(own + 1, limits.PROPOSALS_WAITING, "proposals waiting")
    # One that is revised gets a new id, so that the GM cannot approve what they have not read.
    transaction.created = id = transaction.fresh_id("proposal-")
    entry, title = form.written(written.entry), _title(written)
    new = Proposal(id, seat.id, seat.name, form.kind.kind, entry, title, about)
    settled = [each for each in table.proposals if each.id in table.world.verdicts]
    oldest = settled[:1] if len(table.proposals) >= limits.PROPOSALS else []
    table.proposals = [*(each for each in table.proposals if each not in oldest), new]
    at_most(len(table.proposals), limits.PROPOSALS, "proposals")
    _tell(transaction, new, f"{seat.name} proposes {title}.")


def withdraw_proposal(transaction: Transaction, command: commands.WithdrawProposal) -> None:
    table = transaction.table
    gone = [each for each in table.proposals if each.id == command.proposal]
    if any(each.seat != transaction.seat.id for each in gone):
        raise ForbiddenError("That is somebody else's proposal.")
    table.proposals = [each for each in table.proposals if each not in gone]


def judge_proposal(transaction: Transaction, command: commands.JudgeProposal) -> None:
    proposal = _waiting(transaction, command.proposal)
    if command.approve:
        approval = commands.WriteEntry(
            kind=proposal.kind, entry=proposal.entry, proposal=proposal.id
        )
        write_entry(transaction, approval)
        return
    transaction.mark(f"Decline {proposal.title}")
    _record_verdict(transaction, proposal, approved=False)
    _tell(transaction, proposal, f"The GM declines {proposal.title}.")


def _title(written: Written) -> str:
    return f"the {written.entry.noun} {written.entry.name}"


def _waiting(transaction: Transaction, id: str) -> Proposal:
    found = next((each for each in homebrew.waiting(transaction.table) if each.id == id), None)
    if found is None:
        raise StaleError("That proposal has since been changed, withdrawn or settled.")
    return found


def _record_verdict(transaction: Transaction, proposal: Proposal, *, approved: bool) -> None:
    kept = {each.id for each in transaction.table.proposals}
    verdicts = {id: said for id, said in transaction.world.verdicts.items() if id in kept}
    transaction.world.verdicts = verdicts | {proposal.id: approved}


def _tell(transaction: Transaction, proposal: Proposal, text: str) -> None:
    line = LogLine(transaction.table.seq, Event("table", text), seats=(proposal.seat,))
    transaction.said.append(line)


def _store(transaction: Transaction, written: Written, cause: str, news: str) -> None:
    packs, pack = transaction.world.packs, written.pack
    id = next((id for id, kept in packs.items() if kept.name == pack.name), "")
    if id and not packs[id].on:
        raise RefusedError(f"New entries go in the pack {pack.name}. Switch it on first.")
    old = packs.get(id) or Homebrew(pack.name, {}, pack.source)
    new = packs[id or fresh_id(pack.name, packs)] = replace(old, file=pack.as_doc())
    at_most(len(packs), limits.PACKS, "packs")
    retold = {other.name: other.as_doc() for other in written.others}
    packs.update(
        {id: replace(p, file=retold[p.name]) for id, p in packs.items() if p.name in retold}
    )
    transaction.created = written.entry.id
    change_rules(transaction, cause, news, new)
