"""Which build is better? A page for anybody who builds heroes, at a table or away from one.

Only a GM is offered a table's fights. For anybody else it reads no scene and no homebrew enemy.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from flowerpoint.games import GAMES, open_game, written_for
from flowerpoint.kernel import limits
from flowerpoint.kernel.bestiary import lines_in
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import read_bytes, read_text
from flowerpoint.kernel.forms import Field, Option, read_values
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.packs import Pack
from flowerpoint.session.adventures import legs_at
from flowerpoint.session.seat import SeatSession
from flowerpoint.simulation import comparison_report
from flowerpoint.simulation.comparison import two_heroes, two_moves
from flowerpoint.simulation.contest import COMPANIONS, Contest
from flowerpoint.simulation.endurance import Leg
from flowerpoint.simulation.fights import hero_under
from flowerpoint.simulation.pool import Pool, Progress, fresh_seed
from flowerpoint.simulation.scenario import Scenario
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.web import lobby, service
from flowerpoint.web.long_jobs import MOST_FIGHTS, Job, streamed, tactics_fields
from flowerpoint.web.pages.draft import posted_character, posted_packs
from flowerpoint.web.pages.posted import posted_values

_USUAL_FIGHTS = 400
_SIDES = {"first": "The first hero", "second": "The second hero"}


class _Entrant(NamedTuple):
    file: Doc
    source: str
    packs: Sequence[Pack] = ()


class _Form(NamedTuple):
    moves: Sequence[Field]
    fights: Sequence[Field]
    settings: Sequence[Field]


@require_safe
def page(request: HttpRequest, table: str = "") -> HttpResponse:
    session = service.by_cookie(request, table) if table else None
    game = session.empty_stage().open() if session else _current(request.GET.get("game", ""))
    own = [each for each in session.view().characters if each.mine] if session else []
    sheets = [] if session else lobby.my_sheets(request)
    context = {
        "table": table,
        "info": GAMES[game.id],
        "form": _form(game, _legs(session)),
        "seated": sorted(own, key=lambda hero: hero.id != request.GET.get("character")),
        "sheets": [each for each in sheets if each.game == game.id],
    }
    return render(request, "compare.html", context)


def requested(request: HttpRequest, table: str = "") -> Job:
    session, post = service.by_cookie(request, table) if table else None, request.POST
    if not (session.seat.role in ("gm", "player") if session else lobby.is_known(request)):
        raise ForbiddenError(
            "On a shared server, comparing is for those who play at one of its tables. Join one, "
            "or give the host key on the home page."
        )
    of_moves = post.get("of") == "moves"
    entrants = [_entrant(request, side) for side in [*_SIDES][: 1 if of_moves else 2]]
    rules = _rules(session, post.get("game", ""), entrants)
    game, legs = rules.open(), _legs(session)
    fields = [field for part in _form(game, legs) for field in part]
    values = read_values(fields, posted_values(post))
    heroes = [hero_under(game, each.file, each.source) for each in entrants]
    moves = [values[side] for side in _SIDES]
    if of_moves and not all(moves):
        raise InputError(f"Give both {GAMES[game.id].sparring.MOVE}s.")
    contest = Contest(
        replace(rules, heroes=values["heroes"], enemies=values["enemies"]),
        two_moves(game, heroes[0], moves) if of_moves else two_heroes(heroes),
        fresh_seed(),
        values["fights"],
        [replace(legs[id], fight=session.fight(id)) for id in values.get("scenes", ()) if session],
        lines_in(values["foes"]),
        values["companions"],
    )
    limits.at_most(2 * contest.bouts * contest.fights, MOST_FIGHTS, "fights in one test")

    def play(pool: Pool, progress: Progress) -> Iterator[Doc]:
        yield {"report": contest.play(pool, progress)}

    return Job(play, contest.fights_in_all, "compare_report.html", {"words": comparison_report})


def _current(game: str) -> Game[Any]:
    info = GAMES[game] if game else next(iter(GAMES))
    return open_game(info.id, info.editions[-1])


def _legs(session: SeatSession | None) -> Mapping[str, Leg]:
    return legs_at(session) if session and session.seat.role == "gm" else {}


def _form(game: Game[Any], legs: Mapping[str, Leg]) -> _Form:
    sparring = GAMES[game.id].sparring
    moves = [sparring.move_field(game, side, f"The {side} {sparring.MOVE}") for side in _SIDES]
    example = next(iter(sparring.partners(4, 1).values()))[0]
    foes = f"One to a line: a name from the compendium, or numbers, as in {example}."
    place = "Each build takes its namesake's place in the party, or else the first."
    scenes = [Option(id, leg.title) for id, leg in legs.items()]
    fights = [
        *[Field("scenes", "Your scenes", "many", hint=place, options=scenes)] * bool(scenes),
        Field("foes", "Foes", "paragraph", hint=foes, high=limits.LINE),
        Field("companions", "Companions", "number", 0, "Made at random.", low=0, high=COMPANIONS),
    ]
    times = Field("fights", "Times each", "number", _USUAL_FIGHTS, low=1, high=MOST_FIGHTS // 2)
    return _Form(moves, fights, [times, *tactics_fields(game)])


def _entrant(request: HttpRequest, side: str) -> _Entrant:
    """A hero from a table or a sheet, from this browser's drafts, or from a file."""
    source = _SIDES[side]
    if chosen := request.POST.get(side):
        named = {name: str(value) for name, value in read_text(chosen, source).items()}
        if "table" not in named:
            return _Entrant(posted_character(named), source, posted_packs(named))
        session = service.by_cookie(request, named["table"])
        file = session.builder(named.get("character", "")).file
        return _Entrant(file, source, session.empty_stage().packs)
    if not (files := request.FILES.getlist(f"{side}-file")):
        raise InputError(f"Choose {source.lower()}.")
    name = files[0].name or source
    return _Entrant(read_bytes(files[0].read(), name), name)


def _rules(session: SeatSession | None, game: str, entrants: Sequence[_Entrant]) -> Scenario:
    """The table's, or else the first hero's edition, with all homebrew that the heroes bring."""
    if session:
        rules = session.empty_stage()
    else:
        own, edition = written_for(entrants[0].file, entrants[0].source)
        rules = Scenario.empty(game or own, edition if game in ("", own) else "")
    packs = {pack.name: pack for pack in rules.packs}
    brought = {p.name: p for each in entrants for p in each.packs if p.name not in packs}
    return replace(rules, packs=(*rules.packs, *brought.values()))


_RUN = streamed(requested)
urlpatterns = [
    path("compare", page, name="compare"),
    path("compare/run", _RUN, name="compare-run"),
    path("t/<str:table>/compare", page, name="compare-at-table"),
    path("t/<str:table>/compare/run", _RUN, name="compare-at-table-run"),
]
