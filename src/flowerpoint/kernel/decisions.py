"""The few kinds of question that rules may ask. Each has an owner, a validator and a default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import PRIVATE, Doc
from flowerpoint.kernel.dice import Entered, read_faces
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Part
from flowerpoint.kernel.forms import Field, Option, Values, by_id, choose, read_values
from flowerpoint.kernel.text import counted

GM: Final = "@gm"
"""The owner of rulings. No fighter's id can look like this."""
TURN: Final = "turn"
"""The purpose of the question that opens a turn's step, before any die or event."""

_LUCKIEST_RUN: Final = 20

A = TypeVar("A")


@dataclass(slots=True)
class Decision(Generic[A]):
    kind: ClassVar[str]

    who: str
    """The fighter whose player answers, or GM. The GM answers for enemies, and may for anyone."""
    purpose: str
    """A short fixed word, such as "turn" or "defence". Bots and standing orders go by it."""
    prompt: str
    notes: Sequence[str] = field(default=(), kw_only=True)
    context: Any = field(default=None, kw_only=True, compare=False, metadata=PRIVATE)
    """Whatever the game's own bots need in order to answer."""

    def fallback(self) -> A:
        """The answer that stands when nobody gives one."""
        raise NotImplementedError

    def read(self, raw: Doc, *, gm: bool) -> A:
        """Check an answer from outside. An empty one means the fallback."""
        raise NotImplementedError

    def write(self, answer: A) -> Doc:
        """The form of `answer` that `read` takes."""
        raise NotImplementedError


class Choice(NamedTuple):
    option: str
    values: Values = MappingProxyType({})
    """Bots may leave fields out, so rules read these with `.get`."""


bare_choice = lru_cache(maxsize=1024)(Choice)
"""A choice with no values. Finding one is quicker than making it."""


@dataclass(slots=True)
class Pick(Decision[Choice]):
    """A choice of one option, with any tick boxes that go along with it."""

    kind: ClassVar[str] = "pick"

    options: Sequence[Option]
    default: str
    fields: Sequence[Field] = ()

    def fallback(self) -> Choice:
        return bare_choice(self.default)

    def read(self, raw: Doc, *, gm: bool) -> Choice:
        option = choose(self.options, raw.get("option") or self.default, self.prompt, gm=gm)
        fields = [*self.fields, *option.fields]
        given = by_id(fields, raw.get("values") or {})
        values = read_values(fields, given, gm=gm)
        # Only what was given is kept, so that a bot's answer reads back as it was written.
        return Choice(option.id, {name: values[name] for name in given})

    def write(self, answer: Choice) -> Doc:
        return {"option": answer.option, "values": dict(answer.values)}


@dataclass(slots=True)
class Ruling(Pick):
    """A matter of judgement. The simulator takes the default, and says that it did."""

    kind: ClassVar[str] = "ruling"


YES_OR_NO: Final = (Option("yes", "Yes"), Option("no", "No"))


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    rolled: int
    """The face before any nudge."""
    success: bool
    bonus: bool = False
    option: str = ""
    """The option that a tap on the die chooses, which then gets no button of its own."""


@dataclass(slots=True)
class Nudge(Pick):
    """An open roll. Its options are the moves that can be made on it."""

    kind: ClassVar[str] = "nudge"

    dice: Sequence[Die] = ()
    points: int = 0
    pool: Sequence[Part] = ()
    result: str = ""
    """As the dice stand: "2 Successes: Good!"."""
    odds: Sequence[tuple[str, Fraction]] = ()
    """The chance of each Grade from here."""
    risk: Fraction | None = None
    """The chance of a Critical Failure on the advised line."""
    advice: str = ""
    entered: bool = False


@dataclass(slots=True)
class Bin:
    id: str
    label: str
    high: int
    outcomes: tuple[str, ...] = ()
    """What 0, 1, ... `high` points here would do."""
    fighter: str = ""


@dataclass(slots=True)
class Allocate(Decision[dict[str, int]]):
    """A question that divides up to `points` among bins."""

    kind: ClassVar[str] = "allocate"

    points: int
    bins: Sequence[Bin]
    default: Mapping[str, int]

    def fallback(self) -> dict[str, int]:
        return {bin.id: self.default.get(bin.id, 0) for bin in self.bins}

    def read(self, raw: Doc, *, gm: bool) -> dict[str, int]:
        if raw.get("amounts") is None:
            return self.fallback()
        fields = [Field(bin.id, bin.label, "number", 0, low=0, high=bin.high) for bin in self.bins]
        amounts = read_values(fields, raw["amounts"])
        if (spent := sum(amounts.values())) > self.points:
            raise InputError(f"That spends {spent} points, and there are only {self.points}.")
        return amounts

    def write(self, answer: dict[str, int]) -> Doc:
        return {"amounts": dict(answer)}


class Counting(NamedTuple):
    """What a pool of dice is rolled for, which a player with real dice may give as one number."""

    what: str
    open_ended: bool = False
    """Sixes bring more dice, so the number may be above the size of the pool."""
    note: str = ""
    """Anything unusual in how to count."""

    def most(self, dice: int) -> int:
        """The highest number that can be believed of a pool."""
        return 2 * dice + _LUCKIEST_RUN if self.open_ended else dice


@dataclass(slots=True)
class EnterDice(Decision[Entered | None]):
    """A request for real dice's faces or result. With no answer, they are rolled here."""

    kind: ClassVar[str] = "enter-dice"

    count: int
    result: str = ""
    """What a bare result counts ("hits"), where one may be given in place of faces."""
    most: int = field(default=limits.DICE, metadata=PRIVATE)
    """The highest result that these dice can give."""

    @classmethod
    def for_roll(cls, who: str, purpose: str, count: int, counting: Counting | None) -> "EnterDice":
        """The question that stands in for `play.roll` with these arguments."""
        prompt = f"{purpose}: roll {counted(count, 'die', 'dice')}"
        if counting is None:
            return cls(who, "dice", prompt, count)
        notes = (counting.note,) if counting.note else ()
        return cls(who, "dice", prompt, count, counting.what, counting.most(count), notes=notes)

    def fallback(self) -> None:
        return None

    def read(self, raw: Doc, *, gm: bool) -> Entered | None:
        if typed := raw.get("faces"):
            faces = read_faces(str(typed))
            if len(faces) != self.count:
                raise InputError(f"Give {counted(self.count, 'face')}, not {len(faces)}.")
            return Entered(faces)
        if raw.get("result") in (None, ""):
            return None
        if not self.result:
            raise InputError("This roll needs its faces, not a result.")
        result = Field("result", self.result, "number", low=0).read(raw["result"])
        if result > self.most:
            raise InputError(
                f"{counted(self.count, 'die', 'dice')} cannot give {result:,} {self.result}. "
                "If those are the faces, give them as faces."
            )
        return Entered([], result)

    def write(self, answer: Entered | None) -> Doc:
        return {} if answer is None else {"faces": list(answer), "result": answer.result}
