"""Scores a photo: reads it, asks the rules, and lays the rulings back on the photo."""

import math
from collections.abc import Container, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, cast

from numpy.typing import ArrayLike

from rules.house import HouseRules
from rules.referee.fates import Fate
from rules.referee.observed import BELIEVED, SeenPiece
from rules.referee.rulings import Doubt, MarkRuling, rule_on
from rules.referee.verdict import kind_of, piece_names, verdict_on
from rules.referee.wording import ruling_text
from rules.sheet import Cross, Figure, Hit, Mine, Side, fold
from vision.decode import Photo, decode
from vision.errors import Unreadable
from vision.page import Page
from vision.page.glare import Glare
from vision.page.landing import mark_errors_mm, way_to_settle
from vision.read.sheet import Reading, read_photo
from vision.report import result


@dataclass(frozen=True)
class Scored:
    score: result.Score
    reading: Reading
    rulings: tuple[MarkRuling, ...]  # in the order of the score's marks
    rules: HouseRules


@dataclass(frozen=True)
class Failed:
    file: str | None
    page: int | None
    error: Unreadable

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"file": self.file, "error": str(self.error), "reason": self.error.reason}
        if self.page:
            fields["page"] = self.page
        if self.error.corners:
            fields["corners"] = self.error.corners
        return fields


def score_pages(
    content: bytes, file: str | None, rules: HouseRules, paper_mm: tuple[float, float] | None = None
) -> Iterator[Scored | Failed]:
    """One answer for each page of a file, and at least one."""
    try:
        for photo in decode(content):
            try:
                yield score_photo(photo, file, rules, paper_mm)
            except Unreadable as error:
                yield Failed(file, photo.page, error)
    except Unreadable as error:
        yield Failed(file, None, error)


def score_photo(
    photo: Photo, file: str | None, rules: HouseRules, paper_mm: tuple[float, float] | None
) -> Scored:
    """Reads a photo and scores it. Raises Unreadable."""
    return score_reading(read_photo(photo, rules, paper_mm), file, rules)


def score_reading(reading: Reading, file: str | None, rules: HouseRules) -> Scored:
    """Rules on every mark of a sheet, and gives the verdict."""
    page, sheet = reading.page, reading.sheet.with_ghosts()
    believed = [each for each in sheet.marks if each.confidence >= BELIEVED]
    errors_mm = mark_errors_mm(page, [seen.mark for seen in believed])
    rulings = sorted(
        (
            rule_on(seen, sheet.pieces, error_mm, rules.mark_sizes)
            for seen, error_mm in zip(believed, errors_mm, strict=True)
        ),
        key=_place,
    )
    rulings = [_doubted_under(reading.glare, ruling) for ruling in rulings]
    verdict, names = verdict_on(sheet, rulings, rules), piece_names(sheet, rules)
    old_positions = {name for name, fate in verdict.fates.items() if fate is Fate.MOVED}
    short_mm, long_mm = page.size_mm
    score = result.Score(
        file=file,
        verdict=result.Verdict(
            outcome=verdict.outcome,
            text=verdict.text,
            sure=verdict.sure and not reading.glare,
            disagreements=verdict.disagreements,
        ),
        page=page.photo.page,
        north=result.Tally(**asdict(verdict.tallies[Side.NORTH])),
        south=result.Tally(**asdict(verdict.tallies[Side.SOUTH])),
        notes=(*_retake_advice(page, rulings), *reading.notes),
        paper=result.Paper(
            name=reading.scale.paper,
            size_mm=(round(short_mm, 1), round(long_mm, 1)),
            scale_from=reading.scale.source,
        ),
        corners=to_photo_px(page, page.corners_mm),
        crease=to_photo_px(page, page.crease_mm),
        soldiers=tuple(_soldier(page, each, names, verdict.fates, rules) for each in sheet.soldiers),
        mines=tuple(result.Piece(**_piece_fields(page, each, names)) for each in sheet.mines),
        forts=tuple(result.Piece(**_piece_fields(page, each, names)) for each in sheet.forts),
        marks=tuple(mark_result(page, each, names, old_positions) for each in rulings),
    )
    return Scored(score, reading, tuple(rulings), rules)


