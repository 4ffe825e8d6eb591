"""Value iteration (Bellman, 1957): repeated optimality backups on a known model."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from algorithms.parts.solvers import backup
from algorithms.parts.tables import GreedyTable, empty_table
from harness.contracts.algorithm import Algorithm, Config, Count, Fraction, Positive, Setup
from harness.contracts.policy import Policy
from harness.contracts.task import Trait


@dataclass(frozen=True)
class ValueIterationConfig(Config):
    gamma: Fraction = 0.99
    tolerance: Positive = 1e-10
    max_sweeps: Count = 100_000


class ValueIteration(Algorithm):
    """Takes no environment steps."""

    config: ValueIterationConfig
    needs = (Trait.KNOWN_MODEL,)

    def __init__(self, config: ValueIterationConfig, setup: Setup) -> None:
        super().__init__(config, setup)
        self.model = self.task.model()
        self.q = empty_table(self.task)
        self.sweeps, self.residual = 0, np.inf

    def advance(self) -> Mapping[str, float] | None:
        if self.residual <= self.config.tolerance or self.sweeps == self.config.max_sweeps:
            return None
        self.setup.clock.enter("update")
        q = backup(self.model, self.q.max(-1), self.config.gamma)
        self.sweeps, self.residual = self.sweeps + 1, float(np.abs(q - self.q).max())
        self.q[...] = q
        return {"residual": self.residual}

    def policy(self) -> Policy:
        return GreedyTable(self.q)
