"""Counter, Delayed and Minion."""

import pytest

from flowerpoint.paper_story.attacks.available import usable_moves
from flowerpoint.paper_story.combat.health import knock_out
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.state.formation import side, swap_places
from flowerpoint.paper_story.state.model import Move, Status
from tests.support.paper import DUMMY, NEW, OLD, Scene, hero, statuses

BITER, IDLE = "20 HP, Bite 1", "20 HP"


def test_counter_lasts_a_turn_for_each_grade_and_rolls_its_secondary_each_time():
    scene = Scene(BITER).use("Self, Counter, Confuse x2", 2)
    assert scene.hero.hp == 20
    assert scene.idle(0).hp == [16]
    assert statuses(scene.idle(2).foe) == {"confused": (2, 2)}
    assert (scene.hp, scene.hero.counter) == ([12], None)


def test_counter_fails_on_no_grades_in_the_old_edition():
    assert Scene(DUMMY).use("Self, Counter", 0).hero.counter is None


def test_counter_interrupts_and_ignores_the_attackers_contact():
    scene = Scene("20 HP, Contact 3, Peck 1 x3").use("Self, Counter", 1).idle()
    assert (scene.hp, scene.hero.hp) == ([16], 19)


def test_counter_keeps_the_attack_that_it_was_cast_with():
    scene = Scene(hero(attack=1), BITER).use("Self, Counter", 1)
    scene.hero.attack = 0
    assert scene.idle().hp == [14]


@pytest.mark.parametrize(("edition", "hp"), [(OLD, [16, 16]), (NEW, [16, 20])])
def test_counter_goes_off_once_only_in_the_new_edition(edition, hp):
    scene = Scene(BITER, BITER, edition=edition).use("Self, Counter", 1)
    assert scene.idle().hp == hp


def test_counter_in_the_new_edition_rolls_once_and_falls_to_a_ranged_hit():
    scene = Scene("20 HP, Spit 1 (Ranged)", BITER, edition=NEW).use("Self, Counter, Daze", 1, 1)
    assert scene.idle().hp == [20, 20]


def test_counter_options_last_longer_answer_shots_and_make_secure():
    scene = Scene("20 HP, Spit 1 (Ranged)", edition=NEW)
    scene.use("Self, Counter x3 (Duration, VS Indirect, Secure)", 1)
    assert (scene.idle(rounds=2).hp, scene.hero.hp) == ([12], 20)
    assert scene.use("", 0).hero.counter is None


def test_the_holder_picks_among_several_contacts():
    scene = Scene(hero("Mario", "Contact 1"), BITER).use("Self, Counter", 2)
    assert scene.idle().hp == [16]
    assert scene.idle(contact="1").hp == [15]


def test_delayed_is_rolled_now_and_lands_at_the_end_of_a_later_round():
    scene = Scene(IDLE).use("Delayed x2, Lingering", 1, 1)
    assert [scene.idle().foe.hp for _ in range(3)] == [20, 20, 16]
    assert statuses(scene.foe) == {"lingering": (1, 1)}


def test_delayed_hits_whoever_took_the_targets_place_or_fails():
    for swapped, hp in ((True, [0, 16]), (False, [0, 20])):
        scene = Scene(IDLE, IDLE).use("Delayed", 1)
        with scene.playing() as battle:
            knock_out(battle, scene.foe)
        if swapped:
            swap_places(scene.state, *scene.foes)
        assert scene.idle(rounds=2).hp == hp


def test_delayed_is_cancelled_only_by_a_ko():
    scene = Scene(hero(), hero("Ally"), IDLE).use("Delayed", 1)
    with scene.playing() as battle:
        knock_out(battle, scene.hero)
    assert scene.fight.delayed == []


def test_delayed_from_an_enemy_can_be_guarded_or_stepped_away_from():
    line = "20 HP, Bomb 4 (Delayed, Cooldown x5)"
    assert Scene(line).idle().idle(2, defence="guard").hero.hp == 18
    assert Scene(line).idle().round(turn="sidestep:0 1").hero.hp == 20


