"""Plays a campaign that leaves a battle in each state that is stored, and saves a game of each side game.

It uses the JSON routes alone, so it can be run by any release.
"""

from tests.webapp.battles.table import Table, photos
from tests.webapp.club import buy, start_campaign
from tests.webapp.mending.menders import form, of
from tests.webapp.robot import sheets
from tests.webapp.screen.screen import Screen

DEMO_ARMY = ("knight", "ninja", "archer")
# Each battle is found again by the name of its first player, which says what state it is in.
NAMES = ("Under way", "Set-up question", "Turn question", "Mended", "Fresh sheet", "Robot's foe", "On screen")
SIDE_GAME_STEPS = 4


def play(client):
    """The campaign's path, and the photos that its battles on paper take next, by file name."""
    campaign = start_campaign(client, (*NAMES, *(f"{name} 2" for name in NAMES)), rules="sudden-death")

    def open_battle(name, **more):
        new = {"south": name, "north": f"{name} 2", **more}
        battle_id = client.post(f"{campaign}/battles", json=new).json["id"]
        for side in ("south", "north"):
            assert buy(client, battle_id, side, *DEMO_ARMY).status_code == 200
        return Screen(client, battle_id)

    def set_up(name):
        table = open_battle(name)
        assert table.show(0)["status"] == "playing"
        return table

    set_up("Under way").show(1)
    assert open_battle("Set-up question").upload(0).json["question"]
    _ask_about_a_turn(set_up("Turn question"))
    _mend_a_life(set_up("Mended"))
    carried = set_up("Fresh sheet")
    carried.answer_all(carried.upload(0, purpose="fresh_sheet"))
    _fight_the_robot(client, campaign)
    assert open_battle("On screen", screen=True).place("south").status_code == 200
    _save_side_games(client)
    return campaign, {"turn-1.jpg": photos()[1], "turn-2.jpg": photos()[2], "robot-2.jpg": sheets.photos()[2]}


def _ask_about_a_turn(table):
    """The mark in the photo is that of a soldier who is dead, like all his side but the Archer."""
    for kind in ("knight", "ninja"):
        table.act("set_life", piece=table.soldier("south", kind)["id"], life=0)
    assert table.upload(1).json["question"]


def _mend_a_life(table):
    sketch = table.client.post(f"{table.api}/sketch").json
    knight = next(own for own in of("soldier", sketch) if own["kind"] == "knight" and own["at"][1] > 0)
    knight["life"], knight["at"][0] = 1, knight["at"][0] + 1
    mending = form(version=sketch["version"], things=sketch["things"])
    assert table.client.post(f"{table.api}/mend", data=mending).json["outcome"]["status"] == "mended"


def _fight_the_robot(client, campaign):
    battle_id = client.post(f"{campaign}/robot", json={"player": "Robot's foe", "level": "easy"}).json["id"]
    buy(client, battle_id, "south", "knight", "knight")
    table = Table(client, battle_id)
    table.show(sheets.photos()[0], half="bottom")
    assert table.show(sheets.photos()[1])["latest"][-1]["robot_says"]


def _save_side_games(client):
    for game in client.get("/api/side").json["shelf"]:
        started = client.post("/api/side/games", json={"game": game["game"], "seed": 1})
        for _ in range(SIDE_GAME_STEPS):
            assert take_a_step(client, started.location).status_code == 200


def take_a_step(client, address):
    """Plays the first action of a side game that needs no values."""
    view = client.get(address).json
    plain = (own for own in view["actions"] if all(field["default"] is not None for field in own["fields"]))
    return client.post(
        f"{address}/actions", json={"version": view["version"], "action": next(plain)["action"]}
    )
