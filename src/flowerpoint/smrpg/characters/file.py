"""The character file: the choices made at creation, and what play has changed since."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import (
    Count,
    Line,
    Loose,
    Model,
    Name,
    Text,
    check_format,
    validate,
)
from flowerpoint.kernel.names import key, slug
from flowerpoint.smrpg.entries import Homemade
from flowerpoint.smrpg.vocabulary import STATS, Changes, GearName, GearNames, Names, Stat

GAME = "smrpg"
FORMAT = 1
CIVILIAN = 3

_Bag = Annotated[dict[Name, Count], Field(max_length=200)]


class File(Model):
    format: int = FORMAT
    game: Name = GAME
    edition: str | int = ""

    @field_validator("game")
    @classmethod
    def _is_this_game(cls, game: str) -> str:
        if key(game) not in (GAME, "supermariorpg", "marioworld"):
            raise InputError(f'is "{game}", and this needs "{GAME}".')
        return GAME

    def as_doc(self) -> Doc:
        fields = self.model_dump(mode="json", exclude_defaults=True, exclude={"edition"})
        return {"format": FORMAT, "game": GAME} | fields


class Belongings(Model):
    """What play has made of the starting kit. A field left out is as it started."""

    coins: Count | None = None
    gear: GearNames | None = None
    items: _Bag | None = None
    badges: Names = ()
    eggs: Names = ()


class Character(File):
    name: Name = ""
    concept: Line = ""
    race: Name = ""
    method: Annotated[Literal["point-buy", "rolled", "free"], Loose] = "point-buy"
    favor_used: bool = False
    bonus_stat: Stat | None = None
    ability: Name = ""
    gadget: GearName = ""
    hometown: Name = ""
    perks: Names = ()
    traits: Names = ()
    specials: Names = ()
    gear: GearNames = ()
    held: GearName | None = None
    worn: GearName | None = None
    badges: Names = ()
    casting: Annotated[Literal["smarts", "coolness"], Loose] | None = None
    level: Annotated[int, Field(ge=1, le=999)] = 1
    star_points: Count = 0
    earned_perks: Names = ()
    learned: Names = ()
    allowed: bool = False
    notes: Text = ""
    stats: dict[Stat, Annotated[int, Field(ge=-999, le=999)]] = Field(default={})
    items: _Bag = Field(default={})
    gains: Changes = Field(default={})
    belongings: Belongings = Belongings.model_construct()
    homemade: Homemade = Homemade.model_construct()

    @field_validator("stats", mode="before")
    @classmethod
    def _each_stat_once(cls, stats: Any) -> Any:
        if isinstance(stats, dict) and len({slug(str(name)) for name in stats}) < len(stats):
            raise InputError("a stat is given twice.")
        return stats

    @property
    def chosen(self) -> dict[str, int]:
        """The six stats as bought or rolled, before race."""
        given: dict[str, int] = dict(self.stats.items())
        return {stat: given.get(stat, CIVILIAN) for stat in STATS}


def read_character(doc: Doc, source: str = "character") -> Character:
    check_format(doc, FORMAT, source)
    return validate(Character, doc, source)


def with_belongings(doc: Doc, **changes: object) -> Doc:
    return doc | {"belongings": doc.get("belongings", {}) | changes}


def with_homemade(doc: Doc, kind: str, entry: Doc) -> Doc:
    homemade = doc.get("homemade", {})
    entries = homemade.get(kind, {}) | {slug(entry["name"]): entry}
    return doc | {"homemade": homemade | {kind: entries}}


def with_gains(doc: Doc, changes: dict[str, int]) -> Doc:
    gains = dict(doc.get("gains", {}))
    for stat, change in changes.items():
        gains[stat] = gains.get(stat, 0) + change
    return doc | {"gains": {stat: gain for stat, gain in gains.items() if gain}}
