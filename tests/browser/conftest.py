"""A real server and the Chromium on PATH."""

import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from tests.webapp.conftest import app, database, empty_data_dir, link  # noqa: F401

_NO_CHROMIUM = (
    "The browser tests were skipped: there is no Chromium on PATH. "
    "Get it with `apt install chromium`, or from chromium.org."
)
# The headless shell opens a page with a third of the work.
_CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# Under another name than localhost, a page lacks the same APIs as on a phone.
_LAPTOP_ON_LOOPBACK = "--host-resolver-rules=MAP laptop.test 127.0.0.1"

# Only a failure waits this long, and a busy machine is no failure.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium_path():
    path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if path is None:
        (pytest.fail if os.environ.get("FOLDWAR_REQUIRE_BROWSER") else pytest.skip)(_NO_CHROMIUM)
    return path


@pytest.fixture(scope="session")
def browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path, args=[*_QUIET, _LAPTOP_ON_LOOPBACK])


@pytest.fixture
def address(app):  # noqa: F811
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def new_page(browser, address):
    """Opens a page on a device of its own. Fails its test if a script throws or breaks the content policy."""
    faults = []
    with ExitStack() as devices:

        def open_page(**options):
            # Animation is slow without a graphics card, so only the tests of it ask for it.
            options.setdefault("reduced_motion", "reduce")
            page = devices.enter_context(browser.new_context(base_url=address, **options)).new_page()
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            return page

        yield open_page
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(app, link, new_page):  # noqa: F811
    """`phone(role, battle_id)` is a phone's page that has scanned that code, on the real LAN listener."""

    def scan(role, battle_id=None):
        page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
        page.goto(app.extensions["lan"].open()[0] + link(role, battle_id))
        return page

    return scan
