"""The guided builder: at a table, which saves each change, or alone, where the browser does."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from flowerpoint.games import GAMES, game_of, open_game
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.kernel.forms import choose, read_values
from flowerpoint.kernel.game import BuildStep, Characters, Game
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.views import Sheet
from flowerpoint.table.commands import NewCharacter, RemoveCharacter, read_command
from flowerpoint.web import service
from flowerpoint.web.pages.commands import builder_url, go_to
from flowerpoint.web.pages.posted import posted_values, uploaded_doc

_DRAFT = "The character"


@require_http_methods(["GET", "HEAD", "POST"])
def at_table(request: HttpRequest, table: str) -> HttpResponse:
    visit = service.visit(request, table)
    post, character = request.POST, request.GET.get("character", "")
    if post.get("do") == "surprise":
        hero = visit.submit(NewCharacter(random=True, level=1)).created
        if visit.builder(character).file == visit.game.characters.blank():
            visit.submit(RemoveCharacter(character=character))
        return go_to(builder_url(table, hero))
    if post.get("do") == "save":
        button = post.get("button", "")
        revision = {"character": character, "step": post.get("step"), "button": button}
        values = posted_values(post, button)
        visit.submit(read_command({"type": "revise-character", "values": values} | revision))
    builder = visit.builder(character)
    return _show(
        request,
        visit.game,
        builder.sheet,
        builder.steps,
        table=table,
        character=character,
        in_party=builder.in_party,
        untouched=builder.file == visit.game.characters.blank(),
        gm=visit.seat.role == "gm",
    )


@require_http_methods(["GET", "HEAD", "POST"])
def alone(request: HttpRequest, game: str) -> HttpResponse:
    """The character travels in the form, so the server keeps nothing."""
    post = request.POST
    rules, doc = _draft(request, game)
    sheet = rules.characters.sheet
    newest = GAMES[rules.id].editions[-1]
    upgrade = None
    match post.get("do"):
        case "download":
            return _as_file(doc, sheet(doc).name)
        case "print":
            return render(request, "print.html", {"sheets": [sheet(doc)]})
        case "surprise":
            doc = rules.characters.random(Random())
        case "save":
            doc = _revise(rules.characters, doc, post)
        case "preview":
            upgrade = open_game(rules.id, newest).characters.upgrade(doc)
        case "upgrade":
            rules = open_game(rules.id, newest)
            doc = rules.characters.upgrade(doc).doc
    return _show(
        request,
        rules,
        rules.characters.sheet(doc),
        rules.characters.steps(doc),
        draft=json.dumps(doc),
        untouched=doc == rules.characters.blank(),
        upgrade=upgrade,
        gm=False,
    )


def _draft(request: HttpRequest, game: str) -> tuple[Game[Any], Doc]:
    if request.POST.get("do") == "open":
        doc, source = uploaded_doc(request)
    elif "draft" in request.POST:
        doc, source = read_text(request.POST["draft"], _DRAFT), _DRAFT
    else:
        rules = open_game(game, request.GET.get("edition", ""))
        return rules, rules.characters.blank()
    rules = game_of(doc, source)
    return rules, rules.characters.read(doc, source)


def _revise(characters: Characters, doc: Doc, post: QueryDict) -> Doc:
    step = next((each for each in characters.steps(doc) if each.id == post.get("step")), None)
    if step is None:
        raise InputError("That step is no longer part of this character. Reload the page.")
    button = post.get("button", "")
    extra = choose(step.buttons, button, step.title, gm=False).fields if button else ()
    values = read_values([*step.fields, *extra], posted_values(post, button), gm=False)
    return characters.revise(doc, step.id, values, button, Random())


def _as_file(doc: Doc, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slug(name) or 'character'}.toml")
    return HttpResponse(
        write_toml(doc),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _show(
    request: HttpRequest, game: Game[Any], sheet: Sheet, steps: Sequence[BuildStep], **context: Any
) -> HttpResponse:
    """The step asked for, or else the finished sheet, which comes after the last step."""
    ids = [step.id for step in steps]
    wanted = request.POST.get("goto", request.POST.get("step", request.GET.get("step", ids[0])))
    context |= {
        "game": game,
        "sheet": sheet,
        "steps": steps,
        "place": ids.index(wanted) if wanted in ids else len(ids),
    }
    partial = "HX-Request" in request.headers
    return render(request, "builder/body.html" if partial else "builder/page.html", context)
