"""A sheet of known shapes, photographed from straight above, with no generator behind it."""

import cv2
import numpy as np
from skimage.util import random_noise

from vision.change import Snapshot
from vision.decode import Photo
from vision.page import find_page
from vision.read.ink import flat_ink

PX_PER_MM, SIZE_PX = 3.5, (1200, 900)
HALF_MM = np.array([105.0, 148.0])
PAPER, TABLE, PENCIL, BLUE = (238, 240, 240), (60, 90, 130), (95, 95, 95), (170, 70, 30)
HEADS_MM = [(-70, -50), (-15, -85), (55, -40), (-55, 45), (10, 70), (70, 95)]


def to_px(points_mm):
    return np.asarray(points_mm, float) * PX_PER_MM + np.divide(SIZE_PX[::-1], 2)


class DrawnSheet:
    """Six stick figures in pencil. Each method draws one more thing, and gives the sheet back."""

    def __init__(self, squared=False, table=TABLE):
        self.pixels = np.full((*SIZE_PX, 3), table, np.uint8)
        self.patch([-HALF_MM, HALF_MM * (1, -1), HALF_MM, HALF_MM * (-1, 1)], PAPER)
        for at in np.arange(-145, 146, 5) if squared else ():
            self.line([(-104, at), (104, at)], (200, 185, 180), 0.3)
            if abs(at) < 104:
                self.line([(at, -147), (at, 147)], (200, 185, 180), 0.3)
        self.line([(-104, 0), (104, 0)])
        for number, (x, y) in enumerate(HEADS_MM):
            self.spot((x, y), 10, thickness=2).line([(x, y + 10), (x, y + 28)])
            self.line([(x - 12, y + 12 + 2 * number), (x + 12, y + 18)])
            self.line([(x - 5 - number, y + 38), (x, y + 28), (x + 8, y + 38)])

    def line(self, points_mm, colour=PENCIL, width_mm=0.6):
        path, width = np.rint(to_px(points_mm) * 16).astype(np.int32), round(width_mm * PX_PER_MM)
        cv2.polylines(self.pixels, [path], False, colour, width, cv2.LINE_AA, 4)
        return self

    def spot(self, at_mm, radius_mm, colour=PENCIL, thickness=cv2.FILLED):
        centre, radius = np.rint(to_px(at_mm) * 16).astype(int).tolist(), round(radius_mm * PX_PER_MM * 16)
        cv2.circle(self.pixels, centre, radius, colour, thickness, cv2.LINE_AA, 4)
        return self

    def patch(self, corners_mm, colour):
        cv2.fillPoly(self.pixels, [np.rint(to_px(corners_mm)).astype(np.int32)], colour, cv2.LINE_AA)
        return self

    def cross(self, at_mm, colour=PENCIL):
        for arm in ((3, 3), (3, -3)):
            self.line([np.subtract(at_mm, arm), np.add(at_mm, arm)], colour)
        return self

    def shadow(self, corners_mm):
        light = cv2.fillPoly(np.ones(SIZE_PX, np.float32), [to_px(corners_mm).astype(np.int32)], 0.55)
        self.pixels = (self.pixels * cv2.blur(light, (13, 13))[..., None]).astype(np.uint8)
        return self

    def photo(self, blur_mm=0.2, bend_mm=0.0):
        """A bend moves the ink smoothly by up to so much, and leaves the paper's edges where they were."""
        grid_px = np.stack(np.meshgrid(*map(np.arange, SIZE_PX[::-1])), axis=-1)
        source_px = to_px(unbent_mm((grid_px - to_px((0, 0))) / PX_PER_MM, bend_mm)).astype(np.float32)
        pixels = cv2.remap(self.pixels, source_px, None, cv2.INTER_LINEAR)
        noisy = random_noise(cv2.GaussianBlur(pixels, (0, 0), blur_mm * PX_PER_MM), rng=0, var=4e-5)
        return Photo((noisy * 255).astype(np.uint8))

    def snapshot(self, **how):
        page = find_page(self.photo(**how))
        return Snapshot(flat_ink(page), page.corners_mm)


def unbent_mm(seen_mm, bend_mm):
    """Where on the flat sheet the ink is that a bent photo shows at these points."""
    across, down = np.moveaxis(np.clip(seen_mm / HALF_MM, -1, 1), -1, 0)
    shifts = np.stack([np.cos(across * np.pi / 2) * 0.6, np.abs(np.sin(down * np.pi)) * 0.8], axis=-1)
    return seen_mm + bend_mm * shifts
