"""The few settings of one laptop."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from webapp.storage.models import SettingRow


def get(session: Session, name: str) -> str | None:
    """A setting's value; None if it is not set."""
    row = session.get(SettingRow, name)
    return row.value if row else None


def put(session: Session, name: str, value: str | None) -> None:
    """Stores a setting, or removes it for None."""
    if value is None:
        session.execute(delete(SettingRow).filter_by(name=name))
    else:
        session.merge(SettingRow(name=name, value=value))
