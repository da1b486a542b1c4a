"""Where a battle's record says that there is ink."""

from collections.abc import Iterable

import cv2
import numpy as np

from rules.record import Record
from rules.sheet import Cross, Figure, Fort, Polyline
from vision.arrays import Mask
from vision.page import FlatSheet

# How wide a band round a stroke is taken to be its own, and how wide round a small mark.
_STROKE_MM, _MARK_MM = 4.0, 12.0


def limbs_of(record: Record, sheet: FlatSheet) -> Mask:
    """The bodies, arms and legs of all the soldiers, standing or not."""
    figures: list[Figure] = [soldier.figure for soldier in record.battle.soldiers]
    return _band(sheet, (line for own in figures for line in (*own.body, *own.arms, *own.legs)), _STROKE_MM)


def marks_and_forts_of(record: Record, sheet: FlatSheet) -> Mask:
    """Every mark on this sheet, played or void, and the walls of the forts."""
    marks = [step.mark for step in record.steps_on_this_sheet if step.mark]
    lines = [line for void in record.void_ink for line in void.ink]
    lines += [line for mark in marks for line in (((mark.at,),) if isinstance(mark, Cross) else mark.dashes)]
    forts = [piece for piece in record.battle.standing_pieces() if isinstance(piece, Fort)]
    lines += [(*fort.outline, fort.outline[0]) for fort in forts]
    spots, strokes = ([line for line in lines if (len(line) == 1) is single] for single in (True, False))
    return _band(sheet, spots, _MARK_MM) | _band(sheet, strokes, _STROKE_MM)


def _band(sheet: FlatSheet, lines: Iterable[Polyline], width_mm: float) -> Mask:
    mask = np.zeros(sheet.pixels.shape[:2], np.uint8)
    paths = [np.rint(sheet.to_px([*line, line[-1]])).astype(np.int32) for line in lines if line]
    cv2.polylines(mask, paths, False, 1, round(width_mm * sheet.px_per_mm))
    return mask > 0
