"""Everything that a seat can ask of its table. `roles` says which seats may.

Programs send those that docs/http-api.md lists, so changing or removing one of their fields takes
an upgrade step in the changelog.
"""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.json_schema import SkipJsonSchema

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import tidy
from flowerpoint.kernel.models import Line, Name, Text, explain
from flowerpoint.table.limits import DEADLINE_HOURS
from flowerpoint.table.model import Role

Id: TypeAlias = Annotated[str, Field(max_length=300)]
_Source: TypeAlias = SkipJsonSchema[Line]
"""An uploaded file's name, for errors. Only the pages send it, so it is no part of the API."""
_Saw: TypeAlias = Annotated[
    Doc, Field(description="What the sender saw in each field that it changes, by the field's id.")
]


class _Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    roles: ClassVar[tuple[Role, ...]] = ("gm",)


class _PlayerCommand(_Command):
    roles = ("gm", "player")


class Answer(_PlayerCommand):
    """Answer an open question. An empty answer takes the default."""

    type: Literal["answer"] = "answer"
    question: Id
    answer: Doc = {}


class Act(_PlayerCommand):
    """Do one of the game's actions, with a fighter or with the whole scene."""

    type: Literal["act"] = "act"
    action: Id
    fighter: Id = ""
    values: Doc = {}
    saw: _Saw = {}
    seen: int | None = Field(default=None, description="The table's `seq` when this was chosen.")
    scene: Id = Field(default="", description="A scene, to do it backstage to that scene's fight.")


class Cancel(_PlayerCommand):
    """Drop an action that is still waiting for an answer, or a queued move."""

    type: Literal["cancel"] = "cancel"
    task: Id


class NewCharacter(_PlayerCommand):
    """A blank character starts in the wings; a random one joins the party."""

    type: Literal["new-character"] = "new-character"
    random: bool = False
    level: int = Field(default=1, ge=1, le=99)


class ImportCharacter(_PlayerCommand):
    """Add a character file to the party. One of another edition waits in the wings."""

    type: Literal["import-character"] = "import-character"
    file: Doc
    source: _Source = "The character file"
    namesake: Literal["add", "ask", "update"] = Field(
        default="add", description="What to do if a character of this name is already here."
    )


class ReviseCharacter(_PlayerCommand):
    """Internal. Save one step of the builder, and press one of its buttons, if any."""

    type: Literal["revise-character"] = "revise-character"
    character: Id
    step: Id
    values: Doc = {}
    saw: _Saw = {}
    button: Id = ""
    ask_first: bool = False


class UpgradeCharacter(_PlayerCommand):
    """Bring a character in the wings to the table's edition."""

    type: Literal["upgrade-character"] = "upgrade-character"
    character: Id
    step: int | None = Field(default=None, description="The preview's `step`.")


class EnterCharacter(_PlayerCommand):
    """Bring a character from the wings into the party, in the middle of a fight too."""

    type: Literal["enter-character"] = "enter-character"
    character: Id


class ClaimCharacter(_PlayerCommand):
    """Take a character that nobody plays."""

    type: Literal["claim-character"] = "claim-character"
    character: Id


class AssignCharacter(_Command):
    """Give a character to a seat, or to nobody."""

    type: Literal["assign-character"] = "assign-character"
    character: Id
    seat: Id = ""


class RemoveCharacter(_PlayerCommand):
    """Send a hero to the wings, or delete a character that is already there."""

    type: Literal["remove-character"] = "remove-character"
    character: Id


class StartFight(_Command):
    """Begin the fight that is on the stage."""

    type: Literal["start-fight"] = "start-fight"


class StageFight(_Command):
    """Put the enemies of a scene's fight on the stage, and raise no curtain."""

    type: Literal["stage-fight"] = "stage-fight"
    fight: Id
    join: bool = Field(default=False, description="Send its enemies into the fight under way.")


class PrepareFight(_Command):
    """Keep a fight as a new scene: a fight file, or else the enemies now on the stage."""

    type: Literal["prepare-fight"] = "prepare-fight"
    title: Name = ""
    file: Doc | None = None
    source: _Source = "The fight file"


class DeleteFight(_Command):
    """Forget a scene's fight, and the scene too if it is nothing more."""

    type: Literal["delete-fight"] = "delete-fight"
    fight: Id


