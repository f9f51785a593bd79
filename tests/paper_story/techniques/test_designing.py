"""Starters, random Techniques, odds, advice, upgrading and the public API."""

import doctest
import tomllib
from fractions import Fraction
from random import Random

import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.checks.grades import read_grade
from flowerpoint.paper_story.checks.odds import chance
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.techniques import api
from flowerpoint.paper_story.techniques.advice import suggestions
from flowerpoint.paper_story.techniques.defaults import check_defaults
from flowerpoint.paper_story.techniques.design import appraise
from flowerpoint.paper_story.techniques.entries import TraitEntry, catalog
from flowerpoint.paper_story.techniques.generator import random_technique
from flowerpoint.paper_story.techniques.odds import card_odds
from flowerpoint.paper_story.techniques.owner import Owner, owner_of
from flowerpoint.paper_story.techniques.starters import starters
from flowerpoint.paper_story.techniques.trial import outcomes, try_design
from flowerpoint.paper_story.techniques.upgrade import upgrade_technique
from tests.support.arena import Arena, statuses
from tests.support.techniques import EDITIONS, NEW, OLD, design


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_default_set_of_every_species_gives_a_legal_finished_starter(edition):
    book = open_rulebook(edition)
    for species in catalog(book.library, "species"):
        owner = owner_of(book, species.id)
        designs = [appraise(book, starter.line, owner) for starter in starters(book, owner)]
        assert [(d.line, d.problems + d.to_do) for d in designs if d.problems or d.to_do] == []
        held = {offer.default for each in designs for offer in each.offers}
        assert held >= set(owner.defaults.sets), species.name
        assert designs[0].fp == 0


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_random_technique_can_hold_any_trait(edition):
    book, dice = open_rulebook(edition), Random(1)
    for entry in book.library.of(TraitEntry):
        result = appraise(book, random_technique(book, dice, Owner(), including=entry.id), Owner())
        assert result.legal
        assert entry.name in [trait.name for trait in result.technique.traits]
        assert result.card.lines or result.card.sections


def test_a_random_technique_keeps_to_its_budget():
    book = open_rulebook()
    owner = owner_of(book, "Chomp")
    lines = {random_technique(book, Random(seed), owner, max_fp=1) for seed in range(20)}
    assert len(lines) > 10
    assert all(appraise(book, line, owner).fp <= 1 for line in lines)


def odds(line, edition=OLD, pool=(1, 0), **more):
    result = design(line, edition)
    return card_odds(result.book, result, lambda skill: pool, **more)


def test_expected_damage_and_damage_for_each_fp():
    nice = chance(1, 0, 1)
    found = odds("Strong x2", defense=1)
    assert found.expected_damage == 2 + 3 * nice
    assert found.per_fp == found.expected_damage / 4
    assert odds("", attack=1).expected_damage == 2 + 2 * nice
    assert odds("Piercing", defense=9).expected_damage == 1 + nice


def test_expected_damage_averages_over_the_slots():
    assert odds("Simple, Lucky Hit (Strong x3)").expected_damage == Fraction(5 * 2 + 8, 6)


def test_a_critical_failure_costs_the_auto_row_in_the_new_edition_only():
    assert odds("", OLD).expected_damage - odds("", NEW).expected_damage == Fraction(1, 6)


def test_each_row_shows_its_chance():
    [section] = odds("Unwieldy", pool=(2, 0)).card.sections
    assert [row.label.split()[0] for row in section.rows] == ["Nice", "Good"]
    assert f"({float(chance(2, 0, 1)):.0%}"[:3] in section.rows[0].label


def test_there_is_no_expected_damage_without_strikes_or_past_the_exact_range():
    assert odds("Harmless, Daze").expected_damage is None
    assert odds("Strong", pool=(500, 3)).expected_damage is None


def ways(line, target, pool=(4, 3), **more):
    return suggestions(
        design(line, **more), target, lambda _, grade: float(chance(*pool, min(grade, 10)))
    )


@pytest.mark.parametrize(
    ("line", "target"),
    [("Strong x2, Piercing", 0), ("All, Safe, Stun x3, Harmless", 2), ("Aerial, Unwieldy", 4)],
)
def test_suggestions_are_legal_reach_the_price_and_are_ranked(line, target):
    found = ways(line, target, level=2)
    assert len(found) > 1
    assert all(way.design.legal and way.design.fp <= target for way in found)
    assert [way.kept for way in found] == sorted((way.kept for way in found), reverse=True)


def test_the_best_saving_depends_on_the_dice():
    assert ways("Strong x2", 0, pool=(9, 7))[0].changes == ("Add Unwieldy x2",)
    assert "Unwieldy" not in str(ways("Strong x2", 0, pool=(1, 0))[0].changes)


def upgraded(line):
    old, new = map(open_rulebook, EDITIONS)
    result = upgrade_technique(old, new, line, Owner(), Owner())
    return result.line, [(row.label, row.value) for row in result.changes]


