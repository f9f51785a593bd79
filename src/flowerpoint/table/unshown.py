"""Homebrew that is in force, but that the players have not been shown."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from flowerpoint.games import open_game
from flowerpoint.kernel.bestiary import ENEMIES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.text import listed
from flowerpoint.table import bestiary
from flowerpoint.table.loaded_table import LoadedTable, game_for
from flowerpoint.table.model import Homebrew, Seat, World

_OWN_WORDS = ("name", "concept", "notes", "look", "picture", "specialisations", "techniques")


def is_secret(pack: Homebrew) -> bool:
    """Whether the players are told nothing of a pack, not even its name."""
    return pack.backstage or bestiary.is_secret(pack.file)


def packs_to_show(world: World) -> dict[str, Homebrew]:
    """The packs backstage that the GM could show, by id."""
    packs = world.packs.items()
    return {id: each for id, each in packs if each.backstage and not bestiary.is_secret(each.file)}


def shown_game(loaded: LoadedTable) -> Game[Any]:
    """The table's game without the packs that are backstage, to make a hero at random by."""
    world, backstage = loaded.table.world, packs_to_show(loaded.table.world)
    packs = {id: pack for id, pack in world.packs.items() if id not in backstage}
    try:
        return game_for(loaded.table.game, replace(world, packs=packs))
    except InputError:  # One that is shown builds on one that is not.
        return game_for(loaded.table.game, replace(world, packs={}))


def entries(loaded: LoadedTable, seat: Seat) -> list[Entry]:
    """What packs backstage add, less whatever a hero has or an open shop sells. The GM has none."""
    sources = frozenset(each.source for each in packs_to_show(loaded.table.world).values())
    if seat.role == "gm" or not sources:
        return []
    game = loaded.game
    heroes = [game.get_character(loaded.state, hero.id) for hero in loaded.ownership.heroes]
    stock = [line.name for shop in game.open_shops(loaded.state) for line in shop.stock]
    met = _all_words([*map(_what_it_has, (*heroes, *loaded.table.reserve.values())), stock])
    return [entry for entry in _added(game, sources) if not _is_among(entry, met)]


def require_shown(loaded: LoadedTable, seat: Seat, file: Doc) -> None:
    """Refuse a player's hero who has something from backstage, as that would show it to all."""
    has = _all_words(_what_it_has(file))
    if names := [entry.name for entry in entries(loaded, seat) if _is_among(entry, has)]:
        raise RefusedError(
            f"Only the GM can bring {listed(names)} to this table. Ask them to import this hero."
        )


def _all_words(values: list[Any]) -> str:
    return _words(json.dumps(values, ensure_ascii=False))


def _is_among(entry: Entry, words: str) -> bool:
    return _words(entry.name) in words or _words(entry.id) in words


def _what_it_has(file: Doc) -> list[Any]:
    """A character's file less its player's own words, which may be an entry's name by chance."""
    traits = [technique.get("traits") for technique in file.get("techniques", ())]
    return [*traits, *(value for name, value in file.items() if name not in _OWN_WORDS)]


@cached(LRUCache(maxsize=64), lock=Lock())
def _added(game: Game[Any], sources: frozenset[str]) -> Sequence[Entry]:
    """The entries that the packs from these files add to the book's. Enemies are secret anyway."""
    library, book = game.library, open_game(game.id, game.edition).library
    paths = (path.split(".", 1) for path in library.changes_from(book)["adds"])
    added = (library.of(library.kinds[kind])[id] for kind, id in paths if kind != ENEMIES)
    return [entry for entry in added if library.source(entry) in sources]


def _words(text: str) -> str:
    """Text in which a name is found only as whole words, however they are joined."""
    return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")
