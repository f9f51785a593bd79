"""Whatever is sent as a picture, only its pixels are kept."""

from random import Random

import pytest
from PIL import Image, ImageOps, PngImagePlugin

from flowerpoint.kernel.errors import InputError, LimitError
from flowerpoint.kernel.pictures import LONGEST_SIDE
from flowerpoint.session.rewriting import rewritten, undecoded
from flowerpoint.table import limits
from tests.support.pictures import PLACE, colour_at, opened, photo, saved

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'


def test_a_phones_photo_comes_out_upright_smaller_and_without_its_location():
    sent = photo((3200, 2400))
    kept = rewritten(sent + b"something after its end")
    assert PLACE.encode() in sent
    assert opened(kept).size == (1200, LONGEST_SIDE)
    assert (colour_at(kept, down=0.1), colour_at(kept, down=0.9)) == ("red", "blue")
    assert not any(word in kept for word in (PLACE.encode(), b"EXIF", b"XMP", b"after its end"))


def with_notes(kind, **options):
    image, text = opened(photo()), PngImagePlugin.PngInfo()
    text.add_text("Location", PLACE)
    notes = {"exif": image.getexif(), "xmp": PLACE.encode(), "comment": PLACE, "pnginfo": text}
    if kind != "jpeg":
        image = ImageOps.exif_transpose(image).convert("RGBA")
        image.putpixel((0, 0), (0, 0, 0, 0))
        notes["exif"] = image.getexif()
    return saved(image, kind, **notes, **options)


@pytest.mark.parametrize(
    ("kind", "options"),
    [("jpeg", {}), ("jpeg", {"progressive": True, "restart_marker_rows": 1}), ("png", {}),
     ("webp", {}), ("webp", {"lossless": True}), ("gif", {})],
)  # fmt: skip
def test_with_no_server_a_photo_loses_its_location_and_keeps_every_pixel(kind, options):
    def shown(data):
        return ImageOps.exif_transpose(opened(data)).convert("RGBA").tobytes()

    sent = with_notes(kind, **options)
    kept = undecoded(sent + photo())
    assert PLACE.encode() in sent
    assert PLACE.encode() not in kept
    assert shown(kept) == shown(sent)
    assert undecoded(kept) == kept


@pytest.mark.parametrize(
    ("mode", "kind", "paint"),
    [("1", "png", 1), ("L", "jpeg", 128), ("I;16", "png", 2**15), ("P", "gif", "grey"),
     ("CMYK", "jpeg", (0, 0, 0, 128)), ("LA", "png", (128, 0)), ("RGBA", "webp", (9, 9, 9, 0))],
)  # fmt: skip
def test_every_kind_of_pixel_keeps_its_shade_or_its_transparency(mode, kind, paint):
    kept = opened(rewritten(saved(Image.new(mode, (8, 8), paint), kind))).convert("RGBA")
    shade, *_, alpha = kept.getpixel((4, 4))
    if "A" in mode:
        assert alpha == 0
    else:
        assert (shade, alpha) == (pytest.approx(255 if mode == "1" else 128, abs=4), 255)


def test_a_picture_that_will_not_compress_is_shrunk_until_it_fits(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 5_000)
    noise = Image.frombytes("RGB", (200, 200), Random(1).randbytes(120_000))
    assert len(rewritten(saved(noise))) <= 5_000


@pytest.mark.parametrize("data", [SVG, b"", saved(Image.new("L", (4, 4)), "tiff")])
@pytest.mark.parametrize("rewrite", [rewritten, undecoded])
def test_no_other_format_is_taken(rewrite, data):
    with pytest.raises(InputError, match="not a JPEG, PNG, WebP or GIF"):
        rewrite(data)


def test_too_many_pixels_are_refused_by_the_header_alone():
    header = saved(Image.new("1", (3001, 3000)))[:60]
    with pytest.raises(LimitError, match="limit of 9,000,000 pixels"):
        rewritten(header)


def test_a_jpeg_of_endless_passes_is_refused_before_any_is_made():
    with pytest.raises(LimitError, match="too many passes"):
        rewritten(photo() + b"\xff\xda" * 30_000)


@pytest.mark.parametrize("rewrite", [rewritten, undecoded])
def test_a_damaged_picture_is_rewritten_or_refused_and_never_a_bug(rewrite):
    chance, refused = Random(1), 0
    whole = [photo((40, 30)), *(saved(opened(photo((40, 30))), k) for k in ("png", "gif", "webp"))]
    for _ in range(200):
        data = bytearray(chance.choice(whole))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            kept = rewrite(bytes(data[: chance.choice((None, 90))]))
            assert rewrite is undecoded or opened(kept).format == "WEBP"
        except (InputError, LimitError):
            refused += 1
    assert 0 < refused < 200
