"""Clearing the database's files of what has been deleted, while other requests go on writing."""

import os
import sqlite3
import threading
import time
from contextlib import ExitStack, closing
from io import FileIO
from pathlib import Path

from webapp.storage.errors import NotYetErased
from webapp.storage.unused_space import blank_unused_space

# A setting that is stored with the deletion. If the laptop stops too soon, the next start finds it.
UNFINISHED = "erasing"

# A pass takes a fraction of a second, and even a full club writes only about once a second.
_PASSES_BESIDE_WRITERS = 10
# How long to wait for whoever is still reading the old pages, such as an export.
_PATIENCE_S, _PAUSE_S = 30.0, 0.02


class Traces:
    """What deleted rows leave in the log and in the unused space of pages."""

    def __init__(self, path: Path, one_writer: threading.Lock) -> None:
        self._path, self._one_writer, self._one_clearing = path, one_writer, threading.Lock()
        self._file: FileIO | None = None

    def clear(self) -> None:
        """Removes them all, and the `UNFINISHED` setting. Raises NotYetErased."""
        try:
            with self._one_clearing:
                if not any(self._clear_once() for _ in range(_PASSES_BESIDE_WRITERS)):
                    with self._one_writer:
                        if not self._clear_once(writers_wait=True):
                            raise NotYetErased
        except (sqlite3.OperationalError, OSError) as error:
            raise NotYetErased from error

    def close(self) -> None:
        """Call it last: on Unix, closing the file drops every lock that this process's SQLite has on it."""
        if self._file:
            self._file.close()
            self._file = None

    def _clear_once(self, *, writers_wait: bool = False) -> bool:
        """False if a write came meanwhile, since it may have copied a page that was not blanked yet."""
        self._file = self._file or FileIO(self._path, "r+")
        # A connection of its own, so that no cache of the old pages outlives the pass.
        with closing(sqlite3.connect(self._path, timeout=0, isolation_level=None)) as connection:
            version = self._read_with_log_empty(connection)
            blank_unused_space(self._file, connection)
            os.fsync(self._file.fileno())
            connection.execute("COMMIT")
            with ExitStack() as turn:
                if not writers_wait:
                    turn.enter_context(self._one_writer)
                connection.execute("BEGIN IMMEDIATE")
                if _version(connection) != version:
                    connection.execute("ROLLBACK")
                    return False
                # Any commit also makes the other connections drop their caches, so there must be one.
                connection.execute("INSERT OR IGNORE INTO settings VALUES (?, '')", (UNFINISHED,))
                connection.execute("DELETE FROM settings WHERE name = ?", (UNFINISHED,))
                connection.execute("COMMIT")
        return True

    def _read_with_log_empty(self, connection: sqlite3.Connection) -> int:
        """Folds the log into the file, empties it, begins a read, and gives the version of the data."""
        for pragma in ("secure_delete", "fullfsync"):
            connection.execute(f"PRAGMA {pragma} = ON")
        deadline = time.monotonic() + _PATIENCE_S
        while time.monotonic() < deadline:
            # The first does the copying, and keeps no writer out. Neither waits for a reader.
            for mode in ("PASSIVE", "TRUNCATE"):
                connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
            connection.execute("BEGIN")
            version = _version(connection)
            if not Path(f"{self._path.resolve()}-wal").stat().st_size:
                return version
            connection.execute("COMMIT")
            time.sleep(_PAUSE_S)
        raise NotYetErased


def _version(connection: sqlite3.Connection) -> int:
    """A number that changes when another connection commits. A transaction's view starts with this read."""
    connection.execute("SELECT count(*) FROM settings").fetchall()
    return int(connection.execute("PRAGMA data_version").fetchall()[0][0])
