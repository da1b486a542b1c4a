"""With a phone each, what touches both players needs the other seat's yes, or the teacher's."""

import json
import re
from dataclasses import asdict, replace

import pytest

from rules.battle import Setup, SoldierSetup
from rules.record import Record
from rules.sheet import A4, Figure
from tests.webapp.battles.table import Table
from tests.webapp.club import bought_battle, fight, points, start_campaign
from tests.webapp.play.paper import FULL_LIFE, Paper, read_without_pixels
from webapp.mending.draft import draft_from_stored
from webapp.play.errors import AwaitsAgreement
from webapp.play.saving import save_battle
from webapp.play.sender import SENDER, Party, Sender
from webapp.play.stored import StoredBattle
from webapp.storage import attachments
from webapp.storage.models import BattleRow

PIN = "2468"
# Where each Knight's X hits the other's head, and where it misses.
SOUTH_HIT, SOUTH_MISS, NORTH_HIT = (30, 70), (-70, 30), (-30, -70)


def sheet(*places):
    return json.dumps(places).encode()


def change_row(database, battle_id, **columns):
    with database.writing() as session:
        for name, value in columns.items():
            setattr(session.get(BattleRow, battle_id), name, value)


def set_pin(client):
    assert client.post("/api/settings/pin", json={"new_pin": PIN}).status_code == 200


@pytest.fixture
def laptop(app, client, database, monkeypatch):
    """Ann against Ben, a Knight each, as if started from a page. Ann is to play."""
    read_without_pixels(monkeypatch)
    with app.app_context():
        battle_id = Paper().id
    change_row(database, battle_id, options={"fair_play": True})
    return Table(client, battle_id)


@pytest.fixture
def ann(laptop, phone_client):
    return Table(phone_client("south", laptop.id), laptop.id)


@pytest.fixture
def ben(laptop, phone_client):
    return Table(phone_client("north", laptop.id), laptop.id)


def record_of(table):
    return table.client.get(f"{table.api}/record").json


def log_of(table):
    return [turn["text"] for turn in table.client.get(f"{table.api}/turns").json["turns"]]


def mend(table, edit):
    with table.client.application.app_context():
        things = edit(draft_from_stored(StoredBattle.load(table.id)).things)
    form = {"version": table.now["version"], "things": json.dumps([asdict(thing) for thing in things])}
    return table.client.post(f"{table.api}/mend", data=form)


def onto_the_head(things):
    return [replace(thing, at=SOUTH_HIT) if thing.what == "cross" else thing for thing in things]


def out_of_turn(table):
    assert table.upload(sheet(SOUTH_MISS, SOUTH_HIT)).json["question"]["topic"] == "passed"
    return table.post("answer", answer="passed")


HEAD = [{"piece": "north", "part": "head"}]
# What Ann tries after her miss, by the topic of the request.
FAVOURS = [
    ("time", lambda ann: ann.act("call_time")),
    ("draw", lambda ann: ann.act("agree_draw")),
    ("life", lambda ann: ann.act("set_life", piece="north", life=0)),
    ("life", lambda ann: ann.post("lives", lives={"north": 1, "south": 2})),
    ("overrule", lambda ann: ann.act("overrule", turn=1, hits=HEAD)),
    ("take_back", lambda ann: ann.act("take_back")),
    ("illegal", lambda ann: ann.act("strike", allow=True, by="south", hits=[])),
    ("mend", lambda ann: mend(ann, onto_the_head)),
    ("their_turn", out_of_turn),
]


@pytest.mark.parametrize(("topic", "attempt"), FAVOURS)
def test_it_waits_for_the_other_seat_who_may_refuse_or_agree(ann, ben, topic, attempt):
    ann.upload(sheet(SOUTH_MISS))
    before = record_of(ann)
    reply = attempt(ann)
    assert (reply.status_code, reply.json["outcome"]["status"]) == (202, "asked")
    assert (ben.now["request"]["by"], ben.now["request"]["topic"]) == ("south", topic)
    assert ann.post("request", answer="yes").status_code == 403
    assert ben.post("request", answer="no").json["request"]["refused"]
    assert ben.post("request", answer="yes").status_code == 409
    assert record_of(ann) == before

    attempt(ann)
    assert "Is that OK?" in ben.client.get(ben.page).text
    assert "Is that OK?" not in ann.client.get(ann.page).text
    assert ben.post("request", answer="yes").json["request"] is None
    assert log_of(ann)[-1].endswith("Ann asked, and Ben agreed.")
    assert "The players" not in " ".join(log_of(ann))


