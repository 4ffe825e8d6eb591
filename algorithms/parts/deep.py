"""What every torch algorithm shares: seeding, device, precision and the choice to compile."""

import sys
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from algorithms.parts.compilation import compile_for, repaying_updates
from algorithms.parts.fitting import check_fit, short_warm_up
from algorithms.parts.networks import hidden_precision
from algorithms.parts.torch_runtime import configure_torch
from harness.contracts.algorithm import Algorithm, Setup
from harness.contracts.budget import Portion
from harness.contracts.profile import Profile
from harness.contracts.task import Task, Trait


class DeepAlgorithm(Algorithm):
    def __init__(self, config: Any, setup: Setup) -> None:
        super().__init__(config, setup)
        configure_torch(setup)
        # The graphs of inner learners are kept and dropped with those of the deep learner around them.
        if setup.compiled and not isinstance(setup.budget, Portion):
            compile_for((type(self), config, self.task.name, setup.budget.total, setup.profile))
        self.exploration_rng = setup.seeds.generator("exploration")
        self.batch_rng = setup.seeds.generator("batches")
        with torch.device(setup.profile.device), hidden_precision(getattr(torch, setup.profile.precision)):
            self.build()

    @classmethod
    def adjust(cls, config: Any, task: Task, steps: int) -> dict[str, Any]:
        """On images, the convolutional network's own dense layer is the only hidden one."""
        has_mlp_too = Trait.PIXEL_OBSERVATIONS in task.offers() and hasattr(config, "net_arch")
        return short_warm_up(config, steps) | ({"net_arch": ()} if has_mlp_too else {})

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        check_fit(config, task, steps)

    @classmethod
    def compiles(cls, config: Any, task: Task, steps: int, forced: bool) -> bool:
        hidden_units, sees_pixels = (
            sum(getattr(config, "net_arch", ())),
            Trait.PIXEL_OBSERVATIONS in task.offers(),
        )
        needed = repaying_updates(cls.count_rows(config), hidden_units, sees_pixels)
        return forced or cls.count_updates(config, steps) >= needed

    @classmethod
    def count_rows(cls, config: Any) -> int:
        """About how many samples a gradient step takes."""
        rows = getattr(config, "batch_size", 1)
        return rows if rows < sys.maxsize else config.n_steps * config.n_envs

    @classmethod
    @abstractmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        """About how many gradient steps a run of this budget takes."""

    @abstractmethod
    def build(self) -> None:
        """Make the networks and optimisers."""


def as_floats(losses: Mapping[str, Tensor]) -> dict[str, float]:
    return {name: loss.item() for name, loss in losses.items()}
