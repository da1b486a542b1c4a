import pytest

from rules.campaign import LedgerError
from rules.campaign.roster import read_roster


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
