"""The rules' section "A turn"."""

import pytest

from rules.battle import Attack, Heal, Limbs, Move, Pass, Resign, Shoot, Throw, check, mark_of, play
from rules.sheet import Mine, Side
from tests.rules.battle.drawing import (
    AT_HEAD,
    AT_NOTHING,
    after,
    battle_of,
    duel,
    head,
    lives,
    refused,
    stick,
)

FAR_KNIGHT = head("n9", "knight", -90, -120)
EAST = Shoot("s1", (1, 50))


def archer_and(*others):
    """Shooting east, his dashes lie from x = 0 to 25.4, 50.8 to 76.2, and 101.6 to the edge."""
    return battle_of(head("s1", "archer", 0, 50), FAR_KNIGHT, *others)


def medic_and(*others, life=None):
    return battle_of(head("s1", "medic", 0, 50, life=life), head("s9", "knight", 0, 120), FAR_KNIGHT, *others)


def test_players_alternate():
    battle = after(duel(), AT_NOTHING)
    assert refused(battle, AT_HEAD).message == "It is the top player's turn."
    assert after(battle, Pass()).to_play is Side.SOUTH


def test_in_a_first_battle_whoever_marks_first_starts():
    battle = duel(first=None)
    assert after(battle, AT_HEAD).to_play is Side.NORTH
    assert after(battle, Attack("n1", (0, -50))).to_play is Side.SOUTH
    assert refused(battle, Pass()).reason == "who_starts"
    assert after(battle, Pass(Side.NORTH)).to_play is Side.SOUTH


@pytest.mark.parametrize(("kind", "reach"), [("knight", 76.2), ("ninja", 76.2), ("barbarian", 50.8)])
def test_reach_runs_from_the_centre_of_the_head_with_3_mm_of_slack(kind, reach):
    assert check(duel(kind), Attack("s1", (reach + 3, 50))) is None
    assert refused(duel(kind), Attack("s1", (reach + 3.1, 50))).reason == "too_far"


def test_a_refusal_says_what_would_be_allowed():
    assert refused(duel(), Attack("s1", (104, 50))).message == "That is 4.1 in away; a Knight reaches 3 in."


@pytest.mark.parametrize("spot", [(0, -5), (0, 0)])
def test_an_x_goes_on_your_own_half(spot):
    assert refused(duel(), Attack("s1", spot)).reason == "wrong_half"


@pytest.mark.parametrize(("x", "life"), [(12.0, 4), (12.1, 5)])
def test_an_x_strikes_the_mirrored_spot_as_a_disc_of_radius_2_and_a_half_mm(x, life):
    assert lives(after(duel(), Attack("s1", (x, 50))))["n1"] == life


def test_the_crossing_point_must_be_on_the_paper():
    battle = battle_of(head("s1", "knight", 90, 50), FAR_KNIGHT)
    assert check(battle, Attack("s1", (107.9, 50))) is None
    assert refused(battle, Attack("s1", (108.1, 50))).reason == "off_paper"


@pytest.mark.parametrize(
    ("kind", "action"),
    [("archer", AT_HEAD), ("knight", EAST), ("knight", Throw("s1", (9, 9))), ("ninja", Heal("s1", "s1"))],
)
def test_each_kind_has_its_one_action(kind, action):
    assert refused(duel(kind), action).reason == "wrong_kind"


@pytest.mark.parametrize("kind", ["bomber", "medic"])
def test_neither_the_bomber_nor_the_medic_attacks(kind):
    battle = battle_of(head("s1", kind, 0, 50), head("s2", "knight", 0, 90), FAR_KNIGHT)
    assert refused(battle, AT_HEAD).reason == "wrong_kind"


def test_an_arrow_starts_with_a_dash_and_runs_an_inch_on_and_an_inch_off_to_the_edge():
    spans = [x for dash in mark_of(archer_and(), EAST).dashes for x, _ in dash]
    assert spans == pytest.approx([0, 25.4, 50.8, 76.2, 101.6, 108])


def test_an_arrow_stops_at_the_crease():
    assert mark_of(archer_and(), Shoot("s1", (0, -100))).dashes == (((0, 50), (0, 24.6)),)


def test_the_dashes_strike_the_gaps_do_not_and_the_arrow_goes_through_everything():
    battle = archer_and(*(head(f"n{n}", "knight", x, -50) for n, x in enumerate((12, 38, 63), 1)))
    assert lives(after(battle, EAST)) == {"s1": 3, "n9": 5, "n1": 4, "n2": 5, "n3": 4}


@pytest.mark.parametrize(("y", "life"), [(-60.0, 4), (-60.1, 5)])
def test_a_dash_has_a_radius_of_half_a_millimetre(y, life):
    assert lives(after(archer_and(head("n1", "knight", 60, y)), EAST))["n1"] == life


def test_your_own_soldiers_under_the_dashes_are_hit_but_never_the_archer():
    assert lives(after(archer_and(head("s2", "knight", 60, 50)), EAST)) == {"s1": 3, "n9": 5, "s2": 4}


def test_dashes_count_as_inked_with_a_warning_if_one_is_too_long():
    played = play(archer_and(head("n1", "knight", 38, -50)), Shoot("s1", dashes=(((0, 50), (40, 50)),)))
    assert lives(played.battle)["n1"] == 4
    assert played.sentences[1] == "Careful: a dash is 1.6 in long, and should be 1 in; it counts as drawn."


