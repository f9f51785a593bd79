"""Characters: in the party, where the game's state holds them, or in the wings."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy

from flowerpoint.games import GAMES, written_for
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import FlowerpointError, InputError, RefusedError
from flowerpoint.kernel.forms import choose, read_values
from flowerpoint.kernel.game import BuildStep
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import unknown
from flowerpoint.kernel.views import Sheet
from flowerpoint.table import commands, edits, limits, seeing
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.table.handlers.people import player_seat
from flowerpoint.table.handlers.playing import act
from flowerpoint.table.model import GM_SEAT
from flowerpoint.table.work import Work


def new_character(work: Work, command: commands.NewCharacter) -> None:
    characters = work.game.characters
    if command.random:
        _enter(work, _to_wings(work, characters.random(work.chance, command.level)))
    else:
        _to_wings(work, characters.blank())


def import_character(work: Work, command: commands.ImportCharacter) -> None:
    require_game(work, command.file, command.source)
    game = work.before.game_of(command.file)
    given = game.characters.read(command.file, command.source)
    file = given if work.gm else game.characters.without_gm_marks(given)
    character = _to_wings(work, file)
    if file != given:
        sheet = game.characters.sheet(given)
        news = f"{sheet.name}'s file had marks that only the GM can give, and they are left off."
        work.tell(" ".join([news, *_exceptions(sheet)]))
    if game.edition == work.game.edition:
        _enter(work, character)


def revise_character(work: Work, command: commands.ReviseCharacter) -> None:
    builder = seeing.builder(work.before, work.seat, command.character)
    step = next((step for step in builder.steps if step.id == command.step), None)
    if step is None:
        raise unknown("step", command.step, (step.id for step in builder.steps))
    file = _revised(work, builder.file, step, command)
    if not builder.in_party:
        work.place(command.character, file)
    elif file != builder.file:
        work.mark(f"{builder.sheet.name}: {step.title}")
        work.edit(edits.of_character(file, command.character), command.character)
        if work.fighting or not work.gm:
            news = f"{work.seat.name} changes {builder.sheet.name}'s sheet: {step.title}."
            work.tell(news, gm_only=True)
        work.settle()


def _revised(work: Work, file: Doc, step: BuildStep, command: commands.ReviseCharacter) -> Doc:
    """`step` is as this seat is shown it. The fields that are kept from it stay as they are."""
    characters = work.before.game_of(file).characters
    offered, pressed = [*step.fields], ""
    if command.button:
        button = choose(step.buttons, command.button, step.title, gm=work.gm)
        offered += button.fields
        pressed = button.id
    whole = next(each for each in characters.steps(file) if each.id == step.id)
    present = {field.id: field.fallback() for field in whole.fields}
    values = present | read_values(offered, command.values, gm=work.gm)
    return characters.revise(deepcopy(file), step.id, values, pressed, work.chance)


def upgrade_character(work: Work, command: commands.UpgradeCharacter) -> None:
    builder = seeing.builder(work.before, work.seat, command.character)
    if work.before.game_of(builder.file).edition == work.game.edition:
        raise RefusedError(f"{builder.sheet.name} already has this table's edition.")
    upgrade = work.game.characters.upgrade(deepcopy(builder.file))
    work.mark(f"Bring {builder.sheet.name} to {work.game.edition}")
    work.shift(command.character, upgrade.doc)
    work.changes += upgrade.changes


def enter_character(work: Work, command: commands.EnterCharacter) -> None:
    builder = seeing.builder(work.before, work.seat, command.character)
    if builder.in_party:
        raise RefusedError(f"{builder.sheet.name} is already in the party.")
    if work.before.game_of(builder.file).edition != work.game.edition:
        raise RefusedError(f"First bring {builder.sheet.name} to edition {work.game.edition}.")
    _enter(work, command.character)


def claim_character(work: Work, command: commands.ClaimCharacter) -> None:
    character = seeing.character(work.before, work.seat, command.character)
    if character.seat not in ("", work.seat.id) and not work.gm:
        raise ForbiddenError(f"{character.player} already plays {character.name}.")
    work.table.owners[character.id] = "" if work.gm else work.seat.id
    work.tell(f"{work.seat.name} plays {character.name}.", gm_only=character.id in work.hidden)


def assign_character(work: Work, command: commands.AssignCharacter) -> None:
    character = seeing.character(work.before, work.seat, command.character)
    seat = None if command.seat in ("", work.seat.id) else player_seat(work, command.seat)
    work.table.owners[character.id] = seat.id if seat else ""
    text = f"{seat.name if seat else 'Nobody'} plays {character.name}."
    work.tell(text, gm_only=character.id in work.hidden)


def remove_character(work: Work, command: commands.RemoveCharacter) -> None:
    builder = seeing.builder(work.before, work.seat, command.character)
    if not builder.in_party:
        work.mark(f"Delete {builder.sheet.name}")
        work.shift(command.character, None)
        work.tell(f"{work.seat.name} deletes {builder.sheet.name}.", gm_only=work.gm)
    elif work.fighting and not work.gm:
        raise ForbiddenError("During a fight only the GM can remove a hero.")
    else:
        # Only the GM is offered the game's action, so a player borrows that seat for it.
        asker, work.seat = work.seat, work.table.seats[GM_SEAT]
        act(work, commands.Act(action="remove", fighter=command.character))
        work.seat = asker


def keep_leavers(work: Work) -> None:
    """Whatever takes a hero out of the party, its character goes to the wings."""
    before = work.before
    staying = work.cast.members
    for hero in before.cast.heroes:
        if hero.id not in staying:
            with suppress(FlowerpointError):  # A game may have allies without a file.
                file = before.game.get_character(before.state, hero.id)
                work.shift(work.fresh_id("_"), file, hero.id)


def require_game(work: Work, file: Doc, source: str) -> None:
    game, _ = written_for(file, source)
    if game != work.table.game:
        here = GAMES[work.table.game].name
        raise InputError(f"{source}: is for {GAMES[game].name}, and this table plays {here}.")


def _to_wings(work: Work, file: Doc) -> str:
    at_most(len(work.table.wings) + 1, limits.WINGS, "characters in the wings")
    work.created = work.fresh_id("_")  # No fighter's id can look like this.
    work.place(work.created, file)
    work.table.owners[work.created] = "" if work.gm else work.seat.id
    return work.created


def _enter(work: Work, character: str) -> None:
    file = work.table.wings[character]
    trial = work.game.copy(work.state)
    work.created = work.game.put_character(trial, deepcopy(file))
    name = next(member.name for member in work.game.roster(trial) if member.id == work.created)
    work.mark(f"{name} joins the party")
    work.shift(character, None, work.created)
    work.world.controls.pop(work.created, None)
    work.edit(edits.of_character(file, ""), "")
    work.tell(f"{name} joins the party.")
    if not work.gm and (exceptions := _exceptions(work.game.characters.sheet(file))):
        work.tell(" ".join([f"{name} comes with exceptions to the rules.", *exceptions]))
    work.settle()


def _exceptions(sheet: Sheet) -> Sequence[str]:
    """Each way in which a character departs from the rules and is not flagged for it."""
    return sheet.figures.get("exceptions") or (sheet.problems if sheet.allowed else ())
