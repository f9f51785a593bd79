"""What the table plays by: packs, options and the edition."""

from copy import deepcopy
from dataclasses import replace

from flowerpoint.games import GAMES
from flowerpoint.kernel.changes import merged
from flowerpoint.kernel.errors import ConflictError, RefusedError
from flowerpoint.kernel.forms import Field, read_values
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import fresh_id, unknown
from flowerpoint.kernel.packs import read_pack
from flowerpoint.table import bestiary, commands, limits, seat_views, unshown
from flowerpoint.table.handlers import keeping
from flowerpoint.table.loaded_table import game_for
from flowerpoint.table.model import Homebrew
from flowerpoint.table.story.forms import about_field
from flowerpoint.table.transaction import Transaction


def add_pack(transaction: Transaction, command: commands.AddPack) -> None:
    pack = read_pack(command.file, command.source)
    packs = transaction.world.packs
    new = Homebrew(pack.name, pack.as_doc(), command.source)
    if new.name == bestiary.KEPT and bestiary.is_secret(new.file):
        keeping.import_enemies(transaction, pack)
        return
    same = (id for id, kept in packs.items() if kept.name == pack.name)
    transaction.created = next(same, None) or fresh_id(pack.name, packs)
    old = packs.get(transaction.created, new)
    if command.ask_first and old.file != new.file:
        raise ConflictError(
            f"This table has a pack called {pack.name}, and all that is in it would go. Put this "
            "in its place? To keep both, first rename this one under Homebrew, on the home page.",
            ask_first=False,
        )
    packs[transaction.created] = new = replace(new, backstage=old.backstage)
    at_most(len(packs), limits.PACKS, "packs")
    change_rules(transaction, f"Add the pack {pack.name}", f"The pack {pack.name} is on.", new)


def switch_pack(transaction: Transaction, command: commands.SwitchPack) -> None:
    pack = transaction.world.packs[command.pack] = replace(
        _pack(transaction, command.pack), on=command.on
    )
    way = "on" if pack.on else "off"
    change_rules(transaction, f"Switch {pack.name} {way}", f"The pack {pack.name} is {way}.", pack)


def show_pack(transaction: Transaction, command: commands.ShowPack) -> None:
    pack = _pack(transaction, command.pack)
    if command.pack in unshown.packs_to_show(transaction.world):
        transaction.mark(f"Show the pack {pack.name}")
        transaction.world.packs[command.pack] = replace(pack, backstage=False)
        transaction.tell(f"The GM shows the pack {pack.name}.")


def remove_pack(transaction: Transaction, command: commands.RemovePack) -> None:
    pack = _pack(transaction, command.pack)
    del transaction.world.packs[command.pack]
    change_rules(
        transaction, f"Remove the pack {pack.name}", f"The pack {pack.name} is removed.", pack
    )


def configure(transaction: Transaction, command: commands.Configure) -> None:
    table = transaction.table
    title = Field("title", "The table's name", "text", table.title)
    given = {title.id: command.title} if command.title else {}
    table.title = merged([title], given, command.saw).get(title.id, table.title)
    fields = seat_views.rules(transaction.before, transaction.seat).options
    options = read_values(fields, merged(fields, command.options, command.saw))
    changed = [field for field in fields if options[field.id] != field.fallback()]
    if command.about is not None:
        was = about_field(transaction.world.about)
        about = was.read(merged([was], {was.id: command.about}, command.saw).get(was.id))
        if about != was.default and not changed:  # One command is one step for undo.
            transaction.mark("Introduce the adventure")
        transaction.world.about = about
    if changed:
        transaction.world.options = options
        labels = "; ".join(field.label for field in changed)
        change_rules(
            transaction, "Change the table's rulings", f"The GM changes a ruling: {labels}."
        )


def upgrade_table(transaction: Transaction, command: commands.UpgradeTable) -> None:
    transaction.between_fights("change the edition")
    edition = GAMES[transaction.table.game].edition(command.edition)
    if edition not in seat_views.rules(transaction.before, transaction.seat).editions:
        raise RefusedError(f"This table plays {transaction.world.edition}, and can only move on.")
    game = game_for(transaction.table.game, transaction.world, edition)
    transaction.world.edition = edition
    transaction.world.snapshot, changes = game.upgrade(deepcopy(transaction.world.snapshot))
    transaction.changes += changes
    for id, scene in transaction.world.scenes.items():
        if scene.fight:
            fight, changes = game.encounters.upgrade(deepcopy(scene.fight))
            transaction.world.scenes[id] = scene.changed(fight=fight)
            transaction.changes += (replace(r, label=f"{scene.title}: {r.label}") for r in changes)
    change_rules(
        transaction, f"Move to edition {edition}", f"The table moves to edition {edition}."
    )


def change_rules(
    transaction: Transaction, cause: str, news: str, pack: Homebrew | None = None
) -> None:
    """Play on under the packs, options and edition that the world now has."""
    if transaction.mid_step:
        # The step would be run again under other rules, and so rewrite what people have seen.
        raise RefusedError(
            "The rules cannot change while a roll or a move is under way. "
            "Finish this step first, at the table, and then try again."
        )
    transaction.mark(cause)
    transaction.reopen_game()
    transaction.tell(news, gm_only=pack is not None and unshown.is_secret(pack))
    transaction.settle()


def _pack(transaction: Transaction, id: str) -> Homebrew:
    if id not in transaction.world.packs:
        raise unknown("pack", id, transaction.world.packs)
    return transaction.world.packs[id]
