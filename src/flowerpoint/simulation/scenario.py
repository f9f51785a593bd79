"""A staged fight with everything needed to play it in another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from flowerpoint.games import open_game
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.forms import choose, read_values
from flowerpoint.kernel.game import Game, Ploy, Tuning
from flowerpoint.kernel.names import match
from flowerpoint.kernel.packs import Pack
from flowerpoint.kernel.play import Play
from flowerpoint.kernel.views import Side, Viewer

RANDOM = "random"
RANDOM_TACTICS = "Chooses among its legal options at random."
EXPERT = "expert"
EXPERT_TACTICS = "Tries many plans for this one fight, and follows the best. It foresees no dice."


@dataclass(frozen=True)
class Scenario:
    game: str
    edition: str
    state: Doc
    """Saved with the enemies staged, or in the middle of the fight."""
    packs: tuple[Pack, ...] = ()
    options: Doc = field(default_factory=dict)
    heroes: str = ""
    enemies: str = ""
    """Each side's bot style. Blank is the game's usual one."""
    allies: dict[str, str] = field(default_factory=dict)
    """The stat blocks of those who join the heroes as the fight starts, by name."""
    plans: dict[Side, tuple[Ploy, ...]] = field(default_factory=dict)
    """For each side that is expert, once `planning.planned` has searched."""

    def style_of(self, side: Side) -> str:
        return self.heroes if side == "heroes" else self.enemies

    def open(self) -> Game[Any]:
        return open_game(self.game, self.edition, self.packs, self.options)

    def started(self) -> Any:
        """A fresh state with the fight under way."""
        game = self.open()
        state = game.load(self.state)
        if not game.fighting(state):
            start(game, state, self.allies)
        return state

    @cached_property
    def opening(self) -> Any:
        """`started`, for all the batches of one process. It is only read and copied."""
        return self.started()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "opening"}

    @classmethod
    def empty(
        cls, game: str, edition: str, packs: Sequence[Pack] = (), options: Doc | None = None
    ) -> "Scenario":
        """The rules alone, with nobody on the stage."""
        rules = open_game(game, edition, packs, options)
        state = rules.save(rules.new_state())
        return cls(rules.id, rules.edition, state, tuple(packs), dict(options or {}))

    def tuned(self, tuning: Tuning) -> tuple["Scenario", tuple[str, ...]]:
        """The scenario with other enemies, and the changes in words."""
        game = self.open()
        state = game.load(self.state)
        changes = tuple(game.encounters.tune(state, tuning))
        return replace(self, state=game.save(state)), changes


def start(game: Game[Any], state: object, allies: Mapping[str, str]) -> None:
    game.encounters.start(state)
    for line in allies.values():
        _act(game, state, "add-ally", line=line)


def rest(game: Game[Any], state: object) -> None:
    """Give the whole party a night's rest."""
    _act(game, state, "rest")


def _act(game: Game[Any], state: object, id: str, **values: str) -> None:
    """Take one of the GM's own actions, which rolls and asks nothing."""
    action = choose(game.actions(state, Viewer(gm=True), only=id), id, "action", gm=True)
    play = Play(GivenDice([]), lambda asked: asked.fallback())
    action.run(read_values(action.fields, values, gm=True), play)


def styles(game: Game[Any]) -> dict[str, str]:
    return {**game.bot_styles, EXPERT: EXPERT_TACTICS, RANDOM: RANDOM_TACTICS}


def style_named(game: Game[Any], name: str) -> str:
    known = styles(game)
    return match("bot style", name, known) if name else next(iter(known))
