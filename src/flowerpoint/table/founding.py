"""New tables: empty, from a bundled example, or from an exported campaign."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import NamedTuple

from flowerpoint.games import GAMES, examples, open_game, written_for
from flowerpoint.kernel import limits as sizes
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import FlowerpointError, InputError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.names import match
from flowerpoint.kernel.text import one_line
from flowerpoint.table import exports, limits, log, seeing
from flowerpoint.table.model import (
    ENEMIES,
    GM_SEAT,
    INVITATION,
    TV_SEAT,
    Control,
    Entry,
    Role,
    Seat,
    Table,
    World,
)
from flowerpoint.table.running import Runner
from flowerpoint.table.sitting import Sitting, game_for, sitting_of

_FIRST_SEATS: tuple[tuple[str, str, Role], ...] = (
    (GM_SEAT, "GM", "gm"),
    (INVITATION, "The invitation", "guest"),
    (TV_SEAT, "The TV", "tv"),
)


class Founded(NamedTuple):
    table: Table
    history: Sequence[Sequence[Entry]]
    """The log so far: the lines of each `seq`, from 1."""


def new_table(game: str, title: str, edition: str, chance: Random) -> Founded:
    opened = open_game(game, edition)
    world = World(opened.edition, opened.save(opened.new_state()))
    table = Table(opened.id, title or f"Our {GAMES[game].name} table", world, {})
    return _found(table, [], "The table is set.", chance)[0]


def from_example(name: str, title: str, edition: str, chance: Random) -> Founded:
    """With the fight already started. In a tutorial, bots play the enemies."""
    name = match("example", name, examples())
    doc = deepcopy(examples()[name])
    written = open_game(*written_for(doc, name))
    game = open_game(written.id, edition or written.edition)
    fight = written.encounters.read(doc, name)
    if game is not written:
        fight = game.encounters.upgrade(fight).doc
    state = game.new_state()
    game.encounters.stage(state, deepcopy(fight))
    game.encounters.start(state)
    world = World(game.edition, game.save(state), fights={name: fight})
    tutorial = name == GAMES[game.id].tutorial
    if tutorial:
        world.controls[ENEMIES] = Control(bot=next(iter(game.bot_styles)))
    table = Table(game.id, title or seeing.fight_title(fight), world, {}, tutorial=tutorial)
    return _found(table, [], fight.get("about") or "The table is set.", chance)[0]


def from_export(data: bytes, source: str, chance: Random) -> Founded:
    """Everybody gets new links, and claims their character again."""
    saved, history, broken = exports.read_export(data, source)
    table = replace(saved, owners={}, past=[], future=[])
    try:
        table.game = GAMES[table.game].id
        table.world.edition = GAMES[table.game].edition(table.world.edition)
        _check_sizes(table)
        founded, sitting = _found(
            table, history, "The campaign is imported.", chance, imported=True
        )
        if sitting.fault and not broken:
            raise InputError("its fight is damaged, and cannot be played on.")
        _check_files(sitting)
    except FlowerpointError as error:
        raise InputError(f"{source}: {error}") from None
    except Exception as error:
        raise InputError(f"{source}: its table is damaged ({type(error).__name__}).") from None
    return founded


def _found(
    table: Table,
    history: Sequence[Sequence[Entry]],
    news: str,
    chance: Random,
    *,
    imported: bool = False,
) -> tuple[Founded, Sitting]:
    table.title = one_line(table.title)
    sizes.at_most(len(table.title), sizes.NAME, "characters in a title")
    table.seats = {
        id: Seat(id, name, role, f"{chance.getrandbits(64):x}") for id, name, role in _FIRST_SEATS
    }
    table.seq = table.opened = len(history) + 1
    table.world.cause, table.world.made, table.world.shifts = "", 0, []
    runner = Runner(table, game_for(table.game, table.world), RandomDice(chance.getrandbits(128)))
    runner.lenient = imported  # An exported step may be a broken one.
    runner.settle()
    sitting = sitting_of(runner)
    entries = log.entries_of(sitting, [Event("table", news), *runner.events])
    return Founded(table, [*history, entries]), sitting


def _check_sizes(table: Table) -> None:
    world = table.world
    # Retiring a hero and undoing a deletion are never refused, so they can overfill the wings.
    room = limits.WINGS + sizes.FIGHTERS + limits.UNDO_STEPS
    sizes.at_most(len(table.wings), room, "characters in the wings")
    sizes.at_most(len(table.notes), limits.NOTES, "notes")
    sizes.at_most(len(world.fights), limits.PREPARED_FIGHTS, "prepared fights")
    sizes.at_most(len(world.packs), limits.PACKS, "packs")
    sizes.at_most(len(world.tasks), limits.OPEN_ACTIONS, "open actions")
    taped = sum(map(len, world.tape.edits.values()))
    sizes.at_most(taped, limits.EDITS_PER_STEP, "changes in one step")


def _check_files(sitting: Sitting) -> None:
    """Whatever would stop the table from being shown stops it from being imported."""
    table = sitting.table
    sizes.at_most(len(sitting.cast.members), sizes.FIGHTERS, "fighters")
    table.wings = {
        f"_{number}": seeing.game_of_file(sitting, file).characters.read(file, "wings")
        for number, file in enumerate(table.wings.values())
    }
    for id in (*table.world.fights, *table.world.packs, *table.notes, *sitting.cast.members):
        if not id or id.strip("abcdefghijklmnopqrstuvwxyz0123456789-"):
            raise InputError("an id may hold only small letters, digits and hyphens.")
    if seeing.view(sitting, table.seats[GM_SEAT]).fault != sitting.fault:
        raise InputError("its table cannot be shown.")
