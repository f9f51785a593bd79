"""Where faces come from. Rules never see these: they call `play.roll`."""

import random
import re
from math import floor
from typing import Protocol

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.text import excerpt, plain, whole_number

# No Lark here: importing it would slow every plain roll at the terminal.
_DICE = re.compile(
    r"(?P<sign>[+-]|^) *"
    r"(?:(?P<count>\d{0,9}) *(?:dice|die|d(?P<sides>\d{0,9}|%)s?)|(?P<plain>\d{1,9}))"
    r" *(?=[+-]|$)"
)


class Dice(Protocol):
    def roll(self, who: str, count: int) -> list[int]: ...


class RandomDice:
    def __init__(self, seed: int | str | None = None) -> None:
        # Python promises the same stream across versions only for `random()`.
        self._random = random.Random(seed).random

    def roll(self, who: str, count: int) -> list[int]:
        draw = self._random
        if count == 1:
            return [floor(draw() * 6.0) + 1]
        faces = []
        while count > 0:
            faces.append(floor(draw() * 6.0) + 1)
            count -= 1
        return faces


class GivenDice:
    """Faces that somebody has already rolled, handed out in order."""

    def __init__(self, faces: list[int]) -> None:
        self.left = list(faces)

    def roll(self, who: str, count: int) -> list[int]:
        if count > len(self.left):
            raise InputError(f"Too few faces: the roll needs {count - len(self.left)} more.")
        faces, self.left = self.left[:count], self.left[count:]
        return faces


class Entered(list[int]):
    """What `play.roll` returns when a person typed real dice, or only their `result`."""

    def __init__(self, faces: list[int], result: int | None = None) -> None:
        super().__init__(faces)
        self.result = result


def read_dice(text: str, what: str = "The number of dice") -> int:
    """A pool as typed: `3`, `d6` or `3d6+1`. Neither game sums dice, so a bonus is more dice."""
    typed = plain(text[: limits.NAME]).lower().strip()
    terms = list(_DICE.finditer(typed))
    if not typed or "".join(term[0] for term in terms) != typed or len(text) > limits.NAME:
        return whole_number(text, what)
    if other := next((term["sides"] for term in terms if term["sides"] not in (None, "", "6")), ""):
        raise InputError(f"{what}: both games roll six-sided dice only, and never a d{other}.")
    return sum(int(term["sign"] + (term["count"] or term["plain"] or "1")) for term in terms)


def read_faces(text: str) -> list[int]:
    """Faces as typed: `5,3,2`, `5 3 2` or `532`."""
    limits.at_most(len(text), 10 * limits.DICE, "characters")
    digits = re.sub(r"[\s,;\[\]()+]", "", plain(text))
    if stray := re.search("[^1-6]", digits):
        raise InputError(f"A die shows 1 to 6, not {excerpt(stray[0])}. Write faces as 5,3,2.")
    limits.at_most(len(digits), limits.DICE, "dice")
    return [int(digit) for digit in digits]
