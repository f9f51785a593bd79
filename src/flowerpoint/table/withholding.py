"""Takes lines back from the players: an enemy that is hidden before it acts was never named.

The lines themselves are changed in the store, so no reader or export needs to know of this.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import TypeAlias

from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.game import Member
from flowerpoint.kernel.text import listed
from flowerpoint.table.dispatch import Change
from flowerpoint.table.loaded_table import LoadedTable
from flowerpoint.table.model import LogLine, Seat

_WITHHELD = "@withheld"
"""Opens the audience of a line that was public, before the enemies that it is withheld for."""
_CURTAIN = "@curtain"
_MOST_COMMANDS = 2_000

_Rows: TypeAlias = dict[int, list[LogLine]]
EarlierLines: TypeAlias = Callable[[], Iterator[list[LogLine]]]
"""Fetches the log's lines, command by command, the newest first."""


def amend(
    before: LoadedTable, change: Change, earlier: EarlierLines
) -> tuple[Sequence[LogLine], Mapping[int, Sequence[LogLine]]]:
    """A command's own lines, and by `seq` the earlier commands' whose readers it changes."""
    after = change.loaded
    was, now = _in_sight(before), _in_sight(after)
    undone = next((seq for seq, struck in change.struck.items() if struck), 0)
    leaving = [was[id] for id in was if id not in now and (undone or id in after.ownership.hidden)]
    if not (leaving or change.struck):
        return change.entries, {}
    returning = [id for id in now if id not in was] if change.struck else []
    since = min(change.struck, default=0)
    old = _recent(earlier(), since, whole_fight=bool(returning or (leaving and not undone)))
    rows, names = dict(old), [member.name for member in before.ownership.members.values()]
    for enemy in leaving:
        if undone or not _has_acted(enemy.id, old):
            _withhold(rows, enemy, names, undone)
    for seq, struck in change.struck.items():
        if seq in rows:
            rows[seq] = _behind_the_curtain(rows[seq], struck)
    for id in returning:
        rows = {seq: [_given_back(line, id) for line in lines] for seq, lines in rows.items()}
    if (leaving or returning) and any(was[id].name != now[id].name for id in was.keys() & now):
        _renumber(rows, before, after)
    amended = {seq: lines for seq, lines in rows.items() if lines != old[seq]}
    entries = list(change.entries)
    given_back = returning and amended
    if change.struck and not given_back and _was_unseen(before, after, rows.get(since, ())):
        entries = [_gm_only(line) if line.event.kind == "undo" else line for line in entries]
    if amended and (leaving or returning):
        named = listed([enemy.name for enemy in leaving or map(now.__getitem__, returning)])
        where = "taken out of" if leaving else "back in"
        text = f"The lines that named {named} are {where} the players' logs."
        entries.append(_gm_only(LogLine(after.table.seq, Event("withheld", text))))
    return entries, amended


def rewrites_the_log(line: LogLine, reader: Seat) -> bool:
    """Whether a line's command has put a reader's copy of the earlier log out of date."""
    if line.event.kind == "undo":
        return reader.role == "gm" or line.seats is None
    return line.event.kind == "withheld"


def _in_sight(loaded: LoadedTable) -> dict[str, Member]:
    members = loaded.ownership.members
    return {id: m for id, m in members.items() if m.side == "enemies" and not m.hidden}


def _recent(earlier: Iterator[list[LogLine]], since: int, *, whole_fight: bool) -> _Rows:
    """The lines from `since` on, and with `whole_fight` all since the last fight's end.

    Before that, an enemy's id and name may have been another's.
    """
    rows: _Rows = {}
    for lines in filter(None, islice(earlier, _MOST_COMMANDS)):
        ends_a_fight = any(line.event.kind == "outcome" and not line.undone for line in lines)
        if not 0 < since <= lines[0].seq and (ends_a_fight or not whole_fight):
            if whole_fight:  # An imported row holds the lines of many commands.
                rows[lines[0].seq] = lines
            break
        rows[lines[0].seq] = lines
    return rows


