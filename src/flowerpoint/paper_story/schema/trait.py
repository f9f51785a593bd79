"""The content that Techniques are built from: traits, and each species' Tech Defaults."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, ClassVar, Literal, Protocol, TypeAlias

from pydantic import Field

from flowerpoint.kernel import work
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.models import Line, Loose, Model, Name
from flowerpoint.kernel.names import Catalog, key, match
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.amounts import OneOrMore
from flowerpoint.paper_story.schema.built_in import built_in
from flowerpoint.paper_story.schema.constants import EditionConstants
from flowerpoint.paper_story.schema.rulebook import Replacements
from flowerpoint.paper_story.schema.trait_syntax import term, terms

Tag: TypeAlias = Literal["approach", "target", "strikes", "random"]
Category: TypeAlias = Literal[
    "damage", "targets", "approach", "status", "support", "control", "chance", "checks", "cost",
    "drawback", "design", "printed",
]  # fmt: skip
Choice: TypeAlias = Literal[
    "", "ability", "check", "circumstance", "conditional", "counter", "currency", "damage",
    "element", "harm", "help", "limitation", "manner", "minion", "personal-trait", "rider",
    "skill", "tag", "terrain", "grade", "trait", "variant",
]  # fmt: skip
TraitLines: TypeAlias = Annotated[tuple[Line, ...], OneOrMore]


_WHENS = ("attack", "melee", "Specialisation")
"""What a clause may ask for besides a trait."""


class Book(Protocol):
    """What building a Technique needs of the rulebook. Results are cached by its identity."""

    @property
    def edition(self) -> str: ...
    @property
    def library(self) -> Library: ...
    @property
    def constants(self) -> EditionConstants: ...
    @property
    def replacements(self) -> Replacements: ...
    def __hash__(self) -> int: ...


class TraitEntry(Entry):
    kind: ClassVar[str] = "traits"
    noun: ClassVar[str] = "trait"

    cost: Annotated[int, Field(ge=-99, le=99)] = 0
    """FP for each copy. Below 0, it is a negative trait."""
    category: Annotated[Category, Loose] = "damage"
    stacks: bool = False
    """The book's [X]."""
    cap: Annotated[int, Field(ge=1, le=99)] | None = None
    tags: tuple[Annotated[Tag, Loose], ...] = ()
    skills: tuple[Annotated[Name, Loose], ...] = ()
    """The skills of its Secondary Check."""
    choice: Annotated[Choice, Loose] = ""
    """What its brackets hold."""
    riders: tuple[Name, ...] = ()
    """Traits that it may carry for free, as in `All (Indirect)`."""
    effect: Annotated[Name, Loose] = ""
    """The id of the built-in trait whose effect it has. Built-in traits leave it out."""
    includes: Line = ""
    """Traits that always come with it for free."""
    status: Annotated[Name, Loose] = ""
    """The Status that it inflicts."""
    levels_per_copy: Annotated[int, Field(ge=1, le=9)] = 1

    @property
    def does(self) -> str:
        return self.effect or self.id

    @property
    def negative(self) -> bool:
        return self.cost < 0 or self.does == "fumble"

    @property
    def acts(self) -> bool:
        """False for a homebrew trait that borrows no effect, and so is only priced."""
        return bool(self.effect or self.status or self.includes) or self.id in built_in("traits")

    @property
    def listed_price(self) -> str:
        if "random" in self.tags or self.does in ("self", "situational", "limitation"):
            return "−? FP" if self.negative else "+? FP"
        return f"{self.cost:+} FP".replace("-", "−") if self.cost else "free"

    def check(self, library: Library) -> None:
        models = (trait.id for trait in library.of(TraitEntry) if trait.id in built_in("traits"))
        _known("effect", [self.effect], "built-in trait", models)
        _known("skills", self.skills, "Skill", SKILLS)
        _known("status", [self.status], "Status", (s.id for s in catalog(library, "statuses")))
        known_traits("includes", [self.includes], library)
        known_traits("riders", self.riders, library)
        if self.status and not (self.skills or self.effect):
            raise InputError("skills: a trait that inflicts a Status needs a Secondary Check.")


class ConditionalDefault(Model):
    traits: Line
    when: tuple[Name, ...] = ()
    """Any one of these: a trait, "attack", "melee" or "Specialisation (Aim)". Empty is always."""
    attacks_only: bool = False


class FreeSet(Model):
    set: Line
    only_with: TraitLines = ()
    """It is free only in a Technique that holds one of these trait lines."""
    alone: bool = False
    """And only if nothing else there needs the Secondary Check."""


class TechDefaults(Model):
    sets: tuple[Line, ...] = ()
    """One is free in each Technique: "Daze x2", "Element (Air/Ice), Ranged", "Boost (Any)"."""
    choices: tuple[Line, ...] = ()
    choose: Annotated[int, Field(ge=0, le=9)] = 0
    """How many of `choices` a character takes as further sets."""
    custom_sets: Annotated[int, Field(ge=0, le=9)] = 0
    """How many more sets the player makes up, each of at most `custom_fp`."""
    custom_fp: Annotated[int, Field(ge=0, le=99)] = 0
    custom_free: Line = ""
    """A trait that a Custom Set may hold on top of that, or must if `custom_needs_free`."""
    custom_needs_free: bool = False
    optional: tuple[ConditionalDefault, ...] = ()
    required: tuple[ConditionalDefault, ...] = ()

    def lines(self) -> list[str]:
        """Every trait line in it, those that a clause asks for included."""
        clauses = self.optional + self.required
        whens = (when for clause in clauses for when in clause.when)
        asked = (when for when in whens if key(term(when).name) not in map(key, _WHENS))
        return [*self.sets, *self.choices, self.custom_free, *(c.traits for c in clauses), *asked]

    def check(self, library: Library) -> None:
        """Raise InputError("field: why") if it names a trait that does not exist."""
        known_traits("tech_defaults", self.lines(), library, *_WHENS)


def catalog(library: Library, kind: str) -> Catalog[Entry]:
    """Content whose own model is built on this module, and so cannot be imported by it."""
    return library.of(library.kinds[kind])


def _known(field: str, names: Iterable[str], what: str, known: Iterable[str]) -> None:
    wanted = list(filter(None, names))
    allowed = list(known) if wanted else []  # Or each of a pack's traits would list all the rest.
    work.spend(len(wanted) * len(allowed) / 2, "reading homebrew")
    for name in wanted:
        with within(field):
            match(what, name, allowed)


def known_traits(field: str, lines: Iterable[str], library: Library, *words: str) -> None:
    """Raise InputError("field: why") if a line names anything but traits and these `words`."""
    traits = library.of(TraitEntry)
    names = (term.name for line in lines for term in terms(line) if term.name not in traits)
    _known(field, names, "trait", chain((trait.name for trait in traits), words))
