"""JPEG, PNG, WebP, HEIC, AVIF, BMP, GIF and TIFF."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
import PIL.Image

from vision.arrays import Image
from vision.decode import jpeg, layout
from vision.decode.photo import (
    MAX_JPEG_PIXELS,
    MAX_OTHER_PIXELS,
    MAX_PAGES,
    WORKING_SIDE_PX,
    Photo,
    damaged,
    page_numbers,
    require_few_enough_pixels,
    too_large,
)
from vision.errors import Unreadable

_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF"]
_KNOWN_STARTS = (jpeg.START, b"\x89PNG", b"II*\0", b"MM\0*")
# Above this, finding the damage by decoding would take too much memory, so none at all is forgiven.
_COSTLY_PIXELS = 20_000_000
# A sound file of the largest size takes a quarter as many. One made of tiny pieces would take minutes.
_MOST_READS = 100_000
_STRIP_ROWS = 32

# Pillow's own guard would refuse a 200-megapixel phone before it could be told to decode reduced.
if PIL.Image.MAX_IMAGE_PIXELS is not None:
    PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, MAX_JPEG_PIXELS)


def image_pages(content: bytes) -> Iterator[Photo]:
    """Decodes each page of a picture file in turn. Raises Unreadable."""
    if content.startswith(jpeg.START):
        with _explained():
            photo = _jpeg_photo(jpeg.take_apart(content))
        yield photo
        return
    with _explained():
        image = _opened(content)
        pages = page_numbers(_page_count(image))
    with image:
        for page in pages:
            with _explained():
                if image.format == "TIFF":
                    image.seek((page or 1) - 1)
                require_few_enough_pixels(image.size, MAX_OTHER_PIXELS)
                if image.width * image.height > _COSTLY_PIXELS:
                    _opened(content).verify()
                photo = _photo(image, page)
            yield photo


@contextmanager
def _explained() -> Iterator[None]:
    """Hides Pillow's warnings of odd metadata, and turns whatever a decoder raises into advice."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Unreadable:
        raise
    except (PIL.Image.DecompressionBombError, MemoryError):
        raise too_large("The picture has too many pixels.") from None
    except Exception as error:
        raise damaged() from error


class _CountedReads(io.BytesIO):
    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MOST_READS:
            raise damaged()
        return super().read(size)


def _opened(content: bytes) -> PIL.Image.Image:
    formats = _FORMATS
    if content[4:8] == b"ftyp":
        _register_heif()
        formats = ["AVIF", "HEIF"]
    # A compressed BMP is read two bytes at a time.
    file = io.BytesIO(content) if content.startswith(b"BM") else _CountedReads(content)
    try:
        return PIL.Image.open(file, formats=formats)
    except PIL.UnidentifiedImageError:
        if content.startswith(_KNOWN_STARTS) or formats is not _FORMATS:
            raise damaged() from None
        advice = "Choose a photo or scan of the sheet: JPEG, PNG, HEIC, WebP, AVIF, BMP, TIFF or PDF."
        raise Unreadable("not_an_image", f"This file is not a picture. {advice}") from None


def _register_heif() -> None:
    try:
        import pillow_heif as heif
    except ImportError:
        # The Windows folder has this twin of it, which only decodes and so is not under the GPL.
        import pi_heif as heif  # type: ignore[no-redef]
    heif.register_heif_opener(thumbnails=False)


def _page_count(image: PIL.Image.Image) -> int:
    """Counts a TIFF's pages, but no further than one over the limit."""
    if image.format != "TIFF":
        return 1
    for count in range(1, MAX_PAGES + 1):
        try:
            image.seek(count)
        except EOFError:
            return count
    return MAX_PAGES + 1


def _jpeg_photo(file: jpeg.Jpeg) -> Photo:
    def decoded(filler: bytes) -> Photo:
        with _opened(file.content(filler)) as image:
            require_few_enough_pixels(image.size, MAX_JPEG_PIXELS)
            # A progressive JPEG is held whole, however much it is reduced.
            if file.progressive and not file.has_end and image.width * image.height > _COSTLY_PIXELS:
                raise damaged()
            return _photo(image, None, file.exif)

    photo = decoded(b"")
    # If only the end marker is missing, filler put before it cannot change the picture.
    if not file.has_end and not np.array_equal(photo.pixels, decoded(b"\x5a" * 64).pixels):
        raise damaged()
    return photo


def _photo(image: PIL.Image.Image, page: int | None, exif: bytes | None = None) -> Photo:
    full_side_px, stretch = max(image.size), layout.stretch(image)
    shrink = min(1, WORKING_SIDE_PX / full_side_px)
    if image.format == "JPEG":
        image.draft(None, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
    # Pillow turns a TIFF upright as it loads it, and then forgets the orientation.
    sideways = layout.orientation(image, exif) >= layout.FIRST_SIDEWAYS
    image.load()
    picture = layout.upright(_eight_bit(image), layout.orientation(image, exif))
    if (factor := max(picture.size) // WORKING_SIDE_PX) > 1:
        picture = picture.reduce(factor)
    pixels = _bgr(picture)
    across, down = reversed(stretch) if sideways else stretch
    if across != down:
        pixels = cv2.resize(pixels, None, fx=across, fy=down)
    return Photo(pixels, full_side_px / max(picture.size), page, stretch=(across, down))


def _bgr(picture: PIL.Image.Image) -> Image:
    """Converts a strip at a time: Pillow would otherwise make two more copies of the whole picture."""
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    conversion = cv2.COLOR_GRAY2BGR if picture.mode == "L" else cv2.COLOR_RGB2BGR
    for top in range(0, picture.height, _STRIP_ROWS):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
        cv2.cvtColor(np.asarray(strip), conversion, pixels[top : top + _STRIP_ROWS])
    return pixels


def _eight_bit(image: PIL.Image.Image) -> PIL.Image.Image:
    """Converts to grey or RGB, with white paper behind anything transparent."""
    if image.mode.startswith(("I", "F")):
        levels = np.nan_to_num(np.asarray(image, np.float32))
        return PIL.Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / max(float(levels.max()), 1e-6)))
    if image.has_transparency_data:
        drawn, paper = image.convert("RGBA"), PIL.Image.new("RGB", image.size, "white")
        paper.paste(drawn, mask=drawn)
        return paper
    return image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")
