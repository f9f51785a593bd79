"""One fight at the keyboard."""

from dataclasses import replace
from typing import Any

from flowerpoint.cli.output import console
from flowerpoint.cli.prompts import ask_decision
from flowerpoint.cli.render import event_line, scene_grid, text
from flowerpoint.games import GAMES
from flowerpoint.kernel import limits
from flowerpoint.kernel.decisions import Decision, EnterDice
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.events import GM_ONLY, Event
from flowerpoint.kernel.game import Outcome
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.running import play_out
from flowerpoint.kernel.text import counted
from flowerpoint.kernel.views import Viewer
from flowerpoint.simulation.scenario import Scenario, style_named
from flowerpoint.table.screening import screened_decision


class TerminalFight(Play):
    """Whoever plays only the heroes sees only what their players would."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None,
        *,
        auto: bool,
        gm: bool,
        real_dice: bool,
        quiet: bool,
    ) -> None:
        super().__init__(RandomDice(seed), self._answer, watching=not (auto and quiet))
        self._game = scenario.open()
        self._state = scenario.started()
        self._bot = self._game.bot(style_named(self._game, ""))
        self._auto = auto
        self._gm = gm
        self._sees_all = auto or gm
        self._real_dice = real_dice
        # With --json, standard output carries the result alone.
        self._out = console(stderr=quiet)

    def run(self) -> Outcome:
        if self.watching:
            self._out.print(text(GAMES[self._game.id].title(self._game.edition), "bold"))
            self._show_stage()
        outcome = play_out(self._game, self._state, self)
        if self.watching:
            self._show_stage()
            self._out.print(f"Winner: {outcome.winner}, after {counted(outcome.rounds, 'round')}.")
        return outcome

    def emit(self, event: Event) -> None:
        if not self.watching:
            return
        if not self._sees_all:
            if event.audience == GM_ONLY or self._hidden() & {event.actor, event.target}:
                return
            event = replace(event, secret="")
        self._out.print(event_line(event))

    def roll(self, who: str, purpose: str, count: int, result: str = "") -> list[int]:
        if self._real_dice and 0 < count <= limits.DICE and self._is_asked(who):
            entered = ask_decision(EnterDice.for_roll(who, purpose, count, result))
            if entered is not None:
                return entered
        return super().roll(who, purpose, count, result)

    def _answer(self, decision: Decision[Any]) -> Any:
        if not self._is_asked(decision.who):
            return self._bot(self._state, decision)
        if decision.purpose == "turn":
            self._show_stage()
        return ask_decision(
            decision if self._sees_all else screened_decision(decision, self._hidden())
        )

    def _is_asked(self, who: str) -> bool:
        if self._auto:
            return False
        return self._gm or who in self._heroes()

    def _heroes(self) -> tuple[str, ...]:
        return tuple(m.id for m in self._game.roster(self._state) if m.side == "heroes")

    def _hidden(self) -> set[str]:
        return {member.id for member in self._game.roster(self._state) if member.hidden}

    def _show_stage(self) -> None:
        scene = self._game.view(self._state, Viewer(self._sees_all, self._heroes()))
        self._out.print("", scene_grid(scene), "")
