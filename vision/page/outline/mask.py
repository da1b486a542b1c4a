"""Where a small network thinks the top sheet lies, to within a few millimetres."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import sample, unit
from vision.page.outline.mask_input import VIEW_SIZE_PX, network_input
from vision.page.outline.polygon import enclosing_polygon
from vision.read.runtime import run_u_net

# The least share of the photo that a sheet covers,
# and the least share of the largest sheet that another does.
_SMALLEST_SHEET, _SMALLEST_SECOND = 0.015, 0.4
# Paper is at most this much darker than its middle, in log brightness, unless it is in shade.
_SHADE = 0.4
_SPECK = np.ones((5, 5), np.uint8)
_PERHAPS, _PARTING_RIM = 0.2, 0.35


@dataclass(frozen=True)
class SheetMask:
    """Chances from 0 to 1 on a coarse grid over the photo."""

    paper: Image  # that a cell is on a sheet with no other on top of it
    rim: Image  # that it is at such a sheet's edge
    cell_px: Points  # a cell's width and height in the photo

    @classmethod
    def of(cls, colours: Image) -> "SheetMask":
        """Runs the network on a small BGR photo."""
        is_upright = colours.shape[0] > colours.shape[1]
        view = cv2.resize(cv2.transpose(colours) if is_upright else colours, VIEW_SIZE_PX)
        logits = run_u_net("outline", network_input(view))
        chances = 1 / (1 + np.exp(-np.clip(logits.swapaxes(1, 2) if is_upright else logits, -20, 20)))
        paper, rim = np.ascontiguousarray(chances)
        return cls(paper, rim, np.divide(colours.shape[1::-1], paper.shape[::-1]))

    def to_cells(self, points_px: Points) -> Points:
        return np.asarray((points_px + 0.5) / self.cell_px - 0.5)

    def to_px(self, cells: Points) -> Points:
        return np.asarray((cells + 0.5) * self.cell_px - 0.5)

    def rim_at(self, points_px: Points) -> Image:
        """The chance of a rim at a (rows, columns, 2) grid of points."""
        return sample(self.rim, self.to_cells(points_px))

    def sheets(self) -> list["SheetMask"]:
        """A mask of each sheet that lies apart from the others, largest first."""
        return self._parted(self._closed(0.5))

    def touching_sheets(self) -> list["SheetMask"]:
        """The same, with sheets also parted along their rims. A crease may be taken for a rim."""
        return self._parted((self.paper > 0.5) & (self.rim < _PARTING_RIM))

    def may_be_paper(self) -> Image:
        """A uint8 mask of the cells that could be on the sheet, clear of the shadow along its edge."""
        return cv2.erode(self._closed(_PERHAPS), np.ones((3, 3), np.uint8))

    def middle_px(self) -> Points:
        """The middle of the sheet."""
        moments = cv2.moments(self.paper**2)
        return self.to_px(np.array([moments["m10"], moments["m01"]]) / moments["m00"])

    def _closed(self, least_chance: float) -> Image:
        """The cells that are this likely paper, with any slit along a deep crease closed."""
        return cv2.morphologyEx((self.paper > least_chance).astype(np.uint8), cv2.MORPH_CLOSE, _SPECK)

    def _parted(self, cells: Image) -> list["SheetMask"]:
        solid = cv2.morphologyEx(cells.astype(np.uint8), cv2.MORPH_OPEN, _SPECK)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
        areas = stats[1:, cv2.CC_STAT_AREA]
        least = max(_SMALLEST_SHEET * solid.size, _SMALLEST_SECOND * areas.max(initial=0))
        masks = []
        for label in np.argsort(-areas)[: np.count_nonzero(areas >= least)] + 1:
            others = cv2.dilate(np.asarray((labels != label) & (labels > 0), np.uint8), _SPECK)
            masks.append(replace(self, paper=self.paper * (others == 0)))
        return masks

    def guesses(self) -> list[Points]:
        """Guesses at the sheet's clockwise corners, best first."""
        return self._corners_round(self._closed(0.5))

    def bright_guesses(self, tones: Image) -> list[Points]:
        """The same round what is as bright as the middle of the photo, in case the network is misled."""
        brightness = cv2.resize(tones, self.paper.shape[::-1])[..., 0]
        rows, columns = brightness.shape
        paper = np.median(brightness[rows // 3 : -rows // 3, columns // 3 : -columns // 3])
        return self._corners_round(np.asarray(brightness > paper - _SHADE, np.uint8))

    def _corners_round(self, cells: Image) -> list[Points]:
        """The tightest four sides round a patch, and the four sharpest corners of the tightest six."""
        solid = cv2.morphologyEx(cells, cv2.MORPH_OPEN, _SPECK)
        contours = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if not contours:
            return []
        hull = cv2.convexHull(max(contours, key=cv2.contourArea)).astype(np.float32)
        found = []
        for sides in (4, 6):
            if len(hull) >= sides:
                polygon = self.to_px(enclosing_polygon(hull, sides))
                ways = unit(np.roll(polygon, -1, axis=0) - polygon)
                corners = polygon[np.sort(np.argsort(np.sum(ways * np.roll(ways, 1, axis=0), axis=1))[:4])]
                found.append(corners if area(corners) > 0 else corners[::-1])
        return sorted(found, key=lambda each: sum(self.disagreement(each)))

    def disagreement(self, rim_px: Points) -> tuple[float, float]:
        """The table that a polygon takes in, and the paper that it leaves out, as shares of its area."""
        fixed_point = np.rint(self.to_cells(rim_px) * 16).astype(np.int32)
        inside = cv2.fillPoly(np.zeros(self.paper.shape, np.uint8), [fixed_point], 1, shift=4)
        # A cell of which the network is unsure counts for nothing.
        wrong = np.maximum(2 * np.abs(inside - self.paper) - 1, 0) / max(int(inside.sum()), 1)
        taken_in = float(np.sum(wrong * inside))
        return taken_in, float(wrong.sum()) - taken_in


def area(corners: Points) -> float:
    """The area within corners. It is positive when they run clockwise on the screen."""
    return cv2.contourArea(corners.astype(np.float32), oriented=True)
