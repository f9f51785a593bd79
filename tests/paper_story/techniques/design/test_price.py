"""What a Technique costs: traits, slots, Tech Defaults and homebrew."""

import tomllib

import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.api.techniques import design_technique
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.schema.trait import TechDefaults, TraitEntry, catalog
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.defaults import check_defaults
from flowerpoint.paper_story.techniques.design.owner import (
    Owner,
    owner_of,
    read_owner,
    written_owner,
)
from tests.support.paper import NEW, OLD
from tests.support.paper.characters import built, character
from tests.support.paper.techniques import design, doses

ELEMENTS = " ".join(
    f"{n}. Element ({e})"
    for n, e in enumerate(["Fire", "Ice", "Shock", "Water", "Air", "Earth"], 1)
)


@pytest.mark.parametrize(
    ("edition", "positive", "negative", "species"), [(OLD, 60, 18, 71), (NEW, 62, 20, 73)]
)
def test_every_trait_and_every_species_defaults_are_there(edition, positive, negative, species):
    library = open_rulebook(edition).library
    signs = [entry.negative for entry in library.of(TraitEntry)]
    assert (signs.count(False), signs.count(True)) == (positive, negative)
    for entry in catalog(library, "species"):
        entry.tech_defaults.check(library)
    assert sum(bool(entry.tech_defaults.sets) for entry in catalog(library, "species")) == species


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        # The page's worked examples.
        ("Strong, Unwieldy", 0, 0),
        ("Coin Toss + Heads Slot (Strong) + Tails Slot (Exhausting)", 0, 0),
        ("Lucky Hit (Strong x4)", 4, 4),
        (f"Roulette {ELEMENTS}", 2, 1),
        ("Fumble (Harmless, Penalty (Disarm (Tool)) x6)", -3, -3),
        ("Lingering x3, Daze x2, Lacking (Daze)", 4, 4),
        ("Strong, Overrun, Divider, Exhausting, Penalty (Daze), Unwieldy", 3, 0),
        # The nine prices that change.
        ("Burst", 2, 1), ("Counter", 3, 2), ("Drain", 1, 3), ("Group", 4, 5), ("Overrun", 2, 3),
        ("Sequential", 2, 1), ("Spillover", 1, 2), ("Split", 1, 2), ("Tutor", 2, 1),
        # Slots.
        ("Coin Toss (Strong x2)", 3, 3),
        ("Coin Toss (Homing)", 1, 1),
        ("Coin Toss (Exhausting)", -2, -2),
        ("Lucky Hit (Homing)", 1, 1),
        ("Fumble (Cooldown)", -1, -1),
        ("Fumble (Exhausting x3, Delayed x3, Unwieldy x3, Cooldown x3)", -9, -8),
        ("Roulette 1. Homing 2. Exhausting", 1, -1),
        ("Roulette 1. Cooldown 2. Exhausting 3. Delayed", -5, -4),
        # Riders, and traits priced by their choice.
        ("All (Indirect), Tool (Ranged)", 4, 4),
        ("Strong x2, Self", -2, -2),
        ("Counter, Strong x2, Self", 6, 5),
        ("Situational (While underwater)", -4, -4),
        ("Situational (Not while airborne)", -2, -2),
        ("Situational (Common: grounded)", -2, -2),
        ("Tutor (Unwieldy x2), Harmless", 5, 3),
        ("Homing, Strong, Lacking (Homing) x3", 2, 2),
        ("Cooldown x9", -5, -5),
        ("Weak x3", -2, -2),
    ],
)  # fmt: skip
def test_the_sum_in_each_edition(line, old, new):
    assert (design(line, OLD).price.total, design(line, NEW).price.total) == (old, new)


def test_the_price_stops_at_zero():
    price = design("Exhausting").price
    assert (price.total, price.fp) == (-4, 0)


@pytest.mark.parametrize(("level", "old", "new"), [(1, 16, 11), (2, 13, 9), (3, 11, 9), (4, 9, 8)])
def test_the_level_limits_how_many_negative_traits_save(level, old, new):
    line = (
        "Strong x10, Cooldown x3, Unwieldy, Exhausting, Delayed, Conditional (Strong: first round)"
    )
    assert (design(line, OLD, level=level).fp, design(line, NEW, level=level).fp) == (old, new)
    assert design(line, unlimited=True).fp == 8


def test_the_sum_says_why_a_negative_trait_saved_nothing():
    _, cooldown, unwieldy = design("Strong x3, Cooldown, Unwieldy x2").price.items
    assert (cooldown.fp, unwieldy.fp) == (0, -4)
    assert "would save 1, but only 1 negative trait can save FP" in cooldown.note