def test_crooked_dashes_count_as_inked_with_a_warning():
    crooked = (((0, 50), (25, 50)), ((50, 65), (75, 65)), ((100, 50), (108, 50)))
    played = play(archer_and(head("n1", "knight", 60, -70)), Shoot("s1", dashes=crooked))
    assert lives(played.battle)["n1"] == 4
    assert played.sentences[1] == "Careful: a dash is 0.6 in out of line; it counts as drawn."


def test_a_slightly_unsteady_hand_gets_no_warning():
    dashes = (((0, 50), (30, 51)), ((50, 48), (80, 50)))
    assert play(archer_and(), Shoot("s1", dashes=dashes)).sentences == ("The bottom Archer misses.",)


@pytest.mark.parametrize("shot", [Shoot("s1"), Shoot("s1", (0, 50)), Shoot("s1", dashes=((),))])
def test_a_shot_needs_a_direction(shot):
    assert refused(archer_and(), shot).reason == "no_direction"


@pytest.mark.parametrize(("kind", "move"), [("knight", 25.4), ("ninja", 50.8), ("archer", 25.4)])
def test_a_move_takes_the_head_up_to_the_kinds_distance_with_3_mm_of_slack(kind, move):
    assert after(duel(kind), Move("s1", (move + 3, 50))).soldier("s1").figure.head == (move + 3, 50)
    assert refused(duel(kind), Move("s1", (move + 3.1, 50))).reason == "too_far"


def test_after_a_move_no_part_may_touch_the_crease():
    legs_up = Limbs(legs=(((0, 20), (0, -1)),))
    assert refused(duel(), Move("s1", (0, 30), legs_up)).reason == "on_crease"
    assert refused(duel("ninja"), Move("s1", (0, 9))).reason == "on_crease"


def test_after_a_move_the_whole_head_is_on_the_paper_though_limbs_need_not_be():
    battle = battle_of(stick("s1", "knight", 90, 100), FAR_KNIGHT)
    assert check(battle, Move("s1", (98, 120))) is None
    assert refused(battle, Move("s1", (99, 120))).reason == "off_paper"


def test_figures_may_overlap():
    assert check(archer_and(head("s2", "knight", 20, 50)), Move("s1", (20, 50))) is None


@pytest.mark.parametrize("drawing", [None, Limbs()])
def test_without_a_new_drawing_the_old_figure_is_shifted(drawing):
    moved = after(duel(), Move("s1", (10, 60), drawing))
    assert moved.soldier("s1").figure == stick("s1", "knight", 10, 60).figure


def test_a_new_drawing_replaces_the_old_figure():
    body = (((10, 70), (30, 70)),)
    figure = after(duel(), Move("s1", (10, 60), Limbs(body, radius_mm=8))).soldier("s1").figure
    assert (figure.body, figure.legs, figure.radius_mm) == (body, (), 8)


def test_a_medic_gives_one_life_to_a_soldier_whose_heads_centre_is_in_reach():
    battle = medic_and(head("s2", "knight", 79, 50, life=1), head("s3", "knight", -80, 50, life=1))
    assert lives(after(battle, Heal("s1", "s2")))["s2"] == 2
    assert refused(battle, Heal("s1", "s3")).reason == "too_far"


@pytest.mark.parametrize(
    "patient",
    [head("p", "knight", 0, 80, life=0), head("p", "knight", 0, 80), head("p", "knight", 0, -20, life=1)],
)
def test_the_patient_is_living_wounded_and_of_your_side(patient):
    assert refused(medic_and(patient), Heal("s1", "p")).reason == "bad_target"


def test_a_medic_may_heal_himself():
    assert play(medic_and(life=1), Heal("s1", "s1")).sentences == (
        "The bottom Medic heals himself: he has 2 life.",
    )


def test_not_the_same_patient_twice_running_and_only_healing_someone_else_clears_it():
    heal = Heal("s1", "s2")
    battle = after(
        medic_and(head("s2", "knight", 40, 50, life=1), life=1), heal, Pass(), Move("s1", (5, 50)), Pass()
    )
    assert refused(battle, heal).reason == "healed_twice"
    assert lives(after(battle, Heal("s1", "s1"), Pass(), heal))["s2"] == 3


def test_a_bomber_throws_a_penny_sized_mine_of_which_only_the_centre_must_be_in_reach_and_on_his_half():
    battle = battle_of(head("s1", "bomber", 50, 50), head("s2", "knight", 0, 90), FAR_KNIGHT)
    assert after(battle, Throw("s1", (107, 1))).mines == (Mine("thrown-1", (107, 1), 9.525),)
    spots = ((-30, 50), (50, -1), (109, 50))
    assert [refused(battle, Throw("s1", at)).reason for at in spots] == ["too_far", "wrong_half", "off_paper"]


def test_resigning_ends_the_battle_at_once_and_is_not_one_of_a_hurt_arms_turns():
    battle = after(battle_of(head("s1", "knight", 0, 50, arm_turns=2), FAR_KNIGHT), Resign())
    assert (battle.result, battle.soldier("s1").arm_turns) == ("north", 2)


def test_a_player_need_not_wait_for_a_turn_to_resign():
    assert play(duel(), Resign(Side.NORTH)).sentences == ("The bottom player wins: the top player resigns.",)


def test_after_a_refusal_the_same_player_goes_again():
    battle = duel()
    assert (
        refused(battle, Attack("s7", (0, 50))).message
        == 'There is no soldier called "s7"; choose from s1, n1.'
    )
    assert lives(after(battle, AT_HEAD))["n1"] == 4


def test_any_turn_after_the_end_is_refused():
    assert refused(after(duel(), Resign()), Pass()).reason == "over"
