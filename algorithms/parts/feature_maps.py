"""Encoders that end in a map of features, not in a dense layer. Of stacked frames they read the latest."""

import torch
from torch import Tensor, nn

from algorithms.parts.fitting import SMALLEST_IMAGE
from algorithms.parts.networks import NATURE_LAYERS, Convolutions, Encoder, Linear, Network
from harness.contracts.task import Task

PATCH = 2  # pixels a side


def feature_map(task: Task, depth: int) -> Encoder:
    """Gives `depth` features at each place, row by row."""
    assert task.observation_space.shape
    channels, height, width = task.observation_space.shape
    kind = _Patches if min(height, width) < SMALLEST_IMAGE else _Convolved
    return kind(channels // task.frame_stack, height, width, depth)


class _Convolved(Convolutions):
    def __init__(self, channels: int, height: int, width: int, depth: int) -> None:
        *lower, (_, kernel, stride) = NATURE_LAYERS
        super().__init__((channels, height, width), (*lower, (depth, kernel, stride)))
        self.channels = channels

    def forward(self, obs: Tensor) -> Tensor:
        return super().forward(obs[:, -self.channels :])


class _Patches(Encoder):
    """A patch of a small image shows nothing of where it is, so each place has a learned bias of its own."""

    infer = Network.infer

    def __init__(self, channels: int, height: int, width: int, depth: int) -> None:
        places = (height // PATCH) * (width // PATCH)
        super().__init__(places * depth)
        self.channels, self.filters = channels, Linear(channels * PATCH**2, depth)
        self.place_bias = nn.Parameter(torch.zeros(self.size))

    def forward(self, obs: Tensor) -> Tensor:
        patches = obs[:, -self.channels :].unfold(2, PATCH, PATCH).unfold(3, PATCH, PATCH).movedim(1, 3)
        features = self.filters(patches.reshape(-1, self.channels * PATCH**2) / 255)
        return (features.view(len(obs), -1) + self.place_bias).relu()
