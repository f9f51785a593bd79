"""Designing a Technique by tap: whom it is for, the traits to add, those taken, and the taps."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from flowerpoint.kernel.errors import FlowerpointError, InputError
from flowerpoint.kernel.forms import Option
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.api.drafts import Draft, design_in, owner_in, rulebook_in
from flowerpoint.paper_story.schema.species import Species
from flowerpoint.paper_story.schema.trait import Book
from flowerpoint.paper_story.schema.trait_syntax import COPIES
from flowerpoint.paper_story.techniques.design.appraise import appraise
from flowerpoint.paper_story.techniques.design.owner import Owner
from flowerpoint.paper_story.techniques.parse.notation import parse
from flowerpoint.paper_story.techniques.parse.technique import Technique, Trait
from flowerpoint.paper_story.techniques.parse.trait_words import HOSTS, vocabulary
from flowerpoint.paper_story.techniques.tools import editing
from flowerpoint.paper_story.techniques.tools.starters import starters

KINDS = {
    "": "All",
    "damage": "Damage",
    "approach": "Approach",
    "targets": "Targets",
    "status": "Statuses",
    "support": "Support",
    "control": "Control",
    "checks": "Checks",
    "chance": "Chance",
    "cost": "Payment",
    "saves": "Saves FP",
    "design": "Costs nothing",
}
"""The palette's filters. All but the first and "saves" are categories of trait."""
MAIN = "main"
"""The id of a Technique's own list of traits."""
_COPIES_ADDED = {"more": 1, "fewer": -1, "remove": -COPIES}
_ONLY_IN_SPLIT_SLOTS = ("own-strike", "goes-first")


class OwnerView(NamedTuple):
    species: Option | None
    all_species: list[Option]
    level: int
    power: int
    negatives_that_save: int | None
    """None is all of them."""
    free_sets: tuple[str, ...]
    clauses: list[str]
    """The optional and required Tech Defaults, each as a sentence."""
    any_default: bool
    custom_sets: bool
    starters: list[tuple[str, str, str]]
    """Ready-made Techniques: the name, trait line and cost of each."""


class PaletteTrait(NamedTuple):
    id: str
    name: str
    rule: str
    price: str
    negative: bool
    keywords: str


class TakenTrait(NamedTuple):
    id: str
    entry: str
    """The id of its `PaletteTrait`."""
    name: str
    rule: str
    copies: int
    countable: bool
    controls: list[editing.Control]


class TraitList(NamedTuple):
    id: str
    title: str
    removable: bool
    """Whether such slots are added and removed by hand, where others come with a trait."""
    traits: list[TakenTrait]


class Edited(NamedTuple):
    traits: str
    into: str
    """The list that the next tap adds to."""
    renamed: dict[str, str]
    """The ids that the tap changed, for taps that were made before it showed."""


def owner_view(game: Game[Any], draft: Draft) -> OwnerView:
    """Whom the draft is for, and what they get free. Its trait line is not read."""
    book = rulebook_in(game)
    owner, catalog = owner_in(book, draft), book.library.of(Species)
    species = {entry.id: Option(entry.id, entry.name, look=entry.look) for entry in catalog}
    chosen, defaults = catalog.find(draft.species), owner.defaults
    return OwnerView(
        species=species[chosen.id] if chosen else None,
        all_species=sorted(species.values(), key=lambda option: option.label),
        level=owner.level,
        power=owner.power,
        negatives_that_save=owner.limit(book),
        free_sets=defaults.sets + defaults.choices,
        clauses=[
            f"{kind}: {clause.traits}{' with ' * bool(clause.when)}{listed(clause.when, 'or')}."
            for kind, clauses in (("Optional", defaults.optional), ("Required", defaults.required))
            for clause in clauses
        ],
        any_default=owner.any_default,
        custom_sets=bool(defaults.custom_sets),
        starters=_starters(book, owner),
    )


def palette(game: Game[Any], kind: str) -> list[PaletteTrait]:
    """The traits that can be added, of one of `KINDS`."""
    book = rulebook_in(game)
    return [
        PaletteTrait(
            entry.id,
            entry.name,
            entry.summary + (f" Cap {entry.cap}." if entry.cap else ""),
            entry.listed_price,
            entry.negative,
            f"{entry.category} {' '.join(entry.tags)} {' '.join(entry.skills)}",
        )
        for entry in sorted(vocabulary(book), key=lambda entry: entry.name)
        if entry.category != "printed"
        and (kind in ("", entry.category) or (kind == "saves" and entry.negative))
        and (book.constants.split_slots or entry.id not in _ONLY_IN_SPLIT_SLOTS)
    ]


