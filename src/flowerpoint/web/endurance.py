"""The GM's "will they last?": the party against the scenes' fights, in a row."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option, read_values
from flowerpoint.session.adventures import legs_at
from flowerpoint.session.seat import SeatSession
from flowerpoint.simulation import endurance_report
from flowerpoint.simulation.endurance import Leg, Row, fights_for, play_row
from flowerpoint.simulation.pool import Pool, Progress, fresh_seed
from flowerpoint.simulation.report import interval_text
from flowerpoint.web import service
from flowerpoint.web.long_jobs import MOST_FIGHTS, Job, staged_party, streamed, tactics_fields
from flowerpoint.web.pages.posted import posted_values

_USUAL_RUNS = 400


@require_GET
def panel(request: HttpRequest, table: str) -> HttpResponse:
    session = service.by_cookie(request, table)
    legs = legs_at(session)
    staged_party(session, next(iter(legs), ""))  # Refuse before anything is ticked.
    scenes, rests, *settings = _form(session, legs)
    context = {"table": table, "scenes": scenes, "rests": rests, "settings": settings}
    return render(request, "endurance.html", context)


def requested(request: HttpRequest, table: str) -> Job:
    session = service.by_cookie(request, table)
    legs = legs_at(session)
    values = read_values(_form(session, legs), posted_values(request.POST))
    chosen, runs, seed = [*_chosen(legs, values)], values["runs"], fresh_seed()
    if not chosen:
        raise InputError("Tick at least one fight.")
    limits.at_most(runs * len(chosen), MOST_FIGHTS, "fights in one test")
    party = staged_party(session, values["scenes"][0])
    row = Row([party], chosen).played_by(values["heroes"], values["enemies"])

    def play(pool: Pool, progress: Progress) -> Iterator[Doc]:
        totals = play_row(pool, row, runs, seed, progress)
        yield {"report": endurance_report.write_endurance(row, totals, runs, seed)}

    context = {"words": endurance_report, "interval_text": interval_text}
    return Job(play, fights_for(row, runs), "endurance_report.html", context)


def _chosen(legs: Mapping[str, Leg], values: Doc) -> Iterator[Leg]:
    rest = False
    for id, leg in legs.items():
        rest = rest or id in values["rests"]  # It stands, though the fight after it is skipped.
        if id in values["scenes"]:
            yield replace(leg, rest_before=rest, allies={} if values.get("alone") else leg.allies)
            rest = False


def _form(session: SeatSession, legs: Mapping[str, Leg]) -> tuple[Field, ...]:
    """The fights from the present scene on are ticked, and a rest wherever there is an inn."""
    scenes = session.view().scenes
    now = next((place for place, scene in enumerate(scenes) if scene.present), 0)
    ahead = [scene.id for scene in scenes[now:] if scene.id in legs] or [*legs]
    inns = [id for id in ahead if legs[id].rest_before]
    options = [Option(id, leg.title) for id, leg in legs.items()]
    runs = min(_USUAL_RUNS, MOST_FIGHTS // max(1, len(legs)))
    return (
        Field("scenes", "Fights", "many", ahead, options=options),
        Field("rests", "Rests", "many", inns, options=options),
        Field("runs", "Runs", "number", runs, low=1, high=MOST_FIGHTS),
        *tactics_fields(session.game, (name for leg in legs.values() for name in leg.allies)),
    )


urlpatterns = [
    path("t/<str:table>/endurance", panel, name="endurance"),
    path("t/<str:table>/endurance/run", streamed(requested), name="endurance-run"),
]
