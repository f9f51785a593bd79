"""One Technique under another edition: what it is called, costs and does there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import excerpt
from flowerpoint.kernel.views import Card, Row
from flowerpoint.paper_story.techniques.build import Build
from flowerpoint.paper_story.techniques.design import Design, appraise
from flowerpoint.paper_story.techniques.entries import Book
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.owner import Owner
from flowerpoint.paper_story.techniques.secondary import duration
from flowerpoint.paper_story.techniques.technique import Slot, Technique, Trait
from flowerpoint.paper_story.techniques.vocabulary import HOSTS, has_split_slots, vocabulary

_KIND = ("boost", "flowery", "hearty", "hustle", "secure")
_NOT_AT_FOES = ("allies", "counter", "minion", "others", "self")


class TechniqueUpgrade(NamedTuple):
    line: str
    changes: tuple[Row, ...]


def upgrade_technique(
    old_book: Book, new_book: Book, line: str, old_owner: Owner, new_owner: Owner
) -> TechniqueUpgrade:
    """Nothing is dropped: a trait that the new edition does not have is kept, and flagged."""
    try:
        old, new = (parse(book, line, keep_unknown=True) for book in (old_book, new_book))
        if has_split_slots(new_book) and not has_split_slots(old_book):
            new = _with_split_slot(new_book, new)
        before = appraise(old_book, str(_known_only(old_book, old)), old_owner)
        after = appraise(new_book, str(_known_only(new_book, new)), new_owner)
    except InputError as error:
        return TechniqueUpgrade(line, (Row("Unreadable", f"Kept as it is. {error}"),))
    moved = (
        Row("Moved", f"Into a Split Slot for the user: {slot.content.one_line}")
        for slot in new.slots_of("split")[len(old.slots_of("split")) :]
    )
    changes = [*_names(old_book, new_book, old), *moved, *_differences(before, after)]
    return TechniqueUpgrade(new.one_line, tuple(changes))


def _differences(before: Design, after: Design) -> Iterator[Row]:
    if before.cost != after.cost:
        yield Row("Price", f"{before.cost} → {after.cost}", " ".join(_sums(before, after)))
    old, new = _facts(before.card), _facts(after.card)
    for where in dict.fromkeys([*old, *new]):
        if old.get(where) != new.get(where):
            yield Row("Card", f"{where}: {old.get(where, 'nothing')} → {new.get(where, 'nothing')}")
    for problem in after.problems:
        if problem not in before.problems:
            yield Row("Now against the rules", problem)
    for choice in after.to_do:
        if choice not in before.to_do:
            yield Row("New choice", choice)
    if after.ladder.has("split") and has_split_slots(after.book) != has_split_slots(before.book):
        yield Row(
            "New choice",
            "Split now works through Split Slots. Move the traits that aim elsewhere into one.",
        )


def _with_split_slot(book: Book, technique: Technique) -> Technique:
    """An attack's kind effects went to the user (K8), and now need a slot to do so."""
    build = Build(book, _known_only(book, technique), 1)
    aimed_at_foes = build.is_attack and not any(map(build.has, _NOT_AT_FOES))
    kind = [t for t in build.secondaries if t.entry.does in _KIND and not t.taught]
    if not (build.has("split") and aimed_at_foes and kind) or technique.slots_of("split"):
        return technique
    names = {taken.entry.name for taken in kind}
    if not any(duration(taken) for taken in build.secondaries if taken not in kind):
        names |= {build.name("lengthen"), build.name("shorten")}
    moved = (*(trait for trait in technique.traits if trait.name in names), Trait("Self"))
    kept = tuple(trait for trait in technique.traits if trait.name not in names)
    return Technique(kept, (*technique.slots, Slot("split", Technique(moved))))


def _names(old_book: Book, new_book: Book, technique: Technique) -> Iterator[Row]:
    for name in dict.fromkeys(trait.name for trait in technique.everywhere()):
        was, now = vocabulary(old_book).find(name), vocabulary(new_book).find(name)
        if now is None:
            text = (
                f"{excerpt(name)} is not a trait of {new_book.edition}. It is kept, and not priced."
            )
            yield Row("Unknown trait", text)
        elif now.name != name:
            yield Row("Renamed", f"{name} → {now.name}")
        if was and now and was.cost != now.cost:
            yield Row("Repriced", f"{now.name}: {was.cost:+} FP → {now.cost:+} FP")
        if was and now and was.summary != now.summary:
            yield Row("Reworked", f"{now.name}: {now.summary}", f"Before: {was.summary}")


def _known_only(book: Book, technique: Technique) -> Technique:
    known = vocabulary(book)
    return Technique(
        tuple(trait for trait in technique.traits if trait.name in known),
        tuple(
            replace(slot, content=_known_only(book, slot.content))
            for slot in technique.slots
            if HOSTS[slot.kind] in known
        ),
    )


def _sums(*designs: Design) -> Iterator[str]:
    for design in designs:
        items = ", ".join(f"{item.label} {item.fp:+}" for item in design.price.items)
        yield f"{design.book.edition}: {items}."


def _facts(card: Card) -> dict[str, str]:
    facts = {"Text": " ".join(card.lines)}
    for section in card.sections:
        check, _, skills = section.title.partition(": ")
        facts[check] = skills
        facts |= {f"{check}, {row.label}": row.value for row in section.rows}
    return {where: text for where, text in facts.items() if text}
