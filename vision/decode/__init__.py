"""From the bytes of a file to upright pictures. Files are judged by content, never by name."""

import os
from collections.abc import Iterator
from pathlib import Path

from vision.decode.images import image_pages
from vision.decode.kinds import PDF_START, refuse_raw_or_video, without_header
from vision.decode.photo import MAX_FILE_BYTES, Photo, too_large
from vision.errors import Unreadable

__all__ = ["MAX_FILE_BYTES", "Photo", "decode", "decode_page", "file_bytes"]


def file_bytes(path: Path) -> bytes:
    """Reads a file, up to one byte over the size limit. Raises Unreadable."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, ValueError):
        raise Unreadable("no_file", "There is no such file. Check its name and folder.") from None
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112 - this one never raises
            raise Unreadable(
                "no_file", "There is no photo in this folder. Name the one that has them."
            ) from None
        advice = "Give the name of a photo that you can open."
        raise Unreadable("no_file", f"The file cannot be opened ({error.strerror}). {advice}") from None


def decode(content: bytes) -> Iterator[Photo]:
    """Each page in turn; only a PDF or a TIFF has more than one."""
    if not content:
        raise Unreadable("not_an_image", "The file is empty. Save or send the photo again.")
    if len(content) > MAX_FILE_BYTES:
        raise too_large(f"The file is over {MAX_FILE_BYTES // 2**20} MB.")
    refuse_raw_or_video(content)
    content = without_header(content)
    if content.startswith(PDF_START):
        from vision.decode.pdf import pdf_pages

        return pdf_pages(content)
    return image_pages(content)


def decode_page(content: bytes, page: int = 1) -> Photo:
    """One page of a file, counted from 1. Raises Unreadable."""
    count = 0
    for count, photo in enumerate(decode(content), 1):
        if count == page:
            return photo
    raise Unreadable("no_page", f"There is no page {page}. Choose one from 1 to {count}.")
