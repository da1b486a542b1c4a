"""Labels for a real photo, from the correction in its misread file."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from rules.sheet import Cross, Figure, Fort
from samples.generator.drawing import Circle, Drawing, Ink, Role
from samples.generator.hands import random_hand
from samples.generator.paper import Paper
from samples.generator.strokes import Points, arc
from samples.misreads import LabelledSheet
from samples.training.examples import Example
from samples.training.labels import CROP_PX, Labelled, label
from vision.read.ink import PAPER_LEVEL
from vision.read.layers import CHANCE_LAYERS, Layer

# A real sheet is worth this many generated ones.
COPIES = 5
# A correction does not say where the writing is, nor what was rubbed out or noted.
_NEVER_LABELLED = (Layer.LIFE, Layer.LETTER, Layer.GHOST, Layer.SMALL_SHAPE)
# That of a battle under way also lacks the soldiers' old positions.
_LABELLED_UNDER_WAY = (Layer.CROSS, Layer.DASH)


def label_misread(rng: Generator, corrected: LabelledSheet) -> Labelled:
    """The photo's ink map, with labels for the ink network alone."""
    below, beside = (max(0, CROP_PX - side) for side in corrected.ink.pixels.shape[:2])
    ink = cv2.copyMakeBorder(
        corrected.ink.pixels, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=[PAPER_LEVEL] * 3
    )
    labelled = label(rng, Example(_drawing(rng, corrected), corrected.ink.px_per_mm, ink))
    every_layer = np.arange(CHANCE_LAYERS)
    known = (
        np.isin(every_layer, _LABELLED_UNDER_WAY)
        if corrected.misread.labels.under_way
        else ~np.isin(every_layer, _NEVER_LABELLED)
    )
    return replace(labelled, known=known, glyphs=labelled.glyphs[:0])


def _drawing(rng: Generator, corrected: LabelledSheet) -> Drawing:
    """The correction as the generator would hold it. The hand is a stand-in, as nothing is rendered."""
    flat, hand = corrected.ink, random_hand(rng, 0, freehand=False)
    height_mm, width_mm = np.divide(flat.pixels.shape[:2], flat.px_per_mm)
    drawing = Drawing(Paper(width_mm, height_mm))

    def placed(points_mm: ArrayLike) -> Points:
        return drawing.paper.in_fold_frame((flat.to_px(points_mm) + 0.5) / flat.px_per_mm)

    def add(lines: Iterable[ArrayLike], role: Role, owner: Circle | None = None) -> None:
        drawing.inks += [Ink([placed(line)], hand.pen, role, 1, owner) for line in lines]

    for seen in corrected.sheet.pieces:
        piece = seen.piece
        if isinstance(piece, Fort):
            drawing.crossed_out_forts |= {len(drawing.forts)} if seen.crossed_out else set()
            drawing.forts.append(placed(piece.outline))
            add([(*piece.outline, piece.outline[0])], Role.FORT)
            continue
        is_mine = not isinstance(piece, Figure)
        circle = Circle(
            placed(piece.centre), piece.radius_mm, hand, 0, 1, is_mine, crossed_out=seen.crossed_out
        )
        drawing.circles.append(circle)
        add([arc(piece.radius_mm) + piece.centre], Role.RING, circle)
        if isinstance(piece, Figure):
            for lines, role in ((piece.body, Role.BODY), (piece.arms, Role.ARM), (piece.legs, Role.LEG)):
                add(lines, role, circle)
    for mark in (seen.mark for seen in corrected.sheet.marks):
        if isinstance(mark, Cross):
            drawing.crosses.append(placed(mark.at))
        else:
            add(mark.dashes, Role.DASH)
    return drawing
