"""Decoding a picture and writing it anew, so that only its pixels are kept."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from flowerpoint.kernel import work
from flowerpoint.kernel.errors import InputError, LimitError
from flowerpoint.kernel.pictures import DAMAGED, LONGEST_SIDE, kind_of
from flowerpoint.session.stripping import stripped
from flowerpoint.table import limits

if TYPE_CHECKING:
    from PIL.Image import Image

Rewrite: TypeAlias = Callable[[bytes], bytes]

_QUALITY = 82
_SHRINK = 0.7
_SCAN = b"\xff\xda"
_MOST_SCANS = 100
"""In the largest JPEG. Each is a pass over every pixel, and real ones have about ten."""
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "pictures")
"""With the limits on pixels, this caps the memory that pictures take. A lock would not, as the
allocator keeps each thread's freed memory apart. benchmarks/pictures.py measures it."""


def rewritten(data: bytes) -> bytes:
    """A picture as WebP: upright, within the limits, and without its location or other notes."""
    return _ONE_AT_A_TIME.submit(copy_context().run, _rewritten, data).result()


def undecoded(data: bytes) -> bytes:
    """In place of `rewritten` on the site with no server, which has no Pillow to shrink with."""
    data = stripped(data)
    if len(data) > limits.PICTURE_BYTES:
        raise LimitError(
            f"That picture is larger than the limit of {limits.PICTURE_BYTES:,} bytes. "
            "Add it on a page, which shrinks it."
        )
    return data


def _rewritten(data: bytes) -> bytes:
    picture = _decoded(data)
    while len(written := _encoded(picture)) > limits.PICTURE_BYTES:
        picture.thumbnail((int(max(picture.size) * _SHRINK),) * 2)
    return written


def _decoded(data: bytes) -> "Image":
    from PIL import Image, ImageOps  # Slow to import, and absent from the site.

    kind = kind_of(data)
    most = limits.JPEG_PIXELS if kind == "jpeg" else limits.OTHER_PIXELS
    too_many = LimitError(f"That picture has more than the limit of {most:,} pixels.")
    try:
        picture: Image.Image = Image.open(BytesIO(data), formats=[kind])
        pixels, scans = picture.width * picture.height, data.count(_SCAN) * (kind == "jpeg")
        if pixels > most:
            raise too_many
        if pixels * scans > most * _MOST_SCANS:
            raise LimitError("That JPEG is written in too many passes. Save it again.")
        work.spend(pixels * (1 / 40 + scans / 2_000), "pictures")
        scale = min(1, LONGEST_SIDE / max(picture.size))
        # A JPEG can be decoded at a fraction of its size.
        picture.draft("RGB", (int(picture.width * scale) or 1, int(picture.height * scale) or 1))
        if picture.mode == "I;16":  # Converting would clip its greys to white.
            picture = picture.point(lambda grey: grey / 256)
        mode = "RGBA" if picture.has_transparency_data else "RGB"
        picture = picture if picture.mode == mode else picture.convert(mode)
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(picture, in_place=True)
    except LimitError:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except Exception:  # Pillow's decoders raise errors of many kinds.
        raise InputError(DAMAGED) from None
    return picture


def _encoded(picture: "Image") -> bytes:
    work.spend(picture.width * picture.height / 10, "pictures")
    written = BytesIO()
    picture.save(written, "webp", quality=_QUALITY, method=2, exif=b"", xmp=b"", icc_profile=b"")
    return written.getvalue()
