"""What a channel is to be told. Every word of it is read through the TV's seat."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from flowerpoint.discord import panels, pictures, questions, seating, wording
from flowerpoint.discord.forms import priced
from flowerpoint.discord.markup import bold, paged, short
from flowerpoint.discord.posted import Batch, Posted
from flowerpoint.discord.screens import ROW_BUTTONS, Button, Screen, mark
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.text import counted
from flowerpoint.session.errors import NoSeatError
from flowerpoint.table.model import GM_SEAT
from flowerpoint.table.views import QuestionView, SeatView
from flowerpoint.web import discord_links, service

_POST_CHARACTERS = 1_700
_REWRITTEN_CHARACTERS = 2_000
"""Discord's limit. A post leaves room to strike out its lines."""
_SUMMARY_CHARACTERS, _SUMMARY_LINES = 900, 26
"""About what a phone shows at once."""
_ROLLS_SHOWN = 4


class Call(NamedTuple):
    """The post that mentions those who are newly awaited."""

    text: str
    members: list[int]
    controls: Screen


class Telling(NamedTuple):
    """A batch, with the text of its posts and the buttons under the last."""

    batch: Batch
    pages: list[str]
    controls: Screen


@dataclass(slots=True)
class News:
    seq: int
    history: str
    restored: str
    """The post that says that a backup has been restored, if one has."""
    summary: Screen
    story: list[Telling]
    """Each batch that is new, unfinished or changed."""
    call: Call | None
    called: dict[str, list[str]]
    """As in `Posted`, once the call has been made."""


def read(table: str, posted: Posted) -> News:
    tv = Visit(seating.session(table))
    seq, history, restored = tv.session.seq, tv.session.history, ""
    if posted.history not in ("", history):
        posted.go_back(seq)
        restored = _restored(tv)
    call, called = _call(tv, posted)
    return News(seq, history, restored, summary(tv), [*_story(tv, posted)], call, called)


def _restored(tv: Visit) -> str:
    last = "".join(f" It ends at <t:{ln.at}:f>." for ln in tv.session.log(limit=1)[-1:] if ln.at)
    return f"⏪ **The host has restored a backup.**{last} Any later play has been taken back."


def _story(tv: Visit, posted: Posted) -> Iterator[Telling]:
    session = tv.session
    rewritten = session.catch_up(posted.seq)[1]
    batches = [each for each in posted.batches if rewritten or not each.sent]
    batches.append(Batch(after=posted.seq, up_to=session.seq, at=int(service.TABLES.clock())))
    lines = session.log(batches[0].after, limit=None)
    seqs = [line.seq for line in lines]
    for batch in batches:
        own = lines[bisect(seqs, batch.after) : bisect(seqs, batch.up_to)]
        if batch is batches[-1]:
            batch.settled = all(line.event.kind == "chat" for line in own)
        texts = wording.timed(own, batch.at)
        pages = paged(texts, _POST_CHARACTERS)
        if batch.sent and len(pages) > len(batch.posts):
            pages = paged(texts, _REWRITTEN_CHARACTERS)
        if pages or batch.posts:
            yield Telling(batch, pages, _ways_on(tv, {line.event.kind for line in own}))


def _ways_on(tv: Visit, kinds: set[str]) -> Screen:
    """Buttons for a post that people will act on unasked, as a phone hides the pinned summary."""
    read = [Button("Read it", tv.to("notes"))] * ("handout" in kinds)
    play = [Button("Play", tv.to("play"))] * bool(kinds & {"curtain", "outcome"})
    return Screen(rows=[read + play])


