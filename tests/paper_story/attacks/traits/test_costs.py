"""What a Technique costs, demands and risks."""

from dataclasses import replace

import pytest

from flowerpoint.paper_story.attacks.available import available_move
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.schema.kit import Carried, GearDesign, Kit
from flowerpoint.paper_story.state.model import Move, Status
from tests.support.paper import DUMMY, NEW, OLD, Scene, hero, statuses

IDLE = "40 HP"


def refusal(scene, line, fp=0):
    with scene.playing() as battle:
        return available_move(battle, scene.hero, Move("test", "Test", line, fp)).unavailable


def test_fp_is_paid_even_on_a_miss():
    scene = Scene(DUMMY).use("Unwieldy", 0, fp=3)
    assert (scene.hero.fp, scene.hp, refusal(scene, "", 18)) == (17, [20], "Needs 18 FP.")


def test_the_gm_may_set_the_cost_and_the_grades():
    ticks = {"cost": 1, "primary-grade": "1", "secondary-grade": "2"}
    scene = Scene(DUMMY).use("Daze x2", fp=5, ticks=ticks)
    assert (scene.hero.fp, scene.hp, statuses(scene.foe)) == (19, [16], {"dazed": (2, 2)})
    assert scene.told("edit")[0].text == "The GM sets the Primary Check to Nice."


@pytest.mark.parametrize(("pool", "left"), [("HP", 17), ("SP", 2), ("Coins", 5)])
def test_alternative_pays_in_something_else(pool, left):
    user = Scene(hero(sp=5, coins=20), DUMMY).use(f"Alternative ({pool})", 1, fp=3).hero
    assert (getattr(user, pool.lower()), user.fp) == (left, 20)


def test_alternative_in_hp_must_leave_1_unless_the_table_lifts_that():
    assert refusal(Scene(DUMMY), "Alternative (HP)", 20) == "Needs 20 HP to spare."
    assert (
        Scene(DUMMY, rulebook=open_rulebook(OLD, options={"pay-last-hp": True}))
        .use("Alternative (HP)", 1, fp=20)
        .hero.ko
    )


def test_alt_cost_in_sp_banks_none():
    assert Scene(hero(sp=3), DUMMY, edition=NEW).use("Alt-Cost (SP)", 4, fp=1).hero.sp == 2


def test_blowback_costs_half_the_raw_damage_and_shares_the_secondary():
    scene = Scene(hero(attack=1, defense=9), "20 HP, 3 Defense")
    scene.use("Blowback, Confuse x3", 1, 3, 1)
    assert (scene.hp, scene.hero.hp, statuses(scene.hero)) == ([17], 17, {"confused": (2, 2)})


def test_blowback_undoes_neither_the_daze_nor_the_counter_that_came_with_it():
    assert statuses(Scene(DUMMY).use("Blowback, Daze x2", 1, 2, 0).hero) == {"dazed": (2, 2)}
    user = Scene(DUMMY, edition=NEW).use("Blowback, Counter", 1).hero
    assert (user.hp, user.counter.turns) == (18, 1)


def test_blowback_goes_by_the_worst_hit_target_and_spares_a_miss():
    assert Scene("20 HP", "20 HP").use("Blowback, Group, Multi-Strike", 1).hero.hp == 18
    assert Scene(DUMMY).use("Blowback, Unwieldy", 0).hero.hp == 20


@pytest.mark.parametrize(("edition", "hp"), [(OLD, 22), (NEW, 23)])
def test_drain_heals_by_each_editions_measure(edition, hp):
    assert Scene("20 HP", "20 HP", edition=edition).use("Group, Drain", 1).hero.hp == hp


def test_drain_counts_no_overkill_and_comes_before_blowback():
    assert Scene("1 HP").use("Drain x3", 1).hero.hp == 21
    assert not Scene(hero(hp=1), DUMMY).use("Drain, Blowback", 1).hero.ko


@pytest.mark.parametrize(("grade", "hp"), [(0, 20), (1, 16)])
def test_commitment_is_all_or_nothing(grade, hp):
    assert Scene(DUMMY).use("Commitment", grade).hp == [hp]


