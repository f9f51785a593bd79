"""Who has won a fight, and what is cleared away after it."""

from collections import Counter

from flowerpoint.kernel import limits
from flowerpoint.kernel.game import Winner
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.combat.statuses import COUNTER_TAG
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.belongings import loot_names
from flowerpoint.paper_story.state.formation import leave, rejoin
from flowerpoint.paper_story.state.memory import NEW_ROUND, SceneRulings, ThisFight, ThisTurn
from flowerpoint.paper_story.state.model import Fight, State
from flowerpoint.paper_story.state.options import option

OUTCOMES: dict[Winner, str] = {
    "heroes": "The heroes win!",
    "enemies": "The enemies win.",
    "draw": "Nobody is left standing.",
    "fled": "The heroes get away.",
    "stalemate": f"After {limits.ROUNDS} rounds, it is a stalemate.",
    "stopped": "The fight is over.",
}


def winner_of(battle: Battle, fight: Fight) -> Winner | None:
    """Who has won by the usual rule, which a boss fight's script may overrule."""
    holding = ""
    for fighter in battle.state.fighters.values():
        if fighter.side == holding or fighter.ko or fighter.gone or fighter.benched:
            continue
        if fighter.role == "minion" and not option(battle, "minions-fight-on"):
            continue  # X6
        if fighter.is_object or (fighter.kit.spells and fighter.sits_out):
            continue
        if holding:
            return "stalemate" if fight.round > limits.ROUNDS else None
        holding = fighter.side
    if holding == "heroes":
        return "heroes"
    party = [f for f in battle.state.fighters.values() if f.side == "heroes" and f.role != "minion"]
    if any(hero.fled for hero in party):
        return "fled"
    if not any(hero.ko or hero.sits_out for hero in party):
        return "stopped"
    return "enemies" if holding else "draw"


def spoils_of(battle: Battle) -> str:
    """A line on what the fallen enemies carried, for the GM to give out."""
    fallen = [
        f for f in battle.state.fighters.values() if f.side == "enemies" and f.ko and f.present
    ]
    coins = sum(enemy.coins for enemy in fallen)
    loot = Counter(name for enemy in fallen for name in loot_names(battle.library, enemy.kit))
    spoils = [counted(coins, "Coin")] if coins else []
    spoils += [name if count == 1 else f"{name} ×{count}" for name, count in loot.items()]
    return f"The fallen carried {listed(spoils)}." if spoils else ""


def bring_back(state: State) -> None:
    """Return to the stage the heroes and their copies who fled."""
    for fighter in state.fighters.values():
        if fighter.fled and fighter.side == "heroes" and fighter.role != "minion":
            fighter.gone = fighter.fled = False


def stop(state: State, fight: Fight) -> None:
    state.rounds, state.fight = min(fight.round, limits.ROUNDS), None


def clear_up(state: State, fight: Fight) -> None:
    """Clear away what only a fight knows. Wounds and Statuses stay."""
    stop(state, fight)
    bring_back(state)
    for group in [group for group in state.groups if group.rounds_left is not None]:
        rejoin(state, group)
    for fighter in state.fighters.values():
        if fighter.role == "minion":
            fighter.gone = True
            leave(state, fighter)
        fighter.counter = fighter.defence = fighter.defending = None
        fighter.helpless, fighter.exhausted = False, 0
        if fighter.statuses:
            fighter.statuses = [s for s in fighter.statuses if COUNTER_TAG not in s.tags]
        fighter.this_turn, fighter.this_round = ThisTurn(), NEW_ROUND
        fighter.this_fight, fighter.cooldowns = ThisFight(), {}
    state.areas = [area for area in state.areas if area.rounds_left is None]
    state.rulings, state.improvised, state.awarded = SceneRulings(), [], False
