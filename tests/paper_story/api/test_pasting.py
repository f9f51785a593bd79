"""Pasted entries: what is mechanical is read, and the rest is kept and listed."""

import re
from dataclasses import replace
from functools import cache

import pytest

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.packs import read_pack
from flowerpoint.paper_story.api.pasting import read_paste
from flowerpoint.paper_story.editions import open_rulebook
from flowerpoint.paper_story.schema.entries import Badge, Item
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.species import Species, Subspecies, alternatives
from flowerpoint.paper_story.schema.tags import tag
from tests.support.paper import EDITIONS, NEW, OLD, Scene, hero, statuses
from tests.support.shared import shared_text

FROG = """\
> ## Frog
> Frogs leap far.
> +2 Heart or +1 Heart, +1 Spirit
> 1 Power, 1 Defense
> > Pros
> > + Athletics (Jump)
> > or + Athletics (Swim)
> > Immune (Water)
> > You heal 5 HP instead.
> > Cons
> > Weakness (Fire)
> > You take +3 damage and become Dazed (2) for 2 turns.
> > Tech Defaults
> > Aerial
> > Optional: Element (Water) on Ranged attacks
"""
FROM_A_PAGE = re.sub(r"(?m)^[> #]*", "", FROG).replace("\n", "\r\n\r\n").replace(" ", "\xa0")
FROM_DISCORD = "Toadette — Today at 9:41 PM\n" + re.sub(
    r"(?m)^(Frog|Pros|Cons|Tech Defaults)$", r"**__\1__**", re.sub(r"(?m)^[> #]*", "", FROG)
).replace("Aerial", "• Aerial (edited)")
MISPRINTS = {"Notice (Trasure)": "Notice (Treasure)", "Minion (Bugs)": "Minion (Bugs/"}


def loaded(imported, edition):
    return open_rulebook(edition, [read_pack(imported.pack, "pasted")])


def frog_with(*lines):
    text = FROG.replace("> > Cons\n", "".join(f"> > {line}\n" for line in (*lines, "Cons")))
    imported = read_paste(text, OLD)
    return imported.pack["species"]["frog"], imported.notes


@pytest.mark.parametrize("text", [FROG, FROM_A_PAGE, FROM_DISCORD], ids=["book", "page", "chat"])
def test_a_species_reads_the_same_however_it_was_copied(text):
    imported = read_paste(text, OLD)
    assert imported.notes == ()
    assert imported.pack["species"]["frog"] == {
        "name": "Frog",
        "summary": "Frogs leap far.",
        "stats": [{"heart": 2}, {"heart": 1, "spirit": 1}],
        "power": 1,
        "defense": 1,
        "specialisations": ["Athletics (Jump) or Athletics (Swim)"],
        "traits": ["Immune (Water): Refreshed", "Weakness (Fire): Frog Fire"],
        "tech_defaults": {
            "sets": ["Aerial"],
            "optional": [{"traits": "Element (Water)", "when": ["Ranged"], "attacks_only": True}],
        },
    }


def test_prose_that_no_reaction_has_becomes_one_that_works_in_a_fight():
    frog = hero("Frog", "Weakness (Fire): Frog Fire")
    scene = Scene(frog, "9 HP, Burn 1 (Fire)", rulebook=loaded(read_paste(FROG, OLD), OLD)).idle()
    assert (frog.hp, statuses(frog)) == (16, {"dazed": (2, 2)})
    assert scene.foe.hp == 9


@pytest.mark.parametrize(
    "lines",
    [
        ["Immune (Ice)", "This works only at night."],
        ["Hover (if it has been raining)"],
        ["Pick one of these gifts:", "Fly", "Hover"],
        ["Contact", "The attacker gets warts for a week."],
        ["Sticky Feet"],
    ],
)
def test_what_might_be_misread_is_left_whole_to_the_gm(lines):
    frog, notes = frog_with(*lines)
    assert frog["traits"] == ["Immune (Water): Refreshed", "Weakness (Fire): Frog Fire"]
    assert notes == tuple(f"Frog: {line}" for line in lines)
    assert frog["rules"] == [{"when": "fight-start", "note": " / ".join(lines)}]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Bestows -1 Attack and +1 Defense.", [("attack", -1), ("defense", 1)]),
        ("Bestows +1 Attack.\nYou smell of fish.", [("attack", 1), None]),
        ("Bestows +1 Attack.\nThis works only on Tuesdays.", [None]),
        ("For 2 FP:\nBestows +1 Attack.", [None]),
        ("Bestows +1 Attack against fliers.", [None]),
    ],
)
def test_a_badge_is_read_only_as_far_as_is_certain(text, rules):
    badge = read_paste(f"Odd\nBadgeAttack • -1 BP • 50 Coins\n{text}", OLD).pack["badges"]["odd"]
    assert (badge["bp"], badge["price"], badge["category"]) == (-1, 50, "Attack")
    assert [None if "note" in r else (r["modify"], r["by"]) for r in badge["rules"]] == rules


