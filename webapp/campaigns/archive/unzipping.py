"""Reading a ZIP file from anyone, with every limit checked before the work is done."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules.text import quoted
from webapp.campaigns.archive import layout

# Photos hardly shrink in a ZIP file, and JSON about tenfold.
_MOST_GROWTH, _GRACE_BYTES = 20, 200 * 2**20
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


class BadExport(ValueError):
    """The message says what is wrong with the file."""


class Unzipped:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = ZipFile(file)
        except (*_DAMAGE, OSError):
            raise BadExport("It is not a Foldwar export, or it was cut short.") from None
        members = [member for member in self._zip.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > _GRACE_BYTES + _MOST_GROWTH * file.seek(0, 2):
            raise BadExport("It unpacks to far more than any campaign.")
        # Unpacked and zipped again, an export lies in a folder of its own.
        manifests = [each.filename for each in members if each.filename.rpartition("/")[2] == layout.MANIFEST]
        if not manifests:
            raise BadExport(f"It is not a Foldwar export: it holds no {layout.MANIFEST}.")
        root = min(manifests, key=len).removesuffix(layout.MANIFEST)
        self._members = {member.filename.removeprefix(root): member for member in members}
        self._folders: defaultdict[str, list[str]] = defaultdict(list)
        for path in self._members:
            folder, _, name = path.rpartition("/")
            self._folders[folder].append(name)

    def __contains__(self, path: str) -> bool:
        return path in self._members

    def names_in(self, folder: str) -> list[str]:
        return self._folders[folder]

    def read(self, path: str, most_bytes: int) -> bytes:
        if (member := self._members.get(path)) is None:
            raise BadExport(f"{quoted(path)} is missing from it.")
        if member.file_size > most_bytes:
            raise BadExport(f"{quoted(path)} in it is over {most_bytes // 10**6} MB.")
        # The other methods unpack without any bound, whatever size the file claims.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadExport(f"{quoted(path)} in it is packed in an unusual way.")
        try:
            with self._zip.open(member) as packed:
                return packed.read(member.file_size)
        except (*_DAMAGE, OSError):
            raise BadExport(f"{quoted(path)} in it is damaged.") from None

    @contextmanager
    def unpacked(self, paths: Iterable[str], most_bytes: int) -> Iterator[Callable[[str], bytes]]:
        """Unpacks and checks those members now, into a temporary file. Yields a reader of them, by path."""
        with TemporaryFile() as file:
            spans = {path: (file.tell(), file.write(self.read(path, most_bytes))) for path in paths}

            def read(path: str) -> bytes:
                start, length = spans[path]
                file.seek(start)
                return file.read(length)

            yield read
