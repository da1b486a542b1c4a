import pytest

from rules.battle import Attack, SoldierSetup
from rules.record import read_record, write_record
from rules.referee.paperwork import paperwork
from rules.referee.turns import referee
from rules.sheet import Fort, Mine
from tests.rules.referee.table import arrow, asked, assumed, battle, cross, done, figure, mine, seen, soldier

ON_THE_TOP_KNIGHT, ON_THE_BOTTOM_KNIGHT = cross(-40, 60), cross(-50, -50)
TOO_FAR = cross(50, 80)
WHOLE_ARROW = arrow("sa", ((60, 60), (56, 85)), ((52, 110), (48, 135)))


def test_an_x_is_an_attack_by_the_nearest_who_could():
    outcome = referee(battle(SoldierSetup(figure("sn", 0, 60), "ninja")), seen(ON_THE_TOP_KNIGHT))
    assert done(outcome) == [("attack", "sk")]
    assert outcome.turns[0].ruling.sure
    assert list(paperwork(battle().battle, referee(battle(), seen(ON_THE_TOP_KNIGHT)).record.battle)) == [
        "Write 4 beside the top Knight."
    ]


def test_whoever_marks_first_starts():
    assert done(referee(battle(first=None), seen(ON_THE_BOTTOM_KNIGHT))) == [("attack", "nk")]


def test_a_close_call_is_ruled_and_flagged_not_asked():
    outcome = referee(battle(), seen(cross(-27.8, 60)))
    assert (outcome.turns[0].ruling.doubt, outcome.asked) == ("close", ())


def test_who_attacked_is_asked_only_where_it_matters():
    record = battle(SoldierSetup(figure("sb", 0, 60), "barbarian"))
    assert done(referee(record, seen(cross(-20, 20)))) == [("attack", "sk")]
    assert asked(referee(record, seen(ON_THE_TOP_KNIGHT)), "attacker") == ["sk", "sb"]
    assert referee(record, seen(ON_THE_TOP_KNIGHT), ["sb"]).record.battle.soldier("nk").life == 3


def test_a_mine_makes_it_matter_who_attacked():
    record = battle(SoldierSetup(figure("sn", 0, 60), "ninja"), mines=(Mine("m", (-10, -25)),))
    assert asked(referee(record, seen(cross(-10, 25))), "attacker") == ["sn", "sk"]


def test_an_arrow_counts_as_inked():
    outcome = referee(battle(), seen(WHOLE_ARROW))
    assert done(outcome) == [("shoot", "sa")]
    assert outcome.record.battle.soldier("na").life == 2


def test_a_short_arrow_is_still_being_drawn():
    outcome = referee(battle(), seen(arrow("sa", ((60, 60), (56, 85)))))
    assert (outcome.status, outcome.keeps_photo, outcome.record.entries) == ("still_drawing", False, ())
    assert "2.5 in short" in outcome.messages[0]


def test_a_short_arrow_does_not_block_a_battle_that_has_gone_on():
    change = seen(arrow("sa", ((60, 60), (56, 85))), ON_THE_BOTTOM_KNIGHT)
    assert done(assumed(battle(), change)) == [("shoot", "sa"), ("attack", "nk")]


def test_nothing_new_changes_nothing():
    outcome = referee(battle(), seen(cross(0, 40, confidence=0.1), lives={"sk": 4}))
    assert (outcome.status, outcome.record.entries) == ("nothing_new", ())


@pytest.mark.parametrize("how", ["struck", "erased"])
def test_a_new_figure_and_a_struck_out_one_are_a_move(how):
    change = seen(cross(-26, 50), drawn=[soldier("new", -26, 50)], **{how: {"sk": 1.0}})
    outcome = referee(battle(), change)
    assert done(outcome) == [("move", "sk")]
    assert outcome.record.battle.soldier("sk").figure == figure("sk", -26, 50)


def test_a_lone_mark_in_range_of_a_struck_out_soldier_is_his_move():
    assert done(referee(battle(), seen(cross(-26, 50), struck={"sk": 1.0}))) == [("move", "sk")]


def test_a_soldier_erased_and_not_redrawn_is_still_being_drawn():
    assert referee(battle(), seen(erased={"sk": 1.0})).status == "still_drawing"


def test_a_new_figure_with_nobody_struck_out_asks_who_moved():
    assert asked(referee(battle(), seen(drawn=[soldier("new", -26, 50)])), "mover") == ["sk", "sa", "nobody"]
    assert asked(referee(battle(), seen(drawn=[soldier("new", 0, 100, None)])), "mover")[0] == "nobody"


def test_a_move_that_ends_on_the_fort_asks_base():
    record = battle(forts=(Fort("f", ((-20, 30), (20, 30), (20, 60), (-20, 60))),), sk=2)
    change = seen(drawn=[soldier("new", -26, 50)], struck={"sk": 1.0})
    assert asked(referee(record, change), "base") == ["yes", "no"]
    assert referee(record, change, ["yes"]).record.battle.soldier("sk").life == 4


def test_a_new_mine_is_a_throw():
    record = battle(SoldierSetup(figure("sb", 0, 60), "bomber"))
    assert done(referee(record, seen(drawn=[mine("new", 10, 20)]))) == [("throw", "sb")]


def test_a_crossed_out_casualty_is_no_turn():
    record = battle(nk=1).add(Attack("sk", (-40, 60)))
    assert referee(record, seen(struck={"nk": 1.0})).status == "nothing_new"


def test_a_note_of_the_last_landing_is_no_turn():
    record, note = battle().add(Attack("sk", (-20, 30))), cross(-20, -30)
    assert done(referee(record, seen(note, ON_THE_BOTTOM_KNIGHT)))[1:] == [("attack", "nk")]
    assert assumed(record, seen(note)).status == "nothing_new"
    assert assumed(record, seen(cross(-22, -30))).status == "played"


