"""Power-Ups and Gear."""

import pytest

from flowerpoint.paper_story.checks.check import pool_of
from flowerpoint.paper_story.combat.damage import attack_of, deal, defense_of, power_of, total
from flowerpoint.paper_story.combat.items.wording import stickers
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.affinities import affinity, contacts, touch
from flowerpoint.paper_story.modifiers.granted_moves import add_on_fields, moves_of
from flowerpoint.paper_story.modifiers.rule_set import standing_bonus
from flowerpoint.paper_story.schema.entries import GearTier
from flowerpoint.paper_story.schema.kit import Carried, GearDesign, GearMove
from flowerpoint.paper_story.schema.tags import tag_set
from tests.support.paper import (
    FAIL,
    GOOD,
    GREAT,
    NEW,
    NICE,
    OLD,
    POOL,
    Scene,
    foe,
    hero,
    homebrew,
    statuses,
)

ATTACK = {"tags": ["attack"]}


def strike(mario, name, dice, edition=OLD):
    foes = [foe("A", defense=1), foe("B"), foe("C", "Fly")]
    scene = Scene(mario, *foes, edition=edition)
    move = next(move for move in moves_of(scene.battle, mario) if move.name == name)
    scene.act(mario, f"move:{move.id}", dice)
    return [30 - each.hp for each in foes], statuses(foes[0]), 20 - mario.fp


@pytest.mark.parametrize(
    ("power_up", "name", "dice", "lost", "status", "fp"),
    [
        ("fire-flower", "Fireball", GREAT + GOOD, [4, 0, 0], {"lingering": (2, 3)}, 5),
        ("ice-flower", "Iceball", NICE + NICE, [2, 0, 0], {"dazed": (1, 3)}, 5),
        ("bubble-flower", "Bubble Blower", GOOD + GREAT, [6, 5, 0], {"dazed": (3, 3)}, 5),
        ("gold-flower", "Gold Burst", [*GOOD, *NICE, 3], [6, 5, 0], {"disoriented": (1, 3)}, 5),
        ("cloud-flower", "Cloud Blast", GOOD + NICE, [5, 5, 4], {"weakened attack": (1, 3)}, 5),
        ("amp-shroom", "Lightning Bolt", GOOD + GREAT, [6, 5, 0], {"stunned": (3, 3)}, 5),
        ("rotten-mushroom", "Touch of Death", GOOD + GOOD, [6, 0, 0], {"lingering": (2, 3)}, 5),
        ("super-leaf", "Tail Smack", NICE, [3, 0, 0], {}, 0),
        ("cape-feather", "Cape Spin", NICE, [2, 0, 0], {}, 0),
        ("cape-feather", "Plunging Tremor", GOOD, [6, 6, 0], {}, 5),
        ("boomerang-flower", "Boomer-Whack", FAIL, [1, 0, 0], {}, 0),
        ("boomerang-flower", "Boomerang", GOOD, [4, 6, 0], {}, 5),
        ("super-bell", "Cat Claws", NICE, [4, 0, 0], {}, 0),
        ("rock-mushroom", "Rolling Rock", GOOD + NICE, [5, 5, 0], {"disoriented": (1, 3)}, 5),
        ("mega-mushroom", "Megaton Charge", GOOD, [4, 5, 5], {}, 5),
        ("mega-mushroom", "Megaton Stomp", GREAT, [10, 10, 0], {}, 5),
    ],
)
def test_a_power_up_technique_at_two_power(power_up, name, dice, lost, status, fp):
    assert strike(hero(power_up=power_up, max_sp=0), name, dice) == (lost, status, fp)


