"""`harness.compare`: the gate's decision on two finished tables."""

import math
from statistics import fmean

import pandas as pd

from harness.gate.comparability import changed_conditions, missing_tasks
from harness.gate.decision import AlgorithmResult, Decision, TaskResult, result_of
from harness.gate.statistics.rules import Rules
from harness.gate.statistics.sample import Sample
from harness.gate.statistics.sequence import FinishedSeeds, decide_in_looks, decide_once
from harness.gate.tables import Row, Runs, conditions, read_tables, reference_of


def compare(
    baseline: pd.DataFrame,
    candidate: pd.DataFrame,
    sequential: bool = False,
    *,
    margin: float = Rules.margin,
    tie: float = Rules.tie,
) -> Decision:
    """Is the candidate worse? Each table has the columns `task`, `seed` and `score`; NaN is a failed run.

    It makes one test on all runs, or with `sequential` takes seeds in order, look by look. Tables of
    several algorithms are matched by name. The answer has `.verdict` and `.seeds_used`, and prints.
    """
    rules = Rules(margin, tie)
    before, after = read_tables(baseline, candidate)
    floors: dict[str, float] = {}
    for side in (after, before):
        if len(side) > 1:
            floors |= {task: fmean(_scores(rows)) for task, rows in side.pop("random", {}).items()}
    if len(before) == len(after) == 1:
        name = " to ".join(filter(None, dict.fromkeys([*before, *after]))) or "scores"
        before, after = {name: before.popitem()[1]}, {name: after.popitem()[1]}

    def sample_of(task: str, old: list[Row], new: list[Row]) -> Sample:
        if reference := reference_of(baseline, old):
            return Sample(task, _scores(old), _scores(new), reference.low, reference.high)
        floor = floors.get(task, math.nan)
        return Sample(task, _scores(old), _scores(new), None if math.isnan(floor) else floor)

    results = []
    for algorithm, old in before.items():
        new = after.get(algorithm, {})
        comparable, same, obstacles = _sort_tasks(old, new)
        samples = [sample_of(task, old[task], new[task]) for task in comparable]
        if samples and sequential:
            outcome = decide_in_looks(FinishedSeeds(samples), rules, len(before))
            result = result_of(algorithm, outcome, len(before))
        elif samples:
            result = result_of(algorithm, decide_once(samples, rules, len(before)), len(before))
        elif same:
            seeds = max(len(old[task]) for task in same)
            result = AlgorithmResult(
                algorithm, "identical", ["All runs match bit for bit."], seeds_used=seeds
            )
        else:
            result = AlgorithmResult(algorithm, "inconclusive", [])
        result.tasks += [
            TaskResult(task, "identical", runs=(len(old[task]), len(new[task]))) for task in same
        ]
        result.overrule("inconclusive", obstacles)
        results.append(result)
    return Decision(results, notes=[f"{name} has no baseline." for name in after if name not in before])


def _sort_tasks(old: Runs, new: Runs) -> tuple[list[str], list[str], list[str]]:
    """The tasks to test, those whose runs match in full, and what stands in the way of a pass."""
    comparable, same, obstacles = [], [], missing_tasks(old, new)
    for task in (task for task in old if task in new):
        if change := changed_conditions(task, *conditions(old[task], new[task])):
            obstacles.append(change)
        elif _bits(old[task]) == _bits(new[task]) and any(row.get("digest") for row in old[task]):
            same.append(task)
        else:
            comparable.append(task)
    return comparable, same, obstacles


def _scores(rows: list[Row]) -> list[float]:
    return [row["score"] for row in rows]


def _bits(rows: list[Row]) -> list[tuple[int, str | None, str]]:
    return [(row["seed"], row.get("digest"), repr(row["score"])) for row in rows]
