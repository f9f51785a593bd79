"""The character file. It holds choices only, with names as text, so nothing unknown is lost."""

from typing import Annotated, Any, TypeAlias

from pydantic import BeforeValidator, Field, ModelWrapValidatorHandler, model_validator

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import Count, Line, Model, Name, Text, check_format, validate
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.effects.kit import Design, Recipe
from flowerpoint.paper_story.effects.trait_lines import read_trait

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


def _respelt(value: Any, field: str = "") -> Any:
    """The keys and fixed words of a recipe or a design, in any case and within the usual limits."""
    if isinstance(value, dict):
        fields = {slug(name).replace("-", "_"): item for name, item in value.items()}
        return {name: _respelt(item, name) for name, item in fields.items()}
    if isinstance(value, list):
        limits.at_most(len(value), _LONGEST_LIST, field)
        return [_respelt(item) for item in value]
    if isinstance(value, str):
        limits.at_most(len(value), limits.LINE, "characters")
        return slug(value) if field in ("tier", "bonus") else value
    if isinstance(value, int | float) and not 0 <= value <= limits.NUMBER:
        raise InputError(f"{field} must be from 0 to {limits.NUMBER:,}.")
    return value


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


class Thing(Model):
    """What fills one Inventory slot. An ordinary one is written as its name alone."""

    name: Name
    item: Name = ""
    """The Item that it was made from."""
    wilted: bool = False
    keepsake: bool = False
    """It has no rules, so its name is anything at all."""
    recipe: Annotated[Recipe | None, BeforeValidator(_respelt)] = None
    design: Annotated[Design | None, BeforeValidator(_respelt)] = None

    @model_validator(mode="wrap")
    @classmethod
    def _from_name(cls, data: Any, read: ModelWrapValidatorHandler["Thing"]) -> "Thing":
        return read({"name": data} if isinstance(data, str) else data)

    @model_validator(mode="after")
    def _readable(self) -> "Thing":
        statuses = self.recipe.statuses if self.recipe else ()
        for line in (*statuses, *(self.design.traits if self.design else ())):
            read_trait(line)
        return self


Things: TypeAlias = Annotated[
    tuple[Thing, ...], Field(max_length=_LONGEST_LIST), BeforeValidator(_as_list)
]


class Project(Thing):
    """Something part-made from scratch."""

    progress: Count = 0
    """The Coins' worth of work done."""


class KnownRecipe(Model):
    """A way of enhancing or mixing Items that has worked before."""

    name: Name
    ingredients: Names = ()
    effects: Lines = ()
    skill: Name = "Crafts"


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
    inventory: Things = ()
    gear: Things = ()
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
    recipes: Annotated[tuple[KnownRecipe, ...], Field(max_length=_LONGEST_LIST)] = ()
    projects: Annotated[tuple[Project, ...], Field(max_length=_LONGEST_LIST)] = ()

    def but(self, **changes: Any) -> "Character":
        """A copy with some fields changed, checked as a file would be."""
        return validate(Character, dict(self) | changes, self.name or "The character")

    def as_doc(self) -> Doc:
        """The standard form: whatever is left at its default is left out."""
        head: Doc = {"format": FORMAT, "game": GAME, "edition": self.edition, "name": self.name}
        doc = head | self.model_dump(mode="json", exclude_defaults=True, exclude=set(head))
        for field in {"inventory", "gear"} & set(doc):
            doc[field] = [thing if len(thing) > 1 else thing["name"] for thing in doc[field]]
        return doc


def read_character(doc: Doc, source: str = "The character") -> Character:
    check_format(doc, FORMAT, source)
    character = validate(Character, doc, source)
    if len(character.level_ups) >= character.level:
        return character.but(level=len(character.level_ups) + 1)
    return character
