"""The photo that a request sends to be scored, read as the players have mended it."""

from dataclasses import dataclass, replace

from flask import abort, request

from rules.house import HouseRules
from rules.mending.sheet import mend_sheet, things_on
from samples.photos import TITLES, sample_photo
from vision.decode import decode_page
from vision.errors import Unreadable
from vision.read.scale import paper_size_mm
from vision.read.sheet import Reading, read_page
from vision.report import pictures
from vision.report.overlay import bounds_mm
from vision.report.scoring import Failed, Scored, score_pages, score_reading
from webapp.fields import uploaded_photo
from webapp.mending.bodies import MendRequest, parse_mend_request
from webapp.mending.sketch import Framed, Picture, empty_sketch, sketch_json
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.rule_sets import chosen_rules
from webapp.storage.models import Json


@dataclass(frozen=True)
class SentPhoto:
    """Nothing is stored, so the photo comes again with every request."""

    content: bytes
    file: str
    rules: HouseRules
    paper_mm: tuple[float, float] | None
    mending: MendRequest

    def score(self) -> Scored | Failed:
        """Raises BadMending."""
        if self.mending == MendRequest():
            with ONE_PHOTO_AT_A_TIME:
                return next(score_pages(self.content, self.file, self.rules, self.paper_mm))
        try:
            reading = self.reading()
        except Unreadable as error:
            return Failed(self.file, None, error)
        if self.mending.things is not None:
            reading = replace(reading, sheet=mend_sheet(reading.sheet, self.mending.things, self.rules))
        return score_reading(reading, self.file, self.rules)

    def reading(self) -> Reading:
        """Raises Unreadable."""
        with ONE_PHOTO_AT_A_TIME:
            reading = read_page(
                self.mending.page_in(decode_page(self.content)), self.rules, self.paper_mm, forced=True
            )
        # Ghosts count in a score, so they must be among the things that can be mended.
        return replace(reading, sheet=reading.sheet.with_ghosts())

    def sketch(self) -> Json:
        try:
            reading = self.reading()
        except Unreadable as error:
            with ONE_PHOTO_AT_A_TIME:
                return empty_sketch(error, decode_page(self.content), self.rules)
        page, sheet = reading.page, pictures.clean_sheet(reading.page)
        flat = Picture(pictures.encode(sheet.pixels), bounds_mm(sheet))
        return sketch_json(
            Framed.whole(page.photo, page), flat, things_on(reading.sheet, self.rules), self.rules
        )


def sent_photo() -> SentPhoto:
    """The upload or the sample that the form names, with how to read it."""
    name = request.form.get("sample")
    if name in TITLES:
        content, file = sample_photo(name), f"{name}.jpg"
    else:
        content, file = uploaded_photo(), request.files["photo"].filename or ""
    rules = chosen_rules(request.form.get("rules") or "classic")
    try:
        paper_mm = paper_size_mm(request.form["paper"]) if request.form.get("paper") else None
    except ValueError as error:
        abort(422, str(error))
    return SentPhoto(content, file, rules, paper_mm, parse_mend_request())
