"""The Personal Traits that have a mechanism of their own, in both editions."""

from dataclasses import replace

import pytest

from flowerpoint.paper_story.checks.check import check, pool_of
from flowerpoint.paper_story.combat.damage import attack_of, deal, defense_of
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.round import end_fight, start_fight
from flowerpoint.paper_story.combat.statuses import cure_all, inflict
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.effects import hooks, spells
from flowerpoint.paper_story.effects.moves import moves_of
from flowerpoint.paper_story.effects.tags import tag_set
from flowerpoint.paper_story.state import Dose, Status
from tests.support.kits import (
    FAIL,
    GOOD,
    GREAT,
    NEW,
    NICE,
    OLD,
    Scene,
    foe,
    hero,
    states,
    statuses,
    total,
)  # fmt: skip


def fuzzy(edition, dice, **more):
    first = hero(
        "Fuzzy", "Clone (Copies)", **{"hp": 15, "max_hp": 15, "fp": 10, "max_fp": 10} | more
    )
    scene = Scene(first, foe(), edition=edition)
    scene.act(first, "clone:split", dice)
    return scene, first, scene.state.fighters["fuzzy-copy-1"]


def test_the_earlier_fuzzy_example():
    scene, first, copy = fuzzy(OLD, GOOD, items=["mushroom"])
    assert [(f.hp, f.max_hp, f.skills["steady"]) for f in (first, copy)] == [(7, 7, 2)] * 2
    assert (len(first.kit.inventory), copy.kit.inventory, copy.rolls) == (1, (), True)
    copy.hp -= 1
    scene.act(first, "clone:fuzzy-copy-1", [4, 2])
    assert (first.hp, first.max_hp, first.skills["steady"], copy.gone) == (14, 15, 4, True)


def test_the_later_fuzzy_example():
    scene, first, copy = fuzzy(NEW, GOOD)
    assert [(f.hp, f.max_hp, f.grade) for f in (first, copy)] == [(9, 9, None), (9, 9, 2)]
    copy.hp -= 5
    scene.act(first, "clone:fuzzy-copy-1", NICE)
    assert (first.hp, first.max_hp) == (13, 15)


def test_splitting_and_merging_heals_nothing():
    scene, first, _ = fuzzy(OLD, GOOD, hp=9)
    scene.run(hooks.fire, first, "fight-end")
    assert (first.hp, first.max_hp, first.kit.whole, states(first)) == (9, 15, None, {})


def test_below_a_great_the_copy_loses_its_action_too():
    for dice, waits in ((GOOD, True), (GREAT, False)):
        scene, _, copy = fuzzy(OLD, dice)
        assert (copy.id in scene.state.fight.acted) == waits


def test_badges_past_the_halved_bp_come_off_until_the_merge():
    stats = {"heart": 0, "spirit": 0, "courage": 2}
    scene, first, _ = fuzzy(OLD, [3, 3, 2, 2], badges=["power-plus"], stats=stats)
    assert (first.kit.badges, first.kit.spare_badges) == ((), ("power-plus",))
    scene.run(hooks.fire, first, "fight-end")
    assert first.kit.badges == ("power-plus",)


def test_the_tables_group_limit_holds_for_copies():
    first = hero("Fuzzy", "Clone")
    scene = Scene(first, hero("Luigi"), rulebook=open_rulebook(OLD, (), {"group-limit": 2}))
    assert scene.options(first)["clone:split"].unavailable == "There is no room for another copy."


def test_copies_who_flee_merge_after_the_fight_and_are_forgotten_by_the_next():
    scene, first, copy = fuzzy(OLD, GOOD)
    for each in (first, copy):
        scene.run(depart, each, "fled")
    scene.run(end_fight, "fled")
    assert (first.present, first.max_hp, copy.gone) == (True, 15, True)
    start_fight(scene.state)
    assert copy.id not in scene.state.fighters


def test_the_tenth_turn_tests_control_with_the_original_dice():
    scene, first, copy = fuzzy(OLD, GOOD)
    for turn in range(1, 11):
        scene.run(hooks.fire, first, "turn-start", dice=FAIL if turn == 10 else ())
    assert (statuses(first), copy.side, copy.role) == ([("stunned", 6, 1)], "enemies", "enemy")


def test_later_it_is_heavy_damage_that_tests_control():
    scene, first, copy = fuzzy(NEW, GOOD)
    scene.run(deal, copy, 2, "a bite")
    scene.run(deal, copy, 4, "a bite", dice=NICE)
    assert (copy.grade, first.max_hp) == (1, 8)
    scene.run(deal, first, 2, "a bite", dice=FAIL)
    assert (statuses(first), copy.gone) == ([("stunned", 6, 1)], True)


