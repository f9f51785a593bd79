"""From a stat block to fighters on the stage, and back."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from flowerpoint.kernel import limits
from flowerpoint.kernel.bosses.plan import OBJECT
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.enemy_names import hidden_id, new_names, without_number
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import fresh_id
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.dice.grades import EXCELLENT, SKILLS, STATS
from flowerpoint.paper_story.roster.belongings import entry_named, fresh
from flowerpoint.paper_story.roster.condition import put_in_condition, usual_height
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_attack import read_attack
from flowerpoint.paper_story.schema.enemy_line import read_enemies, read_table, write_block
from flowerpoint.paper_story.schema.entries import Badge, Gear, check_trait
from flowerpoint.paper_story.schema.fight_file import Placing
from flowerpoint.paper_story.schema.kit import Carried, Kit
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.belongings import name_of
from flowerpoint.paper_story.state.formation import join, leave
from flowerpoint.paper_story.state.hiding import renumber_hidden_namesake, still_there
from flowerpoint.paper_story.state.model import Fighter, Move, State, Status
from flowerpoint.paper_story.techniques.ladder.supplied import supplied

_NOT_IN_A_BLOCK = {"id", "name", "aliases", "summary", "count", "hidden"}


def check_enemy(rulebook: Rulebook, enemy: Enemy, before: Enemy | None = None) -> None:
    """Raise InputError for a trait or an attack that cannot be read, unless `before` had it."""
    kept = list(unreadable(rulebook, before)) if before else []
    for problem in unreadable(rulebook, enemy):
        if problem not in kept:
            raise InputError(f"{enemy.name}: {problem}")


def unreadable(rulebook: Rulebook, enemy: Enemy) -> Iterator[str]:
    """Each Personal Trait and attack that cannot be read, and why."""
    for trait in enemy.traits:
        try:
            check_trait(rulebook.library, trait)
        except InputError as error:
            yield f"{trait}: {error}"
    for attack in map(read_attack, enemy.attacks):
        if missing := supplied(rulebook, attack.traits).missing:
            yield f"{attack.name}: {missing}"


def read_entry(rulebook: Rulebook, entry: str | Doc) -> list[Enemy]:
    """The enemies of a line or a table, which has no placing."""
    return (
        read_enemies(rulebook, entry) if isinstance(entry, str) else [read_table(rulebook, entry)]
    )


def fighters_of(
    rulebook: Rulebook, enemy: Enemy, others: Collection[Fighter] = ()
) -> list[Fighter]:
    """`enemy.count` fighters, with names and ids that none of `others` has."""
    ids = {other.id for other in others}
    there = (other for other in others if not other.gone)
    fighters = []
    for name in new_names(enemy.name, enemy.count, there, hidden=enemy.hidden):
        id = hidden_id(name, write_block(enemy), ids) if enemy.hidden else fresh_id(name, ids)
        fighter = Fighter(id, name, "enemies", hidden=enemy.hidden)
        apply_block(rulebook, fighter, enemy)
        ids.add(id)
        fighters.append(fighter)
    return fighters


def add_enemy(rulebook: Rulebook, state: State, enemy: Enemy, group: str = "") -> list[Fighter]:
    """Bring on an enemy that has just been written, in which an unknown name is a slip."""
    check_enemy(rulebook, enemy)
    return bring_on(rulebook, state, enemy, group)


def bring_on(rulebook: Rulebook, state: State, enemy: Enemy, group: str = "") -> list[Fighter]:
    """Put an enemy on the stage. What no pack supplies of it is kept, and does nothing."""
    limits.at_most(len(still_there(state)) + enemy.count, limits.FIGHTERS, "fighters")
    fighters = fighters_of(rulebook, enemy, state.fighters.values())
    for fighter in fighters:
        join(state, fighter, group)
        renumber_hidden_namesake(state, fighter)
    return fighters


def place(rulebook: Rulebook, state: State, enemy: Fighter, placing: Placing) -> None:
    """Give a new enemy what a fight file says of it besides its stat block."""
    enemy.benched, enemy.tattled = placing.benched, min(placing.tattled, EXCELLENT)
    enemy.attack = placing.attack_bonus
    if placing.badges:
        enemy.kit = replace(enemy.kit, spare_badges=enemy.kit.spare_badges + placing.badges)
    if placing.picture:
        give_picture(enemy, placing.picture)
    if placing.condition:
        put_in_condition(rulebook, state, enemy, placing.condition)


def give_picture(enemy: Fighter, picture: str) -> None:
    block = {name: value for name, value in (enemy.block or {}).items() if name != "picture"}
    enemy.block = block | {"picture": picture} if picture else block


def clear_enemies(state: State) -> None:
    """Take the enemies away, with their Terrain, and forget how the latest fight ended."""
    for fighter in list(state.fighters.values()):
        if fighter.side == "enemies":
            leave(state, fighter)
            del state.fighters[fighter.id]
    state.groups = [group for group in state.groups if group.side == "heroes"]
    left = ("", *(group.id for group in state.groups))
    state.areas = [area for area in state.areas if area.group in left]
    state.title, state.winner, state.rounds, state.left_out = "", None, 0, ()
    state.partner_system = state.script = None


def apply_block(rulebook: Rulebook, fighter: Fighter, enemy: Enemy) -> None:
    """Give a fighter this stat block. Its condition stays, with any loot taken or lost."""
    before, height = fighter.block or {}, usual_height(fighter)
    unhurt = fighter.hp >= fighter.max_hp
    fighter.hp = enemy.hp if unhurt else min(fighter.hp, enemy.hp)
    fighter.fp = enemy.fp if fighter.fp >= fighter.max_fp else min(fighter.fp, enemy.fp)
    fighter.max_hp, fighter.max_fp, fighter.max_sp = enemy.hp, enemy.fp, 0
    fighter.look, fighter.level = enemy.look, enemy.level
    fighter.power, fighter.defense = enemy.power, enemy.defense
    fighter.grade = None if enemy.rolls else enemy.grade
    fighter.stats = {name: points for name, points in enemy.points.items() if name in STATS}
    fighter.skills = {name: points for name, points in enemy.points.items() if name in SKILLS}
    fighter.difficulty, fighter.resolve = enemy.difficulty, enemy.resolve
    fighter.coins, fighter.is_object = enemy.coins, enemy.rank == OBJECT
    fighter.block = enemy.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_IN_A_BLOCK)
    fighter.moves = _moves(enemy.attacks, enemy.grade if enemy.rolls else None)
    fighter.kit = replace(fighter.kit, traits=enemy.traits)
    if list(enemy.loot) != before.get("loot", []):
        fighter.kit = _with_loot(rulebook.library, fighter.kit, before.get("loot", ()), enemy.loot)
    if usual_height(fighter) != height:
        fighter.height = usual_height(fighter)
    fighter.statuses = [s for s in fighter.statuses if not (s.held and s.id == "hustled")]
    if enemy.actions > 1:
        fighter.statuses.append(Status("hustled", enemy.actions - 1, held=True))


def block_of(fighter: Fighter) -> Enemy:
    """An enemy's stat block, with the numbers that the GM has changed since it was staged."""
    now = {"hp": fighter.max_hp, "fp": fighter.max_fp, "defense": fighter.defense}
    now |= {"power": fighter.power, "coins": fighter.coins, "hidden": fighter.hidden}
    named = {"id": fighter.id, "name": fighter.name}
    block = validate(Enemy, {**(fighter.block or {}), **now, **named}, fighter.name)
    if (points := {**fighter.stats, **fighter.skills}) == block.points:
        return block
    skills = (f"{name.title()} {n}" for name, n in points.items() if n > 0)
    return block.model_copy(update={"skills": tuple(skills)})


