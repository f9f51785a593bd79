"""Runs one part of an open action again, on a state that may have changed since its last run.

The purses are the exception: the part begins from those that it first saw, and others' spending
reaches it at the pause where it happened. So it pays the same way every time.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.decisions import Decision
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.game import Action, Game
from flowerpoint.kernel.purses import Purses, change, combined, moved
from flowerpoint.kernel.tape import Question, TableHooks
from flowerpoint.table import edits
from flowerpoint.table.model import WHOLE, OpenAction, Progress


@dataclass(frozen=True, slots=True)
class PartRun:
    """One run of a part, of which the table has taken nothing over yet."""

    action: Action
    state: Any
    """As the run left it."""
    events: list[Event]
    """Those that the log does not have."""
    questions: list[Question]
    progress: Progress
    paid: Purses
    """What it did to the purses beyond what earlier runs did."""
    holds: bool
    """Whether all that earlier runs showed has come about again."""
    rolled: bool
    played: OpenAction
    """The part as an action by itself, which can be replayed."""


@dataclass(frozen=True, slots=True)
class Division:
    """The finding that an action has one part for each of the `fighters` in the field `each`."""

    each: str
    fighters: Sequence[str]


def run_part(
    game: Game[Any],
    live: Any,
    open_action: OpenAction,
    part: str,
    hooks: TableHooks,
    *,
    mid_step: bool = False,
) -> PartRun | Division:
    """Run a part on a copy of the state `live`. Only the action's tape is changed."""
    before, purses = open_action.parts[part], game.purses(live)
    start, outside = purses | before.start, _outside(before, purses)
    tape = replace(
        open_action.tape,
        edits={pause: [edits.of_purses(made, past=True)] for pause, made in outside.items()},
        told={} if before.shown else open_action.tape.told,
    )
    values = _without(open_action.values, start.keys() - purses.keys())
    values |= {open_action.each: [part]} if open_action.each else {}
    played = replace(open_action, values=values, tape=tape, parts={})
    state = game.copy(live)
    # What others had when they left is theirs, as nothing that they spent meanwhile is replayed.
    involved = {*purses, part or open_action.fighter}
    game.set_purses(state, {who: start[who] for who in start.keys() & involved}, as_they_were=True)
    replayed: list[Purses] = []
    action = edits.action_of(game, state, played)
    asked_for = {field.id for field in action.fields}  # With nobody left to list, a field goes.
    played.values = {name: v for name, v in values.items() if v != [] or name in asked_for}
    if action.each and part == WHOLE:
        return Division(action.each, read_values(action.fields, values, gm=played.gm)[action.each])
    if action.interrupts and mid_step:
        game.abandon_step(state)
    answered, partly_told = set(tape.answers), bool(tape.told)
    own_hooks = _noting_edits(game, _answering_for_leavers(action, hooks), replayed)
    run = edits.perform(action, state, played, own_hooks)
    events = run.events
    if partly_told and run.questions:
        # Another part has told how the action opens, and `shown` must have that too.
        unheard = replace(open_action, tape=replace(open_action.tape, told={}))
        whole = run_part(game, live, unheard, part, hooks, mid_step=mid_step)
        return replace(whole, events=events) if isinstance(whole, PartRun) else whole
    stands = answered <= tape.answers.keys()
    if run.questions and not stands:  # Its question was built in brief, for the dropped answer.
        again = run_part(game, live, open_action, part, hooks, mid_step=mid_step)
        run.questions = again.questions if isinstance(again, PartRun) else run.questions
    shown = (*(event.text for event in events), *run.terms)
    if before.shown and not shown:  # The next run is as a first, and must leave no line out.
        open_action.tape.told.clear()
    if outside:
        # Others' spending does not replay below 0, or at a pause that is gone.
        ended = moved(game.purses(state), combined(*outside.values(), less=combined(*replayed)))
        game.set_purses(state, purses, as_they_were=True)
        game.set_purses(state, ended)
    paid = change(purses, game.purses(state))
    return PartRun(
        action,
        state,
        _untold(events, before.shown),
        run.questions,
        Progress(
            start, outside, combined(before.paid, paid), run.nearest_anchor, shown, run.gambled
        ),
        paid,
        holds=Counter(before.shown) <= Counter(shown) and stands,
        rolled=bool(run.terms),
        played=played,
    )


def _answering_for_leavers(action: Action, hooks: TableHooks) -> TableHooks:
    """The hooks, but that whoever has left in the middle of the action takes each default."""
    leavers = {who for field in action.fields for who in field.leavers}

    def auto_answer(state: Any, decision: Decision[Any]) -> Doc | None:
        return {} if decision.who in leavers else hooks.auto_answer(state, decision)

    return replace(hooks, auto_answer=auto_answer) if leavers else hooks


def _noting_edits(game: Game[Any], hooks: TableHooks, noted: list[Purses]) -> TableHooks:
    """The hooks, but that what each edit really does to the purses is noted."""

    def edit(state: Any, made: Doc) -> None:
        before = game.purses(state)
        hooks.edit(state, made)
        noted.append(change(before, game.purses(state)))

    return replace(hooks, edit=edit)


def _outside(progress: Progress, purses: Purses) -> dict[str, Purses]:
    """`progress.outside`, with what others have done to the purses since the last run."""
    sums = combined(progress.start, progress.paid, *progress.outside.values())
    left = {who: sums.get(who, {}) for who in progress.start}
    if not (since := change(left, purses)):
        return progress.outside
    earlier = progress.outside.get(progress.pause, {})
    return progress.outside | {progress.pause: combined(earlier, since)}


def _without(values: Doc, gone: set[str]) -> Doc:
    """An action's values less the fighters who have left, wherever it names several."""
    return {
        name: [each for each in value if str(each) not in gone] if type(value) is list else value
        for name, value in values.items()
    }


def _untold(events: list[Event], shown: Sequence[str]) -> list[Event]:
    told, untold = Counter(shown), []
    for event in events:
        told[event.text] -= 1
        if told[event.text] < 0:
            untold.append(event)
    return untold
