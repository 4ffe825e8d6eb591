"""Figures of lines with bands: profiles, aggregate curves and each task's curves."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from matplotlib.ticker import LogLocator, NullLocator

from harness.report.analysis import TaskCurves
from harness.report.canvas import FULL, HALF, Canvas, gid, label, legend_shape
from harness.report.styles import Style
from harness.stats.bootstrap import Band

MOST_BANDS = 8  # that one pair of axes can show and stay readable
_PER_FACET = 5


def bands_plot(
    bands: Mapping[str, Band], styles: Mapping[str, Style], x_title: str, y_title: str, may_log: bool = False
) -> Canvas:
    """Many algorithms are spread over facets in their given order, with the rest in grey behind."""
    names = list(bands)
    facets = 1 if len(names) <= MOST_BANDS else math.ceil(len(names) / _PER_FACET)
    groups = [[names[i] for i in part] for part in np.array_split(np.arange(len(names)), facets)]
    columns = 2 if facets == 4 else min(facets, 3)
    width, height = (HALF, 1.85) if facets == 1 else (FULL, 1.35)
    step = (width - 0.16) / columns
    legend = max(legend_shape(group, step - 0.1)[1] for group in groups)
    row_height = legend + height + 0.28
    canvas = Canvas(width, math.ceil(facets / columns) * row_height + 0.16)
    levels = _levels(bands)
    moving = [band for name, band in bands.items() if name not in levels]
    ends, starts = [band.x[-1] for band in moving], [band.x[0] for band in moving]
    logarithmic = may_log and bool(min(starts) > 0 and max(ends) > 10 * min(ends))
    extent = [(min(starts), min(b.low.min() for b in bands.values()))]
    extent += [(max(ends), max(b.high.max() for b in bands.values()))]
    for index, group in enumerate(groups):
        left, top = 0.16 + index % columns * step, index // columns * row_height + 0.03
        canvas.legend({name: styles[name] for name in group}, left + 0.15, top, step - 0.1)
        axes = canvas.axes(left + 0.36, top + legend, step - 0.47, height)
        if logarithmic:
            _log_x(axes, max(ends) / min(starts))
        behind = [
            np.column_stack([b.x, b.value]) for b in moving if all(b is not bands[name] for name in group)
        ]
        axes.add_collection(LineCollection(behind, colors="#dcdcdc", linewidths=0.5, zorder=1), autolim=False)
        axes.update_datalim(extent)
        _draw(axes, {name: bands[name] for name in group}, styles, levels, shaded=True, width=1.2)
    canvas.text(width / 2 + 0.2, canvas.height - 0.11, x_title + ", log scale" * logarithmic)
    canvas.text(0.08, (legend + canvas.height - 0.4) / 2, y_title, rotation=90)
    return canvas


def tasks_plot(
    curves: TaskCurves, styles: Mapping[str, Style], x_title: str = "Steps", y_title: str = "Raw score"
) -> Canvas:
    names = sorted({name for bands in curves.values() for name in bands})
    columns = min(len(curves), 4 if len(curves) <= 16 else 6)
    width = HALF if columns == 1 else FULL
    step = (width - 0.16) / columns
    height, legend = min(1.7, 0.7 * (step - 0.4)), legend_shape(names, width - 0.1)[1]
    canvas = Canvas(width, legend + math.ceil(len(curves) / columns) * (height + 0.36) + 0.22)
    canvas.legend({name: styles[name] for name in names}, 0.05, 0.03, width - 0.1)
    # A namespace that every task shares, such as ALE/, would only crowd the titles.
    spaces = {task[: task.find("/") + 1] for task in curves}
    shared = len(spaces.pop()) if len(spaces) == 1 and columns > 4 else 0
    for index, (task, bands) in enumerate(curves.items()):
        left, top = 0.16 + index % columns * step, legend + 0.22 + index // columns * (height + 0.36)
        axes = canvas.axes(left + 0.35, top, step - 0.44, height, ticks=4 if columns < 4 else 3)
        canvas.text(left + step / 2 + 0.06, top - 0.09, label(task[shared:], step + 0.05))
        few = len(names) <= MOST_BANDS
        _draw(axes, bands, styles, _levels(bands), shaded=few, width=1.0 if few else 0.55)
    canvas.text(width / 2 + 0.2, canvas.height - 0.11, x_title)
    canvas.text(0.08, (legend + canvas.height - 0.2) / 2, y_title, rotation=90)
    return canvas


def _levels(bands: Mapping[str, Band]) -> set[str]:
    """Algorithms that do not train, such as `random`, which are drawn as a level across the figure."""
    longest = max(band.x[-1] for band in bands.values())
    return {name for name, band in bands.items() if len(band.x) == 1 and band.x[0] == 0 < longest}


def _draw(
    axes: Axes,
    bands: Mapping[str, Band],
    styles: Mapping[str, Style],
    levels: set[str],
    shaded: bool,
    width: float,
) -> None:
    for name, band in bands.items():
        style = styles[name]
        look: dict[str, Any] = {"color": style.colour, "gid": gid(style)}
        line: dict[str, Any] = look | {"dashes": style.dashes, "linewidth": width}
        if name in levels:
            axes.axhline(band.value[0], **line)
            if shaded:
                axes.axhspan(band.low[0], band.high[0], alpha=0.16, linewidth=0, **look)
        elif len(band.x) == 1:
            axes.plot(band.x.repeat(2), [band.low[0], band.high[0]], linewidth=0.5, **look)
            axes.plot(band.x, band.value, marker=style.marker, markersize=3, **look)
        else:
            axes.plot(band.x, band.value, **line)
            if shaded:
                outline = np.column_stack([np.r_[band.x, band.x[::-1]], np.r_[band.low, band.high[::-1]]])
                axes.add_artist(Polygon(outline, alpha=0.16, linewidth=0, **look))
                axes.update_datalim(outline)
    axes.margins(x=0.02)
    axes.grid()


def _log_x(axes: Axes, ratio: float) -> None:
    formatter = axes.xaxis.get_major_formatter()
    locator = LogLocator(subs=(1, 3) if ratio < 300 else (1,), numticks=7)
    axes.set_xscale("log")
    axes.xaxis.set(major_formatter=formatter, major_locator=locator, minor_locator=NullLocator())
