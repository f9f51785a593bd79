"""The open d6 against Stunned, Confused, Provoked and Disarmed (N2, T7)."""

from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat.conditions import HOPELESS, name_of
from flowerpoint.paper_story.combat.open_dice import tell_roll
from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.state import Fighter, Status


def escapes(battle: Battle, fighter: Fighter, status: Status) -> bool:
    name = name_of(battle.rulebook, status) if battle.watching else status.id
    if status.level >= HOPELESS:
        battle.tell("status", f"{fighter.name} is hopelessly {name}.", fighter)
        return False
    while True:
        faces = battle.play.roll(fighter.id, name, 1)
        escaped = faces[0] > status.level
        if battle.watching:
            verdict = "shakes it off for now" if escaped else "gives in"
            text = f"{fighter.name} rolls {faces[0]} against {name} {status.level}, and {verdict}."
            tell_roll(battle, fighter, text, faces)
        if not is_rolled_again(battle, fighter, escaped):
            return escaped


@replaceable
def is_rolled_again(battle: Battle, fighter: Fighter, escaped: bool) -> bool:
    """Try Again is only for one's own checks."""
    return False
