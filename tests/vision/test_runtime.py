"""OpenCV stands in for ONNX Runtime."""

import sys

import numpy as np
import pytest

import foldwar
from samples.photos import sample_photo
from vision.read import runtime


def rulings(photo):
    score = foldwar.score(photo)
    hits = [[(hit.name, hit.part) for hit in mark.hits] for mark in score.marks]
    return score.verdict.outcome, [(each.name, each.crossed_out) for each in score.soldiers], hits


@pytest.fixture
def forget_networks():
    yield runtime._network.cache_clear
    runtime._network.cache_clear()


@pytest.mark.parametrize("name", ["first-battle", "scan"])
def test_the_rulings_are_the_same_without_onnx_runtime(name, monkeypatch, forget_networks):
    with_it = rulings(sample_photo(name))
    forget_networks()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert rulings(sample_photo(name)) == with_it
    assert any(with_it[2])


@pytest.mark.skipif(runtime._OLD_OPENCV, reason="This OpenCV cannot unfold, so there is nothing to compare.")
def test_unfolding_for_an_old_opencv_changes_nothing():
    weights = runtime.weights_of("ink")
    assert weights.count(runtime._UNFOLD_STEP) == 1
    ink = np.random.default_rng(0).random((1, 3, 64, 96), np.float32)
    here, there = (runtime.with_opencv(weights, unfold_here=each)(ink) for each in (True, False))
    assert np.array_equal(here, there)
