"""A whole campaign as one file. It holds no seats, and so nothing that a link is made from."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from pydantic import ValidationError

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.files import header, read_bytes
from flowerpoint.kernel.limits import at_most
from flowerpoint.kernel.models import Model, check_format, explain, validate
from flowerpoint.kernel.text import counted
from flowerpoint.table import limits, saves
from flowerpoint.table.model import Entry, Table

_LINES_PER_ROW = 50


class _Export(Model):
    format: int = 1
    table: Doc
    log: tuple[Doc, ...] = ()


def export(table: Table, log: Sequence[Entry]) -> str:
    """As JSON. Of a log too long to be imported again, the newest part."""
    saved = saves.dump(replace(table, seats={}, owners={}, past=[], future=[]))
    lines = saves.dump_entries(log)
    sizes = accumulate(len(json.dumps(line)) for line in reversed(lines))
    if left_out := sum(size > limits.EXPORTED_LOG_BYTES for size in sizes):
        note = Event("table", f"{counted(left_out, 'earlier line')} did not fit in the export.")
        lines[:left_out] = saves.dump_entries([Entry(0, note)])
    doc = {"format": saved.pop("format"), "table": saved, "log": lines}
    return json.dumps(doc, ensure_ascii=False)


def read_export(data: bytes, source: str) -> tuple[Table, list[list[Entry]]]:
    """The table, still without seats, and its log in rows."""
    # JSON opens so in any encoding. TOML of this size would take minutes to read.
    if not data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):
        raise InputError(f"{source}: is not an exported campaign.")
    at_most(sum(map(data.count, b",[{")), limits.CAMPAIGN_VALUES, "values in a campaign")
    doc = read_bytes(data, source, limits.CAMPAIGN_BYTES)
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
