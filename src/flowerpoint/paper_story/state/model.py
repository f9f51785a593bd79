"""All that outlives a step, as plain data with ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final, Literal, TypeAlias, get_args

from flowerpoint.kernel.bosses.script import Script
from flowerpoint.kernel.copying import SHARED
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.game import Winner
from flowerpoint.kernel.missing import LeftOut
from flowerpoint.kernel.props.state import Props
from flowerpoint.kernel.views import Look, Side
from flowerpoint.paper_story.schema.fight_file import PartnerSystem
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.state.memory import (
    NEW_ROUND,
    SceneRulings,
    ThisFight,
    ThisRound,
    ThisTurn,
    UntilRest,
)

Height: TypeAlias = Literal["ground", "hover", "elevated", "flying"]
ALOFT: Final = ("flying", "elevated")
Role: TypeAlias = Literal["hero", "enemy", "minion", "clone"]
EVERYBODY: tuple[Role, ...] = get_args(Role)
MoveSource: TypeAlias = Literal["innate", "gear", "badge", "power-up", "item", "spell", "star"]
Recipient: TypeAlias = Literal["targets", "user", "both"]
Phase: TypeAlias = Literal[
    "initiative", "first-strikes", "next", "action", "defence", "volley", "round-end", "over"
]
INJURED: Final = "injured"
"""The State of a partner who sits out."""

_noted = lru_cache(maxsize=256)(replace)


@dataclass(frozen=True, slots=True)
class Move:
    """A Technique, a printed move or an enemy's attack, as its owner knows it."""

    id: str
    name: str
    traits: str = ""
    """The trait line."""
    fp: int = 0
    """Its price, before Alternative turns that into HP, SP or Coins."""
    source: MoveSource = "innate"
    power: int | None = None
    """In place of the user's own."""
    grade: int | None = None
    """Both checks have this result and nothing is rolled."""
    tags: tuple[str, ...] = ()
    """Flavour for affinities and Disarm to match: "jump", "sleep"."""
    versatile: tuple[int, ...] = ()
    """Its price with each Versatile slot."""
    slot: int = 0
    """The Versatile slot that has been chosen."""

    def __hash__(self) -> int:
        """Moves are the keys of many caches, so this is kept cheap."""
        return hash(self.traits)


@dataclass(frozen=True, slots=True)
class PendingStatus:
    """A Status on its way to somebody."""

    id: str
    level: int = 1
    turns: int = 1
    detail: str = ""
    tags: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()
    foe: str = ""


@dataclass(slots=True)
class Status:
    id: str
    """A Status entry's id, or the GM's free text."""
    level: int = 1
    turns: int = 1
    detail: str = ""
    """What is Boosted, Weakened or Disarmed (a slug, such as "attack", "guard" or "resist-fire"),
    or what a Curse takes away."""
    tags: tuple[str, ...] = ()
    source: str = ""
    """The fighter who caused it."""
    begun: bool = False
    """Its holder began the present turn with it, so that the turn counts (T1)."""
    held: bool = False
    """Something else keeps it up: it does not run out or fade, and Steady cannot shorten it."""
    lessons: tuple[str, ...] = ()
    """The traits that are Tutored, one for each copy."""
    foe: str = ""
    """The fighter whom a Provoked holder must attack."""


@dataclass(frozen=True, slots=True)
class Bought:
    """Something that Star Power added to an Exceptional Technique."""

    what: Literal["damage", "level", "turns", "status", "cure", "hp", "fp"]
    subject: str = ""
    """The number of a strike, or the id of a Status."""
    detail: str = ""
    on: Recipient = "targets"