class WriteScene(_Command):
    """Add a scene backstage, or rewrite one. What is left out stays as it is."""

    type: Literal["write-scene"] = "write-scene"
    scene: Id = ""
    values: Doc = {}
    saw: _Saw = {}


class CopyScene(_Command):
    """Put a copy of a scene after it."""

    type: Literal["copy-scene"] = "copy-scene"
    scene: Id


class MoveScene(_Command):
    """Put a scene before another, or else last."""

    type: Literal["move-scene"] = "move-scene"
    scene: Id
    before: Id = ""


class DeleteScene(_Command):
    """Forget a scene. What the players see of it stays on the stage."""

    type: Literal["delete-scene"] = "delete-scene"
    scene: Id


class WritePerson(_Command):
    """Add a person to a scene's cast, or rewrite one. What is left out stays as it is."""

    type: Literal["write-person"] = "write-person"
    scene: Id
    person: Id = ""
    values: Doc = {}
    saw: _Saw = {}


class RemovePerson(_Command):
    """Take a person out of a scene's cast."""

    type: Literal["remove-person"] = "remove-person"
    scene: Id
    person: Id


class WriteProp(_Command):
    """Add a shop, a treasure or a check to a scene, or rewrite one. What is left out stays."""

    type: Literal["write-prop"] = "write-prop"
    scene: Id
    kind: Literal["shops", "treasure", "checks"]
    prop: Id = ""
    values: Doc = {}
    saw: _Saw = {}


class RemoveProp(_Command):
    """Take a shop, a treasure or a check out of a scene."""

    type: Literal["remove-prop"] = "remove-prop"
    scene: Id
    kind: Literal["shops", "treasure", "checks"]
    prop: Annotated[Id, Field(min_length=1)]


class ImportAdventure(_Command):
    """Add an adventure file's scenes and homebrew to the campaign."""

    type: Literal["import-adventure"] = "import-adventure"
    file: Doc
    source: _Source = "The adventure"


class RaiseCurtain(_Command):
    """Show a scene to the players, between fights. Its enemies replace those on the stage."""

    type: Literal["raise-curtain"] = "raise-curtain"
    scene: Id


class SetStage(_Command):
    """Change the `title`, `scenery` or `people` that the players see."""

    type: Literal["set-stage"] = "set-stage"
    values: Doc = {}
    saw: _Saw = {}


class Speak(_Command):
    """Say a line as a person or an enemy, given by id or name. A new name walks on stage."""

    type: Literal["speak"] = "speak"
    who: Id
    text: Line


class Tune(_Command):
    """Internal. Change the number, HP (in percent) and damage of staged or prepared enemies."""

    type: Literal["tune"] = "tune"
    fight: Id = ""
    extra: int = Field(default=0, ge=-limits.FIGHTERS, le=limits.FIGHTERS)
    hp: int = Field(default=100, ge=1, le=1_000)
    damage: int = Field(default=0, ge=-99, le=99)


class NewRoll(_Command):
    """Let a task, or one that was cancelled with its dice seen, be rolled afresh."""

    type: Literal["new-roll"] = "new-roll"
    task: Id


class SetControl(_PlayerCommand):
    """Set a fighter's standing orders, real dice or bot. What is left out stays as it is."""

    type: Literal["set-control"] = "set-control"
    fighter: Id = Field(description='A fighter, or "@enemies" for all enemies.')
    orders: list[Id] | None = Field(default=None, max_length=100)
    real_dice: bool | None = None
    bot: Id | None = Field(default=None, description='A bot style, or "" to take the fighter back.')
    saw: _Saw = {}


class QueueMove(_PlayerCommand):
    """Begin to queue a fighter's next move. Its choices come as questions, and it is a task."""

    type: Literal["queue-move"] = "queue-move"
    fighter: Id
    move: Id = Field(default="", description="A queued move to choose afresh.")


class SetDeadline(_Command):
    """Give players so many hours to answer, or with 0 as long as they like."""

    type: Literal["set-deadline"] = "set-deadline"
    hours: int = Field(ge=0, le=DEADLINE_HOURS)


