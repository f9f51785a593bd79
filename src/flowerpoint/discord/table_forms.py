"""The table's own commands as forms: those that no game lists, such as undo and standing orders."""

from collections.abc import Iterable, Iterator
from typing import Any

from flowerpoint.discord import wording
from flowerpoint.discord.forms import Filled, Form
from flowerpoint.discord.markup import lines_of, short
from flowerpoint.discord.screens import mark
from flowerpoint.discord.visit import Visit
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.table import commands
from flowerpoint.table.model import ENEMIES
from flowerpoint.table.views import CharacterView, TaskView

TABLE = "table"


def _form(type: str, label: str, *fields: Field, hint: str = "", **fixed: Any) -> Form:
    """The form of a command whose fields have the same ids as the form's."""

    def command(filled: Filled) -> commands.Command:
        return commands.read_command({"type": type, **fixed, **filled.values})

    return Form(TABLE, f"{type}{fixed or ''}", label, command, fields, hint, about=[hint])


def _one_of(
    id: str, label: str, named: Iterable[tuple[str, str]], *, required: bool = True
) -> Field:
    options = [Option(*each) for each in named]
    only = options[0].id if required and len(options) == 1 else None
    return Field(id, label, "choice", only, options=options, required=required)


def say() -> Form:
    text = Field("text", "Say", "text", hint="/w NAME whispers. /roll 2d6 rolls.", required=True)
    return _form("say", "Say something", text, hint="It goes in the log, for the browser too.")


def of_table(visit: Visit) -> list[Form]:
    """What the seat can ask of the table now. A form with nothing to choose from is left out."""
    forms = [*(_of_gm(visit) if visit.view.gm else ()), *_of_anybody(visit)]
    choices = [[each for each in form.fields if each.kind == "choice"] for form in forms]
    return [
        form
        for form, fields in zip(forms, choices, strict=True)
        if all(each.options for each in fields if each.required)
    ]


def _tasks(tasks: Iterable[TaskView]) -> Field:
    return _one_of("task", "Which", ((task.id, task.label) for task in tasks))


def _of_anybody(visit: Visit) -> Iterator[Form]:
    view = visit.view
    free = [(each.id, each.name) for each in view.characters if not (each.seat or view.gm)]
    party = [(each.id, each.name) for each in view.characters if each.mine and each.in_party]
    level = Field("level", "Level", "number", 1, low=1, high=99)
    note = Field("text", "The note", "paragraph", required=True)
    yield say()
    yield _form("cancel", "Cancel an action or a queued move", _tasks(view.tasks))
    yield _form("write-note", "Write a note", note, Field("shared", "Everybody reads it", "tick"))
    yield _form("claim-character", "Claim a hero", _one_of("character", "Hero", free))
    yield _form("new-character", "Add a random hero", level, random=True)
    yield _form(
        "new-character", "Build a hero", hint="It waits in the wings until you bring it in."
    )
    yield _form("remove-character", "Send to the wings", _one_of("character", "Hero", party))
    yield _form("rename-seat", "Change your name", Field("name", "Name", "text", required=True))


def _of_gm(visit: Visit) -> Iterator[Form]:
    view = visit.view
    players = [(seat.id, seat.name) for seat in view.seats if seat.role == "player"]
    heroes = _one_of("character", "Hero", ((each.id, each.name) for each in view.characters))
    if view.fighting:
        yield _form("restart-step", "Restart this step", hint="Forgets its dice and answers.")
        yield _form("stop-step", "Stop this step here", hint="Keeps what has happened so far.")
    else:
        fights = _one_of("fight", "Fight", ((each.id, each.title) for each in view.fights))
        yield _form("stage-fight", "Stage a prepared fight", fights)
        yield _form(
            "prepare-fight", "Keep these enemies for later", Field("title", "Title", "text")
        )
    yield _control(visit, ENEMIES, TABLE, "How the enemies are played")
    yield _form(
        "new-roll",
        "Grant a new roll",
        _tasks(each for each in (*view.tasks, *view.kept_dice) if not each.queued_for),
    )
    player = _one_of("seat", "Player", players, required=False)
    yield _form("assign-character", "Give a hero to a player", heroes, player)
    yield _form("revoke-seat", "Remove a player", _one_of("seat", "Player", players))
    yield _configure(visit)


def _configure(visit: Visit) -> Form:
    def command(filled: Filled) -> commands.Configure:
        return commands.Configure(options=filled.changed, saw=filled.saw)

    return Form(TABLE, "configure", "House rules", command, visit.session.rules().options)


def of_fighter(visit: Visit, fighter: str) -> list[Form]:
    for hero in visit.view.characters:
        if hero.id == fighter and hero.mine and not hero.in_party:
            return [way_in(visit, hero), _deletion(hero)]
    if fighter not in visit.view.controls:
        return []
    return [_control(visit, fighter, f"f{mark(fighter)}", "Standing orders")]


def way_in(visit: Visit, hero: CharacterView) -> Form:
    """What next brings a hero in the wings towards the party. An upgrade shows what it changes."""
    home = f"f{mark(hero.id)}"
    if not hero.edition:
        enter = commands.EnterCharacter(character=hero.id)
        label, about = f"Bring {hero.name} into the party", [*map(short, hero.to_do)]
        return Form(home, enter.type, label, lambda _: enter, about=about)
    upgrade = commands.UpgradeCharacter(character=hero.id)
    try:
        preview = visit.session.preview(upgrade)
        upgrade = upgrade.model_copy(update={"step": preview.step})
        about = [*wording.rows(preview.changes)]
    except FlowerpointError as error:
        about = lines_of(str(error))
    label = f"Change {hero.name} from edition {hero.edition} to {visit.view.edition}"
    return Form(home, f"{upgrade.type}{upgrade.step}", label, lambda _: upgrade, about=about)


def _deletion(hero: CharacterView) -> Form:
    remove = commands.RemoveCharacter(character=hero.id)
    about = ["The sheet is thrown away. Export it first, if you may want it again."]
    return Form(
        f"f{mark(hero.id)}", remove.type, f"Delete {hero.name}", lambda _: remove, about=about
    )


def _control(visit: Visit, fighter: str, home: str, label: str) -> Form:
    view, now = visit.view, visit.view.controls[fighter]
    orders = [Option(order.id, order.label) for order in view.orders]
    bots = [Option(style, style.title(), tactics) for style, tactics in view.bot_styles.items()]
    fields = (
        Field("orders", "Standing orders", "many", list(now.orders), options=orders),
        Field("bot", "A bot plays", "choice", now.bot, options=bots),
        Field("real_dice", "Roll real dice", "tick", now.real_dice),
    )

    def command(filled: Filled) -> commands.SetControl:
        return commands.SetControl(fighter=fighter, saw=filled.saw, **filled.changed)

    hint, name = "Answers given in advance, real dice, or a bot.", visit.names.get(fighter, "")
    return Form(home, "@control", label, command, fields, hint, name)


def of_history(visit: Visit) -> list[Form]:
    """Undo and redo, each with what it would change. A form names its step, so it goes stale."""
    view = visit.view
    steps: list[commands.Undo | commands.Redo] = []
    steps += [commands.Undo(step=view.undo_step)] if view.undo else []
    steps += [commands.Redo(step=view.redo_step)] if view.redo else []

    def form(step: commands.Undo | commands.Redo) -> Form:
        preview = visit.session.preview(step)
        about = [*wording.rows(preview.changes)]
        return Form(
            "history", f"{step.type}{step.step}", preview.title, lambda _: step, about=about
        )

    return [form(step) for step in steps]
