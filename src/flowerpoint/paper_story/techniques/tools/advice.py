"""Ways to bring a Technique to a target price, ranked by what they give up."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import prod
from typing import NamedTuple, TypeAlias, TypeVar

from flowerpoint.kernel.errors import InputError
from flowerpoint.paper_story.dice.grades import WONDERFUL
from flowerpoint.paper_story.techniques.design.appraise import Design, appraise
from flowerpoint.paper_story.techniques.effects import Effect
from flowerpoint.paper_story.techniques.ladder.counted_traits import CountedTraits
from flowerpoint.paper_story.techniques.ladder.ladder import CheckLadder, Hit
from flowerpoint.paper_story.techniques.parse.notation import is_readable, merged, parse
from flowerpoint.paper_story.techniques.parse.technique import Technique, Trait
from flowerpoint.paper_story.techniques.parse.trait_words import is_word, vocabulary
from flowerpoint.paper_story.techniques.tools import editing

R = TypeVar("R")
Chance: TypeAlias = Callable[[Sequence[str], int], float]
"""The owner's chance of at least a Grade, with the best of some skills."""

_SHOWN = 5
_BEAM = 3
"""How many of the most promising variations are varied further at each step."""
_MOST_TRIED = 300
_MOST_CHARACTERS = 40_000
_HARDEST = WONDERFUL
"""A check that starts higher is a way to cheat, not a Technique."""
_BASIC_ATTACK = 3
"""What strikes are worth in FP: what Harmless saves."""
# The share of a Technique's worth that is left with each copy. These are judgements, not rules.
_KEEPS = {"cooldown": 0.92, "penalty": 0.75, "blowback": 0.7, "delayed": 0.7, "exhausting": 0.5}
_SHORTEN_KEEPS = 0.8
_DRAWBACKS = ("Unwieldy", "Unwieldy (Secondary)", "Commitment (Primary)", "Commitment (Secondary)",
              "Cooldown", "Shorten", "Delayed", "Blowback", "Exhausting",
              "Penalty (Weaken (Attack))")  # fmt: skip


class Suggestion(NamedTuple):
    design: Design
    changes: tuple[str, ...]
    """As in "Add Unwieldy" or "Remove Strong x2"."""
    kept: float
    """An estimate of its worth, as a share of the original's."""


def suggestions(design: Design, target: int, chance: Chance) -> list[Suggestion]:
    """Legal variations that cost `target` (or less, when saving), those worth most first."""
    if design.price.fp == target:
        return []
    search = _Search(design, target, chance)
    beam, found = [design], list[Design]()
    while beam and len(search.tried) < search.budget:
        nearer = [step for start in beam for step in search.steps(start)]
        found += [step for step in nearer if search.arrives(step)]
        beam = sorted(filter(search.short, nearer), key=search.promise, reverse=True)[:_BEAM]
    ranked = [Suggestion(each, _changes(design, each), search.kept(each)) for each in found]
    ranked.sort(key=lambda suggestion: (-suggestion.kept, len(suggestion.changes)))
    return list(islice(_distinct(ranked), _SHOWN))


def _distinct(ranked: Sequence[Suggestion]) -> Iterator[Suggestion]:
    """The suggestions, but for those that only add more changes to a better one's."""
    seen: list[set[str]] = []
    for suggestion in ranked:
        kinds = {change.partition(" x")[0] for change in suggestion.changes}
        if not any(better <= kinds for better in seen):
            seen.append(kinds)
            yield suggestion


