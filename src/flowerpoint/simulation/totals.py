"""Counts over many fights. They are whole numbers, so any order of adding gives the same sums."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields
from typing import TypeVar

Z_95 = 1.959964

K = TypeVar("K")


def _tally() -> defaultdict[K, int]:
    """For what is counted many times a fight, as a Counter takes twice as long over each."""
    return defaultdict(int)


def wilson(rate: float, n: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of `n` trials, which stays honest near 0 and 1."""
    z2 = Z_95**2
    centre = (rate + z2 / (2 * n)) / (1 + z2 / n)
    spread = Z_95 * math.sqrt(rate * (1 - rate) / n + z2 / (4 * n * n)) / (1 + z2 / n)
    return min(rate, max(0.0, centre - spread)), max(rate, min(1.0, centre + spread))


@dataclass(slots=True)
class Totals:
    winners: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    knocked_out: defaultdict[str, int] = field(default_factory=_tally)
    """Fights in which each fighter went down at least once."""
    knocked_out_early: defaultdict[str, int] = field(default_factory=_tally)
    """Fights in which they went down before their first turn."""
    damage: defaultdict[tuple[str, str], int] = field(default_factory=_tally)
    """By fighter and move."""
    spent: defaultdict[tuple[str, str], int] = field(default_factory=_tally)
    """By fighter and resource."""
    used: defaultdict[tuple[str, str], int] = field(default_factory=_tally)
    """By fighter and the name of a move, Item or power."""
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.winners.total()

    @property
    def win_rate(self) -> float:
        return self.winners["heroes"] / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.win_rate, self.fights)

    @property
    def doubt(self) -> float:
        """How far the interval reaches from the win rate."""
        return max(abs(end - self.win_rate) for end in self.interval)

    def add(self, other: "Totals") -> None:
        for counter in fields(self):
            ours = getattr(self, counter.name)
            for key, count in getattr(other, counter.name).items():
                ours[key] += count
