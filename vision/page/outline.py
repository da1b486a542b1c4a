"""The sheet's outline in a photo, with no markers."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import crossing, quarter_turn, sample, shrunk, unit, within
from vision.page.candidates import area, rough_quadrilaterals, same_corners

SEARCH_SIDE_PX = 640
_STATIONS = 40
# How far a side may move to find its edge: for every guess, then for the best few.
_REACH_PX, _SECOND_REACH_PX = 12, 26
_BAND_PX = 7
# What a stretch of side is worth where it runs outside the photo.
_UNSEEN = 0.35
WEAKEST_SHEET = 0.42
_CLEAR_SHEET = 0.86
_STRONGEST_PATCH, _SAME_PAPER_LEVELS = 0.65, 5


@dataclass(frozen=True)
class Outline:
    """Four clockwise sides, each with one kink, since the sheet may stand up along its crease."""

    corners_px: Points  # (4, 2); side i runs from corner i to corner i + 1
    kinks_px: Points  # (4, 2)
    strength: float  # from 0 to 1
    is_frame: bool = False  # the paper fills the picture, as in a scan

    def halves(self, side: int) -> tuple[Points, Points]:
        start, kink, end = self.corners_px[side], self.kinks_px[side], self.corners_px[(side + 1) % 4]
        return np.array([start, kink]), np.array([kink, end])


def find_outline(pixels: Image) -> Outline | None:
    zoom = SEARCH_SIDE_PX / max(pixels.shape[:2])
    if min(pixels.shape[:2]) * min(zoom, 1) < 100:
        return None
    if _is_black_ruling_on_white(pixels):
        return _frame(pixels)
    colours = cv2.medianBlur(shrunk(pixels, zoom), 5)
    tones = _tones(colours)
    coarse = cv2.medianBlur(shrunk(colours, 0.5), 3)
    guesses = [corners * 2 + 0.5 for corners in rough_quadrilaterals(coarse, _tones(coarse))]
    best = _best(tones, guesses)
    if _paper_fills_frame(colours, best):
        return _frame(pixels)
    if best is None or best.strength < WEAKEST_SHEET:
        return None
    to_photo = np.array(pixels.shape[1::-1]) / colours.shape[1::-1]
    return Outline(
        (best.corners_px + 0.5) * to_photo - 0.5, (best.kinks_px + 0.5) * to_photo - 0.5, best.strength
    )


def _best(tones: Image, guesses: list[Points]) -> Outline | None:
    found: list[Outline] = []
    # Largest first, so that a clear outline can end the search: nothing bigger was better.
    for guess in sorted(guesses, key=area, reverse=True):
        outline = _snapped(tones, guess, _REACH_PX)
        if (
            outline
            and outline.strength > _CLEAR_SHEET
            and all(
                area(each.corners_px) < 1.4 * area(outline.corners_px)
                for each in found
                if each.strength > WEAKEST_SHEET + 0.1
            )
        ):
            return _settled(tones, outline)
        found += [outline] if outline else []
    found.sort(key=_weakness)
    distinct = [
        each
        for rank, each in enumerate(found)
        if all(same_corners(each.corners_px, better.corners_px, 5) < 4 for better in found[:rank])
    ]
    return _chosen(
        tones, sorted([_settled(tones, each) for each in distinct[:5]] + distinct[5:], key=_weakness)
    )


def _weakness(outline: Outline) -> float:
    return -outline.strength


def _tones(colours: Image) -> Image:
    """Log brightness and two log colour ratios, so that a step is the same in sun and shade."""
    blue, green, red = cv2.split(cv2.LUT(colours, np.log(np.arange(256, dtype=np.float32) + 12)))
    return cv2.merge([(blue + green + red) / 3, red - green, blue - green])


def _settled(tones: Image, outline: Outline) -> Outline:
    """Snapped again for as long as that helps. A fold that stands well up takes several rounds."""
    for _ in range(4):
        again = _snapped(tones, outline.corners_px, _SECOND_REACH_PX, outline)
        if again is None or again.strength < outline.strength - 0.02:
            break
        gain, outline = again.strength - outline.strength, again
        if gain < 0.03:
            break
    return outline


def _snapped(tones: Image, corners: Points, reach_px: int, earlier: Outline | None = None) -> Outline | None:
    ends = np.roll(corners, -1, axis=0)
    inwards = quarter_turn(unit(ends - corners))
    middles = (corners + ends) / 2 if earlier is None else earlier.kinks_px
    along = ((np.arange(_STATIONS // 2) + 0.5) / (_STATIONS // 2))[:, None]
    first, second = (a[:, None] + along * (b - a)[:, None] for a, b in ((corners, middles), (middles, ends)))
    edges = _edge_strength(tones, np.concatenate([first, second], axis=1), inwards, reach_px)

    # For each half of each side, the worth of every straight line from one offset to another.
    offsets = np.arange(2 * reach_px + 1)
    paths = np.rint(offsets[:, None] * (1 - along[..., None]) + offsets * along[..., None]).astype(np.intp)
    worth = edges.reshape(4, 2, -1)[:, :, paths + np.arange(len(along))[:, None, None] * len(offsets)].mean(
        axis=2
    )
    lines, strengths = [], []
    for side in range(4):
        before, after = worth[side]
        kink = int((before.max(axis=0) + after.max(axis=1)).argmax())
        start, end = int(before[:, kink].argmax()), int(after[kink].argmax())
        strengths.append((before[start, kink] + after[kink, end]) / 2)
        shifts = np.array([start, kink, end])[:, None] - reach_px
        lines.append(np.array([corners[side], middles[side], ends[side]]) + shifts * inwards[side])
    snapped = np.array([crossing(lines[side - 1][1:], lines[side][:2]) for side in range(4)])
    if not _could_be_a_sheet(snapped):
        return None
    strength = (0.6 * np.mean(strengths) + 0.4 * np.min(strengths)) * (
        0.55 if _is_a_mat(tones, snapped) else 1
    )
    return Outline(snapped, np.array([line[1] for line in lines]), float(strength))


def _edge_strength(tones: Image, stations: Points, inwards: Points, reach_px: int) -> Image:
    """(4, stations, offsets): a step in tone, with smooth paper on its inner side, scores near 1."""
    steps = np.arange(-reach_px - _BAND_PX, reach_px + _BAND_PX + 1)
    points = (stations[:, :, None] + steps[:, None] * inwards[:, None, None]).reshape(-1, len(steps), 2)
    profiles = sample(tones, points)

    def shifted(array: Image, by: int) -> Image:
        return array[:, _BAND_PX + by : _BAND_PX + by + 2 * reach_px + 1]

    def size(change: Image) -> Image:
        return np.asarray(np.sqrt(np.einsum("...c,...c", change, change)))

    change = (shifted(profiles, 1) + shifted(profiles, 2) - shifted(profiles, -1) - shifted(profiles, -2)) / 2
    # Paper is seldom darker than its table.
    step = size(change) * np.where(change[..., 0] < -0.02, 0.4, 1)
    slopes = size(np.diff(profiles, axis=1))
    texture = sum(shifted(slopes, by) for by in range(2, _BAND_PX)) / (_BAND_PX - 2)
    strength = step / (step + 0.03 + 3 * texture)
    # Among the offsets that straddle an edge, the steepest wins.
    strength *= 0.9 + 0.1 * np.minimum((shifted(slopes, -1) + shifted(slopes, 0)) / (step + 1e-6), 1)
    return np.where(shifted(within(tones, points, 2), 0), strength, _UNSEEN).reshape(4, _STATIONS, -1)


def _is_a_mat(tones: Image, corners: Points) -> bool:
    """Whether its rim is unlike its middle, as that of a tray or a desk with the sheet on it is."""
    middle = corners.mean(axis=0)
    rim = np.linspace(corners, np.roll(corners, -1, axis=0), 8, endpoint=False).reshape(-1, 2) - middle
    inside = sample(tones, middle + rim * np.array([0.15, 0.3, 0.45, 0.92])[:, None, None])
    centre = inside[:3].reshape(-1, 3)
    unlike = inside[3] - centre[np.argsort(centre[:, 0])[len(centre) // 2 :]].mean(axis=0)
    return bool(np.mean((unlike[:, 0] < -0.55) | (np.abs(unlike[:, 1:]).max(axis=1) > 0.16)) > 0.75)


def _could_be_a_sheet(corners: Points) -> bool:
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    turns = np.sum(quarter_turn(unit(sides)) * np.roll(unit(sides), -1, axis=0), axis=1)
    return bool(turns.min() > 0.6 and lengths.min() > max(0.3 * lengths.max(), 50))


def _chosen(tones: Image, ranked: list[Outline]) -> Outline | None:
    if not ranked:
        return None
    best = ranked[0]
    for other in ranked[1:]:
        # One bright half, or a picture or shadow on the sheet, can outscore the whole.
        growth = area(other.corners_px) / area(best.corners_px)
        needed = best.strength * (0.75 if growth > 1.4 else 0.9)
        if (
            growth > 1.05
            and other.strength > max(needed, WEAKEST_SHEET)
            and _is_more_paper(tones, best, other)
        ):
            best = other
    return best


def _is_more_paper(tones: Image, part: Outline, whole: Outline) -> bool:
    sparse = tones[::4, ::4]
    inner, outer = (
        cv2.fillPoly(np.zeros(sparse.shape[:2], np.uint8), [np.rint(each.corners_px / 4).astype(np.int32)], 1)
        > 0
        for each in (part, whole)
    )
    if not (outer & ~inner).any() or (inner & outer).sum() < 0.9 * inner.sum() or not inner.any():
        return False
    unlike = np.abs(sparse[outer & ~inner] - np.median(sparse[inner], axis=0))
    return bool(np.mean((unlike[:, 0] < 0.7) & (unlike[:, 1:].max(axis=1) < 0.1)) > 0.7)


def _paper_fills_frame(colours: Image, best: Outline | None) -> bool:
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
    # A little way in, since a scanner's lid may show along an edge.
    rim = np.concatenate([grey[16], grey[-17], grey[:, 16], grey[:, -17]])
    paper = float(np.percentile(grey[::4, ::4], 70))
    rim_is_paper = paper > 110 and np.percentile(rim, 15) > 0.8 * paper
    if best is None or best.strength < WEAKEST_SHEET:
        return bool(rim_is_paper)
    if not rim_is_paper or area(best.corners_px) > 0.9 * grey.size:
        return bool(rim_is_paper)
    # Ruling and pencil lines can close round a patch of a scan, but the paper is the same on both sides.
    inside = cv2.fillPoly(np.zeros_like(grey), [np.rint(best.corners_px).astype(np.int32)], 1) > 0
    step = np.median(colours[inside], axis=0) - np.median(colours[~inside], axis=0)
    return bool(best.strength < _STRONGEST_PATCH and np.abs(step).max() <= _SAME_PAPER_LEVELS)


def _is_black_ruling_on_white(pixels: Image) -> bool:
    """A black-and-white scan of squared paper, which looks grey and full of edges when it is small."""
    green = pixels[::3, ::3, 1].copy()
    between_lines = cv2.dilate(green, np.ones((5, 5), np.uint8))
    return bool(np.mean(between_lines > 245) > 0.98 and np.mean(green < 128) > 0.08)


def _frame(pixels: Image) -> Outline:
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * pixels.shape[1::-1] - 0.5
    return Outline(corners, (corners + np.roll(corners, -1, axis=0)) / 2, 1.0, is_frame=True)
