"""The character file. Choices, the GM's adjustments and a condition, with names as text."""

import re
from typing import Annotated, Any, TypeAlias

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from flowerpoint.kernel import limits
from flowerpoint.kernel.claims import Unapproved
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.looks import OwnLook
from flowerpoint.kernel.models import (
    Count,
    Line,
    Model,
    Name,
    Picture,
    Text,
    check_format,
    validate,
)
from flowerpoint.kernel.names import key, slug
from flowerpoint.paper_story.schema.condition import LONGEST_LIST, Adjustments, Condition
from flowerpoint.paper_story.schema.kit import BOOK_TIERS, GearDesign, Recipe
from flowerpoint.paper_story.schema.personal_trait_line import read_trait
from flowerpoint.paper_story.schema.quirks import Quirks, SimpleSpecies
from flowerpoint.paper_story.schema.specialisations import one_by_one

FORMAT = 2
_SINCE_FORMAT_2 = (
    "adjustments", "species_share", "unapproved", "condition", "gaps",
    "star_techniques", "lead", "simple_species", "look", "picture",
)  # fmt: skip
"""A file with none of these says format 1, which release 1.0 can read."""
GAME = "paper-story"
LEVELS = 99
STARTING_COINS = 100
_MOST_TECHNIQUES = 30
_TIMES = re.compile(r" [xX×] ?([1-9]\d?)\s*$")
_TIMES_LENGTH = 8
_OTHER_WORDS = {
    "items": "inventory",
    "race": "species",
    "specializations": "specialisations",
    "xp": "experience",
}
_WORKED_OUT = ("stats", "heart", "spirit", "courage", "hp", "fp", "bp", "power", "defense")


def text_as_list(value: Any) -> Any:
    """Let one string stand for a list of it, and a blank one for an empty list."""
    return ([value] if value.strip() else []) if isinstance(value, str) else value


def _counted_out(value: Any) -> Any:
    """`"Mushroom x2, Honey Syrup"` is three things."""
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list):
        return names
    limits.at_most(len(names), LONGEST_LIST, "things")
    spread = []
    for name in names:
        many = _TIMES.search(name[-_TIMES_LENGTH:]) if isinstance(name, str) else None
        spread += [name[: -len(many[0])]] * int(many[1]) if many else [name]
    return [name for name in spread if not isinstance(name, str) or name.strip()]


Names: TypeAlias = Annotated[
    tuple[Name, ...], Field(max_length=LONGEST_LIST), BeforeValidator(text_as_list)
]
Lines: TypeAlias = Annotated[
    tuple[Line, ...], Field(max_length=LONGEST_LIST), BeforeValidator(text_as_list)
]


_Specialisations: TypeAlias = Annotated[
    Lines, AfterValidator(lambda lines: tuple(each for line in lines for each in one_by_one(line)))
]


def _respelt(value: Any, field: str = "") -> Any:
    """The keys and fixed words of a recipe or a design, in any case and within the usual limits."""
    if isinstance(value, dict):
        fields = {slug(name).replace("-", "_"): item for name, item in value.items()}
        return {name: _respelt(item, name) for name, item in fields.items()}
    if isinstance(value, list):
        limits.at_most(len(value), LONGEST_LIST, field)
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
    specialisations: _Specialisations = ()
    traits: Lines = ()
    tech_defaults: Lines = ()
    element: Names = ()
    opposing: Names = ()
    environment: Names = ()


def _joined(value: Any) -> Any:
    words = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return ", ".join(value) if words else value


class KnownTechnique(Model):
    """A Technique that a character knows."""

    name: Name = ""
    traits: Annotated[Line, BeforeValidator(_joined)] = ""
    quirks: Quirks | None = None
    """A Simple Technique has these in place of traits."""
    default: Line = ""
    """The Tech Default set to use, in place of the cheapest."""
    gm_price: Count | None = None
    """In FP, in place of the calculated price."""
    allowed: bool = False
    """The GM allows it, although it breaks a rule."""

    @model_validator(mode="before")
    @classmethod
    def _from_traits(cls, data: Any) -> Any:
        return {"traits": data} if isinstance(data, str) else data

    def title(self, number: int) -> str:
        """Its name, or else its place among the character's Techniques."""
        return self.name or f"Technique {number}"


class LevelUp(Model):
    """The gains of one level. `stat` may be left out, as the Skill tells it."""

    stat: Name = ""
    skill: Name = ""
    extra: Line = ""
    """A second Skill, or a Specialisation."""


def _readable_design(design: GearDesign | None) -> GearDesign | None:
    if design is not None:
        for line in design.traits:
            read_trait(line)
        if any(move.fp for move in design.techniques):
            raise InputError("A Technique's fp is worked out from its traits, so leave it out.")
    return design


_DesignField: TypeAlias = Annotated[
    GearDesign | None, BeforeValidator(_respelt), AfterValidator(_readable_design)
]


class Thing(Model):
    """What fills one Inventory slot. An ordinary one is written as its name alone."""

    name: Name
    item: Name = ""
    """The Item that it was made from."""
    wilted: bool = False
    keepsake: bool = False
    """It has no rules, so its name is anything at all."""
    recipe: Annotated[Recipe | None, BeforeValidator(_respelt)] = None
    design: _DesignField = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _readable(self) -> "Thing":
        for line in self.recipe.statuses if self.recipe else ():
            read_trait(line)
        return self


Things: TypeAlias = Annotated[
    tuple[Thing, ...], Field(max_length=LONGEST_LIST), BeforeValidator(_counted_out)
]
Badges: TypeAlias = Annotated[
    tuple[Name, ...], Field(max_length=LONGEST_LIST), BeforeValidator(_counted_out)
]


