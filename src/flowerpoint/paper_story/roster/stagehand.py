"""Paper Story's part in a boss fight: reading, bringing on and transforming its enemies."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import OBJECT, Arrival, Tuned, Written
from flowerpoint.kernel.bosses.script import Foes, Form, Script
from flowerpoint.kernel.enemy_names import new_names
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.game import Tuning
from flowerpoint.kernel.play import Play
from flowerpoint.paper_story.combat.health import knock_out
from flowerpoint.paper_story.combat.heights import set_down
from flowerpoint.paper_story.roster.condition import usual_height
from flowerpoint.paper_story.roster.enemies import (
    apply_block,
    bring_on,
    check_enemy,
    place,
    read_entry,
)
from flowerpoint.paper_story.schema.enemy import MOST_POWER, Enemy
from flowerpoint.paper_story.schema.enemy_attack import read_attack
from flowerpoint.paper_story.schema.enemy_line import write_block
from flowerpoint.paper_story.schema.fight_file import Placing, split_placing
from flowerpoint.paper_story.schema.kit import Kit
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.cast import foes_of
from flowerpoint.paper_story.state.hiding import renumber_hidden_namesake, still_there
from flowerpoint.paper_story.state.memory import ThisFight, UntilRest


@dataclass(slots=True)
class PaperStagehand:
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
        return self.battle.fight.round

    def foes(self) -> Foes:
        return foes_of(self.battle.state)

    def read(self, entry: Written) -> Sequence[Arrival]:
        return arrivals(self.battle.rulebook, entry)

    def read_strictly(self, entry: Written) -> Sequence[Arrival]:
        return arrivals(self.battle.rulebook, entry, strictly=True)

    def enter(self, entry: Written, tuned: Tuned) -> None:
        rulebook, state, fight = self.battle.rulebook, self.battle.state, self.battle.fight
        enemies, placing = _read(rulebook, json.dumps(entry), tuned)
        for enemy in enemies:
            block = write_block(enemy, look=False) if self.battle.watching else ""
            for new in bring_on(rulebook, state, enemy):
                place(rulebook, state, new, placing)
                if fight.defended:  # The heroes could not answer an attack in this round.
                    fight.acted.append(new.id)
                self.play.emit(Event("enter", f"{new.name} enters.", target=new.id, secret=block))

    def transform(self, fighter: str, entry: Written, tuned: Tuned) -> Form:
        battle, enemy = self.battle, self.battle[fighter]
        (block, *_), placing = _read(battle.rulebook, json.dumps(entry), tuned)
        was = Form(fighter, (enemy.block or {}).get("rank", "grunt"), enemy.level)
        coins, carried, look, picture = enemy.coins, enemy.kit, enemy.look, enemy.picture
        set_down(battle, enemy)
        enemy.ko = enemy.helpless = False
        enemy.block = enemy.counter = enemy.defending = None
        enemy.hp, enemy.fp, enemy.exhausted = enemy.max_hp, enemy.max_fp, 0
        enemy.statuses, enemy.drips, enemy.cooldowns, enemy.kit = [], [], {}, Kit()
        enemy.this_fight = ThisFight(has_acted=enemy.this_fight.has_acted)
        enemy.until_rest = UntilRest()
        if "look" not in block.model_fields_set:
            block = block.model_copy(update={"look": look, "picture": block.picture or picture})
        apply_block(battle.rulebook, enemy, block)
        enemy.height = usual_height(enemy)
        place(battle.rulebook, battle.state, enemy, placing)
        # What the last form carried is still there to be won.
        enemy.coins = min(enemy.coins + coins, limits.NUMBER)
        loot = carried.inventory + enemy.kit.inventory
        badges = carried.spare_badges + enemy.kit.spare_badges
        enemy.kit = replace(enemy.kit, inventory=loot, spare_badges=badges)
        others = [other for other in still_there(battle.state) if other is not enemy]
        (enemy.name,) = new_names(block.name, 1, others, hidden=enemy.hidden)
        renumber_hidden_namesake(battle.state, enemy)
        return was

    def knock_out(self, fighter: str) -> None:
        knock_out(self.battle, self.battle[fighter])


def blocks_in(rulebook: Rulebook, entry: Written) -> list[Enemy]:
    """The stat blocks in a line or a table."""
    return _read(rulebook, json.dumps(entry), _AS_WRITTEN)[0]


def arrival_of(enemy: Enemy) -> Arrival:
    return Arrival(enemy.name, enemy.count, enemy.rank == OBJECT)


def arrivals(rulebook: Rulebook, entry: Written, *, strictly: bool = False) -> list[Arrival]:
    """Who a line or a table brings. `strictly`, it refuses a name that no pack supplies."""
    enemies = blocks_in(rulebook, entry)
    for enemy in enemies if strictly else ():
        check_enemy(rulebook, enemy)
    return [*map(arrival_of, enemies)]


def tuned_block(enemy: Enemy, tuning: Tuning | Tuned) -> Enemy:
    """A stat block with its HP scaled, and its damage changed."""
    attacks, power = [read_attack(text) for text in enemy.attacks], enemy.power
    if tuning.damage:
        if any(attack.uses_power for attack in attacks):
            # A solid hit deals twice its Power, so half the change goes on Power.
            half = (abs(tuning.damage) + 1) // 2
            changed = power + half if tuning.damage > 0 else power - half
            power = min(max(min(1, power), changed), MOST_POWER)
        attacks = [attack.stronger(tuning.damage) for attack in attacks]
    hp = min(max(1, (enemy.hp * tuning.hp + 50) // 100), limits.NUMBER)
    return enemy.model_copy(update={"hp": hp, "power": power, "attacks": tuple(map(str, attacks))})


_AS_WRITTEN = Tuned.model_construct()


@lru_cache(maxsize=256)
def _read(rulebook: Rulebook, entry: str, tuned: Tuned) -> tuple[list[Enemy], Placing]:
    """An entry, given as JSON. It is cached, as the simulator sends in one wave many times."""
    block, placing = split_placing(json.loads(entry))
    return [tuned_block(enemy, tuned) for enemy in read_entry(rulebook, block)], placing
