"""One entry's form as a request has it: what it began from, what is typed, and how that reads."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.http import HttpRequest

from flowerpoint.games import GAMES
from flowerpoint.kernel.bestiary import ENEMIES
from flowerpoint.kernel.comparing import Comparison
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.entry_forms.form import EntryForm, Filled
from flowerpoint.kernel.entry_forms.shelf import Shelf, Written
from flowerpoint.kernel.entry_forms.typed import Typed
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.files import read_text
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.packs import read_pack
from flowerpoint.kernel.text import listed
from flowerpoint.kernel.views import Article
from flowerpoint.table.model import Proposal

PASTED, LEFT = "-pasted", "-left"
"""Kept with what is typed, though no fields: a pasted text, and what was not read of it."""
_SOURCE = "The pasted text"


@dataclass(frozen=True, slots=True)
class Trial:
    """What an entry would be if it were saved now."""

    article: Article
    problem: str = ""
    replaces: str = ""
    """As in `Written`."""
    advice: Comparison | None = None


@dataclass
class EntryDraft:
    shelf: Shelf
    form: EntryForm
    typed: Typed
    id: str = ""
    """The entry that it rewrites, if any."""
    saw: Doc = field(default_factory=dict)
    """That entry as it was when the form was opened."""

    @classmethod
    def read(
        cls, request: HttpRequest, shelf: Shelf, form: EntryForm, proposal: Proposal | None = None
    ) -> "EntryDraft":
        """The posted form, or else the one that the address asks for."""
        asked, post = request.GET, request.POST
        old = shelf.own_entry(form.kind.kind, asked.get("edit", ""))
        if "typed" in post:
            typed = {name: str(text) for name, text in read_text(post["typed"], "The form").items()}
            saw = read_text(post.get("saw") or "{}", "The form")
            if post.get("do") == "paste":
                typed = _read_paste(shelf, form, typed.get(PASTED, ""))
            return cls(shelf, form, typed, old.id if old else "", saw)
        if old:
            typed = form.typed(old)
            if any(each.summary == old.summary for each in shelf.book.library.of(form.kind)):
                typed = form.lent(typed)
            return cls(shelf, form, typed, old.id, form.written(old))
        if proposal:
            entry = validate(form.kind, proposal.entry | {"id": "proposal"}, proposal.title)
            return cls(shelf, form, form.typed(entry))
        entries = form.library.of(form.kind)
        if "edit" in asked:  # One of the book's is changed by an entry of the same name.
            return cls(shelf, form, form.lent(form.typed(entries[asked["edit"]])))
        return cls(shelf, form, form.copied(entries[asked["copy"]]) if "copy" in asked else {})

    @property
    def kind(self) -> str:
        return self.form.kind.kind

    @cached_property
    def filled(self) -> Filled:
        return self.form.fill(self.typed)

    @property
    def can_be_pasted(self) -> bool:
        return self.kind in (*self.form.wording.pasted, ENEMIES)

    @property
    def pasted(self) -> str:
        return self.typed.get(PASTED, "")

    @property
    def left(self) -> list[str]:
        return self.typed.get(LEFT, "").splitlines()

    @property
    def kept(self) -> str:
        """What the browser keeps of it."""
        return json.dumps({"typed": self.typed, "saw": self.saw})

    @property
    def suggestions(self) -> dict[str, list[str]]:
        return self.form.suggestions(self.filled, self.shelf.book.library)

    def write(self, *, anyway: bool, unnamed: str = "") -> Written:
        try:
            entry = self.filled.with_summary
            entry["name"] = entry["name"] or unnamed
            return self.shelf.write(self.kind, entry, self.id, self.saw, anyway=anyway)
        except InputError as error:
            raise InputError(self.in_its_words(str(error))) from None

    def trial(self) -> Trial:
        unnamed = f"Your new {self.form.kind.noun}"
        try:
            written = self.write(anyway=True, unnamed=unnamed)
        except InputError as error:
            said = self.filled.entry
            summary = said.get("summary", self.filled.summary)
            return Trial(Article(self.kind, "", said["name"] or unnamed, summary, ()), str(error))
        game = written.shelf.game
        info, entry = GAMES[game.id], written.entry
        advice = info.compare(entry, game.edition) if self.typed else None
        return Trial(info.article(game, entry), "", written.replaces, advice)

    def in_its_words(self, problem: str) -> str:
        """An error of a pack, less the file and the entry that it opens with if they are these."""
        place = re.match(rf"[^:]*: {self.kind}\.[^: ]*: ", problem)
        return self.filled.in_its_words(problem[place.end() :]) if place else problem


def _read_paste(shelf: Shelf, form: EntryForm, text: str) -> Typed:
    """The form of the first entry of its kind in a pasted text. Any others are listed as left."""
    game, notes = shelf.game, tuple[str, ...]()
    if form.kind.kind == ENEMIES:
        enemies = enumerate(game.bestiary.read(text))
        tables: Mapping[str, Doc] = {ENEMIES: {f"enemy-{n}": each for n, each in enemies}}
    else:
        imported = GAMES[game.id].read_paste(text, game.edition, shelf.packs, helpers=False)
        tables, notes = read_pack(imported.pack, _SOURCE).tables, imported.notes
    entries = [
        validate(game.library.kinds[kind], fields | {"id": id}, _SOURCE)
        for kind, table in tables.items()
        for id, fields in table.items()
    ]
    entry = next((each for each in entries if isinstance(each, form.kind)), None)
    others = [f"the {each.noun} {each.name}" for each in entries if each is not entry]
    if entry is None:
        raise InputError(f"That reads as {listed(others)}, and this form is for another kind.")
    left = [f"Not read, as it needs a form of its own: {other}." for other in others]
    own = [note.removeprefix(f"{entry.name}: ") for note in notes]
    typed = form.typed(entry) | {PASTED: text, LEFT: "\n".join((*own, *left))}
    # Words with no number in them may be its story, which no change of its rules makes untrue.
    return form.lent(typed) if any(map(str.isdigit, entry.summary)) else typed
