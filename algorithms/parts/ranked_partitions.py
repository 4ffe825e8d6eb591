"""Two-level selection from a replay: a band of state values uniformly, then by rank of error within it."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from algorithms.parts.priorities import Selection
from algorithms.parts.replay import Replay


def ranking(bands: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """`np.lexsort((-errors, bands))`, whose stable sorts are several times slower than these."""
    count, places = len(errors), np.unique(-errors, return_inverse=True)[1]
    keys = np.ravel_multi_index((bands, places, np.arange(count)), (bands.max() + 1, count, count))
    return np.sort(keys) % count


class RankedPartitions:
    """Cuts each environment's range of values into `count` equal bands.

    Within a band, an index is chosen in proportion to `rank ** -alpha`. Ranks hold until the next `sort`.
    """

    def __init__(self, replay: Replay, count: int, alpha: float) -> None:
        self.replay, self.count = replay, count
        self._shares = np.arange(1.0, replay.capacity + 1) ** -alpha
        self._sums = self._shares.cumsum()
        self._errors = np.zeros(replay.capacity * replay.n_envs)
        self._rows_seen = 0
        self._order = self._sizes = self._starts = self._bands_of_env = np.zeros(0, np.int64)

    def sort(self, values_at: Callable[[Tensor], Tensor]) -> None:
        """Due whenever the replay has grown. New steps rank first, so that each is soon tried."""
        replay = self.replay
        stored = replay.latest(replay.length)
        index, values = stored.numpy(force=True), values_at(stored).numpy(force=True)
        self._errors[index[max(0, replay.length - (replay.rows_written - self._rows_seen)) :]] = np.inf
        self._rows_seen = replay.rows_written
        edges = np.linspace(values.min(0), values.max(0), self.count + 1)[1:-1]
        bands = ((values >= edges[:, None]).sum(0) + self.count * np.arange(replay.n_envs)).ravel()
        self._order = index.ravel()[ranking(bands, self._errors[index.ravel()])]
        sizes = np.bincount(bands, minlength=self.count * replay.n_envs)
        self._sizes = sizes[sizes > 0]
        self._starts = self._sizes.cumsum() - self._sizes
        self._bands_of_env = np.count_nonzero(sizes.reshape(-1, self.count), axis=1, keepdims=True)

    def select(self, size: int, rng: np.random.Generator, beta: float) -> Selection:
        """`[env, size]`, from the bands that are not empty. `beta` 1 undoes the bias of both levels."""
        bands = self._bands_of_env
        band = bands.cumsum(0) - bands + rng.integers(bands, size=(len(bands), size))
        total = self._sums[self._sizes[band] - 1]
        rank = self._sums.searchsorted(rng.random(band.shape) * total)
        chances = self._shares[rank] / total
        weight = ((chances.min(1, keepdims=True) / chances) ** beta).astype(np.float32)
        index = self._order[self._starts[band] + rank]
        return Selection(self.replay.as_tensor(index), torch.from_numpy(weight))

    def update(self, index: Tensor, errors: Tensor) -> None:
        self._errors[index.numpy(force=True)] = errors.numpy(force=True)
