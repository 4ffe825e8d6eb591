"""Figures as Markdown."""

from collections.abc import Sequence
from statistics import median

from harness.maintenance.manual import table


def markdown(rows: Sequence[dict[str, str]]) -> str:
    """A column that a row lacks stays empty."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return table(columns, ([row.get(column, "") for column in columns] for row in rows)).rstrip()


def lead(ratios: Sequence[float]) -> str:
    spread = f" ({min(ratios):.2f}-{max(ratios):.2f})" if len(ratios) > 1 else ""
    return f"{median(ratios):.2f}x{spread}"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"
