"""Figures of point estimates: the aggregates and the probability of improvement."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from harness.report.canvas import FONT, FULL, HALF, Canvas, gid, label, widest
from harness.report.styles import Style
from harness.stats.aggregates import METRICS
from harness.stats.bootstrap import Estimate
from harness.stats.comparison import Comparison

MOST_LISTED_PAIRS = 10  # more are drawn as a matrix

Pairs = Mapping[tuple[str, str], Comparison]


def aggregates_plot(
    estimates: Mapping[str, Mapping[str, Estimate]],
    metrics: Sequence[str],
    styles: Mapping[str, Style],
    unit: str,
    budgets: Mapping[str, str],
) -> Canvas:
    labels = [label(name) + (f" ({budgets[name]})" if name in budgets else "") for name in estimates]
    left, height = widest(labels) + 0.12, len(labels) * (0.2 if len(labels) <= 10 else 0.135)
    canvas = Canvas(FULL, height + 0.62)
    step = (FULL - left + 0.1) / len(metrics)
    for column, metric in enumerate(metrics):
        axes = canvas.axes(left + column * step, 0.22, step - 0.24, height, ticks=4)
        axes.set_title(METRICS[metric], fontweight="bold")
        _intervals(axes, [(by_metric[metric], styles[name]) for name, by_metric in estimates.items()])
        if column == 0:
            _row_labels(axes, labels, [styles[name] for name in estimates])
    canvas.text((left + FULL) / 2, height + 0.51, unit)
    return canvas


def improvement_plot(pairs: Pairs, styles: Mapping[str, Style]) -> Canvas:
    firsts, seconds = ([label(name, 0.95) for name in side] for side in zip(*pairs, strict=True))
    left, right, height = widest(firsts) + 0.12, widest(seconds) + 0.12, min(1.85, 0.32 * len(pairs))
    canvas = Canvas(HALF, height + 0.64)
    axes = canvas.axes(left, 0.24, HALF - left - right, height, ticks=4)
    axes.axvline(0.5, color="#555555", linewidth=0.6, dashes=(3, 2))
    _intervals(axes, [(comparison.improvement, styles[first]) for (first, _), comparison in pairs.items()])
    axes.set_xlim(-0.04, 1.04)
    _row_labels(axes, firsts, [styles[first] for first, _ in pairs])
    _row_labels(axes, seconds, [styles[second] for _, second in pairs], right=True)
    canvas.text(left - 0.1, 0.15, "X")
    canvas.text(HALF - right + 0.1, 0.15, "Y")
    canvas.text((left + HALF - right) / 2, height + 0.53, "P(X > Y)")
    return canvas


def improvement_matrix(names: Sequence[str], pairs: Pairs, styles: Mapping[str, Style]) -> Canvas:
    """Row against column, above the diagonal."""
    labels, size = [label(name) for name in names], len(names) - 1
    margin = widest(labels) + 0.12
    is_small = size <= 7 and margin + 0.24 * size < HALF
    frame = HALF if is_small else FULL
    width = min(frame - margin - 0.02, 0.45 * size)
    height = min(width, 0.17 * size if size > 12 else 0.22 * size)
    canvas = Canvas(frame, height + margin + 0.1)
    axes = canvas.axes((frame - width - margin) / 2, margin, width, height)
    axes.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5), xticks=[], yticks=[], frame_on=False)
    chances, place = np.full((size, size), np.nan), {name: index for index, name in enumerate(names)}
    for (first, second), comparison in pairs.items():
        row, column, chance = place[first], place[second] - 1, comparison.improvement.value
        chances[row, column] = chance
        if size < 35:
            text = f"{100 * chance:.0f}"
            axes.text(
                column,
                row,
                text if comparison.is_ahead else f"({text})",
                fontsize=min(FONT, 28 * width / size),
                color="white" if abs(chance - 0.5) > 0.4 else "black",
                ha="center",
                va="center_baseline",
            )
    edges = np.arange(size + 1) - 0.5
    axes.pcolormesh(edges, edges, chances, cmap=colormaps["RdBu"], vmin=-0.15, vmax=1.15, ec="white", lw=0.5)
    _row_labels(axes, labels[:-1], [styles[name] for name in names[:-1]], right=True)
    for column, name in enumerate(names[1:]):
        axes.text(column, -0.7, label(name), rotation=90, ha="center", va="bottom", gid=gid(styles[name]))
    return canvas


def _intervals(axes: Axes, rows: Sequence[tuple[Estimate, Style]]) -> None:
    for row, (estimate, style) in enumerate(rows):
        look: dict[str, Any] = {"color": style.colour, "gid": gid(style), "zorder": 3}
        width = estimate.high - estimate.low
        axes.add_artist(Rectangle((estimate.low, row - 0.27), width, 0.54, alpha=0.4, linewidth=0, **look))
        axes.plot(
            [estimate.value] * 2, [row - 0.33, row + 0.33], solid_capstyle="butt", linewidth=1.3, **look
        )
    axes.update_datalim([(bound, 0) for estimate, _ in rows for bound in (estimate.low, estimate.high)])
    axes.autoscale_view()
    axes.set(ylim=(len(rows) - 0.4, -0.6), yticks=[])
    if len(rows) > 6:
        axes.hlines(
            range(len(rows)), 0, 1, transform=axes.get_yaxis_transform(), color="#f0f0f0", lw=0.5, zorder=0
        )
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _row_labels(axes: Axes, labels: Sequence[str], styles: Sequence[Style], right: bool = False) -> None:
    for row, (text, style) in enumerate(zip(labels, styles, strict=True)):
        axes.annotate(
            text,
            (int(right), row),
            (4 if right else -4, 0),
            xycoords=axes.get_yaxis_transform(),
            textcoords="offset points",
            ha="left" if right else "right",
            va="center_baseline",
            gid=gid(style),
            annotation_clip=False,
        )