@pytest.mark.parametrize(
    ("species", "line", "fp", "default"),
    [
        ("Goomba", "Aerial, Repeat", 2, "Repeat"),
        ("Goomba", "Boost (Attack) x2, Boost (Defense)", 4, "Boost (Any)"),
        ("Dayzee", "Daze x3", 1, "Daze x2"),
        ("Dayzee", "Daze", 0, "Daze x2"),
        ("Dayzee", "Element (Earth), Aerial", 2, ""),
        ("Dayzee", "Element (Earth), Ranged", 3, ""),
        ("Rex", "Ranged", 2, ""),
        ("Rex", "Ranged, Element (Fire)", 0, "Element (Fire), Ranged"),
        ("Rex", "Ranged, Element (Ice)", 3, ""),
        ("Pokey", "Secure", 0, "Secure (Burrowed)"),
        ("Pokey", "Secure (Intangible)", 4, ""),
        ("Lakitu", "Terrain (Rain)", 0, "Terrain (Weather)"),
        ("Lakitu", "Terrain (Lava)", 3, ""),
        ("Koopa", "All (Indirect), Variant (Athletics)", 3, ""),
        ("Koopa", "Indirect, Daze, Variant (Athletics - Secondary)", 2, "Indirect"),
        ("Koopa", "Harmless (Indirect), Stun x3, Variant (Athletics)", 4, ""),
        ("Blooper", "Stun, Ranged, Element (Shock), Element (Water)", 2, "Ranged"),
        ("Chuck", "Variant (Athletics)", 0, ""),
        ("Chomp", "Strong x3, Unwieldy", 4, "Strong"),
        ("Chomp", "Strong x3, Unwieldy x2", 2, "Strong"),
        ("Chomp", "Strong x3, Unwieldy, Cooldown", 3, "Strong"),
    ],
)
def test_tech_defaults(species, line, fp, default):
    price = design(line, species=species).price
    assert (price.fp, price.default) == (fp, default)


def test_a_default_set_can_be_named_or_refused():
    assert design("Aerial, Repeat", species="Goomba", default="aerial").fp == 3
    assert design("Aerial, Repeat", species="Goomba", default="none").fp == 5
    assert design("Daze x2", species="Dayzee", default="Daze").fp == 0


@pytest.mark.parametrize("species", ["", "Human"])
def test_without_a_species_or_with_a_custom_set_a_default_is_taken_as_given(species):
    result = design("Piercing", species=species, default="Piercing")
    assert (result.fp, result.legal) == (0, True)
    assert design("Piercing", species=species).fp == 3


def test_a_default_settles_a_choice_that_the_line_leaves_open():
    assert design("Tool", species="Magikoopa").ladder.approach == "ranged"
    assert design("Aerial, Strong", species="Thwomp").ladder.must_plummet


def test_a_default_that_needs_a_specialisation_looks_for_one():
    book = open_rulebook()
    defaults = owner_of(book, "Chuck").defaults
    known = ("Athletics (Run)",), ("Aim (Throw)",)
    owners = [Owner(defaults=defaults, specialisations=each) for each in known]
    assert [appraise(book, "Variant (Athletics)", owner).fp for owner in owners] == [0, 1]


def test_the_free_split_is_one_slot_with_no_strikes():
    assert design("+ Split Slot (Flowery, Self)", NEW, species="Beanish").price.total == -1
    assert design("+ Split Slot (Flowery, 1st Strike)", NEW, species="Beanish").fp == 2


def test_slots_get_no_tech_defaults():
    assert design("Lucky Hit (Repeat)", species="Goomba").fp == 1


def test_alternative_has_a_floor_and_its_own_currency():
    assert design("Alternative (HP), Exhausting").cost == "1 HP"
    assert design("Alternative (SP), Strong").cost == "4 SP"
    assert design("Alternative (Coins), Strong").cost == "20 Coins"


def test_alt_cost_keeps_its_floor_in_a_versatile_slot():
    line = "Exhausting, Commitment, Unwieldy x2, Versatile (Alt-Cost (HP))"
    price = design(line, NEW, unlimited=True).price
    assert (price.total, price.fp, price.versatile) == (-7, 0, (1,))


def test_versatile_casting():
    result = design(
        "Element (Earth), Versatile x2, Variant (Magic), Unwieldy x2, Commitment"
        "+ Versatile Slot (All, Strong x2, Blowback)"
        "+ Versatile Slot (Underfoot, Piercing, Exhausting)",
        NEW,
    )
    assert (result.fp, result.price.versatile, result.problems) == (2, (5, 3), ())


def test_limitation_saves_what_the_gm_says():
    lines = "Limitation (no SP)", "Limitation (-3FP: uses an Item)"
    assert [design(line, NEW).price.total for line in lines] == [-2, -3]


