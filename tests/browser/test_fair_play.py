"""Two seats' phones, of which neither can gain a point or a win alone."""

from playwright.sync_api import expect

from tests.browser.battling import PHONE, press, put_right, shows
from tests.browser.one_screen import assert_fits_one_screen
from tests.webapp.club import bought_battle, fight, points, start_campaign
from webapp.storage.models import BattleRow

PIN = "2468"


def test_neither_seat_gains_a_point_or_a_win_alone(app, database, phone):
    laptop = app.test_client()
    campaign = start_campaign(laptop, ["Ann", "Ben"])
    battle_id = fight(database, bought_battle(laptop, campaign, "Ann", "Ben"), winner=None)
    laptop.post("/api/settings/pin", json={"new_pin": PIN})
    ann, ben = phone("south", battle_id), phone("north", battle_id)
    for seat in (ann, ben):
        seat.set_viewport_size(PHONE["viewport"])
    before = points(laptop, campaign)

    put_right(ann, "Set a life")
    for life in ann.locator("#lives fieldset.north input").all():
        life.fill("0")
    press(ann, "Save the lives")
    shows(ann, ".request", "Waiting for Ben")
    shows(ben, ".request", "Ann wins")
    assert_fits_one_screen(ben, [".request h2", ".request .button"])
    press(ben, "No")
    shows(ann, "#refusal", "The answer is no")

    press(ben, "More", "Time's up", "Yes, count the lives")
    shows(ann, ".request", "Ben says that time is up")
    ben.get_by_role("button", name="The teacher is here").tap()
    ben.locator("#teacher [name=pin]").fill("1111")
    press(ben, "Allow the change")
    shows(ben, "#notices", "not the teacher's PIN")
    assert (points(laptop, campaign), laptop.get(f"/api/battles/{battle_id}").json["result"]) == (
        before,
        None,
    )
    press(ann, "Yes, OK")
    shows(ben, "#news", "Ben asked, and Ann agreed")
    paid = points(laptop, campaign)
    assert sum(paid) > sum(before)

    ann.get_by_role("button", name="Rematch").tap()
    shows(ben, ".request", "Ann wants a rematch")
    assert points(laptop, campaign) == paid
    ben.get_by_role("button", name="Yes, OK").tap()
    for seat in (ann, ben):
        expect(seat.locator("#battle")).to_have_attribute("data-status", "setup")
    assert points(laptop, campaign) == [paid[0] - 12, paid[1] - 5]


def test_a_battle_from_the_home_page_has_fair_play(page, database):
    page.goto("/")
    page.locator("#first-battle").click()
    page.wait_for_url("**/battles/*")
    with database.reading() as session:
        assert session.query(BattleRow).one().fair_play
