"""Names for the arrays that pass between the stages."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose an image's element type, so it is stated where each image is made.
Image = NDArray[Any]
Array = NDArray[Any]  # numbers that are no picture: parameters, matrices, weights
Mask = NDArray[Any]  # (height, width) bool
Points = NDArray[Any]  # (..., 2) floats: x, y
