"""What the webcam is told about its view."""

import io

import cv2
import numpy as np
import pytest

from tests.webapp.battles.table import Table, photos
from vision.decode import decode_page
from vision.report.pictures import encode


def from_afar(frame):
    small = cv2.resize(frame, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 400, 400, 500, 500, cv2.BORDER_CONSTANT, value=frame[2, 2].tolist())


VIEWS = {
    None: lambda frame: frame,
    "too_dark": lambda frame: frame // 5,
    "too_far": from_afar,
    "cut_off": lambda frame: frame[: len(frame) * 3 // 5],
    "no_sheet": lambda frame: np.full_like(frame, (60, 90, 120)),
}


@pytest.mark.parametrize("reason", VIEWS)
def test_a_view_is_told_what_is_wrong_with_it(client, reason):
    frame = encode(VIEWS[reason](decode_page(photos()[1]).pixels))
    reply = client.post(f"{Table.start(client).api}/view", data={"photo": (io.BytesIO(frame), "frame.jpg")})
    assert (reply.status_code, reply.json.get("reason")) == (422 if reason else 200, reason)
