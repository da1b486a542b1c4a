"""Names from a roster, pasted from a list, a message or a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign.entries import LedgerError, Objection
from rules.campaign.roster_headings import is_heading, name_columns
from rules.text import quoted

_MOST_CHARACTERS = 50_000
_MOST_LINE_CHARACTERS = 4_000
_MOST_COLUMNS = 100
_MOST_TITLE_LINES = 4
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x1a]")
_LIST_MARK = re.compile(r"^(\d{1,2}[.)](?!\d)\s*|[-*]\s+|[\u2022\u00b7\u25e6\u2013]\s*)")
_SEPARATORS = "\t;|,\u3001\uff0c"
_RULED_OR_EMPTY = re.compile(rf'[-\s"{_SEPARATORS}:=_]*|\s*```\w*\s*|sep=.|# [a-z].*', re.IGNORECASE)
_FOOTER = re.compile(r"(grand )?totals?:?( \d+)?", re.IGNORECASE)
# A number, a date or an email address.
_NO_NAME = re.compile(r"[\d\W]*|[^\s@]+@\S+")
_CLASS = re.compile(r"(y|yr|year|class|grade|form|p)? ?\d{1,2} ?[a-z]{0,2}", re.IGNORECASE)
_LEAD_IN = re.compile(r"^[^:,;\t]*:\s+")
_AND = re.compile(r"(?:^| )(?:and|&) ")


@dataclass(frozen=True)
class Roster:
    """A pasted roster as a table. The names are in `columns`, which is empty if somebody must choose."""

    rows: tuple[tuple[str, ...], ...]
    headings: tuple[str, ...] = ()
    columns: tuple[int, ...] = (0,)
    joiner: str = " "

    def question(self) -> str | None:
        """Asks which column holds the names, if that is not known."""
        if self.columns or not self.rows:
            return None
        cells = quoted(", ".join(filter(None, self.rows[0])))
        advice = 'Choose the column of names, or head it "Name", or put one name on each line.'
        return f"Which is the name in {cells}? {advice}"

    def names(self) -> list[str]:
        """One name a row. Raises LedgerError if there is a `question`."""
        if question := self.question():
            raise LedgerError(Objection.MALFORMED, question)
        return [name for name in map(self._name_in, self.rows) if name and not _FOOTER.fullmatch(name)]

    def _name_in(self, row: tuple[str, ...]) -> str:
        parts = [row[at] for at in self.columns if at < len(row) and row[at]]
        # "Name" beside "First name" may hold the whole name.
        whole = [name for name in parts if " " in name and all(f" {part} " in f" {name} " for part in parts)]
        return whole[0] if whole else self.joiner.join(parts)


def parse_roster(text: str, columns: Sequence[int] = (), heading: bool | None = None) -> Roster:
    """Reads one player a line, one line of names, or a table. Raises LedgerError.

    `columns` (counted from 0) and `heading` (whether the first row is one) overrule what it would guess.
    """
    lines = _lines(text)
    if len(lines) == 1 and not columns:
        return Roster(tuple((name,) for name in _names_on_one_line(lines[0])))
    separator = _separator(lines)
    rows = [row for row in _rows(lines, separator) if any(row)]
    if max(map(len, rows), default=0) > _MOST_COLUMNS:
        raise _not_a_roster()
    start = None if heading is False else _heading_row(rows)
    if start is None:
        rows = [row for row in rows if not _is_title(row)]
        start = 0 if heading and rows else None
    headings, body = ((), rows) if start is None else (rows[start], rows[start + 1 :])
    body = [row for row in body if row != headings]
    if columns:
        if not all(0 <= column < max(map(len, rows), default=0) for column in columns):
            raise LedgerError(Objection.MALFORMED, "The roster has no such column. Choose again.")
        return Roster(tuple(body), headings, tuple(dict.fromkeys(columns)))
    if sum(map(bool, headings)) > 1:
        with_names = [at for at in range(len(headings)) if _holds_names(body, at)]
        return Roster(tuple(body), headings, name_columns(headings, with_names))
    return _without_headings(body, headings, separator)


def _without_headings(rows: list[tuple[str, ...]], title: tuple[str, ...], separator: str) -> Roster:
    """Two cells of words are a first name and a surname. With more, somebody must choose."""
    parts = [_name_parts(row) for row in rows]
    joiner = ", " if separator == "," else " "
    if any(len(cells) > 2 for cells in parts) or _repeats_like_a_class(parts):
        return Roster(tuple(rows), title, ())
    used = sorted({at for row, cells in zip(rows, parts, strict=True) for at in map(row.index, cells)})
    table = Roster(tuple(rows), title, tuple(used) or (0,), joiner)
    names = [joiner.join(cells) for cells in parts]
    # Where the rows are not alike, such as a list with a few bullets, no choice of columns gives the names.
    return table if table.names() == names else Roster(tuple((name,) for name in names), title)


def _name_parts(row: tuple[str, ...]) -> list[str]:
    cells = [cell for cell in row if cell]
    words = [cell for cell in cells if not _NO_NAME.fullmatch(cell)]
    return [cell for cell in words if not _CLASS.fullmatch(cell)] or words or cells


def _repeats_like_a_class(parts: list[list[str]]) -> bool:
    """Whether a column of words has so few values that it may be a class or a house, not a surname."""
    pairs = [cells for cells in parts if len(cells) == 2]
    return len(pairs) > 2 and any(2 * len(set(column)) <= len(pairs) for column in zip(*pairs, strict=True))


def _heading_row(rows: list[tuple[str, ...]]) -> int | None:
    """A title such as "Players" may stand above the heading, so the widest one counts.

    Below a row of as many cells, it is a player after all, such as one with the surname House.
    """
    widths = [sum(map(bool, row)) for row in rows[: _MOST_TITLE_LINES + 1]]
    found = [
        at
        for at, width in enumerate(widths)
        if is_heading(rows[at])
        and (width == 1 or width not in widths[:at] or is_heading(rows[at], sure=True))
    ]
    return max(found, key=widths.__getitem__, default=None)


def _holds_names(rows: list[tuple[str, ...]], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    return 2 * sum(not _NO_NAME.fullmatch(cell) for cell in cells) > len(cells)


def _is_title(row: tuple[str, ...]) -> bool:
    return "".join(row).endswith(":")


def _names_on_one_line(line: str) -> list[str]:
    """Reads "Players: Ann, Ben and Cara" as three names."""
    line = _LEAD_IN.sub("", line.strip())
    cells = [cell for cell in _rows([line], _separator([line]))[0] if cell]
    if not cells or is_heading(cells[:1]):
        return []
    last = _AND.split(cells[-1])
    if len(last) > 1:
        last[-1] = last[-1].removesuffix(".")
    return [*cells[:-1], *filter(None, last)]


def _lines(text: str) -> list[str]:
    if len(text) > _MOST_CHARACTERS or "\0" in text:
        raise _not_a_roster()
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    if any(len(line) > _MOST_LINE_CHARACTERS for line in lines):
        raise _not_a_roster()
    return [line for line in lines if not _RULED_OR_EMPTY.fullmatch(line)]


def _separator(lines: list[str]) -> str:
    """The first mark that half the lines hold, or else the first that any does."""
    held = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS}
    common = [mark for mark, count in held.items() if 2 * count >= len(lines)]
    return next((mark for mark in (*common, *_SEPARATORS) if held[mark]), ",")


def _rows(lines: list[str], separator: str) -> list[tuple[str, ...]]:
    """A cell in quotes may run on to the next line. Any other stray quote is dropped, and joins no rows."""
    rows, waiting = [], lines[::-1]
    while waiting:
        line = waiting.pop()
        if line.count('"') % 2:
            closes = waiting and re.fullmatch(rf'[^"{separator}]*"\s*([{separator}][^"]*)?', waiting[-1])
            line = f"{line} {waiting.pop()}" if closes else line.replace('"', "")
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        rows.append(tuple(_LIST_MARK.sub("", " ".join(cell.split())) for cell in cells))
    return rows


def _not_a_roster() -> LedgerError:
    return LedgerError(Objection.MALFORMED, "That is not a roster. Paste the names, one on each line.")
