"""Making things from scratch, mixing Items and designing Gear."""

import pytest

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.paper_story.actions.downtime.crafting import work_done
from flowerpoint.paper_story.combat.items.item_use import use_of
from tests.support.paper import NEW, OLD, faces
from tests.support.paper.characters import Party, finished


def cook(*inventory, edition=OLD, **changes):
    """Six dice and no Spirit, so that the dice alone give the Grade."""
    crafter = {
        "species": "Marine Gulpit",
        "skills": {"crafts": 6},
        "coins": 1000,
        "inventory": inventory,
    }
    return Party(finished(edition, **crafter | changes))


def rolling(grade):
    return faces(grade, pool=6)


def made(party):
    return use_of(party.game.library, party.hero.kit.inventory[-1])


def names(party):
    return [
        thing if isinstance(thing, str) else thing["name"] for thing in party.file()["inventory"]
    ]


def test_each_grade_doubles_the_value():
    assert [work_done(grade, known=False) for grade in range(7)] == [0, 5, 10, 20, 40, 80, 160]
    assert work_done(1, known=True) == 10


def test_the_books_super_hammer():
    party = cook()
    party.do("craft", {"make": "super-hammer"}, dice=rolling(4))
    party.do("craft", {"make": "super-hammer"}, dice=rolling(3))
    assert party.file()["projects"] == [{"name": "Super Hammer", "progress": 50}]
    party.do("rest", gm=True)
    party.do("craft", {"make": "super-hammer"}, dice=rolling(3))
    assert (party.file()["projects"][0]["progress"], party.hero.coins) == (70, 800)


def test_what_has_been_made_once_is_easier():
    party = cook()
    party.do("craft", {"make": "super-shroom"}, dice=rolling(3))
    party.do("craft", {"make": "super-shroom"}, dice=rolling(2))
    assert (names(party), party.hero.coins) == (["Super Shroom"] * 2, 986)


@pytest.mark.parametrize(
    ("grade", "answers", "result"),
    [
        (0, {}, "Mistake"),
        (1, {"craft": "mistake"}, "Mistake"),
        (1, {"craft": "mushroom"}, "Mushroom"),
    ],
)
def test_falling_short(grade, answers, result):
    party = cook()
    party.do("craft", {"make": "super-shroom"}, dice=rolling(grade), **answers)
    assert (names(party), "projects" in party.file()) == ([result], False)


def test_rare_materials_are_the_gms_to_refuse():
    party = cook()
    party.do("craft", {"make": "power-rush-badge"}, materials="no")
    assert (party.hero.coins, party.hero.kit.spare_badges) == (1000, ())


def test_fine_materials_save_grades():
    party = cook()
    party.do("craft", {"make": "super-shroom", "quality": 2}, gm=True, dice=rolling(1))
    assert names(party) == ["Super Shroom"]


def test_the_books_glazed_sparkshroom():
    recipe = {"mixed": ["volt-shroom"], "value": 30, "depth": 1}
    party = cook(
        {"name": "Fried Sparkshroom", "item": "Super Shroom", "recipe": recipe}, "Honey Syrup"
    )
    values = {"item": "Fried Sparkshroom", "with": "Honey Syrup", "name": "Glazed Sparkshroom"}
    party.do("mix", values, dice=rolling(2))
    use = made(party)
    assert (names(party), use.hp, use.fp, use.price) == (["Glazed Sparkshroom"], 10, 5, 27)
    assert len(use.effects) == 3
    doc = party.file()
    assert Party(read_text(write_toml(doc), "export")).hero.kit == party.hero.kit


def test_each_grade_buys_one_enhancement():
    party = cook("Fire Burst")
    effects = {"+1 Damage": 1, "Become Ice": 1, "Status Lingering": 1, "+1 Turn": 1}
    party.do("mix", {"effects": effects}, dice=rolling(4))
    use = made(party)
    burn = use.effects[1]
    assert (use.damage, burn.level.plus, burn.turns.plus, use.price) == (4, 2, 4, 25)
    assert {"ice", "fire"} & use.tags == {"ice"}


