"""Preparing, staging and starting fights."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from flowerpoint.games import GAMES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import RefusedError
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.game import Tuning
from flowerpoint.kernel.text import listed
from flowerpoint.table import commands, edits
from flowerpoint.table.handlers.backstage import add_scene, delete_scene, revise_scene
from flowerpoint.table.handlers.party import require_game
from flowerpoint.table.model import ENEMIES, LogLine
from flowerpoint.table.story.model import PreparedScene, fight_title
from flowerpoint.table.transaction import Transaction


def start_fight(transaction: Transaction, command: commands.StartFight) -> None:
    state = transaction.between_fights("start the next")
    if lesson := _lost_lesson(transaction):
        state = transaction.game.new_state()
        transaction.game.encounters.stage(state, deepcopy(lesson))
    transaction.game.encounters.start(state)
    props = transaction.game.props(state)
    transaction.game.set_props(state, replace(props, despite_enemies=()))
    transaction.mark("Start the fight")
    transaction.begin_from(state)
    transaction.settle()


def _lost_lesson(transaction: Transaction) -> Doc | None:
    """A Learn table's own fight, if it was not won. It starts again as it first did."""
    table, outcome = transaction.table, transaction.game.outcome(transaction.state)
    if not (table.tutorial and outcome and outcome.winner != "heroes"):
        return None
    scene = table.world.scenes.get(GAMES[table.game].tutorial)
    lesson = (scene and scene.fight) or {}
    # Heroes who have been brought since must not be lost.
    party = {hero.name for hero in transaction.before.ownership.heroes}
    return lesson if party == {hero.get("name") for hero in lesson.get("heroes", ())} else None


def stage_fight(transaction: Transaction, command: commands.StageFight) -> None:
    if command.join:
        _send_in(transaction, transaction.before.prepared(command.fight))
        return
    state = transaction.between_fights("stage the next")
    fight = transaction.before.prepared(command.fight)
    transaction.mark(f"Stage {fight_title(fight)}")
    transaction.world.fight_staged |= command.fight == transaction.world.present
    transaction.tell(f"The enemies of {fight_title(fight)} are on stage.", gm_only=True)
    put_on_stage(transaction, state, fight)
    if command.fight == transaction.world.present:  # Any other is staged as preparation.
        _announce_enemies(transaction)


def _announce_enemies(transaction: Transaction) -> None:
    roster = transaction.game.roster(transaction.state)
    if seen := [each.name for each in roster if each.side == "enemies" and not each.hidden]:
        news = Event("table", f"{listed(seen)} appear{'s' * (len(seen) == 1)}.")
        transaction.said.append(LogLine(transaction.table.seq, news))  # Events would be screened.


def _send_in(transaction: Transaction, fight: Doc) -> None:
    if not transaction.fighting:
        raise RefusedError("There is no fight for them to join. Put them on stage instead.")
    game, fight = transaction.game, fight | {"heroes": []}
    transaction.mark(f"Send in the enemies of {fight_title(fight)}")
    trial = game.copy(transaction.state)
    events = edits.send_in(game, trial, deepcopy(fight))
    hidden = {member.id for member in game.roster(trial) if member.hidden}
    transaction.events += (
        replace(e, audience=GM_ONLY) if e.target in hidden else e for e in events
    )
    transaction.edit(edits.of_arrivals(fight), "")
    transaction.settle()


def put_on_stage(transaction: Transaction, state: Any, fight: Doc) -> None:
    """Replace the enemies in `state` with a fight's, and play on from there."""
    fight = deepcopy(fight)
    if heroes := {hero.id for hero in transaction.before.ownership.heroes}:
        fight["heroes"] = []  # A file's own heroes come only to a table without a party.
    transaction.game.encounters.stage(state, fight)
    kept = {*heroes, ENEMIES}
    transaction.world.controls = {
        who: c for who, c in transaction.world.controls.items() if who in kept
    }
    transaction.begin_from(state)
    transaction.settle()


def prepare_fight(transaction: Transaction, command: commands.PrepareFight) -> None:
    encounters = transaction.game.encounters
    if command.file is not None:
        require_game(transaction, command.file, command.source)
        game = transaction.before.game_of(command.file)
        fight = game.encounters.read(command.file, command.source)
        if game.edition != transaction.game.edition:
            fight, changes = encounters.upgrade(fight)
            for change in changes:
                transaction.tell(f"{change.label}: {change.value}", gm_only=True)
    elif any(member.side == "enemies" for member in transaction.before.ownership.members.values()):
        fight = encounters.capture(transaction.state, command.title)
    else:
        raise RefusedError("Put some enemies on the stage first.")
    title = command.title or fight_title(fight)
    transaction.mark(f"Prepare {title}")
    add_scene(transaction, PreparedScene.of_fight(fight | {"title": title}))


def delete_fight(transaction: Transaction, command: commands.DeleteFight) -> None:
    fight = transaction.before.prepared(command.fight)
    scene = transaction.world.scenes[command.fight]
    if scene == PreparedScene.of_fight(fight):
        delete_scene(transaction, commands.DeleteScene(scene=command.fight))
    else:
        revise_scene(transaction, command.fight, scene.changed(fight=None, fight_waits=False))


def tune(transaction: Transaction, command: commands.Tune) -> None:
    tuning = Tuning(command.extra, command.hp, command.damage)
    if command.fight:
        _tune_prepared(transaction, command.fight, tuning)
        return
    state = transaction.between_fights("change the enemies")
    changes = transaction.game.encounters.tune(state, tuning)
    transaction.mark("Adjust the enemies")
    transaction.begin_from(state)
    for change in changes:
        transaction.tell(change, gm_only=True)
    transaction.settle()


def _tune_prepared(transaction: Transaction, id: str, tuning: Tuning) -> None:
    fight = transaction.before.prepared(id)
    title, encounters = fight_title(fight), transaction.game.encounters
    state = transaction.game.new_state()
    encounters.stage(state, deepcopy(fight))
    changes = encounters.tune(state, tuning)
    transaction.mark(f"Adjust {title}")
    kept = {name: fight[name] for name in ("about", "heroes") if name in fight}
    scenes = transaction.world.scenes
    scenes[id] = scenes[id].changed(fight=encounters.capture(state, title) | kept)
    for change in changes:
        transaction.tell(f"{title}: {change}", gm_only=True)