@pytest.mark.parametrize(
    ("gear", "name", "dice", "lost", "fp"),
    [
        ("basic-boots", "Jump", NICE, [2, 0, 0], 0),
        ("basic-hammer", "Hammer Whack", NICE, [3, 0, 0], 0),
        ("spiny-hat", "Pointed Headbonk", GOOD, [5, 0, 0], 0),
        ("spiny-spear", "Spear Strike", GOOD, [3, 3, 0], 0),
        ("super-boots", "Spin Jump", [*NICE, 2], [6, 0, 0], 2),
        ("super-hammer", "Spin Hammer", [*NICE, 2, *NICE, 2], [5, 3, 0], 2),
        ("ultra-boots", "Spring Jump", [*GOOD, 2, 2], [13, 0, 0], 4),
        ("ultra-hammer", "Ultra Whack", [*NICE, 2, 2], [6, 0, 0], 4),
    ],
)
def test_a_gear_technique_has_its_gears_power_and_dice(gear, name, dice, lost, fp):
    assert strike(hero(gear=[gear]), name, dice) == (lost, {}, fp)


def test_a_new_power_up_replaces_the_old_and_shows_as_a_sticker():
    mario = hero(items=[Carried("power-ups", "fire-flower")], power_up="super-leaf")
    scene = Scene(mario)
    scene.act(mario, "item:fire-flower")
    assert ([each.name for each in stickers(scene.battle, mario)], mario.height) == (
        ["Fire Flower"],
        "ground",
    )


def test_each_hit_makes_a_power_up_harder_to_keep():
    mario = hero(power_up="fire-flower")
    scene = Scene(mario)
    scene.run(deal, mario, 1, "poison")
    scene.run(deal, mario, 1, "a bite", dice=NICE, **ATTACK)
    assert mario.kit.power_up == "fire-flower"
    scene.run(deal, mario, 1, "a bite", dice=NICE, **ATTACK)
    assert mario.kit.power_up == ""


def test_an_add_on_brings_attack_an_element_and_a_status():
    mario, flower = hero(power_up="fire-flower"), foe("Flower", "Weakness (Fire): Hurt")
    Scene(mario, flower).act(
        mario, "move:attack", FAIL + GREAT, values={"power-up-add-on": "add-fire-flower"}
    )
    assert (flower.hp, statuses(flower), mario.fp) == (25, {"lingering": (2, 2)}, 15)


def test_a_power_up_later_enhances_only_innate_techniques():
    for edition, enhanced in ((OLD, ["innate", "gear"]), (NEW, ["innate"])):
        mario = hero(power_up="fire-flower")
        battle, sources = Scene(mario, edition=edition).battle, ("innate", "gear", "power-up")
        assert [
            s for s in sources if add_on_fields(battle, mario, tag_set(["attack", s]))
        ] == enhanced


def test_efficient_halves_a_power_up_of_its_theme():
    for theme, fp in (("Fire", 2), ("Power-Ups", 2), ("Wishes", 5)):
        mario = hero("Mario", f"Efficient ({theme})", power_up="fire-flower")
        assert moves_of(Scene(mario).battle, mario)[-1].fp == fp


def test_a_flower_adds_a_resist_and_strips_the_opposite_ones():
    mario = hero("Mario", "1 Resist (Fire, Water)", "Immune (Ice, Poison)", power_up="fire-flower")
    scene = Scene(mario)
    lost = [
        scene.run(deal, mario, 3, "it", tags=[tag]) for tag in ("fire", "water", "ice", "poison")
    ]
    assert lost == [1, 3, 3, 0]


def test_a_wilted_power_up_is_an_item():
    mario, goomba = hero(items=[Carried("power-ups", "gold-flower", wilted=True)]), foe()
    Scene(mario, goomba).act(mario, "item:wilted-gold-flower", [4])
    assert (statuses(goomba), mario.coins, mario.kit.power_up) == ({"disoriented": (1, 3)}, 4, "")


def test_only_a_power_up_that_wilts_to_something_offers_to():
    mario = hero(items=[Carried("power-ups", name) for name in ("fire-flower", "odd-flower")])
    options = Scene(mario, rulebook=homebrew("[power-ups.odd-flower]")).options(mario)
    assert [len(options[f"item:{name}-flower"].fields) for name in ("fire", "odd")] == [1, 0]


