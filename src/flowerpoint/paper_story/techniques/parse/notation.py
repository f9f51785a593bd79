"""Reads a trait line, as the book prints it and as people paste it, into a Technique."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

from flowerpoint.kernel import limits, work
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.paper_story.schema import trait_syntax
from flowerpoint.paper_story.schema.tags import tag
from flowerpoint.paper_story.schema.trait import Book, TraitEntry
from flowerpoint.paper_story.schema.trait_syntax import Run, Term, runs, term, terms
from flowerpoint.paper_story.techniques.parse.labels import no_such_trait, spelt_out
from flowerpoint.paper_story.techniques.parse.minions import designs
from flowerpoint.paper_story.techniques.parse.pasted import Pasted, take_apart
from flowerpoint.paper_story.techniques.parse.technique import Slot, SlotKind, Technique, Trait
from flowerpoint.paper_story.techniques.parse.trait_words import (
    HOSTS,
    is_word,
    vocabulary,
)

_TRAITS = 100
SLOTS = 12
_SLOT_DEPTH = 3

_KINDS = "|".join(HOSTS)
_SLOT = re.compile(rf"(?:(heads|tails)(?:slot)?|({_KINDS})(?:hit)?slots?)\d{{0,6}}")
_NUMBERED = re.compile(r"([1-6](?: ?- ?[1-6])?)[.:](?!\d)(.*)")
_TITLED = re.compile(r"([^:(]+?)(?::| - )(.*)")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL = re.compile(r"(?:\d+(?:st|nd|rd|th)(?:and)?)+strikes?|strike\d+")
_NOTHING = ("", "notraits", "none", "empty", "nothing", "singlestrike")
_PRICE = re.compile(r"[+-] ?[\d?]+(?: ?fp)?|\d+ ?fp", re.IGNORECASE)
_COUNT = re.compile(r"[x×]? ?(\d{1,9})", re.IGNORECASE)
_PREAMBLE = re.compile(r"(?:traits? ?: ?)+", re.IGNORECASE)


@lru_cache(maxsize=4096)
def parse(book: Book, text: str, *, keep_unknown: bool = False) -> Technique:
    """Read a trait line. A name that the edition lacks is an error, unless `keep_unknown`."""
    work.spend(100 + 15 * len(text), "reading Techniques")
    technique = _Reader(book, keep_unknown).read(runs(pasted(book, text).line))
    limits.at_most(sum(1 for _ in technique.everywhere()), _TRAITS, "traits")
    trait_syntax.check_size(str(technique))
    return technique


@lru_cache(maxsize=4096)
def is_readable(book: Book, text: str) -> bool:
    """Whether a line can be read. Even a line of the book's may name what a pack has removed."""
    try:
        parse(book, text)
    except InputError:
        return False
    return True


def pasted(book: Book, text: str) -> Pasted:
    """The trait line within `text`, which may be a whole Technique or only the line."""

    def names_in(line: str) -> list[str]:
        return [trait.name for trait in _Reader(book, True).read(runs(line)).everywhere()]

    return take_apart(book, text, names_in)


def pasted_name(book: Book, text: str) -> str:
    """The name that `text` gives its Technique, if it gives one and can be read."""
    with suppress(InputError):
        return pasted(book, text).name[: limits.NAME]
    return ""


