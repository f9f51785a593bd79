"""The Jinja environment: what every template may call."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, TypeVar
from zlib import crc32

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from flowerpoint.games import GAMES
from flowerpoint.kernel.events import sum_text
from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.text import counted, listed, percent
from flowerpoint.kernel.views import Figure, Scene
from flowerpoint.table.views import TableView
from flowerpoint.web.pages.posted import control_name

GAUGE_ICONS = {"HP": "heart", "FP": "flower", "SP": "star", "Coins": "coin"}
_RADIO_BUTTONS = 4

Offer = TypeVar("Offer", Option, Field)


def environment(**options: Any) -> Environment:
    env = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    env.globals.update(
        GAMES=GAMES,
        GAUGE_ICONS=GAUGE_ICONS,
        asset=asset,
        static=static,
        url=url,
        counted=counted,
        control_name=control_name,
        dom_id=dom_id,
        figures=figures,
        waiting_for=waiting_for,
    )
    env.filters.update(
        percent=percent, sum_text=sum_text, listed=listed, offered=offered, grouped=grouped
    )
    env.tests.update(barred=barred, dropdown=dropdown, blank=blank)
    return env


@cache
def asset(name: str) -> str:
    return static(f"flowerpoint/{name}")


@lru_cache(maxsize=4096)
def url(name: str, /, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


def dom_id(*parts: object) -> str:
    """An element id that is the same on every render, whatever the parts contain."""
    return f"i{crc32(repr(parts).encode()):x}"


def figures(scene: Scene) -> list[Figure]:
    return [figure for group in scene.groups for figure in group.figures]


def waiting_for(view: TableView) -> str:
    """Whom else the table is waiting for, in few words: "Ann (Skyler)", or "Ann and the GM"."""
    you = view.you.name if view.your_turn else None
    others = [each for each in view.waiting if each.player != you]
    players = list(dict.fromkeys("the GM" if w.player == "GM" else w.player for w in others))
    fighters = list(dict.fromkeys(each.name for each in others if each.name))
    if len(players) == len(fighters) == 1 and not view.your_turn:
        return f"{players[0]} ({fighters[0]})"
    return listed(players)


def offered(offers: Iterable[Offer], gm: bool) -> list[Offer]:
    return [offer for offer in offers if gm or not offer.gm_only]


def grouped(options: Iterable[Option]) -> list[tuple[str, list[Option]]]:
    """Options by group, in order of first mention, with the ungrouped ones first."""
    groups: dict[str, list[Option]] = {"": []}
    for option in options:
        groups.setdefault(option.group, []).append(option)
    return [(name, members) for name, members in groups.items() if members]


def barred(option: Option, gm: bool) -> bool:
    return bool(option.unavailable) and not (gm and option.forceable)


def dropdown(field: Field) -> bool:
    """Many bare names fit a menu. Anything with a rule or a picture is laid out to be read."""
    explained = any(option.hint or option.look for option in field.options)
    return len(field.options) > _RADIO_BUTTONS and not explained


def blank(field: Field) -> bool:
    """It has to be filled in before its option makes sense."""
    if field.gm_only or field.default:
        return False
    return field.required or field.kind in ("text", "paragraph")
