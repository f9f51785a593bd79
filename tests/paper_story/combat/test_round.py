"""Initiative, the order of turns, and the ways in which a fight ends."""

import pytest

from flowerpoint.kernel import limits
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.tape import Pause
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.formation import join, swap_places
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.round import (
    abandon_step,
    set_turn,
    skip_turn,
    start_fight,
    step,
)
from flowerpoint.paper_story.combat.saving import copy_state, load_state, save_state
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.state import Move, Status
from tests.support.arena import NEW, OLD, Arena, hero, statuses

BITER = "20 HP, Bite 3"


def opening(*foes, heroes=1, edition=OLD, **numbers):
    party = [hero(name, **numbers) for name in ("Ann", "Bo", "Cy", "Di")[:heroes]]
    arena = Arena(*foes, party=party, edition=edition)
    start_fight(arena.state)
    return arena


def turns(arena):
    return [event.actor for event in arena.told("turn")]


def test_heroes_act_front_to_back_and_enemies_declare_before_any_defence():
    arena = Arena(BITER, BITER, party=[hero(), hero("Bo")]).round(0, 0)
    assert turns(arena) == ["hero", "bo", "a", "b"]
    assert [d.purpose for d in arena.play.asked][-3:] == ["turn", "target", "defence"]


def test_a_usual_attack_takes_three_taps():
    arena = Arena().round(3)
    assert [d.purpose for d in arena.play.asked if d.who == "hero"] == ["turn", "target", "nudge"]


def test_every_great_strikes_first_at_any_one_foe_for_free():
    arena = opening("20 HP", "20 HP, Fly", heroes=3, line="Group")
    arena.party[0].moves += (Move("dear", "Dear", "Strong", 2),)
    arena.round(3, 2, 3, 1, 0, target=["b", "a"])
    assert arena.hp == [18, 16]
    assert next(o for o in arena.asked("turn")[0].options if o.id == "move:dear").unavailable


@pytest.mark.parametrize(("team", "hp"), [("", 12), ("bo cy", 12), ("di", 16)])
def test_in_the_new_edition_a_team_strikes_first_with_its_initiative_grades(team, hp):
    arena = opening("20 HP", heroes=4, edition=NEW).round(4, 3, 3, 2, first_strike=team)
    assert arena.hp == [hp]
    assert max(len(o.id.split()) for o in arena.asked("first-strike")[0].options) == 2


def test_each_failed_initiative_lets_a_different_enemy_strike_first():
    assert [f.hp for f in opening(BITER, BITER, BITER, heroes=3).round(1, 0, 0).party] == [
        20,
        17,
        17,
    ]
    assert [f.hp for f in opening(BITER, heroes=3).round(1, 0, 0).party] == [20, 17, 20]


def test_no_timer_moves_in_the_surprise_round():
    arena = opening("20 HP, Bite 1 (Lingering 2 for 2)").round(0, 0)
    assert (arena.hero.hp, statuses(arena.hero)) == (19, {"lingering": (2, 2)})


def test_a_fight_may_do_without_initiative():
    arena = Arena(BITER)
    arena.state.initiative_skill = ""
    start_fight(arena.state)
    assert (arena.round().fight.round, arena.hero.hp) == (1, 20)


@pytest.mark.parametrize(
    ("grades", "answers"), [((1, 2), {}), ((1, 1), {"initiative_tie": "flank"})]
)
def test_hero_groups_act_by_their_grades_and_the_gm_settles_a_tie(grades, answers):
    arena = opening(heroes=2)
    join(arena.state, arena.party[1], "flank")
    assert turns(arena.round(*grades, **answers).idle()) == ["bo", "ann", "a"]


def test_changing_places_neither_gains_nor_costs_a_turn():
    arena = Arena(party=[hero(), hero("Bo"), hero("Cy")])
    arena.until(lambda: arena.fight.turn == "bo", passing=True)
    swap_places(arena.state, arena.hero, arena.party[2])
    assert turns(arena.idle()) == ["cy", "a"]


def test_a_latecomer_acts_in_the_same_round():
    arena = Arena()
    arena.until(lambda: arena.fight.turn == "a", passing=True)
    join(arena.state, hero("Late"))
    assert arena.round(1).hp == [16]


def test_the_gm_may_hand_over_or_skip_a_turn():
    arena = Arena(party=[hero(), hero("Bo"), hero("Cy")])
    arena.until(lambda: arena.fight.turn == "hero")
    set_turn(arena.state, arena.party[2])
    skip_turn(arena.state, arena.party[1])
    arena.round(0, 0)
    assert [d.who for d in arena.asked("turn")] == ["cy", "hero", "a"]


def test_a_postponed_turn_keeps_its_status_die():
    arena = Arena(party=[hero(statuses=[Status("stunned", 3, 2)]), hero("Bo")])
    arena.until(lambda: arena.fight.turn == "hero", [6])
    set_turn(arena.state, arena.party[1])
    assert arena.round(1, 1).hp == [12]


def test_a_free_form_action_is_logged_and_takes_the_turn():
    arena = Arena().round(turn=("free", {"text": "swings from a vine."}))
    assert arena.told("action")[0].text == "Hero: swings from a vine."


@pytest.mark.parametrize("purpose", ["nudge", "target", "defence", "blocks"])
def test_a_fight_goes_on_from_a_step_that_is_abandoned(purpose):
    arena = opening(BITER, BITER)

    def answer(decision):
        if decision.purpose == purpose:
            raise Pause([], "")
        return decision.fallback()

    battle = Battle(arena.book, arena.state, Play(RandomDice(1), answer))
    for _ in range(60):
        try:
            step(battle)
        except Pause:
            abandon_step(arena.state)
    assert arena.state.winner or arena.fight.round > 3


