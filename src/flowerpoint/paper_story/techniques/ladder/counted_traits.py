"""A Technique's traits, looked up and counted: what pricing, legality and the ladder work from."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.names import key
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.trait import Book, TraitEntry
from flowerpoint.paper_story.schema.trait_facts import (
    NO_FACTS,
    TraitFacts,
    compiles,
    facts_of,
    trait_facts,
)
from flowerpoint.paper_story.schema.trait_syntax import term
from flowerpoint.paper_story.techniques.effects import Payment
from flowerpoint.paper_story.techniques.parse import choices
from flowerpoint.paper_story.techniques.parse.choices import Which
from flowerpoint.paper_story.techniques.parse.notation import names, parse
from flowerpoint.paper_story.techniques.parse.technique import Technique, Trait
from flowerpoint.paper_story.techniques.parse.trait_words import is_word, vocabulary

_MOST_BROUGHT = 100


class Taken(NamedTuple):
    entry: TraitEntry
    copies: int
    """The copies that count: those within the Cap."""
    labels: tuple[str, ...] = ()
    part: int = 0
    """0 for the Technique itself, else the number of its Split Slot."""
    excess: int = 0
    taught: int = 0
    """The copies that Tutor hands on."""
    facts: TraitFacts = NO_FACTS

    @property
    def trait(self) -> Trait:
        return Trait(self.entry.name, self.copies, self.labels)

    @property
    def label(self) -> str:
        """The trait, as a `Lacking` or a `Conditional` would point at it."""
        plain = self.entry.choice not in ("ability", "element", "manner", "terrain")
        return str(Trait(self.entry.name, 1, () if plain else self.labels[:1]))


class CountedTraits:
    """The traits of a Technique and of its Split Slots. Other slots are counted apart."""

    def __init__(
        self, book: Book, technique: Technique, power: int, around: Sequence[Taken] = ()
    ) -> None:
        """For a slot, `around` is the traits outside it, whose copies count toward each Cap."""
        self.book = book
        self.technique = technique
        self.base_power = power
        self.parts = [technique, *(slot.content for slot in technique.slots_of("split"))]
        self.around = around
        self.written = self._cap_weak(self._teach(self._count()))
        self.active = self._pooled(
            each
            for taken in self.written
            if taken.copies > taken.taught
            for each in self._with_riders(taken._replace(copies=taken.copies - taken.taught))
        )
        self._by_effect: dict[str, list[Taken]] = {}
        for taken in self.active:
            self._by_effect.setdefault(taken.entry.does, []).append(taken)

    def of(self, does: str, *parts: int) -> list[Taken]:
        """The traits in force that have this effect: in `parts`, or anywhere."""
        found = self._by_effect.get(does, [])
        return [taken for taken in found if taken.part in parts] if parts else found

    def has(self, does: str, *parts: int) -> bool:
        return bool(self.of(does, *parts))

    def copies(self, does: str, *parts: int) -> int:
        return sum(taken.copies for taken in self.of(does, *parts))

    def labels(self, does: str, *parts: int) -> list[str]:
        return [label for taken in self.of(does, *parts) for label in taken.labels]

    def held(self) -> list[tuple[str, TraitFacts]]:
        """Each effect in force with its facts, in the order in which messages name them."""
        return [
            each for each in trait_facts(self.book.edition).items() if each[0] in self._by_effect
        ]

    def name(self, does: str) -> str:
        """What this edition, or this Technique, calls the trait."""
        found = self.of(does)
        entry = found[0].entry if found else vocabulary(self.book).find(does)
        return entry.name if entry else does.title()  # A pack may have removed it.

    def power(self, part: int = 0) -> int:
        return max(0, self.base_power + self.power_change(part))

    @compiles("strong", "weak")
    def power_change(self, part: int = 0) -> int:
        return self.copies("strong", 0, part) - self.copies("weak", 0, part)

    def pointed_at(self, label: str) -> list[Taken]:
        return [t for t in self.written if t.copies and names(self.book, label, t.trait)]

    @property
    def is_attack(self) -> bool:
        return not self.has("harmless", 0)

    @property
    @compiles("alternative")
    def payment(self) -> Payment:
        """What the Technique is paid in. An Alternative that names no currency is HP."""
        if not self.has("alternative"):
            return "fp"
        return choices.currency(next(iter(self.labels("alternative")), "HP"))

    @property
    def check_order(self) -> tuple[choices.Which, ...]:
        """Where a Commitment or a Variant goes if it does not say: on the check rolled first."""
        only_secondary = self.secondaries and not self.is_attack
        return ("secondary", "primary") if only_secondary else ("primary", "secondary")

    @cached_property
    def secondaries(self) -> list[Taken]:
        return [taken for taken in self.active if taken.entry.skills]

    @cached_property
    def size(self) -> int:
        """How many traits the Technique holds, as a slot's price counts them."""
        return sum(t.copies + t.excess for t in self.written if not is_word(t.entry))

    def must_plummet(self, part: int = 0) -> bool:
        return any("plummet" in key(label) for label in self.labels("aerial", part))

    def own_strikes(self, part: int) -> tuple[int, ...]:
        """Which strikes, counted from 1, a Split Slot takes over."""
        own = choices.numbers(self.labels("own-strike", part))
        if part == 1 and not own:
            return choices.numbers([text for text in self.labels("split") if text[0].isdigit()])
        return own

    @compiles("harmless")
    def strikes_in(self, part: int) -> bool:
        if not part:
            return self.is_attack
        return self.has("strikes", part) or (self.is_attack and bool(self.own_strikes(part)))

    def placed(self, does: str, which: choices.Which) -> int:
        """How many copies of Unwieldy or Commitment fall on one check."""
        return sum(self.checks_of(taken).count(which) for taken in self.of(does))

    def checks_of(self, taken: Taken) -> list[choices.Which]:
        """The check that each copy falls on, whether or not the line says."""
        named = choices.checks(taken.labels)
        if len(set(named)) == 1:
            rest = named[:1] * taken.copies
        elif taken.entry.does == "commitment":
            rest = [check for check in self.check_order if check not in named]
        else:
            first = self.strikes_in(taken.part) or not self.secondaries
            rest = ["primary" if first else "secondary"] * taken.copies
        return (named + rest)[: taken.copies]

    def _count(self) -> list[Taken]:
        known = vocabulary(self.book)
        found = [
            (known[trait.name], trait, part)
            for part, technique in enumerate(self.parts)
            for trait in technique.traits
        ]
        counted: list[Taken] = []
        for entry, trait, part in found:
            same = [t for t in counted if t.entry is entry and t.part in (0, part)]
            same += [t._replace(part=part) for t in self.around if t.entry is entry]
            if entry.stacks:
                cap = entry.cap
            else:
                # Another form of a trait, or one in another slot, is a trait of its own.
                forms = entry.choice not in ("", "rider", "currency", "damage", "skill")
                same = [t for t in same if t.part == part and not forms]
                cap = 1
            room = trait.copies if cap is None else max(0, cap - sum(t.copies for t in same))
            copies = min(trait.copies, room)
            counted.append(
                self._taken(trait, part)._replace(copies=copies, excess=trait.copies - copies)
            )
        return counted

    def _teach(self, written: list[Taken]) -> list[Taken]:
        for tutor in [taken for taken in written if taken.entry.does == "tutor"]:
            for label in tutor.labels:
                left = term(label).copies
                for place, taken in enumerate(written):
                    if taken.entry.does != "tutor" and names(self.book, label, taken.trait):
                        more = min(left, taken.copies - taken.taught)
                        written[place] = taken._replace(taught=taken.taught + more)
                        left -= more
        return written

    def _cap_weak(self, written: list[Taken]) -> list[Taken]:
        """Weak's Cap is the Power, which Tutored copies of Strong and Weak do not touch."""
        weak = [(place, t) for place, t in enumerate(written) if t.entry.does == "weak"]
        # The Technique's own copies come first, and hold in every Split Slot.
        for place, taken in weak:
            bearing = [t for t in written if t.part in (0, taken.part) and t.entry.does == "strong"]
            earlier = [written[at] for at, t in weak if at < place and t.part in (0, taken.part)]
            room = self.base_power + _in_force(bearing) - _in_force(earlier)
            over = max(0, _in_force([taken]) - max(0, room))
            written[place] = taken._replace(copies=taken.copies - over, excess=taken.excess + over)
        return written

    def _with_riders(self, written: Taken) -> list[Taken]:
        """A trait and all that it brings, however long the chain. A circle is gone round once."""
        found, followed = [written], set()
        for taken in found:
            if (taken.entry.id, taken.labels) not in followed:
                followed.add((taken.entry.id, taken.labels))
                found += (each for each in self._riders(taken) if each.entry is not written.entry)
                limits.at_most(len(found), _MOST_BROUGHT, "traits that come with one trait")
        return found

    def _pooled(self, active: Iterable[Taken]) -> list[Taken]:
        """Traits that do just the same count as copies of one, within the higher of their Caps."""
        pointers = [text for t in self.written if t.entry.does == "lacking" for text in t.labels]
        apart = {taken.entry.id for text in pointers for taken in self.pointed_at(text)}
        pooled: dict[object, Taken] = {}
        for number, taken in enumerate(active):
            entry = taken.entry
            effect = entry.does, entry.status, entry.skills, entry.levels_per_copy
            alike = number if entry.id in apart else (effect, taken.labels, taken.part)
            if first := pooled.get(alike):
                copies = first.copies + taken.copies
                caps = [(e.cap or copies) if e.stacks else 1 for e in (first.entry, entry)]
                taken = first._replace(copies=max(first.copies, min(copies, max(caps))))
            pooled[alike] = taken
        return [*pooled.values()]

    def _riders(self, taken: Taken) -> Iterator[Taken]:
        riders = [label for label in taken.labels if is_rider(taken.entry, label)]
        if taken.entry.does == "tool" and not riders:
            riders = ["Indirect"]
        for text in filter(None, [*riders, taken.entry.includes]):
            for trait in parse(self.book, text).traits:
                yield self._taken(trait, taken.part)

    def _taken(self, trait: Trait, part: int) -> Taken:
        entry = vocabulary(self.book)[trait.name]
        facts = facts_of(self.book.edition, entry.does)
        return Taken(entry, trait.copies, trait.labels, part, facts=facts)


