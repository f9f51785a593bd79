"""The table's own actions, listed before the game's so that every client can run a story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.actions import GROUP as TRIGGERS_GROUP
from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.data import PRIVATE
from flowerpoint.kernel.forms import Field, Option, Values, options_by_name, read_values
from flowerpoint.kernel.game import Action
from flowerpoint.kernel.play import Play
from flowerpoint.table import bestiary, commands, homebrew, unshown
from flowerpoint.table.loaded_table import LoadedTable
from flowerpoint.table.model import Seat
from flowerpoint.table.namesakes import earlier_seats
from flowerpoint.table.story import company, forms, papers
from flowerpoint.table.story.model import HandoutCopy

GROUP = "Story"
PAPERS = "Notes and bestiary"


def _no_rule(values: Values, play: Play) -> None:
    raise TypeError("A TableAction is carried out as its command.")


@dataclass(slots=True)
class TableAction(Action):
    """A listed action that is carried out as the command which its checked values make."""

    command: Callable[[Values], commands.Command] = field(kw_only=True, metadata=PRIVATE)
    run: Callable[[Values, Play], None] = field(default=_no_rule, kw_only=True, metadata=PRIVATE)
    form: Callable[[], Iterable[Field]] | None = field(default=None, kw_only=True, metadata=PRIVATE)
    """Makes its `fields`, where that takes work."""


def listed_for(loaded: LoadedTable, seat: Seat, *, skimming: bool = False) -> list[TableAction]:
    """The table's actions for a seat. `skimming` is as for a `Viewer`."""
    if seat.role != "gm" or loaded.table.origin:
        return []
    actions = [action for offer in _FOR_THE_GM for action in offer(loaded)]
    for action in actions:
        action.gm_only = True
        if action.form and not skimming:
            action.fields = tuple(action.form())
    return actions


def as_command(
    loaded: LoadedTable, seat: Seat, act: commands.Act, others: Sequence[TableAction]
) -> commands.Command:
    """The command that `act` stands for, or `act` itself if its action is the game's."""
    listed = [] if act.fighter or act.scene else listed_for(loaded, seat)
    if action := next((each for each in (*listed, *others) if each.id == act.action), None):
        values = merged(action.fields, act.values, act.saw)
        return action.command(read_values(action.fields, values, gm=seat.role == "gm"))
    return act


def _curtain(loaded: LoadedTable) -> Iterator[TableAction]:
    world = loaded.table.world
    if loaded.game.fighting(loaded.state) or not world.scenes:
        return
    if following := company.next_scene(world):
        which = "Next" if world.present or world.passed else "First"
        # Its id names the scene, so that a second tap cannot raise the one after.
        yield TableAction(
            f"next-scene-{following}",
            f"{which} scene: {world.scenes[following].title}",
            command=lambda _: commands.RaiseCurtain(scene=following),
        )
    scenes = enumerate(world.scenes.items(), 1)
    options = [Option(id, f"{number}. {scene.title}") for number, (id, scene) in scenes]
    yield TableAction(
        "raise-curtain",
        "Raise the curtain on a scene",
        group=GROUP,
        fields=(Field("scene", "Scene", "choice", options=options, required=True),),
        command=lambda values: commands.RaiseCurtain(**values),
    )


def _enemies(loaded: LoadedTable) -> Iterator[TableAction]:
    world = loaded.table.world
    scene = world.scenes.get(world.present)
    if scene and scene.fight and not (world.fight_staged or loaded.game.fighting(loaded.state)):
        others = any(each.side == "enemies" for each in loaded.ownership.members.values())
        yield TableAction(
            "stage-enemies",
            "Bring on the enemies" + ", in place of those on stage" * others,
            command=lambda _: commands.StageFight(fight=world.present),
        )


def _reinforcements(loaded: LoadedTable) -> Iterator[TableAction]:
    scenes = loaded.table.world.scenes
    options = [Option(id, scene.title) for id, scene in scenes.items() if scene.fight]
    if options and loaded.game.fighting(loaded.state):
        yield TableAction(
            "send-in",
            "Send in a scene's enemies",
            "They bring their triggers, for which this is round 1. The way to win stays.",
            group=TRIGGERS_GROUP,
            fields=(Field("fight", "Scene", "choice", options=options, required=True),),
            command=lambda values: commands.StageFight(fight=values["fight"], join=True),
        )


def _speech(loaded: LoadedTable) -> Iterator[TableAction]:
    notes = {person.id: person.notes for person in company.cast(loaded.table.world)}
    options = [Option(id, name, notes.get(id, "")) for id, name in company.speakers(loaded).items()]
    who = Field("who", "Who", "choice", options[0].id, options=options) if options else None
    other = "Or somebody new" if who else "Who"
    fields = (
        Field("text", "Says", "text", required=True),
        Field("name", other, "text", high=limits.NAME, required=not who),
    )
    yield TableAction(
        "speak",
        "Speak as somebody",
        group=GROUP,
        fields=(who, *fields) if who else fields[::-1],
        command=lambda v: commands.Speak(who=v["name"] or v["who"], text=v["text"]),
    )


def _ready_lines(loaded: LoadedTable) -> Iterator[TableAction]:
    cast = company.cast(loaded.table.world)
    lines = [commands.Speak(who=person.name, text=line) for person in cast for line in person.lines]
    options = options_by_name(f"{line.who}: {line.text}" for line in lines)
    if by_id := {option.id: line for option, line in zip(options, lines, strict=True)}:
        yield TableAction(
            "say-a-line",
            "Say a line that is ready",
            group=GROUP,
            fields=(Field("line", "Line", "choice", options=options, required=True),),
            command=lambda values: by_id[values["line"]],
        )


