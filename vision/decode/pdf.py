"""The pages of a PDF as pictures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import pypdfium2

from vision.decode.photo import MAX_JPEG_PIXELS, Photo, page_numbers, require_few_enough_pixels
from vision.errors import Unreadable

# A page's size in points says nothing of its detail, so every page is drawn this long.
PAGE_SIDE_PX = 2000
# PDFium is not thread-safe.
_PDFIUM = threading.Lock()


def pdf_pages(content: bytes) -> Iterator[Photo]:
    """Renders each page of a PDF in turn. Raises Unreadable."""
    with _document(content) as document:
        pages = page_numbers(len(document))
    for number in pages:
        # Opened again for each page, so that the lock is never held across a yield.
        with _document(content) as document:
            page = document[(number or 1) - 1]
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                require_few_enough_pixels(picture.get_px_size(), MAX_JPEG_PIXELS)
            bitmap = page.render(scale=PAGE_SIDE_PX / max(page.get_size()))
            pixels = cv2.cvtColor(bitmap.to_numpy(), cv2.COLOR_BGRA2BGR)
            bitmap.close()
        yield Photo(pixels, page=number)


@contextmanager
def _document(content: bytes) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(content) as document:
            yield document
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError):
        advice = "Scan the sheet again without a password, or take a photo."
        raise Unreadable("damaged", f"The PDF is damaged or locked. {advice}") from None
