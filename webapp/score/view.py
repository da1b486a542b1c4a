"""A scored photo, with the pictures that its page shows. Nothing is stored, so they travel in the page."""

from dataclasses import dataclass

from rules.referee.wording import DOUBTS
from rules.sheet import Point
from vision.report import pictures
from vision.report.overlay import MarkOverlay, bounds_mm, mark_overlay, number_places
from vision.report.result import Mark, Score
from vision.report.scoring import Scored
from webapp.mending.sketch import data_url

_OUTCOMES = {"north": "Top won", "south": "Bottom won", "draw": "A draw", "unknown": "Cannot tell"}


@dataclass(frozen=True)
class MarkView:
    number: int  # from 1, in the order of the score's marks
    mark: Mark
    overlay: MarkOverlay
    number_at: Point
    doubt: str | None
    evidence_url: str

    @property
    def style(self) -> str:
        return "hit" if self.mark.hits or self.mark.earlier_hits else "miss"


@dataclass(frozen=True)
class ScoreView:
    score: Score
    sheet_url: str
    bounds_mm: tuple[float, float, float, float]
    cross_radius_mm: float
    hits: list[MarkView]
    misses: list[MarkView]

    @property
    def summary(self) -> str:
        """The verdict in a few words, for a list of sheets."""
        verdict = self.score.verdict
        words = _OUTCOMES.get(verdict.outcome) or verdict.text.partition(".")[0]
        return words if verdict.sure or verdict.outcome == "unknown" else f"{words} (not sure)"


def score_view(scored: Scored) -> ScoreView:
    """Draws the sheet, and the evidence for each mark."""
    sheet, sizes = pictures.clean_sheet(scored.reading.page), scored.rules.mark_sizes
    overlays = [mark_overlay(ruling) for ruling in scored.rulings]
    places = number_places(overlays)
    marks = [
        MarkView(
            index + 1,
            scored.score.marks[index],
            overlays[index],
            places[index],
            DOUBTS[ruling.doubt] if ruling.doubt else None,
            data_url(pictures.encode(pictures.evidence(sheet, ruling.mark, ruling.all_hits, sizes))),
        )
        for index, ruling in enumerate(scored.rulings)
    ]
    hits, misses = ([mark for mark in marks if mark.style == style] for style in ("hit", "miss"))
    sheet_url = data_url(pictures.encode(sheet.pixels))
    return ScoreView(scored.score, sheet_url, bounds_mm(sheet), sizes.cross_radius_mm, hits, misses)
