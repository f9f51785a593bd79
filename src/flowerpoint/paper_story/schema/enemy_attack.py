"""An enemy's attack: fixed strikes, or a Technique at a fixed Grade (N1)."""

import re
from functools import lru_cache
from typing import NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.stat_syntax import Part, only_part
from flowerpoint.kernel.text import excerpt
from flowerpoint.paper_story.dice.grades import GRADE_NAMES, grade_name, read_grade
from flowerpoint.paper_story.schema.tags import BARE_ELEMENTS, tag

_MOST_STRIKES = 20
_MOST_DAMAGE = 999
_GRADES = tuple(map(key, GRADE_NAMES))
_LASTING = re.compile(r"(?P<status>.*\d for \d+)( turns?)?", re.IGNORECASE)


class Attack(NamedTuple):
    name: str
    strikes: tuple[int, ...] = ()
    extras: tuple[str, ...] = ()
    """Technique traits, bare Elements, and Statuses such as `Lingering 2 for 3`."""
    grade: int | None = None

    @property
    def traits(self) -> str:
        """The attack as a Technique's trait line."""
        traits = [_as_trait(extra) for extra in self.extras]
        if self.strikes:
            traits.insert(0, f"Strikes ({' / '.join(map(str, self.strikes))})")
        elif self.grade is None and "harmless" not in map(key, traits) and self._only_inflicts:
            traits.append("Harmless")
        return ", ".join(traits)

    @property
    def _only_inflicts(self) -> bool:
        return any(_LASTING.fullmatch(extra) for extra in self.extras)

    @property
    def is_fixed(self) -> bool:
        """Whether it gives its own damage or Statuses, and is no Technique."""
        return bool(self.strikes) or self._only_inflicts

    @property
    def uses_power(self) -> bool:
        return not self.strikes and "harmless" not in key(self.traits)

    @property
    def damage(self) -> str:
        return "/".join(map(str, self.strikes))

    def stronger(self, damage: int) -> "Attack":
        """The attack with `damage` more in all, shared among its strikes. None falls to 0."""
        each, rest = divmod(damage, len(self.strikes) or 1)
        strikes = (max(min(1, old), old + each + (n < rest)) for n, old in enumerate(self.strikes))
        return self._replace(strikes=tuple(min(strike, _MOST_DAMAGE) for strike in strikes))

    def __str__(self) -> str:
        text = f"{self.name} {self.damage}".strip()
        if self.grade is not None:
            named = self.grade < len(GRADE_NAMES)
            text += f" at {grade_name(self.grade) if named else self.grade}"
        return f"{text} ({', '.join(self.extras)})" if self.extras else text


def attack_of(part: Part) -> Attack | None:
    """A part of a stat block as an attack. None if it has no damage, bracket or Grade."""
    name, strikes, grade, tail = part.words.split(), part.numbers, None, part.tail.split()
    for words in (name, tail):
        if len(words) > 1 and words[-2].lower() == "at" and key(words[-1]) in _GRADES:
            grade = read_grade(words[-1])
            del words[-2:]
    if len(name) > 1 and name[-1].lower() == "at" and len(strikes) == 1:
        name, grade = name[:-1], read_grade(strikes[0])
        strikes = ()
    if not (strikes or part.items or grade is not None):
        return None
    if part.signed or (part.times is not None and not (strikes and part.times)):
        raise InputError(f"{excerpt(part.text)}: give each strike's damage, as in Bite 2 x3.")
    if name and not part.quoted and key(name[-1]) in ("damage", "dmg", "atk"):
        del name[-1]
    limits.at_most(len(" ".join(name)), limits.NAME, "characters in a name")
    limits.at_most(len(strikes) * (part.times or 1), _MOST_STRIKES, "strikes")
    limits.at_most(max(strikes, default=0), _MOST_DAMAGE, "points of damage")
    extras = (*filter(None, [" ".join(tail)]), *part.items)
    return Attack(" ".join(name) or "Attack", strikes * (part.times or 1), extras, grade)


@lru_cache(maxsize=1024)
def read_attack(text: str) -> Attack:
    part = only_part(text)
    if part and part.times and not part.words:  # A stored block may have an attack called X.
        part = part._replace(words="X", numbers=(part.times,), times=None)
    attack = part and attack_of(part)
    if not attack:
        raise InputError(
            f"{excerpt(text)} is not one attack. Write Bite 3, Spit 1/1 (Ranged, Fire) "
            "or Hex at Good (Daze x2, Harmless)."
        )
    return attack


def _as_trait(extra: str) -> str:
    if found := _LASTING.fullmatch(extra):
        return f"Inflict ({found['status']})"
    return f"Element ({extra})" if tag(extra) in BARE_ELEMENTS else extra
