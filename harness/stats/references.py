"""One pair of reference scores for each task: the user's, the runs' own or the suite's."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from harness.contracts.errors import InputError, UnknownName
from harness.runs.asking.suites import all_suites
from harness.runs.record import Record, ReferenceScores

MAX_TABLE_BYTES = 16 * 2**20
MAX_SCORE = 1e100  # so that sums of squares stay finite
Row = tuple[int, str, str, str]  # line number, task, low and high
_COLUMNS = (
    {"task", "game", "env", "environment", "dataset"},
    {"low", "random", "min", "ref_min"},
    {"high", "human", "expert", "max", "ref_max"},
)


def with_references(records: Sequence[Record], table: Path | str | None = None) -> list[Record]:
    own = read_reference_table(Path(table)) if table else {}
    tasks = {record.task for record in records}
    if own and not any(task.casefold() in own for task in tasks):
        raise InputError(
            f"{table} lists none of the runs' tasks. {UnknownName('task', next(iter(own)), tasks)}"
        )
    stated: dict[tuple[str, str], set[ReferenceScores | None]] = defaultdict(set)
    for record in records:
        if abs(record.score) > MAX_SCORE:
            place = f"{record.algorithm} on {record.task}, seed {record.seed},"
            raise InputError(f"{place} has the score {record.score:g}, past the limit of {MAX_SCORE:g}.")
        stated[record.suite, record.task].add(record.reference)
    settled = {key: own.get(key[1].casefold()) or _settle(*key, found) for key, found in stated.items()}
    return [
        record
        if record.reference == (reference := settled[record.suite, record.task])
        else record.model_copy(update={"reference": reference})
        for record in records
    ]


def _settle(suite: str, task: str, stated: set[ReferenceScores | None]) -> ReferenceScores | None:
    found = [reference for reference in stated if reference]
    if len(found) > 1:
        current = all_suites()[suite].references.get(task) if suite in all_suites() else None
        if current is None:
            tables = ", ".join(sorted(reference.table for reference in found))
            raise InputError(
                f"The runs of {task} have different reference scores ({tables}). "
                "Give the ones to use with --reference-table."
            )
        return current
    return found[0] if found and found[0].high != found[0].low else None


def read_reference_table(path: Path) -> dict[str, ReferenceScores]:
    """A table of task, low and high, by case-folded task."""
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_TABLE_BYTES // 2**20} MiB.")
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path} as a table in UTF-8: {error}") from error
    scores: dict[str, tuple[float, float]] = {}
    for line, task, *cells in _rows(path, text):
        try:
            low, high = map(float, cells)
        except ValueError:
            low = high = math.nan
        if not task or not math.isfinite(high - low) or high <= low:
            raise InputError(
                f"{path}, line {line}: expected a task and two plain numbers with low below high, "
                f"not {task!r}, {cells[0]!r} and {cells[1]!r}."
            )
        if scores.setdefault(task.casefold(), (low, high)) != (low, high):
            raise InputError(f"{path}, line {line}: {task} is listed twice with different scores.")
    if not scores:
        raise InputError(f"{path} lists no task.")
    name = f"{path.stem}-{hashlib.sha256(repr(sorted(scores.items())).encode()).hexdigest()[:8]}"
    return {task: ReferenceScores(table=name, low=low, high=high) for task, (low, high) in scores.items()}


def _rows(path: Path, text: str) -> list[Row]:
    from harness.importers.cells import parse_table  # loads pandas

    table = parse_table(text, path, lambda name: any(name.lower() in names for names in _COLUMNS))
    found = [[name for name in table.columns if name.lower() in names] for names in _COLUMNS]
    if not all(found):
        raise InputError(f"{path} needs a header with the columns task, low and high.")
    if twice := next((names for names in found if len(names) > 1), None):
        raise InputError(f"{path}: keep one of the columns {', '.join(twice)}.")
    rows = list(table[[name for (name,) in found]].itertuples(name=None))
    return _with_decimal_points(path, rows) if table.attrs["separator"] == ";" else rows


def _with_decimal_points(path: Path, rows: list[Row]) -> list[Row]:
    """Spreadsheets use semicolons where the comma is the decimal mark and the point groups digits."""
    marked = [(line, cell) for line, _, *cells in rows for cell in cells if re.search("[.,]", cell)]
    if marked and all(re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", cell) for _, cell in marked):
        line, cell = marked[0]
        raise InputError(
            f"{path}, line {line}: {cell} is ambiguous. Write it ungrouped, or with four decimals."
        )
    if any("." in cell for _, cell in marked):
        return rows
    return [(line, task, low.replace(",", "."), high.replace(",", ".")) for line, task, low, high in rows]
