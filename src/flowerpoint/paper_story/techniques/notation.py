"""Reads a trait line, as the book prints it and as people paste it, into a Technique."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.paper_story.checks.grades import read_grade
from flowerpoint.paper_story.techniques import choices, syntax
from flowerpoint.paper_story.techniques.conditions import conditionals
from flowerpoint.paper_story.techniques.entries import Book, TraitEntry
from flowerpoint.paper_story.techniques.minions import designs
from flowerpoint.paper_story.techniques.syntax import Run, Term, runs, term
from flowerpoint.paper_story.techniques.technique import Slot, SlotKind, Technique, Trait
from flowerpoint.paper_story.techniques.vocabulary import HOSTS, vocabulary

TRAITS = 100
SLOTS = 12
SLOT_DEPTH = 3

_KINDS = "|".join(HOSTS)
_SLOT = re.compile(rf"(?:(heads|tails)(?:slot)?|({_KINDS})(?:hit)?slot)(\d{{0,3}})")
_NUMBERED = re.compile(r"([1-6])[.:](?!\d)(.*)")
_ORDINAL = re.compile(r"(?:\d+(?:st|nd|rd|th)(?:and)?)+strikes?")
_NOTHING = ("", "notraits", "none", "empty", "nothing", "singlestrike")
_FREE_TEXT = ("circumstance", "conditional", "limitation")


@lru_cache(maxsize=4096)
def parse(book: Book, text: str, *, keep_unknown: bool = False) -> Technique:
    """A name that the edition does not have is an error, unless `keep_unknown`."""
    technique = _Reader(book, keep_unknown).read(runs(text))
    limits.at_most(sum(1 for _ in technique.everywhere()), TRAITS, "traits")
    syntax.check_size(str(technique))
    return technique


def merged(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """`Strong, Strong` is `Strong x2`."""
    copies: dict[tuple[str, tuple[str, ...]], int] = {}
    for trait in traits:
        copies[trait.name, trait.labels] = copies.get((trait.name, trait.labels), 0) + trait.copies
    return tuple(Trait(name, count, labels) for (name, labels), count in copies.items())


def names(book: Book, label: str, trait: Trait) -> bool:
    """Whether `label`, as in `Lacking (Boost (Attack))`, points at `trait`."""
    pointer, known = term(label), vocabulary(book)
    entry = known.find(pointer.name)
    wanted = {key(text) for text in pointer.labels}
    return bool(entry and entry.name == trait.name and wanted <= set(map(key, trait.labels)))


@dataclass
class _Reader:
    book: Book
    keep_unknown: bool
    depth: int = 0
    traits: list[Trait] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    implied: list[Trait] = field(default_factory=list)
    """Traits that a Tutor or a Conditional line names, which the list may have left out."""
    conditions: list[str] = field(default_factory=list)

    def read(self, lines: Sequence[Run]) -> Technique:
        limits.at_most(self.depth, SLOT_DEPTH, "slots within slots")
        for run in lines:
            self._run(run)
        self._add_implied()
        traits = merged(self.traits)
        for trait in traits:
            limits.at_most(trait.copies, syntax.COPIES, "copies of one trait")
        order = list(HOSTS)
        slots = sorted(self.slots, key=lambda slot: (order.index(slot.kind), slot.number))
        return Technique(traits, tuple(slots))

    def _inner(self, lines: Sequence[Run]) -> Technique:
        return _Reader(self.book, self.keep_unknown, self.depth + 1).read(lines)

    def _run(self, run: Run) -> None:
        for place, first in enumerate(run):
            if self._heading(first, ", ".join(later.text for later in run[place + 1 :])):
                return
            self._term(first)

    def _heading(self, first: Term, later: str) -> bool:
        """Read `1. Self`, `Heads: Strong` or `Conditional (...): Homing` to the line's end."""
        if numbered := _NUMBERED.match(first.text):
            self._slot("roulette", self._inner(runs(f"{numbered[2]}, {later}")), int(numbered[1]))
            return True
        title, colon, _ = first.head.partition(":")
        if colon and (slot := _SLOT.fullmatch(key(title))):
            self._titled_slot(slot, runs(f"{first.text.partition(':')[2]}, {later}"))
            return True
        if colon and key(title) == "conditional":
            line = re.fullmatch(r"[^(:]*(?:\((.*?)\) ?)?:(.*)", first.text)
            for trait in self._inner(runs(f"{line[2]}, {later}")).traits if line else ():
                self.implied.append(trait)
                self.conditions.append(f"{trait._replace(copies=1)}: {line and (line[1] or '')}")
            return True
        return False

    def _term(self, read: Term) -> None:
        if slot := _SLOT.fullmatch(key(read.head)):
            self._titled_slot(slot, read.inside)
        elif _ORDINAL.fullmatch(key(read.head)):
            self.traits.append(Trait("Own Strike", 1, tuple(re.findall(r"\d+", read.head))))
        elif not key(read.head) and read.inside:
            for run in read.inside:
                self._run(run)
        elif key(read.head) not in _NOTHING:
            self._trait(read)

    def _trait(self, read: Term) -> None:
        known = vocabulary(self.book)
        if entry := known.find(read.head):
            copies = 1
        else:
            name, copies = re.sub(r"^(and|&) ", "", read.name, flags=re.IGNORECASE), read.copies
            entry = known.find(name) if self.keep_unknown else known[name]
        if entry is None:
            self.traits.append(Trait(read.name, copies, read.labels))
        elif entry.does in HOSTS.values() and entry.does != "split" and read.inside:
            self.traits.append(Trait(entry.name, copies))
            self._inline_slots(entry, self._inner(read.inside))
        else:
            labels = tuple(_tidy(entry, label) for label in read.labels if key(label))
            self.traits += _spelt_out(self.book, entry, Trait(entry.name, copies, labels))
            if entry.does == "tutor":
                self.implied += self._inner(read.inside).traits

    def _inline_slots(self, host: TraitEntry, content: Technique) -> None:
        kinds = [kind for kind, trait in HOSTS.items() if trait == host.does]
        own = content.slots_of(*kinds)
        for slot in own or [Slot(kinds[0], content)]:
            self._slot(slot.kind, slot.content, slot.number)

    def _titled_slot(self, title: re.Match[str], lines: Sequence[Run]) -> None:
        self._slot(cast(SlotKind, title[1] or title[2]), self._inner(lines), int(title[3] or 0))

    def _slot(self, kind: SlotKind, content: Technique, number: int) -> None:
        taken = [slot.number for slot in self.slots if slot.kind == kind]
        number = (number or max(taken, default=0) + 1) if kind == "roulette" else 0
        slot = Slot(kind, content, number)
        if number > 6:
            raise InputError(f"Roulette has slots 1 to 6, not {number}.")
        if number in taken and kind not in ("split", "versatile"):
            raise InputError(f"The {slot.title} is given twice.")
        self.slots.append(slot)
        limits.at_most(len(self.slots), SLOTS, "slots")

    def _add_implied(self) -> None:
        known = vocabulary(self.book)
        for trait in self.implied:
            if not any(names(self.book, str(trait), written) for written in self.traits):
                self.traits.append(trait)
        if self.conditions:
            self.traits = [t for t in self.traits if t.name != "Conditional" or t.labels]
            self._trait(term(f"Conditional ({', '.join(self.conditions)})"))
        present = {entry.does for trait in self.traits if (entry := known.find(trait.name))}
        for host in dict.fromkeys(HOSTS[slot.kind] for slot in self.slots):
            if host not in present and key(host) not in (key(t.name) for t in self.traits):
                count = sum(slot.kind == "versatile" for slot in self.slots)
                self._trait(term(f"{host.title()} x{count if host == 'versatile' else 1}"))


