"""What a level of a hierarchy sees: the task's observation, and which goal or skill it is to serve."""

from typing import NoReturn

import numpy as np
from gymnasium.spaces import Box, Discrete, Space

from algorithms.parts.actions import width
from harness.contracts.task import Task


class Spaces(Task):
    """The task of a level, which has observations and actions of its own and is stepped by its owner."""

    def __init__(self, task: Task, observations: Space, actions: Space) -> None:
        super().__init__(task.name, task.protocol, task.data_folder)
        self.observation_space, self.action_space = observations, actions

    def simulator(self) -> NoReturn:
        raise RuntimeError("An inner learner steps no environment")


class Conditioned(Spaces):
    """Observations are vectors that end with one of `count` choices, one-hot."""

    def __init__(self, task: Task, count: int) -> None:
        own = task.observation_space
        self.count, self._size, self._is_numbered = count, width(own), isinstance(own, Discrete)
        super().__init__(task, Box(-np.inf, np.inf, (self._size + count,), np.float32), task.action_space)

    def observe(self, obs: np.ndarray, choice: np.ndarray | np.integer) -> np.ndarray:
        joined, rows = np.zeros((len(obs), self._size + self.count), np.float32), np.arange(len(obs))
        if self._is_numbered:
            joined[rows, obs] = 1
        else:
            joined[:, : self._size] = obs
        joined[rows, self._size + choice] = 1
        return joined