def _in_force(written: Iterable[Taken]) -> int:
    return sum(taken.copies - taken.taught for taken in written)


def is_rider(entry: TraitEntry, label: str) -> bool:
    """Whether `label` is a trait that `entry` may carry for free."""
    if not entry.riders:
        return False
    written = term(label)
    return any(
        key(rider.name) == key(written.head) and _words(written.labels) <= _words(rider.labels)
        for rider in map(term, entry.riders)
    )


def _words(labels: Iterable[str]) -> set[str]:
    return {choices.word(name) for label in labels for name in choices.alternatives(label)}


_BOOST_SKILLS = {
    "attack": ("athletics", "coordination"),
    "defense": ("guard",),
    "dodge": ("trickery",),
}


def skills_of(traits: CountedTraits, which: Which) -> tuple[str, ...]:
    """A Variant's skill, else the one that the line settles on, else all that its traits allow."""
    settled = variants(traits).get(which) or choices.skills(traits.labels(which))
    if settled:
        return settled
    offered = allowed_skills(traits, which)
    if which == "primary":
        return offered
    return tuple(skill for skill in offered if not tutor_refuses(traits, skill)) or offered


def allowed_skills(traits: CountedTraits, which: Which) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_primary(traits) if which == "primary" else _secondary(traits)))


