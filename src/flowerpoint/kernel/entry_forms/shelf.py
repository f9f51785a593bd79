"""Writing one entry into a set of packs, which a table or a browser keeps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from flowerpoint.kernel.bestiary import ENEMIES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.entry_forms.form import EntryForm
from flowerpoint.kernel.entry_forms.wording import Wording
from flowerpoint.kernel.errors import ConflictError, InputError, RefusedError
from flowerpoint.kernel.files import header
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.names import key, match, slug
from flowerpoint.kernel.packs import FORMAT, Entry, Header, Pack
from flowerpoint.kernel.text import listed


class Written(NamedTuple):
    """Packs with an entry in them, checked as a whole."""

    shelf: "Shelf"
    pack: Pack
    entry: Entry
    replaces: str
    """The name of the book's entry whose place it takes, if any."""
    others: tuple[Pack, ...] = ()
    """Those whose summaries have followed a renaming."""


@dataclass(frozen=True)
class Shelf:
    """A game's packs that are on. A new entry goes into the one named `own`, made if need be."""

    open_with: Callable[[Sequence[Pack]], Game[Any]]
    wording: Wording
    packs: tuple[Pack, ...]
    own: str
    elsewhere: Mapping[str, str] = field(default_factory=dict)
    """The kinds that are not written here, each with where it is."""

    @cached_property
    def game(self) -> Game[Any]:
        return self.open_with(self.packs)

    @cached_property
    def book(self) -> Game[Any]:
        return self.open_with(())

    def form(self, kind: str) -> EntryForm:
        kinds = self.game.library.kinds
        model = kinds[match("kind of entry", kind, kinds)]
        if model.kind in self.elsewhere:
            raise RefusedError(self.elsewhere[model.kind])
        return EntryForm(self.wording, self.game.library, model)

    def without_enemies(self) -> "Shelf":
        packs = (_with_table(pack, ENEMIES, {}) for pack in self.packs)
        return replace(self, packs=tuple(p for p in packs if p.tables or p.header.remove))

    def entries_of(self, pack: Pack) -> Iterator[Entry]:
        """What a pack adds or changes, as it now stands."""
        library = self.game.library
        for name, kind in library.kinds.items():
            if name not in self.elsewhere:
                yield from filter(None, map(library.of(kind).find, _table(pack, name)))

    def holders(self, kind: str, id: str) -> list[Pack]:
        return [pack for pack in self.packs if key(id) in map(key, _table(pack, kind))]

    def own_entry(self, kind: str, id: str) -> Entry | None:
        """The entry with this id, if a pack adds or changes it."""
        form = self.form(kind)
        return form.library.of(form.kind).find(id) if self.holders(form.kind.kind, id) else None

    def write(
        self, kind: str, fields: Doc, id: str = "", saw: Doc | None = None, *, anyway: bool = False
    ) -> Written:
        """Add an entry, or rewrite the one with this `id`, which its author `saw` as it was."""
        form = self.form(kind)
        kind, old = form.kind.kind, self.own_entry(kind, id)
        if old and saw:
            fields = _merged(form, old, fields, saw, anyway)
        id = self._id_for(form, str(header(fields, "name") or ""), old)
        holders = self.holders(kind, id)
        pack = holders[-1] if holders else self._own_pack()
        entry = validate(form.kind, fields | {"id": id}, _where(pack, kind, id))
        if old and key(old.name) not in map(key, (id, entry.name, *entry.aliases)):
            # Heroes and other entries may hold it by the name that it is giving up.
            fields = fields | {"aliases": [*entry.aliases, old.name]}
            entry = validate(form.kind, fields | {"id": id}, _where(pack, kind, id))
        printed = self._printed(form, id)
        if printed or holders[1:]:  # It lies over another, so a default too may need saying.
            under = form.in_full(printed) if printed and not holders[1:] else {}
            fields = {k: v for k, v in form.in_full(entry).items() if v != under.get(k)}
            if None in fields.values():  # A pack can unset a field only by starting afresh.
                pack, fields = _removing(pack, kind, id, True), form.written(entry)
        pack = _with_entry(pack, kind, id, fields)
        shelf, others = self._with(pack), tuple[Pack, ...]()
        if old and old.name != entry.name:
            retold = self._retold(shelf, old.name)
            shelf = replace(shelf, packs=tuple(retold.get(p.name, p) for p in shelf.packs))
            pack = retold.pop(pack.name, pack)
            others = tuple(retold.values())
        entry = shelf.game.library.of(form.kind)[id]
        return Written(shelf, pack, entry, printed.name if printed else "", others)

    def delete(self, kind: str, id: str) -> Written:
        """Take an entry out of the last pack that has it. The book's, if there is one, is back."""
        if not (old := self.own_entry(kind, id)):
            raise InputError("That entry has been removed already.")
        pack = _removing(self.holders(old.kind, old.id)[-1], old.kind, old.id, False)
        pack = _with_table(pack, old.kind, _others(pack, old.kind, old.id))
        shelf = self._with(pack)
        try:
            shelf.game.library.check()
        except InputError as error:
            raise InputError(self._still_needed(old, error)) from None
        return Written(shelf, pack, old, "")

    def _still_needed(self, gone: Entry, error: InputError) -> str:
        """Why an entry cannot go, given the `error` of the packs without it."""
        for pack in self.packs:
            for entry in self.entries_of(pack):
                if str(error).startswith(f"{_where(pack, entry.kind, entry.id)}: "):
                    user = f"The {entry.noun} {entry.name}"
                    return f"{user} needs {gone.name}. Change or remove that first."
        return f"Other homebrew needs {gone.name}. Without it, {error}"

    def _retold(self, after: "Shelf", name: str) -> dict[str, Pack]:
        """The packs that had an old `name` in summaries written for their authors, now without."""
        retold: dict[str, Pack] = {}
        for pack in after.packs:
            for entry in [each for each in self.entries_of(pack) if name in each.summary]:
                typed = self.form(entry.kind).typed(entry)
                if "summary" not in typed and entry.name != name:
                    told = {"summary": after.form(entry.kind).fill(typed).summary}
                    own = header(_table(pack, entry.kind), entry.id)
                    pack = retold[pack.name] = _with_entry(pack, entry.kind, entry.id, own | told)
        return retold

    def _id_for(self, form: EntryForm, name: str, old: Entry | None) -> str:
        """An entry keeps its id when it is renamed, as heroes may hold it by that."""
        if not key(name):
            raise InputError("Give it a name.")
        if old and old.name == name:
            return old.id
        entries = form.library.of(form.kind)
        namesake = next((e for e in entries if key(name) in (key(e.name), key(e.id))), None)
        if namesake and namesake != old and (old or self.holders(namesake.kind, namesake.id)):
            raise InputError(f"There is already one called {namesake.name}. Give it another name.")
        return found.id if (found := old or namesake) else slug(name)

    def _printed(self, form: EntryForm, id: str) -> Entry | None:
        """The book's entry with this id, unless a pack removes it."""
        removed = (header(dict(p.header.remove), form.kind.kind) or () for p in self.packs)
        if any(key(id) in map(key, ids) for ids in removed):
            return None
        return next((e for e in self.book.library.of(form.kind) if key(e.id) == key(id)), None)

    def _own_pack(self) -> Pack:
        new = Pack(self.own, Header(format=FORMAT, game=self.book.id, name=self.own), {})
        return next((pack for pack in self.packs if pack.name == self.own), new)

    def _with(self, pack: Pack) -> "Shelf":
        packs = {each.name: each for each in (*self.packs, pack)}
        return replace(self, packs=tuple(packs.values()))


