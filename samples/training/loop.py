"""The training loop that both networks share."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from samples.training.export import export

WARM_UP_STEPS = 100
# The rate holds, then falls to nothing over this share of the steps.
DECAY_SHARE = 0.7
SAVE_EVERY_STEPS = 500
CALIBRATION_BATCHES = 30
# A processor that has to emulate bfloat16 is several times slower with it than without.
_HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()

Batch = tuple[Tensor, ...]  # the input, then whatever the loss needs


@dataclass(frozen=True)
class Run:
    steps: int
    rate: float
    checkpoint: Path  # training starts from here if it exists
    weights: Path


def train(network: nn.Module, batches: Iterator[Batch], loss_of: Callable[..., Tensor], run: Run) -> None:
    if run.checkpoint.exists():
        network.load_state_dict(torch.load(run.checkpoint))
    network.to(memory_format=torch.channels_last)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True)
    optimiser = _Optimiser(network)

    @torch.compile(dynamic=False)  # type: ignore[untyped-decorator]
    def batch_loss(inputs: Tensor, *truth: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            outputs = network(inputs)
        return loss_of(outputs.float(), *truth)

    started, losses = time.monotonic(), []
    for step in range(1, run.steps + 1):
        loss = batch_loss(*next(batches))
        loss.backward()
        optimiser.step(
            run.rate * min(1, step / WARM_UP_STEPS, (run.steps + 1 - step) / (DECAY_SHARE * run.steps))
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
            torch.save(network.state_dict(), run.checkpoint)
    export(average.module, [next(batches)[0] for _ in range(CALIBRATION_BATCHES)], run.weights)


class _Optimiser:
    """Muon for the hidden convolutions, AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        self._kernels = [each for each in network.parameters() if each.ndim == 4][1:-1]
        # Muon takes matrices only, so it steps flat views of the kernels.
        self._matrices = [self._flat(kernel.detach()) for kernel in self._kernels]
        rest = [each for each in network.parameters() if all(each is not kernel for kernel in self._kernels)]
        self._both = (
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0.0, betas=(0.9, 0.98), fused=True),
        )

    @staticmethod
    def _flat(kernel: Tensor) -> Tensor:
        return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
            matrix.grad = self._flat(kernel.grad)
        for optimiser in self._both:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        self._network.zero_grad()