def test_a_seat_plays_its_own_turns_and_photographs_the_others(ann, ben):
    assert ann.upload(sheet(SOUTH_HIT)).status_code == 200
    assert ann.upload(sheet(SOUTH_HIT, NORTH_HIT)).status_code == 200
    assert ann.act("pass").status_code == 200
    assert ben.act("strike", by="north", hits=[]).status_code == 200
    assert ann.act("resign", side="north").status_code == 403
    assert ann.act("resign", side="south").json["result"] == "north"
    assert ann.client.post(f"{ann.api}/rematch").status_code == 201


def test_a_tapped_hit_and_an_undo_are_asked_for(ann, laptop):
    assert ann.act("strike", by="south", hits=HEAD).json["request"]["topic"] == "tapped_hit"
    laptop.post("lives", lives={"south": 1})
    assert ann.act("undo").json["request"]["topic"] == "undo"
    assert ann.lives == {"south": 1, "north": FULL_LIFE}


@pytest.mark.parametrize(("witnessed", "result"), [(True, "south"), (False, None)])
def test_a_winning_photo_stands_only_if_the_loser_took_part(ann, ben, laptop, witnessed, result):
    laptop.post("lives", lives={"north": 1})
    ann.upload(sheet(SOUTH_MISS))
    (ben if witnessed else ann).upload(sheet(SOUTH_MISS, NORTH_HIT))
    assert ann.upload(sheet(SOUTH_MISS, NORTH_HIT, SOUTH_HIT)).json["result"] == result
    if not witnessed:
        assert ben.post("request", answer="yes").json["result"] == "south"
        assert ben.client.get(ben.now["latest"][-1]["photo"]).status_code == 200


def test_a_request_lapses_with_its_photo_when_play_goes_on(ann, ben, laptop, database):
    laptop.post("lives", lives={"north": 1})
    with database.reading() as session:
        files = attachments.names(session, ann.id)
    seen = ann.upload(sheet(SOUTH_HIT)).json["version"]
    assert ann.act("pass").json["request"] is None
    assert ben.post("request", answer="yes", version=seen).status_code == 409
    assert ben.post("request", answer="yes").status_code == 409
    with database.reading() as session:
        assert attachments.names(session, ann.id) == files


def test_a_request_is_withdrawn_and_the_same_wish_from_both_is_agreement(ann, ben):
    ann.act("agree_draw")
    assert ann.post("request", answer="no").json["request"] is None
    ann.act("set_life", piece="north", life=1)
    assert ben.act("set_life", piece="south", life=1).status_code == 202
    ben.act("agree_draw")
    assert ben.act("agree_draw").status_code == 202
    assert ann.act("agree_draw").json["result"] == "draw"


def test_the_teacher_agrees_on_the_laptop_or_by_her_pin_on_the_phone(ann, laptop):
    set_pin(laptop.client)
    ann.act("set_life", piece="north", life=5)
    assert ann.post("request", answer="yes", pin="1111").status_code == 403
    ann.post("request", answer="yes", pin=PIN)
    ann.post("lives", lives={"north": 4}, pin=PIN)
    assert log_of(ann) == [
        "Ann sets the top Knight's life to 5. Ann asked, and the teacher agreed.",
        "The teacher sets the top Knight's life to 4.",
    ]
    ann.act("call_time")
    assert laptop.post("request", answer="yes").json["result"] == "south"


@pytest.mark.parametrize(("kinds", "life", "asks"), [(1, None, False), (2, None, True), (1, 3, True)])
def test_a_set_up_is_asked_for_unless_both_armies_are_right_and_fresh(
    app, laptop, database, kinds, life, asks
):
    change_row(database, laptop.id, record_json=None, state={}, status="setup")
    heads = [("north", (0, -70), life), *((f"s{n}", (50 * n, 70), None) for n in range(kinds))]
    setup = Setup(A4, tuple(SoldierSetup(Figure(name, at), "knight", left) for name, at, left in heads))
    with app.app_context():
        stored, token = StoredBattle.load(laptop.id), SENDER.set(Sender(Party.SOUTH))
        try:
            save_battle(replace(stored, record=Record.begin(setup, stored.row.rules)))
        except AwaitsAgreement:
            assert "Knight" in laptop.now["request"]["details"][0]
        finally:
            SENDER.reset(token)
    assert laptop.now["status"] == ("setup" if asks else "playing")


