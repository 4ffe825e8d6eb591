"""Sequences from a replay, for networks that remember, and their multi-step targets."""

from typing import NamedTuple

import torch
from torch import Tensor

from algorithms.parts.replay import Replay

# A graph holds every step of an unroll. Beyond this many, compiling takes minutes and must be asked for.
LONGEST_COMPILED = 32


class Sequences(NamedTuple):
    """`[time, batch]` steps. `obs` has one more than the rest: where the last step led."""

    obs: Tensor
    action: Tensor
    reward: Tensor
    discount: Tensor  # 0 after termination
    inside: Tensor  # false once the first step's episode has ended


class Arrivals(NamedTuple):
    """`[time, batch]` observations, each with the step that led to it, running on across episodes."""

    obs: Tensor
    action: Tensor
    reward: Tensor
    terminated: Tensor
    starting: Tensor  # The first of a sequence or an episode, whose action and reward mean nothing.


def read_sequences(
    replay: Replay, first: Tensor, length: int, gamma: float, reward_scale: float
) -> Sequences:
    rows, inside = (each.T for each in replay.window(first, length))
    stored = replay.stored
    obs = replay.observations(torch.cat([stored.obs[rows[:1]], stored.next_obs[rows]]))
    reward, discount = reward_scale * stored.reward[rows], gamma * ~stored.terminated[rows]
    return Sequences(obs, stored.action[rows], reward, discount, inside)


def read_arrivals(replay: Replay, first: Tensor, length: int) -> Arrivals:
    """An episode takes one place more than it has steps, so its first and last observations both appear."""
    stored, rows = replay.stored, replay.window(first, length)[0].T
    ended = (stored.terminated[rows] | stored.truncated[rows]).long()
    places = torch.arange(length, device=first.device).unsqueeze(-1)
    arrives_at = places + 1 + ended.cumsum(0) - ended
    step = (arrives_at < places.unsqueeze(-1)).sum(1)  # the next to arrive, at each place
    rows, starting = rows.gather(0, step), arrives_at.gather(0, step) != places
    before, after = stored.obs[rows], stored.next_obs[rows]
    obs = torch.where(starting.view(*rows.shape, *[1] * (before.ndim - 2)), before, after)
    terminated = stored.terminated[rows] & ~starting
    return Arrivals(replay.observations(obs), stored.action[rows], stored.reward[rows], terminated, starting)


def shifted(replay: Replay, index: Tensor, steps: Tensor | int) -> Tensor:
    """The indices that many steps later in the same environments."""
    return (index + steps * replay.n_envs) % (replay.capacity * replay.n_envs)


def n_step_targets(reward: Tensor, discount: Tensor, inside: Tensor, next_value: Tensor, n: int) -> Tensor:
    """Each step's target, over `n` rewards or as many as its episode and the sequence have left."""
    target = reward + discount * next_value
    for _ in range(min(n, len(reward)) - 1):
        onward = torch.cat([torch.where(inside[1:], target[1:], next_value[:-1]), next_value[-1:]])
        target = reward + discount * onward
    return target
