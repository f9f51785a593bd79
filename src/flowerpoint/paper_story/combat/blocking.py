"""The best way to spread Guard points and Dodges over a volley. It knows only numbers."""

from functools import lru_cache
from typing import NamedTuple

_PER_HP = 4
_WEAKNESS = 8
_STATUS = 6
"""What suffering each is taken to be worth, in quarters of an HP."""


class Strike(NamedTuple):
    damage: int
    """After Defense. A Guard point more than this is a Superguard."""
    times: int = 1
    extra: int = 0
    weakness: bool = False
    back: int = 0
    """What a Superguard deals to the attacker, which also stops the attack."""

    def taken(self, points: int) -> int:
        return 0 if points > self.damage else (self.damage - points) * self.times + self.extra


class Threat(NamedTuple):
    """One attack on one defender. A Harmless one has no strikes."""

    strikes: tuple[Strike, ...]
    afflicts: bool = False


Split = tuple[tuple[int, ...], ...]
"""Guard points by attack and strike."""


def harm(threat: Threat, points: tuple[int, ...] = ()) -> int:
    """How bad the attack is with these points on its strikes."""
    damage = worth = 0
    weakness, lands = False, not threat.strikes
    points += (0,) * (len(threat.strikes) - len(points))
    for strike, spent in zip(threat.strikes, points, strict=True):
        damage += strike.taken(spent)
        if spent <= strike.damage:
            weakness, lands = weakness or strike.weakness, True
        elif strike.back:
            worth, lands = -min(strike.back, _PER_HP - 1), False
            break
    afflicted = threat.afflicts and lands and (weakness or damage > 0 or not any(points))
    return worth + damage * _PER_HP + weakness * _WEAKNESS + afflicted * _STATUS


def _ways(threat: Threat, budget: int) -> list[tuple[int, tuple[int, ...]]]:
    """For each number of points up to `budget`, the least harm and how to get it."""
    best = [(harm(threat), (0,) * len(threat.strikes))]
    for points in range(1, budget + 1):
        ways = [_fill(threat, points, supers) for supers in range(len(threat.strikes) + 1)]
        best.append(
            min([best[-1], *((harm(threat, way), way) for way in ways)], key=lambda way: way[0])
        )
    return best


def _fill(threat: Threat, points: int, superguards: int) -> tuple[int, ...]:
    spent = []
    for number, strike in enumerate(threat.strikes):
        spent.append(min(points, strike.damage + (number < superguards)))
        points -= spent[-1]
    return tuple(spent)


@lru_cache(maxsize=4096)
def best_split(threats: tuple[Threat, ...], points: int) -> tuple[int, Split]:
    """The least harm that `points` can bring a volley to, and the split that does it."""
    best: list[tuple[int, Split]] = [(0, ())] * (points + 1)
    for threat in threats:
        ways = _ways(threat, points)
        best = [
            min(
                (
                    (best[have - n][0] + ways[n][0], (*best[have - n][1], ways[n][1]))
                    for n in range(have + 1)
                ),
                key=lambda way: way[0],
            )
            for have in range(points + 1)
        ]
    return best[points]


def damage_after(threats: tuple[Threat, ...], points: int) -> int:
    """The HP lost under the best split."""
    lost = 0
    for threat, spent in zip(threats, best_split(threats, points)[1], strict=True):
        for strike, here in zip(threat.strikes, spent, strict=True):
            if here > strike.damage and strike.back:
                break
            lost += strike.taken(here)
    return lost
