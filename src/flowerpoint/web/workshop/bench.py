"""What is on the workbench: the page's query, read into a game and a draft."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel import limits, work
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.packs import Pack
from flowerpoint.paper_story.api.drafts import Draft, options_in
from flowerpoint.paper_story.api.editor import MAIN
from flowerpoint.session.errors import NoSeatError
from flowerpoint.session.seat import SeatSession
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.web import service
from flowerpoint.web.pages.draft import posted_packs

GAME = GAMES["paper-story"]
BLANK = -1
"""The value of an optional number that was left empty."""
_DUMMIES = "Goomba: 6 HP\nKoopa: 6 HP, 1 Defense\nParagoomba: 6 HP, Fly"

FIELDS = {
    each.id: each
    for each in (
        Field("edition", "Edition", "text"),
        Field("species", "Species", "text"),
        Field("level", "Level", "number", 1, low=1, high=99),
        Field("power", "Power", "number", BLANK, low=0, high=99),
        Field("name", "Name", "text", high=limits.NAME),
        Field("traits", "Traits", "paragraph"),
        Field("default", "Tech Default", "text"),
        Field("unlimited", "No limit on negative traits", "tick"),
        Field("allowed", "Allowed by the GM", "tick"),
        Field("price", "The GM's price", "number", BLANK, low=0, high=999),
        Field("compare", "Both editions", "tick"),
        Field("dice", "Primary dice", "number", 4, low=-5, high=20, dice=True),
        Field("stat", "Primary Stat", "number", 3, low=0, high=10),
        Field("second_dice", "Secondary dice", "number", 3, low=-5, high=20, dice=True),
        Field("second_stat", "Secondary Stat", "number", 2, low=0, high=10),
        Field("attack", "Your Attack", "number", 0, low=-99, high=99),
        Field("defense", "Their Defense", "number", 0, low=0, high=99),
        Field("foe", "Foe", "text", high=limits.LINE),
        Field("flying", "You are in the air", "tick"),
        Field("best", "Find the best", "tick"),
        Field("budget", "Most FP", "number", 3, low=0, high=99),
        Field("per", "Most damage", "text", high=limits.NAME),
        Field("target", "Target price", "number", BLANK, low=0, high=99),
        Field("foes", "Dummies", "paragraph", _DUMMIES, high=limits.LINE),
        Field("aim", "Aim at dummy", "number", 1, low=1, high=limits.FIGHTERS),
        Field("outcome", "With", "text", high=limits.NAME),
        # A builder sets these: the hero and their dice, the table, and where "Use it" replies.
        Field("owner", "Character", "text"),
        Field("pools", "The character's dice", "text"),
        Field("table", "Table", "text"),
        Field("for", "Builder", "text", high=limits.NAME),
        # A shared link says so if its design leans on what it does not carry.
        Field("homebrew", "Made with homebrew", "tick"),
        # The list that taps add to, and the part of the palette on show.
        Field("into", "Slot", "text", MAIN, high=limits.NAME),
        Field("show", "Kind of trait", "text", high=limits.NAME),
    )
}
_PRIVATE = ("table", "for", "into", "show")
"""Left out of a link to share."""
_SETTING = ("edition", "species", "level", "power", "owner", "pools", "table", "for")
"""Whom the bench is set up for, which is all that starting again keeps."""


@dataclass
class Bench:
    values: dict[str, Any]
    packs: list[Pack]
    errors: list[str]
    """What could not be read. The page still opens, so that it can be mended."""
    options: Values = field(default_factory=dict)
    table_title: str = ""
    is_players: bool = False
    """It has a table's rules through a seat that may not read the bestiary."""

    @classmethod
    def read(cls, request: HttpRequest) -> "Bench":
        bench = cls(values={}, packs=list(posted_packs(request.POST)), errors=[])
        for name, each in FIELDS.items():
            try:
                bench.values[name] = each.read(sent(request).get(name))
            except InputError as error:
                bench.values[name] = each.fallback()
                bench.errors.append(str(error))
        if table := bench.values["table"]:
            try:
                bench._join(service.by_cookie(request, table))
            except (NoSeatError, ForbiddenError):  # The address has been passed to a stranger.
                bench.values |= {"table": "", "for": "", "homebrew": True}
        bench.values["edition"] = GAME.edition(bench.values["edition"])
        return bench

    def _join(self, session: SeatSession) -> None:
        """Take a table's rules."""
        if session.game.id != GAME.id:
            self.values["table"] = ""
            return
        # A player's packs come without enemies, or the odds against one would tell its numbers.
        with work.uncounted():
            self.packs = list(session.empty_stage().packs)
        self.options = options_in(session.game)
        self.table_title, self.is_players = session.title, session.seat.role != "gm"
        self.values["edition"] = self.values["edition"] or session.game.edition

    @cached_property
    def game(self) -> Game[Any]:
        return self.game_in(self.values["edition"])

    @property
    def draft(self) -> Draft:
        given = self.values
        return Draft(
            given["traits"],
            name=given["name"],
            species=given["species"],
            level=given["level"],
            power=self.optional("power"),
            character=given["owner"],
            default=given["default"] or None,
            unlimited=given["unlimited"],
            hand_price=self.optional("price"),
        )

    @property
    def plain_game(self) -> Game[Any]:
        """The edition as somebody with none of the packs or rulings has it."""
        return open_game(GAME.id, self.values["edition"])

    def start_again(self) -> None:
        self.values |= {id: each.fallback() for id, each in FIELDS.items() if id not in _SETTING}

    def game_in(self, edition: str) -> Game[Any]:
        # A table's homebrew comes only with a seat there.
        with work.uncounted() if self.values["table"] else nullcontext():
            return open_game(GAME.id, edition, self.packs, self.options)

    def optional(self, name: str) -> int | None:
        number: int = self.values[name]
        return None if number == BLANK else number

    def query(self) -> str:
        """The state as a query string, leaving out what goes without saying."""
        return _written(self.values)

    def link(self, *, homebrew: bool) -> str:
        """A query to share. It carries no pack, and names the table only if the design needs it."""
        private = (*_PRIVATE, "foe") if self.values["table"] else _PRIVATE  # It may be a secret.
        values = {name: value for name, value in self.values.items() if name not in private}
        needs = {"table": self.values["table"], "homebrew": True} if homebrew else {}
        return _written(values | needs)


def sent(request: HttpRequest) -> QueryDict:
    """The bench comes in the address of a page, and in the body of an update."""
    return request.POST if request.method == "POST" else request.GET


def _written(values: dict[str, Any]) -> str:
    given = {name: value for name, value in values.items() if value != FIELDS[name].fallback()}
    return urlencode({name: "yes" if value is True else value for name, value in given.items()})
