"""A side game's save file, which is never left half written or written over unseen."""

from itertools import count
from pathlib import Path

from foldwar.whole_file import write_whole
from rules.side_games import MAX_LOG_BYTES, Match, SideError


class SaveFile:
    """The file that one game is saved in after every step."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_seen: bytes | None = None

    def exists(self) -> bool:
        return self._contents() is not None

    def read(self) -> Match:
        self._last_seen = self._contents()
        if self._last_seen is None:
            raise SideError(f"There is no file {self.path}. Give the path of a saved game.")
        try:
            return Match.load(self._last_seen)
        except SideError as error:
            raise SideError(f"{self.path}: {error}") from None

    def write(self, match: Match) -> None:
        if self._contents() not in (None, self._last_seen):
            raise SideError(
                f"{self.path} was changed from somewhere else, so this step was not saved. "
                "Run the command again to go on from there."
            )
        stored = match.dump().encode() + b"\n"
        try:
            write_whole(self.path, stored)
        except OSError as error:
            raise self._failure("saved", error) from None
        self._last_seen = stored

    def set_aside(self) -> Path:
        """Moves the file to the first free numbered name."""
        names = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(1))
        try:
            return self.path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise self._failure("renamed", error) from None

    def _contents(self) -> bytes | None:
        try:
            with self.path.open("rb") as stream:
                return stream.read(MAX_LOG_BYTES + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self._failure("read", error) from None

    def _failure(self, verb: str, error: OSError) -> SideError:
        return SideError(f"{self.path} cannot be {verb}: {error.strerror}. Mend that, or give another file.")
