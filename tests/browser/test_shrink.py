"""A large photo is sent at the size at which it would be read anyway."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from vision.decode import decode_page

SHRINK = """async ([text, type]) => {
  const { shrink } = await import("/static/battles/shrink.js");
  const photo = new File([Uint8Array.fromBase64(text)], "photo", { type });
  return new Uint8Array(await (await shrink(photo)).arrayBuffer()).toBase64();
}"""
ORIENTATION, ON_ITS_SIDE = 0x0112, 6


@pytest.fixture
def shrunk(page):
    page.goto("/settings")
    return lambda content: base64.b64decode(
        page.evaluate(SHRINK, [base64.b64encode(content).decode(), "image/jpeg"])
    )


def pencil_lines(width, height):
    picture, exif, file = Image.new("RGB", (width, height), "white"), Image.Exif(), io.BytesIO()
    for x in range(0, width // 2, 37):
        ImageDraw.Draw(picture).line((x, 0, x + 300, height), fill="#999", width=2)
    exif[ORIENTATION] = ON_ITS_SIDE
    picture.save(file, "JPEG", quality=97, exif=exif)
    return file.getvalue()


def test_the_reader_sees_the_same_upright_picture_in_a_smaller_file(shrunk):
    photo = pencil_lines(4032, 1024)
    sent = shrunk(photo)
    assert len(sent) < len(photo) / 2
    seen, expected = decode_page(sent).pixels.astype(int), decode_page(photo).pixels
    assert seen.shape == expected.shape == (2016, 512, 3)
    assert np.abs(seen - expected).mean() < 1


def test_a_small_photo_or_a_damaged_one_is_sent_as_it_is(shrunk):
    for content in (pencil_lines(2999, 400), b"not a photo"):
        assert shrunk(content) == content