def test_a_programs_battle_and_a_phone_for_both_sides_answer_as_before(ann, laptop, phone_client, database):
    assert (
        Table(phone_client("battle", ann.id), ann.id).act("set_life", piece="north", life=2).status_code
        == 200
    )
    change_row(database, ann.id, options={})
    assert ann.act("call_time").json["result"] == "south"
    assert log_of(ann)[0] == "The players set the top Knight's life to 2."


def test_only_the_pages_start_battles_with_fair_play(client, database):
    campaign = start_campaign(client, ["A", "B", "C", "D"])
    client.post(f"{campaign}/battles", json={"south": "A", "north": "B"})
    client.post(f"{campaign.removeprefix('/api')}/battles", data={"south": "C", "north": "D"})
    client.post("/api/battles", json={"south": "E"})
    client.post("/api/battles", json={"south": "F"}, headers={"Foldwar-Page": "1"})
    with database.reading() as session:
        assert {row.south for row in session.query(BattleRow) if row.fair_play} == {"C", "F"}


@pytest.mark.parametrize("role", ["south", "battle"])
def test_in_a_club_nobody_earns_points_by_resigning_to_the_robot(client, database, phone_client, role):
    campaign = start_campaign(client)
    opened = client.post(f"{campaign}/robot", json={"player": "Red"}, headers={"Foldwar-Page": "1"})
    battle_id = fight(database, opened.json["id"], winner=None)
    red = Table(phone_client(role, battle_id), battle_id)
    for _ in range(2):
        assert red.act("resign", side="south").json["request"]["topic"] == "resign"
    assert "The teacher must agree" in red.post("request", answer="yes").json["error"]
    assert points(client, campaign) == [30, 30, 30]
    Table(client, battle_id).post("request", answer="yes")
    assert points(client, campaign) == [60, 30, 70]


def test_a_child_alone_with_the_robot_has_nobody_to_ask(client, database, phone_client):
    new = {"south": "Red", "robot": "easy"}
    first = fight(database, client.post("/api/battles", json=new, headers={"Foldwar-Page": "1"}).json["id"])
    battle_id = fight(database, client.post(f"/api/battles/{first}/shop").json["id"], winner=None)
    red = Table(phone_client("south", battle_id), battle_id)
    assert red.act("resign", side="south").json["result"] == "north"


def test_a_fresh_sheet_is_asked_for_and_its_photo_shown(client, database, phone_client):
    laptop = Table.start(client)
    laptop.show(0)
    change_row(database, laptop.id, options={"fair_play": True})
    green, blue = (Table(phone_client(side, laptop.id), laptop.id) for side in ("south", "north"))
    before, reply = record_of(green), green.upload(0, purpose="fresh_sheet")
    assert (reply.status_code, reply.json["request"]["topic"]) == (202, "fresh_sheet")
    assert (green.post("request", answer="yes").status_code, record_of(green)) == (403, before)
    picture = re.search(r'src="([^"]+)"\s+alt="The sheet, as it was', blue.client.get(blue.page).text)[1]
    assert blue.client.get(picture).status_code == 200
    assert blue.post("request", answer="yes").json["latest"][0]["do"] == "fresh_sheet"
    assert log_of(green)[-1].endswith("Green asked, and Blue agreed.")


