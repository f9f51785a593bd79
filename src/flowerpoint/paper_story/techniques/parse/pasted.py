"""Finds the name, price and trait line in a Technique pasted whole from the book or from chat."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.names import key, slip_for
from flowerpoint.kernel.text import excerpt, one_line, plain
from flowerpoint.paper_story.dice.grades import GRADE_NAMES
from flowerpoint.paper_story.schema.trait import Book, catalog
from flowerpoint.paper_story.techniques.parse.labels import traits_meant
from flowerpoint.paper_story.techniques.parse.trait_words import vocabulary

_TITLE = re.compile(
    r"(?P<name>[^(\[:,+]+?(?:, [^(\[:,+]+?)??) ?(?:[(\[]|[-:|] )(?:cost:? )?"
    r"(?P<price>(?:\d{1,5}|[x?]) ?(?:fp|hp|sp|coins?))\b[)\]]?(?: ?[:-])?(?P<rest>.*)",
    re.IGNORECASE,
)
_EMPHASIS = str.maketrans("", "", "*`")
_ROWS = (*map(key, GRADE_NAMES), "cost", "price")
_LINES = 120
_TRAIT_WORDS = 80


class Pasted(NamedTuple):
    line: str
    name: str = ""
    price: str = ""
    """As printed: "3 FP"."""


def take_apart(book: Book, text: str, names_in: Callable[[str], list[str]]) -> Pasted:
    """Take pasted text apart. `names_in` gives the trait names in a line, known or not."""
    limits.at_most(len(text), limits.TEXT if "\n" in text else limits.LINE, "characters")
    if not ("\n" in text or ":" in text or _TITLE.match(_bare(text))):
        return Pasted(text)
    lines = list(filter(_says_something, plain(text).split("\n")))
    limits.at_most(max(map(len, lines), default=0), limits.LINE, "characters")
    limits.at_most(len(lines), _LINES, "lines")
    return (lines and _Block(book, names_in).read(lines)) or Pasted(text)


def _says_something(line: str) -> bool:
    """Unlike a blank line, a rule or a code fence."""
    fence = line.startswith("```") and line[3:].strip() in ("text", "md", "markdown", "txt")
    return bool(key(line) or ")" in line) and not fence


def _bare(line: str) -> str:
    """The text without its Markdown."""
    return one_line(line.translate(_EMPHASIS).replace("__", "")).lstrip("->#•| ").strip("_| ")


@dataclass
class _Block:
    book: Book
    names_in: Callable[[str], list[str]]

    def read(self, lines: list[str]) -> Pasted | None:
        """None if they are a trait line and no more."""
        titles = (self.title(lines, at) for at in range(min(len(lines), 4)))
        title = next(filter(None, titles), None)
        rows = any(key(_bare(line).partition(":")[0]) in _ROWS for line in lines)
        if not (title or (rows and self.kind(lines[0]) != "traits")):
            return None
        title = title or Pasted("\n".join(lines))
        lines = list(filter(_says_something, title.line.split("\n")))
        costs = (_TITLE.fullmatch(_bare(line)) for line in lines)
        price = next((c["price"] for c in costs if c and key(c["name"]) in ("cost", "price")), "")
        line = self.flattened(lines[0]) if len(lines) == 1 else self.trait_lines(lines)
        if not line:
            raise InputError(
                f"{excerpt(title.name or 'This Technique')} has no trait line. "
                "Put its traits last, or write (No Traits)."
            )
        price = title.price or price
        return Pasted(line, title.name, price if price[:1].isdecimal() else "")

    def title(self, lines: list[str], at: int) -> Pasted | None:
        """Line `at` as a Technique's name and price, with all that follows as the `line`."""
        head, later = _bare(lines[at]), lines[at + 1 :]
        if at and self.kind(lines[at - 1]) == "traits":
            return None
        found = _TITLE.fullmatch(head)
        if found and key(found["name"]) not in _ROWS and not found["rest"].startswith(","):
            name, rest, price = found["name"], found["rest"], found["price"]
        elif at or any(self.is_priced(line) for line in later[:3]):
            return None
        else:
            (name, colon, rest), price = head.partition(":"), ""
            if key(name) in ("name", "technique") and later:
                name, rest = rest, ""
            elif not self.is_a_name(name, later, marked=bool(colon) or head != lines[at].strip()):
                return None
        body = [rest, *later]
        if name in vocabulary(self.book):  # Quake (3 FP) is a title only above its own trait.
            own = vocabulary(self.book)[name].name
            prose = price and any(self.kind(line) == "prose" for line in body)
            if not (prose or any(own in self.names(line)[:9] for line in body)):
                return None
        elif self.kind(name) == "traits":
            return None
        return Pasted("\n".join(body), name.strip(' "'), price)

    def is_priced(self, line: str) -> bool:
        found = _TITLE.fullmatch(_bare(line))
        bracketed = found and "(" in line and not found["rest"] and "hp" not in key(found["price"])
        return bool(found and bracketed and found["name"] not in vocabulary(self.book))

    def is_a_name(self, name: str, later: list[str], *, marked: bool) -> bool:
        """With no price, a name must not be what a slip would make of a first trait."""
        known = [*(entry.name for entry in vocabulary(self.book)), "Heads", "Tails"]
        if not name[:1].isalpha() or "(" in name or key(name) in ("trait", "traits", *_ROWS):
            return False
        if self.kind(f"{name}: Strong") == "traits" and name not in vocabulary(self.book):
            return False
        if any(self.kind(line) == "prose" for line in later):
            return True
        listed = bool(later) and "," in later[0] and not _bare(later[0]).startswith("+")
        slip = slip_for(name, known) or (later and traits_meant(self.book, name))
        return (marked or listed) and not slip

    def names(self, line: str) -> list[str]:
        try:
            return self.names_in(line)
        except InputError:  # What is wrong is said when the whole is read.
            return [_bare(line).partition("(")[0].strip("+ ")]

    def kind(self, line: str) -> Literal["traits", "prose", "other"]:
        """Prose is a sentence or a table's row. What is neither may be a misspelt trait."""
        text, known = _bare(line), vocabulary(self.book)
        if key(text) in ("notraits", "none", "traitsnone"):
            return "traits"
        if text.endswith(":") or (text.startswith("(") and text.endswith(")")):
            return "prose"
        names = self.names(line)
        found = [name in known or "slot" in name.lower() for name in names]
        if names and all(found):
            return "traits"
        row = bool(names) and ":" in names[0]
        if row or (text.endswith((".", "!", "?")) and " " in text):
            return "prose"
        if any(found) or any(slip_for(name, (entry.name for entry in known)) for name in names):
            return "traits"
        wordy = len(names) == 1 and " " in names[0]
        personal = text in catalog(self.book.library, "personal-traits")
        return "prose" if wordy or personal else "other"

    def trait_lines(self, lines: list[str]) -> str:
        """The last lines that are not prose."""
        kinds = [self.kind(line) for line in lines]
        after_traits = lines[kinds.index("traits") :] if "traits" in kinds else ()
        if second := next(filter(self.is_priced, after_traits), None):
            raise InputError(
                f"{excerpt(_bare(second))} begins a second Technique. Give one at a time."
            )
        end = max((at + 1 for at, kind in enumerate(kinds) if kind != "prose"), default=0)
        start = end
        while start and (kinds[start - 1] != "prose" or self.goes_on(lines, start)):
            start -= 1
        return "\n".join(lines[start:end])

    def goes_on(self, lines: list[str], at: int) -> bool:
        """Whether line `at` cannot begin a trait line, and so must continue the one above."""
        text = "".join(lines[at:])
        slot = _bare(lines[at]).startswith("+") and not _bare(lines[at - 1]).count(":")
        return slot or text.count(")") > text.count("(")

    def flattened(self, text: str) -> str:
        """The traits that end a block whose line breaks are lost, or else all of it."""
        words, known = _bare(text).split(), vocabulary(self.book)
        for at, word in list(enumerate(words))[-_TRAIT_WORDS:]:
            rest = " ".join(words[at:])
            starts = word[:1].isalpha() and not (at and words[at - 1][-1] in ",;+")
            if key(rest) == "notraits":
                return rest
            if starts and not (at and words[at - 1] in known) and self.all_traits(rest):
                prose = ":" in " ".join(words[:at]) or (at and words[at - 1][-1] in ".!")
                return rest if prose else text
        return text

    def all_traits(self, line: str) -> bool:
        known = vocabulary(self.book)
        opening = line.replace(",", " ").replace("(", " ").split()[:2]
        if opening[0] not in known and " ".join(opening) not in known:
            return False
        try:
            return all(name in known for name in self.names_in(line))
        except InputError:
            return False
