"""What the table plays by: packs, options and the edition."""

from copy import deepcopy
from dataclasses import replace

from flowerpoint.games import GAMES
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import fresh_id, unknown
from flowerpoint.kernel.packs import read_pack
from flowerpoint.table import commands, limits, seeing
from flowerpoint.table.model import Homebrew, fight_title
from flowerpoint.table.sitting import game_for
from flowerpoint.table.work import Work


def add_pack(work: Work, command: commands.AddPack) -> None:
    pack = read_pack(command.file, command.source)
    packs = work.world.packs
    same = (id for id, kept in packs.items() if kept.name == pack.name)
    work.created = next(same, None) or fresh_id(pack.name, packs)
    packs[work.created] = Homebrew(pack.name, pack.as_doc(), command.source)
    at_most(len(packs), limits.PACKS, "packs")
    _change_rules(work, f"Add the pack {pack.name}", f"The pack {pack.name} is on.")


def switch_pack(work: Work, command: commands.SwitchPack) -> None:
    pack = work.world.packs[command.pack] = replace(_pack(work, command.pack), on=command.on)
    way = "on" if pack.on else "off"
    _change_rules(work, f"Switch {pack.name} {way}", f"The pack {pack.name} is {way}.")


def remove_pack(work: Work, command: commands.RemovePack) -> None:
    name = _pack(work, command.pack).name
    del work.world.packs[command.pack]
    _change_rules(work, f"Remove the pack {name}", f"The pack {name} is removed.")


def configure(work: Work, command: commands.Configure) -> None:
    work.table.title = command.title or work.table.title
    fields = seeing.rules(work.before, work.seat).options
    options = read_values(fields, command.options)
    if changed := [field for field in fields if options[field.id] != field.fallback()]:
        work.world.options = options
        labels = "; ".join(field.label for field in changed)
        _change_rules(work, "Change the table's rulings", f"The GM changes a ruling: {labels}.")


def upgrade_table(work: Work, command: commands.UpgradeTable) -> None:
    work.between_fights("change the edition")
    edition = GAMES[work.table.game].edition(command.edition)
    if edition not in seeing.rules(work.before, work.seat).editions:
        raise RefusedError(f"This table plays {work.world.edition}, and can only move on.")
    game = game_for(work.table.game, work.world, edition)
    work.world.edition = edition
    work.world.snapshot, changes = game.upgrade(deepcopy(work.world.snapshot))
    work.changes += changes
    for id, fight in work.world.fights.items():
        work.world.fights[id], changes = game.encounters.upgrade(deepcopy(fight))
        title = fight_title(fight)
        work.changes += (replace(row, label=f"{title}: {row.label}") for row in changes)
    _change_rules(work, f"Move to edition {edition}", f"The table moves to edition {edition}.")


def _change_rules(work: Work, cause: str, news: str) -> None:
    if work.mid_step:
        # The step would be run again under other rules, and so rewrite what people have seen.
        raise RefusedError("Finish this step first, or stop it here.")
    work.mark(cause)
    work.reopen_game()
    work.tell(news)
    work.settle()


def _pack(work: Work, id: str) -> Homebrew:
    if id not in work.world.packs:
        raise unknown("pack", id, work.world.packs)
    return work.world.packs[id]
