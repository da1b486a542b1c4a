"""A camera referee for the paper game Pencil Wars. The names listed here are the whole public API."""

import os
from pathlib import Path

from vision.errors import Unreadable
from vision.report.result import Hit, Mark, Paper, Piece, Score, Soldier, Tally, Verdict

__all__ = ["Hit", "Mark", "Paper", "Piece", "Score", "Soldier", "Tally", "Unreadable", "Verdict", "score"]


def score(
    photo: str | os.PathLike[str] | bytes,
    *,
    rules: str | os.PathLike[str] = "classic",
    paper: str | None = None,
    page: int = 1,
) -> Score:
    """Reads a photo, given as a path or as the bytes of a file, and rules on every mark.

    `rules` is a preset or a house-rules file, `paper` a size such as "a4" or "210x297", and `page`
    a page of a PDF or TIFF. Raises `Unreadable` if the photo cannot be scored, and `ValueError` if
    `rules` or `paper` is not understood.
    """
    # Imported late, so that the command starts quickly when it needs no pixels.
    from rules.house import load_rules
    from vision.decode import decode_page, file_bytes
    from vision.read.scale import paper_size_mm
    from vision.report.scoring import score_photo

    house_rules, paper_mm = load_rules(os.fspath(rules)), paper_size_mm(paper) if paper else None
    file, content = (None, photo) if isinstance(photo, bytes) else (os.fspath(photo), file_bytes(Path(photo)))
    return score_photo(decode_page(content, page), file, house_rules, paper_mm).score
