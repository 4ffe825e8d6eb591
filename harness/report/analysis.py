"""Every statistic that a report shows."""

from dataclasses import dataclass

import numpy as np

from harness.report.manifest import Manifest
from harness.stats.aggregates import BAND_REPS, Aggregates, profiles
from harness.stats.bootstrap import Band, Estimate
from harness.stats.comparison import Comparison, comparisons
from harness.stats.curves import Axis, aggregate_curves, task_curve
from harness.stats.panels import Panel, Section
from harness.stats.summary import Metrics, metrics_of, panel_aggregates
from harness.stats.transfer import TaskTransfer, section_transfer

# Scattered gaps in the runs make many task sets. Past this many in a section, they get tables alone.
MOST_DRAWN_PANELS = 6
_THRESHOLDS = 81
_AXES: tuple[Axis, ...] = ("steps", "seconds")

TaskCurves = dict[str, dict[str, Band]]  # by task, then algorithm


@dataclass(frozen=True)
class PanelResults:
    panel: Panel
    drawn: bool
    estimates: dict[str, dict[str, Estimate]]  # by algorithm, highest IQM first, then metric
    pairs: dict[tuple[str, str], Comparison]  # the higher IQM first
    profiles: dict[str, Band]
    curves: dict[Axis, dict[str, Band]]


@dataclass(frozen=True)
class SectionResults:
    section: Section
    panels: list[PanelResults]
    task_curves: TaskCurves
    transfer: list[TaskTransfer]


@dataclass(frozen=True)
class Analysis:
    manifest: Manifest
    sections: list[SectionResults]
    metrics: Metrics


def analyse(manifest: Manifest) -> Analysis:
    sections = manifest.sections()
    aggregates = panel_aggregates(sections, manifest.reps)
    results = []
    for section in sections:
        drawn = _worth_drawing(section.panels)
        panels = [
            _analyse_panel(panel, aggregates[panel], panel in drawn, min(manifest.reps, BAND_REPS))
            for panel in sorted(section.panels, key=lambda panel: panel not in drawn)
        ]
        transfer = section_transfer(section, manifest.transfer, manifest.reps)
        results.append(SectionResults(section, panels, task_curves(section), transfer))
    return Analysis(manifest, results, metrics_of(aggregates))


def task_curves(section: Section) -> TaskCurves:
    curves: TaskCurves = {}
    for task in section.tasks:
        for algorithm, by_task in section.runs.items():
            if task in by_task and (curve := task_curve(by_task[task])):
                curves.setdefault(task, {})[algorithm] = curve
    return curves


def _worth_drawing(panels: list[Panel]) -> list[Panel]:
    """Those that compare algorithms, and a lone algorithm's if its comparisons leave out many tasks."""
    comparing = [panel for panel in panels if len(panel.runs) > 1]

    def is_covered(lone: Panel) -> bool:
        met = [other for other in comparing if other.key == lone.key and lone.complete <= other.runs.keys()]
        return 2 * len({task for other in met for task in other.tasks}) > len(lone.tasks)

    lone = [panel for panel in panels if len(panel.runs) == 1 and not is_covered(panel)]
    return (comparing + lone)[:MOST_DRAWN_PANELS]


def _analyse_panel(panel: Panel, aggregates: dict[str, Aggregates], drawn: bool, reps: int) -> PanelResults:
    names, samples = list(panel.samples), list(panel.samples.values())
    ranked = sorted(names, key=lambda name: [-aggregates[name].estimates[by].value for by in ("iqm", "mean")])
    compared = {
        (names[i], names[j]): comparison
        for (i, j), comparison in comparisons(samples, list(aggregates.values()), reps).items()
    }
    thresholds = _thresholds(np.concatenate([sample.scores for sample in samples]))
    return PanelResults(
        panel,
        drawn,
        {name: aggregates[name].estimates for name in ranked},
        {(a, b): compared[a, b] for place, a in enumerate(ranked) for b in ranked[place + 1 :]},
        dict(zip(names, profiles(samples, thresholds, reps), strict=True)) if drawn else {},
        {axis: aggregate_curves(panel, axis, reps) for axis in _AXES} if drawn else {},
    )


def _thresholds(scores: np.ndarray) -> np.ndarray:
    """Across the bulk of the scores: a few Atari games reach a hundred times the reference."""
    low, high = np.quantile(scores, [0.05, 0.9])
    span = high - low or np.ptp(scores) or 1.0
    low, high = max(scores.min(), low - span / 2), min(scores.max(), high + span / 2)
    return np.linspace(low - span / 30, high + span / 30, _THRESHOLDS)
