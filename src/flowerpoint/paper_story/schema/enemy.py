"""An enemy's stat block, as the bestiary, a fight file and a one-line enemy all give it."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import Count, Line, Loose, Name, Picture
from flowerpoint.kernel.names import match
from flowerpoint.kernel.packs import Entry
from flowerpoint.kernel.stat_block import PARTS
from flowerpoint.kernel.text import excerpt, whole_number
from flowerpoint.kernel.views import Look
from flowerpoint.paper_story.dice.grades import NICE, SKILLS, STATS, read_grade
from flowerpoint.paper_story.schema.enemy_attack import read_attack
from flowerpoint.paper_story.schema.personal_trait_line import read_trait

MOST_POWER = 99
MOST_POINTS = 99
RANKS = ("grunt", "rival", "boss", "object")

_FEW = Field(max_length=PARTS)
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)

_Trait = Annotated[Line, AfterValidator(lambda text: str(read_trait(text)))]
_Attack = Annotated[Line, AfterValidator(lambda text: str(read_attack(text)))]


def _skill_line(text: str) -> str:
    """`guard: 2` and `2 Guard` give `Guard 2`."""
    words = text.replace(":", " ").split()
    if len(words) != 2:
        raise InputError(f"{excerpt(text)}: give a Skill or Stat and its points, as in Guard 2.")
    name, number = words[::-1] if words[1].isalpha() else words
    name = match("Skill or Stat", name, (each.title() for each in (*SKILLS, *STATS)))
    if not 0 <= (points := whole_number(number, name)) <= MOST_POINTS:
        raise InputError(f"{name} must be from 0 to {MOST_POINTS}.")
    return f"{name} {points}"


def _skill_lines(value: Any) -> Any:
    if isinstance(value, dict):
        return [f"{name} {points}" for name, points in value.items()]
    return value.split(",") if isinstance(value, str) else value


_Skill = Annotated[Line, AfterValidator(_skill_line)]


class Enemy(Entry):
    kind: ClassVar[str] = "enemies"
    noun: ClassVar[str] = "enemy"

    level: Annotated[int, Field(ge=1, le=99)] = 1
    rank: Annotated[Literal["grunt", "rival", "boss", "object"], Loose] = "grunt"
    look: Look = "blob"
    hp: Annotated[int, Field(ge=1, le=limits.NUMBER)]
    fp: Count = 0
    defense: Count = 0
    power: Annotated[int, Field(ge=0, le=MOST_POWER)] = 1
    """For its Techniques. Fixed strikes ignore it."""
    grade: Annotated[int, BeforeValidator(read_grade, json_schema_input_type=int | str)] = NICE
    """What its Techniques score, unless one names a Grade of its own."""
    actions: Annotated[int, Field(ge=1, le=5)] = 1
    difficulty: Count = 1
    """The Grades that an opposed check against it needs."""
    resolve: Count = 0
    """Taken off the level and duration of each harmful Status."""
    skills: Annotated[
        tuple[_Skill, ...],
        _FEW,
        BeforeValidator(_skill_lines, json_schema_input_type=list[str] | dict[str, int]),
    ] = ()
    """Skills and Stats, each with its points. A Skill stands in for `difficulty`."""
    rolls: bool = False
    """It rolls its Skills as a hero does, in place of scoring its `grade`."""
    traits: Annotated[tuple[_Trait, ...], _FEW, _ONE_OR_MORE] = ()
    attacks: Annotated[tuple[_Attack, ...], _FEW, _ONE_OR_MORE] = ()
    coins: Count = 0
    loot: Annotated[tuple[Name, ...], _FEW, _ONE_OR_MORE] = ()
    notes: Line = ""
    """For the GM alone. No rule reads them."""
    tattle: Line = ""
    """What the players read once they know anything of it."""
    count: Annotated[int, Field(ge=1, le=limits.FIGHTERS)] = 1
    hidden: bool = False
    picture: Picture = ""

    @property
    def points(self) -> dict[str, int]:
        """Its Skills and Stats, by id."""
        return {name.lower(): int(points) for name, points in map(str.split, self.skills)}
