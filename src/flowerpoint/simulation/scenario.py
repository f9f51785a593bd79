"""A staged fight with everything needed to play it in another process."""

from dataclasses import dataclass, field, replace
from typing import Any

from flowerpoint.games import open_game
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.game import Game, Tuning
from flowerpoint.kernel.names import match
from flowerpoint.kernel.packs import Pack

RANDOM = "random"
RANDOM_TACTICS = "Chooses among its legal options at random."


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

    def open(self) -> Game[Any]:
        return open_game(self.game, self.edition, self.packs, self.options)

    def started(self) -> Any:
        """A fresh state with the fight under way."""
        game = self.open()
        state = game.load(self.state)
        if not game.fighting(state):
            game.encounters.start(state)
        return state

    def tuned(self, tuning: Tuning) -> tuple["Scenario", tuple[str, ...]]:
        """The scenario with other enemies, and the changes in words."""
        game = self.open()
        state = game.load(self.state)
        changes = tuple(game.encounters.tune(state, tuning))
        return replace(self, state=game.save(state)), changes


def styles(game: Game[Any]) -> dict[str, str]:
    return {**game.bot_styles, RANDOM: RANDOM_TACTICS}


def style_named(game: Game[Any], name: str) -> str:
    known = styles(game)
    return match("bot style", name, known) if name else next(iter(known))
