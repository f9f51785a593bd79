"""What the `expert` style gains on hard fights that nobody wrote, and what it costs.

Each fight is four random heroes against random enemies from the bestiary, one more at a time until
the usual bot loses at least half of them. Name a game (paper-story or smrpg) to try only that one.
"""

import argparse
import time
from dataclasses import replace
from itertools import count, islice
from random import Random
from statistics import mean, median

from flowerpoint.games import GAMES, open_game
from flowerpoint.simulation.fights import stage_fight
from flowerpoint.simulation.planning import planned
from flowerpoint.simulation.pool import Pool
from flowerpoint.simulation.scenario import EXPERT

FIGHTS = 500
SAMPLE = 20
HARD = 0.2, 0.5
MOST_ENEMIES = 6
MOST_ROUNDS = 7
"""No GM would run a longer fight, and it takes minutes to search."""


def hard_fights(pool, game, first_seed):
    bestiary = list(game.library.of(game.library.kinds["enemies"]))
    for seed in count(first_seed):
        chance = Random(seed)
        level = chance.choice(sorted({enemy.level for enemy in bestiary})[:3])
        heroes = [game.characters.random(chance, level) for _ in range(4)]
        names = [enemy.name for enemy in bestiary if level <= enemy.level <= level + 2]
        enemies = []
        while len(enemies) < MOST_ENEMIES:
            enemies.append(chance.choice(names))
            fight = {"game": game.id, "edition": game.edition, "heroes": heroes, "enemies": enemies}
            scenario = stage_fight(fight, "A random fight")
            sample = pool.play(scenario, SAMPLE, "sample")
            if median(sample.rounds.elements()) > MOST_ROUNDS:
                break
            if sample.win_rate <= HARD[1]:
                if sample.win_rate >= HARD[0]:
                    yield f"Seed {seed}, level {level}, {', '.join(enemies)}", scenario
                break


def gain(pool, name, scenario):
    start = time.process_time()
    usual = pool.play(scenario, FIGHTS, 1).win_rate
    middle = time.process_time()
    expert = planned(pool, replace(scenario, heroes=EXPERT), FIGHTS, 1)
    sharp = pool.play(expert, FIGHTS, 1).win_rate
    cost = (time.process_time() - middle) / (middle - start)
    plan = "; ".join(ploy.advice for ploy in expert.plans["heroes"]) or "no plan"
    print(f"{name}: {usual:.0%} to {sharp:.0%}, at {cost:.0f}× the time ({plan})", flush=True)
    return 100 * (sharp - usual)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[game.id for game in GAMES])
    parser.add_argument("--count", type=int, default=4)
    parser.add_argument("--seed", type=int, default=100)
    arguments = parser.parse_args()
    for id in arguments.games:
        with Pool(1) as pool:
            fights = islice(hard_fights(pool, open_game(id), arguments.seed), arguments.count)
            gains = [gain(pool, *fight) for fight in fights]
        print(f"{id}: {min(gains):.0f} to {max(gains):.0f} points, {mean(gains):.0f} on average\n")
