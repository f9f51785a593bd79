"""All that belongings and Personal Traits let a fighter do, on a turn or between fights."""

from dataclasses import replace
from functools import partial

from flowerpoint.kernel.forms import Values
from flowerpoint.paper_story.abilities import clones, granted, items, mimicry, movement, unseen
from flowerpoint.paper_story.abilities.equipment import EQUIP
from flowerpoint.paper_story.battle import Battle, TurnAction
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.state import Fighter

_ANYWHERE = (
    items.ITEM,
    granted.GRANTED,
    items.LATENT,
    movement.TAKE_OFF,
    movement.LAND,
    movement.CARRY,
    movement.RESILIENT,
    clones.CLONE,
    unseen.CONJURE,
    unseen.VANISH,
    mimicry.MIMIC,
)
TURN_ACTIONS: tuple[TurnAction, ...] = (*_ANYWHERE, EQUIP)


def field_deeds(battle: Battle, fighter: Fighter) -> list[Deed]:
    """The turn options that make sense outside a fight, as things to do from the sheet."""
    if battle.state.fight or not fighter.present:
        return []
    condition = "ko" if fighter.ko else "able"
    return [
        Deed(
            replace(option, id=option.id.replace(":", "-")),
            partial(_perform, action, fighter.id, option.id.partition(":")[2]),
        )
        for action in _ANYWHERE
        if condition in action.when and fighter.role in action.roles
        for option in action.offer(battle, fighter)
    ]


def _perform(action: TurnAction, who: str, what: str, battle: Battle, values: Values) -> None:
    action.perform(battle, battle[who], what, values)
