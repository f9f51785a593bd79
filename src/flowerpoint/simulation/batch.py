"""Plays a run of numbered fights with bots, by the table's own rules."""

from functools import partial
from random import Random
from typing import Any

from flowerpoint.kernel.decisions import Decision, Ruling
from flowerpoint.kernel.dice import Dice, RandomDice
from flowerpoint.kernel.game import Bot, Game, Outcome
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.kernel.running import play_out
from flowerpoint.kernel.views import Side
from flowerpoint.simulation.scenario import EXPERT, RANDOM, Scenario, style_named
from flowerpoint.simulation.totals import Totals


class Bots:
    """The bots that answer for both sides of a scenario."""

    def __init__(self, game: Game[Any], scenario: Scenario) -> None:
        self._game = game
        self._chance: Random | None = None
        self._heroes = self._bot(scenario, "heroes")
        self._enemies = self._bot(scenario, "enemies")
        self._by_fighter: dict[str, Bot[Any]] = {}
        alike = scenario.heroes == scenario.enemies and not scenario.plans
        self.answer: Bot[Any] = self._heroes if alike else self._by_side

    def begin(self, seed: str) -> None:
        """Start afresh, as a newcomer's id may be the other side's in the next fight."""
        self._by_fighter = {}
        if self._chance:
            self._chance.seed(f"{seed}/bots")

    def _by_side(self, state: object, decision: Decision[Any]) -> Any:
        bot = self._by_fighter.get(decision.who)
        if bot is None:
            # Minions and clones arrive in the middle of a fight.
            for member in self._game.roster(state):
                own = self._heroes if member.side == "heroes" else self._enemies
                self._by_fighter.setdefault(member.id, own)
            bot = self._by_fighter.setdefault(decision.who, self._enemies)
        return bot(state, decision)

    def _bot(self, scenario: Scenario, side: Side) -> Bot[Any]:
        game = self._game
        style = style_named(game, scenario.style_of(side))
        if style == EXPERT:
            return game.bot(style_named(game, ""), scenario.plans[side])
        if style == RANDOM:
            chance = self._chance = self._chance or Random()
            return lambda _state, decision: answer_at_random(decision, chance)
        return game.bot(style)


class _CountedPlay(Play):
    def __init__(self, dice: Dice, bots: Bots, state: object, totals: Totals) -> None:
        super().__init__(dice, partial(bots.answer, state), watching=False)
        self._bot, self._state = bots.answer, state
        self._totals = totals
        self._has_acted: set[str] = set()
        self._has_fallen: set[str] = set()

    def ask(self, decision: Decision[Any]) -> Any:
        answer = self._bot(self._state, decision)
        if type(decision) is Ruling:
            self._leave_out(decision, answer.option)
        return answer

    def _leave_out(self, ruling: Ruling, option: str) -> None:
        taken = next((each.label for each in ruling.options if each.id == option), "")
        self._totals.left_out[f"{ruling.prompt or ruling.purpose} Taken as: {taken}."] += 1

    def tally(self, what: str, who: str, amount: int = 1, source: str = "") -> None:
        if what == "damage":
            self._totals.damage[who, source] += amount
        elif what == "used":
            self._totals.used[who, source] += amount
        elif what == "turn":
            self._has_acted.add(who)
        elif what == "spent":
            self._totals.spent[who, source] += amount
        elif what == "left-out":
            self._totals.left_out[source] += amount
        elif what == "ko" and who not in self._has_fallen:
            self._has_fallen.add(who)
            self._totals.knocked_out[who] += 1
            if who not in self._has_acted:
                self._totals.knocked_out_early[who] += 1


def play_one(
    game: Game[Any], state: object, bots: Bots, seed: str, totals: Totals,
    dice: Dice | None = None, *, goes_on: bool = True,
) -> Outcome:  # fmt: skip
    """Play a started fight to its end, in `state` itself, and count it. `goes_on` is Play's."""
    bots.begin(seed)
    play = _CountedPlay(dice or RandomDice(seed), bots, state, totals)
    play.goes_on = goes_on
    outcome = play_out(game, state, play)
    totals.winners[outcome.winner] += 1
    totals.rounds[outcome.rounds] += 1
    return outcome


def play_batch(scenario: Scenario, seed: int | str, numbers: range) -> Totals:
    """Play the fights with these numbers. Dice depend on seed and number, never on the worker."""
    game, opening = scenario.open(), scenario.opening
    bots, totals = Bots(game, scenario), Totals()
    for number in numbers:
        play_one(game, game.copy(opening), bots, f"{seed}/{number}", totals, goes_on=False)
    return totals