def test_an_upgrade_shows_the_new_name_and_both_prices():
    line, changes = upgraded("Alternative (HP), Group")
    assert line == "Alt-Cost (HP), Group"
    assert changes == [
        ("Renamed", "Alternative → Alt-Cost"),
        ("Repriced", "Group: +4 FP → +5 FP"),
        ("Price", "6 HP → 7 HP"),
    ]


def test_an_upgrade_keeps_and_flags_an_unknown_trait():
    line, changes = upgraded("Strong, Banish (Far) x2")
    assert (line, [label for label, _ in changes]) == ("Strong, Banish (Far) x2", ["Unknown trait"])


def test_an_upgrade_shows_the_changed_card_and_what_is_now_illegal():
    assert ("Card", "Secondary Check, Nice: Heals 1 HP → Heals 2 HP") in upgraded("Hearty")[1]
    assert "Now against the rules" in dict(upgraded("Scaling, Commitment")[1])
    assert upgraded("Strong, Unwieldy")[1] == []


def test_the_public_example_runs():
    assert doctest.testmod(api) == (0, 2)


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("Flowery x2, Split, Unwieldy", "Split, Unwieldy + Split Slot (Flowery x2, Self)"),
        (
            "Boost (Attack) x3, Split, Shorten x2",
            "Split + Split Slot (Boost (Attack) x3, Shorten x2, Self)",
        ),
        ("Hearty, Daze, Lengthen, Split", "Daze, Lengthen, Split + Split Slot (Hearty, Self)"),
        ("Daze, Hearty, Split, Harmless", "Daze, Split, Harmless + Split Slot (Hearty, Self)"),
        ("Daze, Stun, Split", "Split + Split Slot (Daze) + Split Slot (Stun)"),
        ("Daze, Stun, Split, Harmless", "Daze, Split, Harmless + Split Slot (Stun)"),
        ("Hearty, Flowery, Split, Harmless", "Hearty, Split, Harmless + Split Slot (Flowery)"),
        ("Hearty x3, Split, Harmless", "Hearty x2, Split, Harmless + Split Slot (Hearty)"),
    ],
)
def test_an_upgrade_moves_what_split_could_send_elsewhere_into_slots(line, after):
    moved, changes = upgraded(line)
    assert (moved, design(moved, NEW).problems) == (after, ())
    assert "Moved" in dict(changes)


@pytest.mark.parametrize(
    ("line", "rolls", "hp"), [("Daze, Split", [1, 1], 16), ("Stun, Daze, Split, Harmless", [1], 20)]
)
def test_an_upgraded_split_still_sends_a_status_to_another_foe(line, rolls, hp):
    arena = Arena("20 HP", "20 HP", edition=NEW)
    arena.use(upgraded(f"Ranged, {line}")[0], *rolls, slot_target="b")
    assert (arena.hp, statuses(arena.foes[1])) == ([hp, 20], {"dazed": (1, 1)})


def test_an_upgrade_flags_a_split_that_has_nothing_to_move():
    line, changes = upgraded("Hearty, Split, Harmless")
    assert line == "Hearty, Split, Harmless"
    assert "Split Slots" in dict(changes)["New choice"]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("attack", [-3, 2])
@pytest.mark.parametrize("line", ["", "Multi-Strike", "Repeat", "Group", "Strike-Through", "Throw"])
def test_a_card_shows_the_damage_that_the_fight_deals(edition, attack, line):
    made = design(line, edition, power=2)
    rows = made.card_for(attack).sections[0].rows
    for row in (row for row in rows if row.label in ("Auto", "Nice", "Good")):
        usual, _, alone = row.value.partition(" damage")
        shown = sum(map(int, usual.split(" + ")))
        for foes, expected in (2, shown), (1, int(alone.split()[0][1:]) if alone else shown):
            if foes > 1 or line != "Throw":
                lineup, grade = ["A: 50 HP"] * foes, read_grade(row.label)
                trial = try_design(made.book, made, lineup, grade, attack=attack)
                assert 50 - trial.foes[0].hp == expected


def test_each_slot_can_be_tried():
    lucky = design("Lucky Hit (Strong)")
    lines = outcomes(lucky)
    assert list(lines) == ["Rolls 1, 2, 3, 4 or 5", "Rolls 6"]
    tried = [try_design(lucky.book, lucky, ["A: 9 HP"], 1, outcome=line) for line in lines.values()]
    assert [trial.foes[0].hp for trial in tried] == [7, 5]
    both = design("Coin Toss (Strong) + Versatile Slot (Piercing)", NEW)
    assert outcomes(both)["Slot 1, Heads"] == "Piercing, Strong"


@pytest.mark.parametrize(
    ("pack", "where"),
    [
        ('[traits.scorch]\nincludes = "Variant (Juggling)"', "traits.scorch: includes"),
        ('[species.goomba.tech_defaults]\nsets = ["Daze x0"]', "species.goomba: tech_defaults"),
    ],
)
def test_a_pack_s_trait_lines_are_read_in_full(pack, where):
    book = open_rulebook(
        OLD, [read_pack(tomllib.loads(f'game = "paper-story"\n{pack}'), "brew.toml")]
    )
    with pytest.raises(InputError, match=f"brew.toml: {where}"):
        check_defaults(book)
