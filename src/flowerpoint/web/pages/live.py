"""The parts of the table page that follow the game, rendered for one seat at a time."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, TypeAlias, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from flowerpoint.kernel.views import Scene
from flowerpoint.table.model import Entry
from flowerpoint.table.views import QuestionView, TableView
from flowerpoint.web.service import Visit

LOG_PAGE = 100

_Drawn: TypeAlias = dict[str, tuple[QuestionView, Markup]]
"""The forms that one socket last drew, by question."""


def fragments(view: TableView, table: str, drawn: _Drawn | None = None) -> dict[str, Markup]:
    """Each is one element with that id, which replaces its namesake on the page."""
    shown = {
        "status": _macros("table/status.html").status(view, table),
        "stage": _stage(table, view.scene),
    }
    if view.you.role != "tv":
        forms = _forms(view, table, {} if drawn is None else drawn)
        shown["play"] = _macros("table/play.html").play(view, table, forms)
        shown["listeners"] = _macros("table/log.html").listeners(view)
    return shown


def render_update(visit: Visit, entries: Sequence[Entry], sent: dict[str, Any], reset: bool) -> str:
    """What has changed since `sent`, as htmx swaps. With `reset`, `entries` replace the log."""
    fresh = fragments(visit.view(), visit.table_id, sent.setdefault("drawn", {}))
    changed = [html for name, html in fresh.items() if sent.get(name) != html]
    sent.update(fresh)
    if entries or reset:
        more = reset and len(entries) >= LOG_PAGE
        changed.append(_news(visit.table_id, tuple(entries), reset, more))
    return "".join(changed)


def _forms(view: TableView, table: str, drawn: _Drawn) -> dict[str, Markup]:
    # When several questions are open at once, an answer to one leaves the others as they were.
    before = drawn.copy()
    drawn.clear()
    for question in view.questions:
        old, form = before.get(question.id, (None, Markup()))
        if old != question:
            form = _macros("table/decisions.html").question_form(question, table, view.gm)
        drawn[question.id] = question, form
    return {id: form for id, (_, form) in drawn.items()}


@lru_cache(maxsize=8)
def _news(table: str, entries: tuple[Entry, ...], reset: bool, more: bool) -> Markup:
    # The players mostly read the same lines, one straight after another.
    return Markup(_macros("table/log.html").news(table, entries, reset, more))


@lru_cache(maxsize=1024)
def _stage(table: str, scene: Scene) -> Markup:
    # Most seats see the same scene, and most answers leave it as it was.
    return Markup(_macros("table/stage.html").stage(scene))


@cache
def _macros(template: str) -> Any:
    return cast(Jinja2, engines["jinja2"]).env.get_template(template).module
