"""The 13 Statuses, their timers and the Steady reaction."""

import pytest

from flowerpoint.kernel.decisions import GM
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.combat.statuses import inflict
from flowerpoint.paper_story.combat.timers import pass_minute
from flowerpoint.paper_story.state import Dose, Move, Status
from tests.support.arena import NEW, OLD, Arena, faces, hero, statuses

BITER = "20 HP, Bite 3"


def suffering(*afflictions, **more):
    return [hero(statuses=list(afflictions), **more)]


def give(arena, fighter, *doses, rolls=(), **how):
    with arena.playing(*rolls) as battle:
        inflict(battle, fighter, doses, **how)
    return statuses(fighter)


def test_lingering_hurts_and_fades_as_its_holders_turn_ends():
    arena = Arena(party=suffering(Status("lingering", 3, 3), hp=10, defense=5)).idle()
    assert (arena.hero.hp, statuses(arena.hero)) == (7, {"lingering": (2, 2)})
    assert (arena.idle(rounds=2).hero.hp, statuses(arena.hero)) == (4, {})


def test_a_status_gained_in_ones_own_turn_is_not_shortened_by_it():
    arena = Arena(party=[hero(line="Self, Harmless, Boost (Attack)")]).round(1)
    assert statuses(arena.hero) == {"boosted attack": (1, 1)}
    assert statuses(arena.idle().hero) == {}


def test_a_protective_status_counts_the_other_sides_phases():
    arena = Arena("20 HP, Spit 3 (Ranged)", party=[hero(), hero("Late")])
    late = arena.party[1]
    arena.use("Harmless, Secure", 1, on=late).idle(target="late")
    assert (late.hp, statuses(late)) == (20, {})


def test_the_same_status_twice_keeps_both_timers_and_the_higher_level():
    arena = Arena()
    give(arena, arena.hero, Dose("boosted", 1, 3, "attack"), Dose("boosted", 3, 1, "attack"))
    assert arena.use("", 0).hp == [15]
    assert statuses(arena.idle().hero) == {"boosted attack": (1, 2)}


def test_steady_takes_a_level_and_a_turn_for_each_grade():
    arena = Arena()
    assert give(arena, arena.hero, Dose("lingering", 5, 5), rolls=[2]) == {"lingering": (3, 3)}
    assert "dazed" not in give(arena, arena.hero, Dose("dazed", 5, 2), rolls=[2])


@pytest.mark.parametrize(("edition", "rolls"), [(OLD, [1, 1]), (NEW, [1])])
def test_steady_is_rolled_for_each_status_or_once_for_all(edition, rolls):
    arena = Arena(edition=edition)
    found = give(arena, arena.hero, Dose("confused", 2, 2), Dose("lingering", 1, 3), rolls=rolls)
    assert found == {"confused": (1, 1), "lingering": (1, 2)}


def test_resist_adds_steady_dice():
    arena = Arena(party=[hero(traits=["2 Resist (Poison)"])])
    assert give(arena, arena.hero, Dose("lingering", tags=("poison",)), rolls=[faces(1, 10)]) == {}


@pytest.mark.parametrize(
    ("edition", "rolls", "hp", "left"), [(OLD, [], 15, 2), (NEW, [faces(1, 9)], 16, 1)]
)
def test_a_weakness_denies_steady_and_resist_unless_the_edition_ranks_resist_higher(
    edition, rolls, hp, left
):
    party = [hero(traits=["Weakness (Fire): Hurt", "1 Resist (Fire)"])]
    arena = Arena("20 HP, Scorch 3 (Fire, Confuse 2 for 2)", party=party, edition=edition).idle(
        *rolls
    )
    assert (arena.hero.hp, statuses(arena.hero)) == (hp, {"confused": (left, left)})


def test_immunity_to_a_status_does_not_stop_the_strike_and_survives_piercing():
    arena = Arena("20 HP, Immune (Poison)").use("Piercing, Lingering (Poison), Confuse", 1, 1)
    assert (arena.hp, statuses(arena.foe)) == ([16], {"confused": (1, 1)})


def test_a_boss_takes_a_discount_in_place_of_steady():
    arena = Arena()
    arena.foe.resolve = 1
    assert give(arena, arena.foe, Dose("stunned", 3, 2), Dose("dazed")) == {"stunned": (2, 1)}


