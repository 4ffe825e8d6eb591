"""Writes the manual's tables of algorithms and claims: `python -m harness.maintenance.algorithm_tables`."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter

from harness.claims import wording
from harness.claims.judging import Verdict
from harness.claims.report import VERDICTS
from harness.maintenance.manual import table, with_generated
from harness.runs.asking.registry import Entry, all_algorithms

_FAMILIES = {
    "algorithms": "Baseline",
    "tabular": "Tabular",
    "value": "Value-based",
    "policy": "Policy-based",
    "entropy": "Maximum entropy",
    "multi_agent": "Multi-agent",
    "offline": "Offline",
    "imitation": "Imitation and inverse reinforcement learning",
    "model_based": "Model-based",
    "search": "Search",
    "hierarchy": "Hierarchical",
    "transfer": "Transfer, multi-task and meta",
}


def pages(root: Path) -> dict[Path, str]:
    """What each page should hold, given the registry and the published results."""
    verdicts = TypeAdapter(list[Verdict]).validate_json((root / "reports" / "claims" / VERDICTS).read_bytes())
    tables = {
        root / "docs/algorithms.md": _algorithms(verdicts),
        root / "docs/claims.md": _claims(verdicts),
        root / "docs/learning.md": _learning(pd.read_csv(root / "results/learning/scores.csv")),
    }
    return {path: with_generated(path, [text]) for path, text in tables.items()}


def _algorithms(verdicts: Sequence[Verdict]) -> str:
    sections = []
    for family, title in _FAMILIES.items():
        rows = [
            _algorithm_row(name, entry, [verdict for verdict in verdicts if verdict.algorithm == name])
            for name, entry in all_algorithms().items()
            if entry.family == family
        ]
        sections.append(f"### {title}\n\n" + table(("Name", "Paper", "Suites", "Claim", "Departures"), rows))
    return "\n".join(sections)


def _algorithm_row(name: str, entry: Entry, verdicts: Sequence[Verdict]) -> Sequence[str]:
    outcomes = {wording.outcome(verdict) for verdict in verdicts} or {"not run"}
    shown = sum(verdict.outcome == "shown" for verdict in verdicts)
    outcome = outcomes.pop() if len(outcomes) == 1 else f"{shown} of {len(verdicts)} shown"
    departures = "**A reconstruction.** " * entry.reconstruction + entry.departures
    return f"`{name}`", entry.paper, ", ".join(entry.suites), outcome.capitalize(), departures


def _claims(verdicts: Sequence[Verdict]) -> str:
    rows = [
        (
            f"`{verdict.algorithm}`",
            verdict.says,
            f"{verdict.task}, {verdict.steps:,} steps, {len(verdict.seeds)} seeds",
            "<br>".join(
                f"{finding.check}: {wording.means(finding)}" + " (**fails**)" * (not finding.holds)
                for finding in verdict.findings
            ),
            f"{wording.outcome(verdict).capitalize()}. {verdict.note}".strip(". "),
        )
        for verdict in verdicts
    ]
    header = ("Algorithm", "Claim", "Experiment", "Checks, with the means", "Outcome")
    return f"{wording.tally(verdicts)}.\n\n{table(header, rows)}"


def _learning(runs: pd.DataFrame) -> str:
    sections = []
    for task, on_task in runs.groupby("task"):
        uniform = on_task.score[on_task.algorithm == "random"]
        rows = [
            (
                f"`{name}`",
                f"{own.steps.max():,}",
                *map(wording.figure, (own.score.mean(), own.score.min(), own.score.max())),
                "" if name == "random" else f"{(own.score > uniform.max()).sum()} of {len(own)}",
            )
            for name, own in on_task.groupby("algorithm", sort=False)
        ]
        header = ("Algorithm", "Steps", "Mean", "Worst seed", "Best seed", "Seeds ahead of all of `random`'s")
        sections.append(f"### {task}\n\n{table(header, rows)}")
    return "\n".join(sections)


if __name__ == "__main__":
    for page, text in pages(Path()).items():
        page.write_text(text, encoding="utf-8")
