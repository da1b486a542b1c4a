"""Sending a mending as the editor does."""

import io
import json

from PIL import Image, ImageDraw


def form(**fields):
    """Bytes are a file, and a list goes as JSON."""

    def part(value):
        if isinstance(value, bytes):
            return io.BytesIO(value), "photo.jpg"
        return json.dumps(value) if isinstance(value, list) else value

    return {name: part(value) for name, value in fields.items()}


def of(what, sketch):
    return [thing for thing in sketch["things"] if thing["what"] == what]


def across_the_fold(thing):
    return [thing["at"][0], -thing["at"][1]]


def _jpeg(picture):
    file = io.BytesIO()
    picture.save(file, "JPEG")
    return file.getvalue()


def sheetless_photo():
    """Too dark for any sheet to be found in it."""
    return _jpeg(Image.new("RGB", (900, 1200), (40, 40, 40)))


def blank_sheet_photo():
    picture = Image.new("RGB", (900, 1200), (70, 50, 40))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((135, 180, 765, 1020), fill="white")
    pen.line((135, 600, 765, 600), fill="gray", width=2)
    return _jpeg(picture)


ARMIES = [
    {"what": "soldier", "kind": "knight", "at": [0, 50]},
    {"what": "soldier", "kind": "ninja", "at": [30, -60]},
]


def sketch_of(table, **fields):
    reply = table.client.post(f"{table.api}/sketch", data=form(**fields))
    assert reply.status_code == 200, reply.json
    return reply.json


def mend(table, **fields):
    return table.client.post(f"{table.api}/mend", data=form(**{"version": table.now["version"]} | fields))
