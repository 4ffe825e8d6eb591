"""Networks. Each also acts on NumPy arrays, because collecting cannot afford tensors at every step."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import torch
from gymnasium.spaces import Discrete, Space
from torch import Tensor, nn
from torch.compiler import is_compiling

from algorithms.parts.products import product

Activation = Literal["relu", "tanh"]


def _tanh(x: Tensor) -> Tensor:
    """The compiler's own takes three times as long as this, which is within 2e-7 of it."""
    return 2 * (2 * x.float()).sigmoid() - 1 if is_compiling() else x.tanh()


_ON_TENSORS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": torch.relu,
    "tanh": _tanh,
    "elu": nn.functional.elu,
}
_ON_ARRAYS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "elu": lambda x: np.maximum(x, np.expm1(np.minimum(x, 0))),
}
NATURE_LAYERS = ((32, 8, 4), (64, 4, 2), (64, 3, 1))

_hidden_dtype = ContextVar("hidden_dtype", default=torch.float32)


@contextmanager
def hidden_precision(dtype: torch.dtype) -> Iterator[None]:
    """Networks built inside compute their hidden layers in `dtype`. Weights and heads stay float32."""
    token = _hidden_dtype.set(dtype)
    try:
        yield
    finally:
        _hidden_dtype.reset(token)


class Network(nn.Module):
    def infer(self, inputs: np.ndarray) -> np.ndarray:
        """`forward` for acting: arrays in and out, and no gradient."""
        with torch.inference_mode():
            return self(torch.as_tensor(inputs, device=next(self.parameters()).device)).cpu().numpy()