def test_each_grade_to_spare_buys_one_more_change():
    party = cook("Mushroom", "Honey Syrup")
    party.do("mix", {"with": "honey-syrup"}, dice=rolling(3))
    assert (made(party).hp, made(party).fp, made(party).price) == (9, 9, 19)
    party = cook("Mushroom", "Honey Syrup")
    party.do("mix", {"with": "honey-syrup"}, dice=rolling(3), improve="done")
    assert (made(party).hp, made(party).price) == (5, 9)


@pytest.mark.parametrize(
    ("tier", "trait", "why"),
    [
        ("basic", "Immune (Water): Refreshed", "at most 1"),
        ("ultra", "Immune (Fire): Absorb Attack", "no fixed number"),
        ("basic", "Immune (Everything)", "more than one trait"),
    ],
)
def test_an_immunity_on_gear_has_limits(tier, trait, why):
    with pytest.raises(RefusedError, match=why):
        cook().do("design-gear", {"name": "Cape", "tier": tier, "traits": trait})


def test_each_hp_that_gear_heals_is_paid_for():
    party = cook(coins=2000)
    cape = {"name": "Cape", "tier": "ultra", "bonus": "defense"}
    party.do("design-gear", cape | {"traits": "Immune (Water): Refreshed"})
    assert party.hero.coins == 2000 - 800 - 5 * 50


def test_a_short_roll_keeps_what_it_paid_for():
    party = cook("Mushroom", "Honey Syrup")
    values = {"with": "honey-syrup", "effects": {"+2 Recovery": 2}}
    party.do("mix", values, dice=rolling(2), enhance={"2-recovery": 2})
    assert (made(party).hp, made(party).fp, names(party)[0]) == (9, 0, "Honey Syrup")


def test_failure_turns_everything_into_a_mistake():
    party = cook("Mushroom", "Honey Syrup")
    party.do("mix", {"with": "honey-syrup"}, dice=rolling(0))
    assert names(party) == ["Mistake"]


def test_a_known_recipe_takes_half_the_grades():
    party = cook("Mushroom", "Mushroom")
    party.do("mix", {"effects": {"+2 Recovery": 4}, "name": "Shroom Fry"}, dice=rolling(4))
    party.do("recipe", dice=rolling(2))
    assert (names(party), made(party).hp, made(party).price) == (["Shroom Fry"] * 2, 13, 22)
    with pytest.raises(RefusedError, match="has no Mushroom"):
        party.do("recipe")


def test_a_wilted_power_up_is_an_ordinary_ingredient():
    party = cook({"name": "Fire Flower", "wilted": True})
    party.do("mix", {"effects": {"+1 Damage": 1}}, dice=rolling(1))
    assert (made(party).damage, made(party).price) == (4, 10)


def test_a_design_keeps_what_cannot_be_read():
    pan = {"name": "Pan", "design": {"traits": ["Hover", "Homebrewed"]}}
    party = cook(gear=[pan])
    party.do("shop", {"things": {"mushroom": 1}})
    assert party.file()["gear"] == [pan]


def test_a_mystery_box_counts_as_what_is_rolled():
    party = cook("Mushroom", "Mystery Box")
    party.do("mix", {"with": "mystery-box"}, dice=[2, 2, *rolling(1)])
    assert (made(party).hp, made(party).price) == (55, 8)


def test_a_change_that_does_not_suit_what_the_box_turns_out_to_be_is_lost():
    party = cook("Mushroom", "Mystery Box")
    values = {"with": "mystery-box", "effects": {"+1 Damage": 1}}
    party.do("mix", values, dice=[2, 2, *rolling(1)])
    assert (made(party).hp, made(party).price) == (55, 8)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"effects": {"+1 Damage": 1}}, "deals no damage"),
        ({"effects": {"+1 Turn": 1}}, "nothing that lasts"),
        ({"with": "mushroom"}, "only 1 owned"),
    ],
)
def test_what_cannot_be_mixed(values, why):
    with pytest.raises(RefusedError, match=why):
        cook("Mushroom").do("mix", values)


