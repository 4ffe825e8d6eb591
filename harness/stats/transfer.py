"""What sequences and families of tasks show beyond a score: forgetting, forward transfer and adaptation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import Field, PositiveInt, model_validator

from harness.contracts.sequence import part_ends, part_scores
from harness.contracts.trial_scores import episode_returns
from harness.runs.record import Record, Stored
from harness.stats.aggregates import BAND_REPS
from harness.stats.bootstrap import Band, Estimate, interval, replicate
from harness.stats.curves import TASK_POINTS, common_axis
from harness.stats.panels import Section

SEQUENCE_MEASURES = {
    "final_score": "Final score",
    "forgetting": "Forgetting",
    "forward_transfer": "Forward transfer",
    "while_learning": "While learning",
}
FAMILY_MEASURES = {
    "first_episode": "First episode",
    "last_episode": "Last episode",
    "adaptation": "Adaptation",
    "whole_trial": "Whole trial",
}


class SequenceScores(Stored):
    """One run's normalised score on each part, at each evaluation."""

    parts: tuple[str, ...] = Field(min_length=2)
    holds_out_last: bool
    budget: PositiveInt
    steps: list[int] = Field(min_length=1)
    scores: list[list[float]]  # [evaluation, part]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if [len(row) for row in self.scores] != [len(self.parts)] * len(self.steps):
            raise ValueError("needs one score for each part and evaluation")
        return self

    def matrix(self) -> np.ndarray:
        """`[turn, part]`: the first evaluation once each turn is over, or the last if the run had ended."""
        rows = np.searchsorted(self.steps, part_ends(self.budget, len(self.parts)))
        return np.array(self.scores)[rows.clip(max=len(self.steps) - 1)]

    def at(self, shares: np.ndarray) -> np.ndarray:
        """`[part, share]`: the scores at these shares of the budget."""
        return np.array(
            [np.interp(shares * self.budget, self.steps, row) for row in np.transpose(self.scores)]
        )

    def measures(self) -> list[float]:
        """In the order of `SEQUENCE_MEASURES`."""
        matrix, count = self.matrix(), len(self.parts)
        later = range(count - 1 if self.holds_out_last else 1, count)
        return [
            matrix[-1].mean(),
            (matrix.diagonal() - matrix[-1])[:-1].mean(),
            np.mean([matrix[part - 1, part] for part in later]),
            sum(map(self._mean_over_turn, later)) / len(later),
        ]

    def _mean_over_turn(self, part: int) -> float:
        start, end = part / len(self.parts), (part + 1) / len(self.parts)
        shares = np.r_[start, np.clip(np.divide(self.steps, self.budget), start, end), end]
        return float(np.trapezoid(self.at(shares)[part], shares)) / (end - start)


class FamilyScores(Stored):
    """One run's final mean return in each episode of a trial on held-out members."""

    episodes: list[float] = Field(min_length=1)

    def measures(self) -> list[float]:
        """In the order of `FAMILY_MEASURES`."""
        first, last = self.episodes[0], self.episodes[-1]
        return [first, last, last - first, sum(self.episodes)]


Scores = SequenceScores | FamilyScores


def transfer_scores(run: Record) -> Scores | None:
    """None for a run that failed, or that is of any other kind of task."""
    if run.status != "ok" or not run.curve or not (details := run.curve[-1].details):
        return None
    if returns := episode_returns(details):
        return FamilyScores(episodes=returns)
    if not (run.identity and (parts := part_scores(details))):
        return None
    return SequenceScores(
        parts=tuple(part.name for part in parts),
        holds_out_last=parts[-1].held_out,
        budget=run.identity.budget,
        steps=[point.steps for point in run.curve],
        scores=[[part.score for part in part_scores(point.details)] for point in run.curve],
    )


@dataclass(frozen=True)
class Transfer:
    """One algorithm on one sequence or family: means over its runs, with their intervals."""

    runs: int
    measures: dict[str, Estimate]
    curves: list[Band]  # one for each part, by percent of the budget; or a family's one, by episode
    matrix: list[list[Estimate]]  # [turn][part]; a family has none


@dataclass(frozen=True)
class TaskTransfer:
    task: str
    parts: tuple[str, ...]  # A family has none.
    holds_out_last: bool
    algorithms: dict[str, Transfer]


def section_transfer(section: Section, scores: Mapping[str, Scores], reps: int) -> list[TaskTransfer]:
    """`scores` are by run. Runs of one task are pooled only where their parts or episodes are the same."""
    groups: dict[tuple, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    for run in section.records:
        match found := scores.get(run.id):
            case SequenceScores():
                groups[run.task, found.parts, found.holds_out_last, 0][run.algorithm].append(found)
            case FamilyScores():
                groups[run.task, (), False, len(found.episodes)][run.algorithm].append(found)
    results = []
    for (task, parts, holds_out_last, _), by_algorithm in sorted(groups.items()):
        summarise = _of_sequence if parts else _of_family
        algorithms = {name: summarise(runs, reps) for name, runs in by_algorithm.items()}
        results.append(TaskTransfer(task, parts, holds_out_last, algorithms))
    return results


def _of_sequence(runs: Sequence[SequenceScores], reps: int) -> Transfer:
    shares = common_axis([np.divide(run.steps, run.budget) for run in runs], TASK_POINTS)
    curves = _means([run.at(shares) for run in runs], min(reps, BAND_REPS))
    matrix = _means([run.matrix() for run in runs], reps)
    return Transfer(
        len(runs),
        _measures(SEQUENCE_MEASURES, runs, reps),
        [Band(100 * shares, *part.T) for part in curves],
        [[Estimate(*cell) for cell in row] for row in matrix.tolist()],
    )


def _of_family(runs: Sequence[FamilyScores], reps: int) -> Transfer:
    curve = _means([run.episodes for run in runs], min(reps, BAND_REPS))
    band = Band(np.arange(1, len(curve) + 1), *curve.T)
    return Transfer(len(runs), _measures(FAMILY_MEASURES, runs, reps), [band], [])


def _measures(names: Mapping[str, str], runs: Sequence[Scores], reps: int) -> dict[str, Estimate]:
    rows = _means([run.measures() for run in runs], reps).tolist()
    return {name: Estimate(*row) for name, row in zip(names, rows, strict=True)}


def _means(by_run: Sequence, reps: int) -> np.ndarray:
    """The mean over runs and its bounds, along a new last axis. Runs are resampled whole."""
    values = np.array(by_run, float)
    columns = values.reshape(len(values), -1)
    (replicates,) = replicate([((len(values),), lambda w: np.einsum("rn,nk->rk", w, columns))], reps)
    mean = columns.mean(axis=0)
    return np.column_stack([mean, *interval(mean, replicates)]).reshape(*values.shape[1:], 3)
