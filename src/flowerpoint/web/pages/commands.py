"""Turns what a table's forms post into its commands."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.table.commands import read_command
from flowerpoint.web import service
from flowerpoint.web.pages.posted import posted_saw, posted_values, uploaded_doc

_FOR_THE_PAGE = ("as_seat", "command_id", "csrfmiddlewaretoken", "then", "upload")
"""What a form posts that is no field of its command."""


@require_POST
def submit(request: HttpRequest, table: str) -> HttpResponse:
    """Carry out a form's commands. The reply says only where to go: sockets bring the state."""
    session = service.by_cookie(request, table)
    command_id = request.POST.get("command_id", "")
    created = ""
    for number, doc in enumerate(_commands(request)):
        numbered = command_id and f"{command_id}.{number}"
        created = service.submit(session, read_command(doc), numbered, browser=request).created
    match request.POST.get("then"):
        case "build" if created:
            return go_to(builder_url(table, created))
        case "table":
            return go_to(reverse("table", args=[table]))
    return HttpResponse(status=204)


def go_to(address: str) -> HttpResponse:
    """A redirect that the outbox follows with the whole page."""
    return HttpResponse(status=204, headers={"HX-Redirect": address})


def builder_url(table: str, character: str) -> str:
    return f"{reverse('build', args=[table])}?{urlencode({'character': character})}"


def _commands(request: HttpRequest) -> Iterator[Doc]:
    """The commands in a form: one, unless it answers several questions at once."""
    post = request.POST
    doc: Doc = {name: post[name] for name in post if "|" not in name and name not in _FOR_THE_PAGE}
    values, saw = posted_values(post), posted_saw(post)
    match doc.get("type"):
        case "answer":
            questions = post.getlist("question") or [""]
            limits.at_most(len(questions), limits.FIGHTERS, "questions at once")
            for question in questions:
                yield {"type": "answer", "question": question, "answer": _answer(post)}
        case "act" | "write-scene" | "write-prop" | "write-person" | "write-handout" | "edit-enemy":
            yield doc | {"values": values, "saw": saw}
        case "configure":
            own = {name: values.pop(name) for name in ("title", "about") if name in values}
            yield doc | own | {"options": values, "saw": saw}
        case "set-control" | "write-note":
            yield doc | values | {"saw": saw}
        case _ if "upload" in post or request.FILES:
            file, source = uploaded_doc(request)
            yield doc | {"file": file, "source": source}
        case _:
            yield doc


def _answer(post: QueryDict) -> Doc:
    match post.get("kind"):
        case "pick" | "ruling" | "nudge":
            option = post.get("option", "")
            return {"option": option, "values": posted_values(post, option)}
        case "allocate":
            return {"amounts": posted_values(post)}
        case "enter-dice" if "roll_here" not in post:
            return {"faces": post.get("faces"), "result": post.get("result")}
    return {}
