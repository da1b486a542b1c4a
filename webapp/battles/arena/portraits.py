"""Each soldier's own drawing, cut from the set-up photo, where nothing is yet crossed out."""

import zlib
from functools import lru_cache

from flask import abort, url_for

from rules.robot import ROBOT_SIDE
from rules.sheet import Figure
from vision.report.pictures import encode
from vision.report.portrait import cut_out
from vision.stored_photo import load_flat_sheet
from webapp.play.state import StoredPhoto
from webapp.play.view import BattleView
from webapp.storage import attachments, read_transaction

_CUT_OUTS_KEPT = 300  # a club's round of classic battles twice over, at about 25 kB each


def portrait_urls(view: BattleView) -> dict[str, str]:
    """By soldier's id. The address changes when the cut would, so a browser may keep the picture."""
    photo, figures = _drawn_figures(view)
    return {
        figure.id: url_for(
            "battles.portrait",
            battle_id=view.row.id,
            number=number,
            cut=zlib.crc32(repr((photo, figure)).encode()),
        )
        for number, figure in enumerate(figures, 1)
    }


def portrait_png(view: BattleView, number: int) -> bytes:
    """A soldier's drawing, cut from the photo. He is numbered from 1; 404 if there is none."""
    photo, figures = _drawn_figures(view)
    if photo is None or not 1 <= number <= len(figures):
        abort(404, "This battle has no drawing of that soldier. Look at the battle again.")
    figure = figures[number - 1]
    comrades = tuple(other for other in figures if other.side is figure.side and other is not figure)
    return _cut_out_png(view.row.id, photo, figure, comrades)


def _drawn_figures(view: BattleView) -> tuple[StoredPhoto | None, list[Figure]]:
    photo = view.state.photo_of(0)
    if view.record is None or photo is None or photo.sheet_turn:
        return None, []
    undrawn = ROBOT_SIDE if view.row.robot else None
    return photo, [soldier.figure for soldier in view.record.opening.soldiers if soldier.side is not undrawn]


@lru_cache(_CUT_OUTS_KEPT)
def _cut_out_png(battle_id: str, photo: StoredPhoto, figure: Figure, comrades: tuple[Figure, ...]) -> bytes:
    with read_transaction() as session:
        sheet_jpeg = attachments.get(session, battle_id, photo.sheet_file)
    sheet = load_flat_sheet(sheet_jpeg, photo.framing)
    return encode(cut_out(sheet, figure, comrades), ".png")
