"""Lets a second start find the server that already has a data folder."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

_RETRY_S = 0.2


class Claim:
    """One server's hold on a data folder. The system ends it with the process, so it is never stale."""

    def __init__(self, data_dir: Path) -> None:
        self._lock = FileLock(data_dir / "running.lock")
        self._address_file = data_dir / "running.txt"

    def take(self) -> bool:
        """Returns False if another server has the folder."""
        try:
            self._address_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            self._address_file.unlink(missing_ok=True)
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            # A drive with no locks will still do. Opening the database explains any worse fault.
            pass
        return True

    def take_or_find(self) -> str | None:
        """Returns the address of the folder's server once it is up, or else takes the folder."""
        while not self.take():
            if address := self.address():
                return address
            time.sleep(_RETRY_S)
        return None

    def address(self) -> str | None:
        with suppress(OSError):
            return self._address_file.read_text(encoding="ascii")
        return None

    def publish(self, address: str) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._address_file.write_text(address, encoding="ascii")

    def close(self) -> None:
        if self._lock.is_locked:
            with suppress(OSError):
                self._address_file.unlink()
            self._lock.release()
