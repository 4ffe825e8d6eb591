"""The loop of methods that update after every short rollout, and work out its targets inside the graph."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from algorithms.parts.actions import width
from algorithms.parts.collector import Collector
from algorithms.parts.compilation import Losses
from algorithms.parts.replay import Replay, replay_bytes, replay_for
from algorithms.parts.replay_learner import ReplayLearner
from algorithms.parts.rounds import play_rounds
from harness.contracts.algorithm import Config, Count, Fraction, Positive
from harness.contracts.errors import InputError
from harness.contracts.profile import Profile
from harness.contracts.task import Task


@dataclass(frozen=True)
class RolloutConfig(Config):
    learning_rate: Positive = 7e-4
    gamma: Fraction = 0.99
    net_arch: tuple[Count, ...] = (64, 64)
    n_envs: Count = 1
    n_steps: Count = 20  # of each environment in a rollout
    clip_rewards: bool = False

    @property
    def rollout_size(self) -> int:
        return self.n_steps * self.n_envs


class Segments(NamedTuple):
    """`[time, segment]` runs of steps. An episode may end inside one, and the next then follows."""

    obs: Tensor
    action: Tensor
    reward: Tensor
    next_obs: Tensor
    discount: Tensor  # 0 after termination
    goes_on: Tensor  # whether the next row is the same episode's next step
    behaviour: Tensor  # the actor's outputs when it chose the action


class RolloutLearner(ReplayLearner):
    """`update` takes `Segments`. A last rollout that the budget cuts short is not learned from."""

    config: RolloutConfig

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        super().check(config, task, steps, profile)
        if steps < config.rollout_size:
            rollout = f"n_envs * n_steps = {config.rollout_size}"
            raise InputError(f"A budget of {steps} steps is less than one rollout, {rollout}.")

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return steps // config.rollout_size

    @classmethod
    def steps_kept(cls, config: Any, steps: int) -> int:
        return config.rollout_size

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        """A rollout is also held unpacked, as floats and with every stack of frames whole."""
        kept = cls.steps_kept(config, steps)
        unpacked = replay_bytes(task, config.rollout_size) * 10 * task.frame_stack
        return replay_bytes(task, kept) + 4 * width(task.action_space) * kept + unpacked

    @abstractmethod
    def explore(self, obs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The actions to take while training, and the outputs from which they were drawn."""

    def to_task(self, action: np.ndarray) -> np.ndarray:
        """Continuous actions are stored as they were drawn, and capped for the task."""
        is_continuous = action.dtype.kind == "f"
        return self.actions.to_task(np.minimum(np.maximum(action, -1), 1)) if is_continuous else action

    def learn(self) -> Losses:
        """Called after each whole rollout."""
        return self.gradient_step(self.replay.latest(self.config.n_steps))

    def make_replay(self) -> Replay:
        config = self.config
        capacity = max(self.steps_kept(config, self.setup.budget.total) // config.n_envs, config.n_steps)
        replay = replay_for(self.task, capacity, config.n_envs)
        replay.add_column("behaviour", width(self.actions.space))
        return replay

    def gather(self, index: Tensor) -> Segments:
        stored, rows = self.replay.stored, torch.arange(len(index), device=index.device).unsqueeze(-1)
        goes_on = ~(stored.terminated[index] | stored.truncated[index]) & (rows < len(index) - 1)
        batch = self.replay.batch(index, self.config.gamma)
        return Segments(*batch, goes_on, self.replay.notes["behaviour"][index])

    def advance(self) -> Mapping[str, float] | None:
        return play_rounds(self.play_round, self.config.n_steps, self._collector.env, self.setup)

    def play_round(self, steps: int) -> Losses:
        self._collector.collect(self._act, steps)
        if steps < self.config.n_steps:
            return {}
        self.setup.clock.enter("update")
        return self.learn()

    def _act(self, obs: np.ndarray) -> np.ndarray:
        action, outputs = self.explore(obs)
        self.replay.note("behaviour", outputs)
        return action

    @cached_property
    def _collector(self) -> Collector:
        env = self.setup.make_env(self.config.n_envs)
        return Collector(env, self.replay, self.to_task, self.config.clip_rewards)
