"""Content packs. Built-in content, editions and homebrew are all packs, laid one over another."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import Any, ClassVar, TypeVar, cast

from cachetools import LRUCache, cached

from flowerpoint.kernel import limits, work
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, within
from flowerpoint.kernel.files import header, read_file, read_text, require_kind
from flowerpoint.kernel.models import Line, Model, Name, check_format, validate
from flowerpoint.kernel.names import Catalog, Dormant, key, slug, unknown, usual
from flowerpoint.kernel.text import excerpt, one_line

FORMAT = 2
ENTRIES = 2_000
ENGINE = "engine"
"""The table in a built-in entry that describes its code. It is no part of any pack."""


class Entry(Model):
    """One thing in a pack, under `[<kind>.<id>]`. Each kind of content is a subclass."""

    kind: ClassVar[str]
    """The table that holds such entries, as in `"power-ups"`."""
    noun: ClassVar[str]
    """One of them in a message, as in `"Power-Up"`."""

    id: Name
    name: Name
    aliases: tuple[Name, ...] = ()
    summary: Line = ""

    def check(self, library: "Library") -> None:
        """Raise InputError("field: why") if the entry names something that does not exist."""


E = TypeVar("E", bound=Entry)


class Header(Model):
    format: int = 1
    game: Name
    name: Name = ""
    about: Line = ""
    edition: Name = ""
    remove: dict[str, tuple[Name, ...]] = {}  # noqa: RUF012 (pydantic copies defaults)


@dataclass(frozen=True, slots=True)
class Pack:
    source: str
    header: Header
    tables: Mapping[str, Any]
    """Entries by kind and id, not yet checked."""
    on: bool = True
    """One that is off supplies only names, for what fighters still hold of it."""
    bundled: bool = False

    @property
    def name(self) -> str:
        return self.header.name or PureWindowsPath(self.source).name  # It knows both slashes.

    def as_doc(self) -> Doc:
        return self.header.model_dump(mode="json") | dict(self.tables)


def read_pack(doc: Doc, source: str, on: bool = True) -> Pack:
    require_kind("pack", doc, source)
    check_format(doc, FORMAT, source)
    head = {name: value for name, value in doc.items() if key(name) in Header.model_fields}
    tables = {name: value for name, value in doc.items() if name not in head}
    return Pack(source, validate(Header, head, source), tables, on)


def read_pack_files(paths: Iterable[Path | str]) -> list[Pack]:
    return [read_pack(read_file(path), str(path)) for path in paths]


@work.uncounted()
def bundled_packs(folder: Traversable) -> list[Pack]:
    """The packs in one of a game's content folders, in order of file name."""
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".toml")), key=lambda f: f.name)
    packs = (read_pack(read_text(f.read_text("utf-8"), f.name), f.name) for f in files)
    return [_without_engine(pack) for pack in packs]


def _without_engine(pack: Pack) -> Pack:
    """The pack with no `engine` tables, and none of the entries that these call `unlisted`."""
    tables = {
        kind: {
            id: {field: value for field, value in entry.items() if field != ENGINE}
            for id, entry in entries.items()
            if not entry.get(ENGINE, {}).get("unlisted")
        }
        for kind, entries in pack.tables.items()
    }
    return Pack(pack.source, pack.header, tables, bundled=True)


@dataclass(slots=True)
class _Draft:
    source: str
    id: str
    fields: Doc
    homebrew: bool


@cached(LRUCache(ENTRIES), lambda kind, draft: (kind, draft.id, repr(draft.fields)), Lock())
def _read(kind: type[E], draft: _Draft) -> E:
    """An entry, checked. Libraries share it, as most differ in a few entries or in none."""
    fields = {"name": name_from(draft.id)} | draft.fields | {"id": draft.id}
    return validate(kind, fields, f"{draft.source}: {kind.kind}.{draft.id}")


