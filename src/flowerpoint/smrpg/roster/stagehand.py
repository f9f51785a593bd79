"""Super Mario RPG's part in a boss fight: reading, bringing on and transforming its enemies."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import Arrival, Tuned, Written
from flowerpoint.kernel.bosses.script import Foes, Form, Script
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import new_names
from flowerpoint.kernel.play import Play
from flowerpoint.smrpg.builds.compiler import build_of
from flowerpoint.smrpg.combat import health
from flowerpoint.smrpg.roster.enemies import Placement, bring_on, wound
from flowerpoint.smrpg.roster.enemy_table import checked, placements
from flowerpoint.smrpg.schema.character_file import is_character
from flowerpoint.smrpg.schema.rulebook import Rulebook
from flowerpoint.smrpg.state.battle import Battle
from flowerpoint.smrpg.state.cast import foes_of
from flowerpoint.smrpg.state.fighters import add_effect, refile, set_maximum
from flowerpoint.smrpg.state.model import Fighter


@dataclass(slots=True)
class MarioStagehand:
    """The kernel's `Stagehand`, which says what each method does."""

    battle: Battle

    @property
    def play(self) -> Play:
        return self.battle.play

    @property
    def script(self) -> Script | None:
        return self.battle.state.script

    @script.setter
    def script(self, script: Script) -> None:
        self.battle.state.script = script

    @property
    def round(self) -> int:
        return fight.round if (fight := self.battle.state.fight) else 0

    def foes(self) -> Foes:
        return foes_of(self.battle.state)

    def read(self, entry: Written) -> Sequence[Arrival]:
        return arrivals(self.battle.rules, entry)

    def read_strictly(self, entry: Written) -> Sequence[Arrival]:
        return arrivals(self.battle.rules, entry, strictly=True)

    def enter(self, entry: Written, tuned: Tuned) -> None:
        rules, state = self.battle.rules, self.battle.state
        for placed in _placed(rules, json.dumps(entry)):
            for enemy in bring_on(rules, state, placed):
                tune_enemy(enemy, tuned.hp, tuned.damage)
                arrives = "lies in wait" if enemy.hidden else "arrives"
                self.battle.say("enter", f"{enemy.name} {arrives}.", None, enemy)

    def transform(self, fighter: str, entry: Written, tuned: Tuned) -> Form:
        battle, enemy = self.battle, self.battle.state.fighters[fighter]
        placed, was = _placed(battle.rules, json.dumps(entry))[0], enemy.build
        health.drop_effects(battle, enemy)
        same = {"look": was.look} | ({"picture": enemy.picture} if enemy.picture else {})
        looks_new = is_character(placed.file) or "look" in placed.file
        refile(enemy, placed.file if looks_new else same | placed.file)
        others = [other for other in battle.state.on_stage() if other is not enemy]
        (enemy.name,) = new_names(
            arrival_of(battle.rules, placed).name, 1, others, hidden=enemy.hidden
        )
        enemy.hp, enemy.fp = enemy.build.max_hp, enemy.build.max_fp
        enemy.bag, enemy.used, enemy.statuses = enemy.build.starting_bag, {}, ()
        enemy.known, enemy.lost = placed.known, None
        wound(enemy, placed)
        tune_enemy(enemy, tuned.hp, tuned.damage)
        return Form(fighter, was.rank, was.level)

    def knock_out(self, fighter: str) -> None:
        health.check_ko(self.battle, self.battle.state.fighters[fighter])


def tune_enemy(enemy: Fighter, hp: int, damage: int) -> None:
    """Scale an enemy's HP to a percentage, and add to its damage."""
    before = enemy.build.max_hp
    if (after := max(1, min(limits.NUMBER, round(before * hp / 100)))) != before:
        set_maximum(enemy, "hp", after)
    if damage and not enemy.build.is_object:
        add_effect(enemy, {"damage": damage})


def files_in(rules: Rulebook, entry: Written) -> list[Doc]:
    """The enemies' entries and the characters' files in a line or a table."""
    return [placed.file for placed in _placed(rules, json.dumps(entry))]


def arrival_of(rules: Rulebook, placed: Placement) -> Arrival:
    name = placed.file.get("name") or "Rival"
    return Arrival(name, placed.count, build_of(rules, placed.file).is_object)


def arrivals(rules: Rulebook, entry: Written, *, strictly: bool = False) -> list[Arrival]:
    """Who a line or a table brings. `strictly`, it refuses a name that no pack supplies."""
    found = checked(rules, entry, _SOURCE) if strictly else _placed(rules, json.dumps(entry))
    return list(map(partial(arrival_of, rules), found))


_SOURCE = "the enemy"


@lru_cache(maxsize=256)
def _placed(rules: Rulebook, entry: str) -> list[Placement]:
    """An entry, given as JSON. It is cached, as the simulator sends in one wave many times."""
    return placements(rules, json.loads(entry), _SOURCE)
