"""Checks the bestiaries' levels: each enemy against parties of four random heroes of its level.

The heroes should beat four grunts nearly always, and find four rivals or one boss a real fight.
Name a game (paper-story or smrpg) to check only that one.
"""

import sys
from random import Random
from statistics import mean

from flowerpoint.games import GAMES, open_game
from flowerpoint.simulation.fights import stage_fight
from flowerpoint.simulation.pool import Pool

PARTIES = 12
FIGHTS = 25
BANDS = {
    "grunt": (4, 0.85, 1.0),
    "swarm": (1, 0.5, 1.0),
    "rival": (4, 0.5, 0.85),
    "boss": (1, 0.5, 0.85),
}


def win_rate(pool, game, enemy):
    def against(party):
        chance = Random(party)
        fight = {
            "game": game.id,
            "heroes": [game.characters.random(chance, enemy.level) for _ in range(4)],
            "enemies": [enemy.name] * BANDS[enemy.rank][0],
        }
        return pool.play(stage_fight(fight, enemy.name), FIGHTS, party).win_rate

    return mean(map(against, range(PARTIES)))


def main(names):
    with Pool(1) as pool:
        for name in names or [info.id for info in GAMES]:
            game = open_game(name)
            enemies = list(game.library.of(game.library.kinds["enemies"]))
            inside = 0
            for enemy in sorted(enemies, key=lambda enemy: enemy.level):
                rate = win_rate(pool, game, enemy)
                _, low, high = BANDS[enemy.rank]
                inside += low <= rate <= high
                note = "" if low <= rate <= high else "  outside its band"
                print(f"{enemy.level:>3} {enemy.rank:<6}{enemy.name:<24}{rate:>5.0%}{note}")
            print(f"{name}: {inside} of {len(enemies)} are inside their bands\n")


if __name__ == "__main__":
    main(sys.argv[1:])
