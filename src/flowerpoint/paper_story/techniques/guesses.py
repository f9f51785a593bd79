"""What somebody may have meant by a name that is no trait: "Poison" is Lingering (Poison)."""

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key, unknown
from flowerpoint.kernel.text import excerpt, listed
from flowerpoint.paper_story.techniques.choices import ELEMENTS
from flowerpoint.paper_story.techniques.entries import Book, catalog
from flowerpoint.paper_story.techniques.vocabulary import vocabulary

_EVERYDAY = {
    "blind": "Disorient", "buff": "Boost", "burn": "Lingering (Burn)", "cure": "Dismiss",
    "debuff": "Weaken", "freeze": "Stun", "heal": "Hearty", "poison": "Lingering (Poison)",
    "recoil": "Blowback", "sleep": "Daze (Sleep)", "steal": "Snatch", "summon": "Minion",
    "taunt": "Provoke",
}  # fmt: skip


def no_such_trait(book: Book, name: str) -> InputError:
    """It points to the traits that do what the word says, or else to the nearest spelling."""
    word = key(name)
    meant = [_EVERYDAY[word]] if word in _EVERYDAY else []
    meant += [f"Element ({element})" for element in ELEMENTS if key(element) == word]
    if terrain := catalog(book.library, "terrains").find(name):
        meant.append(f"Terrain ({terrain.name})")
    if not meant:
        return unknown("trait", name, (entry.name for entry in vocabulary(book)))
    guesses = listed(meant, "or")
    return InputError(f"There is no trait called {excerpt(name)}. Did you mean {guesses}?")
