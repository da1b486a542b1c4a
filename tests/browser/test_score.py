import base64

import pytest
from playwright.sync_api import expect

from samples.photos import sample_photo
from tests.vision.photos import battle_photo

READING_MS = 60_000
_HAND_OVER = """async ([type, text]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], "sheet.jpg"));
  const options = { clipboardData: files, dataTransfer: files, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


def test_a_sample_by_keyboard_alone(page):
    page.goto("/score")
    page.get_by_role("button", name="A first battle").press("Enter")
    expect(page.locator(".verdict h1")).to_contain_text("Unfinished", timeout=READING_MS)
    miss = page.locator(".misses .miss").first
    expect(miss).to_be_hidden()
    expect(page.locator(".marks details").first).to_have_class("hit")
    page.locator(".misses > summary").press("Enter")
    miss.locator("summary").press("Enter")
    expect(miss.locator("img")).to_be_visible()
    expect(page.locator(".drawn-mark.chosen")).to_have_attribute("data-row", miss.get_attribute("id"))


def test_each_number_and_each_x_opens_its_own_mark(page):
    page.goto("/score")
    page.get_by_role("button", name="A first battle").click()
    page.locator(".sheet svg").wait_for(timeout=READING_MS)
    for shape in page.locator(".drawn-mark .badge, .drawn-mark circle.origin").all():
        shape.click(force=True)
        expect(page.locator(".marks [open]")).to_have_id(shape.locator("..").get_attribute("data-row"))


def test_several_photos_are_listed_and_shown_one_at_a_time(page):
    page.goto("/score")
    files = {"diary.jpg": b"Dear diary", "won.jpg": sample_photo("long-battle")}
    page.set_input_files(
        "[name=photo]", [{"name": name, "mimeType": "image/jpeg", "buffer": files[name]} for name in files]
    )
    expect(page.locator("#sheets b")).to_contain_text(["Could not be read", "Bottom won"], timeout=READING_MS)
    expect(page.get_by_role("alert")).to_contain_text("not a picture")
    page.get_by_role("button", name="won.jpg").click()
    expect(page.locator(".verdict h1")).to_contain_text("Bottom won")


def test_tapping_a_mark_on_a_phone_shows_it_under_the_lamp(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.goto("/score")
    page.set_input_files(
        "[capture]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": battle_photo()[0]}
    )
    page.locator(".drawn-mark text").last.tap(timeout=READING_MS)
    expect(page.locator(".marks [open] img")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_a_file_that_is_no_picture_says_so_however_it_arrives(page, way):
    page.goto("/score")
    page.evaluate(_HAND_OVER, [way, base64.b64encode(b"Dear diary").decode()])
    expect(page.get_by_role("alert")).to_contain_text("not a picture", timeout=READING_MS)
