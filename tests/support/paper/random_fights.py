"""Small fights of random legal Techniques, staged from a seed."""

from functools import cache
from random import Random

from flowerpoint.games import open_game
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.fight.round import start_fight
from flowerpoint.paper_story.schema.kit import Carried, GearDesign, Kit
from flowerpoint.paper_story.schema.trait import TraitEntry
from flowerpoint.paper_story.state.formation import join
from flowerpoint.paper_story.state.model import Fighter, Move, State
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.owner import owner_of
from flowerpoint.paper_story.techniques.parse.trait_words import is_word
from flowerpoint.paper_story.techniques.tools.generator import random_technique

BODIES = (
    (), (), ("Fly",), ("Hover",), ("Elevation",), ("Contact 1",), ("Immune (Fire): Refreshed",),
    ("Weakness (Aerial): Flipped",), ("Weakness (Fire): Burnt", "1 Resist (Ice)"),
)  # fmt: skip
FINISHER = Move("finisher", "Finisher", "Ranged, Piercing, Strong")
MALLET = Carried("gear", "mallet", "Mallet", design=GearDesign())


@cache
def repertoire(edition, each=2):
    """Techniques for every trait of the edition, by move id."""
    book, chance = open_game("paper", edition).rulebook, Random(edition)
    owner, moves = owner_of(book, level=6, power=2), []
    for trait in [trait for trait in book.library.of(TraitEntry) if not is_word(trait)] * each:
        design = appraise(book, random_technique(book, chance, owner, including=trait.id), owner)
        moves.append(Move(f"{trait.id}.{len(moves)}", trait.name, design.line, min(design.fp, 4)))
    return moves


def staged(moves, seed):
    chance, state = Random(seed), State()
    for side, role in (("heroes", "hero"), ("enemies", "enemy")):
        for number in range(chance.randint(1, 3)):
            hp = chance.randint(2, 9)
            fighter = Fighter(
                f"{role}-{number}", f"{role} {number}", side, role, hp=hp, max_hp=hp, power=2,
                defense=chance.randint(0, 1), coins=20, moves=(*chance.sample(moves, 2), FINISHER),
                kit=Kit(traits=chance.choice(BODIES), inventory=(MALLET,)),
            )  # fmt: skip
            if role == "hero":
                fighter.fp = fighter.max_fp = 8
                fighter.stats, fighter.skills = dict.fromkeys(STATS, 2), dict.fromkeys(SKILLS, 3)
            else:
                fighter.grade = chance.randint(1, 4)
            join(state, fighter, chance.choice(["", "", "", f"more-{side}"]))
    start_fight(state)
    return state
