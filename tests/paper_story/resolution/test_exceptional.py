"""Spending a check's SP on the Technique."""

import pytest

from tests.support.arena import NEW, OLD, Arena, statuses

SPEND = "spend"


def test_banking_the_sp_takes_no_further_question():
    arena = Arena().use("", 4)
    assert (arena.hero.sp, arena.asked("exceptional")) == (2, [])


@pytest.mark.parametrize(
    ("edition", "bought", "dealt"),
    [(OLD, ["damage:0", "damage:1", "damage:1"], [2, 3]), (NEW, ["damage:1", "damage:1"], [1, 3])],
)
def test_the_rulebooks_excellent_headbonk(edition, bought, dealt):
    arena = Arena(edition=edition)
    arena.use("Weak, Multi-Strike", 5, nudge=SPEND, exceptional=[*bought, "status:"])
    assert [event.amount for event in arena.told("damage")] == dealt
    assert (statuses(arena.foe), arena.hero.sp) == ({"stunned": (1, 1)}, 0)


def test_the_status_that_fear_gives_may_be_strengthened():
    arena = Arena().use("Fear", 3, 1, nudge=SPEND, exceptional="both:fear")
    assert statuses(arena.foe) == {"stunned": (2, 2)}


def test_what_is_not_spent_is_banked():
    arena = Arena("20 HP, 3 Defense").use("", 5, nudge=SPEND, exceptional=["gain:Piercing", "bank"])
    assert (arena.hp, arena.hero.sp) == ([16], 3)


@pytest.mark.parametrize(("edition", "left"), [(OLD, 1), (NEW, 0)])
def test_a_trait_may_add_targets(edition, left):
    arena = Arena("20 HP", "20 HP", edition=edition).use(
        "", 5, nudge=SPEND, exceptional="gain:Group"
    )
    assert (arena.hp, arena.hero.sp) == ([16, 16], left)


def test_an_element_may_be_named():
    arena = Arena("20 HP, Weakness (Ice): Hurt")
    assert arena.use("", 3, nudge=SPEND, exceptional=("gain:Element", {"element": "ice"})).hp == [
        14
    ]


def test_a_trait_may_be_lost_in_the_new_edition():
    arena = Arena(edition=NEW).use("Exhausting", 5, nudge=SPEND, exceptional="lose:Exhausting")
    assert arena.hero.exhausted == 0


@pytest.mark.parametrize(
    ("edition", "bought", "dose"), [(OLD, "turns:dazed", (1, 2)), (NEW, "both:dazed", (2, 2))]
)
def test_the_secondary_check_raises_one_number_or_both(edition, bought, dose):
    arena = Arena(edition=edition).use("Harmless, Daze", 3, nudge=SPEND, exceptional=bought)
    assert statuses(arena.foe) == {"dazed": dose}


def test_the_secondary_check_may_heal_and_cure_in_the_new_edition():
    arena = Arena(edition=NEW).use("Penalty (Confuse)", 1)
    bought = ["hp:more", ("cure:", {"status": "confused"}), ("fp:", {"on": "user"})]
    user = arena.use("Self, Harmless, Hearty", 5, nudge=SPEND, exceptional=bought).hero
    assert (user.hp, user.fp, user.sp, statuses(user)) == (23, 21, 1, {})


def test_losing_a_trait_is_offered_only_where_it_would_change_something():
    arena = Arena(edition=NEW).use("Quake", 3, nudge=SPEND)
    assert "lose:Indirect" not in [option.id for option in arena.asked("exceptional")[0].options]


def test_losing_an_element_loses_one():
    arena = Arena("20 HP, Immune (Fire), Weakness (Ice): Hurt", edition=NEW)
    arena.use("Element (Ice, Fire)", 3, nudge=SPEND, exceptional="lose:Element (Fire)")
    assert arena.hp == [14]


@pytest.mark.parametrize(("bought", "hp"), [("damage:0", [17, 18]), ("damage:1.0", [18, 17])])
def test_bought_damage_goes_on_one_strike_of_a_split_technique(bought, hp):
    arena = Arena("20 HP", "20 HP", edition=NEW)
    line = "Multi-Strike + Split Slot (2nd Strike, Ranged)"
    arena.use(line, 3, nudge=SPEND, exceptional=bought, slot_target="b")
    assert arena.hp == hp


def test_bought_damage_goes_with_a_strike_that_spills_over():
    arena = Arena("2 HP", "20 HP", edition=NEW)
    arena.use("Spillover, Multi-Strike", 3, nudge=SPEND, exceptional="damage:1")
    assert arena.hp == [0, 17]


def test_the_status_of_a_split_slot_may_be_strengthened():
    arena = Arena(edition=NEW)
    arena.use("Harmless + Split Slot (Daze)", 3, nudge=SPEND, exceptional="both:dazed")
    assert statuses(arena.foe) == {"dazed": (2, 2)}


@pytest.mark.parametrize("order", ["", ", Goes First"])
def test_what_a_split_slots_check_buys_arrives_once(order):
    arena = Arena(edition=NEW)
    bought = ("fp:", {"on": "user"})
    arena.use(f"Harmless + Split Slot (Daze{order})", 4, nudge=SPEND, exceptional=bought)
    assert arena.hero.fp == 21


def test_losing_delayed_does_not_lose_the_side_effect():
    arena = Arena(edition=NEW)
    arena.use("Delayed, Side-Effect (Hustle)", 3, nudge=SPEND, exceptional="lose:Delayed")
    assert (arena.hp, list(statuses(arena.foe))) == ([16], ["hustled"])


def test_gaining_delayed_does_not_bring_the_side_effect_twice():
    arena = Arena(edition=NEW)
    arena.use("Side-Effect (Boost (Attack) 3 for 1)", 3, nudge=SPEND, exceptional="gain:Delayed")
    assert (arena.idle(rounds=2).hp, statuses(arena.foe)) == ([16], {})
