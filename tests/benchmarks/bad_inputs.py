"""Damaged and oversized inputs, each with the command or route that is given it."""

import io
import json
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

_RECORD = {
    "format": 1,
    "sheet": [[-108, -140], [108, -140], [108, 140], [-108, 140]],
    "soldiers": [{"id": name, "kind": "knight", "head": [0, y]} for name, y in (("s", 50), ("n", -50))],
}
_SQUARE_PX = (7700, 7700)  # just under 60 megapixels


def _saved(mode, size_px, kind, **options):
    Image.new(mode, size_px, "white").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def _cut(content):
    return content[: len(content) * 95 // 100]


def _chunk(kind, content=b""):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def _png_claiming(side_px, more=b""):
    small = _saved("L", (8, 8), "PNG")
    return (
        small[:8] + _chunk(b"IHDR", struct.pack(">II", side_px, side_px) + small[24:29]) + more + small[33:]
    )


def _pdf_of_a_vast_picture():
    whole = _saved("L", (8, 8), "PDF")
    return whole.replace(b"/Width 8", b"/Width 30000").replace(b"/Height 8", b"/Height 30000")


def _record(**members):
    return json.dumps(_RECORD | members, separators=(",", ":")).encode()


def _export(manifest, other_files=0):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as export:
        export.writestr("campaign.json", json.dumps({"format": 1} | manifest, separators=(",", ":")))
        for number in range(other_files):
            export.writestr(str(number), b"")
    return file.getvalue()


_INK = {"do": "void_ink", "shape": "other", "ink": [[[1.5, 2.5]] * 60]}

# By name: who is given it, and how it is made.
BAD_INPUTS = {
    "a PNG of 900 megapixels": ("score", lambda: _png_claiming(30_000)),
    "a file of 65 MB": ("score", lambda: bytes(65 * 2**20)),
    "a JPEG of 200 megapixels, cut short": ("score", lambda: _cut(_saved("RGB", (16320, 12240), "JPEG"))),
    "a large progressive JPEG, cut short": (
        "score",
        lambda: _cut(_saved("RGB", _SQUARE_PX, "JPEG", progressive=True)),
    ),
    "a PNG of 59 megapixels, cut short": ("score", lambda: _cut(_saved("RGBA", _SQUARE_PX, "PNG"))),
    "a JPEG of 15 million empty notes": ("score", lambda: b"\xff\xd8" + b"\xff\xfe\0\2" * 15_000_000),
    "a PNG of 5 million empty chunks": ("score", lambda: _png_claiming(8, _chunk(b"teSt") * 5_000_000)),
    "a TIFF of 2,000 pages": (
        "score",
        lambda: _saved("L", (8, 8), "TIFF", save_all=True, append_images=[Image.new("L", (8, 8))] * 1999),
    ),
    "a PDF of a 900-megapixel picture": ("score", _pdf_of_a_vast_picture),
    "an upload of 60 MB that is no picture": ("/api/score", lambda: b"Dear diary" * 6_000_000),
    "a record of a million bad mines": ("replay", lambda: _record(mines=[{}] * 1_000_000)),
    "a record of 6 million bad mines": ("replay", lambda: _record(mines=[{}] * 6_000_000)),
    "a record of 900,000 bad points": ("replay", lambda: _record(sheet=[0] * 900_000)),
    "a full record whose last turn is bad": ("replay", lambda: _record(turns=[_INK] * 4_999 + [{}])),
    "rules of one key with 30,000 dots": ("rules", lambda: b"a." * 30_000 + b"a=1"),
    "rules of 90,000 unknown keys": ("rules", lambda: b"".join(b"a%d=1\n" % n for n in range(90_000))),
    "a roster line of 48 kB": ("/api/campaigns", lambda: b"a@" * 24_000),
    "a roster of 200,000 lines": ("/api/campaigns", lambda: b"a\n" * 200_000),
    "an import of a million empty entries": (
        "/api/campaigns/import",
        lambda: _export({"ledger": [{}] * 10**6}),
    ),
    "an import of 6 million empty entries": (
        "/api/campaigns/import",
        lambda: _export({"ledger": [{}] * 6_000_000}),
    ),
    "an import of 400,000 empty rounds": (
        "/api/campaigns/import",
        lambda: _export({"rounds": [{}] * 400_000}),
    ),
    "an import of 80,000 empty rounds": ("/api/campaigns/import", lambda: _export({"rounds": [{}] * 80_000})),
    "an import of 240,000 empty lists": (
        "/api/campaigns/import",
        lambda: _export({"rounds": [[]] * 240_000}),
    ),
    "a request of 49,000 bad players": ("/api/campaigns", lambda: b'{"players":[' + b"0," * 49_000 + b"0]}"),
    "a request of 60 MB of JSON": ("/api/battles", lambda: b'{"rules":[' + b"{}," * 20_000_000 + b"{}]}"),
    "a request of 300,000 bad players": (
        "/api/campaigns",
        lambda: b'{"players":[' + b"0," * 300_000 + b"0]}",
    ),
}
