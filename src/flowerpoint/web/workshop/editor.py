"""The lists of traits that are edited by tap, and the taps themselves."""

from collections.abc import Sequence
from typing import NamedTuple

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import whole_number
from flowerpoint.paper_story.techniques import editing
from flowerpoint.paper_story.techniques.controls import Control, controls
from flowerpoint.paper_story.techniques.design import Design
from flowerpoint.paper_story.techniques.entries import Book, TraitEntry
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.syntax import COPIES
from flowerpoint.paper_story.techniques.technique import Slot, Trait
from flowerpoint.paper_story.techniques.vocabulary import HOSTS, has_split_slots, vocabulary
from flowerpoint.web.workshop.bench import Bench

KINDS = {
    "": "All", "damage": "Damage", "approach": "Approach", "targets": "Targets",
    "status": "Statuses", "support": "Support", "control": "Control", "checks": "Checks",
    "chance": "Chance", "cost": "Payment", "saves": "Saves FP", "design": "Costs nothing",
}  # fmt: skip
_STEPS = {"more": 1, "fewer": -1, "remove": -COPIES}


class Line(NamedTuple):
    trait: Trait
    entry: TraitEntry
    controls: list[Control]


class Shelf(NamedTuple):
    slot: Slot | None
    lines: list[Line]


def shelves(design: Design) -> list[Shelf]:
    """The Technique's own list, then each of its slots."""
    book, known = design.book, vocabulary(design.book)
    technique = editing.with_slots(book, design.technique)
    lists = [(None, technique), *((slot, slot.content) for slot in technique.slots)]
    return [
        Shelf(slot, [Line(t, known[t.name], controls(book, technique, t)) for t in own.traits])
        for slot, own in lists
    ]


def palette(book: Book, kind: str) -> list[TraitEntry]:
    entries = [
        entry
        for entry in vocabulary(book)
        if entry.category != "printed"
        and (kind in ("", entry.category) or (kind == "saves" and entry.negative))
        and (has_split_slots(book) or entry.id not in ("own-strike", "goes-first"))
    ]
    return sorted(entries, key=lambda entry: entry.name)


def apply(bench: Bench, edit: str, values: Sequence[str]) -> None:
    """Carry out `verb:what` on the bench's trait line."""
    verb, _, what = edit.partition(":")
    given, book = bench.values, bench.book
    if verb in ("line", "starter"):
        name, _, line = what.partition("|") if verb == "starter" else (given["name"], "", what)
        given |= {"traits": str(parse(book, line)), "name": name, "default": "", "into": 0}
        return
    technique = editing.with_slots(book, parse(book, given["traits"]))
    if verb == "add":
        place = given["into"] if given["into"] <= len(technique.slots) else 0
        technique = editing.with_slots(book, editing.add(book, technique, place, what))
        does = vocabulary(book)[what].does
        own = (at for at, slot in enumerate(technique.slots, 1) if HOSTS[slot.kind] == does)
        given["into"] = next(own, place)
    elif verb == "add-slot":
        technique = editing.add_split_slot(technique)
        given["into"] = len(technique.slots)
    elif verb == "remove-slot":
        technique, given["into"] = editing.remove_slot(technique, whole_number(what, "A slot")), 0
    elif verb == "choose" or verb in _STEPS:
        place, index = (whole_number(n, "A trait's place") for n in what.partition(":")[::2])
        if verb == "choose":
            technique = editing.choose(book, technique, place, index, values)
        else:
            technique = editing.recount(book, technique, place, index, _STEPS[verb])
    else:
        raise InputError("The workshop has no such edit.")
    given["traits"] = editing.tidied(book, technique).written("\n")