@pytest.mark.parametrize(
    ("dice", "hp", "power_up"), [(GREAT, 20, "rotten-mushroom"), (GOOD, 10, "")]
)
def test_the_rotten_mushroom_fails_unless_its_poison_is_stopped(dice, hp, power_up):
    mario = hero(items=[Carried("power-ups", "rotten-mushroom")])
    Scene(mario).act(mario, "item:rotten-mushroom", dice)
    assert (mario.hp, mario.kit.power_up) == (hp, power_up)


def test_a_blast_cracks_the_rock_mushroom_despite_an_immunity():
    for edition in (OLD, NEW):
        mario = hero("Mario", "Immune (Blast)", "Fly", power_up="rock-mushroom")
        scene = Scene(mario, edition=edition)
        assert (mario.height, total(defense_of(scene.battle, mario))) == ("ground", 1)
        assert scene.run(deal, mario, 2, "a bomb", tags=["blast"]) == 2
        assert (total(defense_of(scene.battle, mario)), statuses(mario)) == (0, {"dazed": (1, 2)})


def test_the_mini_mushroom_lowers_power_and_later_attack():
    for edition, numbers in ((OLD, [0, 0]), (NEW, [2, -2])):
        mario = hero(power_up="mini-mushroom")
        battle = Scene(mario, edition=edition).battle
        assert [total(of(battle, mario)) for of in (power_of, attack_of)] == numbers


def test_the_boomerang_flower_later_loses_its_misprinted_flight():
    for edition, height in ((OLD, "flying"), (NEW, "ground")):
        mario = hero(power_up="boomerang-flower")
        Scene(mario, edition=edition)
        assert mario.height == height


def test_the_boo_mushroom_later_strips_protection_from_light():
    for edition, kept in ((OLD, True), (NEW, False)):
        mario = hero("Mario", "1 Resist (Light)", power_up="boo-mushroom")
        battle = Scene(mario, edition=edition).battle
        assert queries.has(battle, mario, "resist") == kept
        assert affinity(battle, mario, tag_set(["light"])).weakness


def test_outta_sight_hides_the_user_and_an_ally():
    mario, luigi = hero(power_up="boo-mushroom"), hero("Luigi")
    Scene(mario, luigi, foe()).act(mario, "move:boo-mushroom-outta-sight", NICE, target="luigi")
    assert statuses(mario) == statuses(luigi) == {"secure": (1, 1)}


def test_a_cloud_elevates_an_ally():
    mario, luigi = hero(power_up="cloud-flower"), hero("Luigi")
    Scene(mario, luigi).act(mario, "ability:cloud-platform", NICE, target="luigi")
    assert (luigi.height, mario.fp) == ("elevated", 18)


def test_spikes_pop_the_blimp_fruit():
    mario = hero(power_up="blimp-fruit")
    assert Scene(mario, edition=NEW).run(deal, mario, 1, "a thorn", tags=["spikes"]) == 3
    assert (mario.kit.power_up, mario.height, statuses(mario)) == ("", "ground", {"dazed": (1, 3)})


def test_basic_gear_scores_no_more_than_a_nice_with_its_contact():
    mario, goomba = hero(gear=["spiny-hat"]), foe()
    scene = Scene(mario, goomba)
    scene.run(touch, mario, contacts(scene.battle, mario, goomba)[0], goomba, dice=GREAT)
    assert (goomba.hp, statuses(goomba)) == (29, {"dazed": (1, 1)})


def test_a_trait_from_designed_gear_is_capped_by_its_tier():
    for tier, spent in (("basic", "action"), ("super", "free")):
        mario = hero(items=[Carried("gear", "wings", design=GearDesign(tier, traits=("Fly",)))])
        scene = Scene(mario)
        scene.act(mario, "land")
        assert (scene.act(mario, "take-off", GREAT), mario.height) == (spent, "flying")


