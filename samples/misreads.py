"""Misread files as test sheets and as training examples. They are real photos, labelled by their players."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from rules.house import CLASSIC
from rules.mending.sheet import mend_sheet
from rules.referee.observed import SeenPiece, SeenSheet
from rules.referee.rulings import rule_on
from rules.referee.verdict import kind_of
from samples.generator.truth import CLOSE_MM
from vision.change import Snapshot
from vision.change.align import align
from vision.decode import Photo
from vision.misread import Misread
from vision.page import FlatSheet, Page
from vision.page.by_hand import page_by_hand
from vision.read.ink import PX_PER_MM, ink_map
from vision.report.scoring import mark_result, to_photo_px


@dataclass(frozen=True)
class LabelledSheet:
    """A misread photo with its correction laid on it."""

    misread: Misread
    page: Page  # of the photo, in the millimetres of the correction
    ink: FlatSheet  # the photo's ink map, as the networks are given it
    sheet: SeenSheet  # the correction; a soldier of an invented kind has no letter here

    def truth(self) -> dict[str, Any]:
        """What the photo holds, as the generator gives it for its own."""
        sheet, names = self.sheet, {seen.piece.id: seen.piece.id for seen in self.sheet.pieces}

        def standing(pieces: tuple[SeenPiece, ...]) -> list[dict[str, Any]]:
            return [
                {
                    "px": to_photo_px(self.page, [seen.piece.centre])[0],
                    "kind": kind.name if (kind := kind_of(seen, CLASSIC)) else None,
                    # In a battle the life is the record's, which the players may not have written yet.
                    "life": None if self.misread.labels.under_way else seen.life,
                }
                for seen in pieces
                if seen.standing
            ]

        rulings = [rule_on(seen, sheet.pieces, CLOSE_MM, CLASSIC.mark_sizes) for seen in sheet.marks]
        return {
            "px_per_mm": self.page.px_per_mm,
            "soldiers": standing(sheet.soldiers),
            "mines": standing(sheet.mines),
            "forts": standing(sheet.forts),
            "marks": [
                asdict(mark_result(self.page, ruling, names)) | {"close": ruling.margin_mm < CLOSE_MM}
                for ruling in rulings
            ],
        }


def misread_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.zip"))


def load(file: Path) -> LabelledSheet:
    """Opens a misread file. Raises Unreadable or BadMending if it is damaged."""
    misread = Misread.from_bytes(file.read_bytes())
    labels, flat = misread.labels, misread.flat_sheet(PX_PER_MM)
    left, top, width, height = labels.sheet_bounds_mm
    outline = ((left, top), (left + width, top), (left + width, top + height), (left, top + height))
    # The file may come from a release with another model of the fold, so the photo is laid on its flat sheet.
    labelled_ink = replace(flat, pixels=ink_map(flat.pixels, flat.origin_px[1]))
    page = page_by_hand(Photo(misread.photo), [*labels.corners_px, *labels.crease_px])
    aligned = align(page, Snapshot(labelled_ink, np.array(outline)))
    items = [
        replace(item, id=None, kind=kind.name if (kind := CLASSIC.kind_by_letter(item.kind or "")) else None)
        for item in labels.correction
    ]
    sheet = mend_sheet(SeenSheet(outline, (), (), CLOSE_MM), items, CLASSIC)
    return LabelledSheet(misread, aligned.page, aligned.ink, sheet)