def minions(scene):
    return [fighter for fighter in side(scene.state, "heroes") if fighter.role == "minion"]


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_minion_is_a_fighter_that_acts_from_the_next_round_and_then_leaves(edition):
    scene = Scene(IDLE, edition=edition).use("Harmless, Minion (Imp) x2, Boost (Defense)", 2)
    (imp,) = minions(scene)
    assert (imp.name, scene.state.groups[0].members) == ("Imp", ["imp", "mario"])
    assert statuses(imp) == {"boosted defense": (1, 1)}
    hp = [scene.idle().foe.hp for _ in range(3)]
    assert hp[0] == 20 > hp[1] > hp[2]
    assert minions(scene) == []


def test_minion_takes_the_techniques_damage_and_never_guards():
    scene = Scene(hero(power=1), DUMMY).use("Minion x3", 0, 3, summon=("0", {"place": "@back"}))
    (minion,) = minions(scene)
    assert minion.max_hp - minion.hp == max(0, 1 - minion.defense)
    assert scene.state.groups[0].members == ["mario", minion.id]


@pytest.mark.parametrize(("lifted", "moves"), [(False, 0), (True, 1)])
def test_minion_may_not_summon_unless_the_table_allows(lifted, moves):
    scene = Scene(DUMMY, rulebook=open_rulebook(OLD, options={"minions-summon": lifted})).use(
        "Harmless, Minion", 1
    )
    (minion,) = minions(scene)
    minion.moves = (Move("more", "More", "Harmless, Minion"),)
    with scene.playing() as battle:
        assert len(list(usable_moves(battle, minion))) == moves


def test_minion_needs_room_in_the_group():
    scene = (
        Scene(DUMMY, rulebook=open_rulebook(OLD, options={"group-limit": 2}))
        .use("Harmless, Minion", 1)
        .use("Harmless, Minion", 1)
    )
    assert len(minions(scene)) == 1


def test_minion_is_not_offered_while_the_group_is_full():
    scene = Scene(
        hero(move="Harmless, Minion"),
        DUMMY,
        rulebook=open_rulebook(OLD, options={"group-limit": 1}),
    )
    scene.round(turn="pass")
    assert scene.asked("turn")[0].options[0].unavailable == "No room for a minion."


def test_minion_cannot_stave_off_defeat():
    scene = Scene(hero(hp=1, statuses=[Status("lingering")]), DUMMY).use("Harmless, Minion", 1)
    assert scene.idle().state.winner == "enemies"


def test_counter_is_played_for_every_grade_that_makes_it_last():
    user = hero()
    user.skills, user.stats = {"athletics": 1}, {"heart": 1}
    assert Scene(user, DUMMY).use("Self, Counter", [5], [4]).hero.counter.turns == 2
    user.skills, user.stats = {"athletics": 2}, {"heart": 2}
    assert Scene(user, DUMMY).use("Self, Counter", [4, 1], [4]).hero.counter.turns == 2


def test_delayed_lands_after_the_situation_that_allowed_it_has_passed():
    scene = Scene(IDLE).use("Delayed, Situational (First round)", 1)
    assert scene.idle(rounds=2).hp == [16]


def test_delayed_keeps_a_trait_whose_condition_held_when_it_was_used():
    scene = Scene(IDLE).use("Delayed, Strong, Conditional (Strong: first round)", 1)
    assert scene.idle(rounds=2).hp == [14]


def test_minion_shares_its_name_with_nobody():
    scene = Scene("Boo: 9 HP, Hidden", IDLE).use("Harmless, Minion (Boo)", 1)
    scene.use("Harmless, Minion (Boo)", 1)
    assert [fighter.name for fighter in (*minions(scene), scene.foe)] == ["Boo 2", "Boo", "Boo #2"]