class KeepDeadlines(_Command):
    """Internal. Give the reminders and take the suggested answers that have come due."""

    type: Literal["keep-deadlines"] = "keep-deadlines"
    back: bool = False
    """The server has been off, so players could not answer."""


class RestartStep(_Command):
    """Forget the open step's dice and answers, and play it again."""

    type: Literal["restart-step"] = "restart-step"


class StopStep(_Command):
    """Keep what the open step has done so far, and move on."""

    type: Literal["stop-step"] = "stop-step"


class Undo(_Command):
    """Go back to before the last thing that a person did."""

    type: Literal["undo"] = "undo"
    step: int | None = Field(default=None, description="The view's `undo_step`.")


class Redo(_Command):
    """Take back an undo."""

    type: Literal["redo"] = "redo"
    step: int | None = Field(default=None, description="The view's `redo_step`.")


class Say(_PlayerCommand):
    """Chat, or whisper to one seat. The GM reads every whisper."""

    type: Literal["say"] = "say"
    text: Line
    to: Id = ""


class WriteNote(_PlayerCommand):
    """Add a note, or rewrite one. An empty text deletes it, and what is left out stays."""

    type: Literal["write-note"] = "write-note"
    title: Name | None = None
    text: Text | None = None
    note: Id = ""
    shared: bool | None = None
    saw: _Saw = {}


class WriteHandout(_Command):
    """Add a handout to a scene, or rewrite one. What is left out stays as it is."""

    type: Literal["write-handout"] = "write-handout"
    scene: Id
    handout: Id = Field(default="", description="Its title as it now stands.")
    values: Doc = {}
    saw: _Saw = {}


class RemoveHandout(_Command):
    """Take a handout, given by its title, out of a scene. The players keep any copy."""

    type: Literal["remove-handout"] = "remove-handout"
    scene: Id
    handout: Id


class ShowHandout(_Command):
    """Give the players a copy of one of the GM's notes, or of a scene's handout."""

    type: Literal["show-handout"] = "show-handout"
    handout: Id = Field(description="A note's id, or with `scene` a handout's title.")
    scene: Id = ""


class TakeBackHandout(_Command):
    """Take one of the view's `handouts` away from the players."""

    type: Literal["take-back-handout"] = "take-back-handout"
    handout: Id


class KeepEnemy(_Command):
    """Keep an enemy in the campaign's bestiary. Give one of `fighter`, `like` and `line`."""

    type: Literal["keep-enemy"] = "keep-enemy"
    fighter: Id = Field(default="", description="An enemy on stage, or in the fight of `scene`.")
    scene: Id = ""
    like: Id = Field(default="", description="An enemy of the bestiary, to copy.")
    line: Text = ""
    name: Name = ""
    replace: bool = Field(default=False, description="Replace a kept enemy of the same name.")


class EditEnemy(_Command):
    """Change a kept enemy. What is left out stays as it is."""

    type: Literal["edit-enemy"] = "edit-enemy"
    enemy: Id
    values: Doc = {}
    saw: _Saw = {}


class DeleteEnemy(_Command):
    """Take a kept enemy out of the bestiary. Any on stage stay."""

    type: Literal["delete-enemy"] = "delete-enemy"
    enemy: Id


class ForgetTattle(_Command):
    """Take an enemy's page out of the Tattle Log."""

    type: Literal["forget-tattle"] = "forget-tattle"
    name: Name


class RemovePicture(_Command):
    """Take a picture away from everything that has it."""

    type: Literal["remove-picture"] = "remove-picture"
    picture: Id = Field(description="Its digest, as a view gives it.")


class Join(_Command):
    """Take a player's seat. Only an invitation can."""

    roles = ("guest",)

    type: Literal["join"] = "join"
    name: Name


class RenameSeat(_PlayerCommand):
    """Change the name that the table knows you by."""

    type: Literal["rename-seat"] = "rename-seat"
    name: Name


class RevokeSeat(_Command):
    """Remove a player. Their characters stay, for anybody to claim."""

    type: Literal["revoke-seat"] = "revoke-seat"
    seat: Id


class RenewLink(_Command):
    """Give a seat a new link, and shut out whoever holds the old one."""

    type: Literal["renew-link"] = "renew-link"
    seat: Id


