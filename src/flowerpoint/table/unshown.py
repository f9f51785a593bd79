"""Homebrew that is in force, but that the players have not been shown."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from flowerpoint.games import open_game
from flowerpoint.kernel.bestiary import ENEMIES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.decisions import Choice, Decision, Pick
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.forms import Field, Values
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.text import listed
from flowerpoint.table import bestiary
from flowerpoint.table.loaded_table import LoadedTable, game_for
from flowerpoint.table.model import Homebrew, Seat, World

_OWN_WORDS = (
    "name", "concept", "notes", "look", "picture", "specialisations", "level_ups", "recipes",
    "projects",
)  # fmt: skip
"""A character's fields that are its player's own words, which may be an entry's name by chance."""
_IN_TRAITS = ("traits", "personal-traits", "statuses", "terrains", "devotions")
_TYPED = {"hometown": ("hometowns",), "techniques": _IN_TRAITS, "choices": _IN_TRAITS}
"""Those that take any words, but can name only these kinds of entry."""
_TRAIT_FIELDS = ("traits", "default")
"""The fields of an action that take traits, besides those that the workshop can write."""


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
    met = [_words_of(file) for file in (*heroes, *loaded.table.reserve.values(), {"stock": stock})]
    return [e for e in _added(game, sources) if not any(_has(game, words, e) for words in met)]


def brought_by(loaded: LoadedTable, seat: Seat, file: Doc) -> list[str]:
    """The names of what a player's hero would show to everybody by having it."""
    words = _words_of(file)
    return [entry.name for entry in entries(loaded, seat) if _has(loaded.game, words, entry)]


def require_shown(loaded: LoadedTable, seat: Seat, file: Doc) -> None:
    _refuse(brought_by(loaded, seat, file))


def require_typed_shown(
    loaded: LoadedTable, seat: Seat, fields: Iterable[Field], values: Values
) -> None:
    """Refuse a trait line, as of a level-up, a craft or a spell, that names something backstage."""
    typed = [values.get(f.id) for f in fields if f.helper or f.id in _TRAIT_FIELDS]
    if lines := [{"traits": line} for line in typed if isinstance(line, str)]:
        _refuse(brought_by(loaded, seat, {"techniques": lines}))


def require_answer_shown(
    loaded: LoadedTable, seat: Seat, decision: Decision[Any], reply: object
) -> None:
    if isinstance(decision, Pick) and isinstance(reply, Choice) and reply.values:
        chosen = next(option for option in decision.options if option.id == reply.option)
        require_typed_shown(loaded, seat, (*decision.fields, *chosen.fields), reply.values)


def _refuse(names: list[str]) -> None:
    if names:
        raise RefusedError(f"Only the GM can give a hero {listed(names)}. Ask them to do this.")


def _words_of(file: Doc) -> dict[str, str]:
    """What a character's file says it has: each field of `_TYPED`, and under "" all the rest."""
    has = {name: value for name, value in file.items() if name not in _OWN_WORDS}
    has["techniques"] = [technique.get("traits") for technique in file.get("techniques", ())]
    typed = {name: has.pop(name, "") for name in _TYPED}
    parts = typed | {"": list(has.values())}
    return {name: _words(json.dumps(part, ensure_ascii=False)) for name, part in parts.items()}


def _has(game: Game[Any], words: dict[str, str], entry: Entry) -> bool:
    """Whether the words name `entry`. A Super Shroom does not name a Shroom."""
    text = words[""] + "".join(words[name] for name in _TYPED if entry.kind in _TYPED[name])
    for name in (_words(entry.name), _words(entry.id)):
        if name in text:
            longer = [other for other in _names(game) if name in other and name != other]
            if name in reduce(lambda left, other: left.replace(other, "|"), longer, text):
                return True
    return False


@cached(LRUCache(maxsize=64), lock=Lock())
def _names(game: Game[Any]) -> Sequence[str]:
    """The name and the id of every entry, as words, the longest first."""
    everything = (entry for kind in game.library.kinds.values() for entry in game.library.of(kind))
    names = {_words(name) for entry in everything for name in (entry.name, entry.id)}
    return sorted(names, key=lambda name: (-len(name), name))


@cached(LRUCache(maxsize=64), lock=Lock())
def _added(game: Game[Any], sources: frozenset[str]) -> Sequence[Entry]:
    """The entries that the packs from these files add to the book's. Enemies are secret anyway."""
    library, book = game.library, open_game(game.id, game.edition).library
    paths = (path.split(".", 1) for path in library.changes_from(book)["adds"])
    added = (library.of(library.kinds[kind])[id] for kind, id in paths if kind != ENEMIES)
    return [entry for entry in added if library.source(entry) in sources]


def _words(text: str) -> str:
    """Text in which a name is found only as whole words, however they are joined."""
    return "".join(f" {word} " for word in re.findall(r"[^\W_]+", text.casefold())) or "  "
