"""One SQLite file that holds everything, photos included, so that a write is all or nothing."""

from webapp.storage.database import (
    Database,
    default_data_dir,
    erase_transaction,
    read_transaction,
    write_transaction,
)
from webapp.storage.errors import Missing, Stale, StorageError

__all__ = [
    "Database",
    "Missing",
    "Stale",
    "StorageError",
    "default_data_dir",
    "erase_transaction",
    "read_transaction",
    "write_transaction",
]
