"""Tells a network drive, on which SQLite cannot keep its promises, from the computer's own."""

import re
import subprocess
import sys
from pathlib import Path

# How a network drive is named: \\server\share, //server/share or server:/folder.
_ON_A_SERVER = re.compile(r"\\\\(?!\?\\[A-Z]:)|//|[^/\\\s]{2,}:")


def on_network_drive(folder: Path) -> bool:
    """Whether a folder is on another computer, where SQLite is not safe."""
    return bool(_ON_A_SERVER.match(drive_of(folder)))


def drive_of(folder: Path) -> str:
    """Returns the system's name for where a folder is kept, or nothing if it will not say."""
    try:
        if sys.platform == "win32":
            # Resolving turns a drive letter that stands for a share into the share's name.
            return folder.resolve().drive
        table = subprocess.run(["df", "-P", folder], capture_output=True, timeout=5).stdout
        return table.splitlines()[1].decode(errors="replace")
    except (OSError, IndexError, subprocess.TimeoutExpired):
        return ""
