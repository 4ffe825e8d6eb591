"""The calls that `import harness` offers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from harness.runs.asking.catalogue import list_kind
from harness.runs.asking.selection import Selection
from harness.runs.runner import Execution, run_selection
from harness.runs.store import RunStore
from harness.runs.table import score_table
from harness.runs.verification import verify_selection


def run(
    benchmark: str | Path | None = None,
    *,
    algorithms: str | Iterable[str] = (),
    suites: str | Iterable[str] = (),
    tasks: str | Iterable[str] = (),
    seeds: int | str | Iterable[int] | None = None,
    steps: int | None = None,
    results: str | Path = "results",
    **settings: Any,
) -> pd.DataFrame:
    """Train and evaluate what is not stored yet, and return one row per run.

    `settings` are `profile`, `compile`, `episodes`, `curve_points`, `workers`, `ray`, `shard`,
    `checkpoint_seconds`, `hang_seconds`, `tensorboard` and `progress`. A failed run is a row with the
    status `failed`. Bad input raises `InputError`, a `ValueError`, before any training.
    """
    execution = Execution.take_from(settings, "harness.run")
    selection = Selection(
        benchmark=benchmark,
        algorithms=algorithms,
        suites=suites,
        tasks=tasks,
        seeds=seeds,
        steps=steps,
        **settings,
    )
    outcome = run_selection(selection, RunStore(results), execution)
    table = score_table(outcome.records, RunStore(results))
    return table.assign(cached=[record.id not in outcome.trained for record in outcome.records])


def verify(
    results: str | Path = "results", *, workers: int | None = None, progress: bool = True, **selection: Any
) -> pd.DataFrame:
    """Run stored runs again. The column `outcome` is `match`, `mismatch` or `not comparable`."""
    return pd.DataFrame(verify_selection(Selection(**selection), RunStore(results), workers, progress))


def catalogue(kind: str, suite: str | None = None, results: str | Path = "results") -> list[dict[str, Any]]:
    """What `drlbench list` prints: algorithms, suites, tasks, benchmarks or profiles."""
    return list_kind(kind, suite, RunStore(results))
