"""Deletes superseded runs."""

import shutil
from collections import Counter
from typing import Any

from harness.runs.asking.selection import Selection
from harness.runs.choice import matching, superseded
from harness.runs.executors.pool import Pool
from harness.runs.planning import Planner
from harness.runs.spec import RunSpec
from harness.runs.store import RunStore
from harness.runs.verification import same_runs_today


def prune(store: RunStore, spared: set[str], delete: bool) -> list[dict[str, Any]]:
    """A run stays if it is current under another name, or if the code on disk would make it again."""
    records = superseded(matching(store, Selection()), store.history())
    with Pool(1) as pool:
        todays = same_runs_today(records, Planner(store, pool))
    spared = spared | {spec.id for spec in todays if isinstance(spec, RunSpec)}
    names = Counter(record.id for record in records)
    rows = []
    for run_id, record in {record.id: record for record in records}.items():
        folder = store.folder(run_id)
        is_packed = not folder.exists()
        if run_id in spared or is_packed or names[run_id] < len(list(folder.glob("*.json"))):
            continue
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        rows.append(record.model_dump(include={"algorithm", "task", "seed", "id"}) | {"bytes": size})
        if delete:
            shutil.rmtree(folder)
    return rows
