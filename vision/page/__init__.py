"""The sheet in a photo: its outline, its crease, and the map between pixels and millimetres."""

from vision.page.page import Flat, Frame, Page, find_page

__all__ = ["Flat", "Frame", "Page", "find_page"]
