"""Which build is better? Plays the same fights with each of two builds, on the same dice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from flowerpoint.games import GAMES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.game import Game, rested
from flowerpoint.kernel.names import key, match
from flowerpoint.kernel.text import listed
from flowerpoint.simulation import planning
from flowerpoint.simulation.batch import Bots, play_one
from flowerpoint.simulation.endurance import heroes_in
from flowerpoint.simulation.paired import Pairs
from flowerpoint.simulation.pool import Pool, Progress, unwatched
from flowerpoint.simulation.scenario import Scenario
from flowerpoint.simulation.totals import Totals

WHOLE = 10_000
"""A share is counted in this many parts."""


class Build(NamedTuple):
    name: str
    hero: Doc


class Bout(NamedTuple):
    """One fight, staged once for each build."""

    title: str
    about: str
    """Who fights."""
    scenarios: Sequence[Scenario]
    hero: str
    """The id of the hero who differs."""


@dataclass(slots=True)
class BoutTotals:
    wins: Pairs = field(default_factory=Pairs)
    hp_left: Pairs = field(default_factory=Pairs)
    """The party's share of its HP. A fight that is not won leaves none."""
    rounds: Pairs = field(default_factory=Pairs)
    """Only where both won, as a quick defeat is no merit."""
    fp_spent: Pairs = field(default_factory=Pairs)
    used: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By build and move."""
    left_out: Counter[str] = field(default_factory=Counter)

    def add(self, other: "BoutTotals") -> None:
        self.wins.add(other.wins)
        self.hp_left.add(other.hp_left)
        self.rounds.add(other.rounds)
        self.fp_spent.add(other.fp_spent)
        self.used.update(other.used)
        self.left_out.update(other.left_out)


class _OwnDice:
    """A stream for each fighter, so that one hero's extra die does not change all later rolls."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._streams: dict[str, RandomDice] = {}

    def roll(self, who: str, count: int) -> list[int]:
        if who not in self._streams:
            self._streams[who] = RandomDice(f"{self._seed}/{who}")
        return self._streams[who].roll(who, count)


def two_heroes(heroes: Sequence[Doc]) -> list[Build]:
    return _told_apart([Build(hero.get("name") or "New hero", hero) for hero in heroes])


def two_moves(game: Game[Any], hero: Doc, moves: Sequence[str]) -> list[Build]:
    """One hero with each of two Techniques or specials, and without the other."""
    with_move = GAMES[game.id].sparring.with_move
    first, second = moves
    pairs = ((first, second), (second, first))
    return _told_apart([Build(*with_move(game, hero, move, other)) for move, other in pairs])


def _told_apart(builds: Sequence[Build]) -> list[Build]:
    first, second = builds
    if key(first.name) != key(second.name):
        return [first, second]
    return [Build(f"{first.name} (A)", first.hero), Build(f"{second.name} (B)", second.hero)]


def bout_of(rules: Scenario, builds: Sequence[Build], fight: Doc, instead_of: str = "") -> Bout:
    """A fight file, with each build in the place of one of its heroes.

    That is the one named, or else a namesake of either build, or else the first.
    """
    game, party = rules.open(), fight["heroes"]
    names = [hero.get("name", "") for hero in party]
    own = {key(build.hero.get("name", "")) for build in builds}
    place = next((n for n, name in enumerate(names) if key(name) in own), 0)
    if instead_of:
        place = names.index(match("hero", instead_of, names))
    name, scenarios = names[place], []  # Both go by this name, as dice go by id.
    for build in builds:
        state = game.new_state()
        heroes = [*party[:place], build.hero | {"name": name}, *party[place + 1 :]]
        ids = [game.put_character(state, rested(hero)) for hero in heroes]
        game.encounters.stage(state, fight | {"heroes": []})
        scenarios.append(replace(rules, state=game.save(state)))
    friends = listed([*names[:place], *names[place + 1 :], *rules.allies])
    about = f"In the place of {name}, " + (f"with {friends}." if friends else "alone.")
    return Bout(fight.get("title") or "Untitled fight", about, scenarios, ids[place])


def play_bouts(
    pool: Pool, bouts: Sequence[Bout], fights: int, seed: int | str, progress: Progress = unwatched
) -> list[BoutTotals]:
    """Play each bout `fights` times with each build."""
    totals = [BoutTotals() for _ in bouts]
    for place, (bout, total) in enumerate(zip(bouts, totals, strict=True)):
        dice = f"{seed}/{place}"
        ready = [planning.planned(pool, each, fights, dice, progress) for each in bout.scenarios]
        work = partial(_play, bout._replace(scenarios=ready), dice)
        for batch in pool.map(work, range(fights), lambda done: progress(2 * done)):
            total.add(batch)
    return totals


class _Result(NamedTuple):
    won: bool
    hp_left: int
    rounds: int
    fp_spent: int


def _play(bout: Bout, seed: str, numbers: range) -> BoutTotals:
    total, results = BoutTotals(), []
    for build, scenario in enumerate(bout.scenarios):
        counted = Totals()
        results.append(_results(scenario, bout.hero, [f"{seed}/{n}" for n in numbers], counted))
        own = {(build, move): n for (who, move), n in counted.used.items() if who == bout.hero}
        total.used.update(own)
        total.left_out.update(counted.left_out)
    for first, second in zip(*results, strict=True):
        total.wins.count(first.won, second.won)
        total.hp_left.count(first.hp_left, second.hp_left)
        total.fp_spent.count(first.fp_spent, second.fp_spent)
        if first.won and second.won:
            total.rounds.count(first.rounds, second.rounds)
    return total


def _results(scenario: Scenario, hero: str, seeds: Sequence[str], totals: Totals) -> list[_Result]:
    game, opening = scenario.open(), scenario.opening
    bots, party, results = Bots(game, scenario), heroes_in(game, opening), []
    most = sum(each.max_hp for id, each in game.vitals(opening).items() if id in party)
    for seed in seeds:
        state, before = game.copy(opening), totals.spent[hero, "FP"]
        winner, rounds = play_one(game, state, bots, seed, totals, _OwnDice(seed))
        won, after = winner == "heroes", game.vitals(state)
        left = won * sum(each.hp for id, each in after.items() if id in party and not each.ko)
        spent = totals.spent[hero, "FP"] - before
        results.append(_Result(won, WHOLE * left // max(1, most), rounds, spent))
    return results
