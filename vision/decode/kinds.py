"""Tells what a file is from its first bytes."""

import io
import re
import warnings

from PIL import ExifTags, Image

from vision.errors import Unreadable

PDF_START = b"%PDF-"

_ANY_START = re.compile(rb"\xff\xd8|\x89PNG|%PDF-|GIF8|BM|RIFF|II[*+]\0|MM\0[*+]|....ftyp", re.DOTALL)
# Only these are long enough not to turn up by chance.
_LATE_START = re.compile(rb"\xff\xd8\xff[\xdb\xe0\xe1]|\x89PNG\r\n|%PDF-\d")
# Mail programs, scanners and old Macs put a header of their own before a file.
_LONGEST_HEADER_BYTES = 8192
# Olympus, Panasonic, Fujifilm, and Canon's two.
_RAW_START = re.compile(rb"IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|II\*\0....CR|....ftypcrx ", re.DOTALL)
_VIDEO_START = re.compile(rb"....ftyp(qt  |mp4|isom|M4V|3gp)|RIFF....AVI |\x1aE\xdf\xa3", re.DOTALL)


def without_header(content: bytes) -> bytes:
    """Returns the file from where its picture or PDF begins."""
    late = not _ANY_START.match(content) and _LATE_START.search(content, 0, _LONGEST_HEADER_BYTES)
    return content[late.start() :] if late else content


def refuse_raw_or_video(content: bytes) -> None:
    """Raises Unreadable for what a camera saves beside its photos."""
    if _RAW_START.match(content) or _is_raw_tiff(content):
        advice = "Send a JPEG: switch RAW off in the camera, or export the photo as a JPEG."
        raise Unreadable("not_an_image", f"This is a camera's raw file. {advice}")
    if _VIDEO_START.match(content):
        raise Unreadable("not_an_image", "This is a video. Send a still photo of the sheet.")


def _is_raw_tiff(content: bytes) -> bool:
    """Recognises DNG, and the makers' own kinds, whose first page is only a small preview."""
    if not content.startswith((b"II*\0", b"MM\0*")):
        return False
    tags, tag = Image.Exif(), ExifTags.Base
    try:
        with warnings.catch_warnings(action="ignore"):
            tags.load_from_fp(io.BytesIO(content))
            is_preview = tags.get(tag.NewSubfileType) == 1 and tag.SubIFDs in tags
            return is_preview or tag.DNGVersion in tags
    except Exception:
        # Decoding it will say what is wrong.
        return False