def trait_lists(game: Game[Any], draft: Draft) -> list[TraitList]:
    """The Technique's own list, then each of its slots."""
    book = rulebook_in(game)
    technique = editing.with_slots(book, design_in(book, draft).technique)

    def taken(list_id: str, trait: Trait) -> TakenTrait:
        entry, controls = vocabulary(book)[trait.name], editing.controls(book, technique, trait)
        rule, countable = f"{entry.name}: {entry.summary}", entry.stacks or trait.copies > 1
        id = _trait_id(list_id, trait)
        return TakenTrait(id, entry.id, trait.name, rule, trait.copies, countable, controls)

    titles = [("Main list", False), *((s.title, s.kind == "split") for s in technique.slots)]
    return [
        TraitList(id, title, removable, [taken(id, trait) for trait in content.traits])
        for (id, content), (title, removable) in zip(_lists(technique).items(), titles, strict=True)
    ]


def edit_traits(
    game: Game[Any], traits: str, into: str, edit: str, values: Sequence[str] = ()
) -> Edited:
    """The trait line after one tap. `into` is the id of the list that taps add to.

    An edit is `line:TRAITS`, `add:ENTRY`, `add-slot` or `remove-slot:LIST`, or else `more`,
    `fewer`, `remove` or `choose` with `:TRAIT`, by the ids in `trait_lists`. `choose` takes the
    `values` of the controls. To take away what has gone already does nothing.
    """
    book, (verb, _, what) = rulebook_in(game), edit.partition(":")
    if verb == "line":
        return Edited(str(parse(book, what)), MAIN, {})
    before = editing.with_slots(book, parse(book, traits))
    lists, places = list(_lists(before)), _places(before)
    after, renamed = before, {}
    match verb:
        case "add":
            after, into = _with_trait(book, before, into, what)
        case "add-slot":
            after = editing.add_split_slot(before)
            into = list(_lists(after))[-1]
        case "remove-slot" if what in lists[1:]:
            after, into = editing.remove_slot(before, lists.index(what)), MAIN
            renamed = _without_list(before, after, what)
        case "choose" | "more" | "fewer" | "remove" if what in places:
            after = (
                editing.choose(book, before, *places[what], values)
                if verb == "choose"
                else editing.recount(book, before, *places[what], _COPIES_ADDED[verb])
            )
            now = _places(editing.with_slots(book, editing.tidied(book, after)))
            new = [id for id in now if id not in places]
            renamed = {what: new[0]} if new and what not in now and verb != "remove" else {}
        case "choose" | "more":
            raise InputError("That trait is no longer there.")
        case "fewer" | "remove" | "remove-slot":
            pass
        case _:
            raise InputError("The workshop has no such edit.")
    return Edited(editing.tidied(book, after).written("\n"), into, renamed)


def _starters(book: Book, owner: Owner) -> list[tuple[str, str, str]]:
    """The starters with their prices. There are none if the Tech Defaults cannot be read."""
    try:
        return [(*each, appraise(book, each.line, owner).cost) for each in starters(book, owner)]
    except FlowerpointError:
        return []


def _with_trait(book: Book, technique: Technique, into: str, trait: str) -> tuple[Technique, str]:
    """Add a trait, and say which list the next goes into: its slot, if it brings one."""
    lists = list(_lists(technique))
    into = into if into in lists else MAIN
    technique = editing.with_slots(book, editing.add(book, technique, lists.index(into), trait))
    does = vocabulary(book)[trait].does
    slots = zip(list(_lists(technique))[1:], technique.slots, strict=True)
    return technique, next((id for id, slot in slots if HOSTS[slot.kind] == does), into)


def _lists(technique: Technique) -> dict[str, Technique]:
    """The main list and each slot's, by an id such as `roulette-4` or `split-2`."""
    lists, seen = {MAIN: technique}, Counter[str]()
    for slot in technique.slots:
        seen[slot.kind] += 1
        lists[f"{slot.kind}-{slot.number or seen[slot.kind]}"] = slot.content
    return lists


def _trait_id(list_id: str, trait: Trait) -> str:
    """A list holds each trait once for each way of filling its brackets."""
    return f"{list_id}/{trait._replace(copies=1)}"


def _places(technique: Technique) -> dict[str, tuple[int, int]]:
    """Each trait's list and its place there, by its id."""
    return {
        _trait_id(list_id, trait): (place, index)
        for place, (list_id, content) in enumerate(_lists(technique).items())
        for index, trait in enumerate(content.traits)
    }


def _without_list(before: Technique, after: Technique, gone: str) -> dict[str, str]:
    """The new ids when a slot goes and the later ones move up. What went with it has none."""
    lists = _lists(before)
    moved = dict(zip((id for id in lists if id != gone), _lists(after), strict=True)) | {gone: ""}
    return moved | {
        _trait_id(id, trait): _trait_id(moved[id], trait)
        for id, content in lists.items()
        for trait in content.traits
    }
