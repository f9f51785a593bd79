"""The GM's tab: the list of scenes, one scene, their forms, and the booklet."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.forms import Field
from flowerpoint.kernel.names import match
from flowerpoint.session import backstage, props
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.web import service
from flowerpoint.web.pages.presenting import figures

_FORMS: dict[str, Callable[[SeatSession, str, str], list[Field]]] = {
    "about": lambda session, *_: backstage.about_form(session),
    "scene": lambda session, scene, _: backstage.scene_form(session, scene),
    "person": backstage.person_form,
    "handout": backstage.handout_form,
    "enemy": lambda session, _, enemy: backstage.enemy_form(session, enemy),
}


@require_safe
def panel(request: HttpRequest, table: str) -> HttpResponse:
    """A scene, or one of its forms. With no scene, or one that has been deleted, the list."""
    session = _as_gm(request, table)
    if part := request.GET.get("form"):
        return _prop_form(request, session) if part == "prop" else _form(request, session, part)
    view, id = session.view(), request.GET.get("scene", "")
    if any(scene.id == id for scene in view.scenes):
        return _show(request, session, "panels/scene.html", view=view, **_scene(session, id))
    enemies = (each.id for each in figures(view.scene) if each.side == "enemies")
    rolls = any(action.id == "roll" for enemy in enemies for action in session.actions(enemy))
    scenes = [(each, session.scene(each.id)) for each in view.scenes]
    return _show(request, session, "panels/backstage.html", view=view, scenes=scenes, rolls=rolls)


def booklet(request: HttpRequest, table: str) -> HttpResponse:
    session = _as_gm(request, table)
    view = session.view()
    pages = [
        _scene(session, scene.id) | {"later": backstage.later_enemies(session, scene.id)}
        for scene in view.scenes
    ]
    kept = backstage.kept_enemies(session)
    about = session.adventure().about
    return _show(request, session, "booklet.html", view=view, about=about, pages=pages, kept=kept)


def _form(request: HttpRequest, session: SeatSession, part: str) -> HttpResponse:
    """The dialog of one part of a scene. The query names the entry to rewrite, if any."""
    part, id = match("form", part, _FORMS), request.GET.get("scene", "")
    entry = request.GET.get(part, "")
    fields = _FORMS[part](session, id, entry)
    return _show(request, session, f"panels/{part}_form.html", id=id, entry=entry, form=fields)


def _prop_form(request: HttpRequest, session: SeatSession) -> HttpResponse:
    id, kind, entry = (request.GET.get(name, "") for name in ("scene", "kind", "prop"))
    context = {"id": id, "kind": kind, "entry": entry, "form": props.form(session, id, kind, entry)}
    return _show(request, session, "panels/prop_form.html", **context)


def _scene(session: SeatSession, id: str) -> Doc:
    """What the templates in scene_parts/ are given."""
    return {
        "id": id,
        "scene": session.scene(id),
        "rehearsal": session.backstage(id),
        "lineup": backstage.lineup(session, id),
        "props": props.summaries(session, id),
    }


def _as_gm(request: HttpRequest, table: str) -> SeatSession:
    session = service.by_cookie(request, table)
    if session.seat.role != "gm":
        raise ForbiddenError("Only the GM goes backstage.")
    return session


def _show(
    request: HttpRequest, session: SeatSession, template: str, **context: Any
) -> HttpResponse:
    return render(request, template, context | {"table": session.table_id})
