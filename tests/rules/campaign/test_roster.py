import pytest

from rules.campaign import LedgerError
from rules.campaign.roster import parse_roster


def read_roster(text):
    return parse_roster(text).names()


@pytest.mark.parametrize(
    "text",
    [
        "Red Fox\nBlé Jay",
        "\ufeff  Red   Fox \r\n\r\nBle\u0301\u00a0Jay\r\n",
        "Red Fox, Blé Jay",
        "Red Fox;Blé Jay;",
        "Red Fox,\nBlé Jay,",
        "1. Red Fox\n2) Blé Jay",
        "Tuesday club:\n- Red Fox\n\u2022\tBlé Jay",
        "Red\tFox\nBlé\tJay",
        "1\tRed Fox\tred@example.org\n2\tBlé Jay\tjay@example.org",
        'Name\n"Red Fox"\n"Blé Jay"',
        "Club list\n\nClass;Pupil name;Year\n4B;Red Fox;4\n;;\n5A;Blé Jay;5",
        '```csv\nName,Age\n"Red\nFox",9\nBlé Jay,10\nTotal,19\n```',
        "| Player | Class |\n| --- | :-- |\n| Red Fox | 4B |\n| Blé Jay | 5A |",
        "First Name,Surname,Class\nRed,Fox,4B\nBlé,Jay,5A",
        "Child\tClass\nRed Fox\t4B\nBlé Jay\tOwls",
        "Name of pupil\tYear\nRed Fox\t4\nBlé Jay\t5",
        "Members\nRed Fox\nBlé Jay",
        "Timestamp\tYour name\n3/5/2026 9:14\tRed Fox\n3/5/2026 9:20\tBlé Jay",
        "Preferred name\tSurname\tForm\nRed\tFox\t4B\nBlé\tJay\t5A",
        "Name;Vorname;Klasse\nFox;Red;4b\nJay;Blé;5a",
        "Name\tFirst name\tLast name\nRed Fox\tRed\tFox\nBlé Jay\tBlé\tJay",
        "Name\tFirst name\nRed Fox\tRed\nBlé Jay\tBlé",
        "Student\tStudent Name\n1041\tRed Fox\n1042\tBlé Jay",
        "Player,Name,Wins\n1,Red Fox,0\n2,Blé Jay,3",
        "Child's name,Parent's name\nRed Fox,Grey Fox\nBlé Jay,Old Jay",
        "Knight of the realm\tClass\nRed Fox\t4B\nBlé Jay\t5A",
        "Red Fox\t4B\nBlé Jay\tYear 5",
        "Players: Red Fox and Blé Jay.",
        'Name,Class\n"Red Fox,4B\nBlé Jay,5A',
        '"Red Fox\n"Blé Jay',
    ],
)
def test_the_same_two_players_however_they_were_pasted(text):
    assert read_roster(text) == ["Red Fox", "Blé Jay"]


@pytest.mark.parametrize(
    "names", [["Fox, Red", "Jay, Blue"], ["Player 1", "Player 2"], ["1", "2"], ["赤", "أزرق"], []]
)
def test_a_line_is_one_player(names):
    assert read_roster("\n".join(names)) == names


def test_columns_without_a_heading_are_not_guessed_at():
    with pytest.raises(LedgerError, match='Which is the name in "Red, Blue, Green"'):
        read_roster("Red, Blue, Green\nPink, Grey")


def test_a_sentence_of_names():
    for text in ("Players: Ann, Ben, Cara and Dev", "Ann, Ben, Cara, and Dev", "Ann; Ben; Cara & Dev"):
        assert read_roster(text) == ["Ann", "Ben", "Cara", "Dev"]


@pytest.mark.parametrize(
    "text", ["Ann\tOwls\nBen\tOwls\nCara\tBats\nDev\tBats", "Mum\tKin\tClass\nAnn\tBen\t4B"]
)
def test_it_asks_where_a_column_may_or_may_not_be_the_name(text):
    assert parse_roster(text).columns == ()


def test_a_name_that_could_be_a_heading_drops_nobody():
    assert read_roster("Red\tFox\nBlue\tHouse\nGold\tJay") == ["Red Fox", "Blue House", "Gold Jay"]
    assert read_roster("Red, Kid, Gold") == ["Red", "Kid", "Gold"]


def test_the_columns_and_the_heading_can_be_chosen():
    text = "Wer\tHaus\tSippe\nRed\tOwls\tFox\nBlé\tBats\tJay"
    assert parse_roster(text, [0, 2], heading=True).names() == ["Red Fox", "Blé Jay"]
    assert parse_roster("Kid\nRed", heading=False).names() == ["Kid", "Red"]
    with pytest.raises(LedgerError, match="no such column"):
        parse_roster(text, [3])


def test_a_line_that_no_roster_has_is_refused_unread():
    with pytest.raises(LedgerError, match="not a roster"):
        read_roster("Red\n" + "a@" * 24_000 + " b")
