"""The one place that reads files, however an editor saved them."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, time
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

from flowerpoint.kernel import limits, work
from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, LimitError
from flowerpoint.kernel.names import key
from flowerpoint.kernel.pictures import BYTES_IN_A_FILE, Cloakroom, picture_bytes_in, with_pictures
from flowerpoint.kernel.text import excerpt, printable

Kind: TypeAlias = Literal["character", "fight", "pack"]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# tomllib takes quadratic time over the parts of one key, so these never reach it.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_LONG_DOTTED_KEY = re.compile(rf"(?m)(?:^|[\[{{,])(?:{_KEY_PART}){{{limits.NESTING + 1}}}")
_LARGE_FILE = "reading a large file"
_CHAT_FENCE = re.compile(r"(?s)```\w*[ \t]*\n(.*)```")
_WORD_PROCESSOR = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "−": "-", "\u200b": None})


def read_file(path: Path | str) -> Doc:
    """A TOML or JSON file as plain data."""
    return read_bytes(_bytes_of(path), str(path))


def text_of_file(path: Path | str) -> str:
    """What a text file says, in whichever encoding it was saved."""
    data = _bytes_of(path)
    limits.at_most(len(data), limits.FILE_BYTES, "bytes")
    return _decode(data, str(path))


def _bytes_of(path: Path | str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(limits.FILE_BYTES + BYTES_IN_A_FILE + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{excerpt(path)} is not a file name.") from None


def read_file_of(kind: Kind, path: Path | str) -> Doc:
    """A file as plain data, refused if it is plainly of another kind."""
    doc = read_file(path)
    require_kind(kind, doc, str(path))
    return doc


def require_kind(kind: Kind, doc: Doc, source: str) -> None:
    kinds = _evident_kinds(doc)
    if kinds and kind not in kinds:
        raise InputError(f"{source}: looks like a {kinds[0]}, and a {kind} is needed here.")


@contextmanager
def expecting(kind: Kind, doc: Doc, source: str) -> Iterator[None]:
    """If `doc` cannot be read because it is of another kind, say so, and not which field is odd."""
    try:
        yield
    except InputError:
        require_kind(kind, doc, source)
        raise


def read_bytes(
    data: bytes, source: str, limit: int = limits.FILE_BYTES, values: int = limits.FILE_VALUES
) -> Doc:
    """An uploaded TOML or JSON file as plain data. `source` names it in errors."""
    if len(data) > limit and len(data) - picture_bytes_in(data) > limit:
        raise LimitError(f"{source}: is larger than the limit of {limit:,} bytes.")
    return read_text(_decode(data, source), source, values)


def read_text(text: str, source: str, values: int = limits.FILE_VALUES) -> Doc:
    pictures = Cloakroom()
    doc: Doc = pictures.give_back(_read_text(pictures.hold_all(text), source, values))
    return doc


def _read_text(text: str, source: str, values: int) -> Doc:
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a\x00")
    if fenced := _CHAT_FENCE.fullmatch(text.strip()):
        text = fenced[1]
    if not text.strip():
        raise InputError(f"{source}: is empty.")
    if "\0" in text:
        raise _not_text(source)
    if (held := values_in(text)) > values:
        raise LimitError(f"{source}: has more than the limit of {values:,} values.")
    work.spend(len(text) / 15 + held, _LARGE_FILE)
    if _LONG_DOTTED_KEY.search(text):
        raise _too_deep(source)
    is_json = text.lstrip().startswith("{")
    try:
        doc: Doc = tidy(_parse(text, is_json), source)
    except RecursionError:
        raise _too_deep(source) from None
    except InputError:
        raise
    except ValueError as error:
        if not is_json and _is_prose(text):
            raise InputError(
                f"{source}: is written as prose, which Flowerpoint cannot read. Make a character "
                "in the builder, which saves its file: Build a hero on the home page, or "
                "`flowerpoint paper new` or `flowerpoint smrpg new`. Type enemies into Add enemies."
                " Paste homebrew into its form under Homebrew, or use `flowerpoint pack import`."
            ) from None
        fault = f"is not valid {'JSON' if is_json else 'TOML'}: {error}."
        raise InputError(f"{source}: {fault}{_line_at_fault(error, text)}") from None
    return doc


def values_in(text: str) -> int:
    """The most values that `text` can hold, unparsed: one of these marks comes before each."""
    return sum(map(text.count, ",[{="))


def write_toml(doc: Doc) -> str:
    import tomlkit  # Slow to import, and few commands write.

    pictures = Cloakroom()
    doc = with_pictures(doc, pictures.hold)
    work.spend(15 * values_in(str(doc)), "writing a large file")
    text = tomlkit.dumps(_writable(doc, partial(tomlkit.string, multiline=True)))
    return str(pictures.give_back(text))


def header(doc: Doc, name: str) -> Any:
    """A top-level value, whatever the letter case of its key; None when absent."""
    return next((value for found, value in doc.items() if key(found) == key(name)), None)


def tidy(value: Any, source: str, depth: int = 0) -> Any:
    """Outside data with its nesting checked and its text made printable."""
    if depth > limits.NESTING:
        raise _too_deep(source)
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [tidy(item, source, depth + 1) for item in value]
    if isinstance(value, dict):
        limits.at_most(len(value), limits.KEYS, "keys in one table")
        return {printable(name): tidy(item, source, depth + 1) for name, item in value.items()}
    return value.isoformat() if isinstance(value, date | time) else value


def _evident_kinds(doc: Doc) -> list[Kind]:
    def holds(shape: type | tuple[type, ...], *names: str) -> bool:
        return any(isinstance(header(doc, name), shape) for name in names)

    evidence: dict[Kind, bool] = {
        "fight": holds((list, str), "heroes", "enemies"),
        "character": holds(str, "species", "race"),
        "pack": holds(dict, "species", "races", "enemies", "badges", "traits", "remove"),
    }
    return [kind for kind, found in evidence.items() if found]


def _is_prose(text: str) -> bool:
    """Whether it is a sheet in somebody's own words, and not TOML with a mistake in it."""
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    keys = [key(line.partition("=")[0]) for line in lines if "=" in line]
    worded = any(" " in line.strip() for line in lines)
    return (
        worded
        and not lines[0].startswith("[")
        and "game" not in keys
        and 2 * len(keys) < len(lines)
    )


