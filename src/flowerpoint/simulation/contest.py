"""A whole comparison of two builds: finds its fights, or makes them up, and plays them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from random import Random

from flowerpoint.games import GAMES
from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import counted, listed
from flowerpoint.simulation import planning
from flowerpoint.simulation.comparison import Bout, Build, bout_of, play_bouts
from flowerpoint.simulation.comparison_report import ComparisonReport, write_comparison
from flowerpoint.simulation.endurance import Leg
from flowerpoint.simulation.pool import FIGHTS, Pool, Progress, unwatched
from flowerpoint.simulation.scenario import Scenario

COMPANIONS = 3
"""The most that a client offers."""
_PROBES = 6
_STRENGTHS = range(2**_PROBES - 1)
_FIGHTS_IN_A_PROBE = 15
_EVEN = 0.6
"""The share of sparring that the builds should win between them."""
_WALKOVER = 0.9
_TYPED = "The foes"


@dataclass(frozen=True)
class Contest:
    """With no `legs` and no `foes`, the builds spar with made-up enemies."""

    rules: Scenario
    builds: Sequence[Build]
    seed: int
    fights: int
    """How many times each build plays each bout."""
    legs: Sequence[Leg] = ()
    """Each is played by itself, rested."""
    foes: Sequence[str] = ()
    """The enemy lines of one more fight."""
    companions: int = 0
    """Random heroes of the first build's level, who join any fight that has no party."""
    instead_of: str = ""

    @property
    def bouts(self) -> int:
        return len(self.legs) + bool(self.foes) or len(self._partners(0))

    @property
    def fights_in_all(self) -> int:
        """How many fights `play` tells its progress of."""
        sizing = 0 if self.legs or self.foes else _PROBES * _FIGHTS_IN_A_PROBE
        trials = planning.trials_for(self.rules, self.fights)
        return 2 * self.bouts * (self.fights + trials + sizing)

    def play(self, pool: Pool, progress: Progress = unwatched) -> ComparisonReport:
        if self.fights < 1:
            raise InputError("There must be at least 1 fight.")
        limits.at_most(2 * self.bouts * self.fights, FIGHTS, "fights")
        bouts = [*map(self._staged, self.legs)]
        if self.foes:
            bouts.append(self._against(_TYPED, self.foes))
        bouts = bouts or [*map(partial(self._sparring, pool, progress), self._partners(0))]
        totals = play_bouts(pool, bouts, self.fights, self.seed, progress)
        return write_comparison(self.builds, bouts, totals, self.seed)

    @cached_property
    def _party(self) -> list[Doc]:
        chance, hero = Random(f"{self.seed}/companions"), self.builds[0].hero
        draw = self.rules.open().characters.random
        return [hero, *(draw(chance, hero.get("level", 1)) for _ in range(self.companions))]

    def _staged(self, leg: Leg) -> Bout:
        rules = replace(self.rules, allies=leg.allies)
        if leg.fight.get("heroes"):
            return bout_of(rules, self.builds, leg.fight, self.instead_of)
        bout = bout_of(rules, self.builds, leg.fight | {"heroes": self._party})
        strangers = counted(self.companions, "random hero", "random heroes")
        friends = [strangers, *leg.allies] if self.companions else [*leg.allies]
        return bout._replace(about=f"With {listed(friends)}." if friends else "Alone.")

    def _against(self, title: str, foes: Sequence[str]) -> Bout:
        rules = self.rules
        file = {"game": rules.game, "edition": rules.edition, "title": title, "enemies": [*foes]}
        bout = self._staged(Leg(title, rules.open().encounters.read(file, title)))
        return bout._replace(about=f"{'; '.join(foes)}. {bout.about}")

    def _partners(self, strength: int) -> dict[str, Sequence[str]]:
        return dict(GAMES[self.rules.game].sparring.partners(strength, 1 + self.companions))

    def _sparring(self, pool: Pool, progress: Progress, title: str) -> Bout:
        """One kind of sparring, sized so that it could go either way: a walkover shows nothing.

        The sizing treats both builds alike, and rolls other dice than the comparison does.
        """

        @cache
        def shortfall(strength: int) -> float:
            bout = self._against(title, self._partners(strength)[title])
            usual = [replace(each, heroes="", enemies="") for each in bout.scenarios]
            probe, dice = [bout._replace(scenarios=usual)], f"{self.seed}/sizing"
            [total] = play_bouts(pool, probe, _FIGHTS_IN_A_PROBE, dice, progress)
            return _EVEN - total.wins.sums.total() / (2 * _FIGHTS_IN_A_PROBE)

        too_hard = bisect_left(_STRENGTHS, 0.0, key=shortfall)
        near = (strength for strength in (too_hard - 1, too_hard) if strength in _STRENGTHS)
        strength = min(near, key=lambda strength: abs(shortfall(strength)))
        if too_hard in _STRENGTHS or shortfall(strength) > _EVEN - _WALKOVER:
            return self._against(title, self._partners(strength)[title])
        # Enemies who cannot reach the builds would only take longer to beat.
        bout = self._against(title, self._partners(0)[title])
        return bout._replace(about=f"{bout.about} No size of these makes it close.")