def test_an_unclear_mark_is_asked_about():
    assert asked(referee(battle(), seen(cross(-40, 60, 0.4))), "mark") == ["yes", "no"]
    assert asked(referee(battle(), seen(ON_THE_TOP_KNIGHT, cross(-20, -20, 0.65))), "mark") == ["no", "yes"]


def test_a_mark_on_the_waiting_half_is_a_pass_or_the_wrong_half():
    change = seen(ON_THE_BOTTOM_KNIGHT)
    assert done(assumed(battle(), change)) == [("pass", None), ("attack", "nk")]
    wrong = referee(battle(), change, ["wrong_half"])
    assert (done(wrong), wrong.record.battle.to_play, len(wrong.record.void_ink)) == ([], "south", 1)


def test_an_illegal_turn_is_refused_with_its_distance_and_three_choices():
    question = referee(battle(), seen(TOO_FAR))
    assert asked(question, "illegal") == ["redraw", "allow", "lose"]
    assert question.text == "That is 4.1 in away; a Knight reaches 3 in."
    assert referee(battle(), seen(TOO_FAR), ["allow"]).record.flagged[1].reason == "too_far"
    assert done(referee(battle(), seen(TOO_FAR), ["lose"])) == [("lose_turn", None)]


def test_a_refused_mark_shows_no_landing_and_is_never_read_again():
    refused = referee(battle(), seen(TOO_FAR), ["redraw"])
    assert (refused.turns, refused.record.battle.to_play) == ((), "south")
    assert "within 3 in of the bottom Knight's head" in refused.messages[-1]
    stored = read_record(write_record(refused.record).encode())
    assert done(referee(stored, seen(TOO_FAR, ON_THE_TOP_KNIGHT))) == [("attack", "sk")]


def test_too_far_by_less_than_the_reading_can_tell_stands():
    assert done(referee(battle(), seen(cross(30, 50)))) == [("attack", "sk")]


@pytest.mark.parametrize(
    ("blow", "change", "words"),
    [
        ((-60, -70), seen(ON_THE_TOP_KNIGHT), "arm is hurt"),
        ((-58, -91), seen(drawn=[soldier("new", -26, 50)], struck={"sk": 1.0}), "leg is hurt"),
    ],
)
def test_hurt_limbs_are_kept_to(blow, change, words):
    record = battle(first=None).add(Attack("nk", blow))
    assert words in referee(record, change).text


def test_two_forgotten_turns_are_put_in_order():
    outcome = referee(battle(), seen(ON_THE_BOTTOM_KNIGHT, ON_THE_TOP_KNIGHT))
    assert done(outcome) == [("attack", "sk"), ("attack", "nk")]


def test_three_turns_ask_for_their_order_only_where_it_matters():
    assert len(referee(battle(), seen(ON_THE_TOP_KNIGHT, cross(-20, 20), ON_THE_BOTTOM_KNIGHT)).turns) == 3
    # The top Knight walks away, so it matters which X came before he did.
    change = seen(cross(-46, 60), cross(-70, 20), drawn=[soldier("new", -15, -60)], struck={"nk": 1.0})
    assert asked(referee(battle(), change), "order") == ["1", "2"]
    assert [referee(battle(), change, [key]).record.battle.soldier("nk").life for key in "12"] == [4, 5]


def test_after_a_long_gap_the_players_confirm_the_lives():
    marks = [cross(-40 + x, 60) for x in (0, 5)] + [cross(-50 - x, -50) for x in (0, 5)]
    change = seen(*marks, lives={"sk": 4})
    assert asked(referee(battle(), change), "lives") == ["yes", "no"]
    assert asked(referee(battle(), change, ["no"]), "life")[:2] == ["4", "3"]
    mended = referee(battle(), change, ["no", "4", "3", "3", "3"])
    assert [each.life for each in mended.record.battle.soldiers] == [4, 3, 3, 3]


def test_a_soldier_struck_out_with_life_left_is_asked_about():
    change = seen(ON_THE_TOP_KNIGHT, struck={"sa": 1.0})
    assert assumed(battle(sa=1), change).record.battle.soldier("sa").life == 0
    assert assumed(battle(), change).record.battle.soldier("sa").life == 3


def test_a_second_mark_in_a_row_must_be_clearer_than_one_that_takes_turns():
    assert done(referee(battle(), seen(ON_THE_TOP_KNIGHT, cross(-20, 20, 0.75)))) == [("attack", "sk")]
    assert asked(referee(battle(), seen(ON_THE_TOP_KNIGHT, cross(-20, 20, 0.82))), "mark") == ["no", "yes"]


def test_of_two_unclear_marks_the_one_within_reach_is_the_turn():
    change = seen(cross(-20, 20, 0.65), cross(90, 130, 0.75))
    assert asked(referee(battle(), change), "mark") == ["yes", "no"]
    outcome = referee(battle(), change, ["yes"])
    assert [turn.step.action.at for turn in outcome.turns] == [(-20, 20)]


def test_clear_ink_that_nothing_explains_is_a_question():
    change = seen(unexplained=((20.0, -30.0), (-20.0, 20.0)))
    question = referee(battle(), change)
    assert (asked(question, "mark"), question.region.centre) == (["no", "yes"], (-20, 20))
    assert referee(battle(), change, ["no"]).status == "nothing_new"
    assert done(referee(battle(), change, ["yes"])) == [("attack", "sk")]


def test_nothing_new_on_a_covered_sheet_says_to_look_underneath():
    assert "under something" in referee(battle(), seen(covered=True)).messages[0]
