"""How a document names a picture: by the digest under which a table keeps it, or written out.

A picture is always the value of a key called `picture`, so no kind of file needs code to find it.
Written out, it is a `data:` address. That is how it travels in files and forms.
"""

import re
import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, Final

from flowerpoint.kernel.data import Doc
from flowerpoint.kernel.errors import InputError, LimitError
from flowerpoint.kernel.names import key

PICTURE: Final = "picture"
SENT_BYTES: Final = 10_000_000
"""The most that one picture may have before it is rewritten."""
BYTES_IN_A_FILE: Final = 14_000_000
"""How much of a file may be pictures, on top of its own limit: a table's worth, written out."""
FIGURE_SIDE: Final = 512
LONGEST_SIDE: Final = 1_600
"""Both in pixels: what a page makes of a figure, and the most that is kept of any picture."""

DIGEST: Final = re.compile("[0-9a-f]{64}")
_WRITTEN = r"data:image/(?:png|jpeg|webp|gif);base64,[A-Za-z0-9+/]++={0,2}"
_WRITTEN_OUT = re.compile(_WRITTEN)
_IN_A_FILE = re.compile(rf'(picture"? ?[=:] ?")({_WRITTEN})(?=")')
_KINDS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}
NOT_A_PICTURE: Final = "That is not a JPEG, PNG, WebP or GIF picture."
DAMAGED: Final = "That picture is damaged, and cannot be read."


def read_picture(text: str) -> str:
    """A picture's digest, a picture written out, or empty for none. Anything else is refused."""
    text = text.strip()
    if text and not (DIGEST.fullmatch(text) or _WRITTEN_OUT.fullmatch(text)):
        raise InputError(f"{NOT_A_PICTURE} Add one on a page, which writes it into the file.")
    return text


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def kind_of(data: bytes) -> str:
    """A picture's format, by its first bytes, as a file's suffix or after "image/"."""
    if data[:4] + data[8:12] == b"RIFFWEBP":
        return "webp"
    for start, kind in _KINDS.items():
        if data.startswith(start):
            return kind
    raise InputError(NOT_A_PICTURE)


def written_out(data: bytes) -> str:
    return f"data:image/{kind_of(data)};base64,{b64encode(data).decode()}"


def bytes_of(written: str) -> bytes:
    """The bytes of a picture that is written out."""
    digits = read_picture(written).partition(",")[2].rstrip("=")
    if len(digits) * 3 // 4 > SENT_BYTES:
        raise LimitError(f"That picture is larger than the limit of {SENT_BYTES:,} bytes.")
    if len(digits) % 4 == 1:
        raise InputError("That picture is cut short.")
    return b64decode(digits + "==")


def picture_bytes_in(file: bytes) -> int:
    """How much of a file is pictures, up to `BYTES_IN_A_FILE`."""
    found = re.finditer(_IN_A_FILE.pattern.encode(), file)
    return min(BYTES_IN_A_FILE, sum(each.end(2) - each.start(2) for each in found))


def pictures_in(value: object, holder: str = "") -> Iterator[tuple[str, str]]:
    """Each picture in a document, with the name or title of what it is a picture of."""
    if isinstance(value, dict):
        holder = str(value.get("name") or value.get("title") or value.get("line") or holder)
        for name, item in value.items():
            if _is_picture(name, item):
                yield item.strip(), holder
            else:
                yield from pictures_in(item, holder)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from pictures_in(item, holder)


def with_pictures(doc: Doc, change: Callable[[str], str]) -> Doc:
    """A copy of a document, in which each picture is as `change` gives it."""

    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                name: change(item.strip()) if _is_picture(name, item) else changed(item)
                for name, item in value.items()
            }
        return [*map(changed, value)] if isinstance(value, list | tuple) else value

    result: Doc = changed(doc)
    return result


def _is_picture(name: object, value: object) -> bool:
    """Files may spell the key loosely, and may use it for a thing that is called Picture."""
    if not isinstance(value, str):
        return False
    text = value.strip()
    return bool(text.startswith("data:") or DIGEST.fullmatch(text)) and key(str(name)) == PICTURE


class Cloakroom:
    """Holds a file's pictures while the rest is read or written, as TOML's libraries are slow.

    The ticket in a picture's place is random, so no file can claim a picture twice.
    """

    def __init__(self) -> None:
        self._held: dict[str, str] = {}

    def hold(self, picture: str) -> str:
        ticket = secrets.token_hex(32)
        self._held[ticket] = picture
        return ticket

    def hold_all(self, text: str) -> str:
        """A file's text, with a ticket in place of each picture that is written out."""
        return _IN_A_FILE.sub(lambda found: found[1] + self.hold(found[2]), text)

    def give_back(self, value: Any) -> Any:
        """Text or a document, with a picture in place of each ticket."""
        if not self._held:
            return value
        if isinstance(value, dict):
            return {name: self.give_back(item) for name, item in value.items()}
        if isinstance(value, list):
            return [*map(self.give_back, value)]
        if isinstance(value, str):
            return DIGEST.sub(lambda found: self._held.get(found[0], found[0]), value)
        return value
