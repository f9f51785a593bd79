"""Guard, Superguard and Dodge."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowerpoint.paper_story.combat.blocking import Strike, Threat, best_split, harm
from flowerpoint.paper_story.effects.kit import Kit
from flowerpoint.paper_story.state import Status
from tests.support.arena import NEW, OLD, Arena, hero, statuses

VENOM = "20 HP, Bite 2 (Lingering 2 for 2)"
KOOPA = ["Weakness (Aerial): Flipped"]


def guard(arena, *rolls, **answers):
    return arena.idle(*rolls, defence="guard", **answers)


def test_one_guard_roll_is_divided_over_all_the_strikes():
    arena = Arena("20 HP, Bite 3", "20 HP, Peck 2 x2")
    guard(arena, 3, blocks={"a1-0.0": 1, "a2-0.1": 2})
    assert (arena.hero.hp, len(arena.asked("defence"))) == (16, 1)


def test_the_blocks_come_with_a_preview_and_the_best_split():
    arena = guard(
        Arena("20 HP, Bonk 1 (Aerial)", "20 HP, Club 3", party=[hero(defense=1, traits=KOOPA)]), 2
    )
    (question,) = arena.asked("blocks")
    assert question.bins[0].outcomes == (
        "0 damage, Weakness hit",
        "Superguard! 1 back, and the attack stops",
    )
    assert question.fallback() == {"a1-0.0": 1, "a2-0.0": 1}
    assert (arena.hero.hp, arena.hp, statuses(arena.hero)) == (19, [19, 20], {})


def test_a_weakness_adds_its_damage_after_the_block():
    party = [hero(traits=["Weakness (Fire): Hurt"])]
    arena = Arena("20 HP, Fireball 2 (Fire, Ranged)", "20 HP, Dive 1", party=party)
    assert guard(arena, 2, blocks={"a1-0.0": 2}).hero.hp == 17


def test_a_full_block_stops_a_status_but_defense_alone_does_not():
    assert statuses(guard(Arena(VENOM), 2).hero) == {}
    assert statuses(guard(Arena(VENOM, party=[hero(defense=2)]), 0, 0).hero) == {
        "lingering": (2, 2)
    }


def test_a_melee_superguard_deals_1_piercing_and_stops_the_attack():
    arena = guard(Arena("20 HP, 5 Defense, Peck 1 x3"), 2)
    assert (arena.hero.hp, arena.hp) == (20, [19])


def test_a_ranged_superguard_reflects_the_raw_damage_against_defense():
    arena = guard(Arena("20 HP, 1 Defense, Spit 3 (Ranged)", party=[hero(defense=2)]), 2)
    assert (arena.hero.hp, arena.hp) == (20, [18])


def test_a_superguard_only_negates_an_indirect_area_attack():
    arena = guard(Arena("20 HP, Stomp 1 (Quake)"), 2)
    assert (arena.hero.hp, arena.hp) == (20, [20])


def test_contact_cannot_be_guarded_but_fires_on_a_blocked_strike():
    arena = guard(Arena("20 HP, Bite 2", party=[hero(traits=["Contact 2"])]), 2)
    assert (arena.hero.hp, arena.hp) == (20, [18])
    assert Arena("20 HP, Contact 1").use("", 1).asked("defence") == []


@pytest.mark.parametrize(("edition", "hp"), [(OLD, 18), (NEW, 14)])
def test_a_dodge_avoids_an_attacker_or_a_strike(edition, hp):
    arena = Arena("20 HP, Toss 2 x2", "20 HP, Toss 2 x2", "20 HP, Toss 1 x2", edition=edition)
    assert arena.idle(4, defence="dodge").hero.hp == hp


def test_a_dodge_needs_a_great_and_avoids_contact_and_statuses():
    party = [hero(traits=["Contact 1"])]
    arena = Arena(VENOM, party=party).idle(3, defence="dodge")
    assert (arena.hero.hp, arena.hp, statuses(arena.hero)) == (20, [20], {})
    assert Arena("20 HP, Bite 2").idle(2, defence="dodge").hero.hp == 18


def test_the_gm_may_rule_an_attack_undodgeable():
    arena = Arena("20 HP, Bite 2").idle(3, defence="dodge", target=("hero", {"undodgeable": True}))
    assert arena.hero.hp == 18


def test_a_badge_allows_a_dodge_and_then_a_guard():
    party = [hero(kit=Kit(badges=("pretty-lucky",)))]
    arena = Arena("20 HP, Bite 9", "20 HP, Nip 2", party=party).idle(3, 1, defence="both")
    assert arena.hero.hp == 19


@pytest.mark.parametrize(("damage", "advice"), [(1, "guard"), (15, "dodge")])
def test_the_default_is_the_better_defence_and_the_hints_compare_them(damage, advice):
    (question,) = Arena(f"20 HP, Bite {damage}").idle().asked("defence")
    assert question.default == advice
    assert all(f"of {damage} damage" in option.hint for option in question.options[:2])
    assert question.notes == [f"A's Bite: {damage} damage."]


def test_friendly_fire_uses_the_rounds_one_roll():
    arena = Arena("20 HP, Bite 3", party=[hero(), hero("Ally")])
    arena.use("Ranged", 0, 4, by=arena.party[1], on=arena.hero, defence="guard")
    assert (arena.hero.hp, arena.party[1].hp) == (20, 18)
    assert arena.idle().hero.hp == 18


def test_points_on_an_attack_that_fizzles_go_to_the_next():
    arena = Arena("20 HP, Blast 1 (All, Ranged)", "1 HP, Bite 2", "20 HP, Bite 3")
    assert guard(arena, 2, blocks={"a2-0.0": 2}).hero.hp == 18


def test_a_declared_attack_fizzles_if_its_target_is_down():
    arena = Arena("20 HP, Bite 3", "20 HP, Bite 3", party=[hero(hp=1), hero("Ally")])
    assert arena.idle().party[1].hp == 20


def test_the_helpless_do_not_defend():
    arena = Arena("20 HP, Bite 3", party=[hero(statuses=[Status("stunned", 6, 2)])])
    assert (arena.idle().hero.hp, arena.asked("defence")) == (17, [])


def test_being_dazed_in_mid_volley_forfeits_the_points():
    arena = Arena("20 HP, Sing (Daze 3 for 3)", "20 HP, Bite 2")
    assert guard(arena, 2, 0, 0).hero.hp == 18


def test_an_enemys_statuses_change_the_dice_rolled_against_it():
    arena = Arena("20 HP, Bite 3")
    arena.foe.statuses.append(Status("disoriented", 2, 3))
    assert guard(arena, [4] + [2] * 9).hero.hp == 18


@pytest.mark.parametrize(("edition", "defending"), [(OLD, None), (NEW, 2)])
def test_defending_adds_defense_until_the_round_ends_or_the_defenders_own_turn(edition, defending):
    arena = Arena("20 HP, Spit 5 (Ranged)", party=[hero(), hero("Second")], edition=edition)
    second = arena.party[1]
    arena.round(2, turn=["pass", "defend", ""], target="second")
    assert second.hp == 19
    arena.until(lambda: arena.fight.turn == "hero")
    assert second.defending == defending
    arena.until(lambda: arena.fight.turn == "second", passing=True)
    assert second.defending is None


strikes = st.builds(
    Strike,
    st.integers(0, 3),
    st.integers(1, 2),
    st.integers(0, 2),
    st.booleans(),
    st.integers(0, 2),
)
threats = st.builds(Threat, st.lists(strikes, max_size=3).map(tuple), st.booleans())


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(threats, min_size=1, max_size=2), st.integers(0, 6))
def test_no_split_beats_the_one_filled_in(volley, points):
    least, split = best_split(tuple(volley), points)
    each = (list(product(*(range(s.damage + 2) for s in threat.strikes))) for threat in volley)
    ways = (way for way in product(*each) if sum(map(sum, way)) <= points)
    assert least == min(sum(map(harm, volley, way)) for way in ways)
    assert sum(map(sum, split)) <= points
    assert least == sum(map(harm, volley, split))


def test_the_split_skips_a_heavy_first_strike_to_superguard_the_second():
    combo = Threat((Strike(3, back=1), Strike(0, back=1), Strike(3, back=1)))
    assert best_split((combo,), 1)[1] == ((0, 1, 0),)


def test_a_point_spent_on_a_superguard_counts_towards_a_full_block():
    arena = Arena("20 HP, Rumble 1 x2 (Quake, Lingering 2 for 2)", party=[hero(defense=1)])
    assert (statuses(guard(arena, 1).hero), arena.hp) == ({}, [20])


def test_the_preview_of_a_reflected_shot_promises_no_interruption():
    arena = guard(Arena("20 HP, 5 Defense, Spit 1 x2 (Ranged)"), 2)
    assert arena.asked("blocks")[0].bins[0].outcomes[-1] == "Superguard! 1 reflected"
    assert (arena.hero.hp, arena.hp) == (19, [20])


def test_a_huge_attack_makes_no_huge_question():
    arena = guard(Arena("20 HP, Crush 999 x2 (Lingering 99 for 99)"), 2)
    assert [len(each.outcomes) for each in arena.asked("blocks")[0].bins] == [3, 3]