def test_other_elements_and_restricted_traits_cost_more():
    owner = Owner(own_elements=("Fire",), restricted=("Terrain (Rain)",))
    lines = "Element (Fire)", "Element (Ice)", "Terrain (Rain)", "Terrain (Lava)"
    assert [appraise(open_rulebook(), line, owner).fp for line in lines] == [1, 2, 6, 3]


def test_an_illegal_technique_is_priced_and_the_gm_can_set_another_price():
    assert design("Aerial, Ranged").fp == 4
    result = design("Aerial, Ranged", allowed=True, hand_price=1)
    assert (result.fp, result.card.cost, result.price.fp, result.legal) == (1, "1 FP", 4, False)


def test_an_owner_survives_a_link():
    owner = owner_of(open_rulebook(), "Bob-Omb", 4)
    assert read_owner(written_owner(owner)) == owner
    with pytest.raises(InputError, match="level"):
        read_owner('{"level": "high"}')


def homebrew(**traits):
    return open_rulebook(OLD, [read_pack({"game": "paper-story", "traits": traits}, "brew.toml")])


def test_a_pack_reprices_a_trait_and_adds_one_with_existing_effects():
    book = homebrew(
        strong={"cost": 3},
        scorch={"cost": 2, "effect": "lingering", "includes": "Element (Fire)"},
    )
    result = appraise(book, "Strong, Scorch x2", Owner())
    assert (result.fp, result.ladder.elements) == (7, ("fire",))
    assert doses(result.ladder) == {1: [("lingering", 1, 2)], 2: [("lingering", 2, 2)]}


@pytest.mark.parametrize("last", ["Element (Fire)", "Element (Fire), Blaze"])
def test_what_an_included_trait_includes_comes_too_and_a_circle_ends(last):
    book = homebrew(
        blaze={"cost": 3, "includes": "Scorch"},
        scorch={"cost": 2, "effect": "lingering", "includes": last},
    )
    result = appraise(book, "Blaze", Owner())
    assert (result.fp, result.ladder.elements) == (3, ("fire",))
    assert doses(result.ladder) == {1: [("lingering", 1, 1)]}


@pytest.mark.parametrize("twin", [{"effect": "daze"}, {"includes": "Daze"}])
def test_an_effect_that_two_traits_give_is_one_with_all_their_copies(twin):
    book = homebrew(bonk={"cost": 1, **twin})
    both, alone = (appraise(book, line, Owner()).ladder for line in ("Daze x2, Bonk", "Daze x3"))
    assert doses(both) == doses(alone)


def test_a_pack_changes_how_much_a_copy_of_hearty_heals():
    ladder = appraise(homebrew(hearty={"levels_per_copy": 3}), "Harmless, Hearty", Owner()).ladder
    assert max(doses(ladder)) == 3


def test_a_pack_trait_that_borrows_no_effect_is_left_to_the_gm():
    book = homebrew(banish={"cost": 9, "summary": "Sends it away."})
    result = appraise(book, "Banish", Owner())
    assert (result.fp, result.card.lines[-1]) == (9, "Banish, which the GM applies. Sends it away.")


def test_a_default_that_names_no_trait_is_refused():
    with pytest.raises(InputError, match=r"tech_defaults: .* Did you mean Strong"):
        TechDefaults(sets=("Stronk",)).check(open_rulebook().library)


def test_a_pack_trait_with_no_such_effect_is_refused():
    with pytest.raises(InputError, match=r"brew\.toml: traits\.scorch: effect: .* lingering"):
        homebrew(scorch={"effect": "lingring"}).library.check()


@pytest.mark.parametrize(
    ("pack", "where"),
    [
        ('[traits.scorch]\nincludes = "Variant (Juggling)"', "traits.scorch: includes"),
        ('[species.goomba.tech_defaults]\nsets = ["Daze x0"]', "species.goomba: tech_defaults"),
    ],
)
def test_a_packs_trait_lines_are_read_in_full(pack, where):
    book = open_rulebook(
        OLD, [read_pack(tomllib.loads(f'game = "paper-story"\n{pack}'), "brew.toml")]
    )
    with pytest.raises(InputError, match=f"brew.toml: {where}"):
        check_defaults(book)


@pytest.mark.parametrize(
    ("edition", "species", "line"),
    [
        ("1.6.1", "Flame-Koopa", "Element (Ice)"),
        ("1.6.1", "Dry-Koopa", "Dismiss (Enemies Only)"),
        ("1.6.1", "Para-Koopa", "Boost (Defense)"),
        ("1.6.2", "Shadow-Goomba", "Element (Fire)"),
    ],
)
def test_the_workshop_prices_for_a_subspecies_as_the_sheet_does(edition, species, line):
    hero = built(character(edition, species=species, techniques=[line]))
    assert design_technique(line, edition=edition, species=species).fp == hero.moves[0].fp
