"""What a drafted Technique does with given dice, and the ways to another price."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flowerpoint.kernel import work
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.views import Section
from flowerpoint.paper_story.api.drafts import Draft, design_in, rulebook_in
from flowerpoint.paper_story.dice.odds import EXACT_GRADE, chance
from flowerpoint.paper_story.modifiers.granted_moves import move_tags
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.model import Fighter, Move
from flowerpoint.paper_story.state.saving import copy_fighter
from flowerpoint.paper_story.techniques.design.owner import read_pools
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder
from flowerpoint.paper_story.techniques.tools.advice import suggestions
from flowerpoint.paper_story.views.damage_odds import (
    Pools,
    card_odds,
    expected_damage,
    in_reach,
    own_pools,
)
from flowerpoint.paper_story.views.duel import Duel, duel_at_defense, duel_with
from flowerpoint.paper_story.views.dummies import line_up, plain_user


class Matchup(NamedTuple):
    """The user's dice, Stats and Attack, and the foe or else only its Defense."""

    dice: int = 0
    stat: int = 0
    second_dice: int = 0
    """For a Skill that only the Secondary Check rolls."""
    second_stat: int = 0
    attack: int = 0
    defense: int = 0
    pools: str = ""
    """One hero's dice, as a builder's link writes them, in place of the four numbers."""
    foe: str = ""
    """Names from the bestiary or enemy lines, front to back, one a line."""
    flying: bool = False
    """The user is in the air."""


class TechniqueOdds(NamedTuple):
    checks: list[Section]
    """Each check's table, with the chance of every row."""
    has_secondary: bool
    expected_damage: Fraction | None
    per_fp: Fraction | None
    pools: dict[str, tuple[int, int]]
    """The dice and Stat of each Skill that it can roll."""
    in_reach: bool


class Foe(NamedTuple):
    name: str
    """Completes "against ..."."""
    facts: tuple[str, ...]
    """Its Defense and Personal Traits, as they were read."""
    airborne: bool


class Variation(NamedTuple):
    traits: str
    cost: str
    changes: tuple[str, ...]
    kept: float
    """An estimate of its worth, as a share of the draft's."""
    expected_damage: Fraction | None


def technique_odds(game: Game[Any], draft: Draft, matchup: Matchup) -> TechniqueOdds:
    book = rulebook_in(game)
    design = design_in(book, draft)
    ladder, pools = design.ladder, _pools(book, design.ladder, matchup)
    duel = duel_of(book, matchup)
    odds = card_odds(duel, design, pools)
    checks = [section for section in odds.card.sections if "Check" in section.title]
    rolled = {s: pools(s) for c in (ladder.primary, ladder.secondary) if c for s in c.skills}
    reaches = odds.expected_damage != 0 or in_reach(duel, ladder)
    return TechniqueOdds(
        checks, bool(ladder.secondary), odds.expected_damage, odds.per_fp, rolled, reaches
    )


def damage_against(game: Game[Any], draft: Draft, matchup: Matchup) -> tuple[Fraction | None, bool]:
    """The damage to expect, if it strikes foes at all, and whether it can reach this one."""
    book = rulebook_in(game)
    ladder, duel = design_in(book, draft).ladder, duel_of(book, matchup)
    chance(matchup.dice, matchup.stat, 0)  # It refuses a pool past the range of exact odds.
    damage = expected_damage(duel, ladder, _pools(book, ladder, matchup))
    return damage, damage != 0 or in_reach(duel, ladder)


def foe_of(game: Game[Any], matchup: Matchup) -> Foe:
    duel = duel_of(rulebook_in(game), matchup)
    foe = duel.foes[0]
    return Foe(duel.name, (f"{foe.defense} Defense", *foe.kit.traits), foe.airborne)


def foe_names(game: Game[Any]) -> list[str]:
    return sorted(enemy.name for enemy in game.library.of(Enemy))


def duel_of(book: Rulebook, matchup: Matchup) -> Duel:
    if not matchup.foe.strip():
        return duel_at_defense(book, matchup.defense, matchup.attack)
    lines = tuple(line for line in matchup.foe.splitlines() if line.strip())
    return replace(duel_with(book, lines, matchup.attack), flying=matchup.flying)


def ways_to_price(game: Game[Any], draft: Draft, matchup: Matchup, fp: int) -> list[Variation]:
    """Legal variations that cost `fp`, those that give up least first."""
    book = rulebook_in(game)
    design = design_in(book, draft)
    duel, pools = duel_of(book, matchup), _pools(book, design.ladder, matchup)

    def best_chance(skills: Sequence[str], grade: int) -> float:
        if grade > EXACT_GRADE:
            return 0.0
        return max(float(chance(*pools(skill), grade)) for skill in skills)

    ways = []
    for way, changes, kept in suggestions(design, fp, best_chance):
        damage = None
        with suppress(work.TooMuchWorkError), work.part():
            damage = expected_damage(duel, way.ladder, pools)
        ways.append(Variation(way.line, way.cost, changes, kept, damage))
    return ways


@lru_cache(maxsize=64)
def trained_user(pools: str, power: int, attack: int) -> Fighter:
    """The hero of a builder's link, who has only the Skills, Stats and Specialisations in it."""
    user = plain_user(power, attack, grade=0)
    user.skills, user.stats, user.specialisations = read_pools(pools)
    return user


def _pools(book: Rulebook, ladder: Ladder, matchup: Matchup) -> Pools:
    if matchup.pools:
        user = copy_fighter(trained_user(matchup.pools, ladder.base_power, matchup.attack))
        battle, _ = line_up(book, user, (), seed=0, watching=False)
        return own_pools(battle, user, move_tags(Move("tried", "Technique", ladder.line), ladder))
    primary_skills = ladder.primary.skills if ladder.primary else ()
    secondary_skills = ladder.secondary.skills if ladder.secondary else ()

    def pool(skill: str) -> tuple[int, int]:
        if skill in secondary_skills and skill not in primary_skills:
            return matchup.second_dice, matchup.second_stat
        return matchup.dice, matchup.stat

    return pool
