"""The form of one kind of entry: what it opens with, and the entry that it comes to."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from flowerpoint.kernel import limits, work
from flowerpoint.kernel.bestiary import ENEMIES
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.entry_forms.controls import Control, Drawing
from flowerpoint.kernel.entry_forms.shapes import Record, Text, record_of
from flowerpoint.kernel.entry_forms.typed import Typed, texts_in, typed_for
from flowerpoint.kernel.entry_forms.wording import Wording, find
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.models import validate
from flowerpoint.kernel.packs import Entry, Library

_PATH = re.compile(r"\b([a-z_]+)((?:\.\w+)*): ")
"""How an error names a field."""
_LENT, _LENT_FOR = "-lent", "-lent-for"
"""Kept with what is typed: a summary that came with the rules, and those rules in words."""


@dataclass(frozen=True, slots=True)
class Filled:
    """A form as it stands."""

    control: Control
    problems: list[str]
    told: Mapping[str, str]
    """As in `Wording`, for this kind of entry."""
    pools: Mapping[str, tuple[str, ...]]
    """For each pool of its texts, the kinds of entry whose names suit it."""
    form: "EntryForm"

    @property
    def fields(self) -> dict[str, Control]:
        held = (*self.control.parts, *self.control.more)
        return {each.name: each for each in held if isinstance(each, Control)}

    @property
    def entry(self) -> Doc:
        """The entry as a pack would hold it, not yet checked."""
        return dict(self.control.value)

    @property
    def sentences(self) -> list[str]:
        """Each of its rules and effects, in words."""
        lists = (each for each in self.fields.values() if each.kind == "rows" and each.options)
        rows = (row for each in lists if not each.clauses for row in each.parts)
        given = (each for each in self.fields.values() if each.given and each.name in self.told)
        said = [self.told[each.name].replace("{}", each.said) for each in given]
        said += (row.said for row in rows if isinstance(row, Control) and row.value)
        return [f"{text[0].upper()}{text[1:].removesuffix('.')}." for text in said if text]

    @property
    def summary(self) -> str:
        """Stands in for a summary that its author has not written."""
        said, last = [], ""
        for sentence in self.sentences:  # A run of notes for the GM is introduced once.
            lead, colon, rest = sentence.partition(": ")
            said.append(rest if colon and lead == last else sentence)
            last = lead
        text = " ".join(said)
        # An enemy's card lists its effects, and a Tattle tells its summary, so none is written.
        return "" if self.form.kind.kind == ENEMIES or len(text) > limits.LINE else text

    @property
    def with_summary(self) -> Doc:
        """The entry to save, which has a summary even if its author wrote none."""
        if self.problems:
            raise InputError(" ".join(self.problems))
        summary = "" if "summary" in self.entry else self._as_reopened().summary
        return ({"summary": summary} if summary else {}) | self.entry

    def _as_reopened(self) -> "Filled":
        """Saving respells some words; a summary in the old ones would pass for its author's."""
        form = self.form
        try:
            entry = validate(form.kind, self.entry | {"id": "new", "name": "New"}, "")
        except InputError:
            return self
        return form.fill(typed_for(form.shape, entry))

    def in_its_words(self, problem: str) -> str:
        """An error with each field named by its label: `rules.2.by` is "Rules, no. 2"."""
        fields = self.fields

        def labelled(path: re.Match[str]) -> str:
            if path[1] not in fields:
                return path[0]
            numbers = [f", no. {step}" for step in path[2].split(".") if step.isdigit()]
            return f"{fields[path[1]].label}{''.join(numbers[:1])}: "

        return _PATH.sub(labelled, problem)


@dataclass(frozen=True, slots=True)
class EntryForm:
    wording: Wording
    library: Library
    kind: type[Entry]

    @property
    def shape(self) -> Record:
        return record_of(self.wording, self.kind)

    def typed(self, entry: Entry) -> Typed:
        """The form of an entry. A summary that was written for its author is left to follow it."""
        typed = typed_for(self.shape, entry)
        if entry.summary == self.fill(typed).summary:
            typed.pop("summary", None)
        return typed

    def copied(self, entry: Entry) -> Typed:
        name = f"My {entry.name}"[: limits.NAME]
        own = {"name": name, "aliases": ""} | self.wording.copied(entry)
        return self.lent(self.typed(entry) | own)

    def lent(self, typed: Typed) -> Typed:
        """A form whose summary is dropped once its rules change, as it would then be untrue."""
        rules = " ".join(self._draw(typed).sentences)
        return typed | {_LENT: typed.get("summary", ""), _LENT_FOR: rules}

    def fill(self, typed: Typed) -> Filled:
        filled = self._draw(typed)
        is_lent = typed.get("summary") and typed["summary"] == typed.get(_LENT)
        if is_lent and " ".join(filled.sentences) != typed.get(_LENT_FOR):
            return self._draw(typed | {"summary": ""})
        return filled

    def _draw(self, typed: Typed) -> Filled:
        drawing = Drawing(self.wording, self.library, typed)
        control = drawing.draw(self.shape)
        told = ((name, find(self.wording.told, self.kind, name)) for name in self.shape.slots)
        said = {name: text for name, text in told if text}
        return Filled(control, drawing.problems, said, drawing.pools, self)

    def suggestions(self, filled: Filled, book: Library) -> dict[str, list[str]]:
        """What to offer in each pool of texts: names, and what the `book` itself has there."""
        library, examples = self.library, _texts_in_use(self.wording, book)
        offered = {}
        for pool, kinds in filled.pools.items():
            names = (entry.name for kind in kinds for entry in library.of(library.kinds[kind]))
            offered[pool] = sorted({*names, *examples.get(pool, ())}, key=str.casefold)
        return offered

    def written(self, entry: Entry) -> Doc:
        """An entry as a pack would hold it, in the fewest fields."""
        return self.fill(typed_for(self.shape, entry)).entry

    def in_words(self, entry: Entry) -> str:
        """Every field of an entry that differs from its default, but for its name."""
        fields = self.fill(self.typed(entry)).fields.values()
        told = (f"{f.label}: {f.said}" for f in fields if f.given and f.name != "name")
        return " ".join(f"{text.removesuffix('.')}." for text in told)

    def in_full(self, entry: Entry) -> Doc:
        """Every field of an entry as a pack would hold it, those at their defaults too."""
        fields = self.fill(typed_for(self.shape, entry)).fields
        return {name: control.value for name, control in fields.items()}


@lru_cache(maxsize=8)
@work.uncounted()
def _texts_in_use(wording: Wording, library: Library) -> dict[str, set[str]]:
    """By pool, the texts that a library's entries hold, as examples to type from."""
    pools: defaultdict[str, set[str]] = defaultdict(set)
    for kind in library.kinds.values():
        for entry in library.of(kind):
            for _, text, shape in texts_in(record_of(wording, kind), entry, ""):
                if isinstance(shape, Text) and shape.pool and text:
                    pools[shape.pool].add(text)
    return dict(pools)