@dataclass(slots=True)
class DeclaredTechnique:
    """A Technique whose choices are made and whose results are frozen (C5, X8)."""

    user: str
    move: Move
    traits: str
    """The trait line with its slots and add-ons merged in."""
    power: int
    aims: list[str]
    """The first target of each of its parts: one, unless it has Split Slots."""
    key: str = ""
    """Tells it from the fight's other attacks."""
    choices: Doc = field(default_factory=dict)
    """What was chosen along with the target, by the ids of the question's fields."""
    forced: bool = False
    """The GM has allowed a target out of reach."""
    moved: bool = False
    """A sidestep has moved a Delayed Technique's spot off its target."""
    side_effects_landed: tuple[tuple[int, str], ...] = ()
    """Each part whose Side-Effect has landed, with the id of a fighter who has had it."""
    attack: list[Part] = field(default_factory=list)
    """From add-ons, or all of it once `frozen`."""
    frozen: bool = False
    grade: int = 0
    """-1 if the Technique has failed."""
    secondary: int | None = None
    """None while the Secondary Check is still to be rolled, and -1 once it has failed."""
    successes: int = 0
    """Of the Secondary Check, for whoever opposes it."""
    harder: int = 0
    """The further Grades that the first of its checks needs."""
    first_strike: bool = False
    rulings: dict[str, bool] = field(default_factory=dict)
    """Whether each circumstance that its traits name holds, by the question put to the GM."""
    bought: list[Bought] = field(default_factory=list)
    turns: int = 0
    """How long a Counter lasts, or how many rounds a Delayed Technique still waits."""
    group: str = ""
    slot: int = 0
    """Where a Delayed Technique's target stood (X7). For a Counter, which Split part answers."""


@dataclass(slots=True)
class Drip:
    """One of Drip-Feed's effects that is still arriving."""

    what: str
    """"hp", "fp" or a Status id."""
    amounts: list[int]
    detail: str = ""
    tags: tuple[str, ...] | None = None
    """Those of the Status that it feeds, which tell a Fear's Stun from a Stun. None is any."""

    def feeds(self, status: Status) -> bool:
        return status.id == self.what and self.tags in (None, status.tags)


@dataclass(slots=True)
class Defence:
    """A fighter's one Guard or Dodge of the round."""

    points: int = 0
    """Guard points that are not yet given to a strike."""
    spare: int = 0
    """Points whose strike never came. They go to the next one that hurts."""
    dodges: int = 0
    blocks: dict[str, dict[int, int]] = field(default_factory=dict)
    """Guard points, by the key of a declared attack and then the number of its strike."""
    dodged: list[str] = field(default_factory=list)
    """Attackers or strikes, as `dodge_unit` names them."""
    planned: list[str] = field(default_factory=list)
    """The strikes that the points have been divided over already."""


@dataclass(slots=True, eq=False)
class Fighter:
    id: str
    name: str
    side: Side
    role: Role = "enemy"
    look: Look = "blob"

    hp: int = 1
    max_hp: int = 1
    fp: int = 0
    max_fp: int = 0
    sp: int = 0
    max_sp: int = 10
    level: int = 1
    power: int = 1
    attack: int = 0
    defense: int = 0
    """Power, Attack and Defense are before Statuses, Badges and Gear."""
    stats: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    """Both are only ever replaced whole."""
    specialisations: tuple[tuple[str, str], ...] = ()
    """Pairs of a skill and what it is for."""
    moves: tuple[Move, ...] = ()
    grade: int | None = None
    """The result of every check of somebody who never rolls: an enemy, a minion, a copy."""
    difficulty: int = 1
    """The Grades that an opposed check against an enemy needs (N4)."""
    resolve: int = 0
    """A boss's discount on the level and duration of harmful Statuses (N3)."""
    is_object: bool = False

    kit: Kit = field(default_factory=Kit)
    """Personal Traits, belongings, the Power-Up and States."""
    coins: int = 0
    character: Doc | None = field(default=None, metadata=SHARED)
    """A hero's choices and the GM's adjustments, from which `roster.heroes` works out its numbers.
    Replace it whole, as copies of a state share it."""
    block: Doc | None = field(default=None, metadata=SHARED)
    """An enemy's stat block. Replaced whole too."""

    statuses: list[Status] = field(default_factory=list)
    drips: list[Drip] = field(default_factory=list)
    counter: DeclaredTechnique | None = None
    height: Height = "ground"
    ko: bool = False
    helpless: bool = False
    """It failed this turn's roll against Stunned."""
    exhausted: int = 0
    cooldowns: dict[str, int] = field(default_factory=dict)
    """The turns that each Technique must still wait, by its id."""
    defence: Defence | None = None
    defending: int | None = None
    """The Grades of a Guard made as an action."""

    master: str = ""
    """Who summoned a minion or split off a clone."""
    rounds_left: int | None = None
    """How many more rounds a minion stays."""
    carrier: str = ""
    """Who carries it."""

    hidden: bool = False
    benched: bool = False
    gone: bool = False
    """It fled, expired or was removed. It stays listed, so that ids held elsewhere are safe."""
    fled: bool = False
    tattled: int = 0
    """The Grades of the best Tattle: how much of an enemy the players know."""

    this_turn: ThisTurn = field(default_factory=ThisTurn)
    this_round: ThisRound = NEW_ROUND
    this_fight: ThisFight = field(default_factory=ThisFight)
    until_rest: UntilRest = field(default_factory=UntilRest)

    @property
    def picture(self) -> str:
        return str((self.character or self.block or {}).get("picture", ""))

    @property
    def present(self) -> bool:
        return not (self.gone or self.benched)

    @property
    def standing(self) -> bool:
        return not (self.ko or self.gone or self.benched)

    @property
    def sits_out(self) -> bool:
        """Whether it is an injured partner, who is as if KO'd but can still be hurt and healed."""
        spells = self.kit.spells
        return any(spell.state == INJURED for spell in spells) if spells else False

    @property
    def star_techniques(self) -> Sequence[str]:
        return self.character.get("star_techniques", ()) if self.character else ()

    @property
    def rolls(self) -> bool:
        return self.grade is None

    def note_this_round(self, **facts: Any) -> None:
        self.this_round = _noted(self.this_round, **facts)

    def difficulty_in(self, *skills: str) -> int:
        """The Grades that beat one who does not roll: its best of `skills`, if it lists any."""
        return max((self.skills[s] for s in skills if s in self.skills), default=self.difficulty)

    @property
    def airborne(self) -> bool:
        return self.height in ALOFT


