"""Choices of the form "one of these", of which a character may keep only so many."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import counted, excerpt, listed
from flowerpoint.paper_story.characters.review import Review
from flowerpoint.paper_story.characters.specialisations import ANY

_BRACKETS = re.compile(r"\(([^(),/]+)\)")


class Slot(NamedTuple):
    """Room for one line."""

    options: tuple[str, ...] = ()
    blanks: tuple[str, ...] = ()
    """Options with `Any` in them, which the player fills in."""

    @property
    def fixed(self) -> bool:
        return len(self.options) == 1 and not self.blanks

    def offered(self, line: str) -> str:
        """The option that `line` names, or nothing."""
        exact = (option for option in self.options if key(option) == key(line))
        near = (option for option in self.options if _gist(option) == _gist(line, whole=True))
        return next(exact, "") or next(near, "")

    def filled_in(self, line: str) -> str:
        """The blank that `line` fills in, written out, or nothing."""
        if ANY in self.blanks:
            return line
        words = _BRACKETS.search(line)
        if words is None or key(words[1]) == key(ANY):
            return ""
        return Slot(tuple(blank.replace(ANY, words[1]) for blank in self.blanks)).offered(line)


def slot_of(options: Iterable[str]) -> Slot:
    lines = tuple(options)
    blanks = tuple(line for line in lines if line == ANY or f"({ANY})" in line)
    return Slot(tuple(line for line in lines if line not in blanks), blanks)


def _gist(line: str, *, whole: bool = False) -> str:
    """A line may be chosen without its number or its Reaction."""
    return re.sub(r"x?\d", "", key(line if whole else line.partition(":")[0]))


class Filled(NamedTuple):
    """Slots with the choices made, of which `limit` may be kept."""

    slots: tuple[Slot, ...]
    lines: tuple[str, ...]
    """What stands in each slot. It is empty if the slot is dropped, or still blank."""
    limit: int

    @property
    def kept(self) -> tuple[str, ...]:
        return tuple(filter(None, self.lines))

    @property
    def crowded(self) -> bool:
        return len(self.slots) > self.limit


def fill(
    slots: Sequence[Slot],
    chosen: Sequence[str],
    limit: int | None,
    what: str,
    review: Review,
    wanted: Callable[[str], bool] = bool,
) -> Filled:
    """Put each chosen line in its slot. Open choices get a stand-in, a `wanted` one if possible."""
    slots = [s for at, s in enumerate(slots) if not (s.fixed and s in slots[:at])]
    limit = len(slots) if limit is None else min(limit, len(slots))
    lines = _placed(slots, chosen, what, review)
    if (extra := sum(map(bool, lines)) - limit) > 0:
        review.problems.append(f"A subspecies allows {counted(limit, what)}. Drop {extra}.")
    for at, slot in enumerate(slots):
        if slot.fixed and len(slots) == limit:
            lines[at] = slot.options[0]
    if (missing := limit - sum(map(bool, lines))) > 0:
        stand_ins = _stand_in(slots, lines, missing, wanted)
        meanwhile = f" Until then it is {listed(stand_ins)}." if stand_ins else ""
        review.to_do.append(f"Choose {counted(missing, what)} from the species.{meanwhile}")
    return Filled(tuple(slots), tuple(lines), limit)


def _placed(slots: Sequence[Slot], chosen: Sequence[str], what: str, review: Review) -> list[str]:
    lines = [""] * len(slots)
    left = list({key(line): line for line in chosen}.values())
    order = sorted(range(len(slots)), key=lambda at: not slots[at].fixed)
    for match in (Slot.offered, Slot.filled_in):
        for at in order:
            line = next((line for line in left if not lines[at] and match(slots[at], line)), None)
            if line is not None:
                lines[at] = match(slots[at], line)
                left.remove(line)
    for line in left:
        offers = list(dict.fromkeys(text for s in slots for text in s.options + s.blanks))
        mend = f"It offers {'; '.join(offers[:12])}." if offers else "Remove it."
        review.problems.append(f"The species has no room for the {what} {excerpt(line)}. {mend}")
    return lines


def _stand_in(
    slots: Sequence[Slot], lines: list[str], count: int, wanted: Callable[[str], bool]
) -> list[str]:
    offers = [(at, option) for at, slot in enumerate(slots) for option in slot.options]
    taken: list[str] = []
    for at, option in sorted(offers, key=lambda offer: not wanted(offer[1])):
        if len(taken) < count and not lines[at] and option not in lines:
            lines[at] = option
            taken.append(option)
    return taken