def _allies(loaded: LoadedTable) -> Iterator[TableAction]:
    there = {member.name for member in loaded.ownership.members.values()}
    for person in company.cast(loaded.table.world) if loaded.game.fighting(loaded.state) else ():
        if person.ally and person.name not in there:
            values = {"line": person.stat_block, "look": person.look}
            values["picture"] = person.picture
            yield _one_tap(
                f"ally-{person.id.removeprefix('@')}",
                f"Send {person.name} into the fight",
                commands.Act(action="add-ally", values=values),
            )


def _stage(loaded: LoadedTable) -> Iterator[TableAction]:
    world = loaded.table.world
    yield TableAction(
        "set-stage",
        "Change the scenery, or who is there",
        group=GROUP,
        form=lambda: forms.setting_fields(world.setting, company.people(world)),
        command=lambda values: commands.SetStage(values=dict(values)),
    )


def _handouts(loaded: LoadedTable) -> Iterator[TableAction]:
    """One tap for each of the present scene's handouts that the players lack, or have otherwise."""
    world = loaded.table.world
    for handout in world.scenes[world.present].handouts if world.present in world.scenes else ():
        if (copy := handout.copy_from(world.present)) not in world.handouts:
            yield _one_tap(
                f"show-{copy.id}",
                f"Show {copy.title}",
                commands.ShowHandout(scene=world.present, handout=handout.id),
            )
    if notes := [note for note in papers.of_notes(loaded.table) if note not in world.handouts]:
        yield TableAction(
            "show-note",
            "Show a note to the players",
            group=PAPERS,
            fields=(_which("Note", notes),),
            command=lambda values: commands.ShowHandout(**values),
        )
    if world.handouts:
        yield TableAction(
            "take-back-handout",
            "Take back a handout",
            group=PAPERS,
            fields=(_which("Handout", world.handouts),),
            command=lambda values: commands.TakeBackHandout(**values),
        )


def _packs(loaded: LoadedTable) -> Iterator[TableAction]:
    packs = unshown.packs_to_show(loaded.table.world)
    if options := [Option(id, pack.name) for id, pack in packs.items()]:
        yield TableAction(
            "show-pack",
            "Show homebrew to the players",
            "Until then, they know only what they have met of an adventure's homebrew.",
            group=PAPERS,
            fields=(Field("pack", "Pack", "choice", options=options, required=True),),
            command=lambda values: commands.ShowPack(**values),
        )


def _enemies_to_keep(loaded: LoadedTable) -> Iterator[TableAction]:
    yield TableAction(
        "keep-enemy",
        "Keep an enemy",
        "It joins your bestiary, where you can edit it. The players see none of this.",
        group=PAPERS,
        form=partial(bestiary.keeping_fields, loaded),
        command=bestiary.keeping_command,
    )


def _proposals(loaded: LoadedTable) -> Iterator[TableAction]:
    """The oldest is a button on the desk, and the rest wait their turn in a fold."""
    verdicts = [Option("approve", "Approve it"), Option("decline", "Decline it")]
    for place, each in enumerate(homebrew.waiting(loaded.table)):
        yield TableAction(
            each.id,
            f"Decide on {each.title}, by {each.author}",
            each.about,
            group="Proposals" if place else "",
            fields=(Field("verdict", "Your verdict", "choice", options=verdicts, required=True),),
            command=partial(_verdict, each.id),
        )


def _verdict(proposal: str, values: Values) -> commands.Command:
    return commands.JudgeProposal(proposal=proposal, approve=values["verdict"] == "approve")


def _one_tap(id: str, label: str, command: commands.Command) -> TableAction:
    return TableAction(id, label, command=lambda _: command)


def _which(label: str, handouts: Sequence[HandoutCopy]) -> Field:
    options = [Option(each.id, each.title) for each in handouts]
    return Field("handout", label, "choice", options=options, required=True)


def _returns(loaded: LoadedTable) -> Iterator[TableAction]:
    """Anybody can join under any name, so an absent player's secrets wait for the GM's word."""
    table = loaded.table
    if not table.absent:
        return
    authors = {note.seat for note in table.notes.values()}
    queuers = {move.seat for move in table.queue if move.id not in table.world.spent_moves}
    cast = (*(hero.id for hero in loaded.ownership.heroes), *table.reserve)
    heroes = {player.id: who for who in cast if (player := loaded.ownership.player(who))}
    for id, hero in heroes.items():
        earlier = earlier_seats(table, table.seats[id])
        kept = {"notes": authors, "queued moves": queuers}
        if what := " and ".join(name for name in kept if not kept[name].isdisjoint(earlier)):
            yield TableAction(
                f"return-notes-{id}",
                f"Give {table.seats[id].name} their {what} back",
                hint="Only if this is who had that name before the import.",
                command=partial(_assignment, hero, id),
            )


def _assignment(character: str, seat: str, values: Values) -> commands.Command:
    return commands.AssignCharacter(character=character, seat=seat)


_FOR_THE_GM: tuple[Callable[[LoadedTable], Iterator[TableAction]], ...] = (
    _returns,
    _proposals,
    _curtain,
    _enemies,
    _reinforcements,
    _handouts,
    _allies,
    _speech,
    _ready_lines,
    _stage,
    _packs,
    _enemies_to_keep,
)
