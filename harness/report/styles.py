"""Each algorithm's colour, dashes and marker, the same throughout a report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

# Okabe and Ito's colour-blind-safe palette, less its yellow, which is too pale for lines.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000")
_BASELINE, _BASELINE_COLOUR = "random", "#8c8c8c"
_PATTERNS = (((), "o"), ((4, 1.5), "s"), ((1, 1.2), "^"), ((5, 1.2, 1, 1.2), "D"), ((2.2, 2.2), "v"))


@dataclass(frozen=True)
class Style:
    index: int
    colour: str
    dashes: tuple[float, ...]  # in line widths; empty for a solid line
    marker: str


def assign_styles(groups: Sequence[Collection[str]]) -> dict[str, Style]:
    """Algorithms that meet in a group differ in colour while colours last, and then in dashes.

    Where styles must repeat, meeting in a small group counts for most.
    """
    styles: dict[str, Style] = {}
    for index, name in enumerate(sorted({name for group in groups for name in group})):
        nearby: dict[object, float] = defaultdict(float)
        for group in (group for group in groups if name in group):
            for met in (styles[other] for other in group if other in styles):
                nearby[met.colour] += 1 / len(group) ** 2
                nearby[met.colour, met.dashes] += 1 / len(group) ** 2
        anywhere = Counter(style.colour for style in styles.values())
        colour = (
            _BASELINE_COLOUR if name == _BASELINE else min(COLOURS, key=lambda c: (nearby[c], anywhere[c]))
        )
        styles[name] = Style(index, colour, *min(_PATTERNS, key=lambda pattern: nearby[colour, pattern[0]]))
    return styles
