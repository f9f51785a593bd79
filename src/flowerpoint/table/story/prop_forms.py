"""The backstage forms of a shop, a treasure and a saved check, and reading them back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import key, unknown
from flowerpoint.kernel.props.checks import check_in_words
from flowerpoint.kernel.props.terms import Terms
from flowerpoint.kernel.props.treasure import treasure_in_words
from flowerpoint.kernel.props.written import (
    Consequence,
    KeyItem,
    Prop,
    SavedCheck,
    SceneProps,
    Shop,
    Stock,
    Thing,
    Treasure,
)
from flowerpoint.kernel.text import listed

_BLANKS: Final[dict[str, Prop]] = {
    Shop.kind: Shop.model_construct(name=""),
    Treasure.kind: Treasure.model_construct(name=""),
    SavedCheck.kind: SavedCheck.model_construct(name="", roll=""),
}
_OUTCOMES: Final = ("failure", "success")
_ROLLERS: Final = (
    Option("everybody", "Everybody, each alone"),
    Option("one", "One hero"),
    Option("team", "One hero, with help"),
)


class PropForm(NamedTuple):
    name: str
    """Empty for a prop that is still to be made."""
    sections: dict[str, list[Field]]
    """Fields by the heading that they fold under. The first section has none."""

    @property
    def fields(self) -> list[Field]:
        return [field for section in self.sections.values() for field in section]


class PropSummary(NamedTuple):
    kind: str
    id: str
    name: str
    about: str
    """What it sells, holds or does."""
    text: str
    """Its lines to read aloud."""
    problems: tuple[str, ...]


def find_prop(scene: SceneProps, kind: str, name: str) -> Prop:
    """A scene's prop by its id or name. With no name, a blank one."""
    if kind not in _BLANKS:
        raise unknown("kind of prop", kind, _BLANKS)
    if not name:
        return _BLANKS[kind]
    props = [prop for prop in scene.props if prop.kind == kind]
    if found := next((p for p in props if p.id == name or p.name.lower() == name.lower()), None):
        return found
    raise unknown(f"entry of this scene's {kind}", name, (prop.name for prop in props))


def summaries(terms: Terms, scene: SceneProps) -> Iterator[PropSummary]:
    for prop in scene.props:
        about, text = _in_words(terms, prop)
        yield PropSummary(prop.kind, prop.id, prop.name, about, text, (*terms.problems(prop),))


def _in_words(terms: Terms, prop: Prop) -> tuple[str, str]:
    if isinstance(prop, SavedCheck):
        who = next(option.label for option in _ROLLERS if option.id == prop.who)
        lines = (f"On {name}: {t}" for name in _OUTCOMES if (t := getattr(prop, name).text))
        return f"{who}: {check_in_words(terms, prop)}", "\n".join(lines)
    if isinstance(prop, Treasure):
        return treasure_in_words(terms, prop), prop.text
    assert isinstance(prop, Shop)
    sale = [_priced(terms, line) for line in prop.stock]
    sale += [] if prop.inn is None else [f"a bed ({terms.coins(prop.inn)})"]
    return f"Sells {listed(sale) or 'nothing'}.", prop.text


def _priced(terms: Terms, line: Stock) -> str:
    ware = terms.find(line.name)
    price = ware.price if ware and line.price is None else line.price
    name = line.name if line.count is None else f"{line.name} ×{line.count}"
    return name if price is None else f"{name} ({terms.coins(price)})"


def prop_form(terms: Terms, prop: Prop) -> PropForm:
    name = Field("name", "Name", "text", prop.name, high=limits.NAME, required=True)
    if isinstance(prop, SavedCheck):
        name.hint = "The players read it as what they roll for."
        outcomes = {f"On {o}": _outcome(terms, o, getattr(prop, o)) for o in _OUTCOMES}
        return PropForm(prop.name, {"": [name, *_check(terms, prop)], **outcomes})
    assert isinstance(prop, Shop | Treasure)
    own = _shop(prop) if isinstance(prop, Shop) else _treasure(terms, prop)
    picked = Field("picked", "Add", "many", options=terms.catalogue)
    return PropForm(prop.name, {"": [name, *own], "Pick from the catalogue": [picked]})


