"""Stunned, Confused, Provoked and Charmed, as they are tested when a turn begins."""

from collections.abc import Callable
from functools import partial

from flowerpoint.kernel.decisions import GM
from flowerpoint.kernel.events import Part
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.checks.check import check, opposed
from flowerpoint.paper_story.combat.conditions import is_helpless, strongest
from flowerpoint.paper_story.combat.status_dice import escapes
from flowerpoint.paper_story.combat.turn_menu import readiness
from flowerpoint.paper_story.resolution.menu import usable_moves
from flowerpoint.paper_story.state import Fight, Fighter, Status


def _once(fighter: Fighter, status: Status, roll: Callable[[], bool]) -> bool:
    """A turn that the GM has postponed keeps the dice that were rolled for it."""
    name = f"rolled for {status.id}"
    if name not in fighter.this_turn:
        fighter.this_turn[name] = int(roll())
    return bool(fighter.this_turn[name])


def roll_for_control(battle: Battle, fight: Fight, fighter: Fighter) -> None:
    """Settle whether it is helpless in this turn, whom it must attack, and who chooses for it."""

    def gives_in(status: Status) -> bool:
        return not _once(fighter, status, partial(escapes, battle, fighter, status))

    if stun := strongest(fighter, "stunned"):
        fighter.helpless = gives_in(stun)
    if readiness(fighter) != "able":
        return
    if (confusion := strongest(fighter, "confused")) and gives_in(confusion):
        fight.director = GM
        return
    if anger := strongest(fighter, "provoked"):
        fight.provoker = anger.detail
        if not (anger.detail and usable_moves(battle, fighter) and gives_in(anger)):
            fight.provoker = ""
    if not fight.provoker and (charm := strongest(fighter, "charmed")):
        charmer = battle.state.fighters.get(charm.source)
        if _once(fighter, charm, partial(_is_directed, battle, fighter, charmer, charm.level)):
            fight.director = charmer.id if charmer and charmer.side == "heroes" else GM


def _is_directed(battle: Battle, victim: Fighter, charmer: Fighter | None, level: int) -> bool:
    if charmer and (not charmer.standing or charmer.side == victim.side or is_helpless(charmer)):
        return False
    if charmer and charmer.rolls:
        dice = [Part("Charmed", level)]
        directed = opposed(battle, charmer, "persuade", victim, "steady", dice=dice, label="Charm")
    else:
        tags = ("resist-status", "charmed")
        directed = not check(
            battle, victim, "steady", label="Resist Charm", tags=tags, needs=level, top=level
        ).success
    if directed:
        battle.tell("status", f"{victim.name} does as they are told.", target=victim)
    return directed
