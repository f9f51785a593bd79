"""What a fighter may choose on its turn: its Techniques, and then the catalogue's actions."""

from collections.abc import Iterator
from functools import cache

from flowerpoint.kernel.actions import Spent
from flowerpoint.kernel.decisions import Choice
from flowerpoint.kernel.forms import Option
from flowerpoint.paper_story.actions.basic import PASS
from flowerpoint.paper_story.actions.eligibility import Readiness, may_suit, readiness
from flowerpoint.paper_story.attacks.available import (
    PREFIX,
    available_moves,
    move_options,
    usual_move,
)
from flowerpoint.paper_story.attacks.declare import use_move
from flowerpoint.paper_story.fight.repertoire import POWERS
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.state.battle import Actions, Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.state.partners import must_give_way


@cache
def _open_to(actions: Actions, ready: Readiness) -> list[str]:
    return [id for id, action in actions.turn.items() if may_suit(action, ready)]


class TurnMenu:
    """One turn's choices. It is the context of the question, so that bots share its `moves`."""

    __slots__ = ("_actions", "battle", "fighter", "moves", "ready")

    def __init__(self, battle: Battle, fighter: Fighter, actions: Actions) -> None:
        self.battle, self.fighter, self._actions = battle, fighter, actions
        self.ready = readiness(fighter)
        fights = self.ready == "able" or (self.ready == "helpless" and not fighter.sits_out)
        self.moves = available_moves(battle, fighter) if fights else []

    def options(self) -> Iterator[Option]:
        yield from move_options(self.battle, self.fighter, self.moves)
        for id in _open_to(self._actions, self.ready):
            yield from self._actions.on_turn(self.battle, self.fighter, id)

    def offers(self, id: str) -> bool:
        """Whether that action can be chosen, without building the rest of the menu."""
        options = self._actions.on_turn(self.battle, self.fighter, id)
        return any(option.id == id and not option.unavailable for option in options)

    def default(self) -> str:
        """The usual Technique's id, or for the helpless and the KO'd their first real option's."""
        if self.ready == "able":
            return usual_move(self.moves) or PASS.id
        options = () if self.ready in ("exhausted", "injured") else self.options()
        return next((o.id for o in options if not (o.unavailable or o.manual)), PASS.id)

    def perform(self, choice: Choice) -> Spent:
        prefix, _, id = choice.option.partition(":")
        if prefix != PREFIX:
            spent = self._actions.perform(self.battle, self.fighter, choice)
            if prefix in POWERS and spent != "nothing":
                self.battle.play.tally("used", self.fighter.id, source=POWERS[prefix].label)
            return spent
        for known in self.moves:
            if known.move.id == id:
                return use_move(self.battle, self.fighter, known.move, choice.values, known)
        return "nothing"


def can_act(battle: Battle, fighter: Fighter, actions: Actions) -> bool:
    """Whether a fighter has anything to choose. Nobody is asked who could only pass."""
    if not fighter.present or queries.forbidden_by(battle, fighter, "action"):
        return False
    if must_give_way(battle, fighter):
        return False
    ready = readiness(fighter) in ("able", "injured")
    return ready or TurnMenu(battle, fighter, actions).default() != PASS.id
