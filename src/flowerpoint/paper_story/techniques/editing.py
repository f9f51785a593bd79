"""Changes to a Technique one tap at a time. A place is 0 for its own list, else a slot's number."""

from collections.abc import Sequence
from dataclasses import replace

from flowerpoint.kernel.errors import InputError
from flowerpoint.paper_story.techniques.controls import PER_COPY, controls, labels_from
from flowerpoint.paper_story.techniques.entries import Book
from flowerpoint.paper_story.techniques.ladder import ROLLS
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.technique import Slot, SlotKind, Technique, Trait
from flowerpoint.paper_story.techniques.vocabulary import HOSTS, has_split_slots, vocabulary

_MOST_VERSATILE = 6
"""The most empty Versatile Slots that are opened at once."""
_FORMS = ("ability", "circumstance", "element", "limitation", "manner", "personal-trait", "terrain")
"""Another of these is a trait of its own, where for the rest it is one more copy."""


def with_slots(book: Book, technique: Technique) -> Technique:
    """With an empty slot wherever its traits allow one that is not written."""
    slots, known = list(technique.slots), vocabulary(book)
    for trait in technique.traits:
        for kind in (kind for kind, host in HOSTS.items() if host == known[trait.name].does):
            have = [slot.number for slot in slots if slot.kind == kind]
            if kind == "roulette":
                slots += [Slot(kind, Technique(), n) for n in ROLLS["die"] if n not in have]
            else:
                slots += [Slot(kind, Technique())] * (_wanted(book, kind, trait) - len(have))
    slots.sort(key=lambda slot: (list(HOSTS).index(slot.kind), slot.number))
    return replace(technique, slots=tuple(slots))


def without_empty_slots(technique: Technique) -> Technique:
    """An empty random slot goes without saying."""
    kept = (s for s in technique.slots if s.content.traits or s.kind in ("split", "versatile"))
    return replace(technique, slots=tuple(kept))


def tidied(book: Book, technique: Technique) -> Technique:
    """As the notation would read it."""
    return parse(book, str(without_empty_slots(technique)))


def add(book: Book, technique: Technique, place: int, name: str) -> Technique:
    entry, traits = vocabulary(book)[name], _at(technique, place).traits
    held = [at for at, trait in enumerate(traits) if trait.name == entry.name]
    if held and entry.choice not in _FORMS:
        return recount(book, technique, place, held[0], 1)
    return _put(book, technique, place, (*traits, Trait(entry.name)))


def recount(book: Book, technique: Technique, place: int, index: int, by: int) -> Technique:
    """Add or take away copies. Taking the last removes the trait, and its slots with it."""
    trait = _trait(technique, place, index)
    entry, copies, labels = vocabulary(book)[trait.name], trait.copies + by, trait.labels
    if by < 0 and labels and entry.choice in PER_COPY:
        values = [control.value for control in controls(book, technique, trait)]
        labels = labels_from(book, trait, values[: len(values) // trait.copies * copies])
    if entry.does == "commitment" and by > 0:
        labels = ()  # A second copy can only be for the other check.
    if entry.does == "versatile" and by < 0:
        spare = technique.slots_of("versatile")[max(0, copies) :]
        technique = replace(
            technique, slots=tuple(s for s in technique.slots if not any(s is x for x in spare))
        )
    changed = [Trait(trait.name, copies, labels)] if copies > 0 else []
    return _swap(book, technique, place, index, changed)


def choose(
    book: Book, technique: Technique, place: int, index: int, values: Sequence[str]
) -> Technique:
    """Set a trait's choices from the values of its controls."""
    trait = _trait(technique, place, index)
    return _swap(
        book, technique, place, index, [trait._replace(labels=labels_from(book, trait, values))]
    )


def add_split_slot(technique: Technique) -> Technique:
    return replace(technique, slots=(*technique.slots, Slot("split", Technique())))


def remove_slot(technique: Technique, place: int) -> Technique:
    slots = (slot for at, slot in enumerate(technique.slots, 1) if at != place)
    return replace(technique, slots=tuple(slots))


def _wanted(book: Book, kind: SlotKind, host: Trait) -> int:
    if kind == "split":
        return int(has_split_slots(book))
    return min(host.copies, _MOST_VERSATILE) if kind == "versatile" else 1


def _at(technique: Technique, place: int) -> Technique:
    if not 0 <= place <= len(technique.slots):
        raise InputError("That slot is no longer there.")
    return technique.slots[place - 1].content if place else technique


def _trait(technique: Technique, place: int, index: int) -> Trait:
    traits = _at(technique, place).traits
    if not 0 <= index < len(traits):
        raise InputError("That trait is no longer there.")
    return traits[index]


def _swap(book: Book, technique: Technique, place: int, index: int, new: list[Trait]) -> Technique:
    traits = _at(technique, place).traits
    return _put(book, technique, place, (*traits[:index], *new, *traits[index + 1 :]))


def _put(book: Book, technique: Technique, place: int, traits: tuple[Trait, ...]) -> Technique:
    hosts = {vocabulary(book)[trait.name].does for trait in traits}
    old = _at(technique, place)
    new = Technique(traits, tuple(slot for slot in old.slots if HOSTS[slot.kind] in hosts))
    if not place:
        return new
    slots = (
        replace(s, content=new) if at == place else s for at, s in enumerate(technique.slots, 1)
    )
    return replace(technique, slots=tuple(slots))
