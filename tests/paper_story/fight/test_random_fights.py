"""2,000 seeded fights with random legal Techniques, in each edition."""

from random import Random

import pytest

from flowerpoint.games import open_game
from flowerpoint.kernel.decisions import Choice, Nudge, Pick
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.kernel.running import play_out
from flowerpoint.paper_story.attacks.available import usable_moves
from tests.support.paper import EDITIONS
from tests.support.paper.random_fights import repertoire, staged
from tests.support.twins import assert_twins_agree

FIGHTS = 2000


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
