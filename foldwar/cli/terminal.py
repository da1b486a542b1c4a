"""Printing to a terminal, whatever its encoding."""

import io
import os
import sys


def print_any_name() -> None:
    """Makes both output streams take any name: one that an encoding lacks is shown as question marks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would use an old code page, which lacks most names in the world.
            to_utf_8 = os.name == "nt" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if to_utf_8 else None, errors="replace")
