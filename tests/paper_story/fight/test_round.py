"""Initiative, the order of turns, and the ways in which a fight ends."""

import pytest

from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import Choice
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.tape import Pause
from flowerpoint.paper_story.combat.damage import deal
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.editions.action_catalog import ACTIONS
from flowerpoint.paper_story.fight.round import abandon_step, set_turn, skip_turn, start_fight, step
from flowerpoint.paper_story.state.battle import Battle, at_rest
from flowerpoint.paper_story.state.formation import join, swap_places
from flowerpoint.paper_story.state.model import Move, Status
from flowerpoint.paper_story.state.saving import copy_state, load_state, save_state
from flowerpoint.paper_story.state.status_queries import haste
from tests.support.paper import DUMMY, NEW, OLD, Scene, hero, statuses

BITER = "20 HP, Bite 3"


def opening(*foes, heroes=1, edition=OLD, **numbers):
    party = [hero(name, **numbers) for name in ("Ann", "Bo", "Cy", "Di")[:heroes]]
    scene = Scene(*party, *foes, edition=edition)
    start_fight(scene.state)
    return scene


def turns(scene):
    return [event.actor for event in scene.told("turn")]


def test_heroes_act_front_to_back_and_enemies_declare_before_any_defence():
    scene = Scene(hero(), hero("Bo"), BITER, BITER).round(0, 0)
    assert turns(scene) == ["mario", "bo", "a", "b"]
    assert [d.purpose for d in scene.play.asked][-3:] == ["turn", "target", "defence"]


def test_a_usual_attack_takes_three_taps():
    scene = Scene(DUMMY).round(3)
    assert [d.purpose for d in scene.play.asked if d.who == "mario"] == ["turn", "target", "nudge"]


def test_every_great_strikes_first_at_any_one_foe_for_free():
    scene = opening("20 HP", "20 HP, Fly", heroes=3, move="Group")
    scene.party[0].moves += (Move("dear", "Dear", "Strong", 2),)
    scene.round(3, 2, 3, 1, 0, target=["b", "a"])
    assert scene.hp == [18, 16]
    assert next(o for o in scene.asked("turn")[0].options if o.id == "move:dear").unavailable


def test_a_hero_with_no_free_technique_is_not_asked_to_strike_first():
    scene = opening("20 HP")
    scene.hero.moves = (Move("dear", "Dear", "Strong", 2),)
    scene.round(3)
    assert (scene.asked("turn"), scene.fight.round) == ([], 1)


@pytest.mark.parametrize(("team", "hp"), [("", 12), ("bo cy", 12), ("di", 16)])
def test_in_the_new_edition_a_team_strikes_first_with_its_initiative_grades(team, hp):
    scene = opening("20 HP", heroes=4, edition=NEW).round(4, 3, 3, 2, first_strike=team)
    assert scene.hp == [hp]
    assert max(len(o.id.split()) for o in scene.asked("first-strike")[0].options) == 2


def test_each_failed_initiative_lets_a_different_enemy_strike_first():
    assert [f.hp for f in opening(BITER, BITER, BITER, heroes=3).round(1, 0, 0).party] == [
        20,
        17,
        17,
    ]
    assert [f.hp for f in opening(BITER, heroes=3).round(1, 0, 0).party] == [20, 17, 20]


def test_an_enemy_is_told_why_it_cannot_strike_first_at_a_ready_hero():
    (aim,) = opening(BITER, heroes=2).round(1, 0).asked("target")
    assert [o.unavailable for o in aim.options[:2]] == ["", "Not caught by surprise."]


def test_no_timer_moves_in_the_surprise_round():
    scene = opening("20 HP, Bite 1 (Lingering 2 for 2)").round(0, 0)
    assert (scene.hero.hp, statuses(scene.hero)) == (19, {"lingering": (2, 2)})


def test_a_fight_may_do_without_initiative():
    scene = Scene(BITER)
    scene.state.initiative_skill = ""
    start_fight(scene.state)
    assert (scene.round().fight.round, scene.hero.hp) == (1, 20)


@pytest.mark.parametrize(
    ("grades", "answers"), [((1, 2), {}), ((1, 1), {"initiative_tie": "flank"})]
)
def test_hero_groups_act_by_their_grades_and_the_gm_settles_a_tie(grades, answers):
    scene = opening(DUMMY, heroes=2)
    join(scene.state, scene.party[1], "flank")
    assert turns(scene.round(*grades, **answers).idle()) == ["bo", "ann", "a"]


def test_changing_places_neither_gains_nor_costs_a_turn():
    scene = Scene(hero(), hero("Bo"), hero("Cy"), DUMMY)
    scene.until(lambda: scene.fight.turn == "bo", passing=True)
    swap_places(scene.state, scene.hero, scene.party[2])
    assert turns(scene.idle()) == ["cy", "a"]