@pytest.mark.parametrize(
    ("edition", "trait", "upkeep"), [(OLD, "Clone (Illusions)", 3), (NEW, "Mirage", 2)]
)
def test_decoys_boost_dodge_and_cost_less_to_keep_later(edition, trait, upkeep):
    boo = hero("Boo", trait)
    scene = Scene(boo, edition=edition)
    scene.act(boo, "illusions", GOOD)
    assert (boo.fp, pool_of(scene.battle, boo, "trickery", ["dodge"]).dice) == (18, 6)
    scene.run(hooks.fire, boo, "turn-start", answers={"upkeep": "pay"})
    scene.run(hooks.fire, boo, "dodges")
    assert (boo.fp, states(boo)) == (18 - upkeep, {"illusions": (1, None)})
    scene.run(hooks.fire, boo, "turn-start", dice=NICE)
    assert states(boo) == {}


def test_efficient_makes_a_payment_last_two_turns():
    siren = hero("Siren", "Invisibility", "Efficient (Illusions)")
    scene = Scene(siren, fight=False)
    scene.act(siren, "vanish")
    scene.run(hooks.fire, siren, "turn-start", dice=NICE)
    assert siren.fp == 19
    scene.run(hooks.fire, siren, "turn-start", dice=GOOD)
    assert siren.fp == 18


def test_devotion_doubles_an_ongoing_price_that_the_gm_calls_restricted():
    boo = hero("Boo", "Invisibility", "Devotion (Fire)")
    Scene(boo, edition=NEW, fight=False).act(boo, "vanish", rule="yes")
    assert boo.fp == 18


def test_hiding_is_shared_gets_harder_and_dazes_when_it_slips():
    boo, luigi = hero("Boo", "Invisibility", "Intangibility"), hero("Luigi")
    assert Scene(boo).options(boo)["vanish"].unavailable
    scene = Scene(boo, luigi, fight=False)
    scene.act(boo, "vanish", values={"with": "luigi"})
    assert (statuses(luigi), bool(hooks.forbidden_by(scene.battle, boo, "action"))) == (
        [("secure", 1, 1)],
        True,
    )
    scene.run(hooks.fire, boo, "turn-start", dice=NICE)
    scene.run(hooks.fire, boo, "turn-start", dice=NICE)
    assert (boo.fp, statuses(boo), statuses(luigi), states(luigi)) == (
        17,
        [("dazed", 1, 1)],
        [],
        {},
    )


def test_an_enchantment_hides_at_once_and_pays_double_from_its_own_fp():
    goomba = hero("Goomba")
    scene = Scene(goomba, fight=False)
    scene.act(goomba, "enchant", [4], {"traits": "Invisibility", "magic-dice": 1})
    assert (goomba.fp, statuses(goomba)) == (17, [("secure", 1, 1)])
    scene.run(hooks.fire, goomba, "turn-start", dice=NICE)
    assert goomba.fp == 16


def test_a_lent_latent_draws_on_the_spells_fp_and_its_price_is_not_the_casters_to_set():
    mario = hero()
    scene = Scene(mario)
    scene.act(mario, "enchant", [4, 2], {"traits": "Latent 0 (Mushroom)", "magic-dice": 2})
    assert (mario.fp, scene.options(mario)["latent:mushroom"].cost) == (14, "4 FP")
    scene.act(mario, "latent:mushroom")
    assert (mario.fp, scene.options(mario)["latent:mushroom"].cost) == (10, "10 FP")


@pytest.mark.parametrize(
    ("terrain", "answers", "spent"),
    [(("lava", 1), {}, "action"), (None, {"rule": "yes"}, "action"), (None, {}, "nothing")],
)
def test_an_elementalist_fades_only_in_their_environment(terrain, answers, spent):
    ember = hero("Ember", "Intangibility (Lava)")
    scene = Scene(ember, edition=NEW, terrain=terrain, fight=False)
    assert scene.act(ember, "vanish", **answers) == spent
    assert (ember.fp, "unseen" in states(ember)) == (
        (19, True) if spent == "action" else (20, False)
    )


def test_an_elementalist_turns_solid_when_their_environment_goes():
    ember = hero("Ember", "Intangibility (Snow)")
    scene = Scene(ember, edition=NEW, terrain=("snow", 1), fight=False)
    scene.act(ember, "vanish")
    scene.state.areas = []
    scene.run(hooks.fire, ember, "turn-start")
    assert (statuses(ember), states(ember)) == ([], {})


