"""All that a rule may do beyond changing the state: roll, ask and tell."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import GM, YES_OR_NO, Counting, Decision, Ruling
from flowerpoint.kernel.dice import Dice
from flowerpoint.kernel.events import Event

A = TypeVar("A")
T = TypeVar("T")


class Play:
    """Dice, answers and events for rules, with no pauses. The table uses `TapedPlay` instead."""

    goes_on = True
    """False if the state is thrown away after the fight, so that nothing need be tidied."""

    def __init__(
        self, dice: Dice, answer: Callable[[Decision[Any]], Any], *, watching: bool = True
    ) -> None:
        self.dice = dice
        self.answer = answer
        self.watching = watching
        """False in the simulator. Rules then skip events, and may leave out of a decision its
        wording and its unavailable, manual and GM-only options. The result must not change."""
        self.events: list[Event] = []
        self._claims: dict[str, int] = {}

    def roll(self, who: str, purpose: str, count: int, pool: Counting | None = None) -> list[int]:
        """Roll `count` d6 for `who`. `purpose` is shown to a player with real dice.

        Real dice come back as `Entered`. For a `pool`, the player may give the number that is being
        counted, and no faces.
        """
        if count > limits.DICE:
            limits.at_most(count, limits.DICE, "dice")
        return self.dice.roll(who, count)

    def ask(self, decision: Decision[A]) -> A:
        answer: A = self.answer(decision)
        return answer

    def prepare(self, who: str, purpose: str) -> bool:
        """Apply what the GM changed while a decision waited. Call it just before building one.

        True if a person will see the decision, so that hints and odds are worth working out.
        """
        return self.watching

    def ruling(self, purpose: str, question: str, *, default: bool) -> bool:
        """Ask the GM yes or no."""
        decision = Ruling(GM, purpose, question, YES_OR_NO, "yes" if default else "no")
        return self.ask(decision).option == "yes"

    def emit(self, event: Event) -> None:
        if self.watching:
            self.events.append(event)

    def together(self, branches: Mapping[str, Callable[[], T]]) -> dict[str, T]:
        """Run one branch per fighter, with all their questions open at the same time.

        A branch changes only its own fighter. It takes from anything shared with `claim`, and
        the caller deducts the claims once this returns.
        """
        self._claims = {}
        return {who: branch() for who, branch in branches.items()}

    def claimed(self, purse: str) -> int:
        """How much of `purse` the branches of the latest `together` have claimed."""
        return self._claims.get(purse, 0)

    def claim(self, purse: str, amount: int, size: int) -> bool:
        """Within `together`, reserve `amount` of a purse of `size`, if it is still there."""
        if self.claimed(purse) + amount > size:
            return False
        self._claims[purse] = self.claimed(purse) + amount
        return True

    def help_given(self, who: str, *, more: bool = True) -> dict[str, int]:
        """A record to fill in, by helper, of what is rolled towards the next roll of `who`.

        At a table it outlasts each run of an action, so help that was seen stays if its giver goes.
        Without `more` the caller will only read it.
        """
        return {}

    def tally(self, what: str, who: str, amount: int = 1, source: str = "") -> None:
        """Count something for the simulator's report.

        `what` is "turn" or "ko"; "damage" that `who` dealt with the move `source`; "spent", with
        the resource ("FP", "SP", "Items", "Coins") as `source`; "used", with a name from
        `Game.repertoire` as `source`; or "left-out", with the rule that needs a GM as `source`.
        """
