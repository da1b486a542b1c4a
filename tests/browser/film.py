"""Films a real reveal for the README: make film, or python -m tests.browser.film [FILE]

It plays the demo battle's photos through the real server and page, and steps the page's animations by hand,
so the film is the same on a slow machine. The demo's photos are rendered.
"""

import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.battling import PATIENCE_MS, PHONE
from tests.webapp.server import served

FILM = Path(__file__).parents[2] / "docs" / "reveal.webp"
FRAME_MS, FIRST_FRAME_MS, LAST_FRAME_MS = 60, 900, 2200
WIDTH_PX = 300
FIRST_KILL = 9  # the demo photo that is filmed

_STEP = """(ms) => {
  for (const animation of document.getAnimations()) {
    if (animation.playState === "running") animation.currentTime += ms;
  }
}"""


def stop_the_clock(page):
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})


def advance(page, ms):
    page.evaluate(_STEP, ms)


def frames_of_reveal(page, every_ms=FRAME_MS):
    """Screenshots until the reveal has gone. The clock must be stopped."""
    while page.locator(".reveal").count():
        yield screenshot(page)
        advance(page, every_ms)


def screenshot(page):
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def demo_before_the_kill(server):
    battle = server.ask("/api/battles/demo", {})[1]
    for _ in range(FIRST_KILL - 1):
        battle = server.ask(f"/api/battles/{battle['id']}/demo-photo", {"version": battle["version"]})[1]
        assert not battle["question"], battle["question"]
    return f"http://127.0.0.1:{server.port}/battles/{battle['id']}"


def film(page, address):
    page.goto(address)
    page.get_by_role("button", name="More").tap()
    page.get_by_label("Show the coach").uncheck()
    page.get_by_role("button", name="Close").tap()
    page.wait_for_load_state("networkidle")
    before = screenshot(page)
    stop_the_clock(page)
    with page.expect_response(address, timeout=PATIENCE_MS):
        page.get_by_role("button", name="Next photo").tap()
    page.wait_for_load_state("networkidle")
    frames = list(frames_of_reveal(page))
    advance(page, LAST_FRAME_MS)
    return [before, *frames, screenshot(page)]


def main():
    target = Path(sys.argv[1]) if sys.argv[1:] else FILM
    with TemporaryDirectory() as data_dir, served(data_dir) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        frames = film(browser.new_page(**PHONE), demo_before_the_kill(server))
    size = WIDTH_PX, round(WIDTH_PX * frames[0].height / frames[0].width)
    first, *rest = (frame.resize(size, Image.Resampling.LANCZOS) for frame in frames)
    durations = [FIRST_FRAME_MS, *[FRAME_MS] * (len(rest) - 1), LAST_FRAME_MS]
    # Every frame is a key frame, since changes alone leave blotches where the lamp comes on.
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0, quality=55, kmax=1)
    print(f"{target}: {len(frames)} frames, {target.stat().st_size // 1024} kB")


if __name__ == "__main__":
    main()
