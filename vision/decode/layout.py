"""Which way up a picture is, and the shape of its pixels. A note that makes no sense is ignored."""

from PIL import ExifTags, Image

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# From this EXIF orientation on, the stored rows are the picture's columns.
FIRST_SIDEWAYS = 5
# A fax has 204 by 98, 196 or 391 dots an inch. Below these, the figures are a camera's placeholders.
_LEAST_DPI, _LEAST_STRETCH, _MOST_STRETCH = 90, 1.01, 4.5


def orientation(image: Image.Image, exif: bytes | None = None) -> int:
    """Reads the EXIF orientation alone, from `exif` if given: any other tag may be of any type."""
    try:
        tags = image.getexif() if exif is None else Image.Exif()
        if exif:
            tags.load(exif)
        value = tags.get(ExifTags.Base.Orientation, 1)
        number = int(value[0] if isinstance(value, bytes | tuple) else value)
    except Exception:
        # Pillow raises errors of every kind at a malformed tag.
        return 1
    return number if number in _TURNS else 1


def upright(image: Image.Image, orientation: int) -> Image.Image:
    """The image, turned as its EXIF orientation says."""
    return image.transpose(_TURNS[orientation]) if orientation in _TURNS else image


def stretch(image: Image.Image) -> tuple[float, float]:
    """Returns what the stored width and height must be multiplied by to make the pixels square."""
    try:
        across_dpi, down_dpi = map(float, image.info["dpi"])
    except (KeyError, TypeError, ValueError):
        return 1.0, 1.0
    coarse_dpi, fine_dpi = sorted((across_dpi, down_dpi))
    if coarse_dpi >= _LEAST_DPI and _LEAST_STRETCH < fine_dpi / coarse_dpi < _MOST_STRETCH:
        return fine_dpi / across_dpi, fine_dpi / down_dpi
    return 1.0, 1.0
