"""What templates ask of the kernel's views and forms, where Jinja would say it badly."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

from flowerpoint.games import GAMES
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.text import listed
from flowerpoint.kernel.views import Figure, Scene
from flowerpoint.table.views import TableView

_RADIO_BUTTONS = 4
"""The most bare names that are laid out side by side, before they become a menu."""
_RIDERS_IN_SIGHT = 4

_Offer = TypeVar("_Offer", Option, Field)


class Status(NamedTuple):
    """The top of a page. It is the same for all players who only watch, and so is drawn once."""

    title: str
    seq: int
    rules: str
    fighting: bool
    your_turn: bool
    awaited: tuple[str, ...]
    others: str
    handouts: tuple[Hashable, ...]
    causes: tuple[str, str] | None
    """For the GM, what undo would take back and redo would do again."""


def status_of(view: TableView) -> Status:
    return Status(
        view.title,
        view.seq,
        GAMES[view.game].title(view.edition),
        view.fighting,
        view.your_turn,
        tuple(each.fighter for each in view.waiting),
        waiting_for(view),
        view.handouts,
        (view.undo, view.redo) if view.gm else None,
    )


def figures(scene: Scene) -> list[Figure]:
    return [figure for group in scene.groups for figure in group.figures]


def turn_order(scene: Scene) -> list[Figure]:
    by_id = {figure.id: figure for figure in figures(scene)}
    return [by_id[id] for id in scene.order if id in by_id]


def turns_until(scene: Scene, fighter: str) -> int:
    """In how many turns of this round a fighter is up. 0 if it is not. The KO'd take none."""
    later = scene.order[scene.order.index(scene.turn) + 1 :] if scene.turn in scene.order else ()
    to_come = [each.id for each in turn_order(scene) if each.id in later and not each.ko]
    return to_come.index(fighter) + 1 if fighter in to_come else 0


def waiting_for(view: TableView) -> str:
    """Whom else the table is waiting for, in few words: "Ann (Skyler)", or "Ann and the GM"."""
    you = view.you.name if view.your_turn else None
    others = [each for each in view.waiting if each.player != you]
    players = dict.fromkeys("the GM" if each.player == "GM" else each.player for each in others)
    fighters = dict.fromkeys(each.name for each in others if each.name)
    if len(players) == len(fighters) == 1 and not view.your_turn:
        return f"{next(iter(players))} ({next(iter(fighters))})"
    return listed(list(players))


def offered(offers: Iterable[_Offer], gm: bool) -> list[_Offer]:
    return [offer for offer in offers if gm or not offer.gm_only]


def grouped(options: Iterable[Option]) -> list[tuple[str, list[Option]]]:
    """Options by group, in order of first mention, with the ungrouped ones first."""
    groups: dict[str, list[Option]] = {"": []}
    for option in options:
        groups.setdefault(option.group, []).append(option)
    return [(name, members) for name, members in groups.items() if members]


def riders(fields: Iterable[Field]) -> tuple[list[Field], list[Field]]:
    """The fields that go with whichever option is tapped: those in sight, and those in a drawer.

    Besides what is required, only a few small ones stay in sight. More would push the options off
    a phone's screen.
    """
    in_sight: list[Field] = []
    stowed: list[Field] = []
    for field in offered(fields, gm=False):
        small = field.kind in ("tick", "choice", "many") and not _explained(field)
        fits = small and len(in_sight) < _RIDERS_IN_SIGHT
        (in_sight if fits or field.required else stowed).append(field)
    return in_sight, stowed


def barred(option: Option, gm: bool) -> bool:
    return bool(option.unavailable) and not (gm and option.forceable)


def dropdown(field: Field) -> bool:
    """Whether a field is a menu: many bare names are, but rules and pictures are laid out."""
    return len(field.options) > _RADIO_BUTTONS and not _explained(field)


def blank(field: Field) -> bool:
    """Whether a field has to be filled in before its option makes sense."""
    if field.gm_only or field.default:
        return False
    return field.required or field.kind in ("text", "paragraph")


def _explained(field: Field) -> bool:
    return any(option.hint or option.look for option in field.options)
