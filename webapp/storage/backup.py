"""Copying the database, safely even while the server is writing to it."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from shutil import copyfile

from webapp.storage.database import FILE_NAME, Database, explain
from webapp.storage.errors import StorageError
from webapp.storage.scratch import scratch_folder


def dated_name(stem: str) -> str:
    """A file name for a copy of the database, with the local date and time."""
    return f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"


def back_up(data_dir: Path, target: Path) -> None:
    """The target appears whole or not at all. The database is not upgraded, so any release's will do."""
    source = data_dir / FILE_NAME
    if not source.is_file():
        raise StorageError(
            f"There is nothing to back up in {data_dir}. Name the server's folder with --data."
        )
    if target.exists():
        raise StorageError(f"{target} is already there. Choose another name.")
    try:
        with scratch_folder(target.parent) as scratch:
            _copy(_openable(source, scratch), scratch / FILE_NAME, blame=target)
            (scratch / FILE_NAME).replace(target)
    except OSError as error:
        raise StorageError(f"{target} cannot be written ({error.strerror}). Choose another place.") from None


def restore(backup: Path, data_dir: Path) -> Path | None:
    """Makes the backup the database. Returns where the one that it replaces was kept, if there was one."""
    with scratch_folder() as scratch:
        trial = scratch / FILE_NAME
        try:
            copyfile(backup, trial)
        except OSError as error:
            raise StorageError(f"{backup} cannot be read ({error.strerror}). Check its name.") from None
        _require_sound(trial, backup)
        kept = data_dir / dated_name("before-restore") if (data_dir / FILE_NAME).exists() else None
        if kept:
            back_up(data_dir, kept)
        else:
            Database(data_dir).close()
        _copy(trial, data_dir / FILE_NAME, blame=data_dir / FILE_NAME)
    return kept


def _openable(source: Path, scratch: Path) -> Path:
    """Returns the database, or a copy with its log if its folder is read-only: SQLite writes even to read."""
    if not os.access(source, os.R_OK):
        raise StorageError(f"{source} cannot be read. Back it up as the user who runs Foldwar.")
    if not _must_be_copied(source):
        return source
    copy = scratch / "source.sqlite"
    copyfile(source, copy)
    with suppress(FileNotFoundError):
        copyfile(f"{source}-wal", f"{copy}-wal")
    return copy


def _must_be_copied(source: Path) -> bool:
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
    return False


def _require_sound(trial: Path, backup: Path) -> None:
    try:
        with closing(sqlite3.connect(trial)) as connection:
            connection.execute("SELECT 1 FROM alembic_version, ledger, attachments LIMIT 1")
            sound = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.Error:
        sound = False
    if not sound:
        raise StorageError(f"{backup} is damaged, or is not a Foldwar backup. Choose another.")
    try:
        Database(trial.parent).close()
    except StorageError as error:
        raise StorageError(str(error).replace(str(trial), str(backup))) from None


def _copy(source: Path, target: Path, blame: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        unreadable = error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
        raise explain(error, source if unreadable else blame) or error from None
