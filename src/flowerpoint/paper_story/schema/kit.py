"""All that a fighter is and carries which has rules of its own. Plain, frozen data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

BOOK_TIERS = ("basic", "super", "ultra")


@dataclass(frozen=True, slots=True)
class Recipe:
    """How crafting, or an Aim or Heal check, has changed an Item."""

    mixed: tuple[str, ...] = ()
    """The ids of further Items whose effects it has."""
    hp: int = 0
    fp: int = 0
    damage: int = 0
    """Added to each amount that the Item already restores or deals."""
    elements: tuple[str, ...] = ()
    replaces_elements: bool = False
    statuses: tuple[str, ...] = ()
    """Each adds that Status at level 1, or a level to it: "dazed", "boosted (attack)"."""
    turns: int = 0
    value: int | None = None
    """Its worth in Coins."""
    depth: int = 0
    """How many times it has been enhanced or mixed."""


@dataclass(frozen=True, slots=True)
class GearMove:
    name: str
    traits: str = ""
    default: str = ""
    """The one trait that the Gear gives as a Tech Default."""
    fp: int = 0


@dataclass(frozen=True, slots=True)
class GearDesign:
    """Gear of a player's own."""

    tier: str = "basic"
    """The id of a tier of Gear."""
    bonus: Literal["", "power", "defense", "heart", "spirit", "courage"] = ""
    helps: str = ""
    """The checks that its dice suit, in a few words."""
    techniques: tuple[GearMove, ...] = ()
    traits: tuple[str, ...] = ()
    weapon: bool = True
    built_in: bool = False


@dataclass(frozen=True, slots=True)
class Carried:
    """What fills one Inventory slot."""

    kind: Literal["items", "power-ups", "gear"]
    id: str
    """Its entry. Designed Gear and keepsakes have none, and do what `design` says or nothing."""
    name: str = ""
    """Given when it differs from the entry's."""
    wilted: bool = False
    stowed: bool = False
    """Gear that is carried but not equipped."""
    recipe: Recipe | None = None
    design: GearDesign | None = None

    def __hash__(self) -> int:
        """An Inventory is the key of several caches, so this is kept cheap."""
        return hash(self.id)


@dataclass(frozen=True, slots=True)
class Lent:
    """A Technique that comes with a mimicked form."""

    name: str
    traits: str = ""
    fp: int = 0


@dataclass(frozen=True, slots=True)
class Form:
    """A shape taken with Mimicry. It replaces the mimic's own traits and Techniques."""

    name: str
    traits: tuple[str, ...] = ()
    techniques: tuple[Lent, ...] = ()
    specialisations: tuple[tuple[str, str], ...] = ()
    defense: int = 0
    """More or less than the mimic's own."""
    gear: tuple[Carried, ...] = ()
    badges: tuple[str, ...] = ()
    grades: int = 1
    """What it took to assume, and so takes to keep."""
    upkeep: int = 0
    efficient: bool = False
    """Efficient makes every second turn free."""
    species: str = ""
    subspecies: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Spell:
    """A while spent in a State, or under an enchantment or a curse."""

    state: str = ""
    """The id of a State."""
    turns: int | None = None
    """None lasts until something ends it."""
    level: int = 1
    traits: tuple[str, ...] = ()
    """Personal Traits lent."""
    lacks: tuple[str, ...] = ()
    """Personal Traits switched off."""
    credit: int | None = None
    """What is left of the FP that cast an enchantment. Its traits draw on that, at double price."""
    name: str = ""
    fresh: bool = True
    """It came after the holder's turn began, so that turn does not shorten it (T1)."""


@dataclass(frozen=True, slots=True)
class Whole:
    """What a fighter was before splitting into copies, so that rounding loses nothing."""

    max_hp: int
    max_fp: int
    stats: tuple[tuple[str, int], ...] = ()
    skills: tuple[tuple[str, int], ...] = ()
    badges: tuple[str, ...] = ()
    """Those that the halved BP cannot keep on."""
    hp_lost: int = 0
    fp_lost: int = 0
    """What was lost before a split, and the smaller maximums do not show."""


class _Compiled:
    """Room beside a Kit's data for what `rules_of`, `threat_of` and `training_of` find so often.

    None is a field, so they are never compared, copied or saved.
    """

    __slots__ = ("compiled", "threat", "training")
    if TYPE_CHECKING:
        compiled: Any
        training: Any


@dataclass(frozen=True, slots=True)
class Kit(_Compiled):
    traits: tuple[str, ...] = ()
    """Personal Traits, one line each."""
    species: str = ""
    subspecies: tuple[str, ...] = ()
    inventory: tuple[Carried, ...] = ()
    badges: tuple[str, ...] = ()
    """Those worn, one id for each copy."""
    spare_badges: tuple[str, ...] = ()
    power_up: str = ""
    spells: tuple[Spell, ...] = ()
    form: Form | None = None
    whole: Whole | None = None
