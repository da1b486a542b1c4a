"""Bringing a database up to date with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from webapp.storage.errors import StorageError


def is_current(connection: Connection, path: Path) -> bool:
    """Raises StorageError for a database that a later release has written."""
    scripts = ScriptDirectory.from_config(_config())
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision not in (None, *(script.revision for script in scripts.walk_revisions())):
        raise StorageError(
            f"{path} was written by a newer Foldwar, and was left as it is. "
            "Upgrade Foldwar, or choose another folder with --data."
        )
    return revision == scripts.get_current_head()


def upgrade(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config