def test_commitment_on_the_secondary_check():
    assert statuses(Scene(DUMMY).use("Daze x3, Commitment (Secondary)", 1, 2).foe) == {}


def test_conditional_is_tested_for_each_target():
    scene = Scene("20 HP, 3 Defense", "20 HP, 3 Defense, Fly")
    assert scene.use("Group, Piercing, Conditional (Piercing: target airborne)", 1).hp == [19, 16]


def test_conditional_is_tested_before_the_strike():
    scene = Scene(DUMMY).use("Daze, Conditional (Daze: target at full HP)", 1, 1)
    assert statuses(scene.foe) == {"dazed": (1, 1)}


@pytest.mark.parametrize(("answer", "hp"), [("yes", 14), ("no", 16)])
def test_conditional_asks_the_gm_what_it_cannot_test(answer, hp):
    assert Scene(DUMMY).use(
        "Strong, Conditional (Strong: at night)", 1, circumstance=answer
    ).hp == [hp]


def test_situational_bars_the_technique_outside_its_situation():
    line = "Situational (While airborne)"
    assert refusal(Scene(DUMMY), line) == "Only: While airborne."
    assert Scene(hero(height="flying"), DUMMY).use(line, 1).hp == [16]


def test_situational_asks_the_gm_before_anything_is_paid():
    scene = Scene(DUMMY).use("Situational (While it snows)", fp=2, circumstance="no")
    assert (scene.spent, scene.hero.fp, scene.hp) == ("nothing", 20, [20])


@pytest.mark.parametrize(("edition", "why"), [(OLD, "Helpless."), (NEW, "")])
def test_situational_may_work_while_helpless_in_the_new_edition(edition, why):
    scene = Scene(hero(statuses=[Status("dazed")]), DUMMY, edition=edition)
    assert refusal(scene, "Situational (While Dazed)") == why


@pytest.mark.parametrize(
    ("plight", "situation", "why"),
    [
        (Status("dazed", tags=("sleep",)), "while sleeping", ""),
        (Status("stunned", 6, tags=("flipped",)), "while flipped over", ""),
        (Status("dazed"), "while flipped over", "Helpless."),
        (Status("dazed", tags=("sleep",)), "target asleep", "Helpless."),
    ],
)
def test_situational_works_in_the_plight_that_it_names(plight, situation, why):
    scene = Scene(hero(statuses=[plight]), DUMMY, edition=NEW)
    assert refusal(scene, f"Situational (Uncommon: {situation})") == why


@pytest.mark.parametrize(("answer", "rolls", "hp"), [("yes", [1], 16), ("no", [], 20)])
def test_limitation_is_put_to_the_gm(answer, rolls, hp):
    assert Scene(DUMMY, edition=NEW).use(
        "Limitation (must shout)", *rolls, circumstance=answer
    ).hp == [hp]


def test_cooldown_bars_it_for_whole_turns_after_this_one():
    scene = Scene(hero(move="Cooldown x2"), IDLE)
    hp = [scene.round(*rolls).foe.hp for rolls in ([1], [], [], [1])]
    assert hp == [36, 36, 36, 32]


@pytest.mark.parametrize(("edition", "left"), [(OLD, {}), (NEW, {"attack": 1})])
def test_cooldown_counts_idle_turns_only_in_the_old_edition(edition, left):
    scene = Scene(hero(move="Cooldown, Exhausting"), IDLE, edition=edition)
    assert scene.round(1).round().hero.cooldowns == left


def test_exhausting_costs_turns_but_not_reactions():
    scene = Scene(hero(move="Exhausting x2"), "40 HP, Bite 2")
    hp = [scene.round(*rolls, defence="guard").foe.hp for rolls in ([1, 2], [2], [2], [1, 2])]
    assert (hp, scene.hero.hp) == ([36, 36, 36, 32], 20)


@pytest.mark.parametrize(("grade", "dazed"), [(1, False), (2, True)])
def test_lacking_needs_more_grades_for_one_trait(grade, dazed):
    found = statuses(Scene(DUMMY).use("Harmless, Lingering, Daze, Lacking (Daze)", grade).foe)
    assert ("lingering" in found, "dazed" in found) == (True, dazed)


