"""Opens a rulebook: an edition's content and replaced rules, with any homebrew laid over them."""

import pkgutil
from collections.abc import Sequence
from functools import cache
from importlib import import_module, resources
from typing import Any

from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.packs import Entry, Library, Pack, bundled_packs
from flowerpoint.paper_story.rulebook import Rulebook

EDITIONS = ("1.6.1", "1.6.2")
_HERE = "flowerpoint.paper_story"


def _find(module: str, name: str, default: Any) -> Any:
    try:
        return getattr(import_module(f"{_HERE}.{module}"), name, default)
    except ImportError:
        return default


for _module in (
    "combat.conditions",
    "entries",
    "techniques.entries",
    "characters.species",
    "enemies.model",
):
    _find(_module, "", None)


def _kinds(base: type[Entry]) -> list[type[Entry]]:
    found = [k for sub in base.__subclasses__() for k in (sub, *_kinds(sub))]
    return [k for k in found if "kind" in vars(k) and k.__module__.startswith(_HERE)]


KINDS = _kinds(Entry)


def open_rulebook(
    edition: str = EDITIONS[0], packs: Sequence[Pack] = (), options: Values | None = None
) -> Rulebook:
    return _open(edition, packs, options or {}) if packs or options else _plain(edition)


@cache
def _plain(edition: str) -> Rulebook:
    return _open(edition, (), {})


def _open(edition: str, packs: Sequence[Pack], options: Values) -> Rulebook:
    layers = EDITIONS[: EDITIONS.index(edition) + 1]
    content = resources.files(_HERE) / "content"
    bundled = [pack for layer in layers for pack in bundled_packs(content / layer)]
    known = {kind.kind for kind in KINDS}
    bundled = [pack for pack in bundled if set(pack.tables) <= known]
    replacements = {}
    if edition != EDITIONS[0]:
        for module in pkgutil.iter_modules(import_module(f"{__name__}.v1_6_2").__path__):
            replacements.update(_find(f"editions.v1_6_2.{module.name}", "REPLACEMENTS", []))
    actions = [
        action
        for module in ("combat.actions", "abilities.actions", "skills.actions")
        for action in _find(module, "TURN_ACTIONS", ())
    ]
    perform = _find("effects.interpreter", "perform", None)
    library = Library(KINDS, [*bundled, *packs])
    return Rulebook(edition, library, options, replacements, perform, actions)
