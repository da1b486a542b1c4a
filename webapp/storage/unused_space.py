"""Blanks the unused middle of each page of a table or an index.

`secure_delete` blanks a row where it lies when it is deleted. But when SQLite evens rows out between pages,
it leaves copies of them in that unused space, and only VACUUM, which keeps every writer out for as long as
it takes to copy every photo, would remove them. The layout is at https://www.sqlite.org/fileformat.html.
"""

import sqlite3
from collections.abc import Iterator
from io import FileIO
from struct import unpack_from

from webapp.storage.errors import NotYetErased

# A page's first byte gives its kind.
_INNER_KINDS, _LEAF_KINDS = (2, 5), (10, 13)
_INNER_HEADER_BYTES, _LEAF_HEADER_BYTES = 12, 8


def blank_unused_space(file: FileIO, reader: sqlite3.Connection) -> None:
    """Writes zeros where SQLite reads nothing.

    The `reader` must be in a transaction that began with the log empty: until that ends, SQLite writes only
    to the log, so the file holds still.
    """
    (page_bytes,) = reader.execute("PRAGMA page_size").fetchone()
    roots = reader.execute("SELECT rootpage FROM sqlite_master WHERE rootpage > 0")
    due, seen = [root for (root,) in roots], set[int]()
    while due:
        number = due.pop()
        offset = (number - 1) * page_bytes
        file.seek(max(offset, 0))
        page = file.read(page_bytes)
        if number in seen or len(page) < page_bytes or page[0] not in (*_INNER_KINDS, *_LEAF_KINDS):
            raise NotYetErased
        seen.add(number)
        is_inner = page[0] in _INNER_KINDS
        cells, end = unpack_from(">HH", page, 3)
        start = (_INNER_HEADER_BYTES if is_inner else _LEAF_HEADER_BYTES) + 2 * cells
        if is_inner:
            due += _children(page, cells)
        if (unused := page[start:end]).strip(b"\0"):
            file.seek(offset + start)
            file.write(bytes(len(unused)))


def _children(page: bytes, cells: int) -> Iterator[int]:
    """Each cell of an inner page starts with a page's number, and the header ends with one more."""
    for place in (*unpack_from(f">{cells}H", page, _INNER_HEADER_BYTES), _INNER_HEADER_BYTES - 4):
        yield int.from_bytes(page[place : place + 4])
