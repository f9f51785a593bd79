"""The active Power-Up: gaining it, holding on to it, and losing it."""

from dataclasses import replace

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.combat.heights import ground
from flowerpoint.paper_story.effects import spells
from flowerpoint.paper_story.entries import PowerUp
from flowerpoint.paper_story.state import Fighter

LIFTED_BY = "lifted by "
"""With a fighter's id, marks whom their Power-Up holds aloft."""
_HOLDS = "power-up checks"


def _name(battle: Battle, fighter: Fighter) -> str:
    entry = battle.rulebook.library.of(PowerUp).find(fighter.kit.power_up)
    return entry.name if entry else fighter.kit.power_up


def set_power_up(battle: Battle, fighter: Fighter, power_up: str) -> None:
    """Replace the active Power-Up, with nothing if `power_up` is empty."""
    if fighter.kit.power_up:
        text = f"{fighter.name} loses the {_name(battle, fighter)}."
        battle.tell("status", text, target=fighter)
    elif not power_up:
        return
    fighter.counters.pop(_HOLDS, None)
    for each in battle.state.fighters.values():
        if each.counters.pop(LIFTED_BY + fighter.id, 0) and each.height == "elevated":
            ground(battle, each)
    spells.change_kit(battle, fighter, replace(fighter.kit, power_up=power_up))
    if power_up:
        text = f"{fighter.name} powers up with the {_name(battle, fighter)}!"
        battle.tell("status", text, target=fighter)


def hold_power_up(battle: Battle, fighter: Fighter, harder: int = 0) -> None:
    """A Steady check, a Grade harder than the last, which the Power-Up itself has no part in."""
    if not (power_up := fighter.kit.power_up):
        return
    label = f"Keep the {_name(battle, fighter)}"
    fighter.counters[_HOLDS] = fighter.counters.get(_HOLDS, 0) + 1
    needs = fighter.counters[_HOLDS] + harder
    fighter.kit = replace(fighter.kit, power_up="")
    try:
        kept = check(battle, fighter, "steady", label=label, needs=needs, top=needs).success
    finally:
        # Also when the roll waits for its player, so that the table still shows the Power-Up.
        fighter.kit = replace(fighter.kit, power_up=power_up)
    if not kept:
        set_power_up(battle, fighter, "")
