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

# OpenCV 4.10, the newest for macOS 12, cannot run the ink network's last step at every size of sheet.
_OLD_OPENCV = cv2.__version__.startswith("4.10.")
# That step's type as the file holds it, and bytes of the same length for "do nothing" and a blank remark.
_UNFOLD_STEP, _IDLE_STEP = b"\x22\x0cDepthToSpace", b"\x22\x08Identity\x32\x02  "


def run_network(name: str, inputs: Image) -> Image:
    # OpenCV's count of threads is the one setting for all image work.
    return _network(name, cv2.getNumThreads())(np.ascontiguousarray(inputs))


def weights_of(name: str) -> bytes:
    return (files(__package__) / "weights" / f"{name}.onnx").read_bytes()


@cache
def _network(name: str, threads: int) -> Network:
    weights = weights_of(name)
    try:
        return with_onnx_runtime(weights, threads)
    except Exception:
        # It has no wheel for some systems, and on Windows it fails in several ways if a library is missing.
        return with_opencv(weights, unfold_here=_OLD_OPENCV)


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


def with_opencv(weights: bytes, *, unfold_here: bool) -> Network:
    unfolds = unfold_here and _UNFOLD_STEP in weights
    graph = np.frombuffer(weights.replace(_UNFOLD_STEP, _IDLE_STEP) if unfolds else weights, np.uint8)
    network, one_at_a_time = cv2.dnn.readNetFromONNX(graph), threading.Lock()

    def run(inputs: Image) -> Image:
        with one_at_a_time:
            network.setInput(inputs)
            outputs = network.forward().copy()
        return _unfolded(outputs) if unfolds else outputs

    return run


def _unfolded(outputs: Image) -> Image:
    """Spreads each four layers over the two-by-two cells of one."""
    count, layers, rows, columns = outputs.shape
    blocks = outputs.reshape(count, layers // 4, 2, 2, rows, columns).transpose(0, 1, 4, 2, 5, 3)
    return blocks.reshape(count, layers // 4, 2 * rows, 2 * columns)