def test_the_cookbook_and_the_sack():
    mario = hero(gear=["legendary-cookbook", "strange-sack"])
    scene = Scene(mario)
    assert pool_of(scene.battle, mario, "crafts", ["mixing"])[:2] == (POOL + 2, 2)
    assert total(standing_bonus(scene.rulebook.library, mario.kit, "slots")) == 10


def test_designed_gear_acts_like_printed_gear_unless_it_is_stowed():
    design = GearDesign(
        "ultra", "power", "slicing", (GearMove("Slash", "Tool (Indirect)"),), ("Hover",)
    )
    mario = hero(items=[Carried("gear", "sabre", "Sabre", design=design)])
    assert strike(mario, "Slash", [*NICE, 2, 2]) == ([7, 0, 0], {}, 0)
    assert mario.height == "hover"
    luigi = hero("Luigi", items=[Carried("gear", "sabre", stowed=True, design=design)])
    assert len(moves_of(Scene(luigi).battle, luigi)) == 1


def test_better_gear_later_allows_more_negative_traits():
    for edition, allowed in ((OLD, [1, 2, 4]), (NEW, [1, 3, 6])):
        tiers = Scene(edition=edition).rulebook.library.of(GearTier)
        assert [tier.negative_traits for tier in tiers] == allowed


def test_a_cloud_lasts_as_long_as_the_power_up():
    mario, luigi = hero(power_up="cloud-flower"), hero("Luigi")
    mario.skills = mario.skills | {"athletics": 0}
    scene = Scene(mario, luigi)
    scene.act(mario, "ability:cloud-to-climb", NICE, target="luigi")
    assert luigi.height == "elevated"
    scene.run(deal, mario, 1, "a blow", dice=FAIL, **ATTACK)
    assert (mario.kit.power_up, luigi.height) == ("", "ground")


@pytest.mark.parametrize(("dice", "lost"), [(GOOD, [6, 6, 0]), (NICE, [0, 0, 0])])
def test_plunging_tremor_grounds_its_user_hit_or_miss(dice, lost):
    mario, foes = hero(power_up="cape-feather"), [foe("A", defense=1), foe("B"), foe("C", "Fly")]
    Scene(mario, *foes).act(mario, "move:cape-feather-plunging-tremor", dice)
    assert (mario.height, [30 - each.hp for each in foes]) == ("ground", lost)


@pytest.mark.parametrize(("edition", "lost"), [(OLD, 3), (NEW, 0)])
def test_only_earlier_does_the_rock_mushrooms_weakness_overrule_an_immunity(edition, lost):
    mario = hero("Mario", "Immune (Earth)", power_up="rock-mushroom")
    scene = Scene(mario, edition=edition)
    assert scene.run(deal, mario, 3, "a tremor", tags=["earth", "quake"]) == lost


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_a_spiny_hat_stops_any_aerial_attack_unless_the_attacker_is_proof_against_spikes(edition):
    mario, goomba, spiny = hero(gear=["spiny-hat"]), foe(), foe("Spiny", "Immune (Spikes)")
    battle, tags = (
        Scene(mario, goomba, spiny, edition=edition).battle,
        tag_set(["aerial", "indirect"]),
    )
    assert [bool(affinity(battle, mario, tags, f).immune) for f in (goomba, spiny)] == [True, False]


@pytest.mark.parametrize("edition", [OLD, NEW])
def test_the_super_leaf_turns_only_its_user_to_stone(edition):
    mario = hero(power_up="super-leaf")
    scene = Scene(mario, hero("Luigi"), edition=edition)
    scene.act(mario, "ability:turn-to-stone")
    assert (mario.fp, mario.height, statuses(mario)) == (15, "ground", {"secure": (1, 3)})
    assert scene.play.asked == []
