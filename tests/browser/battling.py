"""Playing a battle on its page."""

from playwright.sync_api import expect

from tests.webapp.battles.table import photos

# Reading a photo takes a second, and far longer on a busy machine.
PATIENCE_MS = 60_000
# What is left of a small phone's screen between the browser's bars.
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE_MS)


def skip_reveal(page):
    page.evaluate("document.querySelector('.reveal')?.click()")
    expect(page.locator(".reveal")).to_have_count(0)


def wait_until_idle(page):
    expect(page.locator("#working")).to_be_empty(timeout=PATIENCE_MS)
    skip_reveal(page)


def press(page, *names):
    """Each button in turn, such as a menu and then its item."""
    for name in names:
        # By the keyboard, since a quick second tap on the same spot is taken for a double tap.
        page.get_by_role("button", name=name, exact=True).press("Enter")
        wait_until_idle(page)


def put_right(page, cure):
    press(page, "Something wrong?")
    page.locator("#wrong").get_by_role("button", name=cure).click()


def choose_photo(page, content):
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}
    page.locator(".shutter input").first.set_input_files(photo)


def upload(page, number):
    """One of the demo battle's photos, with the likeliest answer to any question but whose half is whose."""
    with page.expect_response("**/photos", timeout=PATIENCE_MS):
        choose_photo(page, photos()[number])
    wait_until_idle(page)
    accept_answers(page)


def accept_answers(page):
    while page.locator(".answers").count():
        page.locator(".answers button").first.press("Enter")
        wait_until_idle(page)


def life_of(page, side, label):
    return page.locator(f".army.{side} .soldier", has_text=label).locator(".hearts b")
