"""The home page, and the ways to a table that start there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from flowerpoint.games import examples
from flowerpoint.web import lobby
from flowerpoint.web.pages.posted import uploaded


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "examples": examples(),
        "tables": lobby.my_tables(request),
        "needs_host_key": lobby.needs_host_key(request),
    }
    return render(request, "home.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    game, _, edition = request.POST.get("rules", "").partition(" ")
    visit = lobby.create_table(
        request,
        title=request.POST.get("title", ""),
        game=game,
        edition=edition,
        example=request.POST.get("example", ""),
    )
    return redirect("table", table=visit.table_id)


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    visit = lobby.import_table(request, *uploaded(request))
    return redirect("table", table=visit.table_id)


@require_POST
def forget(request: HttpRequest, table: str) -> HttpResponse:
    lobby.forget(request, table)
    return redirect("home")