class Linear(nn.Module):
    """A layer, or an ensemble of them along a leading axis, initialised as `nn.Linear` is."""

    def __init__(self, inputs: int, outputs: int, ensemble: int | None = None) -> None:
        super().__init__()
        members, bound = (ensemble,) if ensemble else (), inputs**-0.5
        self.weight = nn.Parameter(torch.empty(*members, inputs, outputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(*members, 1, outputs).uniform_(-bound, bound))

    def forward(self, x: Tensor, member: int | None = None) -> Tensor:
        weight, bias = (
            (self.weight, self.bias) if member is None else (self.weight[member], self.bias[member])
        )
        if x.dtype != weight.dtype:
            weight, bias = weight.to(x.dtype), bias.to(x.dtype)
        return product(x, weight) + bias

    def acting_tensors(self) -> tuple[Tensor, ...]:
        return self.weight, self.bias


class MLP(Network):
    """With `ensemble`, maps `[batch, inputs]` or `[member, batch, inputs]` to `[member, batch, outputs]`."""

    def __init__(
        self,
        inputs: int,
        hidden: Sequence[int],
        outputs: int,
        activation: Activation | Literal["elu"] = "relu",
        ensemble: int | None = None,
        layer: Callable[[int, int, int | None], Linear] = Linear,
    ) -> None:
        super().__init__()
        sizes = (inputs, *hidden)
        self.hidden = nn.ModuleList(layer(before, after, ensemble) for before, after in pairwise(sizes))
        self.head = layer(sizes[-1], outputs, ensemble)
        self.activation = activation
        self.hidden_dtype = _hidden_dtype.get()
        is_bulky = max(hidden, default=0) >= 256 and self.hidden_dtype == torch.float32
        self._bulky_members = ensemble if is_bulky and ensemble in (1, 2) else 0

    def forward(self, x: Tensor, member: int | None = None) -> Tensor:
        if member is None and self._bulky_members and x.ndim <= 3 and x.is_cpu and is_compiling():
            # Each in turn, so that its activations stay in the cache and need no stacking.
            inputs = enumerate(x.expand(self._bulky_members, -1, -1).unbind())
            return torch.stack([self.head(self.features(own, each), each) for each, own in inputs])
        return self.head(self.features(x, member), member)

    def features(self, x: Tensor, member: int | None = None) -> Tensor:
        """What the head reads."""
        x = x.float()  # The first layer is cheap, and rounding its inputs would blur states and actions.
        for layer in self.hidden:
            x = _ON_TENSORS[self.activation](layer(x, member)).to(self.hidden_dtype)
        return x.float()

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        if self._weight_views is None:
            return super().infer(inputs)
        return self._through(self._weight_views, inputs)

    def infer_member(self, inputs: np.ndarray, member: int) -> np.ndarray:
        if self._weight_views is None:
            return super().infer(inputs)[member]
        return self._through([(weight[member], bias[member]) for weight, bias in self._weight_views], inputs)

    def _through(self, layers: Sequence[tuple[np.ndarray, ...]], inputs: np.ndarray) -> np.ndarray:
        *hidden, (head_weight, head_bias) = layers
        activation = _ON_ARRAYS[self.activation]
        for weight, bias in hidden:
            inputs = activation(inputs @ weight + bias)
        return inputs @ head_weight + head_bias

    @cached_property
    def _weight_views(self) -> list[tuple[np.ndarray, ...]] | None:
        if not self.head.weight.is_cpu:
            return None
        layers: list[Any] = [*self.hidden, self.head]
        return [tuple(each.detach().numpy() for each in layer.acting_tensors()) for layer in layers]

    def __getstate__(self) -> dict[str, Any]:
        # A copy of the views would no longer follow the copy's weights.
        return {name: value for name, value in vars(self).items() if name != "_weight_views"}


class Encoder(Network):
    """Turns observations into `size` features. Vectors pass unchanged."""

    is_watched = False  # by K-FAC, which needs each layer to see the whole batch at once

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def forward(self, obs: Tensor) -> Tensor:
        return obs

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return inputs


class OneHot(Encoder):
    def forward(self, obs: Tensor) -> Tensor:
        return one_hot(obs, self.size)

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return (inputs[..., None] == np.arange(self.size)).astype(np.float32)


class Convolutions(Encoder):
    """The flattened output of `layers`, each given as filters, kernel and stride."""

    infer = Network.infer

    def __init__(self, shape: Sequence[int], layers: Sequence[tuple[int, int, int]] = NATURE_LAYERS) -> None:
        channels, height, width = shape
        convolutions = nn.ModuleList()
        for filters, kernel, stride in layers:
            convolutions.append(nn.Conv2d(channels, filters, kernel, stride))
            channels, height, width = filters, (height - kernel) // stride + 1, (width - kernel) // stride + 1
        super().__init__(channels * height * width)
        self.convolutions = convolutions.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.hidden_dtype = _hidden_dtype.get()

    def forward(self, obs: Tensor) -> Tensor:
        return self.convolve(obs).float()

    def convolve(self, obs: Tensor) -> Tensor:
        # In a few pieces, whose maps stay in the processor's cache.
        pieces = min(len(obs) // 64, 4) if obs.is_cpu and not self.is_watched else 1
        return torch.cat(list(map(self._convolve, obs.chunk(pieces)))) if pieces > 1 else self._convolve(obs)

    def _convolve(self, obs: Tensor) -> Tensor:
        x = _channels_last(obs).to(self.hidden_dtype) * (1 / 255)
        for layer in self.convolutions:
            x = torch.conv2d(x, layer.weight.to(x.dtype), layer.bias.to(x.dtype), layer.stride).relu()
        return x.permute(0, 2, 3, 1).flatten(1)


def _channels_last(images: Tensor) -> Tensor:
    """Four bytes are interleaved by arithmetic, which vectorises, as a transposing copy does not."""
    if images.dtype != torch.uint8 or images.shape[1] != 4:
        return images.contiguous(memory_format=torch.channels_last)
    first, second, third, fourth = images.int().unbind(1)
    words = (first | second << 8 | third << 16 | fourth << 24).contiguous()
    return words.unsqueeze(-1).view(torch.uint8).permute(0, 3, 1, 2)


class NatureCNN(Convolutions):
    """The convolutional network of Mnih et al. (2015), up to its 512 features."""

    def __init__(self, shape: Sequence[int]) -> None:
        super().__init__(shape)
        self.dense = Linear(self.size, 512)
        self.size = 512

    def forward(self, obs: Tensor) -> Tensor:
        x = self.convolve(obs)
        # For a few rows, rounding the weights would take longer than the product.
        return self.dense(x if len(x) > 16 else x.float()).relu().float()


def encoder_for(space: Space) -> Encoder:
    if isinstance(space, Discrete):
        return OneHot(int(space.n))
    assert space.shape
    return NatureCNN(space.shape) if space.dtype == np.uint8 else Encoder(space.shape[-1])


class ObservationNetwork(Network):
    """An encoder that suits the observations, then an MLP."""

    def __init__(
        self, space: Space, hidden: Sequence[int], outputs: int, activation: Activation = "relu"
    ) -> None:
        super().__init__()
        self.encoder = encoder_for(space)
        self.mlp = MLP(self.encoder.size, hidden, outputs, activation)

    def forward(self, obs: Tensor) -> Tensor:
        return self.mlp(self.encoder(obs))

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        parts: Any = self._modules  # Attribute access on a module costs as much as a small layer.
        return parts["mlp"].infer(parts["encoder"].infer(inputs))


class Critics(nn.Module):
    """An ensemble of Q(s, a), giving `[critic, batch]`."""

    def __init__(self, obs_size: int, action_size: int, hidden: Sequence[int], count: int) -> None:
        super().__init__()
        self.mlp = MLP(obs_size + action_size, hidden, 1, ensemble=count)

    def forward(self, obs: Tensor, action: Tensor, member: int | None = None) -> Tensor:
        return self.mlp(torch.cat([obs, action], dim=-1), member).squeeze(-1)


def one_hot(index: Tensor, size: int) -> Tensor:
    return (index.unsqueeze(-1) == torch.arange(size, device=index.device)).float()


def pick(values: Tensor, index: Tensor) -> Tensor:
    """`values[..., index]`, row by row."""
    return values.gather(-1, index.unsqueeze(-1)).squeeze(-1)


def initialise_orthogonally(module: nn.Module, gain: float) -> None:
    for layer in module.modules():
        if isinstance(layer, Linear | nn.Conv2d):
            assert layer.bias is not None
            with torch.no_grad():
                is_ensemble = layer.weight.ndim == 3
                for weight in layer.weight.unbind() if is_ensemble else [layer.weight]:
                    weight.copy_(nn.init.orthogonal_(weight.new_empty(weight.shape), gain))
                layer.bias.zero_()
