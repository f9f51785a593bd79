"""The first argument of every rule: the rulebook, the state and the play."""

from dataclasses import dataclass
from typing import Any

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.events import Event, Part, sum_text
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.text import counted
from flowerpoint.smrpg.odds import Pool
from flowerpoint.smrpg.pools import Roll, roll_pool
from flowerpoint.smrpg.rulebook import Rulebook
from flowerpoint.smrpg.state import Fighter, State


@dataclass(slots=True)
class Battle:
    """Between fights too, when `state.fight` is None."""

    rules: Rulebook
    state: State
    play: Play

    def say(
        self,
        kind: str,
        text: str,
        actor: Fighter | None = None,
        target: Fighter | None = None,
        **details: Any,
    ) -> None:
        if self.play.watching:
            ids = (actor.id if actor else "", target.id if target else "")
            self.play.emit(Event(kind, text, *ids, **details))

    def roll(self, fighter: Fighter, purpose: str, pool: Pool, parts: tuple[Part, ...]) -> int:
        """Roll a pool, and return its hits. `parts` explains its size."""
        roll = roll_pool(self.play.roll, fighter.id, purpose, *pool)
        if self.play.watching:
            self._tell_roll(fighter, purpose + ", blind" * pool.blind, pool.dice, parts, roll)
        return roll.hits

    def die(self, fighter: Fighter, purpose: str) -> int:
        """One d6 that is not a pool, and so never explodes."""
        return self.play.roll(fighter.id, purpose, 1)[0]

    def _tell_roll(
        self, fighter: Fighter, purpose: str, dice: int, parts: tuple[Part, ...], roll: Roll
    ) -> None:
        text = f"{fighter.name} rolls {counted(roll.hits, 'hit')} ({purpose})."
        shown: Doc = {"amount": dice, "parts": parts, "faces": tuple(roll.faces)}
        if fighter.secret:  # Counting its dice would give its stat away without a Tattle.
            faces = f" Faces: {' '.join(map(str, roll.faces))}." if roll.faces else ""
            shown = {"secret": f"Dice: {sum_text(parts)}.{faces}"}
        self.say("roll", text, fighter, entered=roll.entered, **shown)
