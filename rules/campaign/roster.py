"""Names from a roster, pasted from a list, a message or a spreadsheet."""

import csv
import re
import unicodedata

from rules.campaign.entries import LedgerError, Objection
from rules.house.words import quoted

_MOST_CHARACTERS = 50_000
_MOST_TITLE_LINES = 4
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x1a]")
_LIST_MARK = re.compile(r"^(\d{1,2}[.)]\s*|[-*]\s+|[\u2022\u00b7\u25e6\u2013]\s*)")
_SEPARATORS = "\t;|,\u3001\uff0c"
_NAME_HEADING = re.compile(
    r"((first|last|full|given|family|sur|fore|nick|player|pupil|student)(\W?s)?[\W_]*)?names?"
    r"|(player|pupil|student)s?|first|last",
    re.IGNORECASE,
)
_RULED_OR_EMPTY = re.compile(rf'[-\s"{_SEPARATORS}:=_]*|\s*```\w*\s*')
_FOOTER = re.compile(r"totals?:?", re.IGNORECASE)
_NO_NAME = re.compile(r"[\d\W]*|\S+@\S+")


def read_roster(text: str) -> list[str]:
    """One player a line, or one line of names. Under a heading such as "Name", other columns are dropped."""
    if len(text) > _MOST_CHARACTERS or "\0" in text:
        raise LedgerError(Objection.MALFORMED, "That is not a roster. Paste the names, one on each line.")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    lines = [line for line in text.splitlines() if not _RULED_OR_EMPTY.fullmatch(line)]
    for index, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        if (names := _under_heading(line, lines[index + 1 :])) is not None:
            return [name for name in names if name and not _FOOTER.fullmatch(name)]
    if len(lines) == 1:
        return [cell for cell in _cells(lines[0], _separator(lines[0])) if cell]
    return [_name_on(line) for line in lines if not line.rstrip().endswith(":")]


def _under_heading(heading: str, lines: list[str]) -> list[str] | None:
    separator = _separator(heading)
    titles = _cells(heading, separator)
    columns = [at for at, title in enumerate(titles) if _NAME_HEADING.fullmatch(title.rstrip(":"))]
    if not columns:
        return None
    if len(titles) == 1:
        return [_name_on(line) for line in lines]
    return [
        " ".join(row[at] for at in columns if at < len(row) and row[at]) for row in _rows(lines, separator)
    ]


def _name_on(line: str) -> str:
    separator = _separator(line)
    cells = [cell for cell in _cells(line, separator) if cell]
    parts = [cell for cell in cells if not _NO_NAME.fullmatch(cell)] or cells
    if len(parts) > 2:
        advice = 'Put one name on each line, or head the column of names "Name".'
        raise LedgerError(Objection.MALFORMED, f"Which is the name in {quoted(', '.join(cells))}? {advice}")
    return (", " if separator == "," else " ").join(parts)


def _separator(line: str) -> str:
    return next((mark for mark in _SEPARATORS if mark in line), ",")


def _cells(line: str, separator: str) -> list[str]:
    return _rows([line], separator)[0]


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return [[_LIST_MARK.sub("", " ".join(cell.split())) for cell in row] for row in rows]
