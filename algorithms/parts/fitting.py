"""Whether a network learner's settings suit its task and budget."""

from typing import Any

from harness.contracts.errors import InputError
from harness.contracts.task import Task, Trait

SMALLEST_IMAGE = 36  # pixels a side, that the three convolutions of Mnih et al. (2015) leave anything of


def short_warm_up(config: Any, steps: int) -> dict[str, Any]:
    """A warm-up that was tuned for a long run must not take up a short one."""
    is_too_long = getattr(config, "learning_starts", 0) > steps // 2
    return {"learning_starts": steps // 2} if is_too_long else {}


def check_fit(config: Any, task: Task, steps: int) -> None:
    if steps < getattr(config, "n_envs", 1):
        raise InputError(f"A budget of {steps} steps is less than one step of n_envs={config.n_envs}.")
    shape = task.observation_space.shape or ()
    if Trait.PIXEL_OBSERVATIONS in task.offers() and min(shape[1:]) < SMALLEST_IMAGE:
        raise InputError(
            f"{task.name} has images of {shape[1]} x {shape[2]}, and the network needs at least "
            f"{SMALLEST_IMAGE} pixels a side. Enlarge or flatten them."
        )


def check_one_sequence(config: Any, steps: int) -> None:
    if steps < config.n_envs * config.replay_window:
        raise InputError(
            f"A budget of {steps} steps is less than one sequence of {config.replay_window} steps in each "
            f"of n_envs={config.n_envs}."
        )
