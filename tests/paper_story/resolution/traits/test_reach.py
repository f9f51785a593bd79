"""The [Approach] and [Target] traits. The hero has 2 Power, so a Nice hit deals 4."""

import pytest

from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.resolution.menu import prospect
from flowerpoint.paper_story.state import Move
from tests.support.arena import EDITIONS, NEW, OLD, Arena, hero, statuses

GROUND, FLIER, HOVER = "20 HP", "20 HP, Fly", "20 HP, Hover"
SPIKY = "20 HP, Contact 1"


def reachable(arena, line):
    with arena.playing() as battle:
        return "".join(f.name for f in prospect(battle, arena.hero, Move("m", "M", line)).aims)


def party():
    return [hero(), hero("Ally")]


def test_melee_reaches_the_first_foe_on_the_ground_in_each_group():
    arena = Arena(FLIER, HOVER, GROUND, GROUND)
    assert reachable(arena, "") == "B"
    join(arena.state, arena.foes[3], "second")
    assert reachable(arena, "") == "BD"


def test_the_fallen_and_the_burrowed_do_not_block():
    arena = Arena("1 HP", GROUND, GROUND).use("", 0)
    arena.use("Harmless, Secure (Burrowed)", 1, on=arena.foes[1])
    assert reachable(arena, "") == "BC"


@pytest.mark.parametrize("height", ["flying", "hover"])
def test_somebody_in_the_air_strikes_anywhere(height):
    assert reachable(Arena(GROUND, GROUND, FLIER, party=[hero(height=height)]), "") == "ABC"


def test_a_melee_attack_ends_elevation_unless_it_has_reach():
    arena = Arena(party=[hero(height="elevated")]).use("Reach", 1)
    assert arena.hero.height == "elevated"
    assert arena.use("", 1).hero.height == "ground"


def test_a_carrier_and_its_passenger_shield_each_other():
    arena = Arena(GROUND, GROUND)
    arena.foes[1].carrier = arena.foe.id
    assert [reachable(arena, line) for line in ("Selective", "Aerial", "Ranged")] == [
        "A",
        "B",
        "AB",
    ]


def test_aerial_strikes_anybody_and_grounds_a_flier():
    arena = Arena(GROUND, FLIER)
    arena.use("Aerial", 1, on=arena.foes[1])
    assert (arena.hp, arena.foes[1].height) == ([20, 16], "ground")


@pytest.mark.parametrize(("grade", "hp"), [(0, 20), (1, 17), (2, 14)])
def test_aerial_plummet_adds_power_and_a_grade_and_always_lands(grade, hp):
    arena = Arena(party=[hero(height="flying")]).use("Aerial", grade, ticks={"plummet": True})
    assert (arena.foe.hp, arena.hero.height) == (hp, "ground")


def test_all_hits_friend_and_foe_but_not_the_user():
    arena = Arena(GROUND, FLIER, party=party()).use("All", 1)
    assert (arena.hp, [f.hp for f in arena.party]) == ([16, 16], [20, 16])


def test_allies_affects_every_ally_but_not_the_user():
    arena = Arena(party=[*party(), hero("Third")]).use("Allies, Harmless, Hearty", 2)
    assert [f.hp for f in arena.party] == [20, 22, 22]


def test_group_hits_one_whole_group_at_any_height():
    arena = Arena(GROUND, FLIER, GROUND)
    join(arena.state, arena.foes[2], "second")
    assert arena.use("Group", 1).hp == [16, 16, 20]


@pytest.mark.parametrize(("include", "hp"), [(True, 21), (False, 20)])
def test_group_on_ones_own_side_may_leave_the_user_out(include, hp):
    arena = Arena(party=party()).use("Group, Harmless, Hearty", 1, ticks={"include-self": include})
    assert [f.hp for f in arena.party] == [hp, 21]


def test_indirect_avoids_contact():
    assert Arena(SPIKY).use("", 1).hero.hp == 19
    assert Arena(SPIKY).use("Indirect", 1).hero.hp == 20


def test_others_is_only_for_an_ally():
    arena = Arena(party=party())
    assert reachable(arena, "Others, Harmless, Hearty") == "Ally"
    assert arena.use("Others, Harmless, Hearty", 1).party[1].hp == 21


