"""The `expert` style: a search for the plan that serves one side best in one fight.

Each trial is a whole fight under one ploy, or none, from every slot, so it tells a little about
them all. After each wave of trials the ploys' effects are estimated together, and the next wave
draws each ploy as often as it is likely to be the best of its slot (Thompson sampling). No fight
that is reported rolls the dice of a trial.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import hypot, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from flowerpoint.kernel.game import Ploy, Vitals
from flowerpoint.kernel.views import Side
from flowerpoint.simulation.batch import Bots, play_one
from flowerpoint.simulation.pool import Pool, Progress, unwatched
from flowerpoint.simulation.scenario import EXPERT, Scenario, style_named
from flowerpoint.simulation.totals import Totals

_SIDES: tuple[Side, ...] = ("heroes", "enemies")
_WAVES = 10
_FEWEST_IN_A_WAVE, _MOST_IN_A_WAVE = 50, 500
_CHECKS = 2
"""The plan and usual play each get one more wave, of fresh dice."""
_FADING = 0.85
"""What is left of a wave's weight after the next, as ploys tell differently in a better plan."""
_MARGIN = 0.5
"""The weight of the HP left on each side, beside the win. It tells a near miss from a rout."""
_NOISE = 0.6
"""About how far one fight's score strays from its plan's mean."""
_DOUBT = 0.06
"""About how far a ploy moves the mean score, before anything is known of it."""
_PLAINNESS = 0.015
"""The gain for which a ploy is worth the telling."""
_REFITS = 3


class _Estimate(NamedTuple):
    effect: float
    error: float


_Slots: TypeAlias = Sequence[Sequence[Ploy | None]]
"""Each slot's ploys, after None for the usual play."""
_Estimates: TypeAlias = Sequence[Sequence[_Estimate]]


@dataclass(slots=True)
class _Trial:
    picks: tuple[int, ...]
    rest: float
    """Its score, less all that the estimates explain."""
    weight: float = 1.0


def trials_for(scenario: Scenario, fights: int) -> int:
    """The most fights that `planned` plays, when `fights` are to be reported."""
    return len(_experts(scenario)) * (_WAVES + _CHECKS) * _wave_for(fights)


def _experts(scenario: Scenario) -> list[Side]:
    """The sides that are expert, and have no plan yet."""
    game = scenario.open()
    unplanned = (side for side in _SIDES if side not in scenario.plans)
    return [side for side in unplanned if style_named(game, scenario.style_of(side)) == EXPERT]


def planned(
    pool: Pool, scenario: Scenario, fights: int, seed: int | str, progress: Progress = unwatched
) -> Scenario:
    """The scenario with a plan for each side that is expert. The heroes plan first."""
    sides = _experts(scenario)
    scenario = replace(scenario, plans=scenario.plans | dict.fromkeys(sides, ()))
    for side in sides:
        plan = _search(pool, scenario, side, _wave_for(fights), f"{seed}/{side}", progress)
        scenario = _following(scenario, side, plan)
    return scenario


