"""The search for the best Technique, beside release 1.0 pricing one.

Each search has a process of its own, which has priced one Technique and read the bestiary.
Neither side is timed while it opens the rulebook.
"""

import statistics

import release
from measuring import row

RUNS = 3
PRICED = 100

# Every line is new, or its price would be remembered.
_PRICING = f"""
import gc, time, flowerpoint
flowerpoint.design_technique("Strong, Daze", species="Goomba")
lines = [f"Aerial, Strong x{{n % 10 + 1}}, Unwieldy x{{n // 10 + 1}}" for n in range({PRICED})]
gc.collect()
start = time.process_time()
for line in lines:
    flowerpoint.design_technique(line, species="Goomba")
print((time.process_time() - start) / {PRICED})
"""

_SEARCHING = """
import gc, time, flowerpoint
from flowerpoint.games import open_game
from flowerpoint.paper_story.api.best import Bounds, Draft, Matchup, best_techniques
from flowerpoint.paper_story.views.trial import dummies_of
edition, species, level, dice, stat, attack, foe, fp = {case!r}
game = open_game("paper-story", edition)
flowerpoint.design_technique("Strong, Daze", species="Goomba", edition=edition)
dummies_of(game.rulebook, ("Dry Bones",))
draft, matchup = Draft("", "", species, level), Matchup(dice, stat, attack=attack, foe=foe)
gc.collect()
start = time.process_time()
best_techniques(game, draft, matchup, Bounds(fp))
print(time.process_time() - start)
"""

CASES = (
    ("1.6.1", "", 1, 4, 3, 0, "Goomba", 3),
    ("1.6.1", "Goomba", 3, 4, 3, 0, "Cleft", 4),
    ("1.6.2", "Koopa", 5, 6, 4, 0, "Paratroopa", 5),
    ("1.6.1", "Clubba", 6, 5, 3, 1, "Lava Bubble", 6),
    ("1.6.2", "Nimbus", 10, 8, 6, 2, "Pokey", 10),
)


def seconds(source, snippet):
    with release.python(source, snippet) as process:
        return float(process.stdout.read())


def main():
    with release.unpacked() as source:
        for case in CASES:
            searching = _SEARCHING.format(case=case)
            pairs = [
                (seconds(release.TODAY, searching), seconds(source, _PRICING)) for _ in range(RUNS)
            ]
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
            _, species, level, dice, stat, _, foe, fp = case
            who = f"level {level} {species or 'hero'} with {dice} dice and Stat {stat}"
            work = f"The best for a {who}, against {foe}, within {fp} FP"
            row(work, ours, "release 1.0 pricing one", theirs, f"{ours / theirs:.0f}×", "500×")


if __name__ == "__main__":
    main()
