"""Makes the staged fight easier or harder."""

from flowerpoint.kernel.game import Tuning
from flowerpoint.kernel.text import listed
from flowerpoint.paper_story.roster.enemies import apply_block, block_of, bring_on, kind_of
from flowerpoint.paper_story.roster.stagehand import tuned_block
from flowerpoint.paper_story.schema.enemy import Enemy
from flowerpoint.paper_story.schema.enemy_attack import read_attack
from flowerpoint.paper_story.schema.rulebook import Rulebook
from flowerpoint.paper_story.state.cast import foes_of
from flowerpoint.paper_story.state.formation import group_of, leave, side
from flowerpoint.paper_story.state.model import Fighter, State


def tune(rulebook: Rulebook, state: State, tuning: Tuning) -> list[str]:
    """Tune the enemies and the boss script, and return each change in words."""
    changes = _change_number(rulebook, state, tuning.extra)
    for fighter in _enemies(state):
        old = block_of(fighter)
        new = tuned_block(old, tuning)
        if new != old:
            apply_block(rulebook, fighter, new)
            changes.append(f"{kind_of(fighter)}: {listed(_differences(old, new))}.")
    if state.script:
        changes += state.script.tune(tuning.hp, tuning.damage)
    return list(dict.fromkeys(changes))


def _enemies(state: State) -> list[Fighter]:
    return [fighter for fighter in side(state, "enemies") if fighter.role == "enemy"]


def _change_number(rulebook: Rulebook, state: State, extra: int) -> list[str]:
    """Add more of the weakest, or take the weakest away. One enemy always stays.

    Objects, and those whom a trigger or the way to win names, are neither copied nor taken away.
    """
    back_first = [fighter for fighter in _enemies(state)[::-1] if not fighter.is_object]
    script, foes = state.script, foes_of(state)
    ranked = sorted(back_first, key=lambda f: (f.level, f.max_hp))
    weakest_first = [f for f in ranked if not (script and script.has_a_part(foes, f.id))]
    if extra < 0:
        leaving = [fighter for fighter in weakest_first if fighter is not ranked[-1]][:-extra]
        for fighter in leaving:
            leave(state, fighter)
            del state.fighters[fighter.id]
        return [f"Remove {fighter.name}." for fighter in leaving]
    if not (extra and weakest_first):
        return []
    model = weakest_first[0]
    twins = block_of(model).model_copy(update={"name": kind_of(model), "count": extra})
    bring_on(rulebook, state, twins, group_of(state, model).id)
    return [f"Add {twins.name} ×{extra}."]


def _differences(old: Enemy, new: Enemy) -> list[str]:
    found = [f"HP from {old.hp} to {new.hp}"] * (old.hp != new.hp)
    found += [f"Power from {old.power} to {new.power}"] * (old.power != new.power)
    for before, after in zip(
        map(read_attack, old.attacks), map(read_attack, new.attacks), strict=True
    ):
        if before != after:
            found.append(f"{before.name} from {before.damage} to {after.damage} damage")
    return found
