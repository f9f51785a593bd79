"""The best Techniques for a user, against a foe, within a price."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.api.drafts import Draft, owner_in, rulebook_in
from flowerpoint.paper_story.api.technique_odds import Matchup, duel_of, trained_user
from flowerpoint.paper_story.best.search import Question, best_designs
from flowerpoint.paper_story.roster.hero_build import derive
from flowerpoint.paper_story.roster.heroes import fighter_of
from flowerpoint.paper_story.schema.character_file import read_character

_MOST = 10
"""Copies of a trait, and traits in a design."""


@dataclass(frozen=True, slots=True)
class Bounds:
    fp: int
    per_turn: bool = True
    """Or else designs are ranked by one use."""
    only: str | None = None
    """The traits to search, as a trait line."""
    most_copies: int = 3
    most_traits: int = 5


class BestDesign(NamedTuple):
    traits: str
    fp: int
    expected_damage: Fraction
    """For each turn or for one use, as was asked."""
    per_use: Fraction
    turns: int


class Best(NamedTuple):
    designs: Sequence[BestDesign]
    """Best first. There are none if no design is legal within the bounds."""
    foe: str
    searched: list[str]
    left_out: dict[str, list[str]]
    """The names of traits, by the reason."""
    bounds: str
    """How far it searched, in words."""


def best_techniques(game: Game[Any], draft: Draft, matchup: Matchup, bounds: Bounds) -> Best:
    """Search for the best Techniques for the draft's owner.

    Without a hero's dice, the Primary dice stand for every Skill.
    """
    book = rulebook_in(game)
    duel, owner = duel_of(book, matchup), owner_in(book, draft)
    if matchup.pools:
        duel = replace(duel, hero=trained_user(matchup.pools, owner.power, matchup.attack))
    return _best(Question(duel, owner, **_checked(bounds)), None if duel.hero else matchup[:2])


def best_for_hero(game: Game[Any], character: Doc, foes: str, bounds: Bounds) -> Best:
    """Search for a character's best Techniques, with its dice, Attack, height, Gear and Badges."""
    book = rulebook_in(game)
    build = derive(book, read_character(character))
    duel = replace(duel_of(book, Matchup(foe=foes)), hero=fighter_of(book, build))
    return _best(Question(duel, build.owner(), **_checked(bounds)), None)


def _checked(bounds: Bounds) -> Doc:
    if bounds.fp < 0:
        raise InputError(f"The FP to spend cannot be below 0, and is {bounds.fp}.")
    for what, most in ("copies of a trait", bounds.most_copies), ("traits", bounds.most_traits):
        if not 1 <= most <= _MOST:
            raise InputError(f"The search takes from 1 to {_MOST} {what}, not {most}.")
    return {name: getattr(bounds, name) for name in Bounds.__slots__}


@lru_cache(maxsize=64)
def _best(question: Question, pool: tuple[int, int] | None) -> Best:
    """`pool` is the dice and Stat of every Skill. With none, the duel's hero rolls their own."""
    found, scope = best_designs(question, (lambda _: pool) if pool else None)
    copies = counted(question.most_copies, "copy", "copies")
    return Best(
        [BestDesign(f.design.line, f.design.fp, f.value, f.per_use, f.turns) for f in found],
        question.duel.name,
        sorted(each.entry.name for each in scope.searched),
        {why: sorted(names) for why, names in scope.left_out.items()},
        f"up to {counted(question.most_traits, 'trait')}, and {copies} of each",
    )
