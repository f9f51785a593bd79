"""A table as plain data. An alias is a field's key in saves and exports."""

from dataclasses import dataclass, field
from typing import Annotated, Final, Literal, TypeAlias

from pydantic import Field

from flowerpoint.kernel.bestiary import Tattle
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.purses import Purses
from flowerpoint.kernel.tape import Tape
from flowerpoint.kernel.text import one_line
from flowerpoint.table import limits
from flowerpoint.table.by_post.model import QueuedMove, Wait
from flowerpoint.table.story.model import HandoutCopy, PreparedScene, Setting

Role: TypeAlias = Literal["gm", "player", "tv", "guest"]
"""A guest holds the invitation, and can only join."""

GM_SEAT: Final = "gm"
TV_SEAT: Final = "tv"
INVITATION: Final = "invitation"
IN_RESERVE: Final = "_"
"""Begins the id of a character in the reserve, as no fighter's id can."""
WHOLE: Final = ""
"""The one part of an open action that is not divided among fighters."""
ENEMIES: Final = "@enemies"
"""Stands for every enemy in `World.controls`."""
RESULT: Final = "result"
"""The kind of the line that opens each action in the log of a sheet that plays."""
_HEADING: Final = 30


@dataclass(frozen=True, slots=True)
class Seat:
    id: str
    name: str
    role: Role
    lock: str
    """Random, and no secret. A link opens the seat only while this stays the same."""
    renewed: bool = False
    """Its first link has been replaced."""


@dataclass(frozen=True, slots=True)
class Control:
    """How a fighter's questions are answered and its dice rolled."""

    orders: tuple[str, ...] = ()
    real_dice: bool = False
    bot: str = ""


@dataclass(frozen=True, slots=True)
class Progress:
    """How far one part of an open action has come, and what people have seen of it."""

    start: Purses = field(default_factory=dict)
    """The purses that it began with."""
    outside: dict[str, Purses] = field(default_factory=dict)
    """What others have done to them, by the pause at which it waited."""
    paid: Purses = field(default_factory=dict)
    """What it has done to them itself. The table's state has this already."""
    pause: str = ""
    shown: tuple[str, ...] = ()
    """The text of its events, and the terms of its rolls. A later run must give the same."""
    gambled: bool = False
    """As in `TapedPlay`."""


@dataclass(slots=True)
class OpenAction:
    """An action under way, with its own tape. The HTTP API calls it a task."""

    id: str
    seat: str
    label: str
    action: str
    fighter: str
    values: Doc
    gm: bool
    fighters: tuple[str, ...]
    """With `gm`, who was looking when it was chosen."""
    tape: Tape = field(default_factory=Tape)
    parts: dict[str, Progress] = field(default_factory=lambda: {WHOLE: Progress()})
    """Those that are unfinished, by fighter. It is replaced, never changed."""
    each: str = ""
    dice_of: str = ""
    """Both as in its `Action`."""
    alone: bool = False
    """As in `Viewer`."""

    @property
    def rolled(self) -> bool:
        return bool(self.tape.dice or self.tape.entered)

    @property
    def gambled(self) -> bool:
        return any(progress.gambled for progress in self.parts.values())

    @property
    def audience(self) -> tuple[str, ...] | None:
        """Who hears what becomes of it: everybody, once it may have put something in the log."""
        return None if self.rolled or self.each else self.fighters


@dataclass(frozen=True, slots=True)
class SetAside:
    """The dice of an action that was given up, kept for the fighter's next attempt at it."""

    id: str
    label: str
    dice_of: str
    fighter: str
    tape: Tape
    owed: dict[str, int]
    """What the action had taken from a hero who left before it could be refunded."""
    character: str = ""
    """The hero's id in the reserve, while it is there."""


@dataclass(frozen=True, slots=True)
class Homebrew:
    """A pack, kept whole so that the table needs no other file."""

    name: str
    file: Doc
    source: str
    on: bool = True
    backstage: bool = False
    """It came with an adventure. It is in force, but the players have not been shown it."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A homebrew entry that a player asks the GM for. Only those two read it."""

    id: str
    seat: str
    author: str
    kind: str
    entry: Doc
    title: str
    """As in "the Badge Rain Dancer"."""
    about: str
    """All that it does, in words, for a client that cannot show its form."""


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    seat: str
    author: str
    text: str
    shared: bool
    """Otherwise only its author and the GM read it."""
    title: str = ""

    @property
    def heading(self) -> str:
        """Its title, or else its first few words."""
        first = one_line(self.text.partition("\n")[0]).strip("#*-> ")
        short = first if len(first) <= _HEADING else f"{first[:_HEADING].rsplit(' ', 1)[0]}…"
        return self.title or short or "Untitled"


@dataclass(frozen=True, slots=True)
class ReserveChange:
    """A change to the reserve that undo takes back. None is no character."""

    character: str
    before: Doc | None
    after: Doc | None
    hero: str = ""
    """Its id in the party, if it comes from there or goes there."""


