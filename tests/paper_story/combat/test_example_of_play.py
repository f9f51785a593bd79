"""The rulebook's Example of Play, from Initiative to the end of round 1, in both editions."""

import pytest

from flowerpoint.paper_story.combat.round import start_fight
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.state import Move
from tests.support.arena import NEW, OLD, Arena, hero, statuses

PIRANHA = (
    "8 HP, Bite 3 (Lingering (Poison) 3 for 3), Burrow 3 (Selective, Lingering (Poison) 3 for 3)"
)
SNEAK_ATTACK = "Piercing, Strong, Unwieldy"
SAVAGE_SLICER = "Multi-Strike, Indirect, Strong x2, Weaken (Defense) x2, Commitment, Unwieldy"
BOOMBAST = (
    "Scaling, Indirect, Element (Blast), Variant (Athletics), Burst, Strong, Exhausting, Unwieldy"
)


def jungle(edition):
    kelly = hero("Kelly", hp=15, max_hp=15, power=1, defense=1)
    kelly.moves = (Move("slicer", "Savage Slicer", SAVAGE_SLICER, 4),)
    squinch = hero("Squinch", power=1, line=SNEAK_ATTACK)
    squinch.kit = Kit(inventory=(Carried("items", "power-punch"),))
    buster = hero("Buster", power=1, defense=1, line=BOOMBAST, traits=["Immune (Poison)"])
    arena = Arena(*[PIRANHA] * 3, party=[kelly, squinch, buster], edition=edition)
    start_fight(arena.state)
    return arena


@pytest.mark.parametrize(
    ("edition", "first_strike", "boost", "boombast", "after_blast", "at_the_end"),
    [(OLD, [2], 1, 2, [0, 3, 4], [0, 2, 4]), (NEW, [], 2, 1, [0, 4, 5], [0, 3, 5])],
)
def test_the_example_of_play(edition, first_strike, boost, boombast, after_blast, at_the_end):
    arena = jungle(edition)
    kelly, squinch, buster = arena.party

    arena.round(2, 3, 0, *first_strike, 1, defence="guard")
    assert (arena.hp, buster.hp, statuses(buster)) == ([4, 8, 8], 19, {})
    assert (squinch.sp, squinch.fp) == (1, 20)

    arena.until(lambda: arena.fight.turn == "squinch", 2)
    assert (arena.hp, kelly.fp) == ([0, 8, 8], 16)

    arena.until(lambda: arena.fight.turn == "buster", turn="item:power-punch", target="buster")
    assert (statuses(buster), squinch.kit.inventory) == ({"boosted attack": (boost, 3)}, ())

    arena.until(lambda: arena.fight.turn == "b", boombast)
    assert (arena.hp, buster.fp, buster.exhausted) == (after_blast, 20, 1)

    arena.round(
        3, 0, turn=["move:bite", "move:burrow"], target=["kelly", "buster"], defence=["guard"] * 2
    )
    assert arena.hp == at_the_end
    assert (kelly.hp, kelly.sp, statuses(kelly), buster.hp) == (15, 1, {}, 17)
