"""What the outline network is shown of a photo. Training and reading both go through here."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.page.tones import BLACK_LEVEL, tones_of

# Every photo is laid on its long side and stretched to this width and height.
VIEW_SIZE_PX = (512, 384)
# The network's input and output have one cell for this many pixels each way.
CELL_PX = 4
CHANNELS = 8
SLOPE_RIGHT, SLOPE_DOWN = 5, 6
# A slope in tone, and a stroke's darkness, that each give half of their channel's range.
_HALF_SLOPE, _HALF_DARKNESS = 0.06, 0.12
_STROKE = np.ones((5, 5), np.uint8)


def network_input(view: Image) -> Image:
    """(CHANNELS, rows, columns) from a BGR picture of VIEW_SIZE_PX.

    Faint edges and strokes would be lost in a cell, so they are measured first. The channels are three tones,
    strokes, edges, the slope right and down, and how far edges run level rather than upright.
    """
    tones = tones_of(_in_cells(view))
    tones -= cv2.mean(
        tones[tones.shape[0] // 4 : -tones.shape[0] // 4, tones.shape[1] // 4 : -tones.shape[1] // 4]
    )[:3]
    tones *= np.array([1.5, 5, 5], np.float32)
    level = cv2.log(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK_LEVEL)
    darkness = cv2.morphologyEx(level, cv2.MORPH_BLACKHAT, _STROKE)
    right, down = cv2.Sobel(level, cv2.CV_32F, 1, 0), cv2.Sobel(level, cv2.CV_32F, 0, 1)
    slope = cv2.magnitude(right, down)
    gain = 3 / (slope + 2 * _HALF_SLOPE)
    right, down = right * gain, down * gain
    fine = [
        4 * darkness / (darkness + _HALF_DARKNESS),
        slope * gain,
        right,
        down,
        np.abs(down) - np.abs(right),
    ]
    return np.array([*cv2.split(tones), *map(_in_cells, fine)], np.float32)


def _in_cells(image: Image) -> Image:
    for _ in range(CELL_PX // 2):
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image
