"""Counter, Delayed and Minion."""

import pytest

from flowerpoint.paper_story.combat.formation import side, swap_places
from flowerpoint.paper_story.combat.health import knock_out
from flowerpoint.paper_story.resolution.menu import usable_moves
from flowerpoint.paper_story.state import Move, Status
from tests.support.arena import NEW, OLD, Arena, hero, statuses

BITER, IDLE = "20 HP, Bite 1", "20 HP"


def test_counter_lasts_a_turn_for_each_grade_and_rolls_its_secondary_each_time():
    arena = Arena(BITER).use("Self, Counter, Confuse x2", 2)
    assert arena.hero.hp == 20
    assert arena.idle(0).hp == [16]
    assert statuses(arena.idle(2).foe) == {"confused": (2, 2)}
    assert (arena.hp, arena.hero.counter) == ([12], None)


def test_counter_fails_on_no_grades_in_the_old_edition():
    assert Arena().use("Self, Counter", 0).hero.counter is None


def test_counter_interrupts_and_ignores_the_attackers_contact():
    arena = Arena("20 HP, Contact 3, Peck 1 x3").use("Self, Counter", 1).idle()
    assert (arena.hp, arena.hero.hp) == ([16], 19)


def test_counter_keeps_the_attack_that_it_was_cast_with():
    arena = Arena(BITER, party=[hero(attack=1)]).use("Self, Counter", 1)
    arena.hero.attack = 0
    assert arena.idle().hp == [14]


@pytest.mark.parametrize(("edition", "hp"), [(OLD, [16, 16]), (NEW, [16, 20])])
def test_counter_goes_off_once_only_in_the_new_edition(edition, hp):
    arena = Arena(BITER, BITER, edition=edition).use("Self, Counter", 1)
    assert arena.idle().hp == hp


def test_counter_in_the_new_edition_rolls_once_and_falls_to_a_ranged_hit():
    arena = Arena("20 HP, Spit 1 (Ranged)", BITER, edition=NEW).use("Self, Counter, Daze", 1, 1)
    assert arena.idle().hp == [20, 20]


def test_counter_options_last_longer_answer_shots_and_make_secure():
    arena = Arena("20 HP, Spit 1 (Ranged)", edition=NEW)
    arena.use("Self, Counter x3 (Duration, VS Indirect, Secure)", 1)
    assert (arena.idle(rounds=2).hp, arena.hero.hp) == ([12], 20)
    assert arena.use("", 0).hero.counter is None


def test_the_holder_picks_among_several_contacts():
    arena = Arena(BITER, party=[hero(traits=["Contact 1"])]).use("Self, Counter", 2)
    assert arena.idle().hp == [16]
    assert arena.idle(contact="1").hp == [15]


def test_delayed_is_rolled_now_and_lands_at_the_end_of_a_later_round():
    arena = Arena(IDLE).use("Delayed x2, Lingering", 1, 1)
    assert [arena.idle().foe.hp for _ in range(3)] == [20, 20, 16]
    assert statuses(arena.foe) == {"lingering": (1, 1)}


def test_delayed_hits_whoever_took_the_targets_place_or_fails():
    for swapped, hp in ((True, [0, 16]), (False, [0, 20])):
        arena = Arena(IDLE, IDLE).use("Delayed", 1)
        with arena.playing() as battle:
            knock_out(battle, arena.foe)
        if swapped:
            swap_places(arena.state, *arena.foes)
        assert arena.idle(rounds=2).hp == hp


def test_delayed_is_cancelled_only_by_a_ko():
    arena = Arena(IDLE, party=[hero(), hero("Ally")]).use("Delayed", 1)
    with arena.playing() as battle:
        knock_out(battle, arena.hero)
    assert arena.fight.delayed == []


def test_delayed_from_an_enemy_can_be_guarded_or_stepped_away_from():
    line = "20 HP, Bomb 4 (Delayed, Cooldown x5)"
    assert Arena(line).idle().idle(2, defence="guard").hero.hp == 18
    assert Arena(line).idle().round(turn="sidestep:0 1").hero.hp == 20


def minions(arena):
    return [fighter for fighter in side(arena.state, "heroes") if fighter.role == "minion"]


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_minion_is_a_fighter_that_acts_from_the_next_round_and_then_leaves(edition):
    arena = Arena(IDLE, edition=edition).use("Harmless, Minion (Imp) x2, Boost (Defense)", 2)
    (imp,) = minions(arena)
    assert (imp.name, arena.state.groups[0].members) == ("Imp", ["imp", "hero"])
    assert statuses(imp) == {"boosted defense": (1, 1)}
    hp = [arena.idle().foe.hp for _ in range(3)]
    assert hp[0] == 20 > hp[1] > hp[2]
    assert minions(arena) == []


def test_minion_takes_the_techniques_damage_and_never_guards():
    arena = Arena(party=[hero(power=1)]).use("Minion x3", 0, 3, summon=("0", {"place": "@back"}))
    (minion,) = minions(arena)
    assert minion.max_hp - minion.hp == max(0, 1 - minion.defense)
    assert arena.state.groups[0].members == ["hero", minion.id]


@pytest.mark.parametrize(("lifted", "moves"), [(False, 0), (True, 1)])
def test_minion_may_not_summon_unless_the_table_allows(lifted, moves):
    arena = Arena(options={"minions-summon": lifted}).use("Harmless, Minion", 1)
    (minion,) = minions(arena)
    minion.moves = (Move("more", "More", "Harmless, Minion"),)
    with arena.playing() as battle:
        assert len(usable_moves(battle, minion)) == moves


def test_minion_needs_room_in_the_group():
    arena = Arena(options={"group-limit": 2}).use("Harmless, Minion", 1).use("Harmless, Minion", 1)
    assert len(minions(arena)) == 1


def test_minion_is_not_offered_while_the_group_is_full():
    arena = Arena(party=[hero(line="Harmless, Minion")], options={"group-limit": 1})
    arena.round(turn="pass")
    assert arena.asked("turn")[0].options[0].unavailable == "No room for a minion."


def test_minion_cannot_stave_off_defeat():
    arena = Arena(party=[hero(hp=1, statuses=[Status("lingering")])]).use("Harmless, Minion", 1)
    assert arena.idle().state.winner == "enemies"


def test_counter_is_played_for_every_grade_that_makes_it_last():
    user = hero()
    user.skills["athletics"], user.skills["steady"], user.stats["heart"] = 1, 0, 1
    assert Arena(party=[user]).use("Self, Counter", [5], [4]).hero.counter.turns == 2
    user.skills["athletics"], user.stats["heart"] = 2, 2
    assert Arena(party=[user]).use("Self, Counter", [4, 1], [4]).hero.counter.turns == 2


def test_delayed_lands_after_the_situation_that_allowed_it_has_passed():
    arena = Arena(IDLE).use("Delayed, Situational (First round)", 1)
    assert arena.idle(rounds=2).hp == [16]


def test_delayed_keeps_a_trait_whose_condition_held_when_it_was_used():
    arena = Arena(IDLE).use("Delayed, Strong, Conditional (Strong: first round)", 1)
    assert arena.idle(rounds=2).hp == [14]


def test_minion_shares_its_name_with_nobody():
    arena = Arena("Boo: 9 HP, Hidden", IDLE).use("Harmless, Minion (Boo)", 1)
    arena.use("Harmless, Minion (Boo)", 1)
    assert [fighter.name for fighter in (*minions(arena), arena.foe)] == ["Boo 2", "Boo", "Boo #2"]
