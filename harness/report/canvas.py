"""Matplotlib figures at a paper's column widths, saved as SVG and PDF with repeatable bytes.

Margins are computed here: Matplotlib's layout engines take longer than all the drawing.
"""

import io
import math
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Plot
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import Bbox

from harness.report.document import Figure, one_line
from harness.report.styles import Style
from harness.report.wording import compact

FULL, HALF = 7.0, 3.42  # inches
FONT = 7
LEGEND_ROW = 0.145
_FOOTER = 0.15
_SETTINGS = {
    "font.size": FONT,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,  # a name with dollar signs stays text
    "text.hinting": "none",
    "axes.titlesize": FONT,
    "axes.titley": 1.0,
    "axes.titlepad": 4,
    "axes.linewidth": 0.5,
    "axes.edgecolor": "#555555",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "drlbench",
    "pdf.fonttype": 42,  # conferences refuse Type 3 fonts
    "pdf.compression": 0,  # builds of zlib compress to different bytes
    **{
        f"{axis}tick.{key}": value
        for axis in "xy"
        for key, value in {
            "major.size": 0,
            "major.pad": 3,
            "labelsize": FONT - 0.5,
            "color": "#333333",
        }.items()
    },
}


@contextmanager
def drawing() -> Iterator[None]:
    """The report's look, whatever the user's matplotlibrc says."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # browsers have their own fonts
        yield


@lru_cache(maxsize=4096)
def label(name: str, inches: float = 2.05) -> str:
    """The name, less as much of its middle as it takes to fit."""
    name = one_line(name)
    shortened = (f"{name[:kept]}…{name[-kept:]}" for kept in range(min(len(name) // 2, 30), 0, -1))
    return next((text for text in (name[:200], *shortened) if widest([text]) <= inches), "…")


def widest(labels: Iterable[str]) -> float:
    """In inches."""
    font = FontProperties(size=FONT)
    return max(text_to_path.get_text_width_height_descent(text, font, False)[0] for text in labels) / 72


def gid(style: Style) -> str:
    """Lets the page highlight an algorithm."""
    return f"algorithm-{style.index}"


def legend_shape(names: Sequence[str], width: float) -> tuple[int, float]:
    """The columns of a legend that fits this width, and its height."""
    widths = np.array([widest([label(name)]) + 0.38 for name in names])

    def fits(rows: int) -> bool:
        return sum(column.max() for column in np.array_split(widths, math.ceil(len(names) / rows))) <= width

    rows = next(filter(fits, range(1, len(names))), len(names))
    return math.ceil(len(names) / rows), rows * LEGEND_ROW + 0.06


class Canvas:
    """Positions are in inches from the top left corner."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.plot = Plot(figsize=(width, height))

    def axes(self, left: float, top: float, width: float, height: float, ticks: int = 5) -> Axes:
        axes = self.plot.add_axes((*self._at(left, top + height), width / self.width, height / self.height))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
            axis.set_major_formatter(
                FuncFormatter(lambda value, _: compact(round(value, 10)).replace("-", "\N{MINUS SIGN}"))
            )
            axis.set_label_coords(0, 0)  # spares measuring the ticks for a label that is never set
        return axes

    def text(self, left: float, top: float, text: str, rotation: float = 0) -> None:
        self.plot.text(*self._at(left, top), text, ha="center", va="center", rotation=rotation)

    def legend(self, styles: Mapping[str, Style], left: float, top: float, width: float) -> None:
        lines = [
            Line2D([], [], color=style.colour, dashes=style.dashes, linewidth=1.3)
            for style in styles.values()
        ]
        legend = self.plot.legend(
            lines,
            ["-"] * len(lines),  # Matplotlib would drop a name that starts with an underscore
            ncols=legend_shape(list(styles), width)[0],
            loc="upper center",
            bbox_to_anchor=self._at(left + width / 2, top),
            borderaxespad=0,
            columnspacing=1.1,
            handlelength=2.2,
            handletextpad=0.5,
            labelspacing=0.35,
        )
        for text, (name, style) in zip(legend.get_texts(), styles.items(), strict=True):
            text.set(text=label(name), gid=gid(style))

    def saved(self, name: str, title: str, caption: str, basis: str) -> Figure:
        """`basis` states the seeds and budgets. It is drawn in, so that it goes wherever the figure does."""
        corner = self._at(self.width - 0.03, self.height + _FOOTER / 2)
        self.plot.text(*corner, basis, ha="right", va="center", fontsize=FONT - 1, color="#555555")
        frame = Bbox.from_extents(0, -_FOOTER, self.width, self.height)
        svg, pdf = io.StringIO(), io.BytesIO()
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        self.plot.savefig(svg, format="svg", bbox_inches=frame, metadata=blank)
        self.plot.savefig(pdf, format="pdf", bbox_inches=frame, metadata={"CreationDate": None})
        return Figure(name, title, caption, svg.getvalue(), pdf.getvalue(), self.width > HALF)

    def _at(self, left: float, top: float) -> tuple[float, float]:
        return left / self.width, 1 - top / self.height