def _wave_for(fights: int) -> int:
    return max(_FEWEST_IN_A_WAVE, min(fights * 3 // 4, _MOST_IN_A_WAVE))


def _following(scenario: Scenario, side: Side, plan: Sequence[Ploy]) -> Scenario:
    return replace(scenario, plans=scenario.plans | {side: tuple(plan)})


def _search(
    pool: Pool, scenario: Scenario, side: Side, wave: int, seed: str, progress: Progress
) -> list[Ploy]:
    by_slot: dict[str, list[Ploy | None]] = {}
    for ploy in scenario.open().ploys(scenario.started(), side):
        by_slot.setdefault(ploy.slot, [None]).append(ploy)
    slots = list(by_slot.values())
    if not slots:
        return []

    def run(slots: _Slots, estimates: _Estimates, number: int) -> list[_Trial]:
        work = partial(_try, scenario, side, slots, estimates, f"{seed}/{number}")
        return list(chain.from_iterable(pool.map(work, range(wave), progress)))

    estimates = [[_Estimate(0, _DOUBT)] * len(slot) for slot in slots]
    waves: list[list[_Trial]] = []
    for number in range(_WAVES):
        for trial in chain.from_iterable(waves):
            trial.weight *= _FADING
        waves.append(run(slots, estimates, number))
        _refit(waves, estimates)

    def mean_score(plan: Sequence[Ploy]) -> float:
        fixed = [[ploy] for ploy in plan]
        return fmean(trial.rest for trial in run(fixed, [[_Estimate(0, 0)]] * len(plan), _WAVES))

    plan = _best_plan(slots, estimates)
    return plan if plan and mean_score(plan) > mean_score([]) else []


def _try(
    scenario: Scenario, side: Side, slots: _Slots, estimates: _Estimates, seed: str, numbers: range
) -> list[_Trial]:
    game, opening = scenario.open(), scenario.opening
    before, sides = game.vitals(opening), {m.id: m.side for m in game.roster(opening)}
    ours = {id: each for id, each in before.items() if sides[id] == side}
    theirs = {id: each for id, each in before.items() if id not in ours}
    trials, totals = [], Totals()
    for number in numbers:
        chance = Random(f"{seed}/{number}/plan")
        picks = tuple(_draw(slot, chance) for slot in estimates)
        plan = [ploy for slot, pick in zip(slots, picks, strict=True) if (ploy := slot[pick])]
        state, bots = game.copy(opening), Bots(game, _following(scenario, side, plan))
        won = play_one(game, state, bots, f"{seed}/{number}", totals).winner == side
        after = game.vitals(state)
        score = won + _MARGIN * (_share_left(ours, after) - _share_left(theirs, after))
        explained = sum(slot[pick].effect for slot, pick in zip(estimates, picks, strict=True))
        trials.append(_Trial(picks, score - explained))
    return trials


def _draw(slot: Sequence[_Estimate], chance: Random) -> int:
    guesses = [chance.gauss(*estimate) for estimate in slot]
    guesses[0] += _PLAINNESS
    return guesses.index(max(guesses))


def _share_left(before: Mapping[str, Vitals], after: Mapping[str, Vitals]) -> float:
    left = sum(min(after[id].hp, each.max_hp) for id, each in before.items() if id in after)
    return left / max(1, sum(each.max_hp for each in before.values()))


def _refit(waves: Sequence[Sequence[_Trial]], estimates: list[list[_Estimate]]) -> None:
    """Ridge regression of the scores on the picks, one slot at a time."""
    trials = list(chain.from_iterable(waves))
    prior = (_NOISE / _DOUBT) ** 2
    for _ in range(_REFITS):
        for wave in waves:
            level = fmean(trial.rest for trial in wave)
            for trial in wave:
                trial.rest -= level
        for place, slot in enumerate(estimates):
            weights, sums = [prior] * len(slot), [-prior * each.effect for each in slot]
            for trial in trials:
                pick = trial.picks[place]
                weights[pick] += trial.weight
                sums[pick] += trial.weight * trial.rest
            moves = [total / weight for total, weight in zip(sums, weights, strict=True)]
            for trial in trials:
                trial.rest -= moves[trial.picks[place]]
            estimates[place] = [
                _Estimate(old.effect + move, _NOISE / sqrt(weight))
                for old, move, weight in zip(slot, moves, weights, strict=True)
            ]


def _best_plan(slots: _Slots, estimates: _Estimates) -> list[Ploy]:
    """The ploys that beat usual play by more than their doubt, the greatest gain first."""
    gains = []
    for slot, (usual, *others) in zip(slots, estimates, strict=True):
        sure = [each.effect - usual.effect - hypot(each.error, usual.error) for each in others]
        if max(sure) > 0 and (ploy := slot[1 + sure.index(max(sure))]):
            gains.append((max(sure), ploy))
    gains.sort(key=lambda gain: -gain[0])
    orders = [ploy.order for _, ploy in gains]
    return [ploy for _, ploy in gains if ploy.covered_by not in orders]
