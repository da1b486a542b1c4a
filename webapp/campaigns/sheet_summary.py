"""From a scored photo to what a campaign keeps of it."""

from collections.abc import Iterable, Iterator

from rules.campaign.matching import Drawn, Letters, Places
from rules.campaign.sheets import SheetOutcome, SheetSummary
from rules.campaign.statistics import Aim
from rules.referee.fates import Fate
from rules.sheet import Cross, Point, Side
from rules.text import counted
from vision.report.result import Score, Tally
from vision.report.scoring import Scored


def summary_of(scored: Scored) -> SheetSummary:
    """What the pile keeps of a score: its outcome, doubts, hit rates and what is drawn."""
    score = scored.score
    aims = {side: Aim(tally.marks, tally.hits) for side, tally in _tallies(score).items()}
    return SheetSummary(_outcome(score), tuple(_doubts(score)), aims, _drawn(scored))


def _tallies(score: Score) -> dict[Side, Tally]:
    return {Side.NORTH: score.north, Side.SOUTH: score.south}


def _outcome(score: Score) -> SheetOutcome | None:
    """At the bell the army with more life wins, or the one with more soldiers where no life can be told."""
    if score.verdict.outcome == "unknown":
        return None
    if score.verdict.outcome != "unfinished":
        return score.verdict.outcome
    top, bottom = score.north, score.south
    lead = (
        top.standing - bottom.standing if top.life is None or bottom.life is None else top.life - bottom.life
    )
    return "north" if lead > 0 else "south" if lead < 0 else "draw"


def _doubts(score: Score) -> Iterator[str]:
    if not score.verdict.sure:
        yield "Foldwar is not sure of this. Check it against the sheet."
    if not score.marks:
        yield "Nobody has made a mark. Was this battle fought?"
    if differences := len(score.verdict.disagreements):
        yield f"The marks and the written life differ for {counted(differences, 'soldier')}."


def _drawn(scored: Scored) -> Drawn:
    heads = (seen.piece.centre for seen in scored.reading.sheet.with_ghosts().soldiers)
    crosses = (ruling.mark.at for ruling in scored.rulings if isinstance(ruling.mark, Cross))
    letter_of = {kind.name: kind.letter for kind in scored.rules.kinds}

    def letters(*fates: Fate) -> dict[Side, Letters]:
        soldiers = [soldier for soldier in scored.score.soldiers if soldier.fate in fates]
        return {
            side: tuple(letter_of.get(soldier.kind or "", "") for soldier in soldiers if soldier.side == side)
            for side in Side
        }

    places = Places(_rounded(heads), _rounded(crosses))
    return Drawn(places, standing=letters(Fate.STANDING), gone=letters(Fate.FELL, Fate.UNKNOWN))


def _rounded(points_mm: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points_mm)
