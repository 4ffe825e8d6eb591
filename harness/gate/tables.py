"""Finished score tables, read into each algorithm's runs by task."""

import math
from collections import defaultdict
from typing import Any

import pandas as pd

from harness.contracts.errors import InputError
from harness.importers.tasks import place
from harness.runs.frames import ONE_ROW_PER_RUN, checked_rows
from harness.runs.record import ReferenceScores
from harness.runs.table import records_of
from harness.stats.references import MAX_SCORE

_REQUIRED = ("task", "seed", "score")
_OPTIONAL = ("algorithm", "suite", "status", "digest", "budget", "steps", "protocol", "metric")
_ALL_ABOUT_EQUAL = 0.05  # Rollouts end a little short of a budget, or past it.

Row = dict[str, Any]
Runs = dict[str, list[Row]]  # by task, in the order of their seeds


def read_tables(baseline: pd.DataFrame, candidate: pd.DataFrame) -> tuple[dict[str, Runs], dict[str, Runs]]:
    """Each by algorithm. A task is named with its suite where an algorithm ran it under several."""
    sides = {"baseline": _rows(baseline, "baseline"), "candidate": _rows(candidate, "candidate")}
    suites = defaultdict(set)
    for side, rows in sides.items():
        for row in rows:
            suites[side, row["algorithm"], row["task"]].add(row["suite"])
    ambiguous = {task for (_, _, task), found in suites.items() if len(found) > 1}
    before, after = (_grouped(rows, side, ambiguous) for side, rows in sides.items())
    return before, after


def _rows(frame: pd.DataFrame, side: str) -> list[Row]:
    """A failed run's score becomes NaN."""
    rows = checked_rows(frame, side, _REQUIRED, _OPTIONAL)
    for position, row in enumerate(rows):
        try:
            _convert(row)
        except (TypeError, ValueError, OverflowError) as error:
            cells = ", ".join(repr(row[name]) for name in _REQUIRED)
            raise InputError(
                f"Row {frame.index[position]} of the {side} needs a task, a whole number as its seed and "
                f"a number up to {MAX_SCORE:g} as its score, not {cells}."
            ) from error
        row["suite"], row["task"], protocol, row["reference"] = place(str(row["task"]), row.get("suite"))
        row.update(algorithm=str(row.get("algorithm") or ""), position=position)
        row.setdefault("protocol", protocol)
    return rows


def _grouped(rows: list[Row], side: str, ambiguous: set[str]) -> dict[str, Runs]:
    found: dict[str, dict[str, dict[int, Row]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        task = f"{row['task']} ({row['suite']})" if row["task"] in ambiguous else row["task"]
        if found[row["algorithm"]][task].setdefault(row["seed"], row) is not row:
            raise InputError(f"The {side} has seed {row['seed']} of {task} twice. {ONE_ROW_PER_RUN}")
    return {
        algorithm: {task: [by_seed[seed] for seed in sorted(by_seed)] for task, by_seed in by_task.items()}
        for algorithm, by_task in found.items()
    }


def _convert(row: Row) -> None:
    score, seed = math.nan if row["score"] is None else float(row["score"]), int(row["seed"])
    if row["task"] is None or seed != float(row["seed"]) or MAX_SCORE < abs(score) < math.inf:
        raise ValueError
    is_failed = row.get("status") == "failed" or math.isinf(score)
    row.update(seed=seed, score=math.nan if is_failed else score)


def conditions(baseline: list[Row], candidate: list[Row]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What each side says about how its runs of one task were made."""
    first, second = (
        {name: _stated(rows, name) for name in ("budget", "protocol", "metric")}
        for rows in (baseline, candidate)
    )
    if None in (first["budget"], second["budget"]):
        before, after = (
            max((row.get("steps") or 0 for row in rows if not math.isnan(row["score"])), default=0)
            for rows in (baseline, candidate)
        )
        if before and after and not math.isclose(before, after, rel_tol=_ALL_ABOUT_EQUAL):
            first["budget"], second["budget"] = f"{before:.0f}", f"{after:.0f}"
    return first, second


def _stated(rows: list[Row], name: str) -> str | None:
    values = {row.get(name) for row in rows} - {None, "unstated"}
    return " and ".join(sorted(str(value).removesuffix(".0") for value in values)) or None


def reference_of(frame: pd.DataFrame, rows: list[Row]) -> ReferenceScores | None:
    """The suite's, or else those that a stored run carries, such as a data set's own."""
    finished = next((row for row in rows if not math.isnan(row["score"])), None)
    if rows[0]["reference"] or not finished or not {"id", "algorithm"} <= set(frame.columns):
        return rows[0]["reference"]
    return records_of(frame.iloc[[finished["position"]]])[0].reference
