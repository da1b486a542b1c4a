"""The teacher's PIN, which guards whatever changes points by hand or deletes."""

import re
import threading
import time
import unicodedata

from flask import abort, current_app
from werkzeug.security import check_password_hash, generate_password_hash

from webapp import access
from webapp.fields import Fields
from webapp.keys import Key
from webapp.storage import read_transaction, settings, write_transaction

SETTING = "pin_hash"

_SHAPE = re.compile(r"[0-9]{4,12}")
_TRIES, _WAIT_S = 5, 60


class Guarded(Fields):
    pin: str | None = None


class Guesses:
    """Slows down a child who tries every PIN. Each key has its own tries, so the teacher keeps hers."""

    def __init__(self) -> None:
        self.clock = time.monotonic
        self._wrong: list[tuple[Key | None, float]] = []
        self._lock = threading.Lock()

    def check(self, stored: str, pin: str, key: Key | None) -> None:
        with self._lock:
            self._wrong = [(whose, then) for whose, then in self._wrong if self.clock() - then < _WAIT_S]
            if sum(whose == key for whose, _ in self._wrong) >= _TRIES:
                abort(429, "That was too many wrong PINs. Wait a minute, then try again.")
            if not check_password_hash(stored, _plain(pin)):
                self._wrong.append((key, self.clock()))
                abort(403, "That is not the teacher's PIN. Try again, or ask the teacher.")


def pin_is_set() -> bool:
    """Whether the teacher has set a PIN."""
    return _stored() is not None


def require_pin(fields: Guarded) -> None:
    """Call it before writing: checking a PIN is slow on purpose."""
    if (stored := _stored()) is None:
        return
    if not fields.pin:
        abort(403, "That needs the teacher's PIN. Ask the teacher to enter it.")
    current_app.extensions["guesses"].check(stored, fields.pin, access.phone_key())


def set_pin(pin: str | None) -> None:
    """Stores a PIN's hash, or removes it for None; 422 unless it is 4 to 12 digits."""
    if pin is not None and not _SHAPE.fullmatch(_plain(pin)):
        abort(422, "A PIN is 4 to 12 digits. Choose another.")
    hashed = pin and generate_password_hash(_plain(pin))
    with write_transaction() as session:
        settings.put(session, SETTING, hashed)


def _plain(pin: str) -> str:
    return unicodedata.normalize("NFKC", pin).strip()


def _stored() -> str | None:
    with read_transaction() as session:
        return settings.get(session, SETTING)
