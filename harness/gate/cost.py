"""Speed and memory, from pairs of runs that are made afresh and side by side."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import fmean, stdev

from scipy.special import stdtr

from harness.gate.statistics.rules import COST_ALARMS, Rules
from harness.runs.record import Record

MOST_PAIRS = 12
_FEWEST_TO_FAIL, _FEWEST_TO_CLEAR_NARROWLY = 4, 3
_CLOCK_FLOOR = 0.02  # seconds added to both sides, so that a run that trains for no time has no ratio
_LEAST_NOISE = 0.002  # Memory can repeat to the byte.


@dataclass
class Ratios:
    """Of the candidate to the baseline, as logarithms."""

    limit: float  # the share by which it may be larger
    logs: list[float] = field(default_factory=list)

    @property
    def estimate(self) -> float | None:
        return math.exp(fmean(self.logs)) if self.logs else None

    @property
    def is_clear(self) -> bool:
        """So that one lucky pair hides little, the first ones must be well inside the limit."""
        reach = 1 if len(self.logs) >= _FEWEST_TO_CLEAR_NARROWLY else 0.5
        return not self.logs or fmean(self.logs) <= reach * math.log1p(self.limit)

    def is_shown(self, tests: int) -> bool:
        """Past the limit at 5%, and above 1 at the level that keeps noise out of the false alarms."""
        if len(self.logs) < _FEWEST_TO_FAIL:
            return False
        level = COST_ALARMS / (tests * (MOST_PAIRS - _FEWEST_TO_FAIL + 1))
        return self._p_above(math.log1p(self.limit)) <= 0.05 and self._p_above(0) <= level

    def _p_above(self, value: float) -> float:
        error = max(stdev(self.logs), _LEAST_NOISE) / math.sqrt(len(self.logs))
        return float(stdtr(len(self.logs) - 1, (value - fmean(self.logs)) / error))


def weigh(pairs: Iterable[tuple[float, float]], rules: Rules, tasks: int) -> tuple[Ratios, Ratios]:
    """Take ratios of time and memory until both are clear or one is shown too high.

    `tasks` counts all that the gate times, of every algorithm.
    """
    both = Ratios(rules.max_slowdown), Ratios(rules.max_memory)
    for pair in pairs:
        for ratios, ratio in zip(both, pair, strict=True):
            ratios.logs.append(math.log(ratio))
        if all(ratios.is_clear for ratios in both) or any(ratios.is_shown(2 * tasks) for ratios in both):
            break
    return both


def measured_pairs(measure: Callable[[int], tuple[Record, Record]]) -> Iterable[tuple[float, float]]:
    """Training time leaves out compiling and evaluating. A failed run has no cost to compare."""
    for index in range(MOST_PAIRS):
        before, after = measure(index)
        if before.status == after.status == "ok" and before.cost and after.cost:
            times = [run.curve[-1].seconds if run.curve else None for run in (before, after)]
            if None in times:  # A script need not log any.
                times = [sum(cost.seconds.values()) for cost in (before.cost, after.cost)]
            old, new = ((seconds or 0) + _CLOCK_FLOOR for seconds in times)
            yield new / old, after.cost.peak_memory / before.cost.peak_memory
