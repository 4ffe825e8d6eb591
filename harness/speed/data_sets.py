"""Small data sets of random play, in D4RL's flat layout, which drlbench and d3rlpy both read."""

from pathlib import Path

import gymnasium as gym
import h5py
import numpy as np

from harness.runs.files import replacing

TRANSITIONS = 20_000
PREFIX = "random:"


def locate(task: str, folder: Path, transitions: int = TRANSITIONS) -> tuple[str, str]:
    """drlbench's name for a task, and a peer's. `random:Hopper-v5` stands for such a data set."""
    if not task.startswith(PREFIX):
        return task, task
    environment = task.removeprefix(PREFIX)
    path = folder.resolve() / f"random-{environment}-{transitions}.hdf5"
    if not path.exists():
        _write(path, environment, transitions)
    return f"{path}@env={environment}", str(path)


def _write(path: Path, environment: str, transitions: int) -> None:
    env, rows = gym.make(environment), []
    env.action_space.seed(0)
    obs, _ = env.reset(seed=0)
    for row in range(1, transitions + 1):
        action = env.action_space.sample()
        next_obs, reward, terminated, truncated, _ = env.step(action)
        rows.append((obs, action, reward, terminated, not terminated and (truncated or row == transitions)))
        obs = env.reset()[0] if terminated or truncated else next_obs
    names = ("observations", "actions", "rewards", "terminals", "timeouts")
    with replacing(path) as partial, h5py.File(partial, "w") as file:
        for name, column in zip(names, zip(*rows, strict=True), strict=True):
            file[name] = np.array(column, np.float32)
