"""Who can be reached from where, and the question that picks one of them."""

from collections.abc import Sequence

from flowerpoint.kernel.decisions import Pick
from flowerpoint.kernel.forms import Option
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.formation import foes, group_of
from flowerpoint.paper_story.state.model import ALOFT, Fighter, State

BACK = Option("@back", "Back", manual=True)

_OUT_OF_THE_WAY = frozenset(("burrowed", "invisible", "intangible"))
"""Ways of being Secure that let an attacker walk past."""


def obstacle(
    state: State, user: Fighter, target: Fighter, approach: str, selective: bool = False
) -> str:
    """Why `user` cannot get at `target`, or nothing if it can."""
    if approach == "ranged" or target is user:
        return ""
    if approach == "aerial":
        for rider in state.fighters.values() if target.side != user.side else ():
            if rider.carrier == target.id:
                return f"{rider.name} is in the way."
        return ""
    if target.side == user.side and user.id in group_of(state, target).members:
        return ""
    if target.carrier:
        return f"{state.fighters[target.carrier].name} is in the way."
    if user.height in ("flying", "hover"):
        return ""
    aloft = target.height in ALOFT
    if aloft and approach != "reach" and not (selective and user.airborne):
        return "Out of reach in the air."
    if selective and (approach == "reach" or aloft == user.airborne):
        return ""
    blocker = _blocker(state, target, aloft)
    return f"{blocker.name} is in the way." if blocker else ""


def _blocker(state: State, target: Fighter, aloft: bool) -> Fighter | None:
    """The first fighter in front of `target` at its own height."""
    for name in group_of(state, target).members:
        other = state.fighters[name]
        if other is target:
            break
        if not other.ko and (other.height in ALOFT) == aloft and not _lets_past(other):
            return other
    return None


def _lets_past(fighter: Fighter) -> bool:
    if fighter.hidden or fighter.carrier or fighter.gone or fighter.benched:
        return True
    if fighter.kit.spells and fighter.sits_out:
        return True
    for status in fighter.statuses:
        if status.id == "secure" and not _OUT_OF_THE_WAY.isdisjoint(status.tags):
            return True
    return False


def in_sight(user: Fighter, target: Fighter) -> bool:
    return not target.hidden or user.side == target.side


def in_melee(battle: Battle, user: Fighter) -> list[Fighter]:
    state = battle.state
    return [
        f for f in foes(state, user) if in_sight(user, f) and not obstacle(state, user, f, "melee")
    ]


def fighter_option(fighter: Fighter) -> Option:
    return Option(fighter.id, fighter.name, fighter=fighter.id, gm_only=fighter.hidden)


def pick_fighter(
    battle: Battle,
    user: Fighter,
    prompt: str,
    candidates: Sequence[Fighter],
    *,
    purpose: str = "target",
    default: Fighter | None = None,
    back: bool = True,
    about: object = None,
) -> Fighter | None:
    """None if the player goes back, or if there is nobody to pick.

    `about` tells a bot what the fighter is for: an Item's use, or an action's id.
    """
    seen = [fighter for fighter in candidates if in_sight(user, fighter)]
    if not seen or (len(seen) == 1 and not back):
        return seen[0] if seen else None
    options = [fighter_option(fighter) for fighter in seen] + ([BACK] if back else [])
    first = default if default and default in seen else seen[0]
    context = about and (battle, about)
    choice = battle.play.ask(Pick(user.id, purpose, prompt, options, first.id, context=context))
    return battle.state.fighters.get(choice.option)
