"""A learner that lends its networks and its update to another, which collects and replays for it."""

from dataclasses import replace
from typing import Any, TypeVar

from algorithms.parts.off_policy import OffPolicy
from harness.contracts.algorithm import Setup
from harness.contracts.task import Task

L = TypeVar("L", bound=OffPolicy)


def borrowed(learner: type[L], config: Any, setup: Setup, name: str, task: Task) -> L:
    """An inner learner whose replay stays empty, and whose update is compiled as a part of the outer one's.

    It spends no steps, so its warm-up and schedules follow the outer learner's budget.
    """
    inner = replace(setup.inner(name, task, steps=0), budget=setup.budget, compiled=False)
    return learner(replace(config, buffer_size=config.n_envs * config.replay_window), inner)
