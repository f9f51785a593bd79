"""Where a fight skips work for speed, the long way gives the same answer."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from flowerpoint.games import open_game
from flowerpoint.paper_story.attacks.available import available_moves
from flowerpoint.paper_story.attacks.traits.reach import legal_aims
from flowerpoint.paper_story.bots.survey import threat_of
from flowerpoint.paper_story.checks.pool import pool_of
from flowerpoint.paper_story.combat.damage import (
    attack_of,
    changes_defense,
    defense_of,
    may_have_attack,
    total,
)
from flowerpoint.paper_story.modifiers.situation import rules_of
from flowerpoint.paper_story.schema.entries import Badge, PowerUp, StatusEntry, Terrain
from flowerpoint.paper_story.state.battle import at_rest
from flowerpoint.paper_story.state.model import Area, Move, Status
from flowerpoint.paper_story.state.saving import copy_fighter
from tests.support.paper import EDITIONS
from tests.support.paper.random_fights import repertoire, staged

STAGES = 150


def stages(edition):
    """Fighters at any height, under random Badges, Power-Ups, Statuses and Terrains."""
    book, moves = open_game("paper", edition).rulebook, repertoire(edition)
    for seed in range(STAGES):
        chance, state = Random(seed), staged(moves, seed)

        def some(kind, chance=chance):
            entries = chance.sample(list(book.library.of(kind)), chance.randint(0, 1))
            return [entry.id for entry in entries]

        state.areas = [Area(id) for id in some(Terrain)]
        for fighter in state.fighters.values():
            fighter.moves = tuple(chance.sample(moves, 8))
            fighter.height = chance.choice(["ground", "ground", "hover", "elevated", "flying"])
            fighter.statuses = [Status(id, detail="defense") for id in some(StatusEntry)]
            badges, power_up = (*some(Badge), *some(Badge)), "".join(some(PowerUp))
            fighter.kit = replace(fighter.kit, badges=badges, power_up=power_up)
        yield at_rest(book, state)


@pytest.mark.parametrize("edition", EDITIONS)
def test_moves_that_share_their_aims_would_each_have_found_them(edition):
    shared = 0
    for battle in stages(edition):
        for user in battle.state.fighters.values():
            moves = available_moves(battle, user)
            shared += len(moves) - len({id(each.aims) for each in moves})
            for each in moves:
                assert each.aims == legal_aims(battle, user, each.shaped.ladder), each.move.traits
    assert shared > STAGES


@pytest.mark.parametrize("edition", EDITIONS)
def test_attack_and_defense_are_summed_whenever_anything_bears_on_them(edition):
    skipped = 0
    for battle in stages(edition):
        tags = frozenset(("attack", "technique", "melee", "contact", "first-strike"))
        for user, target in product(battle.state.fighters.values(), repeat=2):
            if not may_have_attack(battle, user, target):
                assert attack_of(battle, user, tags, target) == []
            if not changes_defense(target, rules_of(battle, target), rules_of(battle, user)):
                assert total(defense_of(battle, target, tags, user)) == target.defense
                skipped += 1
    assert skipped > STAGES


def test_two_fighters_with_one_kit_each_roll_their_own_pool():
    battle = next(stages(EDITIONS[0]))
    hero = battle["hero-0"]
    hero.statuses, battle.state.areas = [], []
    twin = copy_fighter(hero)
    twin.skills, twin.stats = {"aim": 5}, {"heart": 4}
    pools = [pool_of(battle, fighter, "aim")[:2] for fighter in (hero, twin, hero)]
    assert twin.kit is hero.kit
    assert pools == [(3, 2), (5, 4), (3, 2)]


def test_two_enemies_with_one_kit_each_have_their_own_threat():
    battle = next(stages(EDITIONS[0]))
    foe = battle["enemy-0"]
    foe.statuses, foe.moves = [], (Move("bite", "Bite"),)
    twin = copy_fighter(foe)
    twin.power += 3
    first, stronger, again = (threat_of(battle.rulebook, each) for each in (foe, twin, foe))
    assert twin.kit is foe.kit
    assert first == again < stronger
