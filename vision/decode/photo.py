"""A decoded picture, and the limits on what is decoded."""

from dataclasses import dataclass

from vision.arrays import Image, Points
from vision.errors import Unreadable

MAX_FILE_BYTES = 64 * 2**20
MAX_PAGES = 200
# A JPEG can be decoded reduced, so it may be much larger than the rest.
MAX_JPEG_PIXELS = 210_000_000
MAX_OTHER_PIXELS = 60_000_000
# A sheet that fills two thirds of this gets the 3 px/mm at which it is read.
WORKING_SIDE_PX = 1500


@dataclass(frozen=True)
class Photo:
    pixels: Image  # (height, width, 3) uint8, BGR, upright; often smaller than the file's
    reduction: float = 1.0
    page: int | None = None  # from 1, in a file of several
    origin_px: tuple[int, int] = (0, 0)  # the columns and rows that were cut off its left and top
    stretch: tuple[float, float] = (1.0, 1.0)  # across and down, where the file's pixels are not square

    def full_size_px(self, points_px: Points) -> Points:
        return (points_px + self.origin_px + 0.5) * self.reduction / self.stretch - 0.5

    def decoded_px(self, full_size_px: Points) -> Points:
        return (full_size_px + 0.5) / self.reduction * self.stretch - 0.5 - self.origin_px


def too_large(problem: str) -> Unreadable:
    """The refusal of a file that is over a limit."""
    return Unreadable("too_large", f"{problem} Send a smaller copy: an ordinary phone photo is plenty.")


def damaged() -> Unreadable:
    """The refusal of a file that cannot be decoded."""
    return Unreadable("damaged", "The file is damaged or cut short. Copy it again, or take a new photo.")


def require_few_enough_pixels(size_px: tuple[int, int], limit: int) -> None:
    """Raises Unreadable for a picture of more than `limit` pixels."""
    if size_px[0] * size_px[1] > limit:
        raise too_large(f"The picture is over {limit // 10**6} megapixels.")


def page_numbers(count: int) -> list[int | None]:
    """Numbers from 1, or None for an only page. Raises Unreadable for none, or too many."""
    if count > MAX_PAGES:
        raise Unreadable("too_large", f"The file has over {MAX_PAGES} pages. Split it into smaller files.")
    if not count:
        raise damaged()
    return [None] if count == 1 else list(range(1, count + 1))