def test_overrun_hits_everybody_at_one_height_until_it_is_stopped():
    assert Arena(GROUND, FLIER, HOVER).use("Overrun", 1).hp == [16, 20, 16]
    assert Arena(GROUND, SPIKY, GROUND).use("Overrun", 1).hp == [16, 16, 20]


def test_quake_hits_whoever_touches_ground_or_ceiling_as_earth():
    arena = Arena(SPIKY, HOVER, FLIER, "20 HP, Elevation", "20 HP, Immune (Earth)").use("Quake", 1)
    assert (arena.hp, arena.hero.hp) == ([16, 20, 20, 16, 20], 20)


def test_ranged_hits_anybody_without_contact():
    arena = Arena(GROUND, f"{FLIER}, Contact 1")
    arena.use("Ranged", 1, on=arena.foes[1])
    assert (arena.hp, arena.hero.hp, arena.foes[1].height) == ([20, 16], 20, "flying")


def test_reach_hits_the_first_foe_at_either_height_and_still_touches():
    arena = Arena(GROUND, f"{FLIER}, Contact 1", GROUND, FLIER)
    assert reachable(arena, "Reach") == "AB"
    assert (arena.use("Reach", 1, on=arena.foes[1]).hp, arena.hero.hp) == ([20, 16, 20, 20], 19)


@pytest.mark.parametrize(("edition", "ally_hp"), [(OLD, 20), (NEW, 22)])
def test_safe_spares_allies_everything_or_only_the_harm(edition, ally_hp):
    arena = Arena(party=party(), edition=edition).use("All, Safe, Hearty, Daze", 1, 1)
    assert (arena.party[1].hp, statuses(arena.party[1])) == (ally_hp, {})
    assert "dazed" in statuses(arena.foe)


def test_selective_ignores_blocking_but_not_height():
    arena = Arena(GROUND, FLIER, GROUND)
    assert reachable(arena, "Selective") == "AC"
    assert arena.use("Selective", 1, on=arena.foes[2]).hp == [20, 20, 16]


@pytest.mark.parametrize("edition", EDITIONS)
def test_self_damage_cannot_be_resisted(edition):
    user = hero(defense=5, traits=["Immune (Fire)"])
    arena = Arena(party=[user], edition=edition).use("Self, Element (Fire), Boost (Attack)", 1, 1)
    assert (user.hp, statuses(user), arena.hp) == (16, {"boosted attack": (1, 1)}, [20])


def test_underfoot_hits_only_those_on_the_ground():
    arena = Arena(SPIKY, HOVER, "20 HP, Elevation", GROUND).use("Underfoot", 1)
    assert (arena.hp, arena.hero.hp) == ([16, 20, 20, 16], 20)


def test_an_area_attack_hits_everybody_before_any_contact_answers():
    arena = Arena(SPIKY, SPIKY, GROUND).use("Group, Daze", 1)
    assert (arena.hp, arena.hero.hp, statuses(arena.foes[2])) == ([16, 16, 16], 18, {})


def test_the_gm_may_force_a_target_out_of_reach():
    arena = Arena(GROUND, FLIER)
    arena.use("", 1, on=arena.foes[1])
    assert arena.option("target", "b").unavailable == "Out of reach in the air."
    assert arena.hp == [20, 16]


def test_going_back_costs_nothing():
    arena = Arena().use("Strong", fp=2, target="@back")
    assert (arena.spent, arena.hero.fp, arena.hp) == ("nothing", 20, [20])


def test_a_passenger_comes_down_with_a_carrier_that_is_grounded_or_ko():
    for carrier, line in ((FLIER, "Ranged, Launch"), ("1 HP, Fly", "Ranged")):
        arena = Arena(carrier, GROUND)
        arena.foes[1].carrier, arena.foes[1].height = arena.foe.id, "flying"
        arena.use(line, *[1] * len(line.split()))
        assert arena.foes[1].height == "ground"


def test_homing_goes_past_a_targets_own_copies_but_nobody_else():
    arena = Arena(GROUND, GROUND, GROUND)
    arena.foe.role, arena.foe.master = "clone", "c"
    assert [reachable(arena, line) for line in ("", "Homing")] == ["A", "AC"]


def test_the_log_names_everybody_in_sight_that_it_is_used_on():
    arena = Arena(GROUND, FLIER, GROUND, f"{GROUND}, Hidden").use("Overrun", 1)
    assert arena.told("action")[0].text == "Hero uses Test on A and C."
