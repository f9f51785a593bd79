"""The JSON API under /api/v1. docs/http-api.md says how much of it is public.

It takes a seat's token as a bearer token and never a cookie, so no other site can borrow a seat.
"""

from dataclasses import replace
from typing import Any, Self

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Query
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator

from flowerpoint.games import GAMES
from flowerpoint.kernel.data import Doc, as_json
from flowerpoint.kernel.errors import FlowerpointError, InputError
from flowerpoint.kernel.files import read_bytes
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.models import Name, explain_problems
from flowerpoint.kernel.views import Sheet
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.seat import COMMAND_ID_LENGTH, SeatSession
from flowerpoint.table import limits, views
from flowerpoint.table.commands import Command
from flowerpoint.table.model import LogLine, Role
from flowerpoint.web import downloads, lobby, service
from flowerpoint.web.errors import status_of
from flowerpoint.web.middleware import error_response

_PROBLEMS_SHOWN = 5
_LONGEST_ERROR = 1_000


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewTable(_Body):
    """Give a game for an empty table, or an example for a fight that has already started."""

    title: Name = ""
    game: Name = ""
    edition: Name = ""
    example: Name = ""

    @model_validator(mode="after")
    def _game_or_example(self) -> Self:
        if bool(self.game) == bool(self.example):
            raise InputError("Give either a game or an example.")
        return self


class Submission(_Body):
    id: str = Field("", max_length=COMMAND_ID_LENGTH, description="A repeat changes nothing.")
    command: Command


class Span(BaseModel):
    after: int = Field(0, ge=0)
    before: int | None = None
    limit: int = Field(100, ge=1, le=1_000)


class GameOnOffer(BaseModel):
    id: str
    name: str
    editions: list[str]
    examples: list[str]


class Ticket(BaseModel):
    table: str
    role: Role
    token: str


class Accepted(BaseModel):
    seq: int
    created: str
    repeated: bool
    token: str = Field(description="Empty, unless the command has given the sender a new one.")


class Problem(BaseModel):
    error: str


class _Bearer(HttpBearer):
    """Refuses a missing token in the same words as a wrong one."""

    def __call__(self, request: HttpRequest) -> SeatSession:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise NoSeatError
        return self.authenticate(request, token.strip())

    def authenticate(self, request: HttpRequest, token: str) -> SeatSession:
        return service.by_token(token)


class _Parser(Parser):
    """Reads a body as files are read, with their limits."""

    def parse_body(self, request: HttpRequest) -> Doc:
        if not request.body.lstrip().startswith(b"{"):
            raise InputError("The request must be a JSON object, in UTF-8.")
        return read_bytes(request.body, "The request", len(request.body))


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by it, so it leaves out the module."""
        return operation.view_func.__name__


api = _Api(
    title="Flowerpoint",
    version="1",
    description="The manual's page on the HTTP API says which fields of a reply are public.",
    docs_url=None,
    auth=_Bearer(),
    parser=_Parser(),
)


def _replies(body: Any, status: int = 200) -> dict[Any, Any]:
    """A route's replies, for the schema alone: `_json` writes them, as checking is slow."""
    return {status: body, frozenset({400, 401, 403, 404, 409, 413, 429, 503}): Problem}


def _json(value: object, status: int = 200) -> HttpResponse:
    return JsonResponse(as_json(value), safe=False, status=status)


def _session(request: HttpRequest, table: str | None = None) -> SeatSession:
    """The token's seat, which must be at `table`."""
    session: SeatSession = request.auth  # type: ignore[attr-defined]
    if table not in (None, session.table_id):
        raise NoSeatError
    return session


def _ticket(session: SeatSession, status: int = 200) -> HttpResponse:
    ticket = Ticket(table=session.table_id, role=session.seat.role, token=service.token(session))
    return _json(ticket.model_dump(), status)


@api.exception_handler(FlowerpointError)
def _refused(request: HttpRequest, error: FlowerpointError) -> HttpResponse:
    return error_response(request, status_of(error), str(error))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = error.__cause__
    if cause is not None and not isinstance(cause, InputError):
        raise cause
    return error_response(request, error.status_code, str(cause or error))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = explain_problems(map(_as_sent, error.errors[:_PROBLEMS_SHOWN]))
    return error_response(request, 400, problems[:_LONGEST_ERROR])