def _where(pack: Pack, kind: str, id: str) -> str:
    return f"{pack.source}: {kind}.{id}"


def _table(pack: Pack, kind: str) -> Doc:
    entries = header(dict(pack.tables), kind)
    return entries if isinstance(entries, dict) else {}


def _others(pack: Pack, kind: str, id: str) -> Doc:
    return {name: entry for name, entry in _table(pack, kind).items() if key(name) != key(id)}


def _with_entry(pack: Pack, kind: str, id: str, fields: Doc) -> Pack:
    return _with_table(pack, kind, _others(pack, kind, id) | {id: fields})


def _with_table(pack: Pack, kind: str, entries: Doc) -> Pack:
    tables = {name: table for name, table in pack.tables.items() if key(name) != key(kind)}
    head = pack.header.model_copy(update={"format": FORMAT})
    return replace(pack, header=head, tables=tables | ({kind: entries} if entries else {}))


def _removing(pack: Pack, kind: str, id: str, removed: bool) -> Pack:
    """The pack with an id put in its `remove` table, or taken out."""
    remove = {name: ids for name, ids in pack.header.remove.items() if key(name) != key(kind)}
    ids = [each for each in header(pack.header.remove, kind) or () if key(each) != key(id)]
    if ids := ids + [id] * removed:
        remove[kind] = tuple(ids)
    return replace(pack, header=pack.header.model_copy(update={"remove": remove}))


def _merged(form: EntryForm, old: Entry, mine: Doc, saw: Doc, anyway: bool) -> Doc:
    """The entry as it stands, with the fields that its author changed."""
    now = form.written(old)
    changed = [name for name in mine | saw if mine.get(name) != saw.get(name)]
    clashes = [name for name in changed if now.get(name) not in (saw.get(name), mine.get(name))]
    if clashes and not anyway:
        labels = listed([form.wording.label(form.kind, name)[0] for name in clashes])
        raise ConflictError(
            f"{old.name} has been changed since you opened it, in {labels}. Save yours over that?",
            anyway=True,
        )
    kept = {name: value for name, value in now.items() if name not in changed}
    return kept | {name: mine[name] for name in changed if name in mine}
