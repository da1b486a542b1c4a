import cv2
import numpy as np
import pytest
from scipy.spatial.distance import cdist

from vision.page.outline.polygon import by_dropping_sides


@pytest.mark.parametrize("clockwise", [False, True])
def test_a_sheets_worn_corners_are_restored_without_opencvs_help(clockwise):
    corners = np.array([[20, 30], [260, 15], [280, 370], [35, 340]])
    sheet = cv2.fillPoly(np.zeros((400, 300), np.uint8), [corners.astype(np.int32)], 1)
    for corner in corners.tolist():
        cv2.circle(sheet, corner, 20, 0, cv2.FILLED)
    hull = cv2.convexHull(cv2.findNonZero(sheet), clockwise=clockwise)
    found = by_dropping_sides(hull.reshape(-1, 2).astype(float), 4)
    assert len(found) == 4
    assert cdist(corners, found).min(axis=1).max() < 3
