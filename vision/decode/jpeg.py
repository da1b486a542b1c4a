"""Takes the picture out of a JPEG file, leaving behind the notes and trailers that cameras get wrong."""

import re
from dataclasses import dataclass

from vision.decode.photo import damaged

START, END = b"\xff\xd8", b"\xff\xd9"

# Any marker but a restart, which belongs to the coded data round it.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_SCAN, _PROGRESSIVE_FRAME, _EXIF = 0xDA, 0xC2, 0xE1
# Huffman and arithmetic tables, scans, quantisation tables and the restart interval.
_BETWEEN_SCANS = frozenset({0xC4, 0xCC, _SCAN, 0xDB, 0xDD})
_NOTES = frozenset({*range(0xE0, 0xF0), 0xFE})
# These two notes say what the colours mean, and are of no use if shorter than the standard's.
_COLOUR_NOTE = re.compile(rb"\xff\xe0..JFIF\0.{9}|\xff\xee..Adobe.{7}", re.DOTALL)
# A depth map or a video in a phone's notes takes a segment for each 64 kB.
_MOST_SEGMENTS = 2_000
# Each scan is a pass over the whole picture. Cameras write one, and editors about ten.
_MOST_SCANS = 100


@dataclass(frozen=True)
class Jpeg:
    parts: list[memoryview]  # all that the picture needs, but for its start and end markers
    exif: bytes
    has_end: bool
    progressive: bool

    def content(self, filler: bytes = b"") -> bytes:
        return b"".join([START, *self.parts, filler, END])


def take_apart(content: bytes) -> Jpeg:
    """Finds the segments of the first picture. Raises Unreadable if there is no picture."""
    view, parts, exif, kinds = memoryview(content), [], b"", []
    marker = _MARKER.search(content, len(START))
    while marker and marker[0] != END:
        start, kind = marker.start(), marker[0][1]
        end = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        if _SCAN in kinds and not _follows_a_scan(content, kind, end):
            break
        kinds.append(kind)
        if len(kinds) > _MOST_SEGMENTS or kinds.count(_SCAN) > _MOST_SCANS:
            raise damaged()
        marker = _MARKER.search(content, end)
        if kind == _SCAN:
            parts.append(view[start : marker.start() if marker else _end_of_data(content)])
        elif kind not in _NOTES or _COLOUR_NOTE.match(content, start, end):
            parts.append(view[start:end])
        elif kind == _EXIF and not exif and content.startswith(b"Exif", start + 4):
            exif = content[start + 10 : end]
    if _SCAN not in kinds:
        raise damaged()
    return Jpeg(parts, exif, bool(marker and marker[0] == END), _PROGRESSIVE_FRAME in kinds)


def _follows_a_scan(content: bytes, kind: int, end: int) -> bool:
    """Tells a further segment from a trailer's bytes that happen to look like a marker."""
    return kind == _SCAN or (kind in _BETWEEN_SCANS | _NOTES and content.startswith(b"\xff", end))


def _end_of_data(content: bytes) -> int:
    """Leaves out the zeros that pad an unfinished download, but for the few that coded data can end in."""
    return len(content.rstrip(b"\0")) + 2
