"""One `[time, env]` ring of transitions, for rollouts, experience replay and data sets."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from harness.contracts.env import Step
from harness.contracts.task import Dataset, Task


class Transitions(NamedTuple):
    obs: Tensor
    action: Tensor
    reward: Tensor
    next_obs: Tensor
    terminated: Tensor
    truncated: Tensor


class Batch(NamedTuple):
    """The target of a value is `reward + discount * value(next_obs)`; `discount` is 0 after termination."""

    obs: Tensor
    action: Tensor
    reward: Tensor
    next_obs: Tensor
    discount: Tensor


class Replay:
    """Written through NumPy, and read through tensors on the same memory from inside the graph.

    An index counts `time * n_envs + env`.
    """

    _is_copied = False

    def __init__(self, arrays: Dataset, length: int = 0) -> None:
        self._arrays = arrays
        self.capacity, self.n_envs = arrays.reward.shape
        self.length = length
        self._next_row = 0
        self.rows_written = self._rows_copied = length
        self.stored = Transitions(*(torch.from_numpy(array).flatten(0, 1) for array in arrays))
        self._notes: dict[str, np.ndarray] = {}
        self.notes: dict[str, Tensor] = {}  # further columns, indexed like `stored`

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> "Replay":
        arrays = Dataset(*(np.require(array, requirements=["C", "W"])[:, None] for array in dataset))
        return cls(arrays, len(dataset.reward))

    def add(self, obs: np.ndarray, action: np.ndarray, step: Step) -> None:
        arrays, row = self._arrays, self._next_row
        arrays.obs[row] = obs
        arrays.action[row] = action
        arrays.reward[row], arrays.next_obs[row], arrays.terminated[row], arrays.truncated[row] = step
        self._next_row = (row + 1) % self.capacity
        self.rows_written += 1
        if self.length < self.capacity:
            self.length += 1

    def add_column(self, name: str, *shape: int) -> None:
        """Room for numbers that the actor keeps with each step, such as its probabilities or its memory."""
        self._notes[name] = np.zeros((self.capacity, self.n_envs, *shape), np.float32)
        self.notes[name] = torch.from_numpy(self._notes[name]).flatten(0, 1)

    def note(self, name: str, values: np.ndarray) -> None:
        """Fill that column for the step that is added next."""
        self._notes[name][self._next_row] = values

    def keep_on(self, device: str) -> None:
        """Read from a copy on the device from now on. New rows follow whenever indices are chosen."""
        self.stored = Transitions(*(column.to(device, copy=True) for column in self.stored))
        self.notes = {name: column.to(device, copy=True) for name, column in self.notes.items()}
        self._is_copied = True

    def checkpoint(self) -> dict[str, Any]:
        arrays = [array[: self.rows_written] for array in self._columns]
        return {"arrays": arrays, "length": self.length, "written": self.rows_written}

    def resume(self, state: dict[str, Any]) -> None:
        for array, stored in zip(self._columns, state["arrays"], strict=True):
            array[: len(stored)] = stored
        self.length, self.rows_written, self._rows_copied = state["length"], state["written"], 0
        self._next_row = self.rows_written % self.capacity

    def select(self, shape: tuple[int, ...], rng: np.random.Generator, window: int = 1) -> Tensor:
        """Uniform indices that have `window - 1` later steps stored."""
        return self._from_oldest(rng.integers((self.length - window + 1) * self.n_envs, size=shape))

    def latest(self, steps: int) -> Tensor:
        """The `[time, env]` indices of the newest steps."""
        if steps > self.length:
            raise ValueError(f"The replay holds {self.length} steps, not {steps}")
        offsets = np.arange((self.length - steps) * self.n_envs, self.length * self.n_envs)
        return self._from_oldest(offsets.reshape(steps, self.n_envs))

    def as_tensor(self, index: np.ndarray) -> Tensor:
        """Indices that were chosen in any way, ready to read `stored` with."""
        if self._is_copied:
            self._update_copy()
            return torch.from_numpy(index).to(self.stored.reward.device)
        return torch.from_numpy(index)

    def observations(self, stored: Tensor) -> Tensor:
        """Turn values of `stored.obs` or `stored.next_obs` into observations."""
        return stored

    def window(self, index: Tensor, length: int) -> tuple[Tensor, Tensor]:
        """The `[batch, length]` indices from each `index` on, and which are still in its episode."""
        rows = (index.unsqueeze(-1) + self.n_envs * torch.arange(length, device=index.device)) % (
            self.capacity * self.n_envs
        )
        ended = (self.stored.terminated[rows] | self.stored.truncated[rows]).long()
        return rows, ended.cumsum(-1) == ended

    def batch(self, index: Tensor, gamma: float, n_steps: int = 1) -> Batch:
        """Transitions that span up to `n_steps`, and stop where their episode does."""
        stored, discount = self.stored, torch.full(index.shape, gamma, device=index.device)
        last, reward = index, stored.reward[index]
        if n_steps > 1:
            rows, inside = self.window(index, n_steps)
            span = inside.sum(-1)
            last = rows.gather(-1, span.unsqueeze(-1) - 1).squeeze(-1)
            reward = (stored.reward[rows] * inside * gamma ** torch.arange(n_steps, device=index.device)).sum(
                -1
            )
            discount = discount**span
        return Batch(
            self.observations(stored.obs[index]),
            stored.action[index],
            reward,
            self.observations(stored.next_obs[last]),
            discount * ~stored.terminated[last],
        )

    @property
    def _columns(self) -> tuple[np.ndarray, ...]:
        return (*self._arrays, *self._notes.values())

    def _from_oldest(self, offsets: np.ndarray) -> Tensor:
        oldest = (self._next_row - self.length) * self.n_envs
        return self.as_tensor((offsets + oldest) % (self.capacity * self.n_envs))

    def _update_copy(self) -> None:
        for column, array in zip((*self.stored, *self.notes.values()), self._columns, strict=True):
            _copy_ring(column.view(array.shape), array, self._rows_copied, self.rows_written)
        self._rows_copied = self.rows_written


class FrameReplay(Replay):
    """Stores each frame once, in a ring of its own. Transitions hold the frames' serial numbers."""

    def __init__(self, arrays: Dataset, frame_shape: tuple[int, ...]) -> None:
        super().__init__(arrays)
        stack = arrays.obs.shape[-1]
        # An episode takes one frame more than it has steps. If a large replay's episodes average
        # under 64 steps, the spare frames run out and the oldest transitions go a little early.
        spare = max(self.capacity // 64, min(self.capacity, 4096)) + 2 * stack
        self._frames = np.zeros(((self.capacity + spare) * self.n_envs, *frame_shape), np.uint8)
        self.frames = torch.from_numpy(self._frames)
        self._frames_written = self._frames_copied = 0
        self._stacks = np.zeros((self.n_envs, stack), np.int64)
        self._starting = np.ones(self.n_envs, bool)

    def add(self, obs: np.ndarray, action: np.ndarray, step: Step) -> None:
        if self._starting.any():
            self._stacks[self._starting] = self._write(obs[self._starting, -1])[:, None]
        next_stacks = np.column_stack([self._stacks[:, 1:], self._write(step.next_obs[:, -1])])
        super().add(self._stacks, action, step._replace(next_obs=next_stacks))
        self._stacks, self._starting = next_stacks, step.terminated | step.truncated
        while self._arrays.obs[self._next_row - self.length].min() < self._frames_written - len(self._frames):
            self.length -= 1

    def observations(self, stored: Tensor) -> Tensor:
        return self.frames.index_select(0, stored.flatten() % len(self.frames)).unflatten(0, stored.shape)

    def keep_on(self, device: str) -> None:
        super().keep_on(device)
        self.frames = self.frames.to(device, copy=True)

    def checkpoint(self) -> dict[str, Any]:
        frames = {"frames": self._frames[: self._frames_written], "frames written": self._frames_written}
        return super().checkpoint() | frames | {"stacks": self._stacks, "starting": self._starting}

    def resume(self, state: dict[str, Any]) -> None:
        super().resume(state)
        self._frames[: len(state["frames"])] = state["frames"]
        self._frames_written, self._frames_copied = state["frames written"], 0
        self._stacks, self._starting = state["stacks"].copy(), state["starting"].copy()

    def _update_copy(self) -> None:
        super()._update_copy()
        _copy_ring(self.frames, self._frames, self._frames_copied, self._frames_written)
        self._frames_copied = self._frames_written

    def _write(self, frames: np.ndarray) -> np.ndarray:
        serials = self._frames_written + np.arange(len(frames))
        self._frames[serials % len(self._frames)] = frames
        self._frames_written += len(frames)
        return serials


def _copy_ring(copy: Tensor, ring: np.ndarray, start: int, stop: int) -> None:
    """Bring `copy` up to date with the writes numbered from `start` to `stop`."""
    first, count = start % len(ring), min(stop - start, len(ring))
    for rows in (slice(first, first + count), slice(max(0, first + count - len(ring)))):
        copy[rows] = torch.from_numpy(ring[rows])


def replay_bytes(task: Task, transitions: int) -> int:
    observations, actions = task.observation_space, task.action_space
    obs = int(np.prod(observations.shape or ())) * np.dtype(observations.dtype).itemsize
    stored = obs // task.frame_stack * 65 // 64 + 16 * task.frame_stack if task.frame_stack > 1 else 2 * obs
    return transitions * (stored + 8 * int(np.prod(actions.shape or ())) + 6)


def replay_for(task: Task, capacity: int, n_envs: int) -> Replay:
    """An empty replay of `capacity` steps per environment. Its memory is taken as it fills."""

    def zeros(shape: tuple[int, ...] | None, dtype: np.typing.DTypeLike | None) -> np.ndarray:
        return np.zeros((capacity, n_envs, *(shape or ())), dtype)

    observations, actions = task.observation_space, task.action_space
    is_stacked = task.frame_stack > 1
    obs_layout = ((task.frame_stack,), np.int64) if is_stacked else (observations.shape, observations.dtype)
    arrays = Dataset(
        obs=zeros(*obs_layout),
        action=zeros(actions.shape, actions.dtype),
        reward=zeros((), np.float32),
        next_obs=zeros(*obs_layout),
        terminated=zeros((), bool),
        truncated=zeros((), bool),
    )
    assert observations.shape is not None
    return FrameReplay(arrays, observations.shape[1:]) if is_stacked else Replay(arrays)
