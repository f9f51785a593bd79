"""Character files, their legality and the builder."""

from random import Random

import pytest

from flowerpoint import games
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.files import read_text, write_toml
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.packs import read_pack
from flowerpoint.smrpg.schema.entries import Hometown
from tests.support.mario import GM, Stage, hero, sheet

CHARACTERS = games.open_game("smrpg").characters
KALYPSO = hero("Koopa", "Kalypso", heart=5, power=4, coolness=5, toughness=4, speed=4)


class Faces(Random):
    """A source of chance that rolls the given faces."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = list(faces)

    def __new__(cls, *faces):
        return super().__new__(cls)

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6


def page(doc, id):
    return next(step for step in CHARACTERS.steps(doc) if step.id == id)


def revise(doc, id, values=None, button="", chance=None):
    step = page(doc, id)
    extra = next((b.fields for b in step.buttons if b.id == button), ())
    checked = read_values([*step.fields, *extra], values or {})
    return CHARACTERS.revise(doc, id, checked, button, chance or Random(1))


def test_cg_1_the_builder_goes_from_blank_to_finished_in_the_rulebooks_order():
    doc = CHARACTERS.blank()
    ids = [step.id for step in CHARACTERS.steps(doc)]
    assert ids[:7] == ["concept", "race", "stats", "features", "hometown", "perks", "purchases"]
    doc = revise(doc, "concept", {"name": "Gus", "concept": "Archaeologist"})
    doc = revise(doc, "race", {"race": "Goomba"})
    assert page(doc, "stats").budgets[0].value == 7
    doc = revise(doc, "stats", {"heart": 6, "power": 7})
    doc = revise(doc, "features", {"ability": "Tattle"})
    doc = revise(doc, "hometown", {"hometown": "Rogueport"})
    doc = revise(doc, "perks", {"perks": ["Mr. Atlas", "Ironshroom"]})
    doc = revise(doc, "purchases", {"gear": {"Hammer": 1}, "items": {"Mushroom": 2}})
    doc = revise(doc, "purchases", {"refinement": "Strong"}, "refine")
    assert doc["gear"] == ["Strong Hammer"]
    assert page(doc, "purchases").budgets[0].value == 4
    doc = revise(doc, "specials", {"specials": ["Piercing"]})
    assert all(step.done for step in CHARACTERS.steps(doc))
    assert (sheet(doc).problems, sheet(doc).to_do) == ((), ())


def test_cg_2_stats_are_rolled_in_order_and_favor_rerolls_a_single_one():
    doc = revise(CHARACTERS.blank(), "stats", button="roll-stats", chance=Faces(1, 6, 3, 1, 2, 4))
    assert list(doc["stats"].values()) == [2, 7, 4, 2, 3, 5]
    assert [b.id for b in page(doc, "stats").buttons[1:]] == ["favor:heart", "favor:coolness"]
    doc = revise(doc, "stats", button="favor:heart", chance=Faces(5))
    assert doc["stats"]["heart"] == 6
    assert [b.id for b in page(doc, "stats").buttons] == ["roll-stats"]
    assert "d6+1 gives 2 to 7" in sheet(hero(method="rolled", speed=1)).problems[0]


@pytest.mark.parametrize(
    ("doc", "problem"),
    [
        (hero(heart=7, power=7), "add up to 26"),
        (hero(heart=8), "1 to 7"),
        (hero(heart=0), "1 to 7"),
        (hero("Shy Guy", coolness=1), "0 after race"),
    ],
)
def test_cg_3_point_buy_has_25_points_from_1_to_7(doc, problem):
    (found,) = sheet(doc).problems
    assert problem in found


def test_the_limit_of_7_comes_after_race_as_an_option():
    assert not sheet(hero("Koopa", power=7)).problems
    assert sheet(hero("Koopa", power=7), point_buy_cap="after_race").problems


def test_unspent_points_are_unfinished_and_not_illegal():
    shown = sheet(hero())
    assert not shown.problems
    assert "Spend 7 more stat points." in shown.to_do


def test_cg_4_two_dice_give_a_hometown_and_a_free_choice_is_rolled_again():
    assert len(CHARACTERS.rules.library.of(Hometown)) == 30
    rolled = revise(hero(), "hometown", button="roll-hometown", chance=Faces(4, 3))
    assert rolled["hometown"] == "Rogueport"
    again = revise(hero(), "hometown", button="roll-hometown", chance=Faces(2, 6, 4, 3))
    assert again["hometown"] == "Rogueport"
    assert revise(rolled, "hometown", {"own-hometown": "Glitzville"})["hometown"] == "Glitzville"


@pytest.mark.parametrize(("heart", "coins", "points"), [(3, 16, 5), (4, 17, 6), (5, 18, 6)])
def test_cg_5_coins_and_purchase_points_use_stats_after_race(heart, coins, points):
    figures = sheet(KALYPSO | {"stats": KALYPSO["stats"] | {"heart": heart}}).figures
    assert (figures["coins"], figures["purchase_points"]) == (coins, points)


@pytest.mark.parametrize(
    ("bought", "cost"),
    [
        ({"gear": ["Hammer"]}, 1),
        ({"gear": ["Strong Strong Hammer"]}, 3),
        ({"gear": ["Mushroom Fullplate"]}, 2),
        ({"gear": ["Sturdy Koopa Shell"]}, 1),
        ({"items": {"Mushroom": 2, "Refreshing Herb": 1}}, 2),
        ({"perks": ["Ironshroom", "Mr. Atlas", "Tattle"]}, 1),
        ({"traits": ["Large"]}, 1),
    ],
)
def test_cg_6_what_purchase_points_buy(bought, cost):
    shown = sheet(KALYPSO | bought)
    assert (shown.figures["purchase_points_left"], shown.problems) == (6 - cost, ())


@pytest.mark.parametrize(
    "bought",
    [
        {"gear": ["Hammer"] * 7},
        {"gear": ["Sun-Kissed Claymore"]},
        {"items": {"Chuckle Blend": 1}},
        {"badges": ["Flower Power"]},
        {"traits": ["Wings"]},
        {"specials": ["Bomb"]},
    ],
)
def test_what_purchase_points_cannot_buy(bought):
    assert len(sheet(KALYPSO | bought).problems) == 1


def test_cg_7_traits_change_shells_give_breath_and_free_magic():
    traits = ["Spiked Shell", "Extra Winged Shell", "Fire Breath", "Focus-Free Magic"]
    stage = Stage(KALYPSO | {"traits": traits}, "Foe:")
    kit = stage["kalypso"].build.kit
    assert (kit.points_left, kit.gear_names) == (1, ("Spiked Shell", "Winged Shell"))
    offered = stage.offered("kalypso")
    assert (offered["special:fireball"].cost, offered["spell"].unavailable) == ("", "")


def test_st_1_stats_default_to_3_and_never_fall_under_1():
    stage = Stage(hero(speed=2, gear=["Mushroom Fullplate"]), "Civilian:")
    assert set(stage["civilian"].build.stats.values()) == {3}
    assert stage.stat("ann", "speed") == 1


def test_st_2_hp_and_fp_come_from_sheet_stats():
    figures = sheet(KALYPSO).figures
    assert (figures["hp"], figures["fp"], figures["stats"]["toughness"]) == (9, 10, 4)
    assert sheet(KALYPSO, gear_hp=True).figures["hp"] == 10
    assert Stage(KALYPSO).give("kalypso", "Fear")["kalypso"].build.max_hp == 9


def test_every_sum_on_a_sheet_adds_up():
    stage = Stage(KALYPSO | {"gear": ["Strong Hammer"]}).give("kalypso", "Huge")
    shown = stage.game.sheet(stage.state, GM, "kalypso")
    sections = [*shown.sections[:2], *(s for card in shown.cards for s in card.sections)]
    for row in (row for section in sections for row in section.rows if row.parts):
        assert sum(part.amount for part in row.parts) == int(row.value.split()[0]), row
    assert shown.sections[0].rows[1].preset == {"stat": "power"}


@pytest.mark.parametrize("level", [1, 5, 20])
def test_random_heroes_are_legal_finished_and_survive_a_file(level):
    characters = games.open_game("smrpg", options={"fifth_level_perk": True}).characters
    for seed in range(25):
        doc = characters.random(Random(seed), level)
        shown = characters.sheet(doc)
        assert (shown.problems, shown.to_do, shown.figures["level"]) == ((), (), level)
        assert characters.read(read_text(write_toml(doc), "file"), "file") == doc


def test_saving_any_step_untouched_changes_nothing():
    docs = [CHARACTERS.random(Random(seed)) for seed in range(6)]
    lost = hero("Pianta", perks=["Chuckster"], gear=["Palm Club"], items={"Durian": 2})
    for doc in (*docs, CHARACTERS.read(lost, "file")):
        for step in CHARACTERS.steps(doc):
            assert revise(doc, step.id) == doc


def test_a_revision_after_play_changes_the_belongings_by_the_difference():
    stage = Stage(hero(gear=["Hammer"], items={"Mushroom": 2}), calm=True)
    stage.act("hurt", "ann").act("use-item", "ann").act("grant", "ann", {"thing": "gear:bow"})
    doc = stage.game.get_character(stage.state, "ann")
    doc = revise(doc, "purchases", {"gear": {"Sword": 1}, "items": {"Mushroom": 4}})
    assert doc["belongings"] == {"gear": ["Bow", "Sword"], "items": {"Mushroom": 3}}


def test_a_perk_and_a_special_can_be_written_in_the_builder():
    perk = {"new-name": "Grudge", "gives": "damage", "amount": 1}
    doc = revise(hero(power=5), "perks", perk, "design:perks")
    special = {"new-name": "Haymaker", "fp": 2, "bonus": 1, "status": "Stun"}
    stage = Stage(revise(doc, "specials", special, "design:specials"), "Foe: HP 20")
    stage.turn("ann", "special:haymaker", [5, 5, 1, 1, 1, 1], target=("foe", {"perk-1": True}))
    assert (stage["foe"].hp, stage.statuses("foe"), stage["ann"].fp) == (16, {"stun": 2}, 5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stats": {"hart": 3}}, "hero.toml: stats.hart.*Did you mean heart"),
        ({"method": "bought"}, "hero.toml: method: .*point-buy"),
        ({"rase": "Toad"}, "Did you mean race"),
        ({"format": 3}, "newer Flowerpoint"),
        ({"game": "paper-story"}, "hero.toml: game"),
    ],
)
def test_a_bad_file_names_the_file_the_field_and_what_is_allowed(change, message):
    with pytest.raises(InputError, match=message):
        CHARACTERS.read(hero() | change, "hero.toml")


def test_an_unknown_name_is_kept_and_flagged():
    doc = CHARACTERS.read(hero("Kopa"), "file")
    assert doc["race"] == "Kopa"
    assert "race: " in sheet(doc).problems[0]
    assert "Did you mean Koopa?" in CHARACTERS.unknown(doc)[0]


def test_a_file_as_people_write_it():
    doc = {"race": "Boo", "Coins": 30, "items": ["Mushroom"] * 2, "stats": {"H": 5, "Sp": 4}}
    ann = Stage(doc | {"name": "Ann"}, calm=True)["ann"]
    assert (ann.build.kit.coins, ann.bag) == (30, {"mushroom": 2})
    assert (ann.build.stats["heart"], ann.build.stats["speed"]) == (5, 4)


@pytest.mark.parametrize(
    ("stats", "message"),
    [
        ({"smrats": 3}, "Did you mean smarts"),
        ({"P": 3, "power": 4}, "twice"),
        ({"H": True}, "number"),
    ],
)
def test_a_bad_stat_names_its_cause(stats, message):
    with pytest.raises(InputError, match=message):
        sheet({"stats": stats})


def test_one_shell_cannot_be_traded_in_twice():
    doc = hero("Koopa", traits=["Spiked Shell", "Winged Shell"])
    assert "trade in the same piece" in sheet(doc).problems[0]


def test_a_player_cannot_bring_in_the_gms_leave():
    doc = CHARACTERS.without_gm_marks(hero(heart=9, Allowed=True))
    assert doc == CHARACTERS.read(hero(heart=9), "file")


def test_choose_for_me_spends_what_extra_perks_leave_on_gear_for_the_best_stat():
    doc = hero(speed=7, perks=["Ironshroom", "Mr. Atlas", "Tattle"], gear=["Hammer"])
    doc = revise(doc, "purchases", button="choose-purchases")
    assert Stage(doc)["ann"].build.attacks[0].stat == "speed"
    assert (sheet(doc).figures["purchase_points_left"], sheet(doc).problems) == (0, ())


def test_a_homemade_entry_is_written_as_in_a_pack():
    doc = CHARACTERS.read(hero(homemade={"perks": {"Old Grudge": {}}}), "file")
    assert doc["homemade"] == {"perks": {"old-grudge": {"name": "Old Grudge"}}}


def characters_with(**tables):
    return games.open_game("smrpg", packs=[read_pack({"game": "smrpg"} | tables, "p")]).characters


def test_a_hero_keeps_all_that_it_has_under_a_name_that_a_pack_has_since_changed():
    characters = characters_with(
        races={"newt": {"name": "Eft", "choose": ["Slick"]}},
        abilities={"slick": {"name": "Slippery", "effects": {"add": {"hp": 1}}}},
        gear={"reed": {"races": ["Newt"], "pp": 1}},
        badges={"pin": {"name": "Clasp"}},
    )
    doc = hero("Newt", ability="Slippery", gear=["Reed"], badges=["Clasp"])
    doc = characters.revise(doc, "race", {"race": "eft"}, "", Random(0))
    shown = characters.sheet(doc | {"belongings": {"badges": ["Pin"]}})
    rows = [row.label for section in shown.sections for row in section.rows]
    assert (shown.problems, shown.figures["hp"], rows.count("Clasp")) == ((), 7, 1)


def test_a_hometown_is_not_rolled_for_when_none_has_dice():
    towns = [town.id for town in games.open_game("smrpg").library.of(Hometown)]
    characters = characters_with(remove={"hometowns": towns}, hometowns={"bog": {}})
    with pytest.raises(RefusedError, match="Choose one"):
        characters.revise(hero(), "hometown", {}, "roll-hometown", Random(0))
