"""Many fights played for a page. Progress streams down one request, and hanging up cancels it."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from flowerpoint.kernel import work
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import FlowerpointError, RefusedError
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.text import listed
from flowerpoint.session.seat import SeatSession
from flowerpoint.simulation.endurance import heroes_in
from flowerpoint.simulation.pool import Pool, Progress
from flowerpoint.simulation.scenario import EXPERT, Scenario, styles
from flowerpoint.web.errors import BusyError

MOST_FIGHTS = 20_000
_AT_ONCE = 2
_WAIT_FOR_A_TURN_SECONDS = 2
_PROGRESS_SECONDS = 0.2
_running = threading.BoundedSemaphore(_AT_ONCE)

Playing: TypeAlias = Callable[[Pool, Progress], Iterator[Doc]]
"""Plays the fights, and yields what the page shows of them. Each replaces the last."""
_Tell: TypeAlias = Callable[[Doc], None]
"""Hears what share is played as `progress`, and any report so far as `html`."""


class Job(NamedTuple):
    play: Playing
    fights: int
    """About how many it plays."""
    template: str
    context: Doc


Requested: TypeAlias = Callable[..., Job]
"""Takes a view's arguments, and returns the job that a form asks for, or refuses it."""


class _HungUpError(Exception):
    """The browser stopped listening."""


def tactics_fields(game: Game[Any], allies: Iterable[str] = ()) -> tuple[Field, ...]:
    """How each side plays and, if the heroes have allies, whether they go `alone`."""
    usual, *_, saving = game.bot_styles
    hints = styles(game)
    tactics = [Option(style, style.title(), hints[style]) for style in (usual, EXPERT, saving)]
    the_same = [Option(each.id, each.label) for each in tactics]  # Explained once is enough.
    names = listed([*dict.fromkeys(allies)])
    alone = Field("alone", f"Leave out {names}", "tick", hint="Or they join their scene's fight.")
    return (
        Field("heroes", "The heroes play", "choice", usual, options=tactics),
        Field("enemies", "The enemies play", "choice", usual, options=the_same),
        *[alone] * bool(names),
    )


def staged_party(session: SeatSession, scene: str) -> Scenario:
    """The party against a scene's enemies, or the stage's. A table with no party is refused."""
    staged = session.scenario(scene)
    if not heroes_in(session.game, session.game.load(staged.state)):
        raise RefusedError("There is no party yet. Add some heroes first.")
    return staged


def streamed(requested: Requested) -> Callable[..., StreamingHttpResponse]:
    """The view that runs a job on a server."""

    @require_POST
    def view(request: HttpRequest, **address: str) -> StreamingHttpResponse:
        lines, headers = _stream(requested(request, **address)), {"X-Accel-Buffering": "no"}
        return StreamingHttpResponse(lines, content_type="application/x-ndjson", headers=headers)

    return view


@work.uncounted()
def run_here(job: Job, tell: Callable[[str], None]) -> Doc:
    """The last line of a stream, with no thread or process. `tell` hears each of the others."""
    return _run_job(job, Pool(1), lambda line: tell(json.dumps(line)))


async def _stream(job: Job) -> AsyncIterator[str]:
    """Lines of JSON: progress and reports so far, and last the whole report or an error."""
    hung_up = threading.Event()
    news: Doc = {"progress": 0}

    def tell(line: Doc) -> None:
        news.update(line)
        if hung_up.is_set():
            raise _HungUpError

    result = asyncio.ensure_future(asyncio.to_thread(_take_a_turn, job, tell))
    try:
        while not result.done():
            yield json.dumps({"progress": news["progress"], "html": news.pop("html", "")}) + "\n"
            await asyncio.wait([result], timeout=_PROGRESS_SECONDS)
        yield json.dumps(result.result()) + "\n"
    finally:
        hung_up.set()


def _take_a_turn(job: Job, tell: _Tell) -> Doc:
    try:
        if not _running.acquire(timeout=_WAIT_FOR_A_TURN_SECONDS):
            raise BusyError(
                f"This server tests {_AT_ONCE} fights at a time. Try again in a moment."
            )
        try:
            with Pool(background=True) as pool:
                return _run_job(job, pool, tell)
        finally:
            _running.release()
    except _HungUpError:
        return {}
    except FlowerpointError as error:
        return {"error": str(error)}


def _run_job(job: Job, pool: Pool, tell: _Tell) -> Doc:
    done, html = 0, ""

    def progress(more: int, **news: str) -> None:
        nonlocal done
        done += more
        tell({"progress": min(done / job.fights, 0.99), **news})

    for found in job.play(pool, progress):
        html = render_to_string(job.template, job.context | found)
        progress(0, html=html)
    return {"html": html}