class TestACampaignWithAPin:
    @pytest.fixture
    def campaign(self, client):
        set_pin(client)
        return start_campaign(client)

    def seats(self, phone_client, battle_id):
        return (Table(phone_client(side, battle_id), battle_id) for side in ("south", "north"))

    @pytest.mark.parametrize("by_rematch", [False, True])
    def test_a_rematch_spends_nothing_until_both_want_it(
        self, client, database, phone_client, campaign, by_rematch
    ):
        red, blue = self.seats(phone_client, fight(database, bought_battle(client, campaign)))
        before = points(client, campaign)
        for _ in range(2):
            assert red.client.post(f"{red.api}/rematch").status_code == 202
        assert red.client.post(f"{red.page}/rematch").location == red.page
        assert red.post("request", answer="yes").status_code == 403
        assert (points(client, campaign), red.now["next"]) == (before, None)
        _ = blue.client.post(f"{blue.api}/rematch") if by_rematch else blue.post("request", answer="yes")
        assert points(client, campaign) == [before[0] - 12, before[1] - 5]

    def test_a_win_by_hand_pays_once_agreed_and_history_marks_it(
        self, client, database, phone_client, campaign
    ):
        red, blue = self.seats(phone_client, fight(database, bought_battle(client, campaign), winner=None))
        before = points(client, campaign)
        red.post("lives", lives={each["id"]: 0 for each in red.now["soldiers"] if each["side"] == "north"})
        assert points(client, campaign) == before
        blue.post("request", answer="yes")
        assert points(client, campaign) == [before[0] + 40, before[1] + 30]
        assert client.get(f"{campaign}/history").json["results"][0]["by_hand"]

    def test_a_forgotten_child_is_in_no_request(self, client, database, phone_client):
        set_pin(client)
        campaign = start_campaign(client, ["Zebedee", "Blue"])
        battle_id = fight(database, bought_battle(client, campaign, "Zebedee"), winner=None)
        zebedee, blue = self.seats(phone_client, battle_id)
        assert "Zebedee" in " ".join(zebedee.act("call_time").json["request"]["details"])
        assert client.post(f"{campaign}/players/1/forget", json={"pin": PIN}).status_code == 201
        assert blue.now["request"] is None
        assert not [file for file in database.path.parent.glob("*.*") if b"Zebedee" in file.read_bytes()]

    def test_against_the_robot_only_the_teacher_can_agree(self, client, database, phone_client, campaign):
        battle_id = client.post(f"{campaign}/robot", json={"player": "Red"}).json["id"]
        red = Table(phone_client("south", fight(database, battle_id, winner=None)), battle_id)
        assert red.act("call_time").status_code == 202
        assert red.post("request", answer="yes").status_code == 403
        assert red.post("request", answer="yes", pin=PIN).json["result"]

    def test_resigning_pays_only_once_the_other_agrees(self, client, database, phone_client, campaign):
        red, blue = self.seats(phone_client, fight(database, bought_battle(client, campaign), winner=None))
        assert (red.act("resign", side="south").status_code, points(client, campaign)) == (202, [18, 25])
        assert blue.post("request", answer="yes").json["result"] == "north"
        assert points(client, campaign) == [48, 65]

    @pytest.mark.parametrize("do", ["resign", "agree_draw", "call_time"])
    def test_on_the_laptop_it_takes_the_pin_to_stop_against_the_robot(self, client, database, campaign, do):
        battle_id = client.post(f"{campaign}/robot", json={"player": "Red"}).json["id"]
        laptop = Table(client, fight(database, battle_id, winner=None))
        action = {"do": do} | ({"side": "south"} if do == "resign" else {})
        assert laptop.post("actions", action=action).status_code == 403
        assert laptop.post("actions", action=action, pin=PIN).json["result"]

    def test_the_rounds_sheet_has_a_code_for_each_seat(self, client, campaign):
        client.post(f"{campaign}/rounds")
        page = client.post(f"{campaign.removeprefix('/api')}/phones", follow_redirects=True).text
        assert [f"/join/{role}-" in page for role in ("south", "north", "battle")] == [True, True, False]

    def test_no_phone_can_lock_the_teacher_out(self, client, database, phone_client, link, campaign):
        battle_id = fight(database, bought_battle(client, campaign))
        child, teacher = (Table(phone_client(role, battle_id), battle_id) for role in ("north", "host"))
        tries = [child.post("actions", action={"do": "take_back"}, pin="0000") for _ in range(6)]
        assert [reply.status_code for reply in tries] == [403] * 5 + [429]
        others = [client.post("/api/battles").json["id"] for _ in range(12)]
        for scanned in (*others, battle_id):
            teacher.client.get(link("spectator", scanned))
        assert teacher.post("actions", action={"do": "take_back"}, pin=PIN).status_code == 200
        assert client.post(f"{campaign}/players/1/retire", json={"pin": PIN}).status_code == 201
