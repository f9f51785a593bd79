"""Preparing, staging and starting fights."""

from copy import deepcopy

from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.game import Tuning
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.names import fresh_id
from flowerpoint.table import commands, limits
from flowerpoint.table.handlers.party import require_game
from flowerpoint.table.model import ENEMIES, fight_title
from flowerpoint.table.work import Work


def start_fight(work: Work, command: commands.StartFight) -> None:
    state = work.between_fights("start the next")
    work.game.encounters.start(state)
    work.mark("Start the fight")
    work.begin_from(state)
    work.settle()


def stage_fight(work: Work, command: commands.StageFight) -> None:
    state = work.between_fights("stage the next")
    fight = deepcopy(work.before.prepared(command.fight))
    if heroes := {hero.id for hero in work.before.cast.heroes}:
        fight["heroes"] = []  # A file's own heroes come only to a table without a party.
    work.game.encounters.stage(state, fight)
    work.mark(f"Stage {fight_title(fight)}")
    kept = {*heroes, ENEMIES}
    work.world.controls = {who: c for who, c in work.world.controls.items() if who in kept}
    work.begin_from(state)
    work.tell(f"{fight_title(fight)} is on the stage.", gm_only=True)
    work.settle()


def prepare_fight(work: Work, command: commands.PrepareFight) -> None:
    at_most(len(work.world.fights) + 1, limits.PREPARED_FIGHTS, "prepared fights")
    encounters = work.game.encounters
    if command.file is not None:
        require_game(work, command.file, command.source)
        game = work.before.game_of(command.file)
        fight = game.encounters.read(command.file, command.source)
        if game.edition != work.game.edition:
            fight, changes = encounters.upgrade(fight)
            for change in changes:
                work.tell(f"{change.label}: {change.value}", gm_only=True)
    elif any(member.side == "enemies" for member in work.before.cast.members.values()):
        fight = encounters.capture(work.state, command.title)
    else:
        raise RefusedError("Put some enemies on the stage first.")
    title = command.title or fight_title(fight)
    work.mark(f"Prepare {title}")
    work.created = fresh_id(title, work.world.fights)
    work.world.fights[work.created] = fight | {"title": title}


def delete_fight(work: Work, command: commands.DeleteFight) -> None:
    work.mark(f"Delete {fight_title(work.before.prepared(command.fight))}")
    del work.world.fights[command.fight]


def tune(work: Work, command: commands.Tune) -> None:
    tuning = Tuning(command.extra, command.hp, command.damage)
    if command.fight:
        _tune_prepared(work, command.fight, tuning)
        return
    state = work.between_fights("change the enemies")
    changes = work.game.encounters.tune(state, tuning)
    work.mark("Adjust the enemies")
    work.begin_from(state)
    for change in changes:
        work.tell(change, gm_only=True)
    work.settle()


def _tune_prepared(work: Work, id: str, tuning: Tuning) -> None:
    fight = work.before.prepared(id)
    title, encounters = fight_title(fight), work.game.encounters
    state = work.game.new_state()
    encounters.stage(state, deepcopy(fight))
    changes = encounters.tune(state, tuning)
    work.mark(f"Adjust {title}")
    kept = {name: fight[name] for name in ("about", "heroes") if name in fight}
    work.world.fights[id] = encounters.capture(state, title) | kept
    for change in changes:
        work.tell(f"{title}: {change}", gm_only=True)
