"""Characters: in the party, where the game's state holds them, or in the reserve."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from flowerpoint.games import GAMES, written_for
from flowerpoint.kernel import claims
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import ConflictError, FlowerpointError, InputError, RefusedError
from flowerpoint.kernel.game import Game, rested
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import key, unknown
from flowerpoint.kernel.revising import Reviser
from flowerpoint.kernel.views import Sheet
from flowerpoint.table import commands, edits, limits, seat_views, unshown
from flowerpoint.table.errors import ForbiddenError
from flowerpoint.table.handlers.open_actions import act
from flowerpoint.table.handlers.people import player_seat
from flowerpoint.table.handlers.returning import put_notes_away, welcome_back
from flowerpoint.table.model import GM_SEAT, IN_RESERVE
from flowerpoint.table.transaction import Transaction
from flowerpoint.table.views import CharacterView

_TRIES_FOR_A_NAME = 5


def new_character(transaction: Transaction, command: commands.NewCharacter) -> None:
    if command.random:
        file = _stranger(transaction, command.level)
        _enter(transaction, _to_reserve(transaction, _marked(transaction, file)))
    else:
        _to_reserve(transaction, transaction.game.characters.blank())


def _stranger(transaction: Transaction, level: int) -> Doc:
    """A random hero whose name no other hero has, unless the names have all but run out."""
    taken = {hero.name for hero in transaction.before.ownership.heroes}
    characters = unshown.shown_game(transaction.before).characters
    for _ in range(_TRIES_FOR_A_NAME):
        file = characters.random(transaction.chance, level)
        if file["name"] not in taken:
            break
    return file


def import_character(transaction: Transaction, command: commands.ImportCharacter) -> None:
    require_game(transaction, command.file, command.source)
    game = transaction.before.game_of(command.file)
    given = game.characters.read(command.file, command.source)
    file = given if transaction.gm else game.characters.without_gm_marks(given)
    unshown.require_shown(transaction.before, transaction.seat, file)
    namesake = _namesake(transaction, game.characters.sheet(file).name, command)
    if file != given:
        sheet = game.characters.sheet(given)
        news = f"{sheet.name}'s file had marks that only the GM can give, and they are left off."
        transaction.tell(" ".join([news, *_exceptions(sheet)]))
    if namesake:
        _update(transaction, namesake, file)
        return
    character = _to_reserve(transaction, _marked(transaction, file))
    if game.edition == transaction.game.edition:
        _enter(transaction, character)


def _namesake(
    transaction: Transaction, name: str, command: commands.ImportCharacter
) -> CharacterView | None:
    """The seat's own character that an imported file is to update, if any."""
    if command.namesake == "add" or not command.file.get("name"):
        return None
    here = seat_views.characters(transaction.before, transaction.seat)
    same = [each for each in here if (key(each.name) or each.name) == (key(name) or name)]
    own = next((each for each in same if each.mine), None)
    if own and command.namesake == "ask":
        question = f"{own.name} is already at this table. Replace that sheet with this one?"
        raise ConflictError(question, namesake="update")
    if same and not own:
        question = f"{name} is already at this table, and is not yours. Add a second one?"
        raise ConflictError(question, namesake="add")
    return own


def _update(transaction: Transaction, character: CharacterView, file: Doc) -> None:
    cause, transaction.created = f"Update {character.name}", character.id
    was = seat_views.builder(transaction.before, transaction.seat, character.id).file
    characters = transaction.before.game_of(file).characters
    # The table knows best how the hero stands, and a player cannot take back the GM's gifts.
    kept = ("condition",) if transaction.gm else ("condition", *characters.gm_marks)
    file = rested(file) | {name: was[name] for name in kept if name in was}
    file = _marked(transaction, characters.read(file, character.name), was)
    if not character.in_party:
        transaction.mark(cause)
        transaction.change_reserve(character.id, file)
        return
    if transaction.before.game_of(file).edition != transaction.game.edition:
        raise RefusedError(f"First bring {character.name} to edition {transaction.game.edition}.")
    _replace_hero(transaction, character.id, file, cause)
    transaction.tell(
        f"{transaction.seat.name} replaces {character.name}'s sheet.",
        gm_only=character.id in transaction.hidden,
    )
    _tell_exceptions(transaction, character.name, file)
    transaction.settle()


