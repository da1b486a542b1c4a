"""The training loop that the networks share."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from samples.training.export import export
from samples.training.networks import Network
from samples.training.warm_start import load_exported

WARM_UP_STEPS = 100
# The rate holds, then falls to nothing over this share of the steps.
DECAY_SHARE = 0.7
SAVE_EVERY_STEPS = 250
CALIBRATION_BATCHES = 20
# A processor that has to emulate bfloat16 is several times slower with it than without.
_HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()

Batch = tuple[Tensor, ...]  # the input, then whatever the loss needs


@dataclass(frozen=True)
class Run:
    steps: int
    rate: float
    checkpoint: Path  # a run that was stopped goes on from here
    weights: Path
    start: Path | None = None  # exported weights to go on from
    # Batch normalisation is frozen for this last share of the steps, as it is when the network reads.
    frozen_share: float = 0.0


def train(network: Network, batches: Iterator[Batch], loss_of: Callable[..., Tensor], run: Run) -> None:
    """Trains the network for the run's steps, and exports a running average of its weights."""
    done = 0
    if run.checkpoint.exists():
        done, state = torch.load(run.checkpoint)
        network.load_state_dict(state)
    elif run.start:
        load_exported(
            network, run.start, torch.cat([next(batches)[0] for _ in range(CALIBRATION_BATCHES // 2)])
        )
    network.to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.96), use_buffers=True)
    optimiser = _Optimiser(network)

    @torch.compile(dynamic=False)  # type: ignore[untyped-decorator]
    def batch_loss(inputs: Tensor, *truth: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            outputs = network(inputs)
        return loss_of(outputs.float(), *truth)

    started, losses = time.monotonic(), []
    for step in range(done + 1, run.steps + 1):
        frozen = step > (1 - run.frozen_share) * run.steps
        network.train(not frozen)
        # Compiling again for the last steps would take longer than it saved.
        with torch.compiler.set_stance("force_eager" if frozen else "default"):
            loss = batch_loss(*next(batches))
        loss.backward()
        optimiser.step(
            run.rate
            * min(1, (step - done) / WARM_UP_STEPS, (run.steps + 1 - step) / (DECAY_SHARE * run.steps))
        )
        losses.append(loss.item())
        if step % 4 == 0:
            average.update_parameters(network)
        if step % SAVE_EVERY_STEPS == 0 or step == run.steps:
            minutes = (time.monotonic() - started) / 60
            print(
                f"{run.weights.stem}: step {step}, loss {sum(losses) / len(losses):.4f}, {minutes:.1f} min",
                flush=True,
            )
            losses.clear()
            torch.save((step, average.module.state_dict()), run.checkpoint)
    export(cast(Network, average.module), [next(batches)[0] for _ in range(CALIBRATION_BATCHES)], run.weights)


class _Optimiser:
    """Muon for the hidden convolutions, AdamW for the rest.

    torch's own Muon works in bfloat16, and takes as long as the whole step on a processor without it.
    """

    _MOMENTUM, _WEIGHT_DECAY, _STEP_RMS = 0.95, 0.05, 0.2

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        self._kernels = [each for each in network.parameters() if each.ndim == 4][1:-1]
        self._velocities = [torch.zeros_like(kernel) for kernel in self._kernels]
        rest = [each for each in network.parameters() if all(each is not kernel for kernel in self._kernels)]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.0, betas=(0.9, 0.98), fused=True)

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        for kernel, velocity in zip(self._kernels, self._velocities, strict=True):
            gradient = cast(Tensor, kernel.grad)
            way = _orthogonal(
                gradient.lerp(velocity.lerp_(gradient, 1 - self._MOMENTUM), self._MOMENTUM).flatten(1)
            )
            kernel *= 1 - rate * self._WEIGHT_DECAY
            kernel -= way.view(kernel.shape) * (rate * self._STEP_RMS * max(way.shape) ** 0.5)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._network.zero_grad()


def _orthogonal(matrix: Tensor) -> Tensor:
    """A wide matrix with its singular values brought near 1, by Muon's Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