def _spelt_out(book: Book, entry: TraitEntry, trait: Trait) -> list[Trait]:
    """Check the labels, and count the copies that they imply."""
    labels = trait.labels
    if entry.choice == "element" and len(labels) > 1:
        unnamed = [Trait(entry.name, trait.copies - len(labels))] * (trait.copies > len(labels))
        return [*(Trait(entry.name, 1, (label,)) for label in labels), *unnamed]
    if entry.choice == "ability" and len(labels) > 1 and all(map(choices.is_ability, labels)):
        return [trait._replace(labels=(label,)) for label in labels]
    if (
        entry.choice == "variant"
        and len(labels) == 2
        and key(labels[1]) in ("primary", "secondary")
    ):
        return _spelt_out(book, entry, trait._replace(labels=(" - ".join(labels),)))
    try:
        implied = _implied_copies(book, entry, labels)
    except InputError as error:
        raise type(error)(f"{entry.name}: {error}") from None
    return [trait._replace(copies=max(trait.copies, implied))]


def _implied_copies(book: Book, entry: TraitEntry, labels: Sequence[str]) -> int:
    counters: dict[str, Callable[[], int]] = {
        "check": lambda: len(choices.checks(labels)),
        "conditional": lambda: len(conditionals(labels)),
        "counter": lambda: len(list(map(choices.counter_option, labels))),
        "trait": lambda: sum(_pointer(book, label).copies for label in labels),
        "variant": lambda: len(list(map(choices.variant, labels))),
    }
    if entry.choice in counters:
        return counters[entry.choice]()
    _check_labels(book, entry, labels)
    return 1


def _pointer(book: Book, label: str) -> Trait:
    read = term(label)
    return Trait(vocabulary(book)[read.name].name, read.copies, read.labels)


def _check_labels(book: Book, entry: TraitEntry, labels: Sequence[str]) -> None:
    if entry.does == "strikes":
        choices.printed_rungs(labels)
    elif entry.does == "volley":
        choices.volley(labels)
    elif entry.does == "highest":
        read_grade("".join(labels))
    elif entry.choice == "damage":
        choices.numbers(labels)
    elif entry.choice == "skill":
        choices.skills(labels)
    elif entry.choice == "minion":
        for minion in designs(labels).values():
            parse(book, minion.technique)
    for label in labels:
        if entry.choice in ("harm", "help"):
            choices.status(book, label, 2)
        elif entry.choice == "currency":
            choices.currency(label)


def _tidy(entry: TraitEntry, label: str) -> str:
    """Capitalise as the book does, so that `element (fire)` equals `Element (Fire)`."""
    if entry.choice in _FREE_TEXT:
        return label
    return re.sub(r"(?<![^\W\d])(?<!')[A-Za-z]+(?![^\W\d])", _capitalised, label.replace("×", "x"))


def _capitalised(found: re.Match[str]) -> str:
    word = found[0]
    if word.lower() in ("hp", "sp", "fp", "vs", "p"):
        return word.upper()
    if word.lower() in ("x", "st", "nd", "rd", "th", "for", "or", "of", "level", "turns", "solid"):
        return word.lower()
    return word.capitalize() if word.islower() or word.isupper() else word