def loot_left(library: Library, enemy: Fighter) -> tuple[tuple[str, ...], list[str]]:
    """What an enemy now carries: the names for its stat block's loot, and any Badges it stole."""
    held = Counter(enemy.kit.spare_badges)
    own = held & Counter(_badges_among(library, (enemy.block or {}).get("loot", ())))
    names = [name_of(library, thing) for thing in enemy.kit.inventory]
    names += (library.of(Badge)[badge].name for badge in own.elements())
    return tuple(names), list((held - own).elements())


def kind_of(fighter: Fighter) -> str:
    """A fighter's name without the number that tells it from its like."""
    return without_number(fighter.name)


@lru_cache(maxsize=256)
def _moves(attacks: tuple[str, ...], when_fixed: int | None) -> tuple[Move, ...]:
    """Attacks as Moves. `when_fixed` is the Grade of those whose numbers no roll could change."""
    moves: dict[str, Move] = {}
    for attack in map(read_attack, attacks):
        name = fresh_id(attack.name, moves)
        grade = when_fixed if attack.grade is None and attack.is_fixed else attack.grade
        moves[name] = Move(name, attack.name, attack.traits, grade=grade)
    return tuple(moves.values())


def _with_loot(library: Library, kit: Kit, old: Sequence[str], new: Sequence[str]) -> Kit:
    """A Kit with the loot `new` in place of `old`. The Badges that it stole stay."""
    stolen = Counter(kit.spare_badges) - Counter(_badges_among(library, old))
    things = (_carried(library, name) for name in new if not _badges_among(library, [name]))
    badges = (*_badges_among(library, new), *stolen.elements())
    return replace(kit, inventory=tuple(things), spare_badges=badges)


def _badges_among(library: Library, loot: Sequence[str]) -> list[str]:
    """The ids of the Badges. A name that is also an Item's, as HP Drain is, means the Item."""
    found = (library.of(Badge).find(name) for name in loot if not entry_named(library, name))
    return [badge.id for badge in found if badge]


def _carried(library: Library, name: str) -> Carried:
    """Loot that no list has is a keepsake."""
    if entry := entry_named(library, name):
        return replace(fresh(entry), stowed=isinstance(entry, Gear))
    return Carried("items", fresh_id(name, ()), name)