def test_a_curse_grounds_a_flier_while_its_status_lasts():
    bat = foe("Bat", "Fly", statuses=[Status("cursed", 1, 3, "Fly")])
    scene = Scene(bat)
    scene.run(spells.curse, bat, ["Fly"], 3)
    assert (bat.height, hooks.has(scene.battle, bat, "fly")) == ("ground", False)
    bat.statuses = []
    scene.run(hooks.fire, bat, "turn-start")
    assert hooks.has(scene.battle, bat, "fly")


@pytest.mark.parametrize(("edition", "upkeep"), [(OLD, 0), (NEW, 2)])
def test_mimicry_takes_a_foes_traits_and_attack_with_the_mimics_power(edition, upkeep):
    ghost = hero("Ghost", "Mimicry", "Immune (Fear)")
    scene = Scene(
        ghost, foe("Cleft", "Immune (Fire)", defense=2, move="Strikes (1 / 1)"), edition=edition
    )
    assert scene.act(ghost, "mimic", GOOD) == "action"
    assert [line.label for line in hooks.trait_lines(scene.battle, ghost)] == ["Immune (Fire)"]
    assert total(defense_of(scene.battle, ghost)) == 2
    assert [move.traits for move in moves_of(scene.battle, ghost)] == ["Multi-Strike"]
    scene.run(hooks.fire, ghost, "turn-start")
    assert ghost.fp == 20 - upkeep
    scene.run(deal, ghost, 3, "a bite", dice=FAIL)
    assert ghost.kit.form is None


def test_an_unusual_shape_takes_more_grades():
    ghost = hero("Ghost", "Mimicry")
    scene = Scene(ghost, foe("Chomp"))
    scene.act(ghost, "mimic", GOOD, rule="unusual")
    assert (ghost.kit.form, [each.purpose for each in scene.play.asked].count("rule")) == (None, 1)
    scene.act(ghost, "mimic", GREAT)
    assert (ghost.kit.form.grades, ghost.kit.form.upkeep) == (3, 3)


def test_a_species_from_memory_takes_one_more_grade_and_brings_its_specialisations():
    ghost = hero("Ghost", "Mimicry")
    scene = Scene(ghost)
    scene.act(ghost, "mimic", GOOD, {"species": "Swooper"})
    assert (ghost.kit.form.grades, hooks.has(scene.battle, ghost, "fly")) == (2, True)
    assert ("steady", "Poise") in hooks.specialisations(ghost)
    assert moves_of(scene.battle, ghost)
    assert scene.act(ghost, "mimic:end") == "free"


def test_only_later_is_an_easy_transformation_free():
    for edition, spent in ((OLD, "action"), (NEW, "free")):
        ghost = hero("Ghost", "Mimicry")
        assert Scene(ghost, hero("Luigi"), edition=edition).act(ghost, "mimic", GREAT) == spent


def test_resilient_gets_harder_each_time_and_a_spare_grade_is_a_free_action():
    bones = hero("Bones", "Resilient")
    scene = Scene(bones)
    scene.run(deal, bones, 99, "a boulder")
    assert (scene.act(bones, "resilient", GOOD), bones.hp, bones.ko) == ("free", 5, False)
    scene.run(deal, bones, 99, "a boulder")
    assert (scene.act(bones, "resilient", NICE), bones.ko) == ("action", True)


def test_a_ko_by_a_weakness_switches_resilient_off_but_crumbling_does_not():
    bones = hero("Bones", "Resilient", "Weakness (Blast): Crumbled", items=["life-shroom"])
    scene = Scene(bones)
    scene.run(deal, bones, 3, "a bomb", tags=["blast"])
    assert (bones.ko, bones.hp, len(bones.kit.inventory)) == (True, 17, 1)
    scene.act(bones, "resilient", NICE)
    assert (bones.ko, bones.hp) == (False, 17)
    bones.kit = replace(bones.kit, inventory=())
    scene.run(deal, bones, 99, "a bomb", tags=["blast"])
    assert "resilient" not in scene.options(bones)


def test_fire_keeps_a_fallen_dry_creature_down():
    mario, luigi = hero(move="Element (Fire)"), hero("Luigi")
    mario.moves = (replace(mario.moves[0], fp=2),)
    bones = foe("Bones", "Resilient", "Immune (Fire): Burns When Down")
    scene = Scene(mario, luigi, bones, edition=NEW)
    assert "keep-down:bones" not in scene.options(mario)
    scene.run(deal, bones, 99, "a boulder")
    assert "a Technique with Fire" in scene.options(luigi)["keep-down:bones"].unavailable
    assert (scene.act(mario, "keep-down:bones"), mario.fp) == ("action", 18)
    assert "resilient" not in scene.options(bones)


