"""Printing to a terminal, whatever its encoding."""

import io
import os
import sys


def print_any_name() -> None:
    """Makes both output streams take any name: one that an encoding lacks is shown as question marks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would use an old code page, which lacks most names in the world.
            is_chosen = "PYTHONIOENCODING" in os.environ or stream not in (sys.__stdout__, sys.__stderr__)
            to_utf_8 = os.name == "nt" and not is_chosen
            stream.reconfigure(encoding="utf-8" if to_utf_8 else None, errors="replace")