@pytest.mark.parametrize(
    ("text", "why"),
    [("Hello there.", "No species"), ("Pros\nFly", "needs its name"), (FROG * 2, "there twice")],
    ids=["nothing", "unnamed", "twice"],
)
def test_text_that_makes_no_pack_is_refused_with_the_cause(text, why):
    with pytest.raises(InputError, match=why):
        read_paste(text, OLD)


def test_a_heading_may_share_its_line_but_a_list_there_is_not_guessed_at():
    imported = read_paste("Bat\nPros: Fly\nCons: Handless\nTech Defaults: Aerial, Drain", OLD)
    assert imported.pack["species"]["bat"]["traits"] == ["Fly", "Handless"]
    assert "tech_defaults" not in imported.pack["species"]["bat"]
    assert "Aerial, Drain" in imported.notes[0]


def test_a_specialisation_may_be_labelled_as_one():
    frog, notes = frog_with("Specialisation: Notice (Flies)")
    assert (frog["specialisations"][-1], notes) == ("Notice (Flies)", ())


def test_an_item_of_no_stated_kind_that_only_heals_is_curative():
    tonic = read_paste("Tonic\nItem\nRestores 7 HP.", OLD).pack["items"]["tonic"]
    assert tonic["category"] == "curative"


@cache
def from_the_book(edition, page):
    """Every entry of a page but its specimen: the pasted library, and the notes."""
    text = shared_text(f"rules/paper-story/{edition}/{page}.md")
    if page == "inventory":
        text = re.sub(r"(?s)## Power-Ups.*## Badges", "## Badges", text)
    else:
        text = "".join(re.split(r"(?m)^(?=> ## )", text)[2:])
    imported = read_paste(text, edition)
    return imported, loaded(imported, edition).library


def notes_on(entry, imported):
    return " ".join(note for note in imported.notes if note.startswith(f"{entry.name}: "))


def parts_of(species):
    """What the book prints of a species in plain words, as a set of comparable lines."""
    specialisations = (option for line in species.specialisations for option in alternatives(line))
    traits = map(read_trait, species.traits)
    each = (replace(line, of=of).label for line in traits for of in zip(map(tag, line.of)))
    bare = (line for line in species.traits if not read_trait(line).of)
    return {
        *specialisations,
        *each,
        *(read_trait(line).label for line in bare),
        *species.tech_defaults.sets,
    }


@pytest.mark.parametrize(("edition", "count", "whole"), [(OLD, 71, 45), (NEW, 73, 46)])
def test_every_species_of_the_book_is_the_built_in_one_or_lists_what_is_left(edition, count, whole):
    imported, library = from_the_book(edition, "species_compendium")
    pasted = [library.of(Species)[id] for id in imported.pack["species"]]
    assert (len(pasted), sum(not notes_on(each, imported) for each in pasted)) == (count, whole)
    for species in pasted:
        own, notes = (
            open_rulebook(edition).library.of(Species)[species.id],
            notes_on(species, imported),
        )
        assert (species.power, species.defense) == (own.power, own.defense)
        assert set(species.stats) == set(own.stats) or "Courage" in notes
        got, wanted = ({key(MISPRINTS.get(p, p)): p for p in parts_of(s)} for s in (species, own))
        for missing in wanted.keys() - got.keys():
            read_in_part = any(missing.startswith(each) for each in got.keys() - wanted.keys())
            assert read_in_part or missing[:4] in key(notes), (species.id, wanted[missing])
        for extra in got.keys() - wanted.keys():
            assert any(each.startswith(extra) for each in wanted), (species.id, got[extra])


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_species_page_copied_from_a_browser_reads_as_its_markdown_does(edition):
    text = shared_text(f"rules/paper-story/{edition}/species_compendium.md")
    some = "".join(re.split(r"(?m)^(?=> ## )", text)[2:22])
    plain = read_paste(re.sub(r"(?m)^[> #]*\\?", "", some), edition).pack["species"]
    marked = from_the_book(edition, "species_compendium")[0].pack["species"]
    assert plain == {id: marked[id] for id in list(marked)[:20]}


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_books_subspecies_have_the_built_in_numbers(edition):
    imported, library = from_the_book(edition, "subspecies_compendium")
    for own in open_rulebook(edition).library.of(Subspecies):
        read = library.of(Subspecies)[own.id]
        assert own.id in imported.pack["subspecies"]
        assert (read.stats, read.power, read.defense) == (own.stats, own.power, own.defense)
        assert set(read.removes_specialisations) == set(own.removes_specialisations)


def test_the_books_items_and_badges_do_nothing_that_the_built_in_ones_do_not():
    imported, library = from_the_book(OLD, "inventory")
    for kind, field in ((Item, "do"), (Badge, "rules")):
        for own in open_rulebook(OLD).library.of(kind):
            read = library.of(kind)[own.id]
            assert (read.price, getattr(read, "bp", 0)) == (own.price, getattr(own, "bp", 0))
            # These built-in ones add what the book says elsewhere, of partners and of Repeat.
            fuller = getattr(own, "as_partner", "") or own.id == "power-bounce"
            if not (notes_on(read, imported) or fuller):
                assert sorted(map(repr, getattr(read, field))) == sorted(
                    map(repr, getattr(own, field))
                )
