"""What a check is played for: the worth of each Grade, which the best line then maximises."""

from functools import lru_cache
from typing import Final

from flowerpoint.paper_story.dice.best_play import Solver
from flowerpoint.paper_story.dice.grades import UNBELIEVABLE, exceptional_sp
from flowerpoint.paper_story.dice.odds import EXACT_GRADE, solver_for

# Exceptional Effort sells a Grade for 5 SP, which sets the rate between the two.
_GRADE: Final = 10
_SP: Final = 2
MISHAP: Final = -5
"""A Critical Failure is worse than a plain one, as the GM may add to it."""


@lru_cache(maxsize=64)
def plan_for(needs: int, top: int | None, earns: bool, penalty: int) -> Solver:
    """Best play for such a check, where `penalty` comes off the Successes."""
    return solver_for(payoff(needs, top, earns), penalty, MISHAP)


def payoff(needs: int = 1, top: int | None = None, earns: bool = True) -> tuple[int, ...]:
    """By Grade as rolled, for a check that succeeds from `needs` and improves up to `top`."""
    needs = min(needs, EXACT_GRADE)
    last = min(max(UNBELIEVABLE, needs, top or 0), EXACT_GRADE)
    best = last if top is None else max(top, needs)
    return tuple(
        _GRADE * (min(grade, best) - needs + 1) + _SP * earns * exceptional_sp(grade)
        if grade >= needs
        else 0
        for grade in range(last + 1)
    )
