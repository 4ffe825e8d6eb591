"""Lessons, in which the source tasks are played side by side, each with its teacher."""

from collections.abc import Sequence

import numpy as np

from algorithms.value.dqn import DQN
from harness.contracts.algorithm import Setup
from harness.contracts.env import Step


class Abreast:
    """The first `count` tasks of a sequence, stepped together like the rows of one `Env`."""

    def __init__(self, setup: Setup, count: int) -> None:
        self.envs = [setup.make_env(1, part) for part in setup.task.parts[:count]]

    @property
    def obs(self) -> np.ndarray:
        return np.concatenate([env.obs for env in self.envs])

    @property
    def steps_left(self) -> int:
        return self.envs[0].steps_left // len(self.envs)

    def step(self, actions: np.ndarray) -> Step:
        steps = [env.step(action) for env, action in zip(self.envs, actions[:, None], strict=True)]
        return Step(*map(np.concatenate, zip(*steps, strict=True)))


def teachers_values(teachers: Sequence[DQN], obs: np.ndarray) -> np.ndarray:
    """`[task, action]`, for one observation of each teacher's task."""
    return np.concatenate([each.q.infer(row) for each, row in zip(teachers, obs[:, None], strict=True)])