class Library:
    """All content in force. A later pack adds entries, or replaces single fields by id."""

    def __init__(self, kinds: Sequence[type[Entry]], packs: Sequence[Pack]) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self._drafts: dict[str, dict[str, _Draft]] = {name: {} for name in self.kinds}
        self._catalogs: dict[str, Catalog[Entry]] = {}
        self._off = [pack for pack in packs if not pack.on]
        for pack in packs:
            if pack.on:
                self._lay(pack)

    def of(self, kind: type[E]) -> Catalog[E]:
        if kind.kind not in self._catalogs:
            entries = [_read(kind, draft) for draft in self._drafts[kind.kind].values()]
            self._catalogs[kind.kind] = Catalog(kind.noun, entries, self._dormant(kind))
        # Quoted, as subscripting a generic class takes longer than all the rest.
        return cast("Catalog[E]", self._catalogs[kind.kind])

    def source(self, entry: Entry) -> str:
        """The file that last changed `entry`."""
        return self._drafts[entry.kind][key(entry.id)].source

    def is_homebrew(self, entry: Entry) -> bool:
        """Whether `entry` is an addition to the book, not one of its own or a change to one."""
        draft = self._drafts[entry.kind].get(key(entry.id))
        return draft is None or draft.homebrew

    def homebrew_first(self, entries: Iterable[E]) -> list[tuple[E, str]]:
        """For a long list to choose from: each entry with its summary, which marks homebrew."""
        ordered = sorted(entries, key=lambda entry: not self.is_homebrew(entry))
        return [(e, f"{'Homebrew. ' * self.is_homebrew(e)}{e.summary}".strip()) for e in ordered]

    def check(self) -> None:
        """Read every entry now, so that a bad pack is refused whole."""
        catalogs = [self.of(kind) for kind in self.kinds.values()]
        for catalog in catalogs:
            for entry in catalog:
                with within(f"{self.source(entry)}: {entry.kind}.{entry.id}"):
                    entry.check(self)

    def changes_from(self, before: "Library") -> dict[str, list[str]]:
        """The entries that this library adds, changes and removes, as `kind.id`."""
        old, new = before._by_path(), self._by_path()
        return {
            "adds": [path for path in new if path not in old],
            "changes": [path for path in new if path in old and new[path] != old[path]],
            "removes": [path for path in old if path not in new],
        }

    def _by_path(self) -> dict[str, Doc]:
        kinds = self._drafts.items()
        return {f"{kind}.{d.id}": d.fields for kind, drafts in kinds for d in drafts.values()}

    def _dormant(self, kind: type[Entry]) -> dict[str, Dormant]:
        """What the packs that are off have of one kind, by key. Such a pack may be faulty."""
        found = {}
        for pack in self._off:
            entries = header(dict(pack.tables), kind.kind)
            for id, fields in entries.items() if isinstance(entries, dict) else ():
                given = header(fields, "name") if isinstance(fields, dict) else None
                name = one_line(str(given or name_from(slug(id))))[: limits.NAME]
                found[key(id)] = found[key(name)] = Dormant(name, pack.name)
        return found

    def _lay(self, pack: Pack) -> None:
        for kind, ids in pack.header.remove.items():
            drafts = self._kind(kind, pack)
            for name in ids:
                if drafts.pop(key(name), None) is None:
                    error = unknown("entry", name, (draft.id for draft in drafts.values()))
                    raise InputError(f"{pack.source}: remove.{kind}: {error}")
        for kind, entries in pack.tables.items():
            drafts = self._kind(kind, pack)
            for name, fields in _entries(entries, f"{pack.source}: {kind}").items():
                new = _Draft(pack.source, slug(name), {}, not pack.bundled)
                draft = drafts.setdefault(key(name), new)
                draft.source = pack.source
                draft.fields |= fields

    def _kind(self, name: str, pack: Pack) -> dict[str, _Draft]:
        for kind, drafts in self._drafts.items():
            if key(kind) == key(name):
                return drafts
        raise InputError(f"{pack.source}: {unknown('kind of content', name, self.kinds)}")


def name_from(id: str) -> str:
    """What an entry with no `name` is called."""
    return id.replace("-", " ").title()


def pack_schema(kinds: Sequence[type[Entry]], title: str) -> Doc:
    """A JSON Schema for one game's packs, for editors."""
    from pydantic.json_schema import models_json_schema

    models: list[type[Model]] = [Header, *kinds]
    _, schema = models_json_schema([(model, "validation") for model in models])
    definitions = schema["$defs"]
    top: Doc = definitions.pop("Header")
    for kind in kinds:
        # An override gives only the fields that change, and the id is the table's key.
        definitions[kind.__name__].pop("required", None)
        definitions[kind.__name__]["properties"].pop("id")
        entry = {"$ref": f"#/$defs/{kind.__name__}"}
        top["properties"][kind.kind] = {"type": "object", "additionalProperties": entry}
    return top | {"title": title, "$defs": definitions}


def _entries(entries: object, where: str) -> dict[str, Doc]:
    if not isinstance(entries, dict):
        raise InputError(f"{where}: write each entry as a table, [kind.its-id].")
    limits.at_most(len(entries), ENTRIES, "entries of one kind")
    seen: set[str] = set()
    for name, fields in entries.items():
        if not key(name) or key(name) in seen:
            raise InputError(f"{where}: the id {excerpt(name)} is blank or given twice.")
        if not isinstance(fields, dict):
            raise InputError(f"{where}.{slug(name)}: should be a table of fields.")
        if len({key(usual(field)) for field in fields}) < len(fields):
            raise InputError(f"{where}.{slug(name)}: a field is given twice.")
        seen.add(key(name))
    return {
        name: {usual(field).replace("-", "_"): value for field, value in fields.items()}
        for name, fields in entries.items()
    }
