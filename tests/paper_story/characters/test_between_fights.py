import pytest

from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.views import Viewer
from flowerpoint.paper_story.state import Fight, Status
from tests.support.paper_heroes import GM, NEW, OLD, Party, finished, paper


def test_buying_and_selling():
    party = Party(finished())
    party.do("shop", {"things": {"mushroom": 2, "Power Rush": 1}})
    file = party.file()
    assert (file["coins"], file["inventory"], file["badges"]) == (
        40,
        ["Mushroom"] * 2,
        ["Power Rush"],
    )
    party.do("sell", {"things": {"mushroom": 1}})
    assert (party.file()["coins"], party.file()["inventory"]) == (45, ["Mushroom"])


@pytest.mark.parametrize(
    ("things", "why"), [({"ultra-shroom": 1}, "takes 200 Coins"), ({"dried-shroom": 11}, "slots")]
)
def test_a_purchase_needs_coins_and_room(things, why):
    with pytest.raises(RefusedError, match=why):
        Party(finished()).do("shop", {"things": things})


def test_only_the_gm_names_a_price():
    party = Party(finished())
    party.do("shop", {"things": {"mushroom": 1}, "price": "0"})
    party.do("shop", {"things": {"ultra-shroom": 1}, "price": "20"}, gm=True)
    assert party.hero.coins == 75


def test_badges_are_worn_within_the_bp_and_change_max_hp():
    party = Party(finished(coins=1000))
    party.do("shop", {"things": {"heart-plus-badge": 3}})
    assert (party.hero.max_hp, party.file()["spare_badges"]) == (25, ["Heart Plus"])
    with pytest.raises(RefusedError, match="9 BP"):
        party.do("equip", {"in-use": {"heart-plus-badge": 3}})
    party.do("equip", {"in-use": {}})
    assert (party.hero.max_hp, party.hero.kit.badges) == (15, ())


def test_stowed_gear_gives_no_technique():
    party = Party(finished(gear=["Basic Hammer"]))
    party.do("equip", {"in-use": {}})
    assert party.file()["inventory"] == ["Basic Hammer"]
    assert len(party.game.sheet(party.state, GM, party.hero.id).cards) == 2


def test_trading():
    party = Party(finished(inventory=["Mushroom"]), finished(name="Pat"))
    party.do("trade", {"things": {"mushroom": 1}, "coins": 30})
    assert (party.file(1)["inventory"], party.file(1)["coins"], party.hero.coins) == (
        ["Mushroom"],
        130,
        65,
    )
    with pytest.raises(RefusedError, match="has 65"):
        party.do("trade", {"coins": 66})


def test_the_gm_gives_anything_and_allows_the_result():
    party = Party(finished())
    party.do("give", {"things": {"mushroom": 10}, "keepsake": "Rusty Key"}, gm=True)
    assert party.file()["inventory"][-1] == {"name": "Rusty Key", "keepsake": True}
    party.do("allow", gm=True)
    sheet = party.game.sheet(party.state, GM, party.hero.id)
    assert (len(sheet.problems), sheet.allowed) == (1, True)


@pytest.mark.parametrize(("dice", "wilted"), [([4, 4, 4, 4], False), ([4, 4, 2, 2], True)])
def test_a_found_power_up_needs_a_great_to_preserve(dice, wilted):
    party = Party(finished(species="Gulpit", skills={"crafts": 4}))
    party.do("give", {"things": {"fire-flower": 1}, "found": True}, gm=True, dice=dice)
    assert party.hero.kit.inventory[0].wilted == wilted


def test_the_gm_is_shown_what_a_file_claims_and_may_withdraw_it():
    cheap = [{"name": "Nuke", "traits": "Strong x3", "gm_price": 0}]
    party = Party(finished(techniques=cheap, allowed=True, skills={"guard": 9}, starting_coins=900))
    first = party.game.sheet(party.state, GM, party.hero.id).sections[0]
    claims = " ".join(row.value for row in first.rows)
    assert all(claim in claims for claim in ("allowed", "Nuke is priced at 0 FP", "900 Coins"))
    assert "withdraw" not in [action.id for action in party.offered()]
    party.do("withdraw", gm=True)
    sheet = party.game.sheet(party.state, GM, party.hero.id)
    assert (sheet.figures["exceptions"], sheet.allowed, party.hero.coins) == ([], False, 100)
    assert party.hero.moves[0].fp > 0


def test_who_may_do_what():
    party = Party(finished(), finished(name="Pat"))
    mine = {action.id for action in party.offered()}
    assert {"shop", "trade", "craft", "design-gear", "level-up"} <= mine
    assert not {"give", "allow"} & mine
    assert not party.offered(Viewer(fighters=("pat",)))
    assert not {"award", "rest"} & {action.id for action in party.offered(fighter="")}
    party.state.fight = Fight()
    assert not {"shop", "trade", "craft", "equip"} & {action.id for action in party.offered()}


def test_rest():
    party = Party(finished())
    hero = party.hero
    hero.hp, hero.fp, hero.ko = 0, 0, True
    hero.statuses, hero.until_rest = [Status("dazed")], {"first-aid": 2}
    party.do("rest", gm=True)
    hero = party.hero
    assert (hero.hp, hero.fp, hero.ko, hero.statuses, hero.until_rest) == (15, 5, False, [], {})


