"""Rewrites the usual ways of typing a stat block into the one way that the grammar reads."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Final

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import excerpt
from flowerpoint.paper_story.effects.tags import tag

ELEMENTS: Final = (
    "fire", "ice", "water", "shock", "earth", "air", "blast", "star", "light", "poison", "shadow",
)  # fmt: skip
"""Those that may be written bare. Quake is left out, as a Technique trait has its name."""
NEAR: Final = 0.82
"""How alike two words must be for one to count as a slip for the other."""

_AFFINITY = "(?:immune|immunity|resists?|resistant|resistance|weak|weakness)"
_ELEMENT = f"(?:{'|'.join(ELEMENTS)})"
_REWRITES = tuple(
    (re.compile(pattern, re.IGNORECASE), standard)
    for pattern, standard in (
        # DEF: 2
        (r"([^():]+): ?(\d.*)", r"\1 \2"),
        # Immune to Fire, and Weakness: Ice
        (rf"(\d+ )?({_AFFINITY})(?: to | against | ?: ?)([^()\d:]+?)( \d+)?", r"\1\2 (\3)\4"),
        # Resist Ice 1, and 1 Ice Resist. Any other word could be part of an attack's name.
        (rf"(\d+ )?({_AFFINITY}) ({_ELEMENT})( \d+)?", r"\1\2 (\3)\4"),
        (rf"(\d+ )?({_ELEMENT}) ({_AFFINITY})( \d+)?", r"\1\3 (\2)\4"),
        # Resist (Ice 2)
        (r"(resist[a-z]*) ?\(([^()\d]+) (\d+)\)", r"\1 (\2) \3"),
        # Bite (3), Bite (3 damage), and Contact (2 Piercing)
        (r"([^()\d]+?) ?\((\d+)(?: ?(?:damage|dmg))?\)", r"\1 \2"),
        (r"(contact) ?\((\d+) piercing(?: damage)?\)", r"\1 \2"),
        # Bite for 3, and Bite 3 damage
        (r"([^()\d]+?)(?: for)? (\d[\d/]*)(?: ?(?:damage|dmg))?( ?\(.*)?", r"\1 \2\3"),
    )
)
_AFFINITY_CLAUSE = re.compile(rf"(?:\d+ )?{_AFFINITY} ?\d* ?\(.*", re.IGNORECASE)
_AND = re.compile(r",? (?:and|or|&) ", re.IGNORECASE)


def tidy(body: str) -> str:
    return ", ".join(map(_standard, _pieces(body)))


def _pieces(body: str) -> Iterator[str]:
    depth = start = 0
    for mark in re.finditer(r"[()\[\],;|\n]| - ", body):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth -= 1
        elif not depth:
            yield body[start : mark.start()]
            start = mark.end()
    yield body[start:]


def _standard(piece: str) -> str:
    piece = re.sub(r"[ \t\r]+", " ", piece).strip()
    for pattern, standard in _REWRITES:
        if found := pattern.fullmatch(piece):
            piece = found.expand(standard)
    return _AND.sub(", ", piece) if _AFFINITY_CLAUSE.fullmatch(piece) else piece


def refuse_misspelt_element(word: str) -> None:
    """Any word can be a tag, so `Immune (Fier)` would be immune to nothing."""
    spelt = tag(word)
    for element in ELEMENTS:
        near = sorted(spelt) == sorted(element) or get_close_matches(spelt, [element], cutoff=NEAR)
        if near and spelt != element and spelt[0] == element[0]:
            raise InputError(
                f"There is no element called {excerpt(word)}. Did you mean {element.title()}?"
            )