def _shop(shop: Shop) -> list[Field]:
    return [
        Field("text", "To read as it opens", "text", shop.text),
        Field("stock", "Stock", "paragraph", _lines(shop.stock),
              "One on each line, as in “Mushroom x3, 5 coins”. With no count it never sells out, "
              "and with no price it costs the book's."),
        Field("inn", "Price of a bed", "text", "" if shop.inn is None else str(shop.inn),
              "For an inn, as a number: 0 is free. A night there is a full rest."),
        Field("open", "It opens as the curtain rises", "tick", shop.open),
    ]  # fmt: skip


def _treasure(terms: Terms, it: Treasure) -> list[Field]:
    return [
        Field("text", "To read aloud", "paragraph", it.text),
        Field("coins_each", "Coins each", "number", it.coins_each, low=0),
        Field("experience", f"{terms.experience}s each", "number", it.experience, low=0),
        *_finds(it),
    ]


def _finds(it: Treasure | Consequence) -> list[Field]:
    return [
        Field("things", "Items, Badges and Gear", "paragraph", _lines(it.things),
              "One on each line, as in “Mushroom x2”."),
        Field("key_items", "Key items", "paragraph", _lines(it.key_items),
              "One on each line, as in “Rusty Key: it opens the cellar”."),
    ]  # fmt: skip


def _check(terms: Terms, check: SavedCheck) -> list[Field]:
    roll = next((o.id for o in terms.roll.options if key(o.label) == key(check.roll)), None)
    return [
        replace(terms.roll, default=roll),
        replace(terms.needs, default=check.needs),
        Field("who", "Who rolls", "choice", check.who, options=_ROLLERS, required=True),
        Field("secret", "Keep what it needs secret", "tick", check.secret),
    ]


def _outcome(terms: Terms, outcome: str, it: Consequence) -> list[Field]:
    level = Field("level", "Its level", "number", it.level, low=1, high=99)
    fields = [
        Field("text", "To read aloud", "paragraph", it.text),
        Field("damage", "Damage", "number", it.damage, low=0, high=999),
        Field("soaked", f"{terms.soak} lessens it", "tick", it.soaked),
        Field("healing", "HP healed", "number", it.healing, low=0, high=999),
        Field("status", "Status", "text", it.status, terms.status_hint, high=limits.NAME),
        *[level] * terms.status_levels,
        Field("turns", "Its turns", "number", it.turns, low=1, high=999),
        Field("coins", "Coins", "number", it.coins, "Below 0, they are lost."),
        *_finds(it),
    ]
    return [replace(field, id=f"{outcome}-{field.id}") for field in fields]


def _lines(entries: Iterable[Stock | Thing | KeyItem]) -> str:
    return "\n".join(entry.line for entry in entries)


def read_prop(terms: Terms, old: Prop, values: Doc) -> Prop:
    """The prop that a form's checked values describe. A name that is new must be a known one."""
    doc = {name: value for name, value in values.items() if "-" not in name}
    if isinstance(old, SavedCheck):
        doc["roll"] = terms.rolled(doc["roll"]).label
        for name in _OUTCOMES:
            own = (id for id in values if id.startswith(f"{name}-"))
            doc[name] = {id.partition("-")[2]: values[id] for id in own}
    else:
        lines = "stock" if isinstance(old, Shop) else "things"
        doc[lines] = "\n".join([doc[lines], *_names(terms, doc.pop("picked"))])
    if doc.get("inn") == "":
        del doc["inn"]
    prop = validate(type(old), doc, doc["name"])
    known = [*terms.problems(old)] if old.name else []
    if problems := [problem for problem in terms.problems(prop) if problem not in known]:
        raise InputError(f"{prop.name}: {' '.join(problems)}")
    return prop


def _names(terms: Terms, ids: Sequence[str]) -> Iterator[str]:
    """What to write for each ware. A Badge that shares an Item's name says which it is."""
    for ware in map(terms.ware, ids):
        yield ware.name if terms.find(ware.name) == ware else f"{ware.name} Badge"
