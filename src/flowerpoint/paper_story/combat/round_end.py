"""The end of a round: what runs out, and what is reset for the next."""

from flowerpoint.kernel import limits
from flowerpoint.kernel.events import Event
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.combat import timers, turn
from flowerpoint.paper_story.combat.formation import rejoin
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.effects import hooks
from flowerpoint.paper_story.effects.wording import terrain_name
from flowerpoint.paper_story.state import Fight, State


def end_round(battle: Battle, fight: Fight) -> None:
    fight.phase = "round-end"
    state = battle.state
    if fight.round:
        timers.close_phase(battle, "heroes")
        still_defending = turn.defends_past_round_end(battle)
        for fighter in [fighter for fighter in state.fighters.values() if not fighter.gone]:
            if not still_defending:
                fighter.defending = None
            if fighter.standing:
                hooks.fire(battle, fighter, "round-end")
            if fighter.rounds_left is not None:
                fighter.rounds_left -= 1
                if fighter.rounds_left <= 0:
                    depart(battle, fighter, "vanishes")
        _count_down_places(battle, fight)
    next_round(state, fight)
    timers.open_phase(battle, "enemies")
    if battle.watching and fight.round <= limits.ROUNDS:
        battle.play.emit(Event("round", f"Round {fight.round}.", amount=fight.round))


def _count_down_places(battle: Battle, fight: Fight) -> None:
    state = battle.state
    for cast in fight.delayed:
        cast.turns -= 1
    for area in [area for area in state.areas if area.rounds_left is not None]:
        area.rounds_left = (area.rounds_left or 0) - 1
        if area.rounds_left <= 0:
            state.areas = [other for other in state.areas if other is not area]
            battle.tell("terrain", f"The {terrain_name(battle, area)} clears.")
    for group in [group for group in state.groups if group.rounds_left is not None]:
        group.rounds_left = (group.rounds_left or 0) - 1
        if group.rounds_left <= 0:
            battle.tell("move", "Those who were cut off rejoin their group.")
            rejoin(state, group)


def next_round(state: State, fight: Fight) -> None:
    for fighter in state.fighters.values():
        fighter.defence = None
        fighter.this_round.clear()
    fight.round += 1
    fight.phase, fight.enemy_phase, fight.defended = "next", False, False
    fight.acted, fight.exposed, fight.volley, fight.closing = [], [], [], []
