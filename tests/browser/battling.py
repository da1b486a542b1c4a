"""Playing a battle on its page."""

from playwright.sync_api import expect

from tests.webapp.battles.table import photos

# Reading a photo takes a second, and far longer on a busy machine.
PATIENCE_MS = 60_000


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE_MS)


def wait_until_idle(page):
    expect(page.locator("#working")).to_be_empty(timeout=PATIENCE_MS)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    wait_until_idle(page)


def upload(page, number):
    """One of the demo battle's photos, with the likeliest answer to any question but whose half is whose."""
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photos()[number]}
    with page.expect_response("**/photos", timeout=PATIENCE_MS):
        page.locator(".shutter input").first.set_input_files(photo)
    wait_until_idle(page)
    accept_answers(page)


def accept_answers(page):
    while page.locator(".answers").count():
        page.locator(".answers button").first.click()
        wait_until_idle(page)


def life_of(page, side, label):
    return page.locator(f".army.{side} .soldier", has_text=label).locator(".life b")