class AddPack(_Command):
    """Add a homebrew pack and switch it on. It replaces a pack of the same name."""

    type: Literal["add-pack"] = "add-pack"
    file: Doc
    source: _Source = "The pack"
    ask_first: SkipJsonSchema[bool] = False
    """Refuse to replace a pack that differs. Only the pages send it."""


class WriteEntry(_Command):
    """Write one entry into the table's packs, as a pack would hold it."""

    type: Literal["write-entry"] = "write-entry"
    kind: Name
    entry: Doc
    entry_id: Id = Field(default="", description="The entry to rewrite. With none, it is new.")
    saw: Doc = Field(default={}, description="That entry as the sender saw it.")
    anyway: bool = Field(default=False, description="Overwrite what others have changed since.")
    proposal: Id = Field(default="", description="The proposal that this approves.")


class DeleteEntry(_Command):
    """Take one entry out of the table's packs. Characters that use it are kept."""

    type: Literal["delete-entry"] = "delete-entry"
    kind: Name
    entry_id: Id


class ProposeEntry(_PlayerCommand):
    """Ask the GM to add an entry to the table's packs."""

    type: Literal["propose-entry"] = "propose-entry"
    kind: Name
    entry: Doc
    proposal: Id = Field(default="", description="The sender's proposal that this replaces.")


class WithdrawProposal(_PlayerCommand):
    """Throw away one of the sender's own proposals."""

    type: Literal["withdraw-proposal"] = "withdraw-proposal"
    proposal: Id


class JudgeProposal(_Command):
    """Approve a proposal as it stands, or decline it."""

    type: Literal["judge-proposal"] = "judge-proposal"
    proposal: Id
    approve: bool


class SwitchPack(_Command):
    """Switch a pack on or off. Characters that use it are kept."""

    type: Literal["switch-pack"] = "switch-pack"
    pack: Id
    on: bool


class ShowPack(_Command):
    """Let the players read, buy from and build with a pack that came with an adventure."""

    type: Literal["show-pack"] = "show-pack"
    pack: Id


class RemovePack(_Command):
    """Take a pack off the table. Characters that use it are kept."""

    type: Literal["remove-pack"] = "remove-pack"
    pack: Id


class Configure(_Command):
    """Rename the table, introduce its adventure, or change some of its options."""

    type: Literal["configure"] = "configure"
    title: Name = ""
    about: Text | None = Field(default=None, description="Introduces the adventure to its GM.")
    options: Doc = {}
    saw: _Saw = {}


class UpgradeTable(_Command):
    """Move the table to another edition, between fights."""

    type: Literal["upgrade-table"] = "upgrade-table"
    edition: Name
    step: int | None = Field(default=None, description="The preview's `step`.")


Command: TypeAlias = Annotated[
    Answer | Act | Cancel | NewRoll
    | NewCharacter | ImportCharacter | ReviseCharacter | UpgradeCharacter | EnterCharacter
    | ClaimCharacter | AssignCharacter | RemoveCharacter
    | StartFight | StageFight | PrepareFight | DeleteFight | Tune
    | WriteScene | CopyScene | MoveScene | DeleteScene | WritePerson | RemovePerson
    | WriteProp | RemoveProp
    | ImportAdventure | RaiseCurtain | SetStage | Speak
    | QueueMove | SetDeadline | KeepDeadlines
    | SetControl | RestartStep | StopStep | Undo | Redo
    | WriteHandout | RemoveHandout | ShowHandout | TakeBackHandout
    | KeepEnemy | EditEnemy | DeleteEnemy | ForgetTattle | RemovePicture
    | Say | WriteNote | Join | RenameSeat | RevokeSeat | RenewLink
    | WriteEntry | DeleteEntry | ProposeEntry | WithdrawProposal | JudgeProposal
    | AddPack | SwitchPack | ShowPack | RemovePack | Configure | UpgradeTable,
    Field(discriminator="type"),
]  # fmt: skip

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def read_command(doc: Any) -> Command:
    """A command from JSON or from a form's text, as in `{"type": "undo"}`."""
    try:
        return _COMMAND.validate_python(tidy(doc, "The command"))
    except ValidationError as error:
        # Each path begins with the command's type, which its sender knows.
        raise InputError(explain(error, skip=1)) from None