def revise_character(transaction: Transaction, command: commands.ReviseCharacter) -> None:
    builder = seat_views.builder(transaction.before, transaction.seat, command.character)
    step = next((step for step in builder.steps if step.id == command.step), None)
    if step is None:
        raise unknown("step", command.step, (step.id for step in builder.steps))

    def revised(game: Game[Any]) -> Doc:
        return Reviser(game.characters, builder.file, builder.steps, step, transaction.gm).revise(
            command.values, command.saw, command.button, transaction.chance,
            ask_first=command.ask_first,
        )  # fmt: skip

    loaded = transaction.before
    file = revised(loaded.game_of(builder.file))
    if command.button and unshown.brought_by(loaded, transaction.seat, file):
        file = revised(unshown.shown_game(loaded))  # Chance chose something from backstage.
    unshown.require_shown(loaded, transaction.seat, file)
    file = _marked(transaction, file, builder.file)
    if not builder.in_party:
        transaction.put_in_reserve(command.character, file)
    elif file != builder.file:
        _replace_hero(transaction, command.character, file, f"{builder.sheet.name}: {step.title}")
        if transaction.fighting or not transaction.gm:
            news = f"{transaction.seat.name} changes {builder.sheet.name}'s sheet: {step.title}."
            transaction.tell(news, gm_only=True)
        if file.get("unapproved") != builder.file.get("unapproved"):
            _tell_claims(transaction, builder.sheet.name, file)
        transaction.settle()


def _marked(transaction: Transaction, file: Doc, was: Doc | None = None) -> Doc:
    """The file, with whatever a player has added to what it `was` marked for the GM to allow."""
    if transaction.gm or file == was:
        return file
    characters = transaction.before.game_of(file).characters
    before = transaction.before.game_of(was).characters.earnings(was) if was else {}
    marked = claims.marked(file, was or {}, before, characters.earnings(file))
    return characters.read(marked, "The character")


def _replace_hero(transaction: Transaction, hero: str, file: Doc, cause: str) -> None:
    transaction.mark(cause)
    transaction.edit(edits.of_character(file, hero), hero)


def upgrade_character(transaction: Transaction, command: commands.UpgradeCharacter) -> None:
    builder = seat_views.builder(transaction.before, transaction.seat, command.character)
    if transaction.before.game_of(builder.file).edition == transaction.game.edition:
        raise RefusedError(f"{builder.sheet.name} already has this table's edition.")
    upgrade = transaction.game.characters.upgrade(deepcopy(builder.file))
    transaction.mark(f"Bring {builder.sheet.name} to {transaction.game.edition}")
    transaction.change_reserve(command.character, upgrade.doc)
    transaction.changes += upgrade.changes


def enter_character(transaction: Transaction, command: commands.EnterCharacter) -> None:
    builder = seat_views.builder(transaction.before, transaction.seat, command.character)
    if builder.in_party:
        raise RefusedError(f"{builder.sheet.name} is already in the party.")
    if transaction.before.game_of(builder.file).edition != transaction.game.edition:
        raise RefusedError(
            f"First bring {builder.sheet.name} to edition {transaction.game.edition}."
        )
    _enter(transaction, command.character)


def claim_character(transaction: Transaction, command: commands.ClaimCharacter) -> None:
    character = seat_views.character(transaction.before, transaction.seat, command.character)
    if character.seat not in ("", transaction.seat.id) and not transaction.gm:
        raise ForbiddenError(f"{character.player} already plays {character.name}.")
    if not transaction.gm:
        put_notes_away(transaction, character.id)
    transaction.table.owners[character.id] = "" if transaction.gm else transaction.seat.id
    transaction.tell(
        f"{transaction.seat.name} plays {character.name}.",
        gm_only=character.id in transaction.hidden,
    )