def test_designed_gear_is_priced_by_tier_and_traits():
    party = cook()
    values = {
        "name": "Frost Pan",
        "tier": "super",
        "bonus": "defense",
        "line": "Tool (Indirect), Strong",
    }
    party.do("design-gear", values | {"traits": "2 Resist (Fire)\nHover"})
    assert party.hero.coins == 1000 - 400 - 50 - 25
    assert party.hero.kit.inventory[0].design.techniques[0].fp == 2
    assert Party(party.file()).hero.kit == party.hero.kit


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"line": "Tool (Indirect), Strong"}, "must cost 0"),
        ({"bonus": "power"}, "gives no bonus"),
        ({"traits": "2 Resist (Fire)"}, "at most 1"),
        ({"line": "Aerial", "line-2": "Aerial", "default": "Aerial"}, "has 1 Technique"),
        ({"line": "Aerial, Strong", "default": "Aerial, Strong"}, "one trait"),
        ({"tier": "super"}, "Choose its bonus"),
    ],
)
def test_what_a_tier_does_not_allow(values, why):
    with pytest.raises(RefusedError, match=why):
        cook().do("design-gear", {"name": "Pan"} | values)


def test_gear_design_in_both_editions():
    line = "Strong x4, Unwieldy, Cooldown, Blowback"
    prices = []
    for edition in (OLD, NEW):
        party = cook(edition=edition)
        party.do("design-gear", {"name": "Pan", "tier": "super", "bonus": "power", "line": line})
        prices.append(party.hero.kit.inventory[0].design.techniques[0].fp)
    assert prices[0] > prices[1]
    cloak = {"name": "Cloak", "traits": "Invisibility"}
    cook().do("design-gear", cloak)
    with pytest.raises(RefusedError, match="costs FP"):
        cook(edition=NEW).do("design-gear", cloak)


def test_designed_gear_can_be_crafted():
    party = cook()
    party.do(
        "design-gear", {"name": "Pan", "line": "Tool (Indirect)", "craft": True}, dice=rolling(3)
    )
    party.do("craft", {"make": "Pan"}, dice=rolling(3))
    assert (party.file()["gear"][0]["name"], party.hero.coins) == ("Pan", 985)


def test_a_cheap_project_cannot_be_finished_as_a_dear_one():
    party = cook()
    pan = {"name": "Pan", "line": "Tool (Indirect)", "craft": True}
    party.do("design-gear", pan, dice=rolling(1))
    with pytest.raises(RefusedError, match="a different Pan"):
        party.do("design-gear", pan | {"tier": "ultra", "bonus": "power"})


def test_a_project_stores_no_prices_and_is_priced_when_it_is_taken_up():
    party = cook()
    pan = {"name": "Pan", "tier": "super", "bonus": "power", "line": "Tool (Indirect), Strong"}
    party.do("design-gear", pan | {"craft": True}, dice=rolling(1))
    (project,) = party.file()["projects"]
    assert "fp" not in project["design"]["techniques"][0]
    party = cook(projects=[project | {"progress": 399}])
    party.do("craft", {"make": "Pan"}, dice=rolling(1))
    assert party.hero.kit.inventory[0].design.techniques[0].fp == 2


def test_of_two_items_with_one_name_the_chosen_one_is_used():
    stews = [{"name": "Stew", "item": item} for item in ("Mushroom", "Honey Syrup")]
    party = cook(*stews)
    party.do("mix", {"item": "stew-2", "effects": {"+2 Recovery": 1}}, dice=rolling(1))
    assert (made(party).hp, made(party).fp) == (0, 7)


def test_crafting_needs_a_free_slot():
    with pytest.raises(RefusedError, match="free Inventory slot"):
        cook(*["Mushroom"] * 10).do("craft", {"make": "super-shroom"})


def test_only_a_construct_can_have_built_in_gear_made():
    with pytest.raises(RefusedError, match="Built-In"):
        Party(finished()).do("design-gear", {"name": "Arm", "built-in": True})
