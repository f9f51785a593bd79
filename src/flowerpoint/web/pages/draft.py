"""A character built away from any table. It travels in the builder's form, with its homebrew."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from django.http import QueryDict

from flowerpoint.games import GAMES, game_of, open_game, written_for
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.packs import Pack, read_pack
from flowerpoint.kernel.revising import Reviser
from flowerpoint.session.pictures import rewritten_in
from flowerpoint.session.play_sheets import Hero
from flowerpoint.table import limits
from flowerpoint.web.pages.posted import posted_saw, posted_values
from flowerpoint.web.service import TABLES

_CHARACTER = "The character"
_HOMEBREW = "The character's homebrew"


@dataclass(frozen=True, slots=True)
class Draft:
    """A character file, and the game that reads it with these packs."""

    game: Game[Any]
    file: Doc
    packs: tuple[Pack, ...] = ()

    @classmethod
    def blank(cls, game: str, edition: str) -> "Draft":
        rules = open_game(game, edition)
        return cls(rules, rules.characters.blank())

    @classmethod
    def read(cls, file: Doc, source: str, packs: tuple[Pack, ...] = ()) -> "Draft":
        game = game_of(file, source, packs)
        return cls(game, game.characters.read(file, source), packs)

    @classmethod
    def from_form(cls, post: QueryDict) -> "Draft":
        return cls.read(posted_character(post), _CHARACTER, posted_packs(post))

    @property
    def digest(self) -> str:
        """What a sheet that plays remembers of the file that it was made from."""
        return Hero(self.game.characters.read(self.file, _CHARACTER)).origin.digest

    def as_form(self) -> dict[str, str]:
        homebrew = {pack.name: pack.as_doc() for pack in self.packs}
        return {"draft": json.dumps(self.file), "packs": json.dumps(homebrew)}

    def with_character(self, file: Doc, source: str) -> "Draft":
        """A draft of another character, which keeps the homebrew if it is of the same game."""
        game, _ = written_for(file, source)
        return self.read(self._taken(file), source, self.packs if game == self.game.id else ())

    def with_pack(self, pack: Pack) -> "Draft":
        others = [each for each in self.packs if each.name != pack.name]
        at_most(len(others) + 1, limits.PACKS, "packs")
        return self.read(self.file, _CHARACTER, (*others, pack))

    def without_pack(self, name: str) -> "Draft":
        return self.read(self.file, _CHARACTER, tuple(p for p in self.packs if p.name != name))

    def at_random(self) -> "Draft":
        return Draft(self.game, self.game.characters.random(Random()), self.packs)

    def revised(self, post: QueryDict) -> "Draft":
        """The draft with the posted step's fields applied, and its button if one was pressed."""
        steps = self.game.characters.steps(self.file)
        step = next((each for each in steps if each.id == post.get("step")), None)
        if step is None:
            raise InputError("That step is no longer part of this character. Reload the page.")
        button = post.get("button", "")
        file = Reviser(self.game.characters, self.file, steps, step, gm=False).revise(
            self._taken(posted_values(post, button)),
            self._taken(posted_saw(post)),
            button,
            Random(),
            ask_first=post.get("ask_first") == "true",
        )
        return Draft(self.game, file, self.packs)

    def _taken(self, sent: Doc) -> Doc:
        return rewritten_in(sent, TABLES.rewrite, self.file)

    def current_edition(self) -> Game[Any]:
        return open_game(self.game.id, GAMES[self.game.id].editions[-1], self.packs)

    def upgraded(self) -> "Draft":
        game = self.current_edition()
        return Draft(game, game.characters.upgrade(self.file).doc, self.packs)


def posted_character(post: Mapping[str, Any]) -> Doc:
    return read_text(post.get("draft", ""), _CHARACTER)


def posted_packs(post: Mapping[str, Any]) -> tuple[Pack, ...]:
    homebrew = read_text(post.get("packs") or "{}", _HOMEBREW)
    at_most(len(homebrew), limits.PACKS, "packs")
    if not all(isinstance(doc, dict) for doc in homebrew.values()):
        raise InputError(f"{_HOMEBREW}: each pack must be a table.")
    return tuple(read_pack(doc, name) for name, doc in homebrew.items())
