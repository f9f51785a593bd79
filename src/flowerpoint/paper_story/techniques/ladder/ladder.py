"""The ladder: what a Technique does at each Grade. The card, the fight and the odds all read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from flowerpoint.paper_story.dice.grades import HIGHEST_GRADE
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.trait import Book
from flowerpoint.paper_story.schema.trait_facts import aim_of
from flowerpoint.paper_story.techniques.effects import Circumstance, Effect, Payment

R = TypeVar("R")

COINS_PER_FP = 5
UNITS = {"fp": "FP", "hp": "HP", "sp": "SP", "coins": "Coins"}
ROLLS = {"": (0,), "coin": (1, 2), "die": (1, 2, 3, 4, 5, 6)}
"""What can come up, for each kind of `Ladder.random`."""
COIN_SIDES = {1: "Heads", 2: "Tails"}


class Hit(NamedTuple):
    """What one Grade of the Primary Check does to the first target."""

    strikes: tuple[int, ...]
    """Base damage, before Attack. Repeat's falloff is already taken off."""
    power: int
    """After Strong, Weak and Scaling. Launch and Repeat work from it."""
    solid: bool = False
    """A Single-Strike at its top rung. Whether Attack doubles also depends on the targets."""
    targets: int = 1
    """How many foes a Sequential attack visits."""


@dataclass(frozen=True, slots=True, eq=False)
class CheckLadder(Generic[R]):
    """One check. Grades are as rolled: Unwieldy, Simple and Commitment are worked in."""

    skills: tuple[str, ...]
    """Skill ids. With several, the design leaves it open and the user rolls their best."""
    floor: int
    """The lowest Grade that works. 0 is Auto."""
    top: int | None
    """The Grade past which nothing improves, if there is one."""
    rung: Callable[[int], R]
    _known: dict[int, R | None] = field(default_factory=dict)

    def at(self, grade: int) -> R | None:
        """What `grade` does, or None if it fails."""
        if grade not in self._known:
            counted = grade if self.top is None else min(grade, self.top)
            self._known[grade] = self.rung(counted) if grade >= self.floor else None
        return self._known[grade]

    def rungs(self, highest: int = 6, most: int | None = None) -> list[tuple[int, R]]:
        """Each Grade that works, or the first `most` of them.

        An endless ladder is cut at `highest`, or at its third rung.
        """
        last = max(highest, self.floor + 2) if self.top is None else self.top
        return [(grade, self.rung(grade)) for grade in range(self.floor, last + 1)[:most]]


@dataclass(frozen=True, slots=True, eq=False)
class Ladder:
    line: str
    """The traits that were compiled. Compiling this at `base_power` gives the same ladder."""
    base_power: int
    power: int
    """With Strong and Weak."""
    traits: Mapping[str, int]
    """Copies of each trait in force, by id, with riders and what traits imply (Quake is
    Indirect). A homebrew trait counts as the one whose effect it has; Tutored ones are absent."""
    primary: CheckLadder[Hit] | None
    """None under Harmless."""
    secondary: CheckLadder[tuple[Effect, ...]] | None
    approach: str = "melee"
    """melee, aerial, ranged, reach, quake or underfoot."""
    target: str = "single"
    """single, or the id of its [Target] trait, or "airborne" for a printed side blast."""
    elements: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()
    """What an affinity can match: elements, free tags, the approach, tool and indirect."""
    payment: Payment = "fp"
    certain: tuple[Effect, ...] = ()
    """Statuses that land with no Secondary Check, as an enemy's do."""
    penalties: tuple[Effect, ...] = ()
    side_effects: tuple[Effect, ...] = ()
    counter: frozenset[str] = frozenset()
    """The chosen options of a Counter: duration, indirect, secure."""
    counter_lasts: Callable[[int], int] | None = None
    """A Counter's turns, for a Grade of the Primary Check (0 if it has none)."""
    must_plummet: bool = False
    requires: tuple[Circumstance, ...] = ()
    """Situational and Limitation: all must be met for the Technique to be used."""
    conditional: tuple[tuple[str, Circumstance], ...] = ()
    """Each trait to drop when its condition is not met."""
    lacking: tuple[tuple[str, int], ...] = ()
    """Each trait to drop below that Grade of the Primary Check, or else of the Secondary."""
    random: Literal["", "coin", "die"] = ""
    """What to roll before compiling again with `roll`."""
    versatile: tuple[str, ...] = ()
    """Each Versatile Slot's traits, to choose from before compiling again with `versatile`."""
    before: tuple["Ladder", ...] = ()
    after: tuple["Ladder", ...] = ()
    """Split Slots, in order. Each has its own targets and rungs, read at the main checks' Grades;
    one with no strikes has no `primary`."""

    def has(self, trait: str) -> bool:
        return trait in self.traits

    def copies(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def hit_at(self, grade: int) -> Hit | None:
        """The Primary Check's result at a Grade. None if it fails, or if there is no check."""
        return self.primary.at(grade) if self.primary else None

    def effects_at(self, grade: int) -> tuple[Effect, ...]:
        return (self.secondary.at(grade) if self.secondary else None) or ()

    def counter_grows(self, grade: int | None) -> bool:
        """Whether the Technique is a Counter that a higher Grade would make last longer."""
        lasts = self.counter_lasts
        return lasts is not None and grade is not None and lasts(HIGHEST_GRADE) > lasts(grade)


def amount_paid(fp: int, payment: Payment) -> int:
    """A price in FP, in the currency that it is paid in."""
    return fp * COINS_PER_FP if payment == "coins" else fp


def attack_again(attack: int, solid: bool) -> int:
    """The Attack that a solid hit adds again: a bonus counts twice, a penalty once (M6)."""
    return attack if solid and attack > 0 else 0


def raw_damage(book: Book, base: int, attack: int, solid: bool) -> int:
    raw = base + attack + attack_again(attack, solid) if attack else base
    return raw if raw > 0 else book.constants.least_solid_damage if solid else 0


def fallen_off(damage: int, falloff: int) -> int:
    """Damage less its falloff, which never takes the last point."""
    return max(min(1, damage), damage - falloff)


@replaceable
def repeated_strike(book: Book, hit: Hit, number: int) -> tuple[int, int]:
    """A later strike of Repeat: its base damage, and what is taken off after Defense (M9)."""
    return hit.strikes[number], 0


def with_attack(book: Book, ladder: Ladder, hit: Hit, attack: int, lone: bool) -> tuple[int, ...]:
    """Each strike's damage to a first target with no Defense, which may be the only one."""
    on_several = ladder.target in book.constants.solid_on_several and not ladder.has("launch")
    solid = hit.solid and (lone or on_several)
    amounts = []
    for number, base in enumerate(hit.strikes):
        falloff = 0
        if number and ladder.has("repeat"):
            base, falloff = repeated_strike(book, hit, number)
        amounts.append(fallen_off(raw_damage(book, base, attack, solid), falloff))
    return tuple(amounts)


def usual_damage(book: Book, ladder: Ladder, hit: Hit, attack: int) -> tuple[int, ...]:
    """Each strike's damage to a first target, when a Technique that can strike several does."""
    several = aim_of(book.edition, ladder.target).always_several or ladder.has("launch")
    lone = hit.targets == 1 and not several and ladder.copies("minion") < 2
    return with_attack(book, ladder, hit, attack, lone)
