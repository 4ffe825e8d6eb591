"""The optimiser step and the target copy, as plain arithmetic that compiles into the update's graph."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.compiler import is_compiling
from torch.linalg import vector_norm

from harness.contracts.state import Stateful

M = TypeVar("M", bound=nn.Module)

_CORRECTED_ALREADY = torch.tensor(1e9, device="cpu")  # a count of steps at which no bias is left


class Optimiser(Stateful, ABC):
    """A step of `torch.optim` after `clip_grad_norm_`; those two would break the graph."""

    def __init__(
        self,
        parameters: Iterable[Tensor],
        learning_rate: float,
        eps: float = 1e-8,
        max_grad_norm: float | None = None,
        members: int = 1,
    ) -> None:
        """With several `members`, each of that ensemble has its gradient clipped by its own norm."""
        self.members = members
        self.parameters = self._differentiated = list(parameters)
        self.learning_rate = torch.tensor(learning_rate)
        self.eps = eps
        self.max_grad_norm = None if max_grad_norm == math.inf else max_grad_norm
        self.build()

    @abstractmethod
    def build(self) -> None:
        """Make the running averages."""

    @abstractmethod
    def move(self, gradients: Sequence[Tensor]) -> None: ...

    def minimise(self, loss: Tensor) -> Tensor:
        """Take one step down `loss`, and return it detached."""
        self.step(torch.autograd.grad(loss, self._differentiated))
        return loss.detach()

    def move_copies(self) -> None:
        """From now on `parameters` are copies, moved by the gradients at the originals."""
        self.parameters = [parameter.detach().clone() for parameter in self.parameters]

    def step(self, gradients: Sequence[Tensor]) -> None:
        with torch.no_grad():
            if self.max_grad_norm is not None:
                gradients = _clipped(gradients, self.max_grad_norm, self.members)
            self.move(gradients)


class SGD(Optimiser):
    def build(self) -> None:
        """It keeps none."""

    def move(self, gradients: Sequence[Tensor]) -> None:
        for parameter, gradient in zip(self.parameters, gradients, strict=True):
            parameter.sub_(gradient * self.learning_rate)


class Adam(Optimiser):
    BETAS = (0.9, 0.999)

    def build(self) -> None:
        self.means = [torch.zeros_like(parameter) for parameter in self.parameters]
        self.squares = [torch.zeros_like(parameter) for parameter in self.parameters]
        # The same averages taken of the constant 1, which are the bias corrections.
        self.mean_weight, self.square_weight = torch.zeros(()), torch.zeros(())
        self._paces = [1.0] * len(self.parameters)

    def pace(self, parameters: Iterable[Tensor], factor: float) -> None:
        """Multiply the learning rate of these parameters."""
        chosen = set(parameters)
        paces = zip(self.parameters, self._paces, strict=True)
        self._paces = [pace * factor if parameter in chosen else pace for parameter, pace in paces]

    def move(self, gradients: Sequence[Tensor]) -> None:
        beta1, beta2 = self.BETAS
        self.mean_weight.mul_(beta1).add_(1 - beta1)
        correction = self.square_weight.mul_(beta2).add_(1 - beta2).sqrt()
        size, eps = self.learning_rate * correction / self.mean_weight, self.eps * correction
        moments = zip(self.parameters, gradients, self.means, self.squares, self._paces, strict=True)
        if size.is_cpu and not is_compiling():
            return self._move_in_one_pass(list(moments), size.item(), eps.item())
        for parameter, gradient, mean, square, pace in moments:
            mean.lerp_(gradient, 1 - beta1)
            square.mul_(beta2).addcmul_(gradient, gradient, value=1 - beta2)
            parameter.addcdiv_(mean * size, square.sqrt().add_(eps), value=-pace)

    def _move_in_one_pass(self, moments: list[tuple[Any, ...]], size: float, eps: float) -> None:
        """By torch's own kernel, which is ten times as fast eagerly, and which the compiler cannot fuse."""
        beta1, beta2 = self.BETAS
        fixed: Any = {"beta1": beta1, "beta2": beta2, "weight_decay": 0, "amsgrad": False, "maximize": False}
        for pace in set(self._paces):
            parameters, gradients, means, squares, _ = zip(
                *(m for m in moments if m[-1] == pace), strict=True
            )
            alike = list(map(_laid_out_like, parameters, gradients))
            counts = [_CORRECTED_ALREADY] * len(alike)
            torch._fused_adam_(
                parameters, alike, means, squares, [], counts, lr=size * pace, eps=eps, **fixed
            )


class RMSprop(Optimiser):
    DECAY = 0.99

    def build(self) -> None:
        self.squares = [torch.zeros_like(parameter) for parameter in self.parameters]

    def move(self, gradients: Sequence[Tensor]) -> None:
        for parameter, gradient, square in zip(self.parameters, gradients, self.squares, strict=True):
            square.mul_(self.DECAY).addcmul_(gradient, gradient, value=1 - self.DECAY)
            parameter.addcdiv_(gradient * self.learning_rate, square.sqrt().add_(self.eps), value=-1)


class AdaGrad(Optimiser):
    def build(self) -> None:
        self.squares = [torch.zeros_like(parameter) for parameter in self.parameters]

    def move(self, gradients: Sequence[Tensor]) -> None:
        for parameter, gradient, square in zip(self.parameters, gradients, self.squares, strict=True):
            square.addcmul_(gradient, gradient)
            parameter.addcdiv_(gradient * self.learning_rate, square.sqrt().add_(self.eps), value=-1)


def _laid_out_like(parameter: Tensor, gradient: Tensor) -> Tensor:
    """The kernel walks through memory, and ignores strides."""
    return (
        gradient if gradient.stride() == parameter.stride() else torch.empty_like(parameter).copy_(gradient)
    )


def _clipped(gradients: Sequence[Tensor], max_norm: float, members: int) -> tuple[Tensor, ...]:
    within_member = (1, 2) if members > 1 else None
    norms = torch.stack([vector_norm(each, dim=within_member, keepdim=members > 1) for each in gradients])
    scale = (max_norm / (vector_norm(norms, dim=0) + 1e-6)).clamp(max=1)
    return tuple(gradient * scale for gradient in gradients)


def frozen_copy(network: M) -> M:
    return deepcopy(network).requires_grad_(False)


def follow(target: nn.Module, source: nn.Module, tau: float) -> None:
    """Move `target` the fraction `tau` of the way to `source`."""
    with torch.no_grad():
        for slow, fast in zip(target.parameters(), source.parameters(), strict=True):
            slow.lerp_(fast, tau)
