"""Budgets that reach just past an algorithm's warm-up, and grow until a run is long enough to time."""

from collections.abc import Mapping
from typing import Any

from harness.runs.record import Record
from harness.runs.worker.training import NOT_TRAINING

AIM_SECONDS = 1.5
_LEAST_STEPS, _MOST_GROWTH = 16, 100


def round_of(config: Mapping[str, Any]) -> int:
    """Steps from one round of updates to the next."""
    return config.get("n_envs", 1) * config.get("train_freq", config.get("n_steps", 1))


def past_warm_up(config: Mapping[str, Any], steps: float) -> int:
    """The warm-up and at least that many more steps, in whole rounds."""
    size = round_of(config)
    rounds = config.get("learning_starts", 0) // size + max(1, round(max(steps, _LEAST_STEPS) / size))
    return rounds * size


def steady(record: Record) -> tuple[int, float]:
    """Steps and training seconds, less the warm-up's steps and their share of the collecting."""
    assert record.cost and record.identity
    phases, steps = record.cost.seconds, record.steps or 0
    warm_up = min(record.identity.config.get("learning_starts", 0), steps)
    training = sum(seconds for phase, seconds in phases.items() if phase not in NOT_TRAINING)
    return steps - warm_up, training - phases.get("collect", 0) * warm_up / max(steps, 1)


def next_budget(record: Record) -> int | None:
    """None if the run was long enough, or if a larger budget would not lengthen it."""
    assert record.identity
    if record.status == "failed":
        return None
    steps, seconds = steady(record)
    if seconds >= AIM_SECONDS / 2 or (record.steps or 0) <= record.identity.budget // 2:
        return None
    return past_warm_up(record.identity.config, steps * min(AIM_SECONDS / seconds, _MOST_GROWTH))