def _line_at_fault(error: ValueError, text: str) -> str:
    """The line that a parser's message points at, for whoever has no editor that counts them."""
    number = re.search(r"line (\d+),? column", str(error))
    lines = text.split("\n")[int(number[1]) - 1 :] if number else []
    return f" That line is {excerpt(lines[0])}." if lines and lines[0].strip() else ""


def _decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and few commands read a file.

    # With no sample to judge, the first encoding that fits is taken. Judging by how the text looks
    # takes short UTF-8, such as `name = "Bob™"` under a row of #s, for Windows-1252.
    found = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None:
        raise _not_text(source)
    return str(found)


def _parse(text: str, is_json: bool) -> Any:
    def parse(text: str) -> Any:
        if is_json:
            return json.loads(text, object_pairs_hook=_unique)
        work.spend(0.8 * len(text), _LARGE_FILE)
        return tomllib.loads(text)

    try:
        return parse(text)
    except ValueError as error:
        # Curly quotes inside a string are content, so mend them only when the file fails as it is.
        try:
            return parse(text.translate(_WORD_PROCESSOR))
        except ValueError:
            raise error from None


def _unique(pairs: list[tuple[str, Any]]) -> Doc:
    doc: Doc = {}
    for name, value in pairs:
        if name in doc:
            raise ValueError(f"{excerpt(name)} is given twice")
        doc[name] = value
    return doc


def _not_text(source: str) -> InputError:
    return InputError(f"{source}: is not text in a known encoding. Save it as UTF-8.")


def _too_deep(source: str) -> LimitError:
    return LimitError(f"{source}: is nested deeper than the limit of {limits.NESTING} levels.")


def _writable(value: Any, as_block: Callable[[str], object]) -> Any:
    """A value without its nulls, in which each text of several lines is written `as_block`."""
    if isinstance(value, dict):
        return {k: _writable(item, as_block) for k, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_writable(item, as_block) for item in value]
    # A block would lose a newline that opens it, and any carriage return.
    is_block = isinstance(value, str) and "\n" in value.strip() and value[0] != "\n"
    return as_block(value) if is_block and "\r" not in value else value