class Project(Model):
    """Something part-made from scratch."""

    name: Name
    design: _DesignField = None
    progress: Count = 0
    """The Coins' worth of work done."""


class KnownRecipe(Model):
    """A way of enhancing or mixing Items that has worked before."""

    name: Name
    ingredients: Names = ()
    effects: Lines = ()
    skill: Name = "Crafts"


_BoxNumbers: TypeAlias = Annotated[tuple[Count, ...], Field(max_length=LONGEST_LIST)]


class Character(Model):
    """The whole file. docs/paper-story-characters.md describes each field."""

    format: int = FORMAT
    game: Name
    edition: Name = ""
    name: Name = ""
    species: Name = ""
    simple_species: SimpleSpecies | None = None
    """With this, `species` is a name of the player's own."""
    subspecies: Names = ()
    level: Annotated[int, Field(ge=1, le=LEVELS)] = 1
    experience: Count = 0
    boost: Name = ""
    """The Stat that gets the free point."""
    specialisations: _Specialisations = ()
    starting_coins: Count = STARTING_COINS
    coins: Count | None = None
    """Left out, it is the starting Coins less the price of everything owned."""
    inventory: Things = ()
    gear: Things = ()
    """Gear in use. Spare Gear is in the inventory."""
    badges: Badges = ()
    spare_badges: Badges = ()
    crafted: Names = ()
    """What the character knows how to make from scratch."""
    star_techniques: Names = ()
    """The Star Power Techniques that the GM has granted."""
    lead: bool = False
    """Under the Partner System, the hero is an ordinary character and no partner."""
    allowed: bool = False
    """The GM allows the build, in spite of its problems."""
    notes: Text = ""
    skills: Annotated[dict[Name, Count], Field(max_length=LONGEST_LIST)] = {}  # noqa: RUF012
    """The points spent at creation."""
    choices: Choices = Choices()
    techniques: Annotated[
        tuple[KnownTechnique, ...],
        Field(max_length=_MOST_TECHNIQUES),
        BeforeValidator(text_as_list),
    ] = ()
    level_ups: Annotated[tuple[LevelUp, ...], Field(max_length=LEVELS - 1)] = ()
    recipes: Annotated[tuple[KnownRecipe, ...], Field(max_length=LONGEST_LIST)] = ()
    projects: Annotated[tuple[Project, ...], Field(max_length=LONGEST_LIST)] = ()
    adjustments: Adjustments = {}  # noqa: RUF012
    """What the GM has added to each number."""
    species_share: Adjustments | None = None
    """Set while `adjustments` stand in for a missing species: what the known part of it adds."""
    unapproved: Unapproved = {}  # noqa: RUF012
    condition: Condition = Condition()
    gaps: Annotated[dict[Name, _BoxNumbers], Field(max_length=LONGEST_LIST)] = {}  # noqa: RUF012
    """For each of the builder's lists, the boxes that were left empty ahead of a filled one."""
    look: OwnLook = ""
    picture: Picture = ""

    def but(self, **changes: Any) -> "Character":
        """A copy with some fields changed, checked as a file would be."""
        return validate(Character, dict(self) | changes, self.name or "The character")

    def without_gm_marks(self) -> "Character":
        """Less what only a GM may grant: leave to break the rules, prices, numbers and gifts."""
        plain = [t.model_copy(update={"gm_price": None, "allowed": False}) for t in self.techniques]
        return self.but(
            allowed=False, techniques=plain, adjustments={}, species_share=None,
            star_techniques=(), lead=False,
        )  # fmt: skip

    def as_doc(self) -> Doc:
        """The standard form: whatever is left at its default is left out."""
        head: Doc = {"format": 1, "game": GAME, "edition": self.edition, "name": self.name}
        doc = head | self.model_dump(mode="json", exclude_defaults=True, exclude=set(head))
        simple = any(known.quirks for known in self.techniques)
        designs = (thing.design for thing in self.inventory + self.gear if thing.design)
        new_tier = any(design.tier not in BOOK_TIERS for design in designs)
        if simple or new_tier or any(field in doc for field in _SINCE_FORMAT_2):
            doc["format"] = FORMAT
        if self.level_ups:
            doc["level"] = self.level  # Left out, it would be counted from them.
        for field in {"inventory", "gear"} & set(doc):
            doc[field] = [thing if len(thing) > 1 else thing["name"] for thing in doc[field]]
        return doc


def _in_our_words(doc: Doc, source: str) -> Doc:
    """Take the names that people guess for fields, and explain the two usual slips."""
    given = {key(str(name)): value for name, value in doc.items()}
    if derived := next((name for name in _WORKED_OUT if name in given), None):
        raise InputError(
            f"{source}: {derived}: is worked out from the species and level, so leave it out. "
            'Name the Stat for the free +1, as in boost = "Heart".'
        )
    skills = given.get("skills")
    names = skills if isinstance(skills, dict) else ()
    if stray := next((name for name in names if name in Character.model_fields), None):
        raise InputError(f"{source}: {stray}: stands under [skills]. Move it above that line.")
    ours = {word: field for word, field in _OTHER_WORDS.items() if field not in given}
    return {ours.get(key(str(name)), name): value for name, value in doc.items()}


def read_character(doc: Doc, source: str = "The character") -> Character:
    check_format(doc, FORMAT, source)
    character = validate(Character, _in_our_words(doc, source), source)
    if character.level_ups and "level" not in character.model_fields_set:
        return character.but(level=len(character.level_ups) + 1)
    return character