def test_a_life_shroom_that_answers_a_crumbling_ko_is_the_only_one_used():
    bones = hero("Bones", "Weakness (Blast): Crumbled", items=["life-shroom"] * 2)
    Scene(bones).run(deal, bones, 99, "a bomb", tags=["blast"])
    assert (bones.ko, len(bones.kit.inventory)) == (False, 1)


def test_crumbling_ends_a_power_up_as_any_ko_does():
    bones = hero("Bones", "Weakness (Blast): Crumbled", power_up="fire-flower")
    Scene(bones).run(deal, bones, 1, "a bomb", tags=["blast"])
    assert (bones.ko, bones.kit.power_up) == (True, "")


@pytest.mark.parametrize(
    ("dice", "spent", "height"),
    [(FAIL, "action", "ground"), (NICE, "action", "flying"), (GREAT, "free", "flying")],
)
def test_taking_off(dice, spent, height):
    para = hero("Para", "Fly")
    scene = Scene(para)
    scene.act(para, "land")
    assert (scene.act(para, "take-off", dice), para.height) == (spent, height)


def test_elevation_asks_the_gm_for_earth_once_a_scene():
    mole = hero("Mole", "Elevation (Earth)")
    scene = Scene(mole)
    scene.act(mole, "take-off", NICE, rule="yes")
    assert mole.height == "elevated"
    scene.act(mole, "land")
    scene.act(mole, "take-off", NICE)
    assert [asked.purpose for asked in scene.play.asked] == ["nudge"]


def test_a_passenger_rides_behind_the_carrier_until_it_is_dazed():
    luigi, yoshi = hero("Luigi"), hero("Yoshi", "Carrier")
    scene = Scene(luigi, yoshi)
    assert scene.act(luigi, "carry:ride-yoshi", GREAT + GREAT) == "free"
    assert (luigi.carrier, scene.state.groups[0].members) == ("yoshi", ["yoshi", "luigi"])
    scene.run(inflict, yoshi, [Dose("dazed")], steady=False)
    assert luigi.carrier == ""


def test_a_carrier_in_water_carries_only_there():
    for terrain, offered in ((None, False), (("underwater", 1), True)):
        fish = hero("Fish", "Carrier (In Water)")
        assert (
            "carry:lift-luigi" in Scene(fish, hero("Luigi"), terrain=terrain).options(fish)
        ) == offered


def test_latent_costs_fp_and_later_reaches_one_other_target():
    for edition, hp in ((OLD, [17, 30, 30]), (NEW, [20, 27, 30])):
        everybody = [hero("Mario", "Latent (Fire Burst)"), foe("A"), foe("B")]
        dice = GREAT if edition == OLD else ()
        Scene(*everybody, edition=edition).act(everybody[0], "latent:fire-burst", dice)
        assert ([f.hp for f in everybody], everybody[0].fp) == (hp, 15)


def test_a_hurt_wiggler_goes_berserk_until_the_provocation_ends():
    wiggler, goomba = hero("Wiggler", "State (Berserk)", "Weakness (Provoke): Enraged"), foe()
    scene = Scene(wiggler, goomba)
    scene.run(deal, wiggler, 3, "a bite", by=goomba)
    assert (statuses(wiggler), wiggler.statuses[0].detail) == ([("provoked", 3, 3)], "goomba")
    assert [total(of(scene.battle, wiggler)) for of in (attack_of, defense_of)] == [1, 1]
    assert not scene.run(check, wiggler, "notice").success
    scene.run(cure_all, wiggler, "provoked")
    assert total(attack_of(scene.battle, wiggler)) == 0


def test_a_wiggler_can_set_itself_off():
    wiggler = hero("Wiggler", "State (Berserk)")
    assert Scene(wiggler, foe()).act(wiggler, "ability:go-berserk", GREAT) == "free"
    assert (statuses(wiggler), "berserk" in states(wiggler)) == ([("provoked", 6, 3)], True)


def test_a_pokey_detaches_freely_and_needs_a_good_to_recombine():
    pokey = hero("Pokey", "State (Detached)")
    scene = Scene(pokey)
    assert scene.act(pokey, "ability:detach") == "free"
    assert [pool_of(scene.battle, pokey, skill).dice for skill in ("guard", "trickery")] == [3, 5]
    scene.act(pokey, "ability:recombine", NICE)
    assert "detached" in states(pokey)
    scene.act(pokey, "ability:recombine", GOOD)
    assert states(pokey) == {}