@dataclass(slots=True)
class World:
    """The part of a table that undo takes back: the game's state, and what it is played by."""

    edition: str
    snapshot: Doc
    """The game's state before the open step."""
    tape: Tape = field(default_factory=Tape)
    open_actions: Annotated[list[OpenAction], Field(alias="tasks")] = field(default_factory=list)
    controls: dict[str, Control] = field(default_factory=dict)
    options: Doc = field(default_factory=dict)
    packs: dict[str, Homebrew] = field(default_factory=dict)
    scenes: dict[str, PreparedScene] = field(default_factory=dict)
    """What the GM has backstage, in order."""
    about: str = ""
    """What the adventures among them say of themselves to their GM."""
    present: str = ""
    """The scene whose curtain was last raised, while it is among `scenes`."""
    passed: str = ""
    """Once that scene is deleted, the one that came before it, from which the story goes on."""
    setting: Setting = field(default_factory=Setting)
    fight_staged: bool = False
    """The present scene's enemies have been brought on."""
    handouts: tuple[HandoutCopy, ...] = ()
    """What the GM has shown to the players, the latest last."""
    tattle_log: tuple[Tattle, ...] = ()
    cause: str = ""
    """What a person did to bring this world about, as the undo button says it."""
    made: int = 0
    """The command that did it."""
    reserve_changes: Annotated[list[ReserveChange], Field(alias="shifts")] = field(
        default_factory=list
    )
    """What that command did to the reserve."""
    last_done: dict[str, int] = field(default_factory=dict)
    """The command that last chose each of the recent actions, by "fighter/action"."""
    set_aside: list[SetAside] = field(default_factory=list)
    """It is replaced, never changed."""
    verdicts: dict[str, bool] = field(default_factory=dict)
    """Whether the GM approved each proposal that is settled. It is replaced, never changed."""
    spent_moves: dict[str, str] = field(default_factory=dict)
    """The queued moves whose turn has come. One that the open step could not play says why."""


@dataclass(frozen=True, slots=True)
class Undone:
    """A save that redo can go back to."""

    seq: int
    cause: str


@dataclass(frozen=True, slots=True)
class Origin:
    """Where the hero of a sheet that plays came from, so that it is known if it comes again."""

    place: str = ""
    """Names where the original is kept, if anywhere: at a table, or in a browser."""
    digest: str = ""
    """Of its file, as that was."""
    table: str = ""
    """The title of the table at which the original plays on."""


@dataclass(slots=True)
class Table:
    """All that is saved of a campaign, but for its log."""

    game: str
    title: str
    world: World
    seats: dict[str, Seat]
    seq: int = 0
    """How many commands it has taken."""
    opened: int = 0
    """The command that opened the open step. An answer meant for another step is stale."""
    reserve: Annotated[dict[str, Doc], Field(alias="wings")] = field(default_factory=dict)
    """Characters outside the party, being built or retired. People read "in the wings"."""
    owners: dict[str, str] = field(default_factory=dict)
    """The seat that plays each character. A hero's id is freed when it leaves, and may recur."""
    notes: dict[str, Note] = field(default_factory=dict)
    past: list[int] = field(default_factory=list)
    """The saves that undo goes back to, the nearest last."""
    future: list[Undone] = field(default_factory=list)
    tutorial: bool = False
    absent: dict[str, str] = field(default_factory=dict)
    """The names of the players from before an import who are not yet back, by their old seats."""
    origin: Origin | None = None
    """Only a sheet that plays has one: a table of one hero, whose player sits as its GM."""
    former_names: list[str] = field(default_factory=list)
    """The latest names that a revoked or renamed seat had. A whisper may still be meant for one."""
    queue: list[QueuedMove] = field(default_factory=list)
    """Queued moves in order, with the latest spent ones. Replaced, like `waits`, never changed."""
    deadline: Annotated[int, Field(ge=0, le=limits.DEADLINE_HOURS)] = 0
    """The hours that a player has to answer. 0 is no deadline."""
    waits: list[Wait] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    """It is replaced, never changed."""

    @property
    def undo_step(self) -> int:
        """Names the step that undo would take back, as `redo_step` does for redo. 0 is none."""
        return self.world.made if self.past else 0

    @property
    def redo_step(self) -> int:
        return self.future[-1].seq if self.future else 0

    @property
    def saves_needed(self) -> set[int]:
        """The `seq` of its own save, and of those that undo and redo lead to."""
        return {self.seq, *self.past, *(undone.seq for undone in self.future)}


@dataclass(frozen=True, slots=True)
class LogLine:
    """One line of the log."""

    seq: int
    event: Event
    """Besides the game's kinds: chat, whisper, speech, curtain, narration, handout, table, undo."""
    speaker: str = ""
    seats: tuple[str, ...] | None = None
    """Who reads it besides the GM. None is everybody."""
    undone: bool = False
    at: int = field(default=0, compare=False)
    """When it was written, in seconds since 1970. 0 is unknown."""
