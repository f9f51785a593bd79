"""Finds the best way to play an open roll, exactly.

Only four moves ever need comparing: stop and buy the cheapest Successes; roll an earned die; raise
a 1 to 2 first, so that it cannot be a Critical Failure; or push the highest die to 6.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeAlias, TypeVar

N = TypeVar("N", int, Fraction)

Spot: TypeAlias = tuple[int, int, int, int, int, int, int, int, int]
"""Successes, points, earned dice, margin, and how many 5s, 4s, 3s, 2s and 1s there are.

The margin is how many more 1s can be rolled in a row with no Critical Failure.
"""


class NudgeMove(Enum):
    STOP = "stop"
    ROLL = "roll"
    COVER = "cover"
    """Raise a 1 to 2, then roll."""
    PUSH = "push"


STOP, ROLL, COVER, PUSH = NudgeMove
_MOVES_KEPT = 20_000


def affordable(points: int, threes: int, twos: int, ones: int) -> int:
    """How many failed dice `points` can lift to 4."""
    if points <= threes:
        return points
    points -= threes
    if points <= 2 * twos:
        return threes + points // 2
    return threes + twos + min(ones, (points - 2 * twos) // 3)


class Solver:
    """Best play for one payoff. `worth[n]` is what n Successes pay, and it never falls."""

    def __init__(self, worth: tuple[int, ...], critical: int) -> None:
        self._top = worth.index(worth[-1])
        # Each further roll takes a 6, and so a Success, which keeps every division by 6 exact.
        self._scale: int = 6**self._top
        self._worth: list[int] = [pay * self._scale for pay in worth[: self._top + 1]]
        self._critical: int = critical * self._scale
        self._known: dict[Spot, int] = {}
        self._moves: dict[tuple[int, ...], NudgeMove] = {}

    def move(self, showing: list[int], points: int, earned: int) -> NudgeMove:
        key = points, earned, *showing
        move = self._moves.get(key)
        if move is None:
            if len(self._moves) >= _MOVES_KEPT:
                self._moves.clear()
            move = self._moves[key] = self._best_move(*spot_of(showing, points, earned))
        return move

    def value(self, spot: Spot) -> Fraction:
        return Fraction(self._solve(*spot), self._scale)

    def before_rolling(self, dice: int, points: int, head_start: int = 0) -> Fraction:
        """`head_start` is Successes that are had without rolling."""
        total = 0
        for high in range(dice + 1):
            ways, won = comb(dice, high), high + head_start
            for threes, twos, ones, low_ways in _splits(dice - high):
                margin = dice - 2 * ones
                if margin < 0:
                    pay = self._critical * 3**high
                elif won + affordable(points, threes, twos, ones) >= self._top:
                    pay = self._worth[-1] * 3**high
                else:
                    pay = 0
                    for sixes, fives, fours, high_ways in _splits(high):
                        spot = won, points, sixes, margin, fives, fours, threes, twos, ones
                        pay += high_ways * self._solve(*spot)
                total += ways * low_ways * pay
        return Fraction(total, self._scale * 6**dice)

    def risk(self, spot: Spot) -> Fraction:
        """The chance that best play from `spot` ends in a Critical Failure."""

        @cache
        def from_here(*spot: int) -> Fraction:
            _, points, earned, margin, *_ = spot
            if margin < 0 or margin >= earned + points:
                return Fraction(margin < 0)
            move = self._best_move(*spot)
            return Fraction() if move is STOP else Fraction(_SIXFOLD[move](from_here, *spot), 6)

        return from_here(*spot)

    def _best_move(self, *spot: int) -> NudgeMove:
        """The first move that is worth as much as the spot is."""
        won, points, earned, margin, _, _, threes, twos, ones = spot
        if margin < 0:
            return STOP
        best, sure = self._solve(*spot), won + affordable(points, threes, twos, ones)
        if best == self._worth[min(sure, self._top)]:
            return STOP
        if not earned:
            return PUSH
        covers = points and not margin and _cover(self._solve, *spot) == 6 * best
        return COVER if covers else ROLL

    def _solve(
        self, won: int, points: int, earned: int, margin: int,
        fives: int, fours: int, threes: int, twos: int, ones: int,
    ) -> int:  # fmt: skip
        if margin < 0:
            return self._critical
        # Forget the dice that the points cannot reach, so that more spots are the same spot.
        left = points - threes
        if left <= 0:
            threes, twos, ones = points, 0, 0
        elif left <= 2 * twos:
            twos, ones = left // 2, 0
        elif 3 * ones > (left := left - 2 * twos):
            ones = left // 3
        sure = won + threes + twos + ones
        if sure >= self._top:
            return self._worth[-1]
        if fives > points:
            fives = points
        if fours > (pushes := (points - fives) // 2):
            fours = pushes
        if margin > (rolls := earned + fives + pushes):
            margin = rolls
        spot = won, points, earned, margin, fives, fours, threes, twos, ones
        best = self._known.get(spot)
        if best is None:
            solve = self._solve
            move: Callable[..., int] = _roll if earned else _push
            total = move(solve, won, points, earned, margin, fives, fours, threes, twos, ones)
            if earned and points and not margin:
                total = max(total, _cover(solve, *spot))
            best = self._known[spot] = max(self._worth[sure], total // 6)
        return best


def spot_of(showing: list[int], points: int, earned: int) -> Spot:
    """`showing[face]` is how many dice show that face."""
    _, ones, twos, threes, fours, fives, sixes = showing
    won, margin = fours + fives + sixes, sum(showing) - 2 * ones
    return won, points, earned, margin, fives, fours, threes, twos, ones


# Each move gives the sum of `of` over the six equally likely spots that it leads to.


def _roll(
    of: Callable[..., N], won: int, points: int, earned: int, margin: int,
    fives: int, fours: int, threes: int, twos: int, ones: int,
) -> N:  # fmt: skip
    left, safer = earned - 1, margin + 1
    return (
        of(won, points, left, margin - 1, fives, fours, threes, twos, ones + 1)
        + of(won, points, left, safer, fives, fours, threes, twos + 1, ones)
        + of(won, points, left, safer, fives, fours, threes + 1, twos, ones)
        + of(won + 1, points, left, safer, fives, fours + 1, threes, twos, ones)
        + of(won + 1, points, left, safer, fives + 1, fours, threes, twos, ones)
        + of(won + 1, points, earned, safer, fives, fours, threes, twos, ones)
    )


def _cover(
    of: Callable[..., N], won: int, points: int, earned: int, margin: int,
    fives: int, fours: int, threes: int, twos: int, ones: int,
) -> N:  # fmt: skip
    ones = max(0, ones - 1)
    return _roll(of, won, points - 1, earned, margin + 2, fives, fours, threes, twos + 1, ones)


def _push(
    of: Callable[..., N], won: int, points: int, earned: int, margin: int,
    fives: int, fours: int, threes: int, twos: int, ones: int,
) -> N | int:  # fmt: skip
    """Nothing, if it cannot be paid for."""
    if fives and points >= 1:
        return 6 * of(won, points - 1, 1, margin, fives - 1, fours, threes, twos, ones)
    if fours and points >= 2:
        return 6 * of(won, points - 2, 1, margin, 0, fours - 1, threes, twos, ones)
    if threes and points >= 3:
        return 6 * of(won + 1, points - 3, 1, margin, 0, 0, threes - 1, twos, ones)
    if twos and points >= 4:
        return 6 * of(won + 1, points - 4, 1, margin, 0, 0, 0, twos - 1, ones)
    if ones and points >= 5:
        return 6 * of(won + 1, points - 5, 1, margin + 2, 0, 0, 0, 0, ones - 1)
    return 0


_SIXFOLD: dict[NudgeMove, Callable[..., Fraction | int]] = {ROLL: _roll, COVER: _cover, PUSH: _push}


def _splits(dice: int) -> Iterator[tuple[int, int, int, int]]:
    """Each way to share `dice` among three faces, and in how many orders."""
    for first in range(dice + 1):
        rest, ways = dice - first, comb(dice, first)
        for second in range(rest + 1):
            yield first, second, rest - second, ways * comb(rest, second)
