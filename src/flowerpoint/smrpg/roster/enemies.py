"""Bringing enemies onto the stage, and taking them off."""

from dataclasses import dataclass, field, replace

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import new_names
from flowerpoint.kernel.game import rested
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import key
from flowerpoint.smrpg.builds.kit import named_bag
from flowerpoint.smrpg.combat.statuses import afflict
from flowerpoint.smrpg.schema.character_file import Condition
from flowerpoint.smrpg.schema.entries import Enemy
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.state.condition import condition_of, put_in_condition
from flowerpoint.smrpg.state.fighters import character_file, enlist
from flowerpoint.smrpg.state.model import Affliction, Fighter, State


@dataclass(slots=True)
class Placement:
    """An enemy's entry or a character's file, and how it comes onto the stage."""

    file: Doc = field(default_factory=dict)
    count: int = 1
    engagement: str = ""
    hidden: bool = False
    statuses: list[Affliction] = field(default_factory=list)
    hp_left: int | None = None
    benched: bool = False
    known: bool = False
    condition: Condition | None = None
    """The rest of its condition, besides `statuses` and `hp_left`."""


def enemy_file(fields: Doc, source: str) -> Doc:
    """The standard form of an enemy's entry, which stands alone if its pack is switched off."""
    return file_of(validate(Enemy, fields | {"id": "enemy"}, source))


def file_of(enemy: Enemy) -> Doc:
    """An enemy's entry as a fighter's file. On the stage its id means nothing, so all share one."""
    return enemy.model_dump(mode="json", exclude_defaults=True) | {"id": "enemy"}


def bring_on(rules: Rulebook, state: State, placed: Placement) -> list[Fighter]:
    others, arrivals = state.on_stage(), []
    limits.at_most(len(others) + placed.count, limits.FIGHTERS, "fighters")
    kind = placed.file.get("name") or "Rival"
    for name in new_names(kind, placed.count, others, hidden=placed.hidden):
        fighter = enlist(rules, state, placed.file, "enemies", name, hidden=placed.hidden)
        fighter.engagement = engagement_named(state, placed.engagement) or fighter.engagement
        fighter.away, fighter.known = "benched" if placed.benched else "", placed.known
        if placed.condition:
            put_in_condition(state, fighter, placed.condition)
        wound(fighter, placed)
        arrivals.append(fighter)
    return arrivals


def wound(fighter: Fighter, placed: Placement) -> None:
    """Give a fighter who is unhurt the HP and the statuses that its line or table has."""
    fighter.hp = min(fighter.hp, placed.hp_left or fighter.hp)
    for status in placed.statuses:
        afflict(fighter.build.rules, fighter, status)


def as_placed(enemy: Fighter, *, fresh: bool) -> Placement:
    """The placement that brings this enemy on again: as it is, or `fresh`."""
    file, build = enemy.file, enemy.build
    if not fresh and build.kit:
        file = rested(character_file(enemy))
    elif not fresh and enemy.bag != build.starting_bag:
        file = enemy_file(file | {"items": named_bag(build.shelf, enemy.bag)}, enemy.name)
    placed = Placement(file, 1, enemy.engagement, enemy.hidden, benched=enemy.away == "benched")
    if not fresh:
        rest = condition_of(enemy).model_copy(update={"hp_lost": 0, "statuses": ()})
        placed.statuses = [replace(status, fresh=False, by="") for status in enemy.statuses]
        placed.hp_left = enemy.hp if 0 < enemy.hp < build.max_hp else None
        placed.known, placed.condition = enemy.known, rest if rest.as_doc() else None
    return placed


def engagement_named(state: State, name: str) -> str:
    """The engagement that `name` spells, or a new one."""
    known = (fighter.engagement for fighter in state.fighters.values())
    return next((engagement for engagement in known if key(engagement) == key(name)), name)


def clear_stage(state: State) -> None:
    state.fighters = {id: f for id, f in state.fighters.items() if f.side == "heroes"}
    state.title, state.screened, state.surprise, state.outcome = "", (), None, None
    state.left_out, state.script = (), None


def clear_fallen(state: State) -> None:
    """The enemies who fell or fled in the last fight leave, and so do the screens they empty."""
    # A fight that was won some other way leaves enemies standing, who are beaten all the same.
    routed = state.script.cast if state.script and state.script.won else ()
    fallen = [
        enemy
        for enemy in state.side("enemies")
        if enemy.hp == 0
        or enemy.away == "fled"
        or (enemy.id in routed and not (enemy.hidden or enemy.away))
    ]
    if state.script and not any(e.standing and e not in fallen for e in state.side("enemies")):
        state.script = None
    state.fighters = {id: f for id, f in state.fighters.items() if f not in fallen}
    # A screen that outlived its last enemy in sight would betray a hidden one.
    in_sight = {fighter.engagement for fighter in state.on_stage() if not fighter.hidden}
    emptied = {enemy.engagement for enemy in fallen if not enemy.hidden} - in_sight
    state.screened = tuple(name for name in state.screened if name not in emptied)


def dismiss(state: State, fighter: Fighter) -> None:
    """Take a fighter off the stage. In a fight it is only marked, as an open step may hold it."""
    fighter.away = "gone"
    if state.script:
        state.script.strike_off(fighter.id)
    if not state.fight:
        del state.fighters[fighter.id]
