"""Loads exported weights back into a network, so that training can go on from them."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from samples.training.networks import Network

# Batch normalisation hides a kernel's size, but the optimiser's steps suit kernels of about this size.
_KERNEL_RMS = 0.1


@torch.no_grad()  # type: ignore[untyped-decorator]
def load_exported(network: Network, path: Path, examples: Tensor) -> None:
    """Makes the network compute what the file does. An output that the file lacks keeps its first weights.

    Exporting folded each batch normalisation into its convolution. They are parted again by
    measuring the convolution's outputs on `examples`.
    """
    model = onnx.load(path)
    *hidden, head = _convolutions(model)
    waiting = iter(hidden)

    def restore(pair: nn.Sequential, inputs: tuple[Tensor]) -> None:
        (convolution, norm), (kernel, bias) = pair, next(waiting)
        size = kernel.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-8) / _KERNEL_RMS
        convolution.weight.copy_(kernel / size[:, None, None, None])
        variance, mean = torch.var_mean(convolution(*inputs), dim=(0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(size * (variance + norm.eps).sqrt())
        norm.bias.copy_(bias + size * mean)

    pairs = [
        each
        for each in network.modules()
        if isinstance(each, nn.Sequential) and isinstance(each[0], nn.Conv2d)
    ]
    hooks = [pair.register_forward_pre_hook(restore) for pair in pairs]
    network.eval()(examples)
    for hook in hooks:
        hook.remove()
    named = {each.key: each.value for each in model.metadata_props}
    outputs = named["outputs"].split() if "outputs" in named else network.outputs
    for own, saved in zip(network.head.parameters(), head, strict=True):
        for name, rows in zip(outputs, saved.chunk(len(outputs)), strict=True):
            own.chunk(len(network.outputs))[network.outputs.index(name)].copy_(rows)


def _convolutions(model: onnx.ModelProto) -> list[tuple[Tensor, Tensor]]:
    """Each convolution's kernel and bias as floats, in the order in which they run."""
    values = {each.name: to_array(each) for each in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            whole, scale, zero = (values[name] for name in node.input)
            values[node.output[0]] = ((whole.T.astype(np.float32) - zero) * scale).T.astype(np.float32)
    return [
        (torch.tensor(values[node.input[1]]), torch.tensor(values[node.input[2]]))
        for node in model.graph.node
        if node.op_type == "Conv"
    ]
