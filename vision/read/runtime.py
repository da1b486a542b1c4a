"""Runs a shipped network: with ONNX Runtime where that loads, and otherwise with OpenCV, which is slower."""

import os
import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Image

# ONNX Runtime reports to its maker unless this is set before it loads. Foldwar sends nothing anywhere.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Network = Callable[[Image], Image]


def run_network(name: str, inputs: Image) -> Image:
    # OpenCV's count of threads is the one setting for all image work.
    return _network(name, cv2.getNumThreads())(np.ascontiguousarray(inputs))


def run_u_net(name: str, inputs: Image) -> Image:
    """A U-Net's (layers, rows, columns) for one input.

    The network gives four outputs for each layer, one for each cell of a two-by-two square. They are
    spread here, since ONNX Runtime is slow at it and OpenCV 4.10 cannot do it at every size.
    """
    outputs = run_network(name, inputs[None])[0]
    _, rows, columns = outputs.shape
    layers = np.empty((len(outputs) // 4, rows, 2, columns, 2), np.float32)
    for layer, square in zip(layers, outputs.reshape(-1, 2, 2, rows, columns), strict=True):
        for row, (left, right) in enumerate(square):
            cv2.merge([left, right], layer[:, row])
    return layers.reshape(-1, 2 * rows, 2 * columns)


def weights_of(name: str) -> bytes:
    return (files(__package__) / "weights" / f"{name}.onnx").read_bytes()


@cache
def _network(name: str, threads: int) -> Network:
    weights = weights_of(name)
    try:
        return with_onnx_runtime(weights, threads)
    except Exception:
        # It has no wheel for some systems, and on Windows it fails in several ways if a library is missing.
        return with_opencv(weights)


def with_onnx_runtime(weights: bytes, threads: int) -> Network:
    with warnings.catch_warnings(action="ignore"):
        import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Sheets differ in size, and a plan kept for each size would grow for ever.
    options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return lambda inputs: session.run(None, {"ink": inputs})[0]


def with_opencv(weights: bytes) -> Network:
    network, one_at_a_time = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8)), threading.Lock()

    def run(inputs: Image) -> Image:
        with one_at_a_time:
            network.setInput(inputs)
            return network.forward().copy()

    return run
