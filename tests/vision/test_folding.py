"""A battle's geometry improves as photos come in."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.bent_battle import BentBattle
from vision.change.folding import Folding

CORNERS_MM = np.array([[-105.0, -148], [105, -148], [105, 148], [-105, 148]])
SPOT_MM = np.array([[30.0, 50]])


def view_of(shift_mm, errors_mm):
    unknown = Folding.unknown()
    return Folding(unknown.shifts_mm + shift_mm, unknown.errors * 0 + np.diag(np.square(errors_mm)))


def seen(folding):
    shifts_mm, errors = folding.at(SPOT_MM, CORNERS_MM)
    return shifts_mm[0], np.sqrt(np.trace(errors[0]))


def test_one_good_photo_outweighs_many_poor_ones_which_are_no_surer_than_one():
    poor = folding = view_of((0, 4), (3, 4))
    for _ in range(20):
        folding = folding.joined(poor)
    assert seen(folding)[1] == pytest.approx(5)
    shift_mm, error_mm = seen(folding.joined(view_of((0, 0), (0.7, 0.7))))
    assert np.abs(shift_mm).max() < 0.1
    assert error_mm < 1.1


def test_two_angles_each_settle_one_direction():
    shift_mm, error_mm = seen(view_of((0, 2), (0.5, 3)).joined(view_of((2, 0), (3, 0.5))))
    assert np.abs(shift_mm).max() < 0.1
    assert error_mm < 2.3


def test_photos_from_several_angles_are_surer_than_one_up_to_a_point():
    folding = one = view_of((0, 0), (1.2, 1.6))
    for number in range(1, 12):
        folding = folding.joined(replace(one, slant=(0.3 * (-1) ** number, 0.0)))
    assert 1.1 < seen(folding)[1] < 1.4


def test_photos_that_disagree_widen_the_error():
    assert seen(view_of((0, 0), (0.7, 0.7)).joined(view_of((0, 6), (0.7, 0.7))))[1] > 3


def test_the_halves_shift_as_mirror_images_and_turn_round_together():
    folding = view_of((1, 2), (1, 1))
    folding = replace(folding, shifts_mm=folding.shifts_mm * np.arange(9)[:, None, None])
    south, north = folding.at(np.array([[30.0, 50], [30, -50]]), CORNERS_MM)[0]
    assert north == pytest.approx(south * (-1, 1))
    assert folding.turned_round().at(-SPOT_MM, CORNERS_MM)[0][0] == pytest.approx(-south)


def test_it_is_stored_whole_and_a_released_battle_has_none():
    folding = view_of((1, -2), (0.5, 3))
    assert seen(Folding.from_json(folding.as_json()))[1] == pytest.approx(seen(folding)[1])
    assert seen(Folding.from_json(None).joined(view_of((1, -2), (0.7, 0.7))))[0] == pytest.approx(
        (1, -2), abs=0.05
    )
    with pytest.raises(ValueError, match="damaged"):
        Folding.from_json(view_of((0, 0), (0, 0)).as_json())


def test_a_badly_bent_set_up_photo_does_not_bias_the_rulings_after_it():
    battle = BentBattle(4)
    first = battle.attack()
    log = battle.table.record.entries
    second = battle.attack()
    for in_first_frame_mm, ruled_mm, claimed_mm in (first, second):
        assert ruled_mm < min(claimed_mm, 0.6) < 1.2 < in_first_frame_mm
    assert battle.table.record.entries[: len(log)] == log
