"""The state as a document, and a quick copy of it."""

from functools import lru_cache
from sys import intern

from flowerpoint.kernel.copying import copier
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.stored import StoredFormat
from flowerpoint.paper_story.state.migrations import MIGRATIONS
from flowerpoint.paper_story.state.model import DeclaredTechnique, Fighter, Move, State

_SOURCE = "saved game"
_FORMAT = StoredFormat(State, MIGRATIONS)

NEWEST = _FORMAT.newest
save_state = _FORMAT.dump
copy_state = copier(State)
copy_fighter = copier(Fighter)
copy_declared = copier(DeclaredTechnique)


def load_state(saved: Doc) -> State:
    state = _FORMAT.load(saved, _SOURCE)
    # Ids that are one object are matched without being read.
    state.fighters = {intern(id): fighter for id, fighter in state.fighters.items()}
    for group in state.groups:
        if not all(name in state.fighters for name in group.members):
            raise InputError(f"{_SOURCE}: groups: names a fighter that does not exist.")
        group.members = list(map(intern, group.members))
    for fighter in state.fighters.values():
        fighter.id, fighter.moves = intern(fighter.id), _interned(fighter.moves)
    return state


@lru_cache(maxsize=1024)
def _interned(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The same objects after every load, which caches then know without comparing them."""
    return moves
