"""Opens a rulebook: an edition's content and replaced rules, with any homebrew laid over them."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import cast

from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.names import match
from flowerpoint.kernel.packs import Entry, Library, Pack, bundled_packs
from flowerpoint.paper_story.editions import v1_6_2
from flowerpoint.paper_story.editions.completeness import check_built_in
from flowerpoint.paper_story.editions.v1_6_2.constants import CONSTANTS as CONSTANTS_1_6_2
from flowerpoint.paper_story.fight.effect_interpreter import perform
from flowerpoint.paper_story.modifiers.granted_moves import check_trait_lines
from flowerpoint.paper_story.roster.enemies import check_enemy
from flowerpoint.paper_story.schema import entries
from flowerpoint.paper_story.schema.built_in import built_in
from flowerpoint.paper_story.schema.constants import EditionConstants
from flowerpoint.paper_story.schema.devotion import Devotion
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.kit import BOOK_TIERS
from flowerpoint.paper_story.schema.rulebook import Perform, Replacements, Rulebook
from flowerpoint.paper_story.schema.species import Species, Subspecies
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.techniques.design.defaults import check_defaults

KINDS: tuple[type[Entry], ...] = (
    TraitEntry,
    Species,
    Subspecies,
    *entries.KINDS,
    Devotion,
    StarTechnique,
    Enemy,
)

_CONSTANTS = {"1.6.1": EditionConstants(), "1.6.2": CONSTANTS_1_6_2}
_REPLACED: dict[str, Replacements] = {"1.6.1": {}, "1.6.2": v1_6_2.REPLACEMENTS}
"""Oldest first. Each edition holds only what differs from the one before."""
EDITIONS = tuple(_REPLACED)


def open_rulebook(
    edition: str = EDITIONS[0], packs: Sequence[Pack] = (), options: Values | None = None
) -> Rulebook:
    edition = match("Paper Story edition", edition, EDITIONS)
    return _open(edition, packs, options or {}) if packs or options else _plain(edition)


@cache
def _plain(edition: str) -> Rulebook:
    return _open(edition, (), {})


@cache
def _bundled(edition: str) -> list[Pack]:
    check_built_in(built_in("traits", edition), built_in("statuses"))
    return bundled_packs(resources.files("flowerpoint.paper_story") / "content" / edition)


def _open(edition: str, packs: Sequence[Pack], options: Values) -> Rulebook:
    layers = EDITIONS[: EDITIONS.index(edition) + 1]
    library = Library(KINDS, [*(pack for layer in layers for pack in _bundled(layer)), *packs])
    replacements = {old: new for layer in layers for old, new in _REPLACED[layer].items()}
    constants = _CONSTANTS[edition]
    return Rulebook(edition, library, options, constants, replacements, cast(Perform, perform))


def check_packs(rulebook: Rulebook) -> None:
    """Refuse homebrew that names something unknown, or whose lines cannot be read."""
    for tier in BOOK_TIERS:  # The book's Gear and every hero's first Tool are of these.
        if tier not in rulebook.library.of(entries.GearTier):
            raise InputError(f"remove.gear-tiers: a pack can change {tier}, but not remove it.")
    rulebook.library.check()
    check_trait_lines(rulebook)
    check_defaults(rulebook)
    for enemy in rulebook.library.of(Enemy):
        with within(f"{rulebook.library.source(enemy)}: enemies.{enemy.id}"):
            check_enemy(rulebook, enemy)
