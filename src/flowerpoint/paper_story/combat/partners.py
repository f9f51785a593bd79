"""A partner's injury and recovery. What each of these States does is in states.toml."""

from typing import Final

from flowerpoint.paper_story.combat import states
from flowerpoint.paper_story.modifiers.queries import allowed_by
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import INJURED, Fighter
from flowerpoint.paper_story.state.partners import is_partner

_HANGING_ON: Final = "hanging-on"
"""Injured, but still acting through Last Stand."""
_RECOVERED: Final = "recovered"
_FROM_THE_BRINK: Final = "back-from-the-brink"


def after_damage(battle: Battle, fighter: Fighter, by: Fighter | None) -> None:
    """Injure a partner whom an enemy has hurt. Other damage only deepens an injury."""
    if not battle.fighting:
        return
    fighter.this_fight.on_the_brink |= fighter.hp == 1
    if _injury(fighter) or (by and by.side != fighter.side):
        _suffer(battle, fighter)


def after_healing(battle: Battle, fighter: Fighter, healed: int) -> None:
    """Bring back a partner who is at full HP, or is one no more."""
    injury = _injury(fighter) if fighter.kit.spells else ""
    partner = battle.fighting and is_partner(battle, fighter)
    if partner and fighter.hp < fighter.max_hp:
        if injury:
            _suffer(battle, fighter)
        return
    if injury:
        states.leave(battle, fighter, injury)
    if partner and (healed or injury) and fighter.standing and battle.fight.phase != "over":
        states.enter(battle, fighter, _RECOVERED, 1)
        if fighter.this_fight.on_the_brink:
            fighter.this_fight.on_the_brink = False
            states.enter(battle, fighter, _FROM_THE_BRINK, 1)


def _injury(fighter: Fighter) -> str:
    return next((name for name in (INJURED, _HANGING_ON) if states.find(fighter, name)), "")


def _suffer(battle: Battle, fighter: Fighter) -> None:
    """Put a partner in whichever injured State its HP and Badges call for."""
    due = _HANGING_ON if allowed_by(battle, fighter, "act-injured") else INJURED
    if (present := _injury(fighter)) != due and fighter.hp < fighter.max_hp:
        states.leave(battle, fighter, *filter(None, [present]))
        states.enter(battle, fighter, due)