def test_a_ko_clears_statuses_unless_the_table_keeps_them():
    for keeps in (False, True):
        party = [*suffering(Status("lingering", 5, 3), hp=1), hero("Ally")]
        arena = Arena(party=party, options={"ko-keeps-statuses": keeps}).idle()
        assert (arena.hero.ko, bool(arena.hero.statuses)) == (True, keeps)


@pytest.mark.parametrize(("face", "hp"), [(3, 20), (4, 17)])
def test_stunned_must_roll_over_its_level(face, hp):
    arena = Arena(BITER)
    arena.foe.statuses.append(Status("stunned", 3, 2))
    assert arena.idle([face]).hero.hp == hp


def test_a_stunned_hero_can_only_steady_and_does_not_defend():
    arena = Arena(BITER, party=suffering(Status("stunned", 2, 3))).round([1], 0)
    offered = [o.id for o in arena.asked("turn")[0].options if not (o.unavailable or o.manual)]
    assert (offered, arena.asked("defence"), arena.hero.hp) == (["steady", "pass"], [], 17)


def test_try_again_rerolls_an_enemys_status_die_in_the_new_edition():
    arena = Arena(BITER, party=[hero(sp=5)], edition=NEW)
    arena.foe.statuses.append(Status("stunned", 3, 2))
    assert (arena.idle([6], [1], try_again="yes").hero.hp, arena.hero.sp) == (20, 0)


def test_a_dazed_enemy_wakes_on_a_strike_that_reaches_the_level():
    arena = Arena()
    arena.foe.statuses.append(Status("dazed", 3, 5))
    assert statuses(arena.use("Multi-Strike", 1).foe) == {"dazed": (3, 5)}
    assert statuses(arena.use("", 1).foe) == {}


@pytest.mark.parametrize(("grade", "left"), [(1, {"dazed": (2, 2)}), (2, {})])
def test_a_dazed_hero_wakes_on_a_steady_check_when_hurt(grade, left):
    assert statuses(Arena(BITER, party=suffering(Status("dazed", 2, 3))).idle(grade).hero) == left


def test_a_confused_enemy_turns_on_an_ally_or_wastes_its_turn():
    arena = Arena(BITER, "20 HP", "20 HP")
    arena.foe.statuses.append(Status("confused", 3, 2))
    assert (arena.idle([3], [6]).hp, arena.hero.hp) == ([20, 20, 17], 20)
    alone = Arena(BITER)
    alone.foe.statuses.append(Status("confused", 6, 2))
    assert (alone.idle().hp, alone.hero.hp) == ([20], 20)


def test_the_gm_chooses_for_a_confused_hero():
    arena = Arena(party=[*suffering(Status("confused", 6, 2)), hero("Ally")]).idle(1)
    assert (arena.asked("direct")[0].who, arena.party[1].hp) == (GM, 16)


@pytest.mark.parametrize(("grade", "hp"), [(1, ([20, 17], 20)), (0, ([20, 20], 17))])
def test_a_charmed_enemy_is_directed_by_a_charmer_who_persuades_it(grade, hp):
    arena = Arena(BITER, "20 HP")
    arena.foe.statuses.append(Status("charmed", 2, 2, source="hero"))
    assert (arena.idle(faces(grade, 10)).hp, arena.hero.hp) == hp


@pytest.mark.parametrize(("rolls", "hp"), [([2], 20), ([1, 1], 16)])
def test_a_charmed_hero_needs_a_steady_grade_for_each_level(rolls, hp):
    party = [*suffering(Status("charmed", 2, 2, source="a")), hero("Ally")]
    assert Arena(party=party).idle(*rolls).party[1].hp == hp


def test_provoked_must_attack_its_subject_if_it_can():
    arena = Arena("20 HP, Stomp 1 (Group), Spit 3 (Ranged)", party=[hero(), hero("Tank")])
    arena.foe.statuses.append(Status("provoked", 4, 2, "tank"))
    assert [f.hp for f in arena.idle([4]).party] == [20, 17]
    assert [f.hp for f in arena.idle([5]).party] == [19, 16]


