"""One edition's content and rules, under one table's packs and options. It holds no state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flowerpoint.kernel.forms import Values
from flowerpoint.kernel.packs import Library
from flowerpoint.paper_story.replaceable import Replacements

if TYPE_CHECKING:
    from flowerpoint.paper_story.battle import TurnAction


@dataclass(slots=True, eq=False)
class Rulebook:
    """Hashed by identity, so a derived thing is cached with `lru_cache` on a function of it."""

    edition: str
    library: Library
    options: Values
    replacements: Replacements
    perform: Callable[..., Any]
    """Runs content's effects. They and the rules of a fight call each other, so it is handed in."""
    turn_actions: Sequence["TurnAction"] = ()
    by_prefix: dict[str, "TurnAction"] = field(init=False)

    def __post_init__(self) -> None:
        self.by_prefix = {action.prefix: action for action in self.turn_actions}
