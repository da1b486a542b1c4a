"""Writes a trained network as the reader runs it: ONNX, in 8-bit integers."""

import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import CalibrationDataReader, QuantType, quant_pre_process, quantize_static
from torch import Tensor

from samples.training.networks import Network
from vision.arrays import Image


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, examples: Iterable[Tensor]) -> None:
        self._feeds = ({"ink": each.contiguous().numpy()} for each in examples)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._feeds, None)


def export(network: Network, examples: list[Tensor], path: Path) -> None:
    """Writes the network to `path`. The range of each layer is measured on `examples`."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        floats = Path(folder, "floats.onnx")
        torch.onnx.export(
            network.eval(),
            (examples[0][:1].contiguous(),),
            floats,
            input_names=["ink"],
            dynamic_axes={"ink": {0: "count", 2: "height", 3: "width"}},
            opset_version=17,
            # The newer exporter needs further packages, and writes local paths into the file.
            dynamo=False,
        )
        quantise(floats, examples, path)
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"outputs": " ".join(network.outputs)})
    onnx.save(model, path)


def quantise(floats: Path, examples: list[Tensor], path: Path) -> None:
    quant_pre_process(floats, floats, skip_symbolic_shape=True, skip_optimization=True)
    head = [node.name for node in onnx.load(floats).graph.node if node.op_type == "Conv"][-1]
    quantize_static(
        floats,
        path,
        _Examples(examples),
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize"],
        # Peaks are placed finer than a cell, which needs more than 256 levels.
        nodes_to_exclude=[head],
        per_channel=True,
        activation_type=QuantType.QUInt8,
        # With 7-bit weights no sum overflows on AVX2, so older processors give the same answers.
        reduce_range=True,
    )
