"""Runs a shipped network with ONNX Runtime, which takes under half the time that OpenCV does."""

import os
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from vision.arrays import Image

# ONNX Runtime reports to its maker unless this is set before it loads. Foldwar sends nothing anywhere.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()


def run_network(name: str, inputs: Image) -> Image:
    # OpenCV's count of threads is the one setting for all image work.
    (outputs,) = _session(name, cv2.getNumThreads()).run(None, {"ink": np.ascontiguousarray(inputs)})
    return outputs


@cache
def _session(name: str, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Sheets differ in size, and a plan kept for each size would grow for ever.
    options.enable_mem_pattern = False
    weights = (files("vision.read") / "weights" / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
