"""A temporary folder that is removed even if its process is killed."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

# Its input ends when the process that started it does, however that ends.
_REMOVE_WHEN_INPUT_ENDS = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], True)"


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """A temporary folder, which is removed even if this process is killed."""
    folder = Path(inside or gettempdir(), f"foldwar-unfinished-{uuid4().hex[:8]}")
    remover = [sys.executable, "-I", "-S", "-c", _REMOVE_WHEN_INPUT_ENDS, str(folder)]
    # Apart from this one, so that Ctrl+C or closing the window does not end it as well.
    apart = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with subprocess.Popen(remover, stdin=subprocess.PIPE, start_new_session=True, creationflags=apart):
        folder.mkdir(mode=0o700)
        yield folder