@pytest.mark.parametrize(("species", "fp"), [("Dry Goomba", 10), ("Thwomp", 0)])
def test_true_undead_and_constructs_need_more_than_rest(species, fp):
    party = Party(finished(species=species))
    party.hero.hp, party.hero.fp = 2, 0
    party.do("rest", gm=True)
    assert (party.hero.hp, party.hero.fp) == (2, fp)
    party.do("rest", {"care": True}, gm=True)
    assert party.hero.hp == party.hero.max_hp


def levelled(level=2, edition=OLD):
    party = Party(
        finished(
            edition, level=level - 1, level_ups=[{"skill": "Cheer", "extra": "Bully"}] * (level - 2)
        )
    )
    party.hero.hp = 6
    party.do("award", {"experience": 105, "coins": 10}, gm=True)
    return party


def test_100_experience_is_a_level_and_a_full_recovery():
    party = levelled()
    assert (party.hero.level, party.file()["experience"], party.hero.hp, party.hero.coins) == (
        2,
        5,
        15,
        110,
    )
    party.do("level-up", {"skill": "guard", "second": "aim"})
    hero = party.hero
    assert (hero.stats["heart"], hero.skills["guard"], hero.skills["aim"]) == (4, 3, 1)
    assert hero.hp == hero.max_hp == 20
    with pytest.raises(RefusedError, match="95 more"):
        party.do("level-up")


def test_a_specialisation_may_be_in_any_skill():
    party = levelled()
    with pytest.raises(InputError, match="not a Heart Skill"):
        party.do("level-up", {"skill": "guard", "second": "magic"})
    party.do("level-up", {"skill": "guard", "second": "magic", "specialisation": "Fire"})
    assert ("magic", "Fire") in party.hero.specialisations


def test_a_tweak_adds_and_removes_one_of_each():
    party = levelled()
    with pytest.raises(RefusedError, match="add one positive"):
        party.do("level-up", {"technique-1": "Aerial, Strong x2"})
    with pytest.raises(RefusedError, match="only one Technique"):
        party.do("level-up", {"technique-1": "Aerial, Strong", "technique-2": "Aerial"})
    with pytest.raises(RefusedError, match="Ranged"):
        party.do("level-up", {"technique-1": "Aerial, Ranged"})
    party.do("level-up", {"technique-2": "Aerial, Piercing, Unwieldy"})
    assert "Piercing" in party.hero.moves[1].traits


def test_the_gm_allows_a_drastic_change():
    party = levelled()
    party.do("level-up", {"technique-1": "Ranged, Strong x2", "allow": True}, gm=True)
    assert party.file()["techniques"][0]["traits"] == "Ranged, Strong x2"


def test_the_fifth_level():
    party = levelled(5)
    party.do("level-up", {"new-name": "Zap", "new-traits": "Ranged"})
    assert (party.hero.power, [move.name for move in party.hero.moves][2:]) == (2, ["Zap"])


def test_a_level_lets_more_negative_traits_save_fp():
    line = "Strong x9, Unwieldy, Cooldown, Blowback, Exhausting"
    prices = {}
    for edition in (OLD, NEW):
        party = Party(finished(edition, techniques=[{"traits": line}]))
        first = party.hero.moves[0].fp
        party.do("award", {"levels": 3}, gm=True)
        prices[edition] = first, party.hero.moves[0].fp
    assert prices[OLD][0] > prices[NEW][0] > prices[NEW][1] == prices[OLD][1]


def test_a_new_sheet_keeps_wounds_and_the_gms_edits():
    party = Party(finished())
    party.hero.hp, party.hero.defense = 10, 4
    party.game.put_character(party.state, party.file() | {"species": "Koopa"}, party.hero.id)
    assert (party.hero.hp, party.hero.max_hp, party.hero.defense) == (15, 20, 5)


def test_a_file_comes_back_from_the_table_as_it_went():
    doc = paper().characters.read(finished(inventory=["mushroom", "Odd Thing"]), "hero")
    assert Party(doc).file() == doc


def test_a_hero_outlives_their_pack():
    homebrew = {
        "game": "paper-story",
        "species": {"moth": {"stats": {"heart": 3}, "traits": ["Fly"]}},
        "items": {"lamp-oil": {"price": 4}},
    }
    on, off = paper(packs=[read_pack(homebrew, "moth.toml")]), paper()
    state = on.new_state()
    moth = on.put_character(state, finished(species="Moth", inventory=["Lamp Oil"], coins=9))
    before = on.save(state), on.get_character(state, moth)
    state = off.load(on.save(state))
    assert "switch its pack on" in off.sheet(state, GM, moth).problems[0]
    off.put_character(state, off.get_character(state, moth), moth)
    state = on.load(off.save(state))
    assert on.get_character(state, moth) == before[1]
    assert (state.fighters[moth].max_hp, state.fighters[moth].kit.traits) == (25, ("Fly",))
    assert not on.sheet(state, GM, moth).problems