def test_provoked_acts_freely_when_its_subject_is_out_of_reach():
    arena = Arena(BITER, party=[hero(), hero("Tank")])
    arena.foe.statuses.append(Status("provoked", 4, 2, "tank"))
    assert arena.idle().hero.hp == 17


@pytest.mark.parametrize(("rolls", "hp", "fp"), [([[3], 1], 14, 17), ([[2], 1], 16, 20)])
def test_disarmed_is_rolled_before_paying_and_bars_only_that_kind_of_attack(rolls, hp, fp):
    (user,) = party = suffering(Status("disarmed", 2, 2, "jump"))
    user.moves = (Move("hop", "Hop", "Aerial, Strong", 3), *user.moves)
    assert (Arena(party=party).round(*rolls).hp, user.fp) == ([hp], fp)


def test_disoriented_takes_dice():
    assert Arena(party=suffering(Status("disoriented", 6, 2))).use("", [4, 2]).hp == [16]


def test_hustled_gives_actions_that_each_need_a_grade_more():
    arena = Arena(party=suffering(Status("hustled", 2, 1))).round(1, 1, 1)
    assert [event.amount for event in arena.told("damage")] == [4, 2]


def test_hustle_gained_in_a_turn_waits_for_the_next():
    arena = Arena(party=[hero(line="Self, Harmless, Hustle")]).round(1)
    assert arena.until(lambda: arena.fight.turn == "hero").fight.actions == 2


def test_secure_ends_with_an_attack_or_a_weakness():
    assert statuses(Arena(party=suffering(Status("secure"))).use("", 1).hero) == {}
    arena = Arena("20 HP, Weakness (Fire): Hurt")
    arena.foe.statuses.append(Status("secure", 1, 3))
    assert (arena.use("Element (Fire)", 1).hp, statuses(arena.foe)) == ([14], {})


@pytest.mark.parametrize(("edition", "hp"), [(OLD, 20), (NEW, 16)])
def test_a_quake_gets_past_a_burrow_in_the_new_edition(edition, hp):
    arena = Arena(edition=edition)
    arena.foe.statuses.append(Status("secure", 1, 3, tags=("burrowed",)))
    assert arena.use("Quake", 1).hp == [hp]


@pytest.mark.parametrize(("edition", "hp"), [(OLD, 14), (NEW, 16)])
def test_tutored_helps_only_innate_techniques_in_the_new_edition(edition, hp):
    arena = Arena(party=suffering(Status("tutored", 1, 2, "Strong")), edition=edition)
    assert arena.use(Move("m", "M", source="gear"), 1).hp == [hp]


def test_weakened_defense_stops_at_0_and_attack_does_not():
    arena = Arena("20 HP, 1 Defense", party=suffering(Status("weakened", 1, 2, "attack")))
    arena.foe.statuses.append(Status("weakened", 5, 2, "defense"))
    assert arena.use("", 1).hp == [17]


def test_a_pack_may_add_a_status():
    pack = {"game": "paper-story", "statuses": {"soggy": {"attack": -1, "hp": -2}}}
    arena = Arena(BITER, packs=[read_pack(pack, "wet.toml")])
    give(arena, arena.foe, Dose("Soggy", 2, 1))
    assert (arena.idle().hero.hp, arena.hp, statuses(arena.foe)) == (19, [16], {})


def test_outside_a_fight_a_minute_is_a_turn():
    arena = Arena(party=suffering(Status("lingering", 2, 2), Status("secure")))
    arena.state.fight = None
    with arena.playing() as battle:
        pass_minute(battle, arena.hero)
    assert (arena.hero.hp, statuses(arena.hero)) == (18, {"lingering": (1, 1)})


def test_provoked_is_free_once_its_subject_is_down():
    party = suffering(Status("provoked", 6, 2, "a"), Status("hustled", 1, 2))
    assert Arena("1 HP", "20 HP", party=party).round(1, 2).hp == [0, 16]


def test_a_weakness_to_an_effect_alone_gets_past_secure():
    arena = Arena("20 HP, Weakness (Fear)")
    arena.foe.statuses.append(Status("secure", 1, 3))
    assert statuses(arena.use("Harmless, Fear", 1).foe) == {"stunned": (1, 1)}
