"""Whether a photo is good enough to rule on, and how to take a better one."""

import cv2
import numpy as np

from rules.referee.rulings import LOOSE_MM
from vision.errors import Unreadable
from vision.geometry import quarter_turn, sample, unit, within
from vision.page.landing import usual_error_mm
from vision.page.outline.find import FULL_DOUBT_MM
from vision.page.page import Page, no_sheet

# With less detail than this, a pencil X is a smudge.
LEAST_PX_PER_MM = 1.3
_DARKEST_PAPER = 22
# Blur, as the spread of the paper's edge. Marks start to be missed at the first; most are at the second.
SOFT_MM, _BLURRED_MM = 0.6, 0.82
_PROFILE_STEP_MM = 0.25


def check_photo_quality(page: Page) -> None:
    """Raises Unreadable, with advice, if the photo is too poor to read."""
    corners = page.to_px(page.corners_mm).round(1).tolist()
    if page.is_doubtful and (page.px_per_mm < LEAST_PX_PER_MM or blur_mm(page) > _BLURRED_MM):
        raise no_sheet(corners)
    if page.px_per_mm < LEAST_PX_PER_MM:
        advice = "Take the photo closer, or send it at full size."
        raise Unreadable("too_far", f"The sheet is too small in the picture to read. {advice}", corners)
    if page.flat(0.2).pixels.max(axis=-1).mean() < _DARKEST_PAPER:
        raise Unreadable("too_dark", "The photo is too dark. Turn on a light and take it again.", corners)
    if blur_mm(page) > _BLURRED_MM:
        raise blurred(corners)


def blurred(corners: list[list[float]] | None = None) -> Unreadable:
    """The refusal of a blurred photo."""
    return Unreadable(
        "blurred", "The photo is blurred. Hold still, let the camera focus, and take it again.", corners
    )


def blur_mm(page: Page) -> float:
    """The spread of the paper's edge along its softer sides; 0 where no edge shows, as in a scan."""
    starts, ends = page.corners_mm, np.roll(page.corners_mm, -1, axis=0)
    across = np.arange(-4, 4.01, _PROFILE_STEP_MM)[:, None] * quarter_turn(unit(ends - starts))[:, None]
    points_mm = np.linspace(starts, ends, 18)[1:-1, :, None] + across
    points_px = page.photo.decoded_px(page.to_px(points_mm.reshape(-1, 2))).reshape(-1, across.shape[1], 2)
    profiles = cv2.blur(sample(page.photo.pixels, points_px).astype(np.float32), (2, 1))
    steps = np.linalg.norm(profiles[:, -3:].mean(axis=1) - profiles[:, :3].mean(axis=1), axis=-1)
    steepest = np.linalg.norm(np.diff(profiles, axis=1), axis=-1).max(axis=1) / _PROFILE_STEP_MM
    clear = (steps > 25) & within(page.photo.pixels, points_px).all(axis=1)
    # A step blurred by a bell curve is steepest at its height over the root of two pi times the spread.
    return (
        float(np.percentile(steps[clear] / steepest[clear], 65) / np.sqrt(2 * np.pi))
        if clear.sum() > 12
        else 0.0
    )


def photo_advice(page: Page, *, has_glare: bool) -> list[str]:
    """What would make the next photo of this sheet better, whatever its marks turn out to hit."""
    notes = []
    if page.corners_cut_off and usual_error_mm(page) >= LOOSE_MM:
        notes.append("Part of the sheet is out of the picture. Take it again with all four corners in.")
    if page.fit.is_scan and page.fit.outline_doubt_mm >= FULL_DOUBT_MM and page.fit.crease_drawn:
        notes.append(
            "The paper's edges do not show. Take it again on a darker table, with all four corners in."
        )
    if has_glare:
        notes.append(
            "Glare hides part of the sheet, so something may be missed. Take it again with no flash."
        )
    if not page.crease_seen:
        notes.append("No crease shows, so the middle of the paper is used. Draw a line over the crease.")
    if blur_mm(page) > SOFT_MM:
        notes.append("The photo is a little blurred, so a mark may be missed. A sharper one is safer.")
    return notes