@pytest.mark.parametrize(("grade", "hp"), [(1, 19), (2, 16)])
def test_lacking_on_a_trait_of_the_primary_check(grade, hp):
    assert Scene("20 HP, 3 Defense").use("Piercing, Lacking (Piercing) x2", grade).hp == [hp]


def test_penalty_cannot_be_resisted_and_follows_a_miss():
    user = hero("Mario", "Immune (Daze)")
    Scene(user, DUMMY).use("Unwieldy, Penalty (Daze 1 for 3)", 0)
    assert statuses(user) == {"dazed": (1, 3)}


def test_side_effect_helps_the_target_first_whatever_is_rolled():
    line = "Side-Effect (Boost (Defense) 3 for 1)"
    assert Scene(DUMMY).use(line, 1).hp == [19]
    assert statuses(Scene(DUMMY).use(f"{line}, Unwieldy", 0).foe) == {"boosted defense": (3, 1)}


def test_simple_adds_grades_and_may_need_no_roll():
    assert Scene(DUMMY).use("Multi-Strike (2, 1, 1), Simple", 0).hp == [17]
    assert Scene(DUMMY).use("Simple").hp == [16]
    assert Scene(DUMMY).use("Simple", 3, ticks={"roll-anyway": True}).hero.sp == 1


@pytest.mark.parametrize(("grade", "hp"), [(1, 20), (2, 18), (3, 16)])
def test_unwieldy_needs_more_grades(grade, hp):
    assert Scene(DUMMY).use("Unwieldy x2", grade).hp == [hp]


def test_variant_rolls_another_skill():
    user = hero()
    user.skills = user.skills | {"magic": 2}
    assert Scene(user, DUMMY).use("Variant (Magic)", [4, 2]).hp == [16]


def test_tool_needs_its_gear_and_keeps_a_distance():
    scene = Scene("20 HP, Contact 1")
    assert refusal(scene, "Tool") == "Needs its Tool in hand."
    scene.hero.kit = Kit(inventory=(Carried("gear", "mallet", "Mallet", design=GearDesign()),))
    assert (refusal(scene, "Tool"), scene.use("Tool", 1).hp, scene.hero.hp) == ("", [16], 20)


def test_team_fails_if_anybody_does():
    assert Scene(hero(), hero("Ally"), DUMMY).use("Team", 3, 0).hp == [20]
    assert refusal(Scene(DUMMY), "Team") == "Needs 1 ally able to help."


def test_team_lends_an_allys_result_and_the_sp_goes_to_them():
    scene = Scene(hero(), hero("Ally"), DUMMY).use("Team, Daze x3", 1, 3)
    assert (scene.hp, statuses(scene.foe)) == ([16], {"dazed": (3, 3)})
    assert [f.sp for f in scene.party] == [0, 1]


def test_team_may_leave_the_primary_check_to_the_user():
    assert Scene(hero(), hero("Ally"), DUMMY).use("Team", 1, 1, 0, team="roll").hp == [18]


@pytest.mark.parametrize(("face", "hp", "exhausted"), [(3, 14, 0), (4, 16, 1)])
def test_coin_toss_uses_one_slot(face, hp, exhausted):
    scene = Scene(DUMMY).use("Coin Toss + Heads Slot (Strong) + Tails Slot (Exhausting)", [face], 1)
    assert (scene.hp, scene.hero.exhausted) == ([hp], exhausted)


@pytest.mark.parametrize(("face", "hp"), [(5, 16), (6, 12)])
def test_lucky_hit_comes_up_on_a_6(face, hp):
    assert Scene(DUMMY).use("Lucky Hit (Strong x2)", [face], 1).hp == [hp]


@pytest.mark.parametrize(("face", "hp"), [(1, 18), (2, 16), (6, 14)])
def test_fumble_comes_up_on_a_1_of_the_die_that_it_shares(face, hp):
    assert Scene(DUMMY).use("Fumble (Weak), Lucky Hit (Strong)", [face], 1).hp == [hp]


