"""The GM's "test this fight"."""

from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.forms import Field, read_values
from flowerpoint.session.seat import SeatSession
from flowerpoint.simulation import planning, report, sharp_play, tuning
from flowerpoint.simulation.pool import Pool, Progress, fresh_seed
from flowerpoint.simulation.scenario import Scenario
from flowerpoint.web import service
from flowerpoint.web.long_jobs import (
    MOST_FIGHTS,
    Job,
    Playing,
    staged_party,
    streamed,
    tactics_fields,
)
from flowerpoint.web.pages.posted import posted_values

_USUAL_FIGHTS = 1000
_FIRST_VERDICT = 0.05
"""A verdict is shown as soon as its interval lies this close to it."""


@require_GET
def panel(request: HttpRequest, table: str) -> HttpResponse:
    session = service.by_cookie(request, table)
    fight = request.GET.get("fight", "")
    staged_party(session, fight)  # Refuse before anything is chosen.
    form = _form(session, fight)
    context = {"table": table, "fight": fight, "form": form, "levels": tuning.TARGETS}
    return render(request, "fight_test.html", context)


def requested(request: HttpRequest, table: str) -> Job:
    session = service.by_cookie(request, table)
    fight = request.POST.get("fight", "")
    staged = staged_party(session, fight)
    values = read_values(_form(session, fight), posted_values(request.POST))
    allies = {} if values.get("alone") else staged.allies
    scenario = replace(staged, heroes=values["heroes"], enemies=values["enemies"], allies=allies)
    seed = fresh_seed()
    if level := request.POST.get("level"):
        job, fights = _tune(scenario, tuning.level_named(level), seed), _USUAL_FIGHTS
        total = tuning.EXPECTED_FIGHTS
    else:
        job, fights = _test(scenario, values["fights"], seed), values["fights"]
        total = fights + sharp_play.fights_for(scenario, fights)
    total += planning.trials_for(scenario, fights)
    return Job(job, total, "fight_report.html", {"table": table, "fight": fight, "words": report})


def _form(session: SeatSession, fight: str) -> tuple[Field, ...]:
    return (
        Field("fights", "Fights", "number", _USUAL_FIGHTS, low=1, high=MOST_FIGHTS),
        *tactics_fields(session.game, session.allies(fight)),
    )


def _test(scenario: Scenario, fights: int, seed: int) -> Playing:
    def job(pool: Pool, progress: Progress) -> Iterator[Doc]:
        ready = planning.planned(pool, scenario, fights, seed, progress)
        shown = False
        for totals in pool.so_far(ready, fights, seed, progress):
            if not shown and totals.fights < fights and totals.doubt <= _FIRST_VERDICT:
                shown = True
                yield {"report": report.write_report(ready, totals, seed), "refining": True}
        usual = report.write_report(ready, totals, seed)
        planning_next = sharp_play.worth_trying(ready, usual)
        yield {"report": usual, "planning": planning_next}
        if planning_next:
            yield {"report": usual, "sharp": sharp_play.sharp_play(pool, ready, usual, progress)}

    return job


def _tune(scenario: Scenario, level: str, seed: int) -> Playing:
    def job(pool: Pool, progress: Progress) -> Iterator[Doc]:
        ready = planning.planned(pool, scenario, _USUAL_FIGHTS, seed, progress)
        proposals = tuning.propose(pool, ready, level, seed, progress)
        yield {"level": level, "target": tuning.TARGETS[level], "proposals": proposals}

    return job


urlpatterns = [
    path("t/<str:table>/fight-test", panel, name="fight-test"),
    path("t/<str:table>/fight-test/run", streamed(requested), name="fight-test-run"),
]
