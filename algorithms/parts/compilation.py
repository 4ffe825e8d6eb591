"""Runs an update, from gathering its batch to the target copy, as one compiled graph or eagerly."""

from collections.abc import Callable, Hashable
from typing import Any

import torch
from torch import Tensor

from algorithms.parts.products import call_natively_when_compiled
from harness.contracts.algorithm import Setup
from harness.contracts.errors import InputError, MachineError

Losses = dict[str, Tensor]

# Compiling a new graph takes about as long as this many eager updates of a small network lose.
_REPAYING_UPDATES = 30_000

_OPTIONS = {
    "cpp_wrapper": True,
    # Draw random numbers as eager mode does, so that the two modes differ only by rounding.
    "fallback_random": True,
    # No choice of kernel may depend on a timer.
    "deterministic": True,
    "compile_threads": 1,
    "size_asserts": False,
}

_compiled_for: Hashable = None


def repaying_updates(rows: int, hidden_units: int, sees_pixels: bool) -> int:
    """How many updates repay a cold compile. It saves calls, and passes over the batch's activations."""
    rows = min(rows, 256)
    return int(_REPAYING_UPDATES / (1 + (rows / 8 if sees_pixels else min(rows * hidden_units / 2**16, 2))))


def compile_for(configuration: Hashable) -> None:
    """Keep the graphs while seeds of one configuration follow each other, and drop them after.

    Otherwise a long-lived worker would reach Dynamo's limit on recompiling one function.
    """
    global _compiled_for
    if configuration != _compiled_for:
        torch.compiler.reset()
        _compiled_for = configuration


class Update:
    """Calls `update(gather(index))`. A graph that breaks is an error, never a silent eager run."""

    def __init__(
        self, update: Callable[[Any], Losses], gather: Callable[[Tensor], Any], setup: Setup
    ) -> None:
        self._clock = setup.clock
        self._is_ready = not setup.compiled
        profile = setup.profile

        def whole(index: Tensor) -> Losses:
            return update(gather(index))

        def on_device(function: Callable[[Any], Losses]) -> Callable[[Tensor], Losses]:
            def move_then_update(index: Tensor) -> Losses:
                batch = gather(index)
                return function(type(batch)(*(field.to(profile.device) for field in batch)))

            return move_then_update

        self.eager = self._fast = whole if profile.device == "cpu" else on_device(update)
        if setup.compiled and profile.device == "cpu":
            self._fast = _compile(whole, _OPTIONS)
        elif setup.compiled:
            options = _OPTIONS | {"cpp_wrapper": False, "triton.cudagraphs": profile.cuda_graphs}
            self._fast = on_device(_compile(update, options))

    def __call__(self, index: Tensor) -> Losses:
        return self._fast(index) if self._is_ready else self._first_call(index)

    def __getstate__(self) -> dict[str, Any]:
        return {}  # A checkpoint needs none of it.

    def _first_call(self, index: Tensor) -> Losses:
        self._clock.enter("compile")
        try:
            losses = self._fast(index)
        except Exception as error:
            self.eager(index)  # If the fault is the algorithm's own, this raises it plainly.
            if isinstance(error, torch._dynamo.exc.Unsupported | torch._dynamo.exc.UserError):
                advice = "Keep `.item()` and branches on tensor values out of it, or use --compile off."
                raise InputError(f"The update is not one graph. {advice}\n{error}") from error
            raise MachineError(f"Compiling failed; --compile off runs without it. {error}") from error
        self._is_ready = True
        self._clock.enter("update")
        return losses


def _compile(function: Callable[[Any], Losses], options: dict[str, Any]) -> Callable[[Any], Losses]:
    import torch._dynamo
    import torch._inductor.config

    # Trial builds for each kind of vector instruction take 7 s, and one that failed would change the bits.
    torch._inductor.config.cpp.vec_isa_ok = True
    call_natively_when_compiled()
    torch._dynamo.config.trace_autograd_ops = True
    known = torch._inductor.list_options()
    options = {name: value for name, value in options.items() if name in known}
    return torch.compile(function, fullgraph=True, dynamic=False, options=options)
