"""The database file: opening it, and transactions on it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from flask import current_app
from platformdirs import user_data_path
from sqlalchemy import URL, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from webapp.storage import migrations, settings
from webapp.storage.errors import DiskFull, NotYetErased, StorageError

FILE_NAME = "foldwar.sqlite"
_ERASING = "erasing"

_PRAGMAS = (
    "foreign_keys = ON",
    # A commit outlasts a flat battery. macOS needs both for that.
    "synchronous = FULL",
    "fullfsync = ON",
    # What is deleted for good leaves no photo or name behind in the file.
    "secure_delete = ON",
    # The log is folded into the file every 256 pages, so it adds 1 MB to the folder and not 4.
    "wal_autocheckpoint = 256",
    # An import would otherwise leave a log of its own size.
    f"journal_size_limit = {2**20}",
)


def default_data_dir() -> Path:
    """Foldwar's folder among this user's data."""
    return user_data_path("foldwar", appauthor=False)


class Database:
    """Makes the folder and the file if need be, and brings an older file up to date."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / FILE_NAME
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"{data_dir} cannot be the data folder ({error.strerror}). Choose another with --data."
            ) from None
        self.engine = create_engine(URL.create("sqlite", database=str(self.path)), pool_size=16)
        event.listen(self.engine, "connect", _configure)
        # SQLite would make a second writer sleep and retry; a lock lets it in the moment the first is done.
        self._one_writer = threading.Lock()
        try:
            self._prepare()
            self._finish_erasing()
        except StorageError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Session]:
        """One consistent view, which no writer holds up."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """On disk when the block ends, or not stored at all if it raises. Writers take turns: do not nest."""
        with self._one_writer, self._transaction("BEGIN IMMEDIATE") as session:
            yield session
            session.commit()

    @contextmanager
    def erasing(self) -> Iterator[Session]:
        """A write after which nothing that it deleted or overwrote is left in the database's files."""
        with self.writing() as session:
            yield session
            # If the laptop stops before the files are clean, the next start sees to it.
            settings.put(session, _ERASING, "yes")
        self._clean_files()

    def close(self) -> None:
        self.engine.dispose()

    def _finish_erasing(self) -> None:
        with self.reading() as session:
            unfinished = settings.get(session, _ERASING)
        if unfinished:
            with suppress(StorageError):
                self._clean_files()

    def _clean_files(self) -> None:
        """Rebuilds the file and empties the log. `secure_delete` alone leaves copies of moved rows."""
        try:
            with self._one_writer, self._explained(), self.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")
                # Each try waits five seconds for whoever is still reading the old pages.
                tries = (connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)") for _ in range(6))
                if all(answer.one()[0] for answer in tries):
                    raise NotYetErased
                connection.exec_driver_sql("DELETE FROM settings WHERE name = ?", (_ERASING,))
        except StorageError as error:
            raise NotYetErased from error

    def _prepare(self) -> None:
        with self.reading() as session:
            if migrations.is_current(session.connection(), self.path):
                return
        with self._explained(), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing() as session:
            migrations.upgrade(session.connection())

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._explained(), Session(self.engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(begin)
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if (explained := explain(error.orig, self.path)) is None:
                raise
            raise explained from error


def explain(error: BaseException | None, path: Path) -> StorageError | None:
    """None for a fault in Foldwar itself, which no advice would mend."""
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return DiskFull()
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            advice = "Check that the disk is not full, and that the folder is there and may be written to."
            return StorageError(f"{path} cannot be written, so nothing was changed. {advice}")
        case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT:
            advice = "Choose another folder with --data, and fill it with `foldwar backup --restore`."
            return StorageError(f"{path} is damaged, or is not Foldwar's. It was left as it is. {advice}")
        case sqlite3.SQLITE_BUSY:
            return StorageError(f"Another program is using {path}. Close it, then try again.")
    return None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Transactions are begun by hand, since a writer must hold the lock before it reads.
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def current_database() -> Database:
    """The running app's database."""
    database: Database = current_app.extensions["database"]
    return database


def read_transaction() -> AbstractContextManager[Session]:
    """Begins a read of the running app's database: see `Database.reading`."""
    return current_database().reading()


def write_transaction() -> AbstractContextManager[Session]:
    """Begins a write to the running app's database: see `Database.writing`."""
    return current_database().writing()


def erase_transaction() -> AbstractContextManager[Session]:
    """Begins a write that leaves no trace of what it deletes: see `Database.erasing`."""
    return current_database().erasing()
