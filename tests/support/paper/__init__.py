"""The kit for Paper Story's tests: one rule, one small test, scripted dice, none left over.

    def test_defense_comes_off_the_damage():
        scene = Scene(hero(power=3), "Cleft: 9 HP, 2 Defense")
        scene.use("Ranged", NICE)
        assert scene.foe.hp == 5

Put fighters in a `Scene`, play one thing with the rolls and answers that it needs, and look at the
fighters. A roll or an answer that is left over fails the test, and so does a missing roll.

For tests that need no fight, `techniques` appraises a trait line and `characters` makes character
files. `game` goes through the Game protocol, as a table does.
"""

from tests.support.paper.dice import FAIL, FUMBLE, GOOD, GREAT, NICE, POOL, faces
from tests.support.paper.editions import EDITIONS, NEW, OLD, homebrew
from tests.support.paper.fighters import DUMMY, foe, hero, states, statuses
from tests.support.paper.scene import Scene

__all__ = [
    "DUMMY", "EDITIONS", "FAIL", "FUMBLE", "GOOD", "GREAT", "NEW", "NICE", "OLD", "POOL",
    "Scene", "faces", "foe", "hero", "homebrew", "states", "statuses",
]  # fmt: skip
