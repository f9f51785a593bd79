"""Options and fields: the stuff of every decision, action and builder step."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Any, Literal, TypeAlias, TypeVar

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import PRIVATE
from flowerpoint.kernel.dice import read_dice
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.looks import outfit_of
from flowerpoint.kernel.names import key, look_up, slug, unknown
from flowerpoint.kernel.pictures import FIGURE_SIDE, LONGEST_SIDE, PICTURE, read_picture
from flowerpoint.kernel.text import excerpt, one_line, printable, whole_number
from flowerpoint.kernel.views import Card, Look

Values: TypeAlias = Mapping[str, Any]
"""Checked values by field id. `Field.kind` says what type each has."""

_Chosen = TypeVar("_Chosen", bound="Option")
_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0", "")


@dataclass(slots=True)
class Option:
    id: str
    label: str
    hint: str = ""
    """Its rule, or its odds."""
    cost: str = ""
    group: str = ""
    """Options without a group are shown first and large; the others fold under this heading."""
    unavailable: str = ""
    """Why it cannot be chosen now."""
    forceable: bool = False
    """The GM may choose it although it is unavailable."""
    gm_only: bool = False
    manual: bool = False
    """Only a person would choose it (going back, free text), so bots do not."""
    fighter: str = ""
    """The fighter that it lights on the stage. Dropped from players' views while hidden."""
    fields: tuple["Field", ...] = ()
    """Filled in only when this option is chosen."""
    card: Card | None = None
    look: Look | None = None
    place: str = attribute(default="", metadata=PRIVATE)
    """Its id in release 1.0, which went by its place in a list. Saved tapes still hold that."""


@dataclass(slots=True)
class Field:
    id: str
    label: str
    kind: Literal["tick", "number", "text", "paragraph", "choice", "many", "counts", "picture"]
    """Its value is a bool, an int, a str, a str, an option id, a list of option ids, a dict
    from option id to a count above 0, or a str as in `kernel.pictures`. Only pages ask for that."""
    default: Any = None
    """The value when none is given. None means off, 0, "" or empty; a choice is then ""."""
    hint: str = ""
    options: Sequence[Option] = ()
    low: int | None = None
    high: int | None = None
    """Bounds of a number or of each count; for `many`, of how many are chosen. A picture's `high`
    is its longest side."""
    required: bool = False
    gm_only: bool = False
    helper: str = ""
    """A page that can write this text: "workshop" or "workshop?species=goomba&level=1"."""
    adds_up: bool = attribute(default=False, metadata=PRIVATE)
    """These counts are of things owned, so two people who each add one add two."""
    dice: bool = False
    """This number counts dice, so it may be written as `3d6+1`."""
    previewed: bool = False
    """While the GM types here, a client shows the fighters that the action would bring on."""
    leavers: Sequence[str] = attribute(default=(), metadata=PRIVATE)
    """Fighters who have left. An open action that has chosen one goes on, and answers for them."""
    usual_look: str = attribute(default="", metadata=PRIVATE)
    """Marks a text as a look, which pages have a picker for. It is drawn while that is empty."""
    place: str = attribute(default="", metadata=PRIVATE)
    """As an Option's."""

    def read(self, raw: object, *, gm: bool = True) -> Any:
        """The checked value for `raw`, which may be JSON or a form's text."""
        if raw is None or (self.gm_only and not gm):
            value = self.fallback()
        elif self.kind == "tick":
            value = self._tick(raw)
        elif self.kind == "number":
            value = self.fallback() if raw == "" else self._number(raw)
        elif self.kind == "choice" and raw in self.leavers:
            value = raw
        elif self.kind == "choice":
            value = "" if raw == "" else self._option(raw, gm)
        elif self.kind == "many":
            value = self._many(raw, gm)
        elif self.kind == "counts":
            value = self._counts(raw, gm)
        else:
            value = self._text(raw)
        if self.required and value in ("", [], {}):
            raise InputError(f"{self.label} is needed.")
        return value

    def fallback(self) -> Any:
        if self.default is not None:
            return list(self.default) if self.kind == "many" else self.default
        blanks: dict[str, Any] = {"tick": False, "many": [], "counts": {}}
        return max(0, self.low or 0) if self.kind == "number" else blanks.get(self.kind, "")

    def _tick(self, raw: object) -> bool:
        word = str(raw).strip().lower()
        if word not in _YES + _NO:
            raise InputError(f"{self.label} must be yes or no, not {excerpt(raw)}.")
        return word in _YES

    def _number(self, raw: object) -> int:
        number = (read_dice if self.dice else whole_number)(str(raw), self.label)
        low = -limits.NUMBER if self.low is None else self.low
        high = limits.NUMBER if self.high is None else self.high
        if not low <= number <= high:
            raise InputError(f"{self.label} must be from {low:,} to {high:,}, not {number:,}.")
        return number

    def _text(self, raw: object) -> str:
        if type(raw) is int:  # A script sends a price as a number.
            raw = str(raw)
        if not isinstance(raw, str):
            raise InputError(f"{self.label} must be text.")
        if self.kind == "picture":
            return read_picture(raw)
        long = self.kind == "paragraph"
        limit = self.high or (limits.TEXT if long else limits.LINE)
        limits.at_most(len(raw), limit, "characters")
        if self.usual_look and raw.strip():
            return str(outfit_of(raw))
        return printable(raw).strip() if long else one_line(raw)

    def _option(self, raw: object, gm: bool) -> str:
        return choose(self.options, raw, self.label, gm=gm).id

    def _many(self, raw: object, gm: bool) -> list[str]:
        items = raw if isinstance(raw, list | tuple) else [raw]
        limits.at_most(len(items), limits.DICE, "choices")
        chosen = list(dict.fromkeys(self._option(item, gm) for item in items if item != ""))
        if self.high is not None and len(chosen) > self.high:
            raise InputError(f"{self.label}: choose at most {self.high}.")
        if len(chosen) < (self.low or 0):
            raise InputError(f"{self.label}: choose at least {self.low}.")
        return chosen

    def _counts(self, raw: object, gm: bool) -> dict[str, int]:
        if not isinstance(raw, Mapping):
            raise InputError(f"{self.label} must give a count for each choice.")
        each = Field(self.id, self.label, "number", 0, low=0, high=self.high)
        counts = {name: each.read(count) for name, count in raw.items()}
        return {self._option(name, gm): count for name, count in counts.items() if count}


