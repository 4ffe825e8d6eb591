"""Measures a suite's reference scores: `python -m harness.maintenance.references SUITE [--write]`.

`low` is always the mean return of uniformly random actions. `high` depends on the row's source:
"measured" asks the task for its reference returns, "exact" solves its model, and any other is a
published figure, which is kept.

The transfer suite has no table. Its low scores are printed beside those that stand in its source.
The parts of its sequences are played on the seeds from 0 up.
"""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from harness.contracts.seeds import Seeds
from harness.contracts.task import Task
from harness.contracts.uniform import UniformPolicy
from harness.maintenance.tasks import build_task
from harness.runs.asking.suites import Suite, find_suite
from harness.runs.files import package_folder


def exact_optimum(task: Any) -> float:
    """The best expected undiscounted return within the time limit, by backward induction."""
    transition, reward = task.model()
    values = np.zeros(len(reward))
    for _ in range(task.time_limit):
        values = (reward + transition @ values).max(axis=1)
    return float(task.simulator().env.unwrapped.initial_state_distrib @ values)


def table_path(suite: Suite) -> Path:
    assert suite.reference_table
    definition = next(package_folder("suites").glob(f"*/{suite.name}.suite.yaml"))
    return definition.parent / suite.reference_table.file


def own_low_scores(suite: Suite, names: Sequence[str]) -> Iterator[tuple[Task, float]]:
    """Each family and each part of a sequence whose low score comes from no table, with that score."""
    seen = set()
    for name in names:
        task = build_task(name, suite)
        if not task.parts:
            yield task, task.reference.low
        for part in task.list_parts() if task.parts else ():
            if not part.files and part.task.name not in seen:
                seen.add(part.task.name)
                yield part.task, part.low


def _uniform_returns(task: Task, seeds: Sequence[int]) -> list[float]:
    return task.evaluate(UniformPolicy(task.action_space), seeds, [task.simulator()]).returns


def _standard_error(returns: Sequence[float]) -> str:
    return f"{np.std(returns, ddof=1) / len(returns) ** 0.5:.2g}"


def _measure(task: Any, row: dict[str, str], seeds: Sequence[int]) -> dict[str, str]:
    returns = {"low": _uniform_returns(task, seeds)}
    if row["source"].startswith("measured"):
        returns["high"] = task.reference_returns(seeds)
    scores = {column: f"{np.mean(values):.5g}" for column, values in returns.items()}
    if row["source"].startswith("exact"):
        scores["high"] = f"{exact_optimum(task):.5g}"
    errors = (f"{column} {_standard_error(values)}" for column, values in returns.items())
    click.echo(f"{task.name}: {scores}; standard errors: {', '.join(errors)}")
    return scores


def _measure_table(suite: Suite, names: Sequence[str], seeds: Sequence[int], write: bool) -> None:
    with table_path(suite).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    measured: dict[str, dict[str, str]] = {}
    for row in rows:
        if row["task"] in names:
            task = build_task(row["task"], suite)
            shared_by = getattr(task, "environment", task).name  # the data sets of one environment
            if shared_by not in measured:
                measured[shared_by] = _measure(task, row, seeds)
            row.update(measured[shared_by])
    if write:
        with table_path(suite).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


@click.command()
@click.argument("name")
@click.option("-t", "--task", "tasks", multiple=True, help="Only this task of the suite.")
@click.option("--episodes", type=click.IntRange(2), default=100, show_default=True)
@click.option("--write", is_flag=True, help="Update the table. Then give it a new name in the suite's YAML.")
def main(name: str, tasks: tuple[str, ...], episodes: int, write: bool) -> None:
    suite, seeds = find_suite(name), Seeds(0, "reference").integers("episodes", episodes)
    if strays := sorted(set(tasks) - set(suite.tasks)):
        raise click.UsageError(f"{name} has no task {strays[0]}")
    if suite.reference_table and "atari" not in suite.protocol["name"]:
        _measure_table(suite, tasks or suite.tasks, seeds, write)
    elif name != "transfer":
        raise click.UsageError(f"{name} has no measured reference scores")
    elif write:
        raise click.UsageError("transfer has no table. Copy the scores into suites/transfer.")
    else:
        for task, low in own_low_scores(suite, tasks or suite.tasks):
            returns = _uniform_returns(task, seeds if task.name in suite.tasks else range(episodes))
            measured = f"{np.mean(returns):.4g}; standard error: {_standard_error(returns)}"
            click.echo(f"{task.name}: low {measured}; in the source: {low:g}")


if __name__ == "__main__":
    main()
