"""A message with its controls as plain data, and the route that each control holds."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, TypeAlias, TypeVar

from flowerpoint.discord.markup import paged
from flowerpoint.table.errors import StaleError

T = TypeVar("T")

ROWS: Final = 5
ROW_BUTTONS: Final = 5
MENU_ENTRIES: Final = 25
PICTURES: Final = 10
PROMPT_INPUTS: Final = 5
INPUT_CHARACTERS: Final = 4_000
EMBED_CHARACTERS: Final = 4_000
PAGE_CHARACTERS: Final = 1_800
"""Well under Discord's limit, so that a page and a notice fit together and suit a phone."""

_OURS = "fp"


class Route(NamedTuple):
    """What a press asks for. It gives no right: that comes from the presser's seat."""

    table: str
    verb: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "|".join((_OURS, self.table, self.verb, *self.args))

    @classmethod
    def read(cls, custom_id: str) -> "Route | None":
        ours, *parts = custom_id.partition("#")[0].split("|")
        return cls(parts[0], parts[1], tuple(parts[2:])) if ours == _OURS and parts[1:] else None


def mark(text: str) -> str:
    """Eight characters that stand for an id of any length, as a route may have only 100."""
    digest = hashlib.blake2s(text.encode(errors="replace"), digest_size=6).digest()
    return urlsafe_b64encode(digest).decode()


def marked(things: Iterable[T], wanted: str, id_of: Callable[[T], str]) -> T:
    """The thing whose id has this mark."""
    for thing in things:
        if mark(id_of(thing)) == wanted:
            return thing
    raise StaleError("The table has moved on, and that is no longer on offer. Nothing was done.")


class Button(NamedTuple):
    label: str
    route: Route
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


class Entry(NamedTuple):
    label: str
    value: Route | str
    about: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    """A list to choose from. Without a route of its own, each entry's value is one."""

    placeholder: str
    entries: Sequence[Entry]
    route: Route | None = None
    """Gets the values of any number of entries."""


Row: TypeAlias = Sequence[Button] | Menu


class Picture(NamedTuple):
    file_name: str
    data: bytes
    caption: str
    """Plain text. Without one, it is the picture of the screen itself."""
    large: bool


@dataclass(slots=True)
class Screen:
    title: str = ""
    """Plain text, where `text` is Markdown."""
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    notice: str = ""
    """Plain text above it all, such as why a press did nothing."""
    footer: str = ""
    file: tuple[str, str] | None = None
    """The name and text of an attachment."""
    private: bool = False
    """It must not be shown in public, although that is where it was asked for."""
    pictures: Sequence[Picture] = ()


class Input(NamedTuple):
    id: str
    label: str
    value: str = ""
    hint: str = ""
    long: bool = False


class Prompt(NamedTuple):
    """A window to type in: a modal, to Discord."""

    title: str
    route: Route
    inputs: Sequence[Input]


def chunks(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def menu_page(things: Sequence[T], page: int) -> tuple[Sequence[T], str]:
    """One menu's worth of a list, and the label of the entry that turns the page, if any."""
    if len(things) <= MENU_ENTRIES:
        return things, ""
    pages = chunks(things, MENU_ENTRIES - 1)
    return pages[page % len(pages)], f"More… (page {page % len(pages) + 1} of {len(pages)})"


def menu(placeholder: str, entries: Sequence[Entry], page: int, turn: Route) -> list[Row]:
    """A menu of routes, or no row if there are none. `turn` leads to its next page."""
    shown, more = menu_page(entries, page)
    if more and page:
        placeholder = f"{placeholder} {more.removeprefix('More… ')}"
    return [Menu(placeholder, [*shown, *[Entry(more, turn)] * bool(more)])] if shown else []


def text_page(
    lines: Iterable[str], page: int, to_page: Callable[[int], Route]
) -> tuple[str, list[Button]]:
    """One page of a long text, and the buttons that turn it."""
    pages = paged(lines, PAGE_CHARACTERS) or [""]
    at = min(page, len(pages) - 1)
    back = [Button(f"Page {at}", to_page(at - 1))] if at else []
    on = [Button(f"Page {at + 2} of {len(pages)}", to_page(at + 1))] if pages[at + 1 :] else []
    return pages[at], back + on


def fitted(lines: Iterable[str], characters: int = PAGE_CHARACTERS) -> str:
    """As many of the first lines as fit in a page."""
    first, *rest = paged(lines, characters) or [""]
    return f"{first}\n…" if rest else first
