"""A turn that has not come yet, supposed on a copy of the state to see what it would offer."""

from flowerpoint.paper_story.state.memory import NEW_ROUND, ThisTurn
from flowerpoint.paper_story.state.model import Fighter, State


def suppose_turn(state: State, fighter: Fighter) -> None:
    """Jump to the first action of a fresh turn of `fighter`, with no upkeep or Status dice."""
    if fight := state.fight:
        fight.round, fight.phase, fight.turn = max(1, fight.round), "action", fighter.id
        fight.actions, fight.taken, fight.provoker, fight.director = 1, 0, "", ""
        fighter.this_turn, fighter.this_round = ThisTurn(), NEW_ROUND
        fighter.helpless, fighter.exhausted = False, 0
