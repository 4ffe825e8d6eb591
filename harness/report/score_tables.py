"""Tables of results: aggregates, pairs and tasks."""

from collections.abc import Sequence

import numpy as np

from harness.report.analysis import PanelResults, SectionResults
from harness.report.document import Cell, Table, headers
from harness.report.wording import DASH, bounds, number
from harness.runs.record import Record
from harness.stats.aggregates import METRICS
from harness.stats.bootstrap import Estimate
from harness.stats.panels import Panel, normalise

_MOST_COLUMNS = 12  # With more algorithms than this, and than tasks, each gets a row.


def shown_metrics(panel: Panel) -> list[str]:
    """A gap to 1 means nothing on a raw scale."""
    return [metric for metric in METRICS if panel.normalised or metric != "optimality_gap"]


def aggregates_table(results: PanelResults, name: str, where: str) -> Table:
    panel, metrics = results.panel, shown_metrics(results.panel)
    rows = [[Cell(algorithm, algorithm=True)] for algorithm in results.estimates]
    for metric in metrics:
        values = [estimates[metric].value for estimates in results.estimates.values()]
        best = min(values) if metric == "optimality_gap" else max(values)
        for row, (algorithm, estimates) in zip(rows, results.estimates.items(), strict=True):
            is_best = len(rows) > 1 and estimates[metric].value == best
            row.append(
                _estimate(estimates[metric], max(map(abs, values)), _varies(panel, algorithm), is_best)
            )
    scale = "Normalised" if panel.normalised else "Raw"
    caption = (
        f"{scale} final scores on {where}, with 95% stratified bootstrap intervals. The best is in bold."
    )
    header = headers("Algorithm", *(METRICS[metric] for metric in metrics))
    return Table(
        f"{name}-aggregates", "Aggregates", caption, header, rows, folded=results.drawn and len(rows) > 12
    )


def pairs_table(results: PanelResults, name: str, where: str) -> Table:
    scale = max(abs(estimates["iqm"].value) for estimates in results.estimates.values())
    rows = [
        [
            Cell(first, algorithm=True),
            Cell(second, algorithm=True),
            _estimate(pair.iqm_difference, scale, pair.replicated),
            _estimate(pair.improvement, 1, pair.replicated),
            Cell(f"{pair.p_value:.3f}" if pair.p_value >= 0.001 else "< 0.001", pair.p_value),
            Cell(
                "X is ahead" if pair.is_ahead else "not established" + " (IQM alone)" * pair.is_ahead_in_iqm
            ),
        ]
        for (first, second), pair in results.pairs.items()
    ]
    caption = f"Every pair on {where}, with 95% intervals and the p-value of a rank test stratified by task."
    header = headers("X", "Y", "IQM of X less Y", "P(X > Y)", "p", "Finding")
    return Table(f"{name}-pairs", "Pairwise comparisons", caption, header, rows, folded=True)


def tasks_table(results: SectionResults, name: str, normalised: bool) -> Table:
    section, rows = results.section, []
    ranked = list(dict.fromkeys(algorithm for panel in results.panels for algorithm in panel.estimates))
    counted = len({len(runs) for by_task in section.runs.values() for runs in by_task.values()}) > 1
    for task in section.tasks:
        columns = [section.runs[algorithm].get(task, []) for algorithm in ranked]
        if not normalised or next(filter(None, columns))[0].reference:
            rows.append([Cell(task), *_task_cells(columns, normalised, counted)])
    scale = "normalised" if normalised else "raw"
    caption = (
        f"Mean {scale} final score ± standard deviation over seeds on {section.name}. The best is in bold."
    )
    caption += " Seed counts are in brackets." * counted
    if any(record.status == "failed" for record in section.records):
        caption += " † includes failed runs at the floor score."
    header = [Cell("Task"), *(Cell(algorithm, algorithm=True) for algorithm in ranked)]
    if len(ranked) > max(_MOST_COLUMNS, len(rows)) and rows:
        header, *rows = map(list, zip([Cell("Algorithm"), *header[1:]], *rows, strict=True))
    return Table(f"{name}-tasks-{scale}", f"Tasks, {scale}", caption, header, rows, folded=normalised)


def _task_cells(columns: Sequence[Sequence[Record]], normalised: bool, counted: bool) -> list[Cell]:
    moments = {}
    for index, runs in enumerate(columns):
        if runs:
            raw = np.array([run.score for run in runs])
            scores = normalise(runs[0], raw) if normalised else raw
            moments[index] = float(scores.mean()), float(scores.std(ddof=1)) if len(runs) > 1 else None
    means = [mean for mean, _ in moments.values()]
    worst, best, scale = min(means), max(means), max(map(abs, means))
    cells = [Cell(DASH)] * len(columns)
    for index, (mean, deviation) in moments.items():
        spread = "" if deviation is None else f"± {number(deviation, scale)}"
        cells[index] = Cell(
            number(mean, scale) + "†" * any(run.status == "failed" for run in columns[index]),
            mean,
            (spread + f" ({len(columns[index])})" * counted).strip(),
            best=mean == best > worst,
            shade=(mean - worst) / (best - worst) if best > worst else 0,
        )
    return cells


def _varies(panel: Panel, algorithm: str) -> bool:
    return max(panel.samples[algorithm].layout) > 1


def _estimate(estimate: Estimate, scale: float, has_interval: bool, best: bool = False) -> Cell:
    return Cell(number(estimate.value, scale), estimate.value, bounds(estimate, scale) * has_interval, best)
