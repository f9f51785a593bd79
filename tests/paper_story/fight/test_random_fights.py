"""2,000 seeded fights with random legal Techniques, in each edition."""

from functools import cache
from random import Random

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.decisions import Choice, Nudge, Pick
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.kernel.running import play_out
from flowerpoint.paper_story.attacks.available import usable_moves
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
from tests.support.paper import EDITIONS
from tests.support.twins import assert_twins_agree

FIGHTS = 2000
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


def whimsical(seed, used):
    """Chooses at random, yet from the state alone, so that a reloaded fight plays alike."""

    def bot(state, decision):
        if isinstance(decision, Nudge):
            return decision.fallback()
        fight = state.fight
        picks = state.fighters[fight.turn].this_turn.picks if fight.turn else 0
        chance = Random(
            seed + 7 * fight.casts + 1009 * fight.round + 31 * picks + len(decision.purpose)
        )
        if decision.purpose != "turn" or not isinstance(decision, Pick):
            return answer_at_random(decision, chance)
        moves = list(usable_moves(decision.context.battle, state.fighters[decision.who]))
        if not moves or decision.default == "pass" or not decision.default.startswith("move"):
            return decision.fallback()
        move = chance.choice(moves) if fight.round < 4 else moves[-1]
        used.add(move.id.partition(".")[0])
        return Choice(f"move:{move.id}")

    return bot


@pytest.mark.parametrize("edition", EDITIONS)
def test_random_fights_use_every_trait_and_end_soundly(edition):
    game, moves, used = open_game("paper", edition), repertoire(edition), set()
    for seed in range(FIGHTS):
        state, bot = staged(moves, seed), whimsical(seed, used)
        play = Play(RandomDice(seed), lambda d, s=state, b=bot: b(s, d), watching=False)
        assert play_out(game, state, play).winner != "stalemate", seed
        for fighter in state.fighters.values():
            assert 0 <= fighter.hp <= fighter.max_hp, seed
            assert min(fighter.fp, fighter.sp, fighter.coins) >= 0, seed
            assert fighter.ko or fighter.hp > 0, seed
    assert used >= {move.id.partition(".")[0] for move in moves}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("batch", range(10))
def test_one_in_ten_gives_the_same_result_watched_and_reloaded(edition, batch):
    game = open_game("paper", edition)
    for seed in range(batch, FIGHTS, 100):
        assert_twins_agree(game, staged(repertoire(edition), seed), seed, whimsical(seed, set()))
