"""The off-policy loop: a few environment steps, then a few gradient steps from the replay."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from annotated_types import Ge
from torch import Tensor

from algorithms.parts.actions import scheduled_epsilon
from algorithms.parts.collector import Collector
from algorithms.parts.compilation import Losses
from algorithms.parts.replay import Replay, replay_bytes, replay_for
from algorithms.parts.replay_learner import ReplayLearner
from algorithms.parts.rounds import STEPS_PER_ADVANCE, play_rounds
from harness.contracts.algorithm import Config, Count, Fraction, Positive, Steps
from harness.contracts.budget import Budget
from harness.contracts.env import Env
from harness.contracts.task import Task
from harness.contracts.uniform import uniform_actions


@dataclass(frozen=True)
class OffPolicyConfig(Config):
    learning_rate: Positive = 3e-4
    batch_size: Count = 256
    gamma: Fraction = 0.99
    net_arch: tuple[Count, ...] = (256, 256)
    n_envs: Count = 1
    buffer_size: Count = 1_000_000
    learning_starts: Steps = 100  # uniformly random steps before the first update
    train_freq: Count = 1  # steps of each environment between rounds of updates
    gradient_steps: Annotated[int, Ge(-1)] = 1  # per round; -1 for as many as steps were collected
    n_steps: Count = 1  # of reward in each target
    clip_rewards: bool = False

    def __post_init__(self) -> None:
        if self.buffer_size < self.n_envs * self.replay_window:
            raise ValueError(
                f"buffer_size must hold {self.replay_window} steps of each of {self.n_envs} n_envs"
            )

    @property
    def replay_window(self) -> int:
        """The consecutive stored steps that one sample of a batch reads."""
        return self.n_steps

    def updates_after(self, steps: int) -> int:
        """The gradient steps that are due for this many steps of each environment."""
        return (
            steps * self.n_envs if self.gradient_steps < 0 else steps * self.gradient_steps // self.train_freq
        )


def exploration_epsilon(config: Any, budget: Budget) -> float:
    """For a learner whose own policy also plays the warm-up: 1 during that, and then the schedule's."""
    return 1.0 if budget.spent < config.learning_starts else scheduled_epsilon(config, budget.progress)


class OffPolicy(ReplayLearner):
    config: OffPolicyConfig
    steps_per_advance = STEPS_PER_ADVANCE

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return config.updates_after(steps - config.learning_starts) // config.n_envs

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        return replay_bytes(task, min(config.buffer_size, steps))

    @abstractmethod
    def explore(self, obs: np.ndarray) -> np.ndarray:
        """The actions to take while training."""

    def after_collecting(self, steps: int) -> None:
        """Called between collecting `steps` transitions and learning from them."""

    def make_replay(self) -> Replay:
        config = self.config
        capacity = min(config.buffer_size, self.setup.budget.total) // config.n_envs
        return replay_for(self.task, capacity, config.n_envs)

    def make_env(self) -> Env:
        return self.setup.make_env(self.config.n_envs)

    def select(self, gradient_steps: int) -> Tensor:
        config = self.config
        return self.replay.select((gradient_steps, config.batch_size), self.batch_rng, config.replay_window)

    def gather(self, index: Any) -> Any:
        return self.replay.batch(index, self.config.gamma, self.config.n_steps)

    def advance(self) -> Mapping[str, float] | None:
        length, span = self.config.train_freq, self.steps_per_advance
        return play_rounds(self.play_round, length, self.env, self.setup, span)

    def play_round(self, steps: int) -> Losses:
        self._collector.collect(self.act, steps)
        self.after_collecting(steps * self.config.n_envs)
        return self.train(self.config.updates_after(steps)) if self.may_train else {}

    @property
    def may_train(self) -> bool:
        """Whether the warm-up is over, and the replay holds a whole sample."""
        config = self.config
        return self.setup.budget.spent > config.learning_starts and self.replay.length >= config.replay_window

    def act(self, obs: np.ndarray) -> np.ndarray:
        """Called before every step, those of the warm-up too."""
        if self.setup.budget.spent < self.config.learning_starts:
            return uniform_actions(self.actions.space, len(obs), self.exploration_rng)
        return self.explore(obs)

    @property
    def env(self) -> Env:
        return self._collector.env

    @cached_property
    def _collector(self) -> Collector:
        return Collector(self.make_env(), self.replay, self.actions.to_task, self.config.clip_rewards)
