"""An open roll: the dice on the table, and what may be done to them (how_to_play.md)."""

from collections.abc import Callable, Sequence

from flowerpoint.kernel import limits
from flowerpoint.paper_story.dice.best_play import (
    COVER,
    PUSH,
    ROLL,
    STOP,
    NudgeMove,
    Solver,
    Spot,
    affordable,
    spot_of,
)
from flowerpoint.paper_story.dice.grades import grade_of
from flowerpoint.paper_story.dice.odds import EXACT_DICE, EXACT_STAT, solver_for

TARGET = 4
TOP_FACE = 6


class OpenRoll:
    __slots__ = (
        "_nudged", "_showing", "_stat", "bonus", "critical", "earned", "faces", "points", "pool",
        "rolled", "stated",
    )  # fmt: skip

    def __init__(self, pool: int, stat: int, faces: Sequence[int]) -> None:
        self.pool = pool
        self._stat = stat
        self.points = stat if pool > 0 else 0
        self.faces = [*faces]
        self.rolled = [*faces]
        """Each face before any nudge."""
        self.bonus: list[int] = []
        """The places of the bonus dice."""
        self._showing = showing = [0] * (TOP_FACE + 1)
        """How many dice show each face."""
        for face in faces:
            showing[face] += 1
        self.earned = showing[TOP_FACE]
        """Bonus dice that may still be rolled."""
        self.stated: int | None = None
        """Successes that were counted at a real table, in place of faces."""
        self._nudged: list[int] = []
        self.critical = False
        if showing[1]:
            self._test_for_critical()

    @property
    def successes(self) -> int:
        if self.critical:
            return 0
        if self.stated is not None:
            return self.stated
        showing = self._showing
        won = showing[4] + showing[5] + showing[6]
        return won if self.pool >= 0 else max(0, won + self.pool)

    @property
    def grade(self) -> int:
        return grade_of(self.successes)

    def risky(self) -> bool:
        """One more 1 would be a Critical Failure."""
        return 2 * self._showing[1] == len(self.faces)

    @property
    def can_roll(self) -> bool:
        return self.earned > 0 and not self.critical and len(self.faces) < limits.DICE

    @property
    def can_take_back(self) -> bool:
        return bool(self._nudged)

    @property
    def spot(self) -> Spot:
        return spot_of(self._showing, min(self.points, EXACT_STAT), self.earned)

    def can_nudge(self, die: int) -> bool:
        return self.points > 0 and self.faces[die] < TOP_FACE and not self.critical

    def nudge(self, die: int, to: int = 0) -> None:
        """Raise a die by 1, or to a face."""
        face = self.faces[die]
        by = to - face if to else 1
        self._turn(die, face + by)
        self._nudged += [die] * by
        self.points -= by

    def take_back(self) -> None:
        """Undo the latest nudge. Those made before the latest die was rolled have to stand."""
        die = self._nudged.pop()
        self.earned -= self.faces[die] == TOP_FACE
        self._turn(die, self.faces[die] - 1)
        self.points += 1

    def add_bonus(self, face: int) -> None:
        self.earned -= 1
        self.bonus.append(len(self.faces))
        self._add(face)

    def widen(self, draw: Callable[[], int]) -> None:
        """Put one more die in the pool. Up to a pool of 1, the die is already there."""
        self.pool += 1
        if self.pool > 1:
            self._add(draw())
        elif self.pool == 1:
            self.points = self._stat

    def replace(self, faces: dict[int, int]) -> None:
        """Give some dice new faces, with the latest nudges on them refunded."""
        for die, face in faces.items():
            self.points += self._nudged.count(die)
            self.earned = max(0, self.earned - (self.faces[die] == TOP_FACE))
            self._turn(die, face)
            self.rolled[die] = face
        self._nudged = []
        self._test_for_critical()

    def plan(self, payoff: tuple[int, ...], critical: int = 0) -> Solver:
        return solver_for(payoff, self.penalty(), critical)

    def penalty(self) -> int:
        """The Successes that a pool below 0 takes off, as far as a plan can count them."""
        return 0 if self.pool >= 0 else min(-self.pool, EXACT_DICE)

    def best_move(self, plan: Solver) -> NudgeMove:
        if not (self.points or self.earned):
            return STOP
        if self.critical or self.stated is not None or len(self.faces) >= limits.DICE:
            return STOP
        # A safe bonus die costs nothing, even when the plan has all that it wants.
        if self.earned and not (self._showing[1] and self.risky()):
            return ROLL
        # Past the exact range, the plan counts on no more points than it can search.
        points = self.points if self.points < EXACT_STAT else EXACT_STAT
        return plan.move(self._showing, points, self.earned)

    def make(self, move: NudgeMove, draw: Callable[[], int]) -> None:
        if move is PUSH:
            self.nudge(self.faces.index(self.highest()), TOP_FACE)
            return
        if move is COVER:
            self.nudge(self.faces.index(1))
        self.add_bonus(draw())

    def play_best(self, plan: Solver, draw: Callable[[], int]) -> None:
        while (move := self.best_move(plan)) is not STOP:
            self.make(move, draw)
        self.buy_successes()

    def highest(self) -> int:
        """The highest face that is not yet a 6, or 0."""
        for face in (5, 4, 3, 2, 1):
            if self._showing[face]:
                return face
        return 0

    @property
    def within_reach(self) -> int:
        """How many failed dice the points can lift."""
        showing = self._showing
        return 0 if self.critical else affordable(self.points, showing[3], showing[2], showing[1])

    def buy_successes(self) -> None:
        """Lift failed dice to 4, cheapest first."""
        if self.critical or not self.points:
            return
        for face in (3, 2, 1):
            while self._showing[face] and self.points >= TARGET - face:
                self.nudge(self.faces.index(face), TARGET)

    def _turn(self, die: int, face: int) -> None:
        self._showing[self.faces[die]] -= 1
        self._showing[face] += 1
        self.faces[die] = face
        if face == TOP_FACE:
            self.earned += 1

    def _add(self, face: int) -> None:
        self._showing[face] += 1
        self.faces.append(face)
        self.rolled.append(face)
        self._nudged = []
        if face == TOP_FACE:
            self.earned += 1
        elif face == 1:
            self._test_for_critical()

    def _test_for_critical(self) -> None:
        self.critical = 2 * self._showing[1] > len(self.faces)