def _this_fight(rows: _Rows) -> Iterator[tuple[int, int, LogLine]]:
    """Each line since the last fight's end, newest first, after its `seq` and place."""
    lines = ((seq, *at) for seq in rows for at in reversed(list(enumerate(rows[seq]))))
    return takewhile(lambda at: at[2].event.kind != "outcome" or at[2].undone, lines)


def _has_acted(enemy: str, rows: _Rows) -> bool:
    """Whether the players have read of something that it did."""
    return any(
        (line.event.kind, line.event.actor, line.seats) == ("action", enemy, None)
        for _, _, line in _this_fight(rows)
        if not line.undone
    )


def _withhold(rows: _Rows, enemy: Member, names: Iterable[str], undone: int) -> None:
    """Withhold this fight's lines that name an enemy, or with `undone` those from that `seq` on."""
    longer = [name for name in names if enemy.name in name and name != enemy.name]
    named = re.compile(rf"(?<!\w){re.escape(enemy.name)}(?!\w)")

    def names_it(line: LogLine) -> bool:
        text = line.event.text
        for name in sorted(longer, key=len, reverse=True):
            text = text.replace(name, "")
        about = enemy.id in (line.event.actor, line.event.target)
        return not line.speaker and (about or bool(named.search(text)))

    every = ((seq, *at) for seq in rows if seq >= undone for at in enumerate(rows[seq]))
    for seq, place, line in list(every if undone else _this_fight(rows)):
        if names_it(line):
            rows[seq] = [*rows[seq][:place], _withheld(line, enemy.id), *rows[seq][place + 1 :]]


def _renumber(rows: _Rows, before: LoadedTable, after: LoadedTable) -> None:
    """Give this fight's lines the names that a kind has once it has closed ranks, or reopened."""
    later = after.ownership.members
    names = {m.name: later.get(m.id, m).name for m in before.ownership.members.values()}
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    named = re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")
    for seq, place, line in list(_this_fight(rows)):
        if not line.speaker:
            text = named.sub(lambda found: names[found[0]], line.event.text)
            renamed = replace(line, event=replace(line.event, text=text))
            rows[seq] = [*rows[seq][:place], renamed, *rows[seq][place + 1 :]]


def _withheld(line: LogLine, enemy: str) -> LogLine:
    audience = (_WITHHELD,) if line.event.audience is None else line.event.audience
    if audience[:1] != (_WITHHELD,):
        return replace(line, seats=())
    event = replace(line.event, audience=tuple(dict.fromkeys((*audience, enemy))))
    return replace(line, event=event, seats=())


def _behind_the_curtain(step: list[LogLine], undone: bool) -> list[LogLine]:
    """Undo takes away what was read aloud, and all that came with a curtain or a handout."""
    if not undone:
        return [_given_back(line, _CURTAIN) for line in step]
    whole = any(line.event.kind in ("curtain", "handout") for line in step)

    def goes(line: LogLine) -> bool:
        for_few = bool(line.seats)  # Redo could not give it back to the same few.
        return (whole or line.event.kind == "narration") and not for_few

    return [_withheld(line, _CURTAIN) if goes(line) else line for line in step]


def _given_back(line: LogLine, enemy: str) -> LogLine:
    audience = line.event.audience or ()
    if audience[:1] != (_WITHHELD,):
        return line
    left = tuple(each for each in audience if each != enemy)
    if left == (_WITHHELD,):
        return replace(line, event=replace(line.event, audience=None), seats=None)
    return replace(line, event=replace(line.event, audience=left))


def _was_unseen(before: LoadedTable, after: LoadedTable, step: Iterable[LogLine]) -> bool:
    """Whether a step that is undone or redone left the players no line, and no other question."""

    def asked(loaded: LoadedTable) -> list[str]:
        return [q.key for q in loaded.questions if loaded.ownership.player(q.decision.who)]

    was, now = before.table.world, after.table.world
    same_stage = (was.setting, was.handouts) == (now.setting, now.handouts)
    return same_stage and all(line.seats == () for line in step) and asked(before) == asked(after)


def _gm_only(line: LogLine) -> LogLine:
    return replace(line, event=replace(line.event, audience=GM_ONLY), seats=())