class _Search:
    def __init__(self, original: Design, target: int, chance: Chance) -> None:
        self.original, self.target, self.chance = original, target, chance
        self.saving = target < original.price.fp
        self.tried: set[object] = set()
        # A long line takes longer to judge, so fewer of its variations are.
        self.budget = min(_MOST_TRIED, _MOST_CHARACTERS // (len(original.line) + 1))
        self._worth = self._worth_of(original) or 1.0
        self._faults = _faults(original)

    def arrives(self, design: Design) -> bool:
        return design.fp <= self.target if self.saving else design.fp == self.target

    def short(self, design: Design) -> bool:
        return design.fp > self.target if self.saving else design.fp < self.target

    def promise(self, design: Design) -> float:
        """The worth gained, or not lost, for each FP of the way come so far."""
        return (self.kept(design) - 1) / abs(design.price.total - self.original.price.total)

    def kept(self, design: Design) -> float:
        return self._worth_of(design) / self._worth

    def steps(self, start: Design) -> Iterator[Design]:
        for variation in islice(self._variations(start), max(0, self.budget - len(self.tried))):
            # Most variations are reached in several orders, so look before reading one.
            seen = frozenset(merged(variation.traits)), variation.slots
            if seen in self.tried:
                continue
            self.tried.add(seen)
            try:
                line = editing.without_empty_slots(variation).one_line
                step = appraise(start.book, line, start.owner, name=start.name)
            except InputError:  # It has grown past a limit.
                continue
            moved = start.price.total - step.price.total
            if (moved > 0 if self.saving else moved < 0) and self._is_sound(step):
                yield step

    def _is_sound(self, design: Design) -> bool:
        """Whether a variation brings no new fault, and puts no check out of all reach."""
        most = max(_HARDEST, _floor(self.original))
        return _floor(design) <= most and _faults(design) <= self._faults

    def _variations(self, design: Design) -> Iterator[Technique]:
        book, technique = design.book, design.technique
        for place, part in enumerate([technique, *(slot.content for slot in technique.slots)]):
            for index, trait in enumerate(part.traits):
                entry = vocabulary(book)[trait.name]
                if is_word(entry) or entry.does in ("harmless", "self", "others"):
                    continue
                if entry.negative != self.saving:
                    for copies in dict.fromkeys((1, trait.copies)):
                        yield editing.recount(book, technique, place, index, -copies)
                elif not self.saving and entry.stacks and entry.choice in ("", "ability", "tag"):
                    yield editing.recount(book, technique, place, index, 1)
        attack = not design.ladder.has("harmless")
        extras = ("Strong", "Simple", "Piercing", "Homing") if attack else ("Empower", "Lengthen")
        for text in _DRAWBACKS if self.saving else extras:
            if is_readable(book, text):
                yield replace(technique, traits=merged(technique.traits + parse(book, text).traits))

    def _worth_of(self, design: Design) -> float:
        """A design's worth: the listed price of what it does, times what a roll delivers."""
        ladder, traits = (
            design.ladder,
            CountedTraits(design.book, design.technique, design.owner.power),
        )
        prices = [(t, t.entry.cost * t.copies) for t in traits.written if not t.entry.negative]
        effects = sum(fp for taken, fp in prices if taken.entry.skills)
        # Simple shows in the odds of the check, so its price is left out.
        shared = sum(fp for t, fp in prices if not t.entry.skills and t.entry.does != "simple")
        shared += sum(max(0, worth.fp) for worth in design.price.slots) // 2
        strikes, lands = 0.0, 1.0
        if ladder.primary and traits.is_attack:
            strikes = (_BASIC_ATTACK + shared) * self._delivered(ladder.primary, _damage)
            lands, shared = self.chance(ladder.primary.skills, ladder.primary.floor), 0
        checks = [
            part.secondary for part in (ladder, *ladder.before, *ladder.after) if part.secondary
        ]
        delivered = max((self._delivered(check, _levels) for check in checks), default=0.0)
        lasting = _SHORTEN_KEEPS ** traits.copies("shorten")
        burdens = prod(share ** traits.copies(trait) for trait, share in _KEEPS.items())
        return (strikes + lands * delivered * lasting * (effects + shared)) * burdens

    def _delivered(self, check: CheckLadder[R], size: Callable[[R], int]) -> float:
        """The expected result, as a share of the best."""
        sizes = [(grade, size(rung)) for grade, rung in check.rungs(check.floor + 2, most=6)]
        before = [0, *(amount for _, amount in sizes)]
        gains = (
            (amount - last) * self.chance(check.skills, grade)
            for (grade, amount), last in zip(sizes, before, strict=False)
        )
        return sum(gains) / (before[-1] or 1)


def _faults(design: Design) -> set[str]:
    return {*design.problems, *design.to_do, *design.warnings}


def _floor(design: Design) -> int:
    checks = design.ladder.primary, design.ladder.secondary
    return max((check.floor for check in checks if check), default=0)


def _damage(hit: Hit) -> int:
    return sum(hit.strikes) * hit.targets


def _levels(effects: tuple[Effect, ...]) -> int:
    return sum(effect.level for effect in effects)


def _changes(before: Design, after: Design) -> tuple[str, ...]:
    old, new = _copies(before), _copies(after)
    removed = (f"Remove {_said(*each)}" for each in (old - new).items())
    return (*removed, *(f"Add {_said(*each)}" for each in (new - old).items()))


def _said(where: tuple[str, str], copies: int) -> str:
    name, slot = where
    return f"{Trait(name, copies)}{slot and f' in the {slot}'}"


def _copies(design: Design) -> Counter[tuple[str, str]]:
    """The copies of each trait, by the title of the slot that it stands in."""
    technique, counts = design.technique, Counter[tuple[str, str]]()
    for title, part in [("", technique), *((s.title, s.content) for s in technique.slots)]:
        for trait in part.traits:
            counts[str(trait._replace(copies=1)), title] += trait.copies
    return counts
