"""The `advance` of every learner that takes turns at collecting a few steps and learning."""

from collections.abc import Callable

from algorithms.parts.compilation import Losses
from algorithms.parts.deep import as_floats
from harness.contracts.algorithm import Setup
from harness.contracts.env import Env

STEPS_PER_ADVANCE = 50  # Enough work that reading the losses costs nothing.


def play_rounds(
    play_round: Callable[[int], Losses], length: int, env: Env, setup: Setup, span: int = STEPS_PER_ADVANCE
) -> dict[str, float] | None:
    """Whole rounds until `span` more of the budget is spent, and the latest of each loss.

    `play_round` is told how often to step `env`: `length` times, or fewer at the end of the budget.
    """
    if not env.steps_left:
        return None
    budget, clock = setup.budget, setup.clock
    losses: Losses = {}
    until = budget.spent + span
    while budget.spent < until and (steps := min(length, env.steps_left)):
        clock.enter("collect")
        losses.update(play_round(steps))
    return as_floats(losses)
