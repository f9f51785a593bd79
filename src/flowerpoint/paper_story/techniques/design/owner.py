"""Whom a Technique is designed for."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import explain
from flowerpoint.paper_story.dice.grades import SKILLS
from flowerpoint.paper_story.schema.rulebook import replaceable
from flowerpoint.paper_story.schema.trait import Book, FreeSet, TechDefaults, catalog


@dataclass(frozen=True, slots=True)
class Owner:
    level: int = 1
    power: int = 1
    defaults: TechDefaults = field(default_factory=TechDefaults)
    specialisations: tuple[str, ...] | None = None
    """As `Athletics (Jump)`. None is nobody in particular, who has any that a default asks for."""
    negative_limit: int | None = None
    """How many negative traits save FP, where it is not the level that says so (Gear)."""
    unlimited: bool = False
    own_elements: tuple[str, ...] = ()
    """If there are any, other Element traits cost 1 FP more."""
    restricted: tuple[str, ...] = ()
    """Traits that a Devotion makes twice as dear."""
    any_default: bool = False
    """There is no species to check against, so a named Tech Default is taken as given."""
    narrow: tuple[FreeSet, ...] = ()
    """Sets beside `defaults` that count only in some Techniques."""

    def limit(self, book: Book) -> int | None:
        if self.unlimited:
            return None
        given = self.negative_limit
        return negatives_that_save(book, self.level) if given is None else given


@replaceable
def negatives_that_save(book: Book, level: int) -> int:
    return level


def owner_of(
    book: Book,
    species: str = "",
    level: int = 1,
    power: int | None = None,
    *,
    unlimited: bool = False,
) -> Owner:
    """An owner who is any member of `species`, or with none, anybody."""
    entry = catalog(book.library, "species")[species] if species else None
    return Owner(
        level,
        getattr(entry, "power", 1) if power is None else power,
        getattr(entry, "tech_defaults", TechDefaults()),
        unlimited=unlimited,
        any_default=entry is None,
    )


def written_owner(owner: Owner) -> str:
    """An owner as text, for a link that opens the workshop for that character."""
    return _adapter().dump_json(owner, exclude_defaults=True).decode()


def read_owner(text: str) -> Owner:
    limits.at_most(len(text), limits.LINE, "characters")
    try:
        return _adapter().validate_json(text)
    except ValidationError as error:
        raise InputError(f"The character in this link cannot be read: {explain(error)}") from None


class Training(NamedTuple):
    """What a character's dice come from, as a fighter holds it."""

    skills: dict[str, int]
    stats: dict[str, int]
    specialisations: tuple[tuple[str, str], ...] = ()


def written_pools(training: Training) -> str:
    """Each Skill's dice and Stat, and then each Specialisation, as text for such a link."""
    skills, stats, specialisations = training
    pools = "_".join(f"{skills.get(skill, 0)}.{stats[stat]}" for skill, stat in SKILLS.items())
    return "~".join([pools, *(f"{skill}.{name}" for skill, name in specialisations)])


def read_pools(text: str) -> Training:
    pools, *rest = text[: limits.LINE].split("~")
    pairs = re.findall(r"(\d{1,3})\.(-?\d{1,3})", pools)
    if len(pairs) != len(SKILLS):
        raise InputError("The dice in this link cannot be read.")
    by_skill = dict(zip(SKILLS, pairs, strict=True))
    named = (each.partition(".") for each in rest)
    return Training(
        {skill: int(dice) for skill, (dice, _) in by_skill.items()},
        {SKILLS[skill]: max(0, int(stat)) for skill, (_, stat) in by_skill.items()},
        tuple((skill, name) for skill, _, name in named if skill in SKILLS),
    )


@cache
def _adapter() -> TypeAdapter[Owner]:
    return TypeAdapter(Owner)