def look_field(present: str, usual: Look = "blob", *, required: bool = False) -> Field:
    hint = 'A shape, with any colours and accessories, such as "ghost blue crown".'
    return Field("look", "Look", "text", present, hint, required=required, usual_look=usual)


def picture_field(present: str, hint: str = "", *, figure: bool = True) -> Field:
    """The field for the picture of a figure, or else for one that is seen large."""
    side = FIGURE_SIDE if figure else LONGEST_SIDE
    return Field(PICTURE, "Picture", "picture", present, hint, high=side)


def without_pictures(fields: Iterable[Field]) -> list[Field]:
    """The fields that a client of words alone can ask for."""
    return [field for field in fields if field.kind != "picture"]


def read_values(fields: Sequence[Field], raw: object, *, gm: bool = True) -> dict[str, Any]:
    """Every field's checked value. A field that `raw` leaves out takes its default."""
    given = by_id(fields, raw)
    return {field.id: field.read(given.get(field.id), gm=gm) for field in fields}


def by_id(fields: Sequence[Field], raw: object) -> dict[str, object]:
    """The unchecked values that `raw` gives, each under its field's id."""
    if not isinstance(raw, Mapping):
        raise InputError("The values must be an object of field ids.")
    ids = {name: field.id for field in fields for name in (field.place, field.id) if name}
    for name in raw:
        if name not in ids:
            raise unknown("field", str(name), [field.id for field in fields])
    return {ids[name]: value for name, value in raw.items()}


def options_by_name(names: Iterable[str], first_place: int = 0) -> list[Option]:
    """An option for each of a list that can change, so that a stale choice hits no neighbour."""
    seen: Counter[str] = Counter()
    options = []
    for place, name in enumerate(names, first_place):
        stem = slug(name)
        seen[stem] += 1
        # A name may be all digits, and must not pass for a place.
        id = f"{stem}-{seen[stem]}" if seen[stem] > 1 or stem.isdigit() or not stem else stem
        options.append(Option(id, name, place=str(place)))
    return options


def choose(options: Sequence[_Chosen], raw: object, what: str, *, gm: bool) -> _Chosen:
    """The option that `raw` names by id or label, if this seat may have it."""
    name = str(raw)[: limits.LINE]
    offered = [option for option in options if gm or not option.gm_only]
    option = next((o for o in offered if o.id == name), None)
    option = option or next((o for o in offered if o.place and o.place == name), None)
    # A label comes before a loose id, as Boo 2 may be boo-3 once another Boo is hidden.
    option = option or next((o for o in offered if key(name) == key(o.label)), None)
    option = option or next((o for o in offered if key(name) == key(o.id)), None)
    option = option or look_up(name, {key(o.label): o for o in reversed(offered)})
    if option is None:
        raise unknown(f"choice for {excerpt(what)}", name, (o.label for o in offered))
    if option.unavailable and not (gm and option.forceable):
        raise RefusedError(f"{option.label}: {option.unavailable}")
    return option
