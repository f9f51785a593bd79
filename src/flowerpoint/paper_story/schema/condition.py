"""A fighter's condition, and the GM's adjustments, as character and fight files hold them."""

from typing import Annotated, Any, Final, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import Count, Line, Loose, Model, Name, Number
from flowerpoint.kernel.names import match
from flowerpoint.paper_story.dice.grades import SKILLS, STATS
from flowerpoint.paper_story.schema.kit import Form, Spell
from flowerpoint.paper_story.schema.personal_trait_line import read_trait

SINGLE_NUMBERS: Final = ("max_hp", "max_fp", "max_sp", "power", "attack", "defense")
"""What the GM can adjust besides Stats and Skills, by the Fighter's own field names."""
ADJUSTABLE: Final = (*STATS, *SKILLS, *SINGLE_NUMBERS)
LONGEST_LIST = 200
_FEW = Field(max_length=LONGEST_LIST)


def _by_number(given: dict[str, int]) -> dict[str, int]:
    named = {match("number to adjust", name, ADJUSTABLE): by for name, by in given.items()}
    return {name: named[name] for name in ADJUSTABLE if named.get(name)}


Adjustments: TypeAlias = Annotated[dict[Name, Number], _FEW, AfterValidator(_by_number)]
_Counts: TypeAlias = Annotated[dict[Line, Count], _FEW]


def _bounded(value: Any) -> Any:
    """The value, if all in it is within the usual limits, which plain dataclasses do not check."""
    if isinstance(value, dict | list | tuple):
        limits.at_most(len(value), LONGEST_LIST, "entries")
        for item in value.values() if isinstance(value, dict) else value:
            _bounded(item)
    elif isinstance(value, str):
        limits.at_most(len(value), limits.TEXT, "characters")
    elif isinstance(value, int | float) and not abs(value) <= limits.NUMBER:
        raise InputError(f"a number must be at most {limits.NUMBER:,}.")
    return value


class WornStatus(Model):
    """A Status that a fighter has. A plain one may be written as its name alone."""

    name: Annotated[Name, Field(min_length=1)]
    level: Count = 1
    turns: Count = 1
    of: Line = ""
    """What is Boosted, Weakened or Disarmed, or what a Curse takes away."""
    lessons: Annotated[tuple[Line, ...], _FEW] = ()
    tags: Annotated[tuple[Line, ...], _FEW] = ()
    held: bool = False
    foe: Line = ""
    by: Line = ""
    """The ids of whom it Provokes against, and of who caused it."""
    own: bool = False
    """Its holder caused it."""

    @model_validator(mode="before")
    @classmethod
    def _a_name_will_do(cls, status: Any) -> Any:
        return {"name": status} if isinstance(status, str) else status


class Arriving(Model):
    """What Drip-Feed has still to give: "hp", "fp" or a Status."""

    what: Name
    amounts: Annotated[tuple[Count, ...], Field(min_length=1), _FEW]
    of: Line = ""
    tags: Annotated[tuple[Line, ...], _FEW] | None = None


class Attempts(Model):
    """What is remembered until a rest."""

    cheers: Count = 0
    appeals: Count = 0
    first_aids: Count = 0
    crafting: _Counts = {}  # noqa: RUF012
    not_resilient: bool = False


class Condition(Model):
    """How play has left a fighter. Every default is that of one who is fresh."""

    hp_lost: Count | None = None
    """Left out, it is nothing, or everything for somebody KO'd."""
    fp_lost: Count = 0
    sp: Count = 0
    ko: bool = False
    height: Annotated[Literal["ground", "hover", "elevated", "flying"], Loose] | None = None
    exhausted: Count = 0
    power_up: Name = ""
    power_up_checks: Count = 0
    times_risen: Count = 0
    statuses: Annotated[tuple[WornStatus, ...], _FEW] = ()
    arriving: Annotated[tuple[Arriving, ...], _FEW] = ()
    states: Annotated[tuple[Spell, ...], BeforeValidator(_bounded)] = ()
    form: Annotated[Form | None, BeforeValidator(_bounded)] = None
    cooldowns: _Counts = {}  # noqa: RUF012
    upheld: _Counts = {}  # noqa: RUF012
    ongoing: dict[Literal["split", "illusions", "unseen", "mimicry"], Count] = {}  # noqa: RUF012
    until_rest: Attempts = Attempts.model_construct()

    @model_validator(mode="after")
    def _readable(self) -> "Condition":
        lines = [line for state in self.states for line in (*state.traits, *state.lacks)]
        for line in (*lines, *(self.form.traits if self.form else ())):
            read_trait(line)
        return self