def test_a_hidden_enemy_cannot_be_targeted_until_it_attacks():
    arena = Arena(BITER, "20 HP")
    arena.foe.hidden = True
    arena.round(1)
    assert (arena.hp, arena.foe.hidden) == ([20, 16], False)


def test_a_life_shroom_acts_once_the_attack_is_over():
    party = [hero(hp=1, kit=Kit(inventory=(Carried("items", "life-shroom"),)))]
    arena = Arena("20 HP, Peck 3 x2", party=party).idle()
    assert (arena.hero.ko, arena.hero.hp, arena.hero.kit.inventory) == (False, 10, ())


@pytest.mark.parametrize(("edition", "height"), [(OLD, "flying"), (NEW, "ground")])
def test_staying_in_the_air_takes_a_grade_or_one_for_each_2_damage(edition, height):
    party = [hero(height="flying", traits=["Fly"])]
    assert (
        Arena("20 HP, Bonk 4 (Aerial)", party=party, edition=edition).idle(1).hero.height == height
    )


def test_piercing_damage_from_elsewhere_skips_only_defense():
    arena = Arena("20 HP, 5 Defense, 1 Resist (Fire)", "20 HP, Immune (Fire)")
    with arena.playing() as battle:
        assert [deal(battle, f, 3, "Fire", tags=["fire"], piercing=True) for f in arena.foes] == [
            2,
            0,
        ]


def test_trading_places_swaps_who_is_attacked():
    party = [hero(), hero("Bo", kit=Kit(badges=("quick-change",)))]
    arena = Arena(BITER, party=party).idle(3, trade_places="hero")
    assert [f.hp for f in party] == [20, 17]
    assert arena.state.groups[0].members == ["bo", "hero"]


def test_a_passenger_trades_places_with_nobody():
    rider = hero("Bo", kit=Kit(badges=("quick-change",)), carrier="hero")
    assert Arena(BITER, party=[hero(), rider]).idle().asked("trade-places") == []


def test_victory_comes_before_the_winners_own_poison():
    arena = Arena("1 HP", party=[hero(hp=1, statuses=[Status("lingering", 2, 2)])]).round(1)
    assert (arena.state.winner, arena.state.rounds, arena.hero.hp) == ("heroes", 1, 1)


def test_the_other_endings():
    assert Arena(BITER, party=[hero(hp=3)]).idle().state.winner == "enemies"
    assert Arena("1 HP, Contact 3", party=[hero(hp=3)]).round(1).state.winner == "draw"
    arena = Arena().idle(rounds=2 * limits.ROUNDS)
    assert (arena.state.winner, arena.state.rounds) == ("stalemate", limits.ROUNDS)


def test_heroes_who_flee_come_back_afterwards():
    arena = Arena()
    with arena.playing() as battle:
        depart(battle, arena.hero, "fled")
    assert (arena.idle().state.winner, arena.hero.present) == ("fled", True)


def test_a_copy_shares_nothing_that_a_fight_changes():
    arena = opening(BITER, statuses=[Status("lingering", 2, 9)])
    before, twin = save_state(arena.state), copy_state(arena.state)
    assert save_state(twin) == before
    arena.round(1).round(1)
    assert save_state(twin) == before != save_state(arena.state)


def test_a_damaged_save_is_refused_with_its_field():
    saved = save_state(Arena().state)
    saved["fighters"]["hero"]["hp"] = "lots"
    with pytest.raises(InputError, match=r"fighters\.hero\.hp"):
        load_state(saved)


def test_a_hustled_fixed_grade_runs_out_even_on_an_auto_rung():
    arena = Arena("20 HP, Bite 2")
    arena.foe.grade = 1
    arena.foe.statuses.append(Status("hustled", 2, 3))
    assert (arena.idle().hero.hp, len(arena.told("miss"))) == (16, 1)


@pytest.mark.parametrize(
    ("rolls", "news"),
    [
        ((3, 1, 1), "First Strike for Ann!"),
        ((1, 0), "Bo failed Initiative, so an enemy may strike them first."),
        ((1, 2), "Nobody gets a First Strike."),
    ],
)
def test_the_log_says_what_came_of_initiative(rolls, news):
    arena = opening(BITER, heroes=2).round(*rolls)
    assert [event.text for event in arena.told("initiative")] == [news]


def test_only_an_enemys_hp_is_the_gms_secret():
    arena = Arena(BITER).round(1)
    assert [event.secret for event in arena.told("damage")] == ["16 of 20 HP left.", ""]


def test_a_boss_is_not_told_that_its_second_action_is_harder():
    arena = Arena("20 HP, Bite 1", party=[hero(statuses=[Status("hustled", 1, 2)])])
    arena.foe.statuses.append(Status("hustled", held=True))
    assert [list(turn.notes) for turn in arena.round(1, 1).asked("turn")] == [
        [], ["Hustled: this action needs 1 more Grade."], [], [],
    ]  # fmt: skip


def test_the_gm_alone_is_told_what_the_fallen_carried():
    rich = "1 HP, 3 Coins, Loot (Mushroom)"
    (outcome,) = Arena(rich, rich, party=[hero(line="Group")]).round(1).told("outcome")
    assert outcome.text == "The heroes win!"
    assert outcome.secret == "The fallen carried 6 Coins and Mushroom ×2."
