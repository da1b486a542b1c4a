"""The pictures of a photo that can no longer be read again. Only its flat sheet is kept, and that lightly."""

from contextlib import suppress
from dataclasses import replace

from rules.referee.turns import ruling_of
from vision.errors import Unreadable
from vision.light_sheet import LIGHT_ENOUGH_BYTES, lighten, with_detail
from vision.page import FlatSheet
from vision.stored_photo import load_flat_sheet
from webapp.play.state import StoredPhoto
from webapp.play.stored import StoredBattle
from webapp.storage import Missing


def with_old_sheets_lightened(before: StoredBattle, changed: StoredBattle) -> StoredBattle:
    """Adds new files for each photo that this change makes old. The first stays whole, for the portraits."""
    leaving, files = before.state.files - changed.state.files, dict(changed.new_files)
    for photo in changed.state.photos[1:]:
        # A picture that is lost or damaged must not hold up the battle.
        with suppress(Missing, Unreadable):
            if photo.crop_file in leaving and len(changed.file(photo.sheet_file)) > LIGHT_ENOUGH_BYTES:
                steps = (step for step in changed.record_in_play().steps if photo.shows(step.turn))
                rulings = (ruling for step in steps if (ruling := ruling_of(step, photo.error_mm)))
                light = lighten(flat_sheet(changed, photo), rulings)
                files |= {photo.sheet_file: light.jpeg, photo.detail_file: light.detail_jpeg}
    return replace(changed, new_files=files)


def flat_sheet(stored: StoredBattle, photo: StoredPhoto) -> FlatSheet:
    """A photo's flat sheet, at the best that is kept."""
    sheet = load_flat_sheet(stored.file(photo.sheet_file), photo.framing)
    try:
        detail = load_flat_sheet(stored.file(photo.detail_file), photo.framing)
    except Missing:
        return sheet
    return FlatSheet(with_detail(sheet.pixels, detail.pixels), detail.px_per_mm, detail.origin_px)
