import pytest

from rules.campaign.matching import Candidate, Drawn, Match, Places, is_same_sheet, match
from rules.sheet import Side

HEADS = ((-60, -50), (10, -90), (70, -30), (-40, 35), (20, 80), (75, 60))
TURNED = tuple((2 - x, -1 - y) for x, y in HEADS)


def halves(north, south):
    return {Side.NORTH: tuple(c.strip("?") for c in north), Side.SOUTH: tuple(c.strip("?") for c in south)}


def sheet(north, south):
    """A capital is a standing soldier, a small letter one who is crossed out, and "?" cannot be read."""
    standing = halves(*(filter(str.isupper, half) for half in (north, south)))
    gone = halves(*([c.upper() for c in half if not c.isupper()] for half in (north, south)))
    return Drawn(Places(), standing, gone)


@pytest.mark.parametrize(("places", "top"), [(HEADS, "Blue"), (TURNED, "Red"), (HEADS[1:], "Blue")])
def test_an_earlier_photo_tells_the_pair_and_the_halves(places, top):
    others = Candidate(("Gold", "Pink"), Places(tuple((x + 25, y) for x, y in HEADS)))
    drawn = Drawn(Places(places, crosses=others.places.heads))
    found = match(drawn, [others, Candidate(("Red", "Blue"), Places(HEADS))])
    assert found == Match(("Red", "Blue"), top, "photo")


BOUGHT = [
    Candidate(("Red", "Blue"), armies=halves("KKKN", "AAN")),
    Candidate(("Gold", "Pink"), armies=halves("BBBBB", "BBBBB")),
    Candidate(("Grey", "Teal"), armies=halves("KKMM", "NNNNNN")),
    Candidate(("Lime", "Plum"), armies=halves("KKMM", "NNNNNN")),
]


@pytest.mark.parametrize(
    ("north", "south", "expected"),
    [
        ("KK?N", "A?N", Match(("Red", "Blue"), "Blue", "armies")),
        ("ANN", "KKKN", Match(("Red", "Blue"), "Red", "armies")),
        ("KNkkkk", "a", Match(("Red", "Blue"), "Blue", "armies")),
        ("BBBBB", "BB???", Match(("Gold", "Pink"), None, "armies")),
        ("KKMM", "NNNNNN", None),
        ("AAAAAAAA", "A", None),
    ],
)
def test_the_armies_tell_a_pair_only_if_no_other_fits(north, south, expected):
    assert match(sheet(north, south), BOUGHT) == expected


def test_beside_a_pair_with_unknown_armies_only_a_close_fit_counts():
    candidates = [*BOUGHT, Candidate(("Rose", "Sand"))]
    assert match(sheet("ANN", "KKKN"), candidates) is None
    assert match(sheet("AAN", "KKKN"), candidates).top == "Red"


def test_a_second_photo_of_a_sheet_is_known_either_way_round():
    first, turned, other = map(Places, (HEADS, TURNED, (*HEADS[:3], (0, 9), (9, 99))))
    assert (is_same_sheet(first, turned), is_same_sheet(first, other)) == (True, False)
