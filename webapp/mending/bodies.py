"""What a request to mend sends: form fields that each hold JSON, so that a photo can come with them."""

from dataclasses import dataclass
from typing import Annotated

from flask import abort, request
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from rules.mending.items import EditorItem
from rules.record.bounded import has_too_many_values
from rules.sheet import Point
from vision.decode import Photo
from vision.page import Page, find_page
from vision.page.by_hand import page_by_hand
from webapp.battles.bodies import insists

_STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
_CORNERS = TypeAdapter(Annotated[list[Point], Field(min_length=4, max_length=4)], config=_STRICT)
_CREASE = TypeAdapter(Annotated[list[Point], Field(min_length=2, max_length=2)], config=_STRICT)
_THINGS = TypeAdapter(list[EditorItem], config=_STRICT)
# Several times what the most crowded sheet holds.
MOST_VALUES = 80_000


@dataclass(frozen=True)
class MendRequest:
    """The players' corrections. A field that is None is not corrected."""

    points_px: list[Point] | None = None  # the four corners, then the ends of the crease
    things: list[EditorItem] | None = None
    insist: bool = False  # whether they say that a photo which seems to be of another sheet is not

    def page_in(self, photo: Photo) -> Page:
        return page_by_hand(photo, self.points_px) if self.points_px else find_page(photo)


def parse_mend_request() -> MendRequest:
    """The corrections in the request's form."""
    return MendRequest(_points(), _things(), insists())


def _points() -> list[Point] | None:
    corners, crease = request.form.get("corners", ""), request.form.get("crease", "")
    if not corners and not crease:
        return None
    try:
        return [*_CORNERS.validate_json(corners), *_CREASE.validate_json(crease)]
    except ValidationError:
        abort(422, "Send `corners` as four points and `crease` as two, in JSON: [[x, y], [x, y]].")


def _things() -> list[EditorItem] | None:
    if not request.form.get("things"):
        return None
    if has_too_many_values(request.form["things"], MOST_VALUES):
        abort(422, "`things` holds far more than any sheet. Remove some.")
    try:
        return _THINGS.validate_json(request.form["things"])
    except ValidationError as error:
        fault = error.errors()[0]
        match fault["loc"]:
            case (int(index), field, *_):
                abort(422, f"In thing {index + 1}, `{field}` will not do. {fault['msg']}.")
        abort(422, "Send `things` as a JSON list, like the one in the sketch.")