def test_a_stomped_rex_is_scrunched_and_cannot_carry():
    rex = hero(
        "Rex",
        "State (Scrunched)",
        "Weakness (Aerial): Scrunched",
        "Carrier (Un-Scrunched)",
        defense=1,
    )
    scene = Scene(rex)
    assert scene.run(deal, rex, 3, "a stomp", tags=["aerial"]) == 2
    assert (pool_of(scene.battle, rex, "steady").dice, hooks.has(scene.battle, rex, "carrier")) == (
        3,
        False,
    )


@pytest.mark.parametrize(
    ("trait", "skill", "use"), [("Handless", "crafts", "mend"), ("Legless", "athletics", "flee")]
)
def test_missing_limbs_cost_a_grade_unless_specialised(trait, skill, use):
    for known, grade in (((), 1), (((skill, use),), 2)):
        goomba = hero("Goomba", trait, specialisations=known)
        dice = GOOD + [2] * len(known)
        assert (
            Scene(goomba, edition=NEW).run(check, goomba, skill, tags=[use], dice=dice).grade
            == grade
        )


@pytest.mark.parametrize(
    ("trait", "barred"),
    [
        ("Construct", {"heal", "magic"}),
        ("Construct (Lifelike)", {"heal"}),
        ("Undead (Lifelike)", {"heal", "crafts"}),
        ("Sinker", set()),
    ],
)
def test_who_can_give_first_aid(trait, barred):
    patient = hero("Patient", trait)
    battle, skills = Scene(patient).battle, ("heal", "crafts", "magic")
    assert {
        s for s in skills if hooks.forbidden_by(battle, patient, "first-aid", tag_set([s]))
    } == barred


def test_changing_badges_in_a_fight_is_the_gms_call_and_later_an_action():
    stats = {"heart": 0, "spirit": 0, "courage": 1}
    for edition, dice, spent in ((OLD, (), "action"), (NEW, GREAT, "free")):
        mario = hero(badges=["power-rush"], stats=stats)
        mario.kit = replace(mario.kit, spare_badges=("heart-plus",))
        scene = Scene(mario, edition=edition)
        assert bool(scene.options(mario)["equip"].unavailable) == (edition == OLD)
        assert scene.act(mario, "equip", values={"badges": ["0", "1"]}) == "nothing"
        assert "4 BP" in scene.play.events[-1].text
        assert scene.act(mario, "equip", dice, {"badges": ["1"]}) == spent
        assert (mario.kit.badges, mario.kit.spare_badges, mario.max_hp) == (
            ("heart-plus",),
            ("power-rush",),
            45,
        )


def test_a_passenger_is_as_high_as_its_carrier():
    bird, luigi = hero("Bird", "Carrier", "Fly"), hero("Luigi")
    scene = Scene(bird, luigi, fight=False)
    scene.act(bird, "carry:lift-luigi")
    assert (luigi.height, "land" in scene.options(luigi)) == ("flying", False)
    scene.act(bird, "land")
    assert luigi.height == "ground"
    scene.act(bird, "take-off", NICE)
    assert luigi.height == "flying"
    scene.act(luigi, "carry:split")
    assert (bird.height, luigi.height) == ("flying", "ground")


@pytest.mark.parametrize(("dice", "height"), [(NICE, "flying"), (FAIL, "ground")])
def test_a_flier_who_is_no_carrier_needs_athletics_to_lift_an_ally(dice, height):
    bat, luigi = hero("Bat", "Fly"), hero("Luigi")
    assert Scene(bat, luigi).act(bat, "carry:hoist-luigi", dice) == "action"
    assert luigi.height == height


def test_later_a_copy_can_be_handed_badges_until_the_merge():
    fuzzy = hero("Fuzzy", "Clone", badges=["power-plus", "defend-plus"])
    scene = Scene(fuzzy, foe(), edition=NEW)
    scene.act(fuzzy, "clone:split", GOOD, {"badges": ["1"]})
    copy = scene.state.fighters["fuzzy-copy-1"]
    assert (fuzzy.kit.badges, copy.kit.badges) == (("power-plus",), ("defend-plus",))
    scene.act(fuzzy, "clone:fuzzy-copy-1", NICE)
    assert fuzzy.kit.badges == ("power-plus", "defend-plus")


def test_a_mimicked_toad_has_a_toads_way_with_mushrooms():
    ghost = hero("Ghost", "Mimicry", items=["super-shroom"])
    scene = Scene(ghost)
    scene.act(ghost, "mimic", GREAT, {"species": "toad"})
    scene.act(ghost, "item:super-shroom")
    assert ghost.hp == 35
