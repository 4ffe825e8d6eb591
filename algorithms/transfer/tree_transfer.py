"""Transfer by auto-pruned decision trees (MKRL; Lan et al., 2022), reconstructed from the paper's abstract.

A tree is fitted to what the source tasks' policies do. Its leaves of low entropy are the meta-knowledge. On
the target task a hybrid policy follows them where they apply, and a DQN learns the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import torch
from annotated_types import Ge, Interval
from torch import Tensor

from algorithms.parts.actions import epsilon_greedy, greedy, width
from algorithms.parts.networks import Network
from algorithms.parts.policies import greedy_policy
from algorithms.parts.tree_rules import TreeRules, pruned_tree
from algorithms.transfer.abreast import Abreast, teachers_values
from algorithms.transfer.per_part import one_per_part
from algorithms.transfer.teachers import Taught
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Algorithm, Fraction, NonNegative, Setup
from harness.contracts.policy import Policy
from harness.contracts.task import Trait

_STEPS_PER_ADVANCE = 100


@dataclass(frozen=True)
class TreeTransferConfig(DQNConfig):
    lesson_share: Annotated[float, Interval(gt=0, lt=1)] = 0.2  # of a source task's steps, for the samples
    sampling_eps: Fraction = 0.2  # so that the samples reach beyond a teacher's usual path
    max_leaves: Annotated[int, Ge(2)] = 32  # before pruning
    max_entropy: NonNegative = 0.6  # in bits, of a leaf that is followed
    transfer: bool = True  # Otherwise the target task's DQN is left to itself.


class Sampling(Algorithm):
    """The teachers play, and their greedy actions are written down."""

    config: TreeTransferConfig

    def __init__(self, config: TreeTransferConfig, setup: Setup, teachers: Sequence[DQN]) -> None:
        super().__init__(config, setup)
        self.teachers, self.env = teachers, Abreast(setup, len(teachers))
        self.rng = setup.seeds.generator("exploration")
        self.obs = np.zeros((setup.budget.total, width(self.task.observation_space)), np.float32)
        self.actions = np.zeros(setup.budget.total, np.int64)

    def advance(self) -> Mapping[str, float] | None:
        if not self.env.steps_left:
            return None
        self.setup.clock.enter("collect")
        for _ in range(min(_STEPS_PER_ADVANCE, self.env.steps_left)):
            obs, row = self.env.obs, self.setup.budget.spent
            values, rows = teachers_values(self.teachers, obs), slice(row, row + len(obs))
            self.obs[rows], self.actions[rows] = obs, greedy(values)
            self.env.step(epsilon_greedy(values, self.rng, self.config.sampling_eps, self.task.action_space))
        return {}

    def policy(self) -> Policy:
        return one_per_part([teacher.policy() for teacher in self.teachers])


class Hybrid(Network):
    """Action values, without those of the actions that a rule forbids."""

    def __init__(self, q: Network, rules: TreeRules) -> None:
        super().__init__()
        self.q, self.rules = q, rules

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return np.where(self.rules.infer(inputs), -np.inf, self.q.infer(inputs))


class RuledDQN(DQN):
    config: TreeTransferConfig

    def build(self) -> None:
        super().build()
        task = self.task
        self.rules = TreeRules(
            self.config.max_leaves, width(task.observation_space), width(task.action_space)
        )

    def act(self, obs: np.ndarray) -> np.ndarray:
        """Where a rule applies, it replaces exploration too."""
        forbidden = self.rules.infer(obs)
        return np.where(forbidden.any(-1), forbidden.argmin(-1), super().act(obs))

    def next_value(self, next_obs: Tensor) -> Tensor:
        """The hybrid's value. Forbidden actions are never tried, so nothing would correct theirs."""
        return self.target_q(next_obs).masked_fill(self.rules(next_obs), -torch.inf).amax(-1)

    def policy(self) -> Policy:
        return greedy_policy(Hybrid(self.q, self.rules), self.config.evaluation_eps, self.task.action_space)


class TreeTransfer(Taught):
    config: TreeTransferConfig
    needs = (*Taught.needs, Trait.HELD_OUT_PART, Trait.VECTOR_OBSERVATIONS)

    def build_learners(self) -> Sequence[Algorithm]:
        self.samples = Sampling(self.config, self.lesson_setup(), self.teachers)
        self.heir = RuledDQN(self.config, self.held_out_setup())
        return [self.samples, self.heir]

    def hand_over(self) -> None:
        """One tree takes all the samples, so its entropy is high where the teachers disagree."""
        if self.config.transfer:
            self.setup.clock.enter("update")
            seed = self.setup.seeds.integers("tree", 1)[0]
            tree = pruned_tree(self.samples.obs, self.samples.actions, self.config.max_leaves, seed)
            self.heir.rules.adopt(tree, self.config.max_entropy)

    def policy(self) -> Policy:
        return one_per_part([learner.policy() for learner in (*self.teachers, self.heir)])
