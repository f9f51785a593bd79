"""Homebrew at a table, whose commands keep it, or with none, where the browser does."""

import json
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.entry_forms.shelf import Shelf
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field
from flowerpoint.kernel.limits import NAME, at_most
from flowerpoint.kernel.names import unknown
from flowerpoint.kernel.packs import Pack, read_pack
from flowerpoint.session.seat import SeatSession
from flowerpoint.table import limits
from flowerpoint.table.commands import read_command
from flowerpoint.table.errors import StaleError
from flowerpoint.web import downloads, lobby, service
from flowerpoint.web.homebrew.entry_draft import EntryDraft
from flowerpoint.web.pages.commands import go_to
from flowerpoint.web.pages.draft import posted_packs
from flowerpoint.web.pages.posted import uploaded_doc

_MINE = "My homebrew"
_PACK_NAME = Field("name", "The pack's name", "text", high=NAME, required=True)


@require_http_methods(["GET", "HEAD", "POST"])
def at_table(request: HttpRequest, table: str) -> HttpResponse:
    """The GM writes entries into the table's packs here, and a player proposes them."""
    session, asked, post = service.by_cookie(request, table), request.GET, request.POST
    shelf, proposals = session.homebrew()
    if "download" in asked:
        return downloads.pack(_named(shelf.packs, asked["download"]), session)
    if post.get("do") == "bring":
        pack = _named(posted_packs(post), post.get("pack", ""))
        adding = {"type": "add-pack", "file": pack.as_doc(), "ask_first": "ask_first" not in post}
        return _submit(request, session, adding)
    gm = session.seat.role == "gm"
    context = {"table": table, "session": session, "gm": gm, "index": request.path, "query": {}}
    if "kind" not in asked:
        return _show(request, shelf, None, proposals=proposals, **context)
    id = asked.get("proposal", "")
    proposal = next((each for each, _ in proposals if each.id == id), None)
    if id and not proposal and "typed" not in post:
        raise StaleError("That proposal has since been changed, withdrawn or settled.")
    draft = EntryDraft.read(request, shelf, shelf.form(asked["kind"]), proposal)
    if post.get("do") != "save":
        return _show(request, shelf, draft, proposal=proposal, **context)
    command: Doc = {"type": "propose-entry", "kind": draft.kind, "entry": draft.filled.with_summary}
    command["proposal"] = id if proposal else ""
    if gm:
        command |= {"type": "write-entry", "entry_id": draft.id, "saw": draft.saw}
        command["anyway"] = "anyway" in post
    try:
        return _submit(request, session, command)
    except InputError as error:
        raise InputError(draft.in_its_words(str(error))) from None


def _submit(request: HttpRequest, session: SeatSession, command: Doc) -> HttpResponse:
    service.submit(session, read_command(command), request.POST.get("command_id", ""))
    return go_to(request.path)


@require_http_methods(["GET", "HEAD", "POST"])
def alone(request: HttpRequest) -> HttpResponse:
    """Homebrew with no table. The packs travel with each request, and the server keeps nothing."""
    asked, post = request.GET, request.POST
    name, _, edition = asked.get("book", "paper-story").partition(" ")
    info, packs = GAMES[name], posted_packs(post)
    edition = info.edition(edition or info.editions[-1])
    own = packs[-1].name if packs else _MINE
    shelf = Shelf(partial(open_game, info.id, edition), info.wording, packs, own)
    query = {"book": f"{info.id} {edition}"}
    context = {"table": "", "gm": True, "index": f"{request.path}?{urlencode(query)}"}
    if post.get("do") == "download":
        return downloads.pack(_named(packs, post.get("pack", "")))
    draft = None
    if "kind" in asked and (post or not asked.keys() & {"edit", "copy"}):
        draft = EntryDraft.read(request, shelf, shelf.form(asked["kind"]))
    if post.get("do") not in (None, "paste"):
        packs = _changed(request, shelf, draft)
        shelf, draft = replace(shelf, packs=packs), None
    return _show(
        request, shelf, draft, **context, query=query,
        opening="kind" in asked and not draft,
        packs=json.dumps({pack.name: _dated(pack, shelf).as_doc() for pack in shelf.packs}),
        my_tables=lambda: lobby.my_tables(request),
    )  # fmt: skip


def _dated(pack: Pack, shelf: Shelf) -> Pack:
    """A pack that names the edition for `pack check` to try it on."""
    if pack.header.edition or len(GAMES[shelf.book.id].editions) == 1:
        return pack
    return replace(pack, header=pack.header.model_copy(update={"edition": shelf.book.edition}))


def _changed(request: HttpRequest, shelf: Shelf, draft: EntryDraft | None) -> tuple[Pack, ...]:
    """The browser's packs, once what was posted is done to them."""
    post, packs = request.POST, shelf.packs
    match post["do"]:
        case "save" if draft:
            return draft.write(anyway="anyway" in post).shelf.packs
        case "delete":
            return shelf.delete(post.get("kind", ""), post.get("id", "")).shelf.packs
        case "open":
            new = read_pack(*uploaded_doc(request))
            if (game := GAMES[new.header.game]).id != shelf.book.id:
                raise InputError(f"{new.name} is for {game.name}. Choose that rulebook first.")
            _require_free(packs, new.name)
            at_most(len(packs) + 1, limits.PACKS, "packs")
            replace(shelf, packs=(*packs, new)).game.library.check()
            return (*packs, _renamed(new, new.name))
        case "rename":
            old, name = _named(packs, post.get("pack", "")), _PACK_NAME.read(post.get("name"))
            _require_free(tuple(pack for pack in packs if pack is not old), name)
            return tuple(_renamed(pack, name) if pack is old else pack for pack in packs)
        case "remove":
            return tuple(pack for pack in packs if pack.name != post.get("pack"))
    raise InputError("That cannot be done here. Reload the page.")


def _renamed(pack: Pack, name: str) -> Pack:
    return read_pack(pack.as_doc() | {"name": name[:NAME]}, name)


def _require_free(packs: tuple[Pack, ...], name: str) -> None:
    if any(pack.name == name for pack in packs):
        raise InputError(f"You have a pack called {name}. Rename or remove that one first.")


def _named(packs: tuple[Pack, ...], name: str) -> Pack:
    found = next((pack for pack in packs if pack.name == name), None)
    if found is None:
        raise unknown("pack", name, (pack.name for pack in packs))
    return found


def _show(
    request: HttpRequest, shelf: Shelf, draft: EntryDraft | None, **context: Any
) -> HttpResponse:
    try:
        entries, fault = {pack.name: [*shelf.entries_of(pack)] for pack in shelf.packs}, ""
    except InputError as error:  # They can still be downloaded, removed or read in another edition.
        entries, fault = {}, str(error)
    context |= {
        "shelf": shelf,
        "draft": draft,
        "entries": entries,
        "fault": fault,
        "here": request.get_full_path(),
    }
    template = "body" if "HX-Request" in request.headers else "page"
    response = render(request, f"homebrew/{template}.html", context)
    response["Vary"] = "HX-Request"
    return response
