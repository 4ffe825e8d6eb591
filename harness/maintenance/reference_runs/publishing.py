"""Packs the finished reference runs: `python -m harness.maintenance.reference_runs.publishing`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.contracts.errors import InputError
from harness.runs.asking.selection import Selection
from harness.runs.choice import choose
from harness.runs.files import replacing
from harness.runs.record import Record
from harness.runs.rows import dicts_to_csv, row_of
from harness.runs.store import RunStore, read_pack

PARTS = ("classic", "mujoco", "mpe", "offline", "atari")  # each has the benchmark `reference-PART`
TRAINED, PUBLISHED = Path("results/reference-store"), Path("results/reference")

Parts = Mapping[str, list[Record]]


def published_parts(folder: Path) -> dict[str, list[Record]]:
    return {path.stem: read_pack(path) for path in RunStore(folder).packs()}


def publish(trained: Path, folder: Path) -> dict[str, str]:
    """Pack each part that is complete, keep the others' earlier packs, and say what became of each."""
    parts, outcomes = published_parts(folder), {}
    for part in PARTS:
        try:
            parts[part] = _complete_runs(RunStore(trained), part)
            outcomes[part] = f"published {len(parts[part])} runs"
        except InputError as reason:
            outcomes[part] = f"{'kept as it was' if part in parts else 'not published'}. {reason}"
    if not parts:
        raise InputError(f"No part of the reference runs is complete in {trained}.")
    _check_one_report_holds(parts)
    store = _packed(parts, folder)
    with replacing(folder / "scores.csv") as partial:
        partial.write_text(dicts_to_csv([row_of(run) for run in store.records()]), encoding="utf-8")
    return outcomes


def _complete_runs(store: RunStore, part: str) -> list[Record]:
    chosen = choose(store, Selection(benchmark=f"reference-{part}"))
    if chosen.missing:
        raise InputError(f"{len(chosen.missing)} of its runs are missing.")
    return chosen.records


def _packed(parts: Parts, folder: Path) -> RunStore:
    store = RunStore(folder)
    for part, runs in parts.items():
        store.save_pack(part, runs)
    return store


def _check_one_report_holds(parts: Parts) -> None:
    """A report takes each algorithm's latest code, and would pass over a part that other code trained."""
    with TemporaryDirectory() as scratch:
        shown = {run.id for run in choose(_packed(parts, Path(scratch)), Selection()).records}
    for part, runs in parts.items():
        if older := sorted({run.algorithm for run in runs if run.id not in shown}):
            raise InputError(
                f"Nothing was published: {part} has runs of {', '.join(older)} from older code than another "
                f"part's. Train it again with `make reference PARTS={part}`."
            )


if __name__ == "__main__":
    try:
        for name, outcome in publish(TRAINED, PUBLISHED).items():
            print(f"{name}: {outcome}")
    except InputError as error:
        sys.exit(f"Error: {error}")
