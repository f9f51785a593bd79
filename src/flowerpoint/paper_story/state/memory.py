"""What a fighter or a scene remembers, in one record for each lifetime.

To forget is to put a new record in its place, so a field that is added here needs no reset.
"""

from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

WayToHelp: TypeAlias = Literal["same", "cheer", "magic"]
"""With the Skill that the friend rolls, with Cheer, or with Magic that is already paid for."""
Ongoing: TypeAlias = Literal["split", "illusions", "unseen", "mimicry"]
"""The abilities whose price or strain depends on how long they have been kept up."""


@dataclass(slots=True)
class ThisTurn:
    """Forgotten when the fighter's next turn starts."""

    picks: int = 0
    """Choices from the turn's menu, with free actions and changes of mind."""
    postponed: bool = False
    """The GM gave the turn to somebody else after its upkeep had run."""
    resting: bool = False
    """The fighter began the turn exhausted, so that the turn counts towards its recovery."""
    able: bool = False
    """The fighter could act, which is what a Cooldown may count."""
    status_rolls: dict[str, bool] = field(default_factory=dict)
    """How the roll for each Status came out, by its id. A postponed turn keeps them."""
    free_actions: tuple[str, ...] = ()
    """The actions that have been free once, and cannot be again (X4)."""
    free_items: int = 0
    """How many more Items can be used as a free action."""
    barred: tuple[str, ...] = ()
    """The Techniques that have been tried and ruled out."""
    disarmed: tuple[str, ...] = ()
    """The details of the Disarmed Statuses whose roll was missed (T9)."""
    cooling: tuple[str, ...] = ()
    """The Techniques whose Cooldown began in this turn, which does not count for them."""


@dataclass(frozen=True, slots=True)
class ThisRound:
    """Forgotten when the next round starts. It is mostly blank, so fighters share `NEW_ROUND`."""

    missed_turn: bool = False
    """The fighter was KO'd when its turn came."""
    given_turn: bool = False
    """A revival has given it a turn (X3)."""
    stylish: bool = False
    """It has made its one Stylish Move."""
    partners_turn: bool = False
    """It has taken the turn that partners share, where they act one at a time."""
    sp_owed: int = 0
    """Claimed while several fighters roll at once, and paid when all are done."""


NEW_ROUND: Final = ThisRound()


@dataclass(frozen=True, slots=True)
class Assist:
    """A friend's help, waiting for the fighter's next check."""

    helper: str
    how: WayToHelp
    dice: int = 0
    spirit: int = 0
    """The spell's dice and Spirit. Other help is worked out when the check is made."""


@dataclass(slots=True)
class ThisFight:
    """Forgotten when a fight ends."""

    has_acted: bool = False
    assists: tuple[Assist, ...] = ()
    lifted_by: tuple[str, ...] = ()
    """The fighters whose Power-Ups hold this one aloft."""
    power_up_checks: int = 0
    """Steady checks made to keep the present Power-Up."""
    times_risen: int = 0
    """Through Resilient."""
    on_the_brink: bool = False
    """A partner has been down to 1 HP, and has not yet recovered."""
    copies_made: int = 0
    """Through Clone."""
    ongoing_turns: dict[Ongoing, int] = field(default_factory=dict)
    upheld: dict[str, int] = field(default_factory=dict)
    """For each Status that a rule holds up, by its id, the turns that it lasts afterwards."""
    turns_in_terrain: dict[str, int] = field(default_factory=dict)
    """The latest unbroken turns in each Terrain, by its id."""
    turns_on_foot: dict[str, int] = field(default_factory=dict)
    """Likewise, on its ground."""
    hp_seen: bool = False
    """The players have seen this enemy's HP, and may know nothing that a Tattle tells."""


@dataclass(slots=True)
class UntilRest:
    """Forgotten with a rest. Each attempt makes the next of its kind a Grade harder."""

    cheers: int = 0
    appeals: int = 0
    first_aids: int = 0
    """Attempts on this fighter, by anybody."""
    crafting: dict[str, int] = field(default_factory=dict)
    """Attempts at making each thing, by the slug of its name."""
    not_resilient: bool = False
    """Resilient cannot get the fighter back up."""
    hp_unshown: int = 0
    fp_unshown: int = 0
    """Losses that a maximum has become too small to show, and that show if it grows again."""


@dataclass(slots=True)
class SceneRulings:
    """The GM's answers. Forgotten with a rest, and where a fight begins or ends."""

    answers: dict[str, str] = field(default_factory=dict)
    """The id of the chosen option, by the words of the question, which content may supply."""
    no_ring_outs: bool = False
    """The fight is not precarious, so no Launch ends it for anybody."""