def test_a_latecomer_acts_in_the_same_round():
    scene = Scene(DUMMY)
    scene.until(lambda: scene.fight.turn == "a", passing=True)
    join(scene.state, hero("Late"))
    assert scene.round(1).hp == [16]


def test_the_gm_may_hand_over_or_skip_a_turn():
    scene = Scene(hero(), hero("Bo"), hero("Cy"), DUMMY)
    scene.until(lambda: scene.fight.turn == "mario")
    set_turn(scene.state, scene.party[2])
    skip_turn(scene.state, scene.party[1])
    scene.round(0, 0)
    assert [d.who for d in scene.asked("turn")] == ["cy", "mario", "a"]


def test_a_postponed_turn_keeps_its_status_die():
    scene = Scene(hero(statuses=[Status("stunned", 3, 2)]), hero("Bo"), DUMMY)
    scene.until(lambda: scene.fight.turn == "mario", [6])
    set_turn(scene.state, scene.party[1])
    assert scene.round(1, 1).hp == [12]


def test_a_free_form_action_is_logged_and_takes_the_turn():
    scene = Scene(DUMMY).round(turn=("free", {"text": "swings from a vine."}))
    assert scene.told("action")[0].text == "Mario: swings from a vine."
    assert [ruling.prompt for ruling in scene.asked("free-form")] == ["Mario: swings from a vine."]


@pytest.mark.parametrize(
    ("verdict", "spent"), [("action", "action"), ("free", "free"), ("refuse", "nothing")]
)
def test_the_gm_says_what_a_heros_free_form_action_costs(verdict, spent):
    scene = Scene(DUMMY)
    assert scene.act(scene.hero, "free", **{"free-form": verdict}) == spent


def test_an_enemys_free_form_action_needs_no_ruling():
    scene = Scene(DUMMY)
    assert (scene.act(scene.foes[0], "free"), scene.asked("free-form")) == ("action", [])


@pytest.mark.parametrize("purpose", ["nudge", "target", "defence", "blocks"])
def test_a_fight_goes_on_from_a_step_that_is_abandoned(purpose):
    scene = opening("99 HP, Bite 6", "99 HP, Bite 6", hp=99, max_hp=99)

    def answer(decision):
        if decision.purpose == purpose:
            raise Pause([], "")
        return Choice("guard") if decision.purpose == "defence" else decision.fallback()

    battle = Battle(scene.rulebook, scene.state, Play(RandomDice(1), answer))
    abandoned = 0
    for _ in range(60):
        try:
            step(battle, ACTIONS)
        except Pause:
            abandon_step(at_rest(scene.rulebook, scene.state))
            abandoned += 1
    assert abandoned
    assert scene.fight.round > 3


def test_a_hidden_enemy_cannot_be_targeted_until_it_attacks():
    scene = Scene(BITER, "20 HP")
    scene.foe.hidden = True
    scene.round(1)
    assert (scene.hp, scene.foe.hidden) == ([20, 16], False)


def test_a_life_shroom_acts_once_the_attack_is_over():
    scene = Scene(hero(hp=1, items=["life-shroom"]), "20 HP, Peck 3 x2").idle()
    assert (scene.hero.ko, scene.hero.hp, scene.hero.kit.inventory) == (False, 10, ())


@pytest.mark.parametrize(("edition", "height"), [(OLD, "flying"), (NEW, "ground")])
def test_staying_in_the_air_takes_a_grade_or_one_for_each_2_damage(edition, height):
    flier = hero("Mario", "Fly")
    assert Scene(flier, "20 HP, Bonk 4 (Aerial)", edition=edition).idle(1).hero.height == height


def test_piercing_damage_from_elsewhere_skips_only_defense():
    scene = Scene("20 HP, 5 Defense, 1 Resist (Fire)", "20 HP, Immune (Fire)")
    with scene.playing() as battle:
        assert [deal(battle, f, 3, "Fire", tags=["fire"], piercing=True) for f in scene.foes] == [
            2,
            0,
        ]


def test_trading_places_swaps_who_is_attacked():
    party = [hero(), hero("Bo", badges=["quick-change"])]
    scene = Scene(*party, BITER).idle(3, trade_places="mario")
    assert [f.hp for f in party] == [20, 17]
    assert scene.state.groups[0].members == ["bo", "mario"]


def test_a_passenger_trades_places_with_nobody():
    rider = hero("Bo", badges=["quick-change"], carrier="mario")
    assert Scene(hero(), rider, BITER).idle().asked("trade-places") == []


def test_victory_comes_before_the_winners_own_poison():
    scene = Scene(hero(hp=1, statuses=[Status("lingering", 2, 2)]), "1 HP").round(1)
    assert (scene.state.winner, scene.state.rounds, scene.hero.hp) == ("heroes", 1, 1)


