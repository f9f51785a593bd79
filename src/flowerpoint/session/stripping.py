"""Cutting a picture's location and other notes out of its file, where nothing can decode it.

Each format is a row of parts. Only those that are known to draw the picture are kept.
"""

import re
import struct
from collections.abc import Iterator

from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.pictures import DAMAGED, kind_of

_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_END, _SCAN, _EXIF, _ADOBE_COLOURS = 0xD9, 0xDA, 0xE1, 0xEE
_ORIENTATION, _SHORT = 0x0112, 3
_PNG_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_WEBP_CHUNKS = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF")
_WEBP_ALPHA_AND_ANIMATION = 0x12


def stripped(data: bytes) -> bytes:
    """The same pixels, the same way up, and nothing else."""
    parts = {"jpeg": _jpeg, "png": _png, "webp": _webp, "gif": _gif}[kind_of(data)]
    try:
        return b"".join(parts(data))
    except (IndexError, ValueError, struct.error):
        raise InputError(DAMAGED) from None


def _jpeg(data: bytes) -> Iterator[bytes]:
    yield data[:2]
    at, in_scan = 2, False
    while found := _JPEG_MARKER.search(data, at):
        start, marker = found.start(), found[0][1]
        yield data[at:start] * in_scan
        if marker == _END:  # A phone puts further pictures, with notes of their own, after it.
            yield found[0]
            return
        at, in_scan = start + 2 + struct.unpack_from(">H", data, start + 2)[0], marker == _SCAN
        if marker < 0xE0 or marker == _ADOBE_COLOURS:
            yield data[start:at]
        elif marker == _EXIF and data.startswith(b"Exif", start + 4):
            yield _orientation_alone(data[start + 10 : at])
    raise ValueError


def _orientation_alone(exif: bytes) -> bytes:
    """An Exif segment that says only which way up the picture is, if the old one said."""
    order = "<" if exif.startswith(b"II") else ">"
    (first,) = struct.unpack_from(f"{order}I", exif, 4)
    (count,) = struct.unpack_from(f"{order}H", exif, first)
    for tag, way in struct.iter_unpack(f"{order}H6xH2x", exif[first + 2 :][: 12 * count]):
        if tag == _ORIENTATION:
            body = b"Exif\0\0MM\0*" + struct.pack(">IHHHIH6x", 8, 1, tag, _SHORT, 1, way)
            return struct.pack(">BBH", 0xFF, _EXIF, 2 + len(body)) + body
    return b""


def _png(data: bytes) -> Iterator[bytes]:
    yield data[:8]
    at, name = 8, b""
    while name != b"IEND":
        size, name = struct.unpack_from(">I4s", data, at)
        start, at = at, at + 12 + size
        yield data[start:at] * (name in _PNG_CHUNKS)


def _webp(data: bytes) -> Iterator[bytes]:
    at, end = 12, 8 + struct.unpack_from("<I", data, 4)[0]
    body = bytearray(b"WEBP")
    while at < end:
        name, size = struct.unpack_from("<4sI", data, at)
        start, at = at, at + 8 + size + size % 2
        body += data[start:at] * (name in _WEBP_CHUNKS)
    if body.startswith(b"WEBPVP8X"):  # Its flags list what follows.
        body[12] &= _WEBP_ALPHA_AND_ANIMATION
    yield b"RIFF" + struct.pack("<I", len(body)) + body


def _gif(data: bytes) -> Iterator[bytes]:
    """Its first frame, as a server keeps."""

    def palette(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    at, is_frame = 13 + palette(data[10]), False
    yield data[:at]
    while not is_frame:
        start, is_frame = at, data[at] == ord(",")
        at += 11 + palette(data[at + 9]) if is_frame else 2
        while data[at]:
            at += 1 + data[at]
        at += 1
        has_transparency = data.startswith(b"!\xf9", start)
        yield data[start:at] * (is_frame or has_transparency)
    yield b";"
