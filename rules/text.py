"""Text that people type or read: names, misspellings, plurals, and files saved by any editor."""

import codecs
import difflib
import re
from collections.abc import Iterable

MAX_NAME_LENGTH = 60

# Control codes, lone surrogates, line breaks and direction overrides: a terminal obeys these.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def name_fault(name: str) -> str | None:
    """Why this cannot be the name of a player, a piece or a kind, if it cannot."""
    if not name.strip():
        return "a name cannot be empty"
    if len(name) > MAX_NAME_LENGTH:
        return f"a name has at most {MAX_NAME_LENGTH} characters"
    if UNPRINTABLE.search(name):
        return "a name cannot hold line breaks or control characters"
    return None


def quoted(value: object) -> str:
    """Somebody's input, made short and safe to print."""
    text = UNPRINTABLE.sub("?", str(value))
    return f'"{text}"' if len(text) <= MAX_NAME_LENGTH else f'"{text[:MAX_NAME_LENGTH]}..."'


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them when none is near."""
    spellings = {choice.lower(): choice for choice in choices}
    if nearest := difflib.get_close_matches(word.lower()[:MAX_NAME_LENGTH], spellings, n=1):
        return f'Did you mean "{spellings[nearest[0]]}"?'
    return f"Choose from: {', '.join(spellings.values())}."


def counted(number: int, thing: str) -> str:
    """A number with its noun: "1 mine", "2 mines"."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def decode_text(data: bytes) -> str:
    """Decodes a file in any of the encodings that Notepad saves in."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
