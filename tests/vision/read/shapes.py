"""A small flat sheet to draw exact shapes on, in millimetres of the fold frame."""

import cv2
import numpy as np
from skimage.draw import circle_perimeter
from skimage.util import random_noise

from samples.generator.handwriting import Handwriting
from vision.page import FlatSheet
from vision.read.ink import PX_PER_MM, ink_map
from vision.read.networks import ink_maps

_FINE = 4 * PX_PER_MM
_HALF_MM = (80, 90)


class Sketch:
    def __init__(self, pen_mm=0.5):
        self._pen_px = round(pen_mm * _FINE)
        self._fine = np.full([round(2 * half * _FINE) for half in _HALF_MM[::-1]], 235, np.uint8)
        self._rng = np.random.default_rng(0)

    def line(self, *points_mm, grey=70):
        path = np.rint((np.array(points_mm) + _HALF_MM) * _FINE).astype(np.int32)
        cv2.polylines(self._fine, [path], False, grey, self._pen_px)

    def ring(self, at, radius_mm=10, grey=70):
        rows, columns = circle_perimeter(0, 0, round(radius_mm * _FINE))
        around = np.column_stack([columns, rows])[np.argsort(np.arctan2(rows, columns))]
        self.line(*(around / _FINE + at), grey=grey)

    def dot(self, at, radius_mm=1.7):
        centre = np.rint((np.array(at) + _HALF_MM) * _FINE).astype(int).tolist()
        cv2.circle(self._fine, centre, round(radius_mm * _FINE), 70, cv2.FILLED)

    def cross(self, at, reach_mm=(3, 3)):
        for arm in (np.array(reach_mm), np.array(reach_mm) * (1, -1)):
            self.line(at - arm, at + arm)

    def write(self, text, at, size_mm=7):
        for place, character in enumerate(text):
            for stroke in Handwriting().glyph(self._rng, character):
                self.line(*(stroke * size_mm + at + (0.8 * size_mm * place, 0)))

    def soldier(self, at, letter="", life="", grey=70):
        """His body runs from 10 to 28 mm below the middle of his head, his arms 11 mm to each side."""
        self.ring(at, grey=grey)
        for limb in (((0, 10), (0, 28)), ((-11, 20), (0, 16), (11, 20)), ((-8, 39), (0, 28), (8, 39))):
            self.line(*(np.array(limb) + at), grey=grey)
        self.write(letter, at, 10)
        self.write(life, np.add(at, (16, -5)))

    def photo(self):
        grey = cv2.resize(self._fine, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        noisy = random_noise(cv2.GaussianBlur(grey, (0, 0), 0.5), var=3e-5, rng=0)
        return cv2.cvtColor((noisy * 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def maps(self):
        origin_px = tuple(round(half * PX_PER_MM) for half in _HALF_MM)
        return ink_maps(FlatSheet(ink_map(self.photo(), origin_px[1]), PX_PER_MM, origin_px))
