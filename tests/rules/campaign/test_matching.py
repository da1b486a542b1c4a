import pytest

from rules.campaign.matching import Candidate, Drawn, Match, is_same_sheet, match
from rules.sheet import Side

HEADS = ((-60, -50), (10, -90), (70, -30), (-40, 35), (20, 80), (75, 60))
TURNED = tuple((2 - x, -1 - y) for x, y in HEADS)


def halves(north, south):
    return {Side.NORTH: tuple(c.strip("?") for c in north), Side.SOUTH: tuple(c.strip("?") for c in south)}


@pytest.mark.parametrize(("places", "top"), [(HEADS, "Blue"), (TURNED, "Red"), (HEADS[1:], "Blue")])
def test_an_earlier_photo_tells_the_pair_and_the_halves(places, top):
    others = Candidate(("Gold", "Pink"), tuple((x + 25, y) for x, y in HEADS))
    found = match(Drawn((*places, (0, 20)), halves("", "")), [others, Candidate(("Red", "Blue"), HEADS)])
    assert found == Match(("Red", "Blue"), top, "photo")


BOUGHT = [
    Candidate(("Red", "Blue"), letters=halves("KKKN", "AAN")),
    Candidate(("Gold", "Pink"), letters=halves("BBBBB", "BBBBB")),
    Candidate(("Grey", "Teal"), letters=halves("KKMM", "NNNNNN")),
    Candidate(("Lime", "Plum"), letters=halves("KKMM", "NNNNNN")),
]


@pytest.mark.parametrize(
    ("north", "south", "expected"),
    [
        ("KK?N", "A?N", Match(("Red", "Blue"), "Blue", "armies")),
        ("ANN", "KKKN", Match(("Red", "Blue"), "Red", "armies")),
        ("BBBBB", "BB???", Match(("Gold", "Pink"), None, "armies")),
        ("KKMM", "NNNNNN", None),
        ("AAAAAAAA", "A", None),
    ],
)
def test_the_armies_tell_a_pair_only_if_no_other_fits(north, south, expected):
    assert match(Drawn((), halves(north, south)), BOUGHT) == expected


def test_beside_a_pair_with_unknown_armies_only_a_perfect_fit_counts():
    candidates = [*BOUGHT, Candidate(("Rose", "Sand"))]
    assert match(Drawn((), halves("ANN", "KKKN")), candidates) is None
    assert match(Drawn((), halves("AAN", "KKKN")), candidates).top == "Red"


def test_a_second_photo_of_a_sheet_is_known_either_way_round():
    sheet, turned, other = (Drawn(places, {}) for places in (HEADS, TURNED, (*HEADS[:3], (0, 9), (9, 99))))
    assert (is_same_sheet(sheet, turned), is_same_sheet(sheet, other)) == (True, False)