@pytest.mark.parametrize(("face", "hp"), [(1, (16, 20)), (2, (20, 14)), (3, (20, 16))])
def test_roulette_may_change_even_the_target(face, hp):
    line = "Roulette + Roulette Slot 1 (Self) + Roulette Slot 2 (Strong)"
    scene = Scene(DUMMY).use(line, [face], 1)
    assert (scene.hero.hp, scene.foe.hp) == hp


def test_versatile_offers_each_slot_at_its_own_price():
    user = hero(move="Versatile x2 + Versatile Slot (Strong) + Versatile Slot (Group)")
    user.moves = (replace(user.moves[0], fp=6, versatile=(8, 11)),)
    scene = Scene(user, IDLE, IDLE, edition=NEW).round(1, turn="move:attack/2")
    assert (scene.hp, user.fp) == ([36, 36], 9)


def test_conditional_on_the_user_decides_the_check_too():
    line = "Simple, Conditional (Simple: while airborne)"
    assert Scene(hero(height="flying"), DUMMY).use(line).hp == [16]
    assert Scene(DUMMY).use(line, 1).hp == [16]


def test_blowback_does_not_shake_a_power_up_loose():
    scene = Scene(hero(power=9, power_up="fire-flower"), "40 HP")
    scene.use("Blowback", 1)  # No die is left for a Steady check.
    assert (scene.hero.hp, scene.hero.kit.power_up) == (11, "fire-flower")


@pytest.mark.parametrize(("height", "rolls", "hp"), [("flying", [[6], 1], 14), ("ground", [1], 16)])
def test_conditional_can_keep_a_random_slot_from_being_rolled(height, rolls, hp):
    line = "Lucky Hit (Strong), Conditional (Lucky Hit: while airborne)"
    assert Scene(hero(height=height), DUMMY).use(line, *rolls).hp == [hp]


def test_lacking_all_leaves_one_foe_to_aim_at_and_not_the_user():
    scene = Scene("20 HP", "20 HP").use("All, Lacking (All)", 0)
    assert (scene.hp, scene.hero.hp) == ([18, 20], 20)


@pytest.mark.parametrize(("grade", "hp"), [(0, 20), (1, 16)])
def test_lacking_the_trait_that_reached_the_target_is_a_miss(grade, hp):
    assert Scene("20 HP, Fly").use("Ranged, Lacking (Ranged)", grade).hp == [hp]


def test_alternative_never_recovers_what_it_is_paid_in():
    user = hero(sp=3, statuses=[Status("tutored", 1, 3, lessons=("Drain",))])
    assert Scene(user, DUMMY).use("Alternative (HP)", 1, fp=3).hero.hp == 17
    (asked,) = Scene(user, DUMMY).use("Alternative (SP)", 4, fp=3).asked("target")
    assert (user.sp, "stylish" in [field.id for field in asked.fields]) == (0, False)


def test_situational_is_not_undone_by_the_attack_ending_its_users_secure():
    scene = Scene("20 HP, Ambush 3 (Situational (While Secure))")
    scene.foe.statuses.append(Status("secure", 1, 3))
    assert scene.idle().hero.hp == 17


def test_conditional_is_not_undone_by_the_attack_ending_its_users_secure():
    scene = Scene(hero(statuses=[Status("secure")]), "20 HP", "20 HP")
    assert scene.use("Group, Strong, Conditional (Strong: while Secure)", 1).hp == [14, 14]


def test_team_takes_the_partner_whom_the_user_names():
    scene = Scene(hero(), hero("Near"), hero("Far"), DUMMY)
    scene.use("Team, Daze x3", 1, 3, ticks={"partners": ["far"]})
    assert [fighter.sp for fighter in scene.party] == [0, 0, 1]


def test_a_price_in_sp_is_met_by_allies_and_its_roll_earns_none():
    scene = Scene(hero(sp=1), hero("Ally", sp=4), DUMMY).use("Alternative (SP)", 4, fp=3)
    assert ([fighter.sp for fighter in scene.party], scene.hero.fp) == ([0, 2], 20)
