"""Writes the tables of docs/reference-results.md: `python -m harness.maintenance.reference_runs.page`."""

from collections.abc import Callable
from pathlib import Path

from harness.maintenance.manual import table, with_generated
from harness.maintenance.reference_runs import comparisons, cost
from harness.maintenance.reference_runs.publishing import PARTS, PUBLISHED, Parts, published_parts
from harness.report.wording import duration
from harness.runs.record import Record

PAGE = Path("docs/reference-results.md")
ABSENT = "These runs have not been made yet.\n"
# In the order of the page's markers, between the overview and the cost.
_TABLES: list[tuple[str, Callable[[list[Record]], str]]] = [
    ("classic", comparisons.against_sb3),
    ("classic", comparisons.against_random),
    ("mujoco", comparisons.beside_published),
    ("mpe", comparisons.by_task),
    ("offline", comparisons.by_task),
    ("atari", comparisons.longest_run),
    ("atari", comparisons.random_play),
]


def page_text(root: Path) -> str:
    parts = published_parts(root / PUBLISHED)
    tables = [write(parts[part]) if part in parts else ABSENT for part, write in _TABLES]
    return with_generated(root / PAGE, [_overview(parts), *tables, cost.full_length(parts)])


def _overview(parts: Parts) -> str:
    rows = [
        [f"`{part}`", *(_made(parts[part]) if part in parts else ["Not made yet", *[""] * 4])]
        for part in PARTS
    ]
    return table(("Part", "Runs", "Failed", "Time on one core", "Commit", "Processor"), rows)


def _made(runs: list[Record]) -> list[str]:
    sources = [run.provenance for run in runs if run.provenance]
    commits = {(source.commit or "none")[:7] + " with changes" * bool(source.dirty) for source in sources}
    return [
        str(len(runs)),
        str(sum(run.status == "failed" for run in runs)),
        duration(sum(sum(run.cost.seconds.values()) for run in runs if run.cost)),
        ", ".join(sorted(commits)),
        ", ".join(sorted({source.hardware["processor"] for source in sources})),
    ]


if __name__ == "__main__":
    PAGE.write_text(page_text(Path()), encoding="utf-8")
