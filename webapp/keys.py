"""The keys in QR links. Each is signed with the laptop's secret, so none needs storing."""

import hmac
import secrets
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy.orm import Session

from rules.sheet import Side
from webapp.storage import settings

_SECRET = "key_secret"


class Role(StrEnum):
    HOST = "host"
    BATTLE = "battle"
    NORTH = "north"
    SOUTH = "south"
    SPECTATOR = "spectator"

    @property
    def sides(self) -> tuple[Side, ...]:
        if self is Role.SPECTATOR:
            return ()
        return (Side.SOUTH, Side.NORTH) if self in (Role.HOST, Role.BATTLE) else (Side(self.value),)


@dataclass(frozen=True)
class Key:
    """A role at one table: a battle and its rematches. The host's key names no table."""

    role: Role
    table_id: str = ""


def sign(session: Session, key: Key) -> str:
    """Needs a writing session the first time."""
    if (secret := settings.get(session, _SECRET)) is None:
        settings.put(session, _SECRET, secret := secrets.token_hex(32))
    return _token(secret, key)


def verify(session: Session, token: str) -> Key | None:
    """The key that a token holds; None unless it is signed with the present secret."""
    secret, parts = settings.get(session, _SECRET), token.split("-")
    if secret is None or not token.isascii() or len(parts) != 3 or parts[0] not in tuple(Role):
        return None
    key = Key(Role(parts[0]), parts[1])
    return key if hmac.compare_digest(token, _token(secret, key)) else None


def revoke_all(session: Session) -> None:
    """Cancels every key, by forgetting the secret that signed them."""
    settings.put(session, _SECRET, None)


def _token(secret: str, key: Key) -> str:
    claim = f"{key.role}-{key.table_id}"
    return f"{claim}-{hmac.digest(secret.encode(), claim.encode(), 'sha256')[:16].hex()}"
