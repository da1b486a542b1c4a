"""JPEG, PNG, WebP, HEIC, AVIF, BMP, GIF and TIFF."""

import io
import struct
import warnings
from collections.abc import Iterator

import cv2
import numpy as np
import PIL.Image
from PIL import ExifTags, ImageOps

from vision.decode.photo import WORKING_SIDE_PX, Photo, damaged, page_numbers, too_large
from vision.errors import Unreadable

# A JPEG can be decoded reduced, so it may be much larger than the rest.
MAX_JPEG_PIXELS = 210_000_000
MAX_OTHER_PIXELS = 60_000_000
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF"]
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error)

# Pillow's own guard would refuse a 200-megapixel phone before it could be told to decode reduced.
if PIL.Image.MAX_IMAGE_PIXELS is not None:
    PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, MAX_JPEG_PIXELS)


def image_pages(content: bytes) -> Iterator[Photo]:
    try:
        with _opened(content) as image:
            with warnings.catch_warnings(action="ignore"):
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            for page in page_numbers(count):
                yield _photo(image, page)
    except _BROKEN:
        if not content.startswith(_JPEG_START):
            raise damaged() from None
        yield _without_end_marker(content)


def _opened(content: bytes) -> PIL.Image.Image:
    formats = _FORMATS
    if content[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False)
        formats = ["AVIF", "HEIF"]
    try:
        with warnings.catch_warnings(action="ignore"):
            return PIL.Image.open(io.BytesIO(content), formats=formats)
    except PIL.Image.DecompressionBombError:
        raise too_large("The picture has too many pixels.") from None
    except PIL.UnidentifiedImageError:
        if content.startswith((_JPEG_START, b"\x89PNG")):
            raise damaged() from None
        advice = "Choose a photo or scan of the sheet: JPEG, PNG, HEIC, WebP, AVIF, BMP, TIFF or PDF."
        raise Unreadable("not_an_image", f"This file is not a picture. {advice}") from None


def _photo(image: PIL.Image.Image, page: int | None) -> Photo:
    # Pillow warns of odd metadata, which does not matter here.
    with warnings.catch_warnings(action="ignore"):
        if page:
            image.seek(page - 1)
        is_jpeg, full_side_px = image.format in ("JPEG", "MPO"), max(image.size)
        limit = MAX_JPEG_PIXELS if is_jpeg else MAX_OTHER_PIXELS
        if image.width * image.height > limit:
            raise too_large(f"The picture is over {limit // 10**6} megapixels.")
        if is_jpeg:
            shrink = min(1, WORKING_SIDE_PX / full_side_px)
            image.draft(None, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))
        image.load()
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        upright = _eight_bit(ImageOps.exif_transpose(image) if turned else image)
        factor = max(upright.size) // WORKING_SIDE_PX
        if factor > 1:
            upright = upright.reduce(factor)
    pixels = cv2.cvtColor(
        np.asarray(upright), cv2.COLOR_GRAY2BGR if upright.mode == "L" else cv2.COLOR_RGB2BGR
    )
    return Photo(pixels, full_side_px / max(upright.size), page)


def _eight_bit(image: PIL.Image.Image) -> PIL.Image.Image:
    """Grey or RGB, with white paper behind anything transparent."""
    if image.mode.startswith(("I", "F")):
        levels = np.nan_to_num(np.asarray(image, np.float32))
        return PIL.Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / max(float(levels.max()), 1e-6)))
    if image.has_transparency_data:
        drawn, paper = image.convert("RGBA"), PIL.Image.new("RGB", image.size, "white")
        paper.paste(drawn, mask=drawn)
        return paper
    return image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")


def _without_end_marker(content: bytes) -> Photo:
    """If only the marker is missing, filler put before it cannot change the picture."""
    try:
        plain, filled = (
            _photo(_opened(content + filler + _JPEG_END), None) for filler in (b"", b"\x5a" * 64)
        )
    except _BROKEN:
        raise damaged() from None
    if not np.array_equal(plain.pixels, filled.pixels):
        raise damaged()
    return plain
