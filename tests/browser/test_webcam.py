"""The hands-free webcam, fed a film by Chromium's fake camera."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from samples.generator.light import add_finger
from tests.browser.battling import PATIENCE_MS, PHONE, press, shows
from tests.browser.one_screen import assert_fits_one_screen
from tests.webapp.battles.conftest import set_up_data, table  # noqa: F401
from tests.webapp.battles.table import photos
from tests.webapp.conftest import client  # noqa: F401
from vision.decode import decode_page
from vision.page import find_page

SKIN = (120, 150, 205)
LISTEN = "window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text);"
WATCH_WAKE_LOCK = (
    "if (navigator.wakeLock) navigator.wakeLock.request = async () => void (window.keptAwake = true);"
)


@pytest.fixture(scope="module")
def film_path(tmp_path_factory):
    return tmp_path_factory.mktemp("camera") / "film.y4m"


@pytest.fixture(scope="module")
def browser(browser, chromium_path, film_path):
    camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    arguments = [*camera, f"--use-file-for-fake-video-capture={film_path}"]
    arguments.append("--host-resolver-rules=MAP laptop.test 127.0.0.1")
    with browser.browser_type.launch(executable_path=chromium_path, args=arguments) as with_camera:
        yield with_camera


def write_film(path, frames):
    height, width = frames[0].shape[:2]
    pictures = (b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes() for frame in frames)
    # Put in place whole, since the camera may still hold the last film open.
    new = path.with_suffix(".new")
    new.write_bytes(f"YUV4MPEG2 W{width} H{height} F4:1 Ip A1:1 C420jpeg\n".encode() + b"".join(pictures))
    new.replace(path)


@pytest.fixture
def show(page, table, film_path):  # noqa: F811
    """Starts the webcam on a film of these frames, which loops."""
    page.add_init_script(LISTEN)
    page.goto(table.page)

    def start(frames):
        if page.locator("#webcam").is_visible():
            press(page, "Stop watching")
        write_film(film_path, frames)
        press(page, "Use the webcam")

    return start


def held_up(photo):
    """The sheet in front of a face and a wall, with a thumb over each side."""
    page = find_page(photo)
    rim = np.insert(page.to_px(page.corners_mm), [2, 4], page.to_px(page.crease_mm)[::-1], axis=0)
    scene = np.full_like(photo.pixels, (110, 120, 100))
    height, width = scene.shape[:2]
    cv2.ellipse(scene, (width // 2, height), (width // 2, height * 2 // 3), 0, 0, 360, (110, 50, 40), -1)
    cv2.circle(scene, (width // 2, height // 8), width // 7, SKIN, -1)
    sheet = cv2.fillPoly(np.zeros((height, width), np.uint8), [np.rint(rim).astype(np.int32)], 1) > 0
    scene[sheet] = photo.pixels[sheet]
    colours = scene.astype(np.float32) / 255
    for edge_mm in page.crease_mm:
        tip, edge = page.to_px([edge_mm * 0.92 + (0, 115), edge_mm + np.array([0, 115])])
        add_finger(np.random.default_rng(0), colours, tip, np.arctan2(*(edge - tip)[::-1]), page.px_per_mm)
    return np.rint(colours.clip(0, 1) * 255).astype(np.uint8)


def test_a_sheet_lying_flat_is_read_once_the_hand_has_gone(page, show):
    sheet, sent = decode_page(photos()[1]).pixels, []
    page.on("request", lambda request: request.url.endswith("/photos") and sent.append(request))
    show([sheet // 6])
    page.get_by_label("It lies flat").check()
    show([cv2.circle(sheet.copy(), (300 + 100 * n, 900), 160, SKIN, -1) for n in range(5)])
    shows(page, ".advice", "Waiting for hands to go")
    assert sent == []

    show([sheet])
    shows(page, "#news", "hits Blue's Knight")
    shows(page, ".advice", "Got it")
    expect(page.locator(".reveal")).to_have_count(0)
    (said,) = page.evaluate("said")
    assert "Write 2 beside Blue's Knight. It is Blue's turn." in said
    assert len(sent) == 1


def test_a_sheet_held_up_is_counted_down_and_read(page, show):
    frame = held_up(decode_page(photos()[1]))
    show([frame // 6])
    shows(page, ".advice", "too dark")
    expect(page.locator("#webcam .guide")).to_be_visible()
    expect(page.get_by_label("Camera", exact=True).locator("option")).to_have_count(1)
    press(page, "Mute")

    with page.expect_response("**/view", timeout=PATIENCE_MS):
        show([frame, np.roll(frame, 4, axis=0), np.roll(frame, 4, axis=1)])
    page.wait_for_selector(".countdown:not(:empty)", timeout=PATIENCE_MS)
    shows(page, "#news", "hits Blue's Knight")
    assert page.evaluate("said") == []


def test_a_propped_phone_takes_a_turn_over_https_with_no_taps(new_page, client, table, film_path):  # noqa: F811
    write_film(film_path, [decode_page(photos()[1]).pixels])
    # As if the browser's warning had been accepted.
    phone = new_page(**PHONE, ignore_https_errors=True)
    phone.add_init_script(WATCH_WAKE_LOCK)
    phone.goto(client.post(f"{table.api}/phones").json["links"]["battle"])
    assert not phone.evaluate("Boolean(navigator.mediaDevices)")
    press(phone, "More")
    phone.get_by_role("button", name="No taps at all").tap()
    expect(phone.get_by_text("Show Details").last).to_be_visible()
    phone.get_by_role("link", name="Go on to the warning").tap()

    shows(phone, "#news", "hits Blue's Knight")
    shows(phone, ".advice", "Got it")
    assert phone.url.startswith("https://laptop.test:")
    assert phone.evaluate("keptAwake")
    expect(phone.locator(".reveal")).to_have_count(0, timeout=PATIENCE_MS)
    assert_fits_one_screen(phone, ["#stage .paper", ".army", "#news", "#webcam"])


def test_a_second_webcam_stays_chosen_and_an_unplugged_one_gives_way(browser, chromium_path, address, table):  # noqa: F811
    two_cameras = ["--use-fake-device-for-media-stream=device-count=2", "--use-fake-ui-for-media-stream"]
    with browser.browser_type.launch(executable_path=chromium_path, args=two_cameras) as with_two:
        page = with_two.new_page()
        page.route("**/view", lambda route: route.abort())
        page.goto(address + table.page)

        def watches_with(number):
            label = "document.querySelector('video').srcObject?.getTracks()[0].label"
            page.wait_for_function(f"() => {label} === 'fake_device_{number}'")

        press(page, "Use the webcam")
        page.get_by_label("Camera", exact=True).select_option(index=1)
        watches_with(1)
        for chosen_before, number in ((None, 1), ("unplugged", 0)):
            press(page, "Stop watching")
            page.evaluate("id => localStorage.webcam = id ?? localStorage.webcam", chosen_before)
            press(page, "Use the webcam")
            watches_with(number)