def to_photo_px(page: Page, points_mm: ArrayLike) -> tuple[result.Px, ...]:
    """Points of the fold frame as pixels of the photo, to a tenth."""
    return tuple((round(x, 1), round(y, 1)) for x, y in page.to_px(points_mm).tolist())


def mark_result(
    page: Page, ruling: MarkRuling, names: dict[str, str], old_positions: Container[str] = ()
) -> result.Mark:
    """A mark's ruling as the public `Mark`, in the photo's pixels."""
    mark = ruling.mark
    shape: dict[str, Any]
    if isinstance(mark, Cross):
        px, lands_px = to_photo_px(page, [mark.at, fold(mark.at)])
        shape = {"type": "cross", "px": px, "lands_px": lands_px}
    else:
        dashes_px = tuple(to_photo_px(page, [dash[0], dash[-1]]) for dash in mark.dashes)
        shape = {"type": "arrow", "dashes_px": dashes_px, "archer": names.get(mark.archer or "")}
    return result.Mark(
        **shape,
        side=mark.side.value,
        hits=tuple(_hit(page, hit, names) for hit in ruling.hits),
        earlier_hits=tuple(_hit(page, hit, names) for hit in ruling.earlier_hits),
        text=ruling_text(ruling, names, old_positions),
        margin_mm=round(ruling.margin_mm, 1) if math.isfinite(ruling.margin_mm) else None,
        error_mm=round(ruling.error_mm, 2),
        sure=ruling.sure,
        doubt=cast(Any, ruling.doubt and ruling.doubt.value),
        confidence=round(ruling.seen.confidence, 2),
    )


def _retake_advice(page: Page, rulings: list[MarkRuling]) -> list[str]:
    """What would settle the marks that hang on a loose fit, if any do."""
    numbers = [str(number) for number, ruling in enumerate(rulings, 1) if ruling.hangs_on_loose_fit]
    if not numbers:
        return []
    marks = (
        f"mark {numbers[0]}" if len(numbers) == 1 else f"marks {', '.join(numbers[:-1])} and {numbers[-1]}"
    )
    return [f"This photo cannot settle {marks}. {way_to_settle(page)}, and take another."]


def _doubted_under(glare: list[Glare], ruling: MarkRuling) -> MarkRuling:
    is_hidden = any(patch.may_hide(ruling.mark) for patch in glare)
    return replace(ruling, doubt=Doubt.UNCLEAR_TARGET) if is_hidden and ruling.sure else ruling


def _place(ruling: MarkRuling) -> tuple[Side, float]:
    """Marks are numbered the top half first, from left to right."""
    return ruling.mark.side, ruling.mark.tip[0]


def _hit(page: Page, hit: Hit, names: dict[str, str]) -> result.Hit:
    return result.Hit(
        what="soldier"
        if isinstance(hit.piece, Figure)
        else "mine"
        if isinstance(hit.piece, Mine)
        else "fort",
        name=names[hit.piece.id],
        px=to_photo_px(page, [hit.piece.centre])[0],
        part=cast(Any, hit.part and hit.part.value),
    )


def _piece_fields(page: Page, seen: SeenPiece, names: dict[str, str]) -> dict[str, Any]:
    return {
        "name": names[seen.piece.id],
        "px": to_photo_px(page, [seen.piece.centre])[0],
        "side": seen.piece.side.value,
        "crossed_out": seen.crossed_out,
        "confidence": round(min(seen.confidence, max(seen.struck, 1 - seen.struck)), 2),
    }


def _soldier(
    page: Page, seen: SeenPiece, names: dict[str, str], fates: dict[str, Fate], rules: HouseRules
) -> result.Soldier:
    kind = kind_of(seen, rules)
    return result.Soldier(
        **_piece_fields(page, seen, names),
        kind=kind.name if kind else None,
        kind_confidence=round(seen.letter_confidence, 2),
        life=seen.life,
        life_confidence=round(seen.life_confidence, 2),
        rubbed_out=seen.rubbed_out,
        fate=fates[seen.piece.id].value,
    )
