"""Random play on the bare emulator, as drlbench scores it and as Mnih et al. (2015) did.

`python -m harness.maintenance.reference_runs.random_protocols CrazyClimber SpaceInvaders`
"""

import sys
from typing import Any, NamedTuple

import gymnasium as gym
from ale_py import Action

from harness.maintenance.manual import table
from harness.maintenance.reference_runs.comparisons import mean_and_error

EPISODES = 50


class Protocol(NamedTuple):
    frames_per_action: int
    sticky_actions: float
    most_noops: int
    most_frames: int


PROTOCOLS = {"As ours": Protocol(4, 0.25, 0, 108_000), "As Mnih et al.": Protocol(6, 0.0, 30, 18_000)}


def returns(game: str, protocol: Protocol) -> list[float]:
    env: Any = gym.make(
        f"ALE/{game}-v5",
        repeat_action_probability=protocol.sticky_actions,
        max_num_frames_per_episode=protocol.most_frames,
    ).unwrapped
    env.reset(seed=0)
    emulator, rng = env.ale, env.np_random
    actions, scores = emulator.getMinimalActionSet(), []
    for _ in range(EPISODES):
        emulator.reset_game()
        noops = rng.integers(1, protocol.most_noops + 1) if protocol.most_noops else 0
        score = sum(emulator.act(Action.NOOP) for _ in range(noops))
        while not emulator.game_over():
            action = actions[rng.integers(len(actions))]
            score += sum(emulator.act(action) for _ in range(protocol.frames_per_action))
        scores.append(float(score))
    return scores


if __name__ == "__main__":
    rows = [
        [game, *(mean_and_error(returns(game, way)) for way in PROTOCOLS.values())] for game in sys.argv[1:]
    ]
    print(table(["Game", *PROTOCOLS], rows), end="")