def _as_sent(problem: Doc) -> Doc:
    """A problem whose place is the client's own: one in the body loses the view's parameter."""
    part, *path = problem["loc"]
    return problem | {"loc": path[1:] if part == "body" else path}


@api.get("/games", auth=None, response=_replies(list[GameOnOffer]))
def list_games(request: HttpRequest) -> list[GameOnOffer]:
    """Each game's editions and examples."""
    return [
        GameOnOffer(id=g.id, name=g.name, editions=[*g.editions], examples=[g.example, g.tutorial])
        for g in GAMES
    ]


@api.post("/tables", auth=None, response=_replies(Ticket, 201))
def create_table(request: HttpRequest, new: NewTable) -> HttpResponse:
    """Returns the GM's token. A shared server needs its host key, in the X-Host-Key header."""
    return _ticket(lobby.create_table(request, **new.model_dump()), 201)


@api.post(
    "/campaigns",
    auth=None,
    response=_replies(Ticket, 201),
    openapi_extra={
        "requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}
    },
)
def import_campaign(request: HttpRequest) -> HttpResponse:
    """Make a new table from an export. A shared server needs its host key here too."""
    data = request.read(limits.CAMPAIGN_BYTES + 1)
    return _ticket(lobby.import_table(request, data, "The campaign"), 201)


@api.get("/seat", response=_replies(Ticket))
def find_seat(request: HttpRequest) -> HttpResponse:
    """Which table a token belongs to."""
    return _ticket(_session(request))


@api.get("/tables/{table}", response=_replies(views.TableView))
def get_view(request: HttpRequest, table: str) -> HttpResponse:
    """The table as this seat sees it."""
    return _json(_session(request, table).view())


@api.post("/tables/{table}/commands", response=_replies(Accepted))
def submit_command(request: HttpRequest, table: str, submission: Submission) -> HttpResponse:
    """Carry out one command, exactly once for each `id`."""
    session = _session(request, table)
    lock = session.seat.lock
    receipt = service.submit(session, submission.command, submission.id)
    token = "" if session.seat.lock == lock else service.token(session)
    return _json(as_json(receipt) | {"token": token})


@api.get("/tables/{table}/log", response=_replies(list[LogLine]))
def get_log(request: HttpRequest, table: str, span: Query[Span]) -> HttpResponse:
    """The newest lines between two `seq`s, oldest first."""
    return _json(_session(request, table).log(span.after, span.before, span.limit))


@api.get("/tables/{table}/actions", response=_replies(list[Option]))
def list_actions(request: HttpRequest, table: str, fighter: str = "") -> HttpResponse:
    """What this seat may do with one fighter, or with the scene."""
    return _json(_session(request, table).actions(fighter))


@api.get("/tables/{table}/sheets/{fighter}", response=_replies(Sheet))
def get_sheet(request: HttpRequest, table: str, fighter: str) -> HttpResponse:
    """As much of a fighter's sheet as this seat may see."""
    return _json(_session(request, table).sheet(fighter))


@api.get("/tables/{table}/characters/{character}", response=_replies(views.Builder))
def get_character(request: HttpRequest, table: str, character: str) -> HttpResponse:
    """A character's file."""
    session = _session(request, table)
    builder = session.builder(character)
    return _json(replace(builder, file=session.packed(builder.file)))


@api.get(
    "/tables/{table}/pictures/{digest}",
    response=_replies(None),
    openapi_extra={"responses": {200: {"content": {"image/*": {}}}}},
)
def get_picture(request: HttpRequest, table: str, digest: str) -> HttpResponse:
    """A picture that this seat can see, by the digest that a view gives."""
    try:
        return downloads.picture(_session(request, table), digest)
    except Http404:
        return error_response(request, 404, "There is no such picture at this table.")


@api.get("/tables/{table}/rules", response=_replies(views.Rules))
def get_rules(request: HttpRequest, table: str) -> HttpResponse:
    """The table's options and house rulings."""
    return _json(_session(request, table).rules())


@api.get("/tables/{table}/links", response=_replies(dict[str, str]))
def get_links(request: HttpRequest, table: str) -> HttpResponse:
    """Links by seat. The part of a link after # is its token."""
    return _json(service.links(request, _session(request, table)))


@api.get("/tables/{table}/export", response=_replies(dict[str, Any]))
def export_campaign(request: HttpRequest, table: str) -> HttpResponse:
    """For the GM: the campaign without its seats, and with the newest 15 MB of its log."""
    return downloads.campaign(_session(request, table))
