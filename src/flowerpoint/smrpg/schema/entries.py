"""The kinds of content in a pack. docs/packs-super-mario-rpg.md explains each field."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    WrapSerializer,
    model_validator,
)

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.models import Count, Line, Loose, Model, Name, Number, Picture
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.packs import Entry, Library, name_from
from flowerpoint.kernel.views import Look
from flowerpoint.smrpg.schema.vocabulary import (
    HOSTILE,
    LONGEST_LIST,
    CheckSpec,
    Effect,
    Few,
    GearNames,
    Names,
    Reach,
    Score,
    Stat,
    Target,
    Word,
)

T = TypeVar("T")
_Mentions: TypeAlias = Iterator[tuple[str, tuple[type[Entry], ...], tuple[str, ...]]]


class Content(Entry):
    @property
    def automatic(self) -> bool:
        """Whether the engine applies all that the entry does to a roll or a fight."""
        return True

    def mentions(self) -> _Mentions:
        """Each field that names other entries, their kinds, and the names."""
        yield from ()

    def check(self, library: Library) -> None:
        for field, kinds, names in self.mentions():
            for name in names:
                if name and not any(name in library.of(kind) for kind in kinds[1:]):
                    with within(field):
                        _look_up(kinds[0], name, library)


class Passive(Content):
    """What acts by itself for as long as a fighter has it."""

    effects: Few[Effect] = ()

    @property
    def automatic(self) -> bool:
        return not any(effect.gm for effect in self.effects)

    def mentions(self) -> _Mentions:
        for effect in self.effects:
            yield "effects.teaches", (Special, Qualifier), effect.teaches


class Ability(Passive):
    """What a race can do. An enemy may list one among its traits."""

    kind: ClassVar[str] = "abilities"
    noun: ClassVar[str] = "ability"

    gadget: bool = False


class Race(Passive):
    kind: ClassVar[str] = "races"
    noun: ClassVar[str] = "race"

    look: Look = "person"
    stats: dict[Stat, Number] = Field(default={})
    free_point: bool = False
    gear: GearNames = ()
    abilities: Names = ()
    choose: Names = ()

    def mentions(self) -> _Mentions:
        yield from super().mentions()
        yield "gear", (Gear,), self.gear
        yield "abilities", (Ability,), self.abilities
        yield "choose", (Ability,), self.choose


class Hometown(Content):
    kind: ClassVar[str] = "hometowns"
    noun: ClassVar[str] = "hometown"

    roll: tuple[Annotated[int, Field(ge=1, le=6)], Annotated[int, Field(ge=1, le=6)]] | None = None


class Perk(Passive):
    kind: ClassVar[str] = "perks"
    noun: ClassVar[str] = "perk"


class Trait(Passive):
    """A quirk bought with Purchase Points (CG-7)."""

    kind: ClassVar[str] = "traits"
    noun: ClassVar[str] = "trait"

    pp: Count = 1
    races: Names = ()
    gear: Name = ""
    replaces: Name = ""

    def mentions(self) -> _Mentions:
        yield from super().mentions()
        yield "races", (Race,), self.races
        yield "gear", (Gear,), (self.gear, self.replaces)


class Gear(Passive):
    kind: ClassVar[str] = "gear"
    noun: ClassVar[str] = "piece of gear"

    slot: Annotated[Literal["held", "body", "tool"], Loose] = "held"
    attack: Reach = "melee"
    move: Name = ""
    races: Names = ()
    pp: Count | None = None
    price: Count = 0

    def mentions(self) -> _Mentions:
        yield from super().mentions()
        yield "races", (Race,), self.races


class Refinement(Passive):
    kind: ClassVar[str] = "refinements"
    noun: ClassVar[str] = "refinement"

    element: Word = ""


class Badge(Passive):
    kind: ClassVar[str] = "badges"
    noun: ClassVar[str] = "badge"

    bp: Number = 1
    """Below 0, wearing it leaves room for more badges."""
    price: Count = 0


class Status(Passive):
    kind: ClassVar[str] = "statuses"
    noun: ClassVar[str] = "status"

    ailment: bool = True
    replaces: Names = ()
    shift: Number = 0
    until_disturbed: bool = False

    @property
    def automatic(self) -> bool:
        return bool(self.effects or self.shift) and super().automatic

    def stat_shifted(self, given: str) -> str:
        """The stat that it shifts, if it is that kind of status."""
        return (given or "power") if self.shift else ""

    def mentions(self) -> _Mentions:
        yield "replaces", (Status,), self.replaces

    @model_validator(mode="after")
    def _leaves_the_sheet_alone(self) -> Self:
        if any(effect.lasting for effect in self.effects):
            raise InputError("effects: a status cannot use hp, fp, fp_stat, teaches or gives.")
        return self


class Priced(Content):
    """What qualifiers, specials and items can all do to an attack."""

    fp: Count = 0
    bonus: Number = 0
    damage: Number = 0
    piercing: bool = False
    serial: bool = False
    element: Word = ""
    status: Name = ""
    status_stat: Stat | None = None

    def mentions(self) -> _Mentions:
        yield "status", (Status,), (self.status,)


class Qualifier(Priced):
    """What is added to an attack for FP: the Power of Power Smash (SP-2)."""

    kind: ClassVar[str] = "qualifiers"
    noun: ClassVar[str] = "qualifier"

    target: Annotated[Literal["foe", "engagement", "all-foes"], Loose] = "foe"
    known_to_all: bool = False


class MoveEntry(Priced):
    """What using a special or an item does."""

    target: Annotated[Target, Loose] = "foe"
    attack: Annotated[Literal["melee", "ranged", "magic", "held"], Loose] | None = None
    stat: Stat | None = None
    counterable: bool = True
    grounded: bool = False
    hits_allies: bool = False
    check_first: CheckSpec | None = None
    resist: CheckSpec | None = None
    turns: Score = 3
    turns_up_to: Count = 0
    heal: Count | Annotated[Literal["full"], Loose] = 0
    restore: Count = 0
    cure: bool = False
    revive: Count = 0
    gain: dict[Stat, Number] = Field(default={})
    haste: Annotated[int, Field(ge=0, le=limits.ROUNDS)] = 0
    reveal: bool = False
    charge: Count = 0
    fade: bool = False
    swallow: bool = False
    rest: Count = 0
    gm: Line = ""

    @property
    def automatic(self) -> bool:
        return not self.gm

    @model_validator(mode="after")
    def _is_one_kind_of_deed(self) -> Self:
        unrolled = ("resist", "heal", "restore", "cure", "revive", "gain", "haste", "reveal")
        rolled = ("bonus", "piercing", "serial", "stat")
        for name in unrolled if self.attack else rolled:
            if getattr(self, name):
                raise InputError(
                    f"{name}: goes only {'without' if self.attack else 'with'} attack."
                )
        if self.attack and self.target not in HOSTILE:
            raise InputError('target: an attack needs "foe", "engagement" or "all-foes".')
        return self


class Special(MoveEntry):
    kind: ClassVar[str] = "specials"
    noun: ClassVar[str] = "special"

    daily: Stat | None = None
    learnable: bool = True


class Item(MoveEntry):
    kind: ClassVar[str] = "items"
    noun: ClassVar[str] = "item"

    basic: bool = False
    reusable: bool = False
    on_ko: bool = False
    price: Count = 0


def _with_ids(entries: Any) -> Any:
    """Entries with ids and names. As in a pack, each key is both, unless a name is given."""
    if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
        return entries
    own = {}
    for name, fields in entries.items():
        title = {} if "name" in map(slug, fields) else {"name": name_from(name)}
        own[slug(name)] = title | fields | {"id": slug(name)}
    return own


def _without_ids(entries: Any, dump: SerializerFunctionWrapHandler) -> Any:
    return {
        id: {name: value for name, value in entry.items() if name != "id"}
        for id, entry in dump(entries).items()
    }


_Own: TypeAlias = Annotated[
    dict[str, T],
    Field(max_length=LONGEST_LIST),
    BeforeValidator(_with_ids),
    WrapSerializer(_without_ids),
]


class Homemade(Model):
    """Entries that belong to one character or enemy, written as in a pack."""

    races: _Own[Race] = Field(default={})
    perks: _Own[Perk] = Field(default={})
    traits: _Own[Trait] = Field(default={})
    gear: _Own[Gear] = Field(default={})
    badges: _Own[Badge] = Field(default={})
    items: _Own[Item] = Field(default={})
    specials: _Own[Special] = Field(default={})


class Enemy(Passive):
    kind: ClassVar[str] = "enemies"
    noun: ClassVar[str] = "enemy"

    level: Score = 1
    rank: Annotated[Literal["grunt", "swarm", "rival", "boss", "object"], Loose] = "grunt"
    look: Look = "blob"
    stats: dict[Stat, Score] = Field(default={})
    hp: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None
    fp: Count | None = None
    attack: Reach = "melee"
    move: Name = ""
    element: Word = ""
    gear: GearNames = ()
    badges: Names = ()
    traits: Names = ()
    specials: Names = ()
    items: dict[Name, Count] = Field(default={})
    tactics: Line = ""
    notes: Line = ""
    """For the GM alone, unlike `tactics`, which a Tattle shows."""
    picture: Picture = ""
    homemade: Homemade = Homemade.model_construct()

    def mentions(self) -> _Mentions:
        def shared(names: tuple[str, ...], kind: str) -> tuple[str, ...]:
            return tuple(n for n in names if slug(n) not in getattr(self.homemade, kind))

        yield from super().mentions()
        yield "gear", (Gear,), shared(self.gear, "gear")
        yield "badges", (Badge,), shared(self.badges, "badges")
        yield "traits", (Trait, Ability, Perk), shared(self.traits, "traits")
        yield "specials", (Special, Qualifier), shared(self.specials, "specials")
        yield "items", (Item,), shared(tuple(self.items), "items")


KINDS: tuple[type[Content], ...] = (
    Race, Ability, Hometown, Perk, Trait, Gear, Refinement, Badge, Item, Qualifier, Special,
    Status, Enemy,
)  # fmt: skip


def split_gear(
    name: str, library: Library, own: Homemade | None = None
) -> tuple[Gear, tuple[Refinement, ...]]:
    """Read "Strong Hammer" as a Hammer with one refinement."""
    words = slug(name).split("-")
    refinements: list[Refinement] = []
    while True:
        rest = "-".join(words)
        if gear := (own and own.gear.get(rest)) or library.of(Gear).find(rest):
            return gear, tuple(refinements)
        refinement = library.of(Refinement).find(words[0])
        if refinement is None or len(words) == 1:
            return library.of(Gear)[" ".join(words) if refinements else name], ()
        refinements.append(refinement)
        del words[0]


def _look_up(kind: type[Entry], name: str, library: Library) -> Entry:
    return split_gear(name, library)[0] if kind is Gear else library.of(kind)[name]
