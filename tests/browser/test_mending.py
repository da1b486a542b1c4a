"""A misreading mended in the editor: by mouse, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from samples.photos import sample_photo
from tests.browser.battling import (
    PATIENCE_MS,
    accept_answers,
    choose_photo,
    life_of,
    put_right,
    shows,
    upload,
)
from tests.webapp.battles.conftest import set_up_data, table  # noqa: F401
from tests.webapp.conftest import client  # noqa: F401
from tests.webapp.mending.menders import mend, of, sheetless_photo, sketch_of
from vision.misread import Misread

_ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""


def on_screen(page, point):
    return page.locator("#editor svg").evaluate(_ON_SCREEN, point)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true", timeout=PATIENCE_MS)


def open_editor(page):
    press(page, "Something wrong?")
    press(page, "Mend the reading")


def finish(page):
    press(page, "Done")
    expect(page.locator("#editor")).to_be_hidden()


@pytest.fixture
def misread(table):  # noqa: F811
    """Where the first X is read, beside the crease; and where it is, which hits Blue's Knight."""
    table.show(1)
    sketch = sketch_of(table)
    (cross,) = of("cross", sketch)
    drawn_at, cross["at"] = cross["at"], [cross["at"][0], 4]
    mend(table, things=sketch["things"])
    return cross["at"], drawn_at


def test_a_misplaced_mark_is_dragged_onto_its_ink_and_no_landing_shows_till_then(page, table, misread):  # noqa: F811
    page.goto(table.page)
    expect(life_of(page, "north", "Knight")).to_have_text("3")
    open_editor(page)
    top_half = page.locator('#editor [aria-label$="top half"]')
    shapes, at_rest = page.locator("#editor svg *").count(), [each.inner_html() for each in top_half.all()]
    page.mouse.move(*on_screen(page, misread[0]))
    page.mouse.down()
    page.mouse.move(*on_screen(page, misread[1]), steps=4)
    assert page.locator("#editor svg *").count() == shapes
    assert [each.inner_html() for each in top_half.all()] == at_rest
    page.mouse.up()
    finish(page)
    expect(life_of(page, "north", "Knight")).to_have_text("2")
    shows(page, "#news", "Write 2 beside Blue's Knight")
    shows(page, "#log", "The players mend the reading")
    shows(page, "#headline", "Blue's turn")


def test_a_finger_drags_and_relabels(phone, table, misread):  # noqa: F811
    page = phone("south", table.id)
    open_editor(page)
    finger = page.context.new_cdp_session(page)
    for touch, points in (("touchStart", misread[:1]), ("touchMove", misread[1:]), ("touchEnd", ())):
        places = [dict(zip("xy", on_screen(page, point), strict=True)) for point in points]
        finger.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": places})
    page.touchscreen.tap(*on_screen(page, table.soldier("north", "ninja")["head"]))
    page.get_by_label("It is").select_option(label="Archer")
    finish(page)
    expect(life_of(page, "north", "Knight")).to_have_text("2")
    shows(page, ".army.north", "Archer 2")


def test_the_keyboard_moves_removes_and_undoes(page, table):  # noqa: F811
    x, y = table.soldier("south", "knight")["head"]
    page.goto(table.page)
    open_editor(page)
    page.get_by_role("button", name="Knight, bottom half").press("Shift+ArrowRight")
    page.keyboard.press("Delete")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Archer, top half").press("Delete")
    page.get_by_role("button", name="+ Mine").press("Enter")
    finish(page)
    assert table.soldier("south", "knight")["head"] == pytest.approx([x + 5, y], abs=0.7)
    assert (len(table.now["soldiers"]), len(table.now["mines"])) == (5, 1)


def test_a_mark_is_added_to_a_photo_that_showed_nothing_new(page, table):  # noqa: F811
    x, y = table.soldier("south", "knight")["head"]
    page.goto(table.page)
    upload(page, 0)
    press(page, "Mend this photo")
    press(page, "+ X")
    page.mouse.click(*on_screen(page, [x + 14, y]))
    finish(page)
    accept_answers(page)
    shows(page, "#headline", "Blue's turn")


def test_a_photo_with_no_sheet_found_is_placed_by_hand_scored_and_played_on(page):
    page.goto("/score")
    photo = {"name": "dark.jpg", "mimeType": "image/jpeg", "buffer": sheetless_photo()}
    page.locator("input[name=photo]").set_input_files(photo)
    shows(page, "#outcome", "no sheet")
    press(page, "Show it the sheet yourself")
    page.get_by_role("button", name="First corner").press("Shift+ArrowLeft")
    press(page, "Read the sheet")
    for head in ([0, 60], [20, -60]):
        press(page, "+ Soldier")
        page.mouse.click(*on_screen(page, head))
        page.get_by_role("button", name="OK", exact=True).click()
    press(page, "+ X")
    page.mouse.click(*on_screen(page, [20, 60]))
    finish(page)
    shows(page, ".marks", "Hits the top Knight")
    press(page, "Go on as a battle")
    shows(page, ".question", "tap your half")


def test_a_misread_can_be_saved_only_once_something_is_mended(phone, table):  # noqa: F811
    page, offer = phone("battle", table.id), "Save this misread"
    open_editor(page)
    finish(page)
    expect(page.get_by_role("button", name=offer)).to_be_hidden()
    open_editor(page)
    page.locator('#editor [data-what="soldier"]').first.press("ArrowLeft")
    finish(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=offer).tap()
    labels = Misread.from_bytes(download.value.path().read_bytes()).labels
    assert sum(read != mended for read, mended in zip(labels.reading, labels.correction, strict=True)) == 1
    expect(page.get_by_role("button", name=offer)).to_be_hidden()


def test_a_relabelled_soldier_gets_the_life_shown_and_the_mend_is_undone(page, table):  # noqa: F811
    page.goto(table.page)
    open_editor(page)
    page.mouse.click(*on_screen(page, table.soldier("south", "ninja")["head"]))
    page.get_by_label("It is").select_option("soldier:knight")
    expect(page.locator("#editor select[name=Life]")).to_have_value("3")
    page.locator("#editor select[name=Life]").select_option("2")
    finish(page)
    expect(life_of(page, "south", "Knight")).to_have_text(["3", "2"])
    put_right(page, "Undo the mend")
    press(page, "Yes, take it back")
    expect(life_of(page, "south", "Ninja")).to_have_text("2")


def test_another_sheet_is_mended_only_once_it_is_confirmed(page, table):  # noqa: F811
    page.goto(table.page)
    version = table.now["version"]
    choose_photo(page, sample_photo("freehand"))
    page.locator("#mend-offer button").click(timeout=PATIENCE_MS)
    expect(page.locator("#editor svg image")).to_be_attached(timeout=PATIENCE_MS)
    press(page, "Done")
    shows(page, "#editor .trouble", "another sheet")
    press(page, "No, leave it")
    expect(page.locator("#editor")).to_be_hidden()
    assert table.now["version"] == version
