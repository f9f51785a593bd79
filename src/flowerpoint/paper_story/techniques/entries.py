"""The content that Techniques are built from: traits, and each species' Tech Defaults."""

from typing import Annotated, ClassVar, Literal, Protocol, TypeAlias

from pydantic import Field

from flowerpoint.kernel.models import Line, Loose, Model, Name
from flowerpoint.kernel.packs import Entry, Library
from flowerpoint.paper_story.replaceable import Replacements

Tag: TypeAlias = Literal["approach", "target", "strikes", "random"]
Category: TypeAlias = Literal[
    "damage", "targets", "approach", "status", "support", "control", "chance", "checks", "cost",
    "drawback", "design", "printed",
]  # fmt: skip
Choice: TypeAlias = Literal[
    "", "ability", "check", "circumstance", "conditional", "counter", "currency", "damage",
    "element", "harm", "help", "limitation", "manner", "minion", "personal-trait", "rider",
    "skill", "tag", "terrain", "text", "trait", "variant",
]  # fmt: skip


class Book(Protocol):
    """What building a Technique needs of the rulebook. Results are cached by its identity."""

    @property
    def edition(self) -> str: ...
    @property
    def library(self) -> Library: ...
    @property
    def replacements(self) -> Replacements: ...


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


class ConditionalDefault(Model):
    traits: Line
    when: tuple[Name, ...] = ()
    """Any one of these: a trait, "attack", "melee", or "Specialisation (Fire)". Empty is always."""
    attacks_only: bool = False


class TechDefaults(Model):
    sets: tuple[Line, ...] = ()
    """One is free in each Technique: `"Daze x2"`, `"Element (Air/Ice), Ranged"`, `"Boost (Any)"`."""
    custom_sets: Annotated[int, Field(ge=0, le=9)] = 0
    """How many more sets the player makes up."""
    optional: tuple[ConditionalDefault, ...] = ()
    required: tuple[ConditionalDefault, ...] = ()

    def __add__(self, more: "TechDefaults") -> "TechDefaults":
        return TechDefaults(
            sets=tuple(dict.fromkeys(self.sets + more.sets)),
            custom_sets=self.custom_sets + more.custom_sets,
            optional=self.optional + more.optional,
            required=self.required + more.required,
        )
