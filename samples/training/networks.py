"""The reader's networks."""

import torch
from torch import Tensor, nn

from vision.page.outline.mask_input import CHANNELS
from vision.read.layers import CHANCE_LAYERS, CLOSE_UP_OUTPUTS, GLYPHS, POSES, Layer

# Nearly every cell is bare paper, so the chances start out low.
_PRIOR_LOGIT = -5.0


class Network(nn.Module):
    """A network whose last convolution gives an equal run of channels for each of its named outputs."""

    outputs: tuple[str, ...]
    head: nn.Conv2d


def _convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    padding = dilation * (kernel - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs)
    )


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    return nn.Sequential(_convolution(inputs, outputs, kernel, stride, dilation), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.branch = nn.Sequential(_layer(width, width, dilation=dilation), _convolution(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


class _Merge(nn.Module):
    """Brings coarse features up to the next finer level."""

    def __init__(self, coarse: int, fine: int, after: nn.Module) -> None:
        super().__init__()
        self.narrow, self.after = _convolution(coarse, fine, 1), after

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.after(fine + nn.functional.interpolate(self.narrow(coarse), scale_factor=2.0))


class InkNetwork(Network):
    """A U-Net. It works at strides 4 to 32, where a processor is efficient, and gives two-by-two cells."""

    outputs = tuple(layer.name for layer in Layer)

    def __init__(self) -> None:
        super().__init__()
        self.to_4 = nn.Sequential(_layer(3, 16, 4, 2), _layer(16, 48, 4, 2), _Residual(48))
        self.to_8 = nn.Sequential(_layer(48, 64, stride=2), _Residual(64))
        self.to_16 = nn.Sequential(_layer(64, 96, stride=2), _Residual(96))
        self.to_32 = nn.Sequential(_layer(96, 96, stride=2), _Residual(96, dilation=2))
        self.up_16 = _Merge(96, 96, _Residual(96))
        self.up_8 = _Merge(96, 64, _Residual(64))
        self.up_4 = _Merge(64, 48, _Residual(48))
        self.head = nn.Conv2d(48, 4 * len(Layer), 1)
        with torch.no_grad():
            self.head.weight *= 0.2
            self.head.bias[: 4 * CHANCE_LAYERS] = _PRIOR_LOGIT

    def forward(self, ink: Tensor) -> Tensor:
        at_4 = self.to_4(ink)
        at_8 = self.to_8(at_4)
        at_16 = self.to_16(at_8)
        merged = self.up_4(self.up_8(self.up_16(self.to_32(at_16), at_16), at_8), at_4)
        return self.head(merged)


class GlyphNetwork(Network):
    """Names a letter or digit and its pose together, since a 6 is a 9 upside down."""

    outputs = tuple(GLYPHS)

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(1, 32, 4, 2),
            _layer(32, 32),
            _layer(32, 64, stride=2),
            _Residual(64),
            _layer(64, 96, stride=2),
            _layer(96, 96),
            _layer(96, 128, stride=2),
        )
        self.head = nn.Conv2d(128, len(GLYPHS) * POSES, 3)

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.features(crops))


class CloseUpNetwork(Network):
    """Judges one suspected mark. It is small, so it can be trained on many more of the hard ones."""

    outputs = CLOSE_UP_OUTPUTS

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _layer(1, 16, 4, 2),
            _layer(16, 32, 4, 2),
            _Residual(32),
            _layer(32, 64, stride=2),
            _Residual(64),
            _layer(64, 64, stride=2),
            _layer(64, 64),
        )
        self.head = nn.Conv2d(64, len(CLOSE_UP_OUTPUTS), 4)

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.features(crops))


class OutlineNetwork(Network):
    """A small U-Net over a whole photo. It marks the top sheet and that sheet's rim, in two-by-two cells."""

    outputs = ("sheet", "rim")

    def __init__(self) -> None:
        super().__init__()
        self.to_2 = nn.Sequential(_layer(CHANNELS, 16, 4, 2), _layer(16, 16))
        self.to_4 = nn.Sequential(_layer(16, 32, stride=2), _Residual(32))
        self.to_8 = nn.Sequential(_layer(32, 48, stride=2), _Residual(48))
        self.to_16 = nn.Sequential(_layer(48, 64, stride=2), _Residual(64, dilation=2))
        self.up_8 = _Merge(64, 48, _Residual(48))
        self.up_4 = _Merge(48, 32, _layer(32, 32))
        self.up_2 = _Merge(32, 16, _layer(16, 16))
        self.head = nn.Conv2d(16, 4 * 2, 1)

    def forward(self, cells: Tensor) -> Tensor:
        at_2 = self.to_2(cells)
        at_4 = self.to_4(at_2)
        at_8 = self.to_8(at_4)
        merged = self.up_2(self.up_4(self.up_8(self.to_16(at_8), at_8), at_4), at_2)
        return self.head(merged)
