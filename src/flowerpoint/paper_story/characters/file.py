"""The character file. It holds choices only, with names as text, so nothing unknown is lost."""

from typing import Annotated, Any, TypeAlias

from pydantic import BeforeValidator, Field

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.models import Count, Line, Model, Name, Text, check_format, validate

FORMAT = 1
GAME = "paper-story"
LEVELS = 99
_LONGEST_LIST = 200


def _as_list(value: Any) -> Any:
    return ([value] if value.strip() else []) if isinstance(value, str) else value


Names: TypeAlias = Annotated[
    tuple[Name, ...], Field(max_length=_LONGEST_LIST), BeforeValidator(_as_list)
]
Lines: TypeAlias = Annotated[
    tuple[Line, ...], Field(max_length=_LONGEST_LIST), BeforeValidator(_as_list)
]


class Choices(Model):
    """What the species and subspecies leave to the player."""

    stats: Names = ()
    """One Stat for each point, where the species has several spreads."""
    specialisations: Lines = ()
    traits: Lines = ()
    tech_defaults: Lines = ()
    element: Names = ()
    opposing: Names = ()
    environment: Names = ()
    boosted: Name = ""
    """What an Elementalist's Immunity Boosts."""
    status: Name = ""
    """The negative Status of an Elementalist's Weaknesses and Contact."""


class Known(Model):
    """A Technique that a character knows."""

    name: Name = ""
    traits: Line = ""
    default: Line = ""
    """The Tech Default set to use, in place of the cheapest."""
    cost: Count | None = None
    """The GM's price, in place of the calculated one."""
    allowed: bool = False


class LevelUp(Model):
    stat: Name = ""
    skill: Name = ""
    extra: Line = ""
    """A second Skill, or a Specialisation."""


class Recipe(Model):
    """An enhanced or mixed Item."""

    name: Name
    base: Name
    mixed_with: Name = ""
    enhancements: Lines = ()
    method: Name = ""


class Design(Model):
    """A piece of Gear made to order."""

    name: Name
    tier: Name = "Basic"
    bonus: Name = ""
    """Power, Defense or a Stat."""
    checks: Names = ()
    """The Skills that it may add dice to."""
    default: Line = ""
    techniques: Annotated[tuple[Known, ...], Field(max_length=10)] = ()
    traits: Lines = ()


class Project(Model):
    """Something part-made from scratch."""

    name: Name
    progress: Count = 0
    attempts: Count = 0
    """Checks made since the last rest."""


class Character(Model):
    format: int = FORMAT
    game: Name
    edition: Name = ""
    name: Name = ""
    species: Name = ""
    subspecies: Names = ()
    level: Annotated[int, Field(ge=1, le=LEVELS)] = 1
    experience: Count = 0
    boost: Name = ""
    """The Stat that gets the free point."""
    specialisations: Lines = ()
    starting_coins: Count = 100
    coins: Count | None = None
    """Left out, it is the starting Coins less the price of everything owned."""
    inventory: Names = ()
    gear: Names = ()
    """Gear in use. Spare Gear is in the inventory."""
    badges: Names = ()
    spare_badges: Names = ()
    crafted: Names = ()
    """What the character knows how to make from scratch."""
    allowed: bool = False
    notes: Text = ""
    skills: Annotated[dict[Name, Count], Field(max_length=_LONGEST_LIST)] = {}  # noqa: RUF012
    """The points spent at creation."""
    choices: Choices = Choices()
    techniques: Annotated[tuple[Known, ...], Field(max_length=30)] = ()
    level_ups: Annotated[tuple[LevelUp, ...], Field(max_length=LEVELS - 1)] = ()
    recipes: Annotated[tuple[Recipe, ...], Field(max_length=_LONGEST_LIST)] = ()
    designs: Annotated[tuple[Design, ...], Field(max_length=50)] = ()
    projects: Annotated[tuple[Project, ...], Field(max_length=50)] = ()

    def but(self, **changes: Any) -> "Character":
        """A copy with some fields changed, checked as a file would be."""
        return validate(Character, dict(self) | changes, self.name or "The character")

    def as_doc(self) -> Doc:
        """The standard form: whatever is left at its default is left out."""
        head = {"format": FORMAT, "game": GAME, "edition": self.edition, "name": self.name}
        return head | self.model_dump(mode="json", exclude_defaults=True, exclude=set(head))


def read_character(doc: Doc, source: str = "The character") -> Character:
    check_format(doc, FORMAT, source)
    character = validate(Character, doc, source)
    if len(character.level_ups) >= character.level:
        return character.but(level=len(character.level_ups) + 1)
    return character
