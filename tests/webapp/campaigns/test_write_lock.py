"""The rest of the club can write while a request thinks, and what they write is not overlooked."""

from zipfile import ZipFile

import pytest

from tests.webapp.battles.table import Table, photos
from tests.webapp.campaigns.exports import exported, imported
from tests.webapp.club import add_sheet, bought_battle, fight, start_campaign, whole_term
from webapp.campaigns import pile_matching, rounds
from webapp.play import erasing

PLAYERS = ("Red", "Blue", "Gold", "Green")


@pytest.fixture
def during(monkeypatch, database):
    """`during(owner, name, meanwhile)` runs `meanwhile` at the first call, and checks the lock at each."""

    def watch(owner, name, meanwhile=None):
        work, calls = getattr(owner, name), []

        def watched(*arguments, **options):
            assert not database._one_writer.locked()
            calls.append(arguments)
            if meanwhile and len(calls) == 1:
                meanwhile()
            return work(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return calls

    return watch


def test_a_child_who_retires_while_a_round_is_paired_is_left_out(app, client, during):
    campaign = start_campaign(client, PLAYERS)
    during(rounds, "next_round", lambda: app.test_client().post(f"{campaign}/players/1/retire"))
    drawn = client.post(f"{campaign}/rounds").json["round"]
    assert {*drawn["pairs"][0]["players"], drawn["bye"]} == {"Blue", "Gold", "Green"}


def test_two_taps_at_once_draw_one_round(app, client, during):
    campaign = start_campaign(client, PLAYERS)
    during(rounds, "next_round", lambda: app.test_client().post(f"{campaign}/rounds", json={"number": 1}))
    assert client.post(f"{campaign}/rounds", json={"number": 1}).status_code == 409
    assert client.get(campaign).json["round"]["number"] == 1


def test_a_child_who_is_renamed_while_a_sheet_is_matched_gets_it_by_the_new_name(app, client, during):
    campaign = start_campaign(client, rules="starter")
    for player in ("Red", "Blue"):
        client.post(
            f"{campaign}/purchases", json={"player": player, "soldiers": ["knight", "ninja", "archer"]}
        )
    rename = f"{campaign}/players/1/rename"
    during(pile_matching, "match", lambda: app.test_client().post(rename, json={"name": "Rose"}))
    (sheet,) = add_sheet(client, campaign, photos()[-1]).json["sheets"]
    assert (sheet["matched_by"], sheet["players"]) == ("armies", ["Rose", "Blue"])


def test_an_import_is_unzipped_before_its_write(client, database, during):
    content = exported(client, whole_term(client, database))
    opened = during(ZipFile, "open")
    assert imported(client, content).status_code == 201
    assert any(member.filename.endswith(".jpg") for _, member in opened)


@pytest.mark.parametrize(("route", "body"), [("rename", {"name": "Rose"}), ("forget", {})])
def test_a_players_battles_are_reworded_before_the_write(client, database, during, route, body):
    campaign = whole_term(client, database)
    replayed = during(erasing, "read_record")
    assert client.post(f"{campaign}/players/1/{route}", json=body).status_code == 201
    assert len(replayed) == 2


def test_a_turn_that_is_played_during_a_rename_is_kept(app, client, database, monkeypatch):
    campaign = start_campaign(client)
    table = Table(app.test_client(), fight(database, bought_battle(client, campaign), winner=None))
    turns, renamed = table.now["turns"], erasing.renamed

    def with_a_turn_meanwhile(*arguments):
        monkeypatch.setattr(erasing, "renamed", renamed)
        table.act("pass", side=table.now["to_play"])
        return renamed(*arguments)

    monkeypatch.setattr(erasing, "renamed", with_a_turn_meanwhile)
    client.post(f"{campaign}/players/1/rename", json={"name": "Rose"})
    assert (table.now["turns"], table.now["players"]["south"]) == (turns + 1, "Rose")
