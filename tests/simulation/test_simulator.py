import pickle
from collections import Counter
from dataclasses import replace

import pytest

from flowerpoint.simulation import tuning
from flowerpoint.simulation.batch import Bots, play_batch, play_one
from flowerpoint.simulation.fights import find_fight, stage_fight
from flowerpoint.simulation.pool import Pool
from flowerpoint.simulation.report import write_report
from flowerpoint.simulation.totals import Totals

EXAMPLES = ("jungle-ambush", "bridge-brawl")


def example(name):
    return stage_fight(find_fight(name), name)


def duel(hero, enemy):
    return stage_fight({"game": "smrpg", "heroes": [hero], "enemies": [enemy]}, "duel")


def report(scenario, fights):
    return write_report(scenario, Pool(1).play(scenario, fights, 1), 1)


def test_a_seed_gives_the_same_totals_on_any_number_of_workers():
    with Pool(2) as pool:
        for name in EXAMPLES:
            scenario = replace(example(name), enemies="random")
            assert pool.play(scenario, 70, 5) == Pool(1).play(scenario, 70, 5)


@pytest.mark.parametrize("name", EXAMPLES)
def test_batches_that_share_an_opening_and_tidy_nothing_count_as_whole_fights_do(name):
    scenario, whole = example(name), Totals()
    game, sent = scenario.open(), pickle.dumps(scenario)
    for number in range(30):
        play_one(game, scenario.started(), Bots(game, scenario), f"5/{number}", whole)
    assert [play_batch(scenario, 5, range(30)) for _ in range(2)] == [whole, whole]
    assert pickle.dumps(scenario) == sent


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_no_sure_win_and_every_hero_gets_to_play(name):
    found = report(example(name), 150)
    assert 0.45 < found.win_rate < 0.9
    assert len(found.heroes) == 4
    assert not found.warnings
    assert found.damage[0].per_fight > 0
    assert any(hero.spent.get("FP") for hero in found.heroes)


def test_the_interval_is_wilsons():
    assert Totals(Counter(heroes=81, enemies=182)).interval == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )
    assert Totals(Counter(heroes=10)).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_a_ko_before_the_first_turn_is_a_warning():
    found = report(duel("Pip: HP 1, Speed 1, Power 1", "Ogre: Power 12, Speed 12, HP 50"), 20)
    assert found.verdict == "hopeless"
    assert found.heroes[0].ko_chance == 1
    assert any("Pip is KO'd before their first turn" in warning for warning in found.warnings)


def test_a_stalemate_and_an_enemy_that_nobody_can_hurt_are_warnings():
    fight = {"game": "paper-story", "heroes": find_fight("jungle-ambush")["heroes"][3:]}
    found = report(stage_fight(fight | {"enemies": ["Wall: 9999 HP, 99 Defense"]}, "wall"), 2)
    assert found.outcomes == {"stalemate": 1}
    assert "Wall" in found.warnings[0]
    assert any("stalemate" in warning for warning in found.warnings)


def test_progress_can_cancel_a_run():
    seen = []

    def cancel(done):
        seen.append(done)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Pool(1).play(duel("Pip: Power 5", "Goomba"), 1_000_000, 1, cancel)
    assert seen == [50]


def test_tuning_brings_a_walkover_to_a_fair_fight():
    scenario = duel("Pip: Power 5, HP 14", "Grunt: Power 5, HP 4")
    assert Pool(1).play(scenario, 100, 1).win_rate > 0.9
    best = tuning.propose(Pool(1), scenario, "Fair", 1)[0]
    assert best.on_target
    assert best.changes
    assert Pool(1).play(scenario.tuned(best.tuning)[0], 400, 9).win_rate == pytest.approx(
        0.7, abs=0.1
    )


def test_tuning_offers_nothing_further_from_the_goal_than_changing_nothing():
    """No change of HP, number or damage makes this fight less of a walkover."""
    scenario = duel("Pip: Power 20, Speed 20, HP 500", "Gnat: Power 1, Toughness 1, Speed 1, HP 1")
    (only,) = tuning.propose(Pool(1), scenario, "deadly", 1)
    assert (only.changes, only.win_rate, only.on_target) == ((), 1, False)
