"""Prioritised selection of overlapping sequences (Kapturowski et al., 2019)."""

import numpy as np

from algorithms.parts.priorities import Priorities
from algorithms.parts.replay import Replay
from algorithms.parts.sequences import shifted


class SequencePriorities(Priorities):
    """Chooses among the sequences that begin every `period` steps from an episode's start.

    An index stands `lead` steps before its sequence. The replay notes each step's `position` in its episode.
    """

    def __init__(self, replay: Replay, alpha: float, lead: int, length: int, period: int) -> None:
        super().__init__(replay, alpha, lead + length)
        self.lead, self.period = lead, period

    def may_choose(self, index: np.ndarray) -> np.ndarray:
        replay = self.replay
        position = replay.notes["position"][shifted(replay, replay.as_tensor(index), self.lead)]
        return position.numpy(force=True) % self.period == 0
