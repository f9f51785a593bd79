"""From a stat block to fighters on the stage, and back."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import count

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import fresh_id
from flowerpoint.paper_story.combat.formation import join
from flowerpoint.paper_story.effects.kit import Carried, Kit
from flowerpoint.paper_story.effects.trait_lines import read_trait
from flowerpoint.paper_story.enemies.attacks import read_attack
from flowerpoint.paper_story.enemies.model import Enemy
from flowerpoint.paper_story.entries import Gear, Item, PowerUp, check_trait
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.state import Fighter, Height, Move, State, Status
from flowerpoint.paper_story.techniques.compiler import compile_ladder

_NOT_IN_A_BLOCK = {"id", "name", "aliases", "summary", "count", "hidden"}
_HEIGHTS: dict[str, Height] = {"fly": "flying", "elevation": "elevated", "hover": "hover"}


def check_enemy(rulebook: Rulebook, enemy: Enemy) -> None:
    """Raise InputError if it has a trait or an attack that cannot be read."""
    try:
        for trait in enemy.traits:
            where = trait
            check_trait(rulebook.library, trait)
        for attack in map(read_attack, enemy.attacks):
            where = attack.name
            compile_ladder(rulebook, attack.traits, enemy.power)
    except InputError as error:
        raise type(error)(f"{enemy.name}: {where}: {error}") from None


def fighters_of(
    rulebook: Rulebook, enemy: Enemy, others: Collection[Fighter] = ()
) -> list[Fighter]:
    """`enemy.count` fighters, with names and ids that none of `others` has."""
    check_enemy(rulebook, enemy)
    ids = {other.id for other in others}
    # A name must not give away a hidden namesake.
    seen = (other for other in others if not other.gone and (enemy.hidden or not other.hidden))
    names = _names(enemy, {other.name for other in seen})
    fighters = []
    for _ in range(enemy.count):
        name = next(names)
        fighter = Fighter(fresh_id(name, ids), name, "enemies", hp=enemy.hp, fp=enemy.fp)
        describe(rulebook, fighter, enemy)
        ids.add(fighter.id)
        fighters.append(fighter)
    return fighters


def add_enemy(rulebook: Rulebook, state: State, enemy: Enemy, group: str = "") -> list[Fighter]:
    present = sum(not fighter.gone for fighter in state.fighters.values())
    limits.at_most(present + enemy.count, limits.FIGHTERS, "fighters")
    fighters = fighters_of(rulebook, enemy, state.fighters.values())
    for fighter in fighters:
        join(state, fighter, group)
    return fighters


def describe(rulebook: Rulebook, fighter: Fighter, enemy: Enemy) -> None:
    """Give a fighter this stat block. The damage that it has taken stays."""
    unhurt = fighter.hp >= fighter.max_hp
    fighter.hp = enemy.hp if unhurt else min(fighter.hp, enemy.hp)
    fighter.max_hp, fighter.max_fp, fighter.max_sp = enemy.hp, enemy.fp, 0
    fighter.look, fighter.level, fighter.hidden = enemy.look, enemy.level, enemy.hidden
    fighter.power, fighter.defense, fighter.grade = enemy.power, enemy.defense, enemy.grade
    fighter.difficulty, fighter.resolve = enemy.difficulty, enemy.resolve
    fighter.coins = enemy.coins
    fighter.block = enemy.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_IN_A_BLOCK)
    fighter.moves = _moves(enemy.attacks)
    loot = tuple(_carried(rulebook, name) for name in enemy.loot)
    fighter.kit = Kit(traits=enemy.traits, inventory=loot)
    heights = (_HEIGHTS.get(read_trait(trait).id) for trait in enemy.traits)
    fighter.height = next(filter(None, heights), "ground")
    fighter.statuses = [s for s in fighter.statuses if not (s.held and s.id == "hustled")]
    if enemy.actions > 1:
        fighter.statuses.append(Status("hustled", enemy.actions - 1, held=True))


def block_of(fighter: Fighter) -> Enemy:
    """An enemy's stat block, with the numbers that the GM has changed since it was staged."""
    now = {"hp": fighter.max_hp, "fp": fighter.max_fp, "defense": fighter.defense}
    now |= {"power": fighter.power, "hidden": fighter.hidden}
    named = {"id": fighter.id, "name": fighter.name}
    return validate(Enemy, {**(fighter.block or {}), **now, **named}, fighter.name)


def kind_of(fighter: Fighter) -> str:
    """Its name without the number that tells it from its like."""
    return re.sub(r" \d+$", "", fighter.name)


def _names(enemy: Enemy, taken: set[str]) -> Iterator[str]:
    stem = enemy.name[: limits.NAME - 3]
    if enemy.count == 1 and enemy.name not in taken and f"{stem} 1" not in taken:
        yield enemy.name
    first = 2 if enemy.name in taken else 1
    yield from (name for number in count(first) if (name := f"{stem} {number}") not in taken)


@lru_cache(maxsize=256)
def _moves(attacks: tuple[str, ...]) -> tuple[Move, ...]:
    moves: dict[str, Move] = {}
    for attack in map(read_attack, attacks):
        name = fresh_id(attack.name, moves)
        moves[name] = Move(name, attack.name, attack.traits, grade=attack.grade)
    return tuple(moves.values())


def _carried(rulebook: Rulebook, name: str) -> Carried:
    """Loot that no list has is a keepsake."""
    library = rulebook.library
    if item := library.of(Item).find(name):
        return Carried("items", item.id)
    if power_up := library.of(PowerUp).find(name):
        return Carried("power-ups", power_up.id)
    if gear := library.of(Gear).find(name):
        return Carried("gear", gear.id, stowed=True)
    return Carried("items", fresh_id(name, ()), name)