def summary(tv: Visit) -> Screen:
    view = tv.view
    lines = [bold(wording.moment(view)), wording.waiting(view)]
    for roll in tv.session.open_rolls()[:_ROLLS_SHOWN]:
        lines.append(f"{short(roll.name, 30)} {wording.dice(roll.dice[:12])} {short(roll.result)}")
    stage = [*wording.stage(view)]
    shown = "".join(paged(stage, _SUMMARY_CHARACTERS, _SUMMARY_LINES)[:1])
    if left := len(tv.figures) - _figures_in(tv, shown):
        shown += f"\n…and {counted(left, 'other')}: press Stage."
    heroes = {each.seat: each.name for each in reversed(view.characters) if each.in_party}
    players = [
        f"{seat.name} ({heroes[seat.id]})" if seat.id in heroes else seat.name
        for seat in view.seats
    ]
    buttons = [
        Button("Play", tv.to("play"), "primary"),
        panels.join_button(tv),
        Button("Stage", tv.to("stage")),
        Button("Log", tv.to("log")),
        *[Button("Handouts", tv.to("notes"))] * bool(view.handouts),
    ]
    text = "\n".join(filter(None, lines)) + f"\n\n{shown}"
    footer = " · ".join([view.game_name, *players])
    return Screen(
        view.title, text.strip(), [buttons], footer=footer, pictures=pictures.of_scene(tv)
    )


def _figures_in(tv: Visit, page: str) -> int:
    lines = {wording.figure_line(each, tv.view.scene.turn) for each in tv.figures}
    return sum(line in lines for line in page.split("\n"))


def _call(tv: Visit, posted: Posted) -> tuple[Call | None, dict[str, list[str]]]:
    """Call each awaited member once, and again for a reminder, but not for their own answer."""
    table, awaited = tv.session.table_id, {each.player for each in tv.view.waiting}
    seats = {seat.id: seat for seat in tv.view.seats if seat.name in awaited}
    last_to_act = discord_links.sender(table, tv.session.seq)
    called: dict[str, list[str]] = {}
    lines, firsts = {}, []
    for member, (seat, lock) in discord_links.seats(table).items():
        asked, reminded = _wait(table, seat, lock, posted) if seat in seats else ([], False)
        if asked:
            called[seat] = [mark(each.id) for each in asked]
            knows = not set(called[seat]).isdisjoint(posted.called.get(seat, ()))
            goes_on = seat == last_to_act and (seat in posted.called or asked[0].task)
            if reminded or not (knows or goes_on):
                lines[member] = f"<@{member}>, {_summons(tv, seats[seat], reminded)}"
                firsts.append(asked[0])
    if not lines:
        return None, called
    text = "\n".join(lines.values())
    if len(text) > _POST_CHARACTERS:
        text = " ".join(f"<@{member}>" for member in lines) + ", the table waits for you."
    moves = _moves(tv, firsts[0]) if len(firsts) == 1 else []
    play = Button("Play", tv.to("play"), "primary")
    return Call(text, [*lines], Screen(rows=[[*moves, play]])), called


def _wait(table: str, seat: str, lock: str, posted: Posted) -> tuple[list[QuestionView], bool]:
    """What the table waits on a seat for, and whether it has a reminder that is not passed on."""
    try:
        session = seating.session(table, seat, lock)
    except NoSeatError:
        return [], False
    asked = [each for each in session.view().questions if each.mine and not each.queuing]
    lines = session.log(posted.called_at, limit=None) if seat != GM_SEAT else ()
    return asked, any(line.event.kind == "reminder" for line in lines)


def _summons(tv: Visit, seat: SeatView, reminded: bool) -> str:
    view = tv.view
    # Not enemies: one that is hidden later is taken out of the story, but not out of this.
    heroes = {each.id for each in view.characters}
    names = [w.name for w in view.waiting if w.player == seat.name and w.fighter in heroes]
    whom = f" ({short(', '.join(names), 100)})" if names else ""
    due = f" Time is up <t:{view.due[seat.id]}:R>." if seat.id in view.due else ""
    return f"the table {'still ' * reminded}waits for you{whom}.{due}"


def _moves(tv: Visit, question: QuestionView) -> list[Button]:
    """Buttons for a hero's usual moves, which save a press: only those that the TV can read of."""
    decision = question.decision
    heroes = {each.id for each in tv.view.characters if each.in_party}
    if not (isinstance(decision, Pick) and decision.purpose == "turn" and decision.who in heroes):
        return []
    public = {card.title for card in tv.session.sheet(decision.who).cards}
    return [
        Button(priced(each), questions.answer_route(tv, question, each.id))
        for each in decision.options
        if each.label in public and questions.takes_one_press(each)
        if not (each.group or each.unavailable)
    ][: ROW_BUTTONS - 1]
