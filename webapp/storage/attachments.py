"""A battle's photos and other files. They are stored, exported and deleted with it."""

import re

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp.storage.errors import Missing
from webapp.storage.models import AttachmentRow

# Also a safe file name, since an export holds each under its own.
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")


def put(session: Session, battle_id: str, name: str, content: bytes) -> None:
    """Stores one of a battle's files, in place of any with that name."""
    if not NAME.fullmatch(name):
        raise ValueError(f"An attachment's name must match {NAME.pattern}, and {name!r} does not")
    session.merge(AttachmentRow(battle_id=battle_id, name=name, content=content))


def get(session: Session, battle_id: str, name: str) -> bytes:
    """The content of one of a battle's files. Raises Missing."""
    content = session.scalar(select(AttachmentRow.content).filter_by(battle_id=battle_id, name=name))
    if content is None:
        raise Missing("photo")
    return content


def names(session: Session, battle_id: str) -> list[str]:
    """The names of a battle's files, in order."""
    query = select(AttachmentRow.name).filter_by(battle_id=battle_id).order_by(AttachmentRow.name)
    return list(session.scalars(query))


def remove(session: Session, battle_id: str, name: str) -> None:
    """Deletes one of a battle's files, if it is there."""
    session.execute(delete(AttachmentRow).filter_by(battle_id=battle_id, name=name))


def remove_all(session: Session, battle_id: str) -> None:
    """Deletes all of a battle's files."""
    session.execute(delete(AttachmentRow).filter_by(battle_id=battle_id))