def assign_character(transaction: Transaction, command: commands.AssignCharacter) -> None:
    character = seat_views.character(transaction.before, transaction.seat, command.character)
    seat = (
        None
        if command.seat in ("", transaction.seat.id)
        else player_seat(transaction, command.seat)
    )
    transaction.table.owners[character.id] = seat.id if seat else ""
    if seat:
        welcome_back(transaction, seat)
    text = f"{seat.name if seat else 'Nobody'} plays {character.name}."
    transaction.tell(text, gm_only=character.id in transaction.hidden)


def remove_character(transaction: Transaction, command: commands.RemoveCharacter) -> None:
    builder = seat_views.builder(transaction.before, transaction.seat, command.character)
    if not builder.in_party and builder.file == transaction.game.characters.blank():
        transaction.put_in_reserve(command.character, None)  # Nothing is lost, so it is no news.
    elif not builder.in_party:
        transaction.mark(f"Delete {builder.sheet.name}")
        transaction.change_reserve(command.character, None)
        transaction.tell(
            f"{transaction.seat.name} deletes {builder.sheet.name}.", gm_only=transaction.gm
        )
    elif transaction.fighting and not transaction.gm:
        raise ForbiddenError("During a fight only the GM can remove a hero.")
    else:
        # Only the GM is offered the game's action, so a player borrows that seat for it.
        asker, transaction.seat = transaction.seat, transaction.table.seats[GM_SEAT]
        act(transaction, commands.Act(action="remove", fighter=command.character))
        transaction.seat = asker


def keep_leavers(transaction: Transaction) -> None:
    """Put in the reserve each hero that the command took out of the party."""
    before = transaction.before
    staying = transaction.ownership.members
    for hero in before.ownership.heroes:
        if hero.id not in staying:
            with suppress(FlowerpointError):  # A game may have allies without a file.
                file = before.game.get_character(before.state, hero.id)
                transaction.change_reserve(transaction.fresh_id(IN_RESERVE), file, hero.id)


def require_game(transaction: Transaction, file: Doc, source: str) -> None:
    game, _ = written_for(file, source)
    if game != transaction.table.game:
        here = GAMES[transaction.table.game].name
        raise InputError(f"{source}: is for {GAMES[game].name}, and this table plays {here}.")


def _to_reserve(transaction: Transaction, file: Doc) -> str:
    at_most(len(transaction.table.reserve) + 1, limits.RESERVE, "characters in the wings")
    transaction.created = transaction.fresh_id(IN_RESERVE)
    transaction.put_in_reserve(transaction.created, file)
    transaction.table.owners[transaction.created] = "" if transaction.gm else transaction.seat.id
    return transaction.created


def _enter(transaction: Transaction, character: str) -> None:
    file = transaction.table.reserve[character]
    trial = transaction.game.copy(transaction.state)
    transaction.created = transaction.game.put_character(trial, deepcopy(file))
    name = next(
        member.name for member in transaction.game.roster(trial) if member.id == transaction.created
    )
    transaction.mark(f"{name} joins the party")
    transaction.change_reserve(character, None, transaction.created)
    transaction.world.controls.pop(transaction.created, None)
    transaction.edit(edits.of_character(file, ""), "")
    transaction.tell(f"{name} joins the party.")
    _tell_exceptions(transaction, name, file)
    transaction.settle()


def _tell_exceptions(transaction: Transaction, name: str, file: Doc) -> None:
    if not transaction.gm and (exceptions := _exceptions(transaction.game.characters.sheet(file))):
        transaction.tell(" ".join([f"{name} comes with exceptions to the rules.", *exceptions]))
    _tell_claims(transaction, name, file)


def _tell_claims(transaction: Transaction, name: str, file: Doc) -> None:
    if not transaction.gm and "unapproved" in file:
        figures = transaction.game.characters.sheet(file).figures
        for claim in claims.problems(file["unapproved"], figures["level"], figures["coins"]):
            transaction.tell(f"{name}: {claim}", gm_only=True)


def _exceptions(sheet: Sheet) -> Sequence[str]:
    """Each way in which a character departs from the rules and is not flagged for it."""
    return sheet.figures.get("exceptions") or (sheet.problems if sheet.allowed else ())
