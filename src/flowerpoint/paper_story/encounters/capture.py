"""The enemies and Terrain on the stage, as a fight file."""

from collections.abc import Iterator

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.paper_story.roster.condition import condition_of
from flowerpoint.paper_story.roster.enemies import block_of, kind_of, loot_left
from flowerpoint.paper_story.schema.character_file import GAME
from flowerpoint.paper_story.schema.condition import Condition
from flowerpoint.paper_story.schema.enemy_line import write_enemy
from flowerpoint.paper_story.schema.fight_file import (
    ENEMIES,
    HEROES,
    EnemyGroup,
    FightFile,
    PlacedTerrain,
    Placing,
)
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.formation import side
from flowerpoint.paper_story.state.hiding import still_there
from flowerpoint.paper_story.state.model import Fighter, Formation, State


def capture(rulebook: Rulebook, state: State, title: str, *, fresh: bool) -> FightFile:
    staged = [group for group in state.groups if _enemies(state, group)]
    fresh = fresh or {enemy.ko for enemy in side(state, "enemies")} == {True}
    lists = [(group.name, list(_entries(rulebook, state, group, fresh))) for group in staged]
    for absent in state.left_out:
        if absent.group not in dict(lists):
            lists.append((absent.group, []))
        dict(lists)[absent.group].append(absent.entry)
    groups = [EnemyGroup(name=name, enemies=tuple(entries)) for name, entries in lists]
    own = groups.pop(0).enemies if groups and groups[0].name == ENEMIES else ()
    return FightFile(
        game=GAME,
        edition=rulebook.edition,
        title=title[: limits.NAME],
        initiative=state.initiative_skill,
        partner_system=state.partner_system,
        enemies=own,
        groups=tuple(groups),
        terrain=tuple(_terrains(state, staged)),
    )


def _enemies(state: State, group: Formation) -> list[Fighter]:
    fighters = map(state.fighters.__getitem__, group.members)
    return [fighter for fighter in fighters if fighter.role == "enemy" and not fighter.gone]


def _entries(
    rulebook: Rulebook, state: State, group: Formation, fresh: bool
) -> Iterator[str | Doc]:
    """A line for each enemy, within a table if there is more to say of it.

    Where one of a kind is hidden they all lose their numbers, as a gap would betray it.
    """
    lurking = {kind_of(fighter) for fighter in still_there(state) if fighter.hidden}
    for fighter in _enemies(state, group):
        name = kind_of(fighter) if kind_of(fighter) in lurking else fighter.name
        block = block_of(fighter).model_copy(update={"name": name})
        placing: Doc = {"benched": fighter.benched, "attack_bonus": fighter.attack}
        placing["picture"] = fighter.picture
        if not fresh:
            condition = condition_of(rulebook, state, fighter)
            loot, stolen = loot_left(rulebook.library, fighter)
            block = block.model_copy(update={"loot": loot})
            placing |= {"tattled": fighter.tattled, "badges": stolen}
            placing |= {"condition": condition} if condition != Condition() else {}
        more = Placing(**placing).model_dump(mode="json", exclude_defaults=True)
        yield {"line": write_enemy(block), **more} if more else write_enemy(block)


def _terrains(state: State, staged: list[Formation]) -> Iterator[PlacedTerrain]:
    names = {"": ""} | {group.id: HEROES for group in state.groups if group.side == "heroes"}
    names |= {group.id: group.name for group in staged}
    # Minions and those who have gone are not saved, so places are counted without them.
    left_out = {
        group.id: [state.fighters[name] not in _enemies(state, group) for name in group.members]
        for group in staged
    }
    for area in (area for area in state.areas if area.group in names):
        slot = area.slot
        yield PlacedTerrain(
            name=area.terrain,
            level=area.level,
            group=names[area.group],
            place=None if slot is None else slot + 1 - sum(left_out.get(area.group, ())[:slot]),
            rounds=area.rounds_left,
        )
