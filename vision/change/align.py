"""Lays a new photo on the last one, however the sheet was turned and bent in between."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.change.snapshot import Snapshot
from vision.geometry import sample
from vision.page import BattleFrame, FlatSheet, Page
from vision.page.fold.model import crease_ends_mm
from vision.page.page import sides_mm
from vision.read.ink import PAPER_LEVEL, flat_ink
from vision.read.scale import factor_for

# The order of the corners when the sheet is as it was, turned round, or seen in a mirror either way.
_TURNED_ROUND = [2, 3, 0, 1]
_PLACINGS = ([0, 1, 2, 3], _TURNED_ROUND, [1, 0, 3, 2], [3, 2, 1, 0])
# How many inked points a corner of the half counts for. It keeps an empty half from sliding.
_CORNER_WEIGHT = 2
_LIKELY_SLIP_PX = 6.0
_LEAST_INK = 1e-4


@dataclass(frozen=True)
class Aligned:
    page: Page  # in the battle's frame
    colours: FlatSheet
    ink: FlatSheet
    old_ink: Image  # the last photo's, bent to lie exactly on this one


def strength(ink: Image) -> Image:
    """An ink map as one float32 channel, with paper at 0."""
    return np.maximum(cv2.cvtColor(ink, cv2.COLOR_BGR2GRAY).astype(np.float32) - PAPER_LEVEL, 0)


def _in_frame(page: Page, corners_mm: Points, order: list[int]) -> Page:
    """The page with its corners, taken in this order, laid on a battle's."""
    own = replace(page, frame=None).corners_mm[order]
    halves = [
        cv2.getPerspectiveTransform(ours.astype(np.float32), theirs.astype(np.float32))
        for ours, theirs in zip(_halves(corners_mm), _halves(own), strict=True)
    ]
    return replace(page, frame=BattleFrame(corners_mm, np.array(halves)))


def page_turned_round(page: Page) -> Page:
    """The same page, with the other half as north."""
    return _in_frame(page, -page.corners_mm[_TURNED_ROUND], _TURNED_ROUND)


def align(page: Page, last: Snapshot) -> Aligned:
    page = replace(page, scale=page.scale * factor_for(sides_mm(last.corners_mm), page.size_mm))
    old, own = strength(last.ink.pixels), flat_ink(page)
    coarse_mm = last.ink.to_mm(_pixel_grid(old)[::3, ::3])
    blurred_old, blurred_own = (cv2.GaussianBlur(each, (0, 0), 4) for each in (old, strength(own.pixels)))

    def likeness(placed: Page) -> float:
        assert placed.frame
        laid = sample(blurred_own, own.to_px(placed.frame.to_page_mm(coarse_mm)))
        return float(cv2.matchTemplate(laid, blurred_old[::3, ::3].copy(), cv2.TM_CCOEFF_NORMED)[0, 0])

    page = max((_in_frame(page, last.corners_mm, order) for order in _PLACINGS), key=likeness)
    page = _refine_homographies(
        page, last.ink, old, _flow(old, strength(flat_ink(page, _on_grid(page, last.ink)).pixels))
    )
    colours = _on_grid(page, last.ink)
    ink = flat_ink(page, colours)
    back = _pixel_grid(old) + _flow(strength(ink.pixels), old)
    return Aligned(page, colours, ink, sample(last.ink.pixels, back))


def _halves(corners_mm: Points) -> tuple[Points, Points]:
    west, east = crease_ends_mm(corners_mm)
    return np.array([*corners_mm[:2], east, west]), np.array([west, east, *corners_mm[2:]])


def _pixel_grid(image: Image) -> Points:
    return np.stack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in image.shape[1::-1])), axis=-1)


def _on_grid(page: Page, grid: FlatSheet) -> FlatSheet:
    """The flat sheet, on exactly the pixels of another."""
    flat = page.flat(grid.px_per_mm)
    right, down = np.subtract(grid.origin_px, flat.origin_px)
    shift = np.array([[1, 0, right], [0, 1, down]], float)
    size = (grid.pixels.shape[1], grid.pixels.shape[0])
    return replace(grid, pixels=cv2.warpAffine(flat.pixels, shift, size, borderMode=cv2.BORDER_REPLICATE))


def _flow(start: Image, end: Image) -> Points:
    """Where each pixel of `start` has gone in `end`. Paper bends smoothly, so the flow is made to."""
    first, second = (
        cv2.convertScaleAbs(cv2.GaussianBlur(each, (0, 0), 1.0), alpha=1.3) for each in (start, end)
    )
    finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    finder.setFinestScale(1)
    finder.setPatchSize(12)
    finder.setPatchStride(6)
    finder.setVariationalRefinementIterations(0)
    flow: Image = finder.calc(first, second, None)  # type: ignore[call-overload]
    # Only ink that is in both photos says anything; new ink would drag its neighbours about.
    shared = np.minimum(first, sample(second, _pixel_grid(first) + flow)).astype(np.float32)
    size = (first.shape[1] // 6, first.shape[0] // 6)
    weights = cv2.resize((shared / 100) ** 2, size, interpolation=cv2.INTER_AREA)[..., None]
    rough = cv2.resize(flow, size, interpolation=cv2.INTER_AREA)
    smooth: Image = np.zeros_like(rough)
    trust: Image = weights / (1 + np.sum(rough**2, axis=-1, keepdims=True) / _LIKELY_SLIP_PX**2)
    for spread in (12, 5, 3.5):
        # Where there is too little ink to go by, the broader answer stands.
        pulled, weight = (cv2.GaussianBlur(each, (0, 0), spread) for each in (rough * trust, trust))
        smooth = (pulled + _LEAST_INK * smooth) / (weight[..., None] + _LEAST_INK)
        trust = weights / (1 + np.sum((rough - smooth) ** 2, axis=-1, keepdims=True)) ** 2
    return cv2.resize(smooth, first.shape[::-1])


def _refine_homographies(page: Page, grid: FlatSheet, old: Image, flow: Points) -> Page:
    """Corrects each half's map so that the old ink lies where it did."""
    assert page.frame
    rows, columns = (each * 5 for each in np.nonzero(old[::5, ::5] > 60))
    was_px = np.column_stack([columns, rows])
    was_mm, is_mm = grid.to_mm(was_px), grid.to_mm(was_px + flow[rows, columns])
    halves = []
    for half, corners, sign in zip(page.frame.halves, _halves(page.corners_mm), (-1, 1), strict=True):
        here = was_mm[:, 1] * sign > 3
        anchors = np.repeat(corners, _CORNER_WEIGHT, axis=0)
        nudge, _ = cv2.findHomography(np.vstack([was_mm[here], anchors]), np.vstack([is_mm[here], anchors]))
        halves.append(half if nudge is None else half @ nudge)
    return replace(page, frame=BattleFrame(page.corners_mm, np.array(halves)))
