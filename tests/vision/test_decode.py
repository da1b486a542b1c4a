import contextlib
import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from vision.decode import MAX_FILE_BYTES, decode, decode_page, file_bytes
from vision.errors import Unreadable

pillow_heif.register_heif_opener()


def picture(width=120, height=80):
    """Pale, with a dark square in its top left corner."""
    image = Image.new("RGB", (width, height), (230, 230, 230))
    image.paste((40, 40, 40), (0, 0, width // 3, height // 3))
    return image


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 255, (80, 120, 3), np.uint8))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_is_the_picture(photo):
    height, width, _ = photo.pixels.shape
    assert width / height == pytest.approx(1.5, abs=0.02)
    assert photo.pixels[height // 8, width // 8].max() < 100
    assert photo.pixels[-height // 8, width // 8].min() > 190
    assert photo.pixels[height // 8, -width // 8].min() > 190


def reason(content):
    with pytest.raises(Unreadable) as raised:
        list(decode(content))
    return raised.value.reason


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "TIFF", "PDF"])
def test_each_format(kind):
    assert_is_the_picture(decode_page(saved(picture(), kind)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(9))
def test_every_exif_orientation(kind, orientation):
    turn = Image.Transpose
    stored = {2: turn.FLIP_LEFT_RIGHT, 3: turn.ROTATE_180, 4: turn.FLIP_TOP_BOTTOM, 5: turn.TRANSPOSE}
    stored |= {6: turn.ROTATE_90, 7: turn.TRANSVERSE, 8: turn.ROTATE_270}
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = picture().transpose(stored[orientation]) if orientation in stored else picture()
    assert_is_the_picture(decode_page(saved(image, kind, exif=exif)))


def test_odd_kinds_of_pixel():
    grey = np.asarray(picture().convert("L"))
    ink_on_nothing = Image.fromarray(np.dstack([grey * 0] * 3 + [(grey < 100) * np.uint8(255)]))
    for content in (
        saved(picture().convert("CMYK"), "JPEG"),
        saved(Image.fromarray(grey.astype(np.uint16) * 257), "TIFF"),
        saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG"),
        saved(Image.fromarray(grey > 100), "TIFF"),
        saved(ink_on_nothing, "PNG"),
    ):
        assert_is_the_picture(decode_page(content))


def test_a_motion_photo_and_a_two_frame_jpeg_are_one_picture():
    two_frames = saved(picture(), "MPO", save_all=True, append_images=[picture()])
    for content in (saved(picture(), "JPEG") + b"\0\0\0\x18ftypmp42" * 50, two_frames):
        (photo,) = decode(content)
        assert_is_the_picture(photo)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_several_pages(kind):
    content = saved(picture(), kind, save_all=True, append_images=[picture()] * 2)
    assert [photo.page for photo in decode(content)] == [1, 2, 3]
    with pytest.raises(Unreadable, match="Choose one from 1 to 3"):
        decode_page(content, 4)
    assert (
        reason(saved(picture(9, 6), kind, save_all=True, append_images=[picture(9, 6)] * 200)) == "too_large"
    )


def test_a_large_jpeg_is_decoded_reduced_and_maps_back():
    photo = decode_page(saved(picture(6000, 4000), "JPEG"))
    assert photo.pixels.shape == (1000, 1500, 3)
    assert photo.full_size_px(np.array([1499.5, 999.5])).tolist() == [5999.5, 3999.5]


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_no_more(progressive):
    whole = saved(noise(), "JPEG", progressive=progressive)
    assert np.array_equal(decode_page(whole[:-2]).pixels, decode_page(whole).pixels)
    assert reason(whole[: len(whole) // 2]) == "damaged"


def exif_of(*tags):
    """Each tag is (number, type, count, four bytes), so that its type may be the wrong one."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


TEXT, SHORT, LONG, RATIONAL, FLOAT = 2, 3, 4, 5, 11
SIDEWAYS = (0x0112, SHORT, 1, b"\6")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "tags",
    [
        [SIDEWAYS, (0x011A, TEXT, 3, b"72")],
        [SIDEWAYS, (0x0131, FLOAT, 1, struct.pack("<f", 1))],
        [SIDEWAYS, (0x011A, RATIONAL, 1, b"\xff" * 4)],
        [SIDEWAYS, (0x8769, TEXT, 2, b"x"), (0x8825, LONG, 1, b"\xff" * 4)],
        [(0x0112, TEXT, 2, b"6")],
        [(0x0112, SHORT, 2, b"\6\0\6")],
    ],
)
def test_an_odd_tag_does_not_hide_the_orientation(kind, tags):
    stored = picture().transpose(Image.Transpose.ROTATE_90)
    assert_is_the_picture(decode_page(saved(stored, kind, exif=exif_of(*tags))))


@pytest.mark.parametrize("note", [b"\xe1Exif\0\0torn", b"\xe0JFIF", b"\xe2MPF\0II", b"\xe2ICC_PROFILE\0"])
def test_a_broken_note_in_a_jpeg_is_ignored(note):
    whole = saved(picture(), "JPEG")
    segment = b"\xff" + note[:1] + struct.pack(">H", len(note) + 1) + note[1:]
    assert_is_the_picture(decode_page(whole[:2] + segment + whole[2:]))


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_a_trailer_may_stand_where_the_end_marker_should(progressive, seed):
    whole = saved(noise(), "JPEG", progressive=progressive)
    trailer = np.random.default_rng(seed).bytes(5000)
    assert np.array_equal(decode_page(whole[:-2] + trailer).pixels, decode_page(whole).pixels)


def test_half_a_download_padded_with_zeros_is_damaged():
    whole = saved(noise(), "JPEG")
    assert reason(whole[: len(whole) // 2].ljust(len(whole) * 4, b"\0")) == "damaged"


@pytest.mark.parametrize("kind", ["PDF", "JPEG", "PNG"])
@pytest.mark.parametrize("header", [b"\xef\xbb\xbf", b"Content-Type: anything\r\n" * 100])
def test_bytes_before_the_file_are_skipped(kind, header):
    assert_is_the_picture(decode_page(header + saved(picture(), kind)))


def test_a_picture_that_mentions_a_pdf_is_a_picture():
    assert_is_the_picture(decode_page(saved(picture(), "JPEG", comment=b"%PDF-1.4")))


@pytest.mark.parametrize("kind", ["TIFF", "PNG", "JPEG", "BMP"])
def test_a_fax_gets_square_pixels_and_maps_back(kind):
    photo = decode_page(saved(picture(120, 40), kind, dpi=(200, 100)))
    assert_is_the_picture(photo)
    assert photo.full_size_px(np.array([119.5, 79.5])) == pytest.approx([119.5, 39.5], abs=0.1)
    assert photo.decoded_px(np.array([119.5, 39.5])) == pytest.approx([119.5, 79.5], abs=0.1)


@pytest.mark.parametrize("kind", ["TIFF", "JPEG"])
def test_a_fax_stored_sideways(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = picture(120, 40).transpose(Image.Transpose.ROTATE_90)
    assert_is_the_picture(decode_page(saved(stored, kind, dpi=(100, 200), exif=exif)))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (saved(picture(), "TIFF", tiffinfo={50706: b"\1\4\0\0"}), "Send a JPEG"),
        (saved(picture(), "TIFF", tiffinfo={254: 1, 330: 8}), "Send a JPEG"),
        (b"FUJIFILMCCD-RAW " + saved(picture(), "JPEG"), "Send a JPEG"),
        (b"\0\0\0\x14ftypqt  " + bytes(100), "still photo"),
    ],
    ids=["dng", "nef", "raf", "mov"],
)
def test_a_raw_file_or_a_video_is_named(content, advice):
    with pytest.raises(Unreadable, match=advice):
        decode_page(content)


def test_what_is_no_picture():
    assert [reason(each) for each in (b"", b"Dear diary", b"%PDF-1.4 torn")] == [
        *["not_an_image"] * 2,
        "damaged",
    ]


@pytest.mark.parametrize("side_px", [8_000, 30_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side_px):
    small = saved(picture(), "PNG")
    header = b"IHDR" + struct.pack(">II", side_px, side_px) + small[24:29]
    assert reason(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]) == "too_large"


def test_too_many_bytes():
    assert reason(bytes(MAX_FILE_BYTES + 1)) == "too_large"


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "gone.jpg", tmp_path):
        with pytest.raises(Unreadable) as raised:
            file_bytes(path)
        assert raised.value.reason == "no_file"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    kind=st.sampled_from(["JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PDF"]),
    changes=st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=6),
)
def test_a_damaged_file_gives_a_picture_or_a_message(kind, changes):
    content = bytearray(saved(picture(24, 16), kind))
    for share, byte in changes:
        content[int(share**2 * len(content))] = byte
    with contextlib.suppress(Unreadable):
        assert decode_page(bytes(content)).pixels.dtype == np.uint8
