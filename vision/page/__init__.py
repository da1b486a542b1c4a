"""The sheet in a photo: its outline, its crease, and the map between pixels and millimetres."""

from vision.page.page import BattleFrame, FlatSheet, Page, find_page

__all__ = ["BattleFrame", "FlatSheet", "Page", "find_page"]
