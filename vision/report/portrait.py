"""Cuts a soldier's drawing out of the flat sheet, as a sticker with a white rim."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from rules.sheet import Figure, Side
from vision.arrays import Image
from vision.page import FlatSheet

WIDTH_PX, HEIGHT_PX = 240, 300
_GEAR_MM = 14.0  # how far a sword or a helmet may stand out from the figure
_ON_FIGURE_MM = 1.5  # ink this near a limb or the head is his, and so is all that it joins
_INK_SHARE = 0.35  # of the darkness of his own lines: fainter is ruling, smudge or noise
_SOLID_SHARE = 0.7  # and this dark is drawn solid, so that grainy pencil makes a whole line
_CLEAR_PERCENT = 12  # of each row and column of a patch is bare, however far his limbs and gear stretch
_COLOUR_BLUR_MM = 3.0
# A portrait is shown as small as a fingernail, where a pencil line must be thickened to be seen at all.
_THICKEN_PX, _RIM_PX, _OUTLINE_PX = 5, 15, 4
_OUTLINE_COLOUR = (64, 37, 29)  # blue, green, red
_HEAD_COLOURS = {Side.NORTH: (255, 222, 186), Side.SOUTH: (208, 243, 186)}  # as the pages colour the sides


def cut_out(sheet: FlatSheet, figure: Figure, comrades: Sequence[Figure]) -> Image:
    """The figure and the gear that he holds, upright, as (HEIGHT_PX, WIDTH_PX, 4) with an alpha channel."""
    patch = _patch_round(sheet, figure)
    darkness = _without_ruling(255 - patch.pixels.astype(np.float32))
    ink = darkness.max(axis=2)
    distance_mm = _distance_mm(patch, [figure])
    on_figure = distance_mm < _ON_FIGURE_MM
    his_darkness = max(float(np.percentile(ink[on_figure], 96)), 1.0)
    his_ground = (distance_mm < _GEAR_MM) & (distance_mm <= _distance_mm(patch, comrades))
    his_ink = _joined_to(on_figure, (ink > _INK_SHARE * his_darkness) & his_ground)
    strength = np.clip(ink / (_SOLID_SHARE * his_darkness), 0, 1) * _grown(his_ink, 1)
    drawing = strength[..., None] * _ink_colour(
        darkness * his_ink[..., None], _COLOUR_BLUR_MM * patch.px_per_mm
    )
    head = _distance_mm(patch, [Figure(figure.id, figure.head, figure.radius_mm)]) == 0
    layers = np.dstack([drawing, head, his_ink | (distance_mm == 0)]).astype(np.float32)
    return _sticker(_fitted(np.rot90(layers, _quarter_turns(figure, comrades))), figure.side)


def _patch_round(sheet: FlatSheet, figure: Figure) -> FlatSheet:
    """White where it runs off the sheet."""
    box = figure.box
    corners_mm = [(box.left - _GEAR_MM, box.top - _GEAR_MM), (box.right + _GEAR_MM, box.bottom + _GEAR_MM)]
    (left, top), (right, bottom) = np.rint(sheet.to_px(corners_mm)).astype(int).tolist()
    shift = np.array([[1, 0, -left], [0, 1, -top]], np.float32)
    pixels = cv2.warpAffine(sheet.pixels, shift, (right - left, bottom - top), borderValue=(255, 255, 255))
    return FlatSheet(pixels, sheet.px_per_mm, (sheet.origin_px[0] - left, sheet.origin_px[1] - top))


def _without_ruling(darkness: Image) -> Image:
    """Takes away whatever runs right across the patch, such as ruled lines and the crease."""
    for axis in (0, 1):
        darkness = np.maximum(darkness - np.percentile(darkness, _CLEAR_PERCENT, axis=axis, keepdims=True), 0)
    return darkness


def _ink_colour(darkness: Image, blur_px: float) -> Image:
    """The darkness of blue, green and red as shares of the darkest, without a JPEG's coloured speckles."""
    blurred = cv2.GaussianBlur(darkness, (0, 0), blur_px)
    shares: Image = blurred / np.maximum(blurred.max(axis=2, keepdims=True), 1e-3)
    return shares


def _distance_mm(patch: FlatSheet, figures: Iterable[Figure]) -> Image:
    """From each pixel to the nearest head or limb, as they were read."""
    clear = np.ones(patch.pixels.shape[:2], np.uint8)
    for figure in figures:
        head_px = np.rint(patch.to_px(figure.head)).astype(int).tolist()
        cv2.circle(clear, head_px, round(figure.radius_mm * patch.px_per_mm), 0, cv2.FILLED)
        for line in filter(None, (*figure.body, *figure.arms, *figure.legs)):
            cv2.polylines(clear, [np.rint(patch.to_px(line)).astype(np.int32)], False, 0)
    return cv2.distanceTransform(clear, cv2.DIST_L2, 3) / patch.px_per_mm


def _joined_to(seed: Image, ink: Image) -> Image:
    _, strokes = cv2.connectedComponents(_grown(ink, 1))
    return ink & np.isin(strokes, strokes[seed & ink])


def _grown(mask: Image, radius_px: int) -> Image:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius_px + 1,) * 2)
    return cv2.dilate(mask.astype(np.uint8) if mask.dtype == bool else mask, disc)


def _quarter_turns(figure: Figure, comrades: Sequence[Figure]) -> int:
    """Anticlockwise, to put his feet below his head. A bare head is turned as his comrades are."""
    for soldier in (figure, *comrades):
        if points := [point for line in (*soldier.body, *soldier.legs) for point in line]:
            right_mm, down_mm = np.mean(points, axis=0) - soldier.head
            return round(math.atan2(-right_mm, down_mm) / (math.pi / 2))
    return 0


def _fitted(layers: Image) -> Image:
    """Scales what the last layer covers to fill the portrait, and stands it on the bottom edge."""
    left, top, width, height = cv2.boundingRect((layers[..., -1] > 0).astype(np.uint8))
    margin_px = _RIM_PX + _OUTLINE_PX + 2
    zoom = min((WIDTH_PX - 2 * margin_px) / width, (HEIGHT_PX - 2 * margin_px) / height)
    across, down = WIDTH_PX / 2 - zoom * (left + width / 2), HEIGHT_PX - margin_px - zoom * (top + height)
    placing = np.array([[zoom, 0, across], [0, zoom, down]], np.float32)
    return cv2.warpAffine(np.ascontiguousarray(layers), placing, (WIDTH_PX, HEIGHT_PX))


def _sticker(layers: Image, side: Side) -> Image:
    """From the darkness of blue, green and red, his head, and all that he covers, each from 0 to 1."""
    darkness = cv2.GaussianBlur(_grown(np.ascontiguousarray(layers[..., :3]), _THICKEN_PX // 2), (0, 0), 1)
    from_shape_px = cv2.distanceTransform((layers[..., 4] < 0.3).astype(np.uint8), cv2.DIST_L2, 5)
    # Blurred, so that the rim runs smoothly round the corners between limbs.
    from_shape_px = cv2.GaussianBlur(from_shape_px, (0, 0), 4)
    on_paper = np.clip(_RIM_PX - from_shape_px, 0, 1)[..., None]
    paper = 255 - layers[..., 3:4] * np.subtract(255, _HEAD_COLOURS[side])
    colours = paper * (1 - np.clip(darkness, 0, 0.88)) * on_paper + (1 - on_paper) * _OUTLINE_COLOUR
    alpha = 255 * np.clip(_RIM_PX + _OUTLINE_PX - from_shape_px, 0, 1)
    return np.rint(np.dstack([colours, alpha])).astype(np.uint8)
