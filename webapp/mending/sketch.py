"""A sketch: a reading laid out for mending. Its keys are public."""

import base64
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from rules.house import HouseRules
from rules.mending.items import EditorItem
from rules.sheet import Point
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import Page
from vision.page.by_hand import six_points
from vision.report import pictures
from vision.stored_photo import Bounds, Framing, crop_bounds
from webapp.storage.models import Json


@dataclass(frozen=True)
class Picture:
    """A JPEG, and the left, top, width and height that it covers."""

    jpeg: bytes
    bounds: Bounds

    def as_json(self) -> Json:
        return {"url": data_url(self.jpeg), "bounds": self.bounds}


@dataclass(frozen=True)
class Framed:
    """A photo, with the corners and then the crease's ends in its pixels."""

    picture: Picture
    points_px: Sequence[Point]

    @classmethod
    def whole(cls, photo: Photo, page: Page | None) -> "Framed":
        """For the person who has just sent it. It is never stored."""
        height, width = (side * photo.reduction for side in photo.pixels.shape[:2])
        return cls(
            Picture(pictures.encode(photo.pixels), (0, 0, width, height)), six_points(photo, page).tolist()
        )

    @classmethod
    def kept(cls, crop_jpeg: bytes, framing: Framing) -> "Framed":
        left, top = framing.origin_px
        points_px = [(left + x, top + y) for x, y in (*framing.corners_px, *framing.crease_px)]
        return cls(Picture(crop_jpeg, crop_bounds(crop_jpeg, framing)), points_px)


def sketch_json(
    framed: Framed,
    sheet: Picture | None,
    things: Sequence[EditorItem],
    rules: HouseRules,
    notes: Sequence[str] = (),
) -> Json:
    """A sketch as the routes give it. `sheet` is None if none was found."""
    points = [(round(x, 1), round(y, 1)) for x, y in framed.points_px]
    return {
        "photo": framed.picture.as_json(),
        "corners": points[:4],
        "crease": points[4:],
        "sheet": sheet.as_json() if sheet else None,
        "things": [
            {key: value for key, value in asdict(thing).items() if value not in (None, ())}
            for thing in things
        ],
        "kinds": [
            {"name": kind.name, "title": kind.title, "letter": kind.letter, "life": rules.starting_life(kind)}
            for kind in rules.kinds
        ],
        "coin_mm": rules.coin_mm,
        "notes": notes,
    }


def empty_sketch(error: Unreadable, photo: Photo, rules: HouseRules) -> Json:
    """The sketch of a photo with no sheet found, for placing its corners. Any other error is raised."""
    if error.reason != "no_sheet":
        raise error
    return sketch_json(Framed.whole(photo, None), None, (), rules)


def data_url(jpeg: bytes) -> str:
    """A JPEG as a `data:` address."""
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
