import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from rules.battle import IllegalSetup, Players, Reason, check_setup
from rules.battle.placing import Placement, check_placement, placement_at, stick_figure
from rules.battle.secret_placing import SecretPlacements, View
from rules.campaign import LedgerError
from rules.campaign.store import require_affordable
from rules.house import CLASSIC, PRESETS, Army
from rules.robot import Level, place_army, shop
from rules.sheet import A4, Side, fold
from tests.rules.robot.fields import odd_rules

EVERYTHING = PRESETS["everything"]
SOUTH = placement_at(CLASSIC, Side.SOUTH, [("knight", (0, 50))], [(40, 40)], (-50, 50))
NORTH = placement_at(CLASSIC, Side.NORTH, [("archer", (10, -60))])


@pytest.mark.parametrize("seed", range(30))
def test_the_store_accepts_whatever_it_buys(seed):
    chance = random.Random(seed)
    rules, points = odd_rules(chance), chance.choice([20, 33, 9999])
    army = shop(rules, points, chance.choice(list(Level)), seed)
    require_affordable(rules, army, Army(()), points)
    assert army.fort == rules.fort and rules.kind(army.soldiers[0]).fights


def test_it_spends_the_change_on_mines():
    army = shop(CLASSIC, 34, Level.NORMAL, 0)
    assert (len(army.soldiers), army.mines) == (6, 2)


def test_hard_shops_for_fighters_more_than_easy():
    def medics(level):
        return Counter(kind for seed in range(30) for kind in shop(CLASSIC, 30, level, seed).soldiers)[
            "medic"
        ]

    assert medics(Level.HARD) * 5 < medics(Level.EASY)


def test_too_few_points_are_explained():
    with pytest.raises(LedgerError, match="needs 5 points for a soldier who can fight; it has 4"):
        shop(CLASSIC, 4, Level.EASY, 0)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize(
    "sheet",
    [
        A4,
        ((-148, -40), (148, -40), (148, 40), (-148, 40)),
        ((-90, -150), (120, -130), (95, 160), (-115, 140)),
    ],
    ids=["a4", "strip", "askew"],
)
@pytest.mark.parametrize("army", [EVERYTHING.army, Army(("knight",) * 40, 40, True)], ids=["six", "forty"])
def test_it_places_just_the_army_legally(side, sheet, army):
    placement = place_army(EVERYTHING, sheet, side, army, Level.NORMAL, 3)
    assert check_placement(EVERYTHING, sheet, placement, army) == ()


def test_heads_do_not_overlap_and_differ_by_seed():
    placed = [place_army(CLASSIC, A4, Side.NORTH, CLASSIC.army, Level.EASY, seed) for seed in range(20)]
    for placement in placed:
        heads = [soldier.figure.head for soldier in placement.soldiers]
        assert min(math.dist(*pair) for pair in combinations(heads, 2)) > CLASSIC.coin_mm
    assert len(set(placed)) == 20


@pytest.mark.parametrize(
    ("sheet", "army", "words"),
    [
        (
            ((-50, -10), (50, -10), (50, 10), (-50, 10)),
            CLASSIC.army,
            "no room for a soldier; use larger paper",
        ),
        ((), CLASSIC.army, "needs its corners in order"),
        (A4, Army(("medic",)), "needs a soldier who can attack"),
        (A4, Army(("dragon",)), "no kind called"),
    ],
)
def test_an_impossible_army_is_explained(sheet, army, words):
    with pytest.raises(IllegalSetup, match=words):
        place_army(CLASSIC, sheet, Side.SOUTH, army, Level.HARD, 0)


def test_the_two_sides_figures_are_mirror_images():
    south, north = stick_figure("a", (10, 30)), stick_figure("b", (10, -30))
    assert tuple(map(fold, south.legs[0])) == north.legs[0]
    assert min(y for _, y in south.legs[0]) > 30


@pytest.mark.parametrize(
    ("soldiers", "reason"),
    [
        ([("knight", (0, -50))], Reason.WRONG_HALF),
        ([("knight", (0, 5))], Reason.ON_CREASE),
        ([("knight", (100, 50))], Reason.OFF_PAPER),
        ([("knight", (math.nan, 50))], Reason.MALFORMED),
        ([("medic", (0, 50))], Reason.CANNOT_FIGHT),
        ([("dragon", (0, 50))], Reason.UNKNOWN_KIND),
    ],
)
def test_one_half_is_checked_without_the_other(soldiers, reason):
    faults = check_placement(CLASSIC, A4, placement_at(CLASSIC, Side.SOUTH, soldiers))
    assert [fault.reason for fault in faults] == [reason]


def test_a_half_is_checked_against_the_army_due():
    assert check_placement(CLASSIC, A4, NORTH) == ()
    (fault,) = check_placement(CLASSIC, A4, NORTH, Army(("archer",), 1), Players(north="Ann"))
    assert fault.message == "Ann has drawn 0 mines and should have 1."


def test_nobody_else_sees_an_army_until_both_are_placed():
    placements = SecretPlacements().with_placement(Placement(Side.SOUTH)).with_placement(SOUTH)
    assert placements.seen_by(Side.SOUTH) == View((Side.SOUTH,), (SOUTH,))
    assert placements.seen_by(Side.NORTH) == placements.seen_by(None) == View((Side.SOUTH,), ())
    with pytest.raises(IllegalSetup, match="until both armies"):
        placements.setup(A4)
    placements = placements.with_placement(NORTH)
    assert placements.seen_by(None).placements == (SOUTH, NORTH)
    with pytest.raises(IllegalSetup, match="Both armies are placed"):
        placements.with_placement(SOUTH)


def test_halves_that_use_the_same_id_still_make_a_battle():
    clashing = replace(SOUTH, mines=(replace(SOUTH.mines[0], id="n1"),))
    setup = SecretPlacements((NORTH, clashing)).setup(A4)
    assert check_setup(setup, CLASSIC) == ()
    assert setup.mines[0].id == "n1"