@compiles("variant")
def variants(traits: CountedTraits) -> dict[Which, tuple[str, ...]]:
    """The checks that Variant changes. Unless it says, the first copy is for the first check."""
    wanted = [
        choices.variant(labels[min(copy, len(labels) - 1)])
        for taken in traits.of("variant")
        for labels in [taken.labels or ("",)]
        for copy in range(taken.copies)
    ]
    placed = {which: skills for skills, which in wanted if which}
    free = [which for which in traits.check_order if which not in placed]
    return placed | dict(zip(free, (skills for skills, which in wanted if not which), strict=False))


def tutor_refuses(traits: CountedTraits, skill: str) -> bool:
    """Whether Tutor bars a skill: Cheer has to teach something good, and Bully nothing good."""
    lessons = [taken for taken in traits.written if taken.taught]
    if not lessons or (traits.book.constants.variant_frees_tutor and traits.has("variant")):
        return False
    return skill == ("bully" if any(not taken.entry.negative for taken in lessons) else "cheer")


@replaceable
def side_for_skill(book: Book, traits: CountedTraits, does: str) -> str:
    """The side that the Secondary's skill limits Dismiss or Bestow to: "allies" or "enemies"."""
    return ""


def _primary(traits: CountedTraits) -> list[str]:
    if traits.has("counter"):
        return ["athletics", "steady"]
    skills = ["aim" if traits.has("ranged", 0) else "coordination"]
    skills += [skill for taken in traits.active for skill in taken.facts.primary_skills]
    return [*skills, "aim"] if traits.copies("throw") > 1 or traits.has("ranged") else skills


def _secondary(traits: CountedTraits) -> list[str]:
    skills = [skill for taken in traits.secondaries for skill in taken.entry.skills]
    for boost in traits.of("boost"):
        ability = choices.status_effect("boosted", boost.labels).detail
        skills += _BOOST_SKILLS.get(ability, [ability] if ability in SKILLS else [])
    return skills
