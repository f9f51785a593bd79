"""Cards, sheets, scenes and events in the terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from flowerpoint.cli.output import console
from flowerpoint.kernel.events import Event, sum_text
from flowerpoint.kernel.text import printable
from flowerpoint.kernel.views import Card, Figure, Gauge, Row, Scene, Sheet, Sticker

_WIDTH = 100


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def gauges_text(gauges: Iterable[Gauge]) -> str:
    return "  ".join(
        f"{gauge.label} {gauge.value}" + ("" if gauge.maximum is None else f"/{gauge.maximum}")
        for gauge in gauges
    )


def rows_grid(rows: Iterable[Row]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        detail = " ".join(filter(None, (sum_text(row.parts) if row.parts[1:] else "", row.rule)))
        grid.add_row(text(row.label), text(row.value, "bold"), text(detail, "dim"))
    return grid


def card_panel(card: Card) -> Panel:
    body: list[RenderableType] = [text(line) for line in card.lines]
    for section in card.sections:
        body += [text(section.title, "bold"), rows_grid(section.rows)]
    if card.footer:
        body.append(text(card.footer, "dim"))
    title = f"{card.title} ({card.cost})" if card.cost else card.title
    return Panel(Group(*body), title=text(title), title_align="left", expand=False)


def print_card(card: Card) -> None:
    console().print(card_panel(card), width=_width())


def print_sheet(sheet: Sheet) -> None:
    body: list[RenderableType] = [
        Text.assemble(text(sheet.name, "bold"), "  ", text(sheet.caption)),
        text(gauges_text(sheet.gauges)),
    ]
    for section in sheet.sections:
        if section.rows:
            body += [text(f"\n{section.title}", "bold underline"), rows_grid(section.rows)]
    body += [card_panel(card) for card in sheet.cards]
    body += [text(f"Still to choose: {choice}", "yellow") for choice in sheet.to_do]
    verdict = "Allowed by the GM" if sheet.allowed else "Against the rules"
    body += [text(f"{verdict}: {problem}", "red") for problem in sheet.problems]
    console().print(Group(*body), width=_width())


def scene_grid(scene: Scene) -> Table:
    grid = Table.grid(padding=(0, 2))
    for group in scene.groups:
        grid.add_row("", text(group.name, "bold"), "", text(_stickers(group.stickers), "dim"))
        for figure in group.figures:
            marker = ">" if figure.id == scene.turn else ""
            name = text(figure.name, "dim" if figure.ko else "")
            grid.add_row(marker, name, text(gauges_text(figure.gauges)), text(_condition(figure)))
    return grid


def event_line(event: Event) -> Text:
    line = text(event.text, "bold" if event.kind in ("round", "outcome") else "")
    if event.faces:
        line.append(f" [{' '.join(map(str, event.faces))}]", "cyan")
    if event.entered:
        line.append(" (entered)", "dim")
    if event.parts:
        line.append(text(f" ({sum_text(event.parts)})", "dim"))
    if event.secret:
        line.append(text(f" {event.secret}", "dim"))
    return line


def _condition(figure: Figure) -> str:
    height = {"air": "in the air", "hover": "hovering", "under": "burrowed"}.get(figure.height)
    marks = ("KO" if figure.ko else height, _stickers(figure.stickers))
    return ", ".join(filter(None, marks))


def _stickers(stickers: Iterable[Sticker]) -> str:
    return ", ".join(
        sticker.name
        + (f" ({sticker.level})" if sticker.level else "")
        + (f" for {sticker.turns}" if sticker.turns else "")
        for sticker in stickers
    )


def _width() -> int:
    return min(console().width, _WIDTH)
