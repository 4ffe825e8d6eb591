"""The generated parts of the manual's pages."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from harness.report.markdown import pipe_table

_START, _END = "<!-- generated -->\n", "<!-- end -->"


def with_generated(page: Path, parts: Sequence[str]) -> str:
    """The page's text, with one of the parts between each pair of markers."""
    first, *rest = re.split(f"{_START}.*?{_END}", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return first + "".join(_START + part + _END + prose for part, prose in zip(parts, rest, strict=True))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return pipe_table([cell.replace("|", r"\|") for cell in row] for row in lines) + "\n"
