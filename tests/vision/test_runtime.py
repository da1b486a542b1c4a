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


def test_a_u_nets_outputs_are_spread_over_squares_of_cells(monkeypatch):
    outputs = np.arange(16, dtype=np.float32).reshape(1, 8, 1, 2)
    monkeypatch.setattr(runtime, "run_network", lambda name, inputs: outputs)
    first, second = runtime.run_u_net("ink", np.zeros((3, 4, 8), np.float32))
    assert first.tolist() == [[0, 2, 1, 3], [4, 6, 5, 7]]
    assert np.array_equal(second, first + 8)
