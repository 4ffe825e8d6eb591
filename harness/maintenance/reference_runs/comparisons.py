"""Tables that set the reference runs beside Stable-Baselines3, random play and published figures."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from scipy.stats import sem

from harness.gate.api import compare
from harness.maintenance.manual import table
from harness.report.analysis import analyse
from harness.report.findings import basis, training_budgets
from harness.report.manifest import make_manifest
from harness.report.wording import DASH, amount, bounds, number, span
from harness.runs.record import Record
from harness.runs.table import score_table
from harness.stats.panels import normalise

OUTSIDE = Path(__file__).with_name("outside.csv")
# A difference from a published random score is large if it passes both.
_STANDARD_ERRORS, _SHARE_OF_HUMAN = 3, 0.02

Experiments = dict[tuple[str, str], list[Record]]  # by algorithm and task


def against_sb3(runs: list[Record]) -> str:
    rows = []
    for theirs in sorted({run.algorithm for run in runs if run.algorithm.startswith("sb3-")}):
        ours = theirs.removeprefix("sb3-")
        baseline, candidate = ([run for run in runs if run.algorithm == name] for name in (theirs, ours))
        (panel,) = analyse(make_manifest(baseline + candidate)).sections[0].panels
        pair = panel.pairs.get((ours, theirs)) or panel.pairs[theirs, ours].swapped()
        estimates = ((pair.iqm_difference, 1), (pair.improvement, 10))
        rows.append(
            [
                f"`{ours}`",
                ", ".join(panel.panel.tasks),
                basis(candidate),
                *(number(panel.estimates[name]["iqm"].value, 1) for name in (ours, theirs)),
                *(f"{number(effect.value, scale)} {bounds(effect, scale)}" for effect, scale in estimates),
                f"`{compare(score_table(baseline), score_table(candidate)).verdict}`",
            ]
        )
    header = ("Algorithm", "Tasks", "Runs", "Our IQM", "Their IQM", "Difference", "P(improvement)", "Verdict")
    return table(header, rows)


def against_random(runs: list[Record]) -> str:
    experiments, rows = _experiments(runs), []
    for (algorithm, task), own in sorted(experiments.items(), key=lambda item: item[0][::-1]):
        best_uniform = max(run.score for run in experiments["random", task])
        ahead = f"{sum(run.score > best_uniform for run in own)} of {len(own)}" * (algorithm != "random")
        rows.append([task, f"`{algorithm}`", _steps(own), _spread(run.score for run in own), ahead])
    return table(("Task", "Algorithm", "Steps", "Return", "Seeds ahead of all of `random`'s"), rows)


def by_task(runs: list[Record]) -> str:
    experiments = _experiments(runs)
    algorithms, tasks = (sorted(set(names)) for names in zip(*experiments, strict=True))

    def cell(own: list[Record]) -> str:
        scaled = fmean(float(normalise(run, run.score)) for run in own)
        return f"{_spread(run.score for run in own)} ({scaled:z.2f})"

    rows = [[f"`{name}`", *(cell(experiments[name, task]) for task in tasks)] for name in algorithms]
    return f"{basis(runs)}.\n\n{table(['Algorithm', *tasks], rows)}"


def beside_published(runs: list[Record]) -> str:
    """One row for each step at which there is an outside figure, or a run ends."""
    outside, rows = _outside(), []
    for (algorithm, task), own in _experiments(runs).items():
        if algorithm == "random":
            continue
        theirs, (budget,) = outside[algorithm, task], training_budgets(own)
        for steps in sorted({*theirs, budget}):
            ours = (
                f"{_spread(_score_at(run, steps) for run in own)} ({len(own)})" if steps <= budget else DASH
            )
            rows.append([f"`{algorithm}`", task, amount(steps), ours, "; ".join(theirs[steps]) or DASH])
    return table(("Algorithm", "Task", "Steps", "drlbench (seeds)", "Published (runs)"), rows)


def longest_run(runs: list[Record]) -> str:
    longest = max(runs, key=lambda run: run.steps or 0)
    (uniform,) = _experiments(runs)["random", longest.task]
    theirs = _outside()["", longest.task]
    reached = [point.steps for point in longest.curve]
    rows = [
        [amount(steps), _spread([_score_at(longest, steps)]), "; ".join(theirs[steps])]
        for steps in sorted(theirs)
        if reached and steps <= max(training_budgets([longest]))
    ]
    return (
        f"`{longest.algorithm}` on {longest.task}, {basis([longest])}, scores {_spread(longest.returns)} "
        f"over {len(longest.returns)} episodes. Random play scores {_spread(uniform.returns)}.\n\n"
        + table(("Steps", "drlbench", "Published (runs)"), rows)
    )


def random_play(runs: list[Record]) -> str:
    rows, large, uniform = [], [], [run for run in runs if run.algorithm == "random"]
    for run in uniform:
        assert run.reference
        game = run.task.removeprefix("ALE/").removesuffix("-v5")
        published, share = run.reference.low, float(normalise(run, run.score))
        if abs(run.score - published) > _STANDARD_ERRORS * sem(run.returns) and abs(share) > _SHARE_OF_HUMAN:
            large.append(game)
            game = f"**{game}**"
        rows.append([game, mean_and_error(run.returns), f"{published:,.1f}", f"{share:z.1%}"])
    episodes = span(len(run.returns) for run in uniform)
    return (
        f"Means of {episodes} episodes ± their standard error. The difference is large, over "
        f"{_STANDARD_ERRORS} standard errors and {_SHARE_OF_HUMAN:.0%} of the way from random to human, on "
        f"{len(large)} of {len(rows)} games{': ' * bool(large)}{', '.join(large)}.\n\n"
        + table(("Game", "`random`", "Published", "Difference, human-normalised"), rows)
    )


def mean_and_error(returns: Sequence[float]) -> str:
    return f"{fmean(returns):z,.1f} ± {sem(returns):,.1f}"


def _experiments(runs: Iterable[Record]) -> Experiments:
    experiments = defaultdict(list)
    for run in runs:
        experiments[run.algorithm, run.task].append(run)
    return dict(experiments)


def _outside() -> dict[tuple[str, str], dict[int, list[str]]]:
    """In words, by the algorithm that they stand beside (empty for any) and task, then by steps."""
    figures: dict[tuple[str, str], dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    with OUTSIDE.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            score = _mean_and_deviation(float(row["mean"]), float(row["std"]) if row["std"] else None)
            figures[row["beside"], row["task"]][int(row["steps"])].append(
                f"{row['source']} {score} ({row['runs']})"
            )
    return figures


def _score_at(run: Record, steps: int) -> float:
    if run.status == "failed":
        return run.score
    return float(np.interp(steps, [point.steps for point in run.curve], [point.score for point in run.curve]))


def _steps(runs: Sequence[Record]) -> str:
    return span(training_budgets(runs), amount)


def _spread(values: Iterable[float]) -> str:
    scores = list(values)
    return _mean_and_deviation(fmean(scores), stdev(scores) if len(scores) > 1 else None)


def _mean_and_deviation(mean: float, deviation: float | None) -> str:
    shape = "z,.0f" if abs(mean) >= 100 else "z.1f"
    return f"{mean:{shape}}" + ("" if deviation is None else f" ± {deviation:{shape}}")
