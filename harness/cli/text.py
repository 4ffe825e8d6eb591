"""Tables for a person at a terminal."""

from collections.abc import Sequence
from typing import Any

import click


def echo_table(rows: Sequence[dict[str, Any]]) -> None:
    if not rows:
        return
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [names, *([_cell(row.get(name)) for name in names] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(str, value)) if len(value) <= 6 else str(len(value))
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