def merged(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """The traits with repeats counted together: `Strong, Strong` is `Strong x2`."""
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
        limits.at_most(self.depth, _SLOT_DEPTH, "slots within slots")
        for run in lines:
            self._run(run)
        self._open_split()
        self._add_implied()
        traits = merged(self.traits)
        for trait in traits:
            limits.at_most(trait.copies, trait_syntax.COPIES, "copies of one trait")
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
            self._numbered("roulette", numbered[1], runs(f"{numbered[2]}, {later}"))
            return True
        if (titled := _TITLED.match(first.text)) and self._titled(
            titled[1], runs(f"{titled[2]}, {later}")
        ):
            return True
        title, colon, _ = first.head.partition(":")
        if colon and key(title) == "conditional":
            line = re.fullmatch(r"[^(:]*(?:\((.*?)\) ?)?:(.*)", first.text)
            for trait in self._inner(runs(f"{line[2]}, {later}")).traits if line else ():
                self.implied.append(trait)
                self.conditions.append(f"{trait._replace(copies=1)}: {line and (line[1] or '')}")
            return True
        return False

    def _term(self, read: Term) -> None:
        head = key(read.head)
        for number, place in enumerate(_PLACES, 1):
            head = head.replace(place, f"{number}th")
        if _ORDINAL.fullmatch(head):
            self.traits.append(Trait("Own Strike", 1, tuple(re.findall(r"\d+", head))))
        elif not head:
            for run in read.inside:
                self._run(run)
        elif head not in _NOTHING and not self._titled(read.head, read.inside):
            self._trait(read)

    def _trait(self, read: Term) -> None:
        known = vocabulary(self.book)
        if entry := known.find(read.head):
            self._known_trait(entry, 1, read)
        elif entry := known.find(read.name) or known.find(tag(read.name)):
            self._known_trait(entry, read.copies, read)
        elif again := self._respelt(read):
            self._run(again)
        elif self.keep_unknown:
            self.traits.append(Trait(read.name, read.copies, read.labels))
        else:
            raise no_such_trait(self.book, read.name)

    def _respelt(self, read: Term) -> Run:
        """`Strong and Daze`, `Element: Fire` or `Traits: Strong`, in the usual way."""
        if preamble := _PREAMBLE.match(read.text):
            return terms(read.text[preamble.end() :])
        title, colon, rest = read.text.partition(":")
        if colon and "(" not in title and title in vocabulary(self.book):
            return terms(f"{title} ({rest})")
        return read.joined

    def _known_trait(self, entry: TraitEntry, copies: int, read: Term) -> None:
        if not is_word(entry) and entry.choice not in ("circumstance", "limitation"):
            counts, read = _without_numbers(read)
            copies = max([copies, *counts])
        if entry.does in HOSTS.values() and entry.does != "split" and read.inside:
            self.traits.append(Trait(entry.name, copies))
            self._inline_slots(entry, self._inner(read.inside))
            return
        try:
            traits = spelt_out(self.book, entry, copies, read.labels)
            for minion in designs(traits[0].labels).values() if entry.choice == "minion" else ():
                parse(self.book, minion.technique)
        except InputError:
            if not self.keep_unknown:
                raise
            traits = [Trait(entry.name, copies, read.labels)]
        self.traits += traits
        if entry.does == "tutor":
            self.implied += self._inner(read.inside).traits

    def _open_split(self) -> None:
        """Make `Split (Hearty, Self)` a Split Slot, unless it only points at listed traits."""
        known = vocabulary(self.book)
        for place, split in enumerate(self.traits if self.book.constants.split_slots else ()):
            if split.name == known["split"].name and split.labels:
                inside = [known.find(term(label).name) for label in split.labels]
                listed = {trait.name for trait in self.traits}
                if all(entry and entry.name not in listed for entry in inside):
                    self.traits[place] = split._replace(labels=())
                    self._slot("split", self._inner(runs(", ".join(split.labels))), 0)

    def _inline_slots(self, host: TraitEntry, content: Technique) -> None:
        kinds = [kind for kind, trait in HOSTS.items() if trait == host.does]
        own = content.slots_of(*kinds)
        for slot in own or [Slot(kinds[0], content)]:
            self._slot(slot.kind, slot.content, slot.number)

    def _titled(self, title: str, lines: Sequence[Run]) -> bool:
        """Read `lines` as a slot, if `title` is that of one."""
        if slot := _SLOT.fullmatch(key(title)):
            self._numbered(cast(SlotKind, slot[1] or slot[2]), title, lines)
        return bool(slot)

    def _numbered(self, kind: SlotKind, title: str, lines: Sequence[Run]) -> None:
        """Add a slot for each number in `title`: `1-3` gives three Roulette Slots alike."""
        ends = [int(digits) for digits in re.findall(r"\d+", title)] or [0]
        content = self._inner(lines)
        for number in range(min(ends), max(ends) + 1) if "-" in title else ends:
            self._slot(kind, content, number)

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


def _without_numbers(read: Term) -> tuple[list[int], Term]:
    """The copies of `Strong (x2)`, and the term without those or a price such as `(+2 FP)`."""
    counts, inside = [], []
    for run in read.inside:
        counts += [int(found[1]) for each in run if (found := _COUNT.fullmatch(each.text))]
        kept = (t for t in run if not _COUNT.fullmatch(t.text) and not _PRICE.fullmatch(t.text))
        inside.append(tuple(kept))
    return counts, read._replace(inside=tuple(filter(None, inside)))
