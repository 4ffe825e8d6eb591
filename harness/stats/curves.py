"""Learning curves of several runs, brought onto one axis."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from harness.runs.record import Record
from harness.stats.aggregates import iqm_curves
from harness.stats.bootstrap import Band
from harness.stats.panels import Panel, normalise

Axis = Literal["steps", "seconds"]
TASK_POINTS, AGGREGATE_POINTS = 100, 25


def common_axis(evaluated: Sequence[np.ndarray], most: int) -> np.ndarray:
    """At most `most` of the positions at which runs were evaluated, from where every run has been."""
    grid = np.unique(np.concatenate(evaluated))
    grid = grid[grid >= max(own[0] for own in evaluated)]
    return grid[np.linspace(0, len(grid) - 1, min(len(grid), most)).round().astype(int)]


def aligned(runs: Sequence[Record], axis: Axis, most: int) -> tuple[np.ndarray, np.ndarray] | None:
    """At most `most` positions and the raw scores there, as [run, position]; None if a run has no curve.

    A run that has ended keeps its last score, which for a failed run is the floor.
    """
    curves = []
    for run in runs:
        points = [(x, point.score) for point in run.curve if (x := getattr(point, axis)) is not None]
        if not points and run.status == "ok":
            return None
        curves.append(np.array(sorted(points, key=lambda point: point[0]), dtype=float).reshape(-1, 2).T)
    evaluated = [x for x, _ in curves if len(x)]
    if not evaluated:
        return None
    grid = common_axis(evaluated, most)
    scores = np.empty((len(runs), len(grid)))
    for row, run, (x, y) in zip(scores, runs, curves, strict=True):
        if run.status == "ok":
            row[:] = np.interp(grid, x, y)
        else:
            row[:] = np.interp(grid, x, y, right=run.score) if len(x) else run.score
            row[-1] = run.score
    return grid, scores


def task_curve(runs: Sequence[Record]) -> Band | None:
    """The mean raw score against steps, give or take its standard error."""
    if not (curve := aligned(runs, "steps", TASK_POINTS)):
        return None
    steps, scores = curve
    mean = scores.mean(axis=0)
    error = scores.std(axis=0, ddof=1) / np.sqrt(len(runs)) if len(runs) > 1 else 0
    return Band(steps, mean, mean - error, mean + error)


def aggregate_curves(panel: Panel, axis: Axis, reps: int) -> dict[str, Band]:
    """The IQM along the axis, for the algorithms whose every run has a curve."""
    curves = {}
    for algorithm, by_task in panel.runs.items():
        runs = [run for task_runs in by_task.values() for run in task_runs]
        if curve := aligned(runs, axis, AGGREGATE_POINTS):
            scores = np.array([normalise(run, row) for run, row in zip(runs, curve[1], strict=True)])
            curves[algorithm] = (panel.samples[algorithm].layout, curve[0], scores)
    return dict(zip(curves, iqm_curves(list(curves.values()), reps), strict=True))
