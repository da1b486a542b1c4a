"""Makes a misread file from a sketch and its correction. Nothing is stored, and nothing leaves the laptop."""

import base64
import binascii
import hashlib
from dataclasses import replace

import numpy as np
from flask import Response, abort, request
from pydantic import BaseModel, ConfigDict, ValidationError

from rules.mending.items import EditorItem
from rules.record.bounded import has_too_many_values
from rules.referee.one_army import EMPTY_HALF
from rules.sheet import Point, side_of
from vision.arrays import Image
from vision.decode import decode_page
from vision.misread import Items, Labels, Length, Misread, Place
from vision.page.crop import crop_round
from webapp.mending.bodies import MOST_VALUES
from webapp.process import ONE_PHOTO_AT_A_TIME

_ADVICE = "Send the sketch as the file `sketch`, with the mended things added to it as `correction`."
_MOST_BYTES = 16 * 2**20


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Picture(_Part):
    url: str
    bounds: tuple[Place, Place, Length, Length]

    def pixels(self) -> Image:
        return decode_page(base64.b64decode(self.url.partition(",")[2])).pixels


class _Kind(_Part):
    name: str
    letter: str


class _CorrectedSketch(_Part):
    photo: _Picture
    sheet: _Picture
    corners: tuple[tuple[Place, Place], tuple[Place, Place], tuple[Place, Place], tuple[Place, Place]]
    crease: tuple[tuple[Place, Place], tuple[Place, Place]]
    kinds: list[_Kind]
    things: Items
    correction: Items
    under_way: bool = False
    corners_by_hand: bool = False


def misread_response(one_army: bool = False) -> Response:
    """The file for the request's sketch. With `one_army`, the Robot's undrawn half is left out."""
    upload = request.files.get("sketch") or abort(422, _ADVICE)
    text = upload.read(_MOST_BYTES).decode(errors="replace")
    # It holds the things twice: as read, and as corrected.
    if has_too_many_values(text, 2 * MOST_VALUES):
        abort(422, _ADVICE)
    try:
        sketch = _CorrectedSketch.model_validate_json(text)
        with ONE_PHOTO_AT_A_TIME:
            content = _misread(sketch, one_army).to_bytes()
    except (ValidationError, binascii.Error):
        abort(422, _ADVICE)
    name = f"misread-{hashlib.sha256(content).hexdigest()[:8]}.zip"
    return Response(
        content, mimetype="application/zip", headers={"Content-Disposition": f"attachment; filename={name}"}
    )


def _misread(sketch: _CorrectedSketch, one_army: bool) -> Misread:
    photo, (left, top, width, _) = sketch.photo.pixels(), sketch.photo.bounds
    points_px = (np.array([*sketch.corners, *sketch.crease]) - (left, top)) * photo.shape[1] / width
    crop = crop_round(photo, points_px[:4], points_px[4:], sketch.sheet.bounds[2] * sketch.sheet.bounds[3])
    if not crop.pixels.size:
        abort(422, "Those corners are not in the photo. Mend it again, and then save it.")
    # An invented kind may be called after a child.
    letters = {kind.name: kind.letter[:1] for kind in sketch.kinds}

    def nameless(items: list[EditorItem]) -> list[EditorItem]:
        # The file labels ink, and a ghost has none: it must not be learnt as a soldier under an X.
        inked = (item for item in items if not (item.rubbed_out and item.crossed_out))
        on_paper = (item for item in inked if not (one_army and _is_on_the_empty_half(item)))
        return [replace(item, kind=letters.get(item.kind or "")) for item in on_paper]

    labels = Labels(
        corners_px=crop.corners_px.round(1).tolist(),
        crease_px=crop.crease_px.round(1).tolist(),
        sheet_bounds_mm=sketch.sheet.bounds,
        corners_by_hand=sketch.corners_by_hand,
        under_way=sketch.under_way,
        reading=nameless(sketch.things),
        correction=nameless(sketch.correction),
    )
    return Misread(crop.pixels, sketch.sheet.pixels(), labels)


def _is_on_the_empty_half(item: EditorItem) -> bool:
    points: list[Point] = [*item.outline, *(point for dash in item.dashes for point in dash)]
    return any(side_of(point) is EMPTY_HALF for point in ([item.at] if item.at else points[:1]))
