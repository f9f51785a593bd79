"""The workshop page, and what its panels show."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from flowerpoint.kernel.errors import FlowerpointError, InputError, RefusedError
from flowerpoint.paper_story.checks.grades import UNBELIEVABLE, grade_name
from flowerpoint.paper_story.checks.odds import EXACT_GRADE, chance
from flowerpoint.paper_story.resolution.dummies import Trial
from flowerpoint.paper_story.techniques import odds
from flowerpoint.paper_story.techniques.advice import Suggestion, suggestions
from flowerpoint.paper_story.techniques.card import card_text
from flowerpoint.paper_story.techniques.compiler import compile_ladder
from flowerpoint.paper_story.techniques.design import Design, appraise
from flowerpoint.paper_story.techniques.entries import catalog
from flowerpoint.paper_story.techniques.starters import Starter, starters
from flowerpoint.paper_story.techniques.trial import aftermath, outcomes, try_design
from flowerpoint.paper_story.techniques.upgrade import upgrade_technique
from flowerpoint.web.auth import address_for_others
from flowerpoint.web.workshop import editor
from flowerpoint.web.workshop.bench import FIELDS, GAME, Bench


class Panel(NamedTuple):
    """What a panel shows, or why it cannot: one panel's trouble does not spoil the page."""

    content: Any = None
    error: str = ""


@require_GET
def page(request: HttpRequest) -> HttpResponse:
    bench = Bench.read(request)
    book, owner, given = bench.book, bench.owner, bench.values
    if edit := request.GET.get("edit"):
        try:
            editor.apply(bench, edit, request.GET.getlist("value"))
        except InputError as error:
            bench.errors.append(str(error))
    design, unreadable = _panel(lambda: bench.design_in(book, owner))
    species = catalog(book.library, "species")
    context = {
        "given": given,
        "FIELDS": FIELDS,
        "KINDS": editor.KINDS,
        "game": GAME,
        "species": sorted(species, key=lambda entry: entry.name),
        "chosen_species": species.find(given["species"]),
        "owner": owner,
        "limit": owner.limit(book),
        "starters": _panel(lambda: _starters(bench)).content or (),
        "palette": editor.palette(book, given["show"]),
        "design": design,
        "errors": [*bench.errors, *filter(None, [unreadable])],
        "address": f"{request.path}?{bench.query()}",
        "link": f"{address_for_others(request)}{request.path}?{bench.query(shared=True)}",
    }
    if design:
        context |= _panels(bench, design)
    update = "HX-Request" in request.headers
    response = render(request, f"workshop/{'bench' if update else 'page'}.html", context)
    response["Vary"] = "HX-Request"
    return response


def _starters(bench: Bench) -> list[tuple[Starter, str]]:
    book, owner = bench.book, bench.owner
    return [(each, appraise(book, each.line, owner).cost) for each in starters(book, owner)]


def _panels(bench: Bench, design: Design) -> dict[str, Any]:
    given = bench.values
    shelves = editor.shelves(design)
    pools = _pools(bench, design)
    card, lines = design.card_for(given["attack"]), outcomes(design)
    line = lines.get(given["outcome"]) or next(iter(lines.values()))
    return {
        "own_card": card,
        "card_text": card_text(card),
        "outcomes": list(lines),
        "shelves": shelves,
        "into": given["into"] if given["into"] < len(shelves) else 0,
        "odds": odds.card_odds(bench.book, design, pools, given["attack"], given["defense"]),
        "advice": _advice(bench, design, pools) if given["target"] >= 0 else None,
        "trials": _panel(lambda: _trials(bench, design, line)),
        "aftermath": lambda fighter: aftermath(bench.book, fighter),
        "editions": _editions(bench) if given["compare"] else None,
    }


def _panel(work: Callable[[], Any]) -> Panel:
    try:
        return Panel(work())
    except FlowerpointError as error:
        return Panel(error=str(error))


def _pools(bench: Bench, design: Design) -> odds.Pools:
    given, primary = bench.values, design.ladder.primary
    first, second = (given["dice"], given["stat"]), (given["second_dice"], given["second_stat"])
    later = design.ladder.secondary.skills if design.ladder.secondary else ()
    return lambda skill: (
        second if skill in later and not (primary and skill in primary.skills) else first
    )


def _advice(
    bench: Bench, design: Design, pools: odds.Pools
) -> list[tuple[Suggestion, Fraction | None]]:
    given = bench.values

    def best_chance(skills: Sequence[str], grade: int) -> float:
        if grade > EXACT_GRADE:
            return 0.0
        return max(float(chance(*pools(skill), grade)) for skill in skills)

    return [
        (
            way,
            odds.expected_damage(
                bench.book, way.design.ladder, pools, given["attack"], given["defense"]
            ),
        )
        for way in suggestions(design, given["target"], best_chance)
    ]


def _trials(bench: Bench, design: Design, line: str) -> list[tuple[str, Trial]]:
    """One trial at each Grade that tells something new, with both checks at that Grade."""
    given, ladder = bench.values, compile_ladder(bench.book, line, design.owner.power)
    foes = [foe for foe in given["foes"].splitlines() if foe.strip()]
    if not foes:
        raise InputError("Write at least one dummy.")
    checks = [check for check in (ladder.primary, ladder.secondary) if check]
    first = checks[0].floor if checks else 0
    last = max((UNBELIEVABLE if check.top is None else check.top for check in checks), default=0)
    attempt = partial(
        try_design,
        bench.book,
        design,
        foes,
        target=given["aim"],
        attack=given["attack"],
        seed=1,
        outcome=line,
    )
    grades = range(first, min(max(first, last), first + UNBELIEVABLE) + 1)
    trials = [(grade_name(grade), attempt(grade)) for grade in grades]
    if problem := trials[0][1].problem:
        raise RefusedError(problem)
    return trials


def _editions(bench: Bench) -> dict[str, Any]:
    def design_in(edition: str) -> Design:
        book = bench.book_of(edition)
        return bench.design_in(book, bench.owner_in(book))

    designs = {edition: _panel(partial(design_in, edition)) for edition in GAME.editions}
    old, new = (designs[edition].content for edition in GAME.editions[-2:])
    changes = None
    if old and new:
        line, changes = upgrade_technique(
            old.book, new.book, old.technique.one_line, old.owner, new.owner
        )
        if bench.book.edition == old.book.edition and line != new.technique.one_line:
            upgraded = partial(appraise, new.book, line, new.owner, name=new.name)
            designs[new.book.edition] = _panel(upgraded)
    return {"designs": designs, "changes": changes}
