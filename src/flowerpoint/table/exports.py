"""A whole campaign as one file. It holds no seats, and so nothing that a link is made from."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import header
from flowerpoint.kernel.models import Model, check_format, explain, validate
from flowerpoint.table import saves
from flowerpoint.table.model import Entry, Table

_LINES_PER_ROW = 50


class _Export(Model):
    format: int = 1
    table: Doc
    log: tuple[Doc, ...] = ()


def export(table: Table, log: Sequence[Entry]) -> Doc:
    bare = replace(table, seats={}, owners={}, past=[], future=[], undone=[])
    saved = saves.dump(bare)
    return {"format": saved.pop("format"), "table": saved, "log": saves.dump_entries(log)}


def read_export(doc: Doc, source: str) -> tuple[Table, list[list[Entry]]]:
    """The table, still without seats, and its log in rows."""
    check_format(doc, saves.newest_format(), source)
    if header(doc, "table") is None:
        raise InputError(f"{source}: is not an exported campaign.")
    file = validate(_Export, doc, source)
    table = saves.load(file.table | {"format": file.format}, source)
    starts = range(0, len(file.log), _LINES_PER_ROW)
    try:
        rows = [
            saves.load_entries(file.log[start : start + _LINES_PER_ROW], seq)
            for seq, start in enumerate(starts, 1)
        ]
    except ValidationError as error:
        raise InputError(f"{source}: log: {explain(error)}") from None
    return table, rows
