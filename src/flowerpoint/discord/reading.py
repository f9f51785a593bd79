"""A seat's own log, with its times and where the reader left off, and a round to copy."""

from collections.abc import Collection, Sequence

from flowerpoint.discord import wording
from flowerpoint.discord.markup import paged
from flowerpoint.discord.screens import EMBED_CHARACTERS, PAGE_CHARACTERS, Button, Screen, fitted
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel.bosses.firing import DIRECTION
from flowerpoint.session.rounds import round_as_text
from flowerpoint.table.model import LogLine
from flowerpoint.web import discord_links

_LINES = 20
_LEFT_OFF = "**⸺ You left off here ⸺**"


def unread_asides(visit: Visit, shown: Collection[str]) -> list[LogLine]:
    """What was said to the seat alone, and a GM's stage directions, less those that are `shown`.

    The channel gives no sign of either.
    """
    if not visit.seated:
        return []
    session, you = visit.session, visit.view.you

    def is_aside(line: LogLine) -> bool:
        heard = line.speaker and line.seats and line.seats[-1] == you.id != line.seats[0]
        return bool(heard) or line.event.kind == DIRECTION

    return [
        line
        for seq in discord_links.commands_aside(session.table_id, session.left_off())
        for line in session.log(seq - 1, seq + 1)
        if is_aside(line) and not (line.undone or {*wording.story([line])} <= {*shown})
    ]


def log(visit: Visit, before: str = "0", back: str = "0", left_off: str = "") -> Screen:
    """The log before a `seq`, or its end. `back` counts pages back from there.

    Opening it counts as reading it, so its buttons carry where the reader had left off, and the
    private lines that it would pass over come first.
    """
    session = visit.session
    end, at = int(before) or session.seq + 1, int(back)
    left = int(left_off or (session.left_off() if visit.seated else 0))
    lines = session.log(before=end, limit=_LINES)
    pages = paged(_marked(lines, left), PAGE_CHARACTERS)[::-1]
    if visit.seated and not int(before):
        if missed := unread_asides(visit, "".join(pages[:1]).split("\n")):
            return _asides(visit, missed, left)
        session.mark_read()

    def button(label: str, before: int, back: int = 0) -> Button:
        return Button(label, visit.to("log", before, back, left))

    turns = []
    if pages[at + 1 :]:
        turns.append(button("Earlier", end, at + 1))
    elif lines and session.log(before=lines[0].seq, limit=1):
        turns.append(button("Earlier", lines[0].seq))
    if at:
        turns.append(button("Later", end, at - 1))
    elif later := _lines_after(visit, end - 1):
        turns.append(button("Later", later[-1].seq + 1))
    if left and lines and lines[0].seq > left and session.log(left, lines[0].seq, limit=1):
        turns.append(button("Where you left off", _lines_after(visit, left)[-1].seq + 1))
    others = [Button("Copy a round", visit.to("round")), visit.menu_button()]
    return Screen("The log", "".join(pages[at : at + 1]) or "Nothing yet.", [turns, others])


def _asides(visit: Visit, missed: list[LogLine], left: int) -> Screen:
    """The first page of the unread private lines, which then count as read."""
    while missed[0].seq < (last := missed[-1].seq) and _overflows(missed):
        missed = [line for line in missed if line.seq < last]
    visit.session.mark_read(missed[-1].seq)
    go_on = Button("Go on to the log", visit.to("log", 0, 0, left), "primary")
    text = fitted(wording.timed(missed), EMBED_CHARACTERS)
    return Screen("For your eyes only", text, [[go_on, visit.menu_button()]])


def _overflows(lines: list[LogLine]) -> bool:
    return len(paged(wording.timed(lines), PAGE_CHARACTERS)) > 1


def _lines_after(visit: Visit, seq: int) -> list[LogLine]:
    """Few enough that the page which ends with them also shows the line before."""
    return visit.session.log(after=seq, limit=None)[: _LINES // 2]


def _marked(lines: Sequence[LogLine], left: int) -> list[str]:
    read = [line for line in lines if line.seq <= left]
    new = lines[len(read) :]
    return [*wording.timed(read), *[_LEFT_OFF] * bool(read and new), *wording.timed(new)]


def round_to_copy(visit: Visit, back: str = "0") -> Screen:
    """A round as the TV saw it, to read in a block and to take away whole as a file."""
    found = round_as_text(visit.session, int(back))
    shown = fitted(found.text.replace("`", "ˋ").replace("@", "@\u200b").splitlines())
    buttons = [Button("The round before", visit.to("round", found.back + 1))] * found.has_earlier
    return Screen(
        "A round, to copy",
        f"```\n{shown}\n```",
        [[*buttons, Button("Log", visit.to("log")), visit.menu_button()]],
        file=("round.txt", found.text),
    )