@dataclass(slots=True)
class Formation:
    """A group, front first. The order of `State.groups` is the order in which they act."""

    id: str
    name: str
    side: Side
    members: list[str] = field(default_factory=list)
    parent: str = ""
    rounds_left: int | None = None
    """A group made by Divider rejoins its parent when this runs out."""


@dataclass(slots=True)
class Area:
    """A Terrain in force: everywhere, on one group, or on one slot of a group (T11)."""

    terrain: str
    level: int = 1
    group: str = ""
    slot: int | None = None
    rounds_left: int | None = None
    overrides: tuple[str, ...] = ()
    """The similar Terrains that it stands in for while it lasts."""


@dataclass(slots=True)
class Fight:
    round: int = 0
    """0 is the Surprise Round."""
    phase: Phase = "initiative"
    initiative_skill: str = "athletics"
    """Empty for a fight with no Initiative and no Surprise Round."""
    initiative: dict[str, int] = field(default_factory=dict)
    turn: str = ""
    actions: int = 0
    """How many are left in this turn."""
    taken: int = 0
    """Actions taken in this turn. Each makes the next need one more Grade (X2)."""
    provoker: str = ""
    """Whom the fighter must attack in this turn."""
    director: str = ""
    """Who chooses for a Charmed or Confused fighter in this turn."""
    enemy_phase: bool = False
    defended: bool = False
    acted: list[str] = field(default_factory=list)
    """Those whose turn in this round has begun."""
    owed: list[str] = field(default_factory=list)
    """Those who act next, out of order."""
    exposed: list[str] = field(default_factory=list)
    """Heroes whom an enemy may still strike in the Surprise Round."""
    volley: list[DeclaredTechnique] = field(default_factory=list)
    """What the enemies have declared."""
    closing: list[str] = field(default_factory=list)
    """Enemies whose turn ends once their declared actions are resolved."""
    delayed: list[DeclaredTechnique] = field(default_factory=list)
    casts: int = 0


@dataclass(slots=True)
class State:
    title: str = ""
    fighters: dict[str, Fighter] = field(default_factory=dict)
    groups: list[Formation] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    fight: Fight | None = None
    winner: Winner | None = None
    rounds: int = 0
    """How the latest fight ended."""
    awarded: bool = False
    """The GM has given an award since then."""
    initiative_skill: str = "athletics"
    partner_system: PartnerSystem | None = None
    """Both are for the staged fight. None leaves the Partner System to the table's option."""
    left_out: tuple[LeftOut, ...] = field(default=(), metadata=SHARED)
    rulings: SceneRulings = field(default_factory=SceneRulings)
    improvised: list[Move] = field(default_factory=list)
    """Techniques that anybody on the heroes' side may use for the rest of the scene."""
    props: Props = field(default_factory=Props, metadata=SHARED)
    script: Script | None = None
