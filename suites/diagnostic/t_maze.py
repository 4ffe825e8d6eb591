"""The T-maze of Bakker (2002): a sign at the start says which way to turn at a corridor's far end."""

from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from harness.contracts.task import Task
from suites.diagnostic.finite import FiniteTask, Outcome

NORTH, EAST, SOUTH, WEST = range(4)
_GOAL, _MISTAKE = 4.0, -0.1
_SIGNS, _CORRIDOR, _JUNCTION = ((1, 1, 0), (0, 1, 1)), (1, 0, 1), (0, 1, 0)
_CORRIDOR_CELLS = 4


class TMaze(FiniteTask):
    """The right turn earns 4; the wrong one, or a step into a wall, -0.1. Remembering the sign earns 4."""

    n_states, n_actions, time_limit = 2 * (_CORRIDOR_CELLS + 2), 4, 20  # A state is 2 * cell + goal.
    best_return = _GOAL

    def starts(self) -> Mapping[int, float]:
        return {0: 0.5, 1: 0.5}

    def features(self) -> np.ndarray:
        return np.array([*_SIGNS, *[_CORRIDOR] * 2 * _CORRIDOR_CELLS, _JUNCTION, _JUNCTION])

    def outcomes(self, state: int, action: int) -> Iterable[Outcome]:
        cell, goal = divmod(state, 2)
        is_junction = cell > _CORRIDOR_CELLS
        if is_junction and action in (NORTH, SOUTH):
            return [Outcome(None, _GOAL if action == (NORTH, SOUTH)[goal] else _MISTAKE)]
        if action == EAST and not is_junction:
            return [Outcome(state + 2)]
        return [Outcome(state - 2) if action == WEST and cell else Outcome(state, _MISTAKE)]


class StackedTMaze(Task):
    """Shows the last four observations. The corridor fills them, so a policy without memory earns 1.95."""

    depth = 4
    best_return = _GOAL

    def __init__(self, name: str, protocol: Mapping[str, Any], data_folder: Path) -> None:
        super().__init__(name, protocol, data_folder)
        self.maze = TMaze(name, protocol, data_folder)
        self.action_space = self.maze.action_space
        self.observation_space = Box(0, 1, (self.depth * len(_CORRIDOR),), np.float32)

    def simulator(self) -> "_Stacking":
        return _Stacking(self)


class _Stacking:
    def __init__(self, task: StackedTMaze) -> None:
        self._maze, self._depth = task.maze.simulator(), task.depth

    def reset(self, seed: int | None) -> np.ndarray:
        self._seen = deque([self._maze.reset(seed)] * self._depth, self._depth)
        return np.concatenate(self._seen)

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool]:
        obs, reward, terminated, truncated = self._maze.step(action)
        self._seen.append(obs)
        return np.concatenate(self._seen), reward, terminated, truncated
