"""What is drawn on a sheet, how it folds, and what a mark touches."""

from rules.sheet.frame import INCH_MM, Point, Polyline, Side, fold, side_of
from rules.sheet.marks import Arrow, Cross, Mark
from rules.sheet.paper import A4, Paper
from rules.sheet.pieces import PENNY_MM, Figure, Fort, Mine, Part, Piece, by_shape, touches_crease
from rules.sheet.touch import Hit, MarkSizes, margin_mm, touches

__all__ = [
    "A4",
    "INCH_MM",
    "PENNY_MM",
    "Arrow",
    "Cross",
    "Figure",
    "Fort",
    "Hit",
    "Mark",
    "MarkSizes",
    "Mine",
    "Paper",
    "Part",
    "Piece",
    "Point",
    "Polyline",
    "Side",
    "by_shape",
    "fold",
    "margin_mm",
    "side_of",
    "touches",
    "touches_crease",
]
