"""The character file: the choices made at creation, and what play has changed since."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, field_validator, model_validator

from flowerpoint.kernel import limits
from flowerpoint.kernel.claims import Unapproved
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import header
from flowerpoint.kernel.looks import OwnLook, holds_a_newer_look
from flowerpoint.kernel.models import (
    Count,
    Line,
    Loose,
    Model,
    Name,
    Picture,
    Text,
    check_format,
    validate,
)
from flowerpoint.kernel.names import key, slug
from flowerpoint.smrpg.schema.entries import Homemade
from flowerpoint.smrpg.schema.vocabulary import (
    LONGEST_LIST,
    STATS,
    Changes,
    GearName,
    GearNames,
    Names,
    Score,
    Stat,
    stat_named,
)

GAME = "smrpg"
FORMAT = 2
_SINCE_FORMAT_2 = {"adjustments", "unapproved", "condition", "look", "picture", "counted_from"}
"""A file with none of these says format 1, which release 1.0 can read."""
CIVILIAN = 3
"""Each stat of an ordinary person, and so of one that a file leaves out."""
TOP_LEVEL = 999
Raised: TypeAlias = Literal["gains", "adjustments"]


def _tally(items: Any) -> Any:
    """Items as counts by name. A plain list names each as often as it is carried."""
    named = isinstance(items, list) and all(isinstance(name, str) for name in items)
    return dict(Counter(items)) if named else items


_Bag = Annotated[dict[Name, Count], Field(max_length=LONGEST_LIST), BeforeValidator(_tally)]


class File(Model):
    """What character files and fight files begin with."""

    format: int = FORMAT
    game: Name = GAME
    edition: str | int = ""
    """The game has only one, so this is read and dropped."""

    @field_validator("game")
    @classmethod
    def _is_this_game(cls, game: str) -> str:
        if key(game) not in (GAME, "supermariorpg", "marioworld"):
            raise InputError(f'is "{game}", and this needs "{GAME}".')
        return GAME

    def as_doc(self) -> Doc:
        """The standard form, which leaves out whatever is at its default."""
        fields = self.model_dump(mode="json", exclude_defaults=True, exclude={"format", "edition"})
        newer = _SINCE_FORMAT_2 & fields.keys() or holds_a_newer_look(fields.get("homemade"))
        return {"format": FORMAT if newer else 1, "game": GAME} | fields


class Belongings(Model):
    """What play has made of the starting kit. A field left out is as it started."""

    coins: Count | None = None
    gear: GearNames | None = None
    items: _Bag | None = None
    badges: Names = ()
    eggs: Names = ()


class Start(Model):
    """The starting kit as it seemed when play changed it, with the race or a trait missing."""

    coins: Count | None = None
    gear: GearNames | None = None


class WornStatus(Model):
    """A status in a file: `name` is one of the rules, and `text` one in the GM's own words."""

    name: Name = ""
    text: Name = ""
    turns: Score | None = None
    stat: Stat | None = None
    pinned: bool = False

    @model_validator(mode="before")
    @classmethod
    def _a_name_will_do(cls, status: Any) -> Any:
        return {"name": status} if isinstance(status, str) else status

    @model_validator(mode="after")
    def _is_one_status(self) -> Self:
        if bool(self.name) == bool(self.text):
            raise InputError("a status needs a name or a text, and not both.")
        return self


class Morsel(Model):
    """What a Yoshi has in its mouth: an item, by id, or else a mere object."""

    name: Name
    turns: Count = 1
    item: Name = ""


class Condition(Model):
    """How play has left a fighter. Every default is that of one who is fresh."""

    hp_lost: Count = 0
    fp_lost: Count = 0
    ko: bool = False
    charge: Count = 0
    resting: Count = 0
    statuses: Annotated[tuple[WornStatus, ...], Field(max_length=LONGEST_LIST)] = ()
    used: Annotated[dict[Name, Count], Field(max_length=LONGEST_LIST)] = Field(default={})
    """Today's uses of daily specials, by id."""
    mouth: Morsel | None = None
    faded: bool = False
    holding: Name = ""
    """The id of the Boo who keeps it faded, if that is somebody else."""
    haste: Annotated[int, Field(ge=0, le=limits.ROUNDS)] = 0
    """The rounds of its next fight in which it acts twice."""

    def as_doc(self) -> Doc:
        return self.model_dump(mode="json", exclude_defaults=True)


class Character(File):
    """A character's file. docs/super-mario-rpg-characters.md explains each field."""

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
    level: Annotated[int, Field(ge=1, le=TOP_LEVEL)] = 1
    star_points: Count = 0
    earned_perks: Names = ()
    learned_specials: Names = ()
    allowed: bool = False
    notes: Text = ""
    stats: dict[Stat, Annotated[int, Field(ge=-999, le=999)]] = Field(default={})
    items: _Bag = Field(default={})
    gains: Changes = Field(default={})
    belongings: Belongings = Belongings.model_construct()
    counted_from: Start = Start.model_construct()
    homemade: Homemade = Homemade.model_construct()
    adjustments: Changes = Field(default={})
    """What the GM has added to each number."""
    unapproved: Unapproved = Field(default={})
    condition: Condition = Condition.model_construct()
    look: OwnLook = ""
    picture: Picture = ""

    @model_validator(mode="before")
    @classmethod
    def _coins_are_belongings(cls, doc: Any) -> Any:
        """Move `coins = 30`, which people write at the top of the file, into its belongings."""
        if not isinstance(doc, dict) or (coins := header(doc, "coins")) is None:
            return doc
        had = header(doc, "belongings") or {}
        if not isinstance(had, dict) or header(had, "coins") is not None:
            raise InputError("coins: give them once, here or under belongings.")
        rest = {name: v for name, v in doc.items() if key(name) not in ("coins", "belongings")}
        return rest | {"belongings": had | {"coins": coins}}

    @field_validator("stats", mode="before")
    @classmethod
    def _one_number_for_each_stat(cls, stats: Any) -> Any:
        if isinstance(stats, dict):
            if len({stat_named(str(name)) or name for name in stats}) < len(stats):
                raise InputError("a stat is given twice.")
            if any(isinstance(value, bool) for value in stats.values()):
                raise InputError("each should be a number, not true or false.")
        return stats

    @property
    def chosen(self) -> dict[str, int]:
        """The six stats as bought or rolled, before race."""
        given: dict[str, int] = dict(self.stats.items())
        return {stat: given.get(stat, CIVILIAN) for stat in STATS}


def read_character(doc: Doc, source: str = "character") -> Character:
    check_format(doc, FORMAT, source)
    return validate(Character, doc, source)


def is_character(file: Doc) -> bool:
    """Whether a fighter's file is a character's, which names its game, or an enemy's entry."""
    return "game" in file


def with_belongings(doc: Doc, **changes: object) -> Doc:
    return doc | {"belongings": doc.get("belongings", {}) | changes}


def with_homemade(doc: Doc, kind: str, entry: Doc) -> Doc:
    homemade = doc.get("homemade", {})
    entries = homemade.get(kind, {}) | {slug(entry["name"]): entry}
    return doc | {"homemade": homemade | {kind: entries}}


def with_gains(doc: Doc, changes: Mapping[str, int], field: Raised = "gains") -> Doc:
    """The file with more added to its `gains`, or to the GM's `adjustments`."""
    gains = dict(doc.get(field, {}))
    for stat, change in changes.items():
        gains[stat] = gains.get(stat, 0) + change
    return doc | {field: {stat: gain for stat, gain in gains.items() if gain}}