def test_the_other_endings():
    assert Scene(hero(hp=3), BITER).idle().state.winner == "enemies"
    assert Scene(hero(hp=3), "1 HP, Contact 3").round(1).state.winner == "draw"
    scene = Scene(DUMMY).idle(rounds=2 * limits.ROUNDS)
    assert (scene.state.winner, scene.state.rounds) == ("stalemate", limits.ROUNDS)


def test_heroes_who_flee_come_back_afterwards():
    scene = Scene(DUMMY)
    with scene.playing() as battle:
        depart(battle, scene.hero, "fled")
    assert (scene.idle().state.winner, scene.hero.present) == ("fled", True)


def test_a_copy_shares_nothing_that_a_fight_changes():
    scene = opening(BITER, statuses=[Status("lingering", 2, 9)])
    before, twin = save_state(scene.state), copy_state(scene.state)
    assert save_state(twin) == before
    scene.round(1).round(1)
    assert save_state(twin) == before != save_state(scene.state)


def test_a_damaged_save_is_refused_with_its_field():
    saved = save_state(Scene(DUMMY).state)
    saved["fighters"]["mario"]["hp"] = "lots"
    with pytest.raises(InputError, match=r"fighters\.mario\.hp"):
        load_state(saved)


def test_a_heros_second_action_is_harder_even_if_the_gm_holds_the_hustle():
    scene = Scene("20 HP, Bite 2")
    scene.hero.statuses.append(Status("hustled", held=True))
    scene.state.fight.turn, scene.state.fight.taken = scene.hero.id, 1
    assert haste(scene.battle, scene.hero) == 1


def test_a_hustled_fixed_grade_runs_out_even_on_an_auto_rung():
    scene = Scene("20 HP, Bite 2")
    scene.foe.grade = 1
    scene.foe.statuses.append(Status("hustled", 2, 3))
    assert (scene.idle().hero.hp, len(scene.told("miss"))) == (16, 1)


@pytest.mark.parametrize(
    ("rolls", "news"),
    [
        ((3, 1, 1), "First Strike for Ann!"),
        ((1, 0), "Bo failed Initiative, so an enemy may strike them first."),
        ((1, 2), "Nobody gets a First Strike."),
    ],
)
def test_the_log_says_what_came_of_initiative(rolls, news):
    scene = opening(BITER, heroes=2).round(*rolls)
    assert [event.text for event in scene.told("initiative")] == [news]


def test_only_an_enemys_hp_is_the_gms_secret():
    scene = Scene(BITER).round(1)
    assert [event.secret for event in scene.told("damage")] == ["16 of 20 HP left.", ""]


def test_a_boss_is_not_told_that_its_second_action_is_harder():
    scene = Scene(hero(statuses=[Status("hustled", 1, 2)]), "20 HP, Bite 1")
    scene.foe.statuses.append(Status("hustled", held=True))
    assert [list(turn.notes) for turn in scene.round(1, 1).asked("turn")] == [
        [], ["Hustled: this action needs 1 more Grade."], [], [],
    ]  # fmt: skip


def test_the_gm_alone_is_told_what_the_fallen_carried():
    rich = "1 HP, 3 Coins, Loot (Mushroom)"
    (outcome,) = Scene(hero(move="Group"), rich, rich).round(1).told("outcome")
    assert outcome.text == "The heroes win!"
    assert outcome.secret == "The fallen carried 6 Coins and Mushroom ×2."


def test_a_passenger_changes_places_with_its_carrier():
    scene = Scene(hero(), hero("Rider", carrier="mario"), hero("Bo"), DUMMY)
    swap_places(scene.state, scene.hero, scene["bo"])
    assert scene.state.groups[0].members == ["bo", "mario", "rider"]


def test_a_fight_that_every_hero_has_been_taken_out_of_has_no_winner():
    scene = Scene(BITER)
    scene.hero.benched = True
    assert scene.round().state.winner == "stopped"


def test_a_save_whose_group_names_a_stranger_is_refused():
    saved = save_state(Scene(DUMMY).state)
    saved["groups"][0]["members"].append("nobody")
    with pytest.raises(InputError, match="names a fighter that does not exist"):
        load_state(saved)


@pytest.mark.parametrize(
    ("phase", "turn", "then"), [("round-end", "", (2, "next")), ("next", "mario", (1, "action"))]
)
def test_abandoning_a_rounds_end_or_a_turns_start_moves_on_to_what_follows(phase, turn, then):
    scene = Scene(BITER)
    scene.fight.phase, scene.fight.turn = phase, turn
    abandon_step(at_rest(scene.rulebook, scene.state))
    assert (scene.fight.round, scene.fight.phase) == then


def test_sp_that_was_claimed_in_an_abandoned_step_is_paid():
    scene = opening(BITER, heroes=2, sp=3)
    scene.hero.note_this_round(sp_owed=5)
    abandon_step(at_rest(scene.rulebook, scene.state))
    assert [(f.sp, f.this_round.sp_owed) for f in scene.party] == [(0, 0), (1, 0)]
