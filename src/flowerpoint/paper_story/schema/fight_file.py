"""The fight file: who fights, in what order, and on what Terrain."""

import re
from typing import Annotated, Any, Final, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import FORMAT, Plan
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import (
    Count,
    Line,
    Loose,
    Model,
    Name,
    Number,
    Picture,
    Text,
    check_format,
    validate,
)
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import excerpt, listed
from flowerpoint.paper_story.dice.grades import read_skill
from flowerpoint.paper_story.schema.character_file import GAME, Badges, text_as_list
from flowerpoint.paper_story.schema.condition import Condition

NO_INITIATIVE: Final = "none"
HEROES: Final = "Heroes"
ENEMIES: Final = "Enemies"
"""What a Terrain calls the party, and the fight's own `enemies`."""

PartnerSystem: TypeAlias = Literal["off", "on", "one-at-a-time"]

_FEW = Field(max_length=limits.FIGHTERS)
_Small = Annotated[int, Field(ge=1, le=99)]


def _initiative(value: Any) -> str:
    words = str(value)
    return NO_INITIATIVE if key(words) in (NO_INITIATIVE, "no", "false", "") else read_skill(words)


def _on_or_off(value: Any) -> Any:
    return ("on" if value else "off") if isinstance(value, bool) else value


def _lines(value: Any) -> Any:
    """One string may hold a line for each."""
    if not isinstance(value, str):
        return value
    return [line for line in value.splitlines() if line.strip()]


def _enemy(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise InputError('should be a line, such as "Cleft: 2 HP", or a table.')
    return value


def _hero(value: Any) -> Any:
    if isinstance(value, str):
        raise InputError(
            f"should be a table, not {excerpt(value)}. "
            "In the terminal, it may also be the name of a .toml or .json file."
        )
    return value


def _terrain(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(.*?) ?\(?(\d{1,9})\)?", value.strip()[: limits.LINE])
    return {"name": found[1], "level": int(found[2])} if found else {"name": value}


_Enemies = Annotated[
    tuple[Annotated[Any, BeforeValidator(_enemy)], ...], _FEW, BeforeValidator(text_as_list)
]


class PlacedTerrain(Model):
    """A Terrain. With no `group` it covers everybody."""

    name: Name
    level: _Small = 1
    group: Name = ""
    place: _Small | None = None
    """In the group, from 1 at the front."""
    rounds: _Small | None = None


_Terrain = Annotated[PlacedTerrain, BeforeValidator(_terrain)]


class Placing(Model):
    """The keys of an enemy's table that are not fields of its stat block."""

    line: Text = ""
    """The stat block, in place of those fields."""
    benched: bool = False
    tattled: Count = 0
    attack_bonus: Number = 0
    badges: Badges = ()
    """Those that it has Snatched."""
    condition: Condition | None = None
    picture: Picture = ""
    """A line cannot hold one."""


_PLACING = frozenset(map(key, Placing.model_fields))
_SINCE_FORMAT_2: Final = _PLACING - {"line"}


def split_placing(entry: str | Doc) -> tuple[str | Doc, Placing]:
    """One member of `enemies`, as its stat block and how it is placed."""
    if isinstance(entry, str):
        return entry, Placing()
    block = {name: value for name, value in entry.items() if key(name) not in _PLACING}
    placing = validate(Placing, {n: v for n, v in entry.items() if n not in block}, "the enemy")
    if placing.line and block:
        raise InputError(f"{listed(list(block))} cannot go with a line.")
    return placing.line or block, placing


class EnemyGroup(Model):
    """A group that stands apart from the fight's own `enemies`."""

    name: Name
    enemies: _Enemies = ()


class FightFile(Plan):
    """The shape of a fight file. `api` reads its enemies and heroes, which takes a rulebook."""

    format: int = FORMAT
    game: Name
    edition: Name = ""
    title: Name = ""
    about: Text = ""
    initiative: Annotated[Line, BeforeValidator(_initiative)] = "athletics"
    partner_system: Annotated[PartnerSystem, Loose, BeforeValidator(_on_or_off)] | None = None
    """In place of the table's option, for this fight."""
    terrain: Annotated[tuple[_Terrain, ...], _FEW, BeforeValidator(_lines)] = ()
    enemies: _Enemies = ()
    groups: Annotated[tuple[EnemyGroup, ...], _FEW] = ()
    heroes: Annotated[tuple[Annotated[dict[str, Any], BeforeValidator(_hero)], ...], _FEW] = ()

    def as_doc(self) -> Doc:
        """The standard form. `api` raises its format if a stat block needs that."""
        enemies = (*self.enemies, *(enemy for group in self.groups for enemy in group.enemies))
        placed = any(isinstance(e, dict) and _SINCE_FORMAT_2 & {*map(key, e)} for e in enemies)
        newer_hero = any(hero.get("format") == FORMAT for hero in self.heroes)
        needs = FORMAT if self.planned or self.partner_system or placed or newer_hero else 1
        head = {"format": needs, "game": GAME, "edition": self.edition, "title": self.title}
        rest = self.model_dump(mode="json", exclude_defaults=True, exclude=set(head))
        return head | {"enemies": [], "heroes": []} | rest


def read_fight(doc: Doc, source: str) -> FightFile:
    check_format(doc, FORMAT, source)
    return validate(FightFile, doc, source)
