"""Score tables: records as a DataFrame, and any DataFrame of scores as records."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from harness.contracts.errors import InputError
from harness.importers.tasks import Placement, place, placer
from harness.runs.files import validate
from harness.runs.frames import ONE_ROW_PER_RUN, checked_rows
from harness.runs.record import Record, content_hash
from harness.runs.rows import REQUIRED_COLUMNS, row_of, rows_to_csv
from harness.runs.store import RunStore

_OPTIONAL_COLUMNS = ("suite", "status", "steps", "protocol", "metric")

# The records behind the tables handed out, by their `id` column. Through it a table keeps its curves
# and provenance after being filtered, renamed or joined to another.
_behind_tables: dict[str, Record] = {}
_stores: dict[Path, set[str]] = {}


def note_reported(run_ids: Iterable[str]) -> None:
    """Tell the stores that tables came from that a report uses these runs, so that `prune` spares them."""
    wanted = set(run_ids)
    for root, handed_out in _stores.items():
        RunStore(root).note_reported(handed_out & wanted)


def score_table(records: Iterable[Record], store: RunStore | None = None) -> pd.DataFrame:
    records = list(records)
    if store:
        _stores.setdefault(store.root.resolve(), set()).update(record.id for record in records)
    _behind_tables.update((record.id, record) for record in records)
    return pd.DataFrame(map(row_of, records), columns=None if records else REQUIRED_COLUMNS)


def records_of(scores: pd.DataFrame, suite: str | None = None) -> list[Record]:
    """One record per row. `suite` says where tasks belong that the table does not place itself."""
    rows = checked_rows(scores, "score table", REQUIRED_COLUMNS, (*_OPTIONAL_COLUMNS, "id"))
    # Imported tables name suites that are not ours.
    is_stated = suite and "suite" in scores.columns and (scores["suite"] == suite).any()
    place_task = partial(place, suite_name=suite) if is_stated else placer(suite)
    records = [_record(row, label, place_task) for label, row in zip(scores.index, rows, strict=True)]
    seen = set()
    for record in records:
        run = (record.algorithm, record.suite, record.task, record.seed, record.protocol)
        if run in seen:
            raise InputError(
                f"{record.algorithm} on {record.task} has seed {record.seed} twice. {ONE_ROW_PER_RUN}"
            )
        seen.add(run)
    return records


def to_csv(frame: pd.DataFrame) -> str:
    cells = frame.astype(object).where(frame.notna(), None)
    return rows_to_csv(list(frame.columns), cells.itertuples(index=False))


def _record(row: dict[str, Any], label: Any, place_task: Callable[[str], Placement]) -> Record:
    if empty := [name for name in REQUIRED_COLUMNS if row[name] is None]:
        raise InputError(f"Row {label} of the score table has no {empty[0]}.")
    original = _behind_tables.get(row.pop("id", None))
    fields = {name: value for name, value in row.items() if value is not None}
    fields |= {"algorithm": str(row["algorithm"]), "task": str(row["task"])}
    if original and all(getattr(original, name) == fields[name] for name in fields.keys() - {"algorithm"}):
        return original.model_copy(update={"algorithm": fields["algorithm"]})
    suite, task, implied, reference = (
        place(fields["task"], str(fields["suite"])) if "suite" in fields else place_task(fields["task"])
    )
    protocol = None if "protocol" in row else implied  # an empty cell says that it is unstated
    defaults = {"status": "ok", "steps": None, "protocol": protocol, "metric": "unstated"}
    known = {"id": content_hash(repr(fields)), "suite": suite, "task": task, "reference": reference}
    return validate(defaults | fields | known, Record, f"Row {label} of the score table")
