"""The guided builder: at a table, which saves each change, or alone, where the browser does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from flowerpoint.kernel.forms import Field
from flowerpoint.kernel.game import BuildStep, Game
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.views import Sheet
from flowerpoint.session.play_sheets import is_sheet
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.commands import NewCharacter, RemoveCharacter, read_command
from flowerpoint.table.model import IN_RESERVE
from flowerpoint.web import downloads, lobby, service
from flowerpoint.web.pages.commands import builder_url, go_to
from flowerpoint.web.pages.draft import Draft, posted_character
from flowerpoint.web.pages.posted import posted_saw, posted_values, uploaded_doc


@require_http_methods(["GET", "HEAD", "POST"])
def at_table(request: HttpRequest, table: str) -> HttpResponse:
    """The builder at a table. Each change is a command, so the table keeps the character."""
    session = service.by_cookie(request, table)
    post, character = request.POST, request.GET.get("character", "")
    once = post.get("command_id", "")
    match post.get("do"):
        case "surprise":
            hero = service.submit(session, NewCharacter(random=True), once).created
            drop_if_blank(session, character)
            return go_to(_sheet_url(table, hero))
        case "bring":
            bring = {"file": posted_character(post), "namesake": post.get("namesake", "ask")}
            command = read_command({"type": "import-character"} | bring)
            hero = service.submit(session, command, once).created
            drop_if_blank(session, character)
            return go_to(after_bringing(session, hero))
        case "save":
            revision = {
                name: post[name] for name in ("step", "button", "ask_first") if name in post
            }
            values = {
                "values": posted_values(post, post.get("button", "")),
                "saw": posted_saw(post),
            }
            doc = {"type": "revise-character", "character": character} | revision | values
            service.submit(session, read_command(doc), once)
    # Back leads here from the table, and a hero who has joined the party has a new id.
    if character.startswith(IN_RESERVE) and not _is_here(session, character):
        address = reverse("table", args=[table])
        return go_to(address) if request.method == "POST" else redirect(address)
    builder = session.builder(character)
    return _show(
        request,
        session.game,
        builder.sheet,
        builder.steps,
        here=builder_url(table, character),
        table=table,
        seat=session.seat.id,
        character=character,
        in_party=builder.in_party,
        on_sheet=is_sheet(table),
        my_sheets=lambda: lobby.my_sheets(request),
        untouched=builder.file == session.game.characters.blank(),
        gm=session.seat.role == "gm",
    )


def _is_here(session: SeatSession, character: str) -> bool:
    return any(each.id == character for each in session.view().characters)


def _sheet_url(table: str, character: str) -> str:
    return f"{builder_url(table, character)}&step="


def after_bringing(session: SeatSession, character: str) -> str:
    """Where to go once a hero is brought: the builder if work is left, or else the table."""
    hero = next((each for each in session.view().characters if each.id == character), None)
    if hero and (hero.to_do or hero.problems) and not hero.edition:
        return _sheet_url(session.table_id, character)
    return reverse("table", args=[session.table_id])


def drop_if_blank(session: SeatSession, character: str) -> None:
    """The blank hero that opened the builder would otherwise wait in the reserve for good."""
    blank = session.game.characters.blank()
    if _is_here(session, character) and session.builder(character).file == blank:
        service.submit(session, RemoveCharacter(character=character))


@require_http_methods(["GET", "HEAD", "POST"])
def alone(request: HttpRequest, game: str) -> HttpResponse:
    """The builder with no table. The character travels in the form; the server keeps nothing."""
    post, upgrade = request.POST, None
    if "draft" in post:
        draft = Draft.from_form(post)
    else:
        draft = Draft.blank(game, request.GET.get("edition", ""))
    match post.get("do"):
        case "download":
            return downloads.character_file(
                draft.file, draft.game.characters.sheet(draft.file).name
            )
        case "print":
            sheets = [draft.game.characters.sheet(draft.file)]
            return render(request, "print.html", {"sheets": sheets})
        case "open":
            draft = draft.with_character(*uploaded_doc(request))
        case "add-pack":
            draft = draft.with_pack(read_pack(*uploaded_doc(request)))
        case "remove-pack":
            draft = draft.without_pack(post.get("pack", ""))
        case "surprise" | "surprise-again":
            draft = draft.at_random()
        case "save":
            draft = draft.revised(post)
        case "preview":
            upgrade = draft.current_edition().characters.upgrade(draft.file)
        case "upgrade":
            draft = draft.upgraded()
    characters = draft.game.characters
    blank = draft.file == characters.blank()
    return _show(
        request,
        draft.game,
        characters.sheet(draft.file),
        characters.steps(draft.file),
        here=request.path,
        draft=draft,
        my_tables=lambda: lobby.my_tables(request),
        blank=blank,
        untouched=blank and not draft.packs,
        upgrade=upgrade,
        surprised=post.get("do") in ("surprise", "surprise-again"),
        gm=False,
    )


def _show(
    request: HttpRequest, game: Game[Any], sheet: Sheet, steps: Sequence[BuildStep], **context: Any
) -> HttpResponse:
    """The step asked for, or the first with work left. After the last comes the finished sheet."""
    ids = [step.id for step in steps]
    first_open = next((step.id for step in steps if not step.done), "")
    shown = request.POST.get("step", request.GET.get("step", first_open))
    wanted = request.POST.get("goto", shown)
    context |= {
        "game": game,
        "sheet": sheet,
        "steps": steps,
        "place": ids.index(wanted) if wanted in ids else len(ids),
        "boxed": _boxed,
    }
    partial = "HX-Request" in request.headers
    return render(request, "builder/body.html" if partial else "builder/page.html", context)


def _boxed(fields: Sequence[Field]) -> list[tuple[str, list[Field]]]:
    """Fields in boxes: neighbours "Level 2: Stat" and "Level 2: Skill" go under "Level 2".

    The fields between boxes come with an empty heading.
    """
    boxes: list[tuple[str, list[Field]]] = []
    for heading, neighbours in groupby(fields, lambda field: field.label.rpartition(": ")[0]):
        run = list(neighbours)
        if heading and len(run) > 1:
            boxes.append((heading, [_without_heading(field, heading) for field in run]))
        else:
            boxes.append(("", run))
    return boxes


def _without_heading(field: Field, heading: str) -> Field:
    label = field.label.removeprefix(f"{heading}: ")
    return replace(field, label=label[:1].upper() + label[1:])
