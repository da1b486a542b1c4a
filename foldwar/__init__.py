"""A camera referee for the paper game Pencil Wars. The names listed here are the whole public API."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from vision.errors import Unreadable
from vision.report.result import Hit, Mark, Paper, Piece, Score, Soldier, Tally, Verdict

if TYPE_CHECKING:
    from foldwar.referee import Referee
    from foldwar.report import Report, Survivor, Turn
    from rules.referee.questions import Question

__all__ = [
    "Hit",
    "Mark",
    "Paper",
    "Piece",
    "Question",
    "Referee",
    "Report",
    "Score",
    "Soldier",
    "Survivor",
    "Tally",
    "Turn",
    "Unreadable",
    "Verdict",
    "score",
]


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


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports the referee's names on first use, for the same reason."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("foldwar.referee"), name)
