"""A battle's pictures, as JPEG. None shows where a mark would land unless it was played."""

from vision.report import pictures
from webapp.play.errors import NotFound
from webapp.play.old_photos import flat_sheet
from webapp.play.stored import StoredBattle
from webapp.play.view import BattleView
from webapp.storage import attachments, read_transaction


def stored_picture(stored: StoredBattle, kind: str, number: int) -> bytes:
    """A "photo" as it was taken, or its flat "sheet". The sheet stands in for an old photo."""
    with read_transaction() as session:
        names = attachments.names(session, stored.row.id)
    if kind == "photo" and (crop := f"photo-{number}.jpg") in names:
        return stored.file(crop)
    for photo in stored.state.photos:
        if photo.number == number and photo.detail_file in names:
            return pictures.encode(flat_sheet(stored, photo).pixels)
    return stored.file(f"sheet-{number}.jpg")


def question_picture(view: BattleView) -> bytes:
    """The part of the sheet that the waiting question is about."""
    pending = view.state.pending
    if pending is None or pending.question is None:
        raise NotFound("No question is waiting. Look at the battle again.")
    return pictures.encode(pictures.close_up(flat_sheet(view, pending.read.photo), pending.question.region))


def evidence(view: BattleView, number: int) -> bytes:
    """A turn's mark laid over its target. It is cut from the turn's own photo, so no later ink shows."""
    turn = view.turn(number)
    if turn.photo is None or turn.ruling is None:
        raise NotFound(f"Turn {number} is not an X or an arrow that was read from a photo.")
    later = [photo.after_turn for photo in view.state.photos if photo.number > turn.photo.number]
    record = view.until(min(later, default=len(view.log))).record
    assert record
    sheet = pictures.erase_ink(
        flat_sheet(view, turn.photo), (line for void in record.void_ink for line in void.ink)
    )
    return pictures.encode(
        pictures.evidence(sheet, turn.ruling.mark, turn.ruling.hits, record.rules.mark_sizes)
    )
