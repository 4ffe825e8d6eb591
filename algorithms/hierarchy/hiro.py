"""HIRO (Nachum et al., 2018): one TD3 learner sets goals, another reaches them, and old goals are relabelled.

A goal is a displacement of the task's achieved goal, such as the position, in units of `goal_range`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np
import torch
from annotated_types import Ge
from gymnasium.spaces import Box
from torch import Tensor

from algorithms.hierarchy.conditioning import Spaces
from algorithms.parts.actions import width
from algorithms.parts.borrowing import borrowed
from algorithms.parts.compilation import Losses, Update
from algorithms.parts.off_policy import OffPolicy
from algorithms.parts.replay import Batch, Replay
from algorithms.policy.td3 import TD3, TD3Config
from harness.contracts.algorithm import Count, NonNegative, Positive
from harness.contracts.errors import InputError
from harness.contracts.goals import Goals
from harness.contracts.policy import Carry, Policy
from harness.contracts.profile import Profile
from harness.contracts.task import Task, Trait

_CANDIDATE_STD = 0.5  # of the goals' half range


@dataclass(frozen=True)
class HIROConfig(TD3Config):
    """The two levels share TD3's settings."""

    net_arch: tuple[Count, ...] = (300, 300)
    batch_size: Count = 100
    buffer_size: Count = 200_000
    actor_learning_rate: Positive = 1e-4
    goal_period: Count = 10  # c
    goal_range: Positive = 1.0  # the largest displacement along each axis, in the task's units
    goal_noise_std: NonNegative = 0.1
    reward_scale: Positive = 0.1  # of the task's rewards, which only the higher level sees
    higher_update_period: Count = 10  # gradient steps of the lower level for each of the higher
    relabel: bool = True
    n_candidates: Annotated[int, Ge(2)] = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_steps > 1:
            raise ValueError("HIRO's lower level learns from single steps, so n_steps must be 1")


class Segments(NamedTuple):
    """The higher level's transitions, with the `[batch, c]` steps of the lower level inside them."""

    obs: Tensor
    goal: Tensor
    reward: Tensor
    next_obs: Tensor
    discount: Tensor
    lower_obs: Tensor
    lower_action: Tensor
    inside: Tensor  # false past the episode's end


class Level(TD3):
    config: HIROConfig

    def build(self) -> None:
        self.build_networks(self.config.n_critics, self.config.actor_learning_rate)


class Commands:
    """Turns the higher level's goals into the lower level's observations, step by step."""

    def __init__(self, goals: Goals, config: HIROConfig) -> None:
        self.goals, self.period, self.range = goals, config.goal_period, config.goal_range

    def start(self, episodes: int) -> Carry:
        return {"target": np.zeros((episodes, self.goals.size), np.float32), "age": np.zeros(episodes, int)}

    def step(
        self, obs: np.ndarray, carry: Carry, choose: Callable[[np.ndarray], np.ndarray]
    ) -> tuple[np.ndarray, Carry]:
        """The goal now, and the next carry. Holding s + g fixed between choices is the paper's h."""
        position, target, is_due = self.goals.achieved(obs), carry["target"], carry["age"] == 0
        if is_due.any():
            target = np.where(is_due[:, None], position + self.range * choose(obs), target)
        return (target - position) / self.range, {"target": target, "age": (carry["age"] + 1) % self.period}

    def observe(self, obs: np.ndarray, goal: np.ndarray) -> np.ndarray:
        """The lower level sees neither where it is nor what the task wants."""
        return np.concatenate([self.goals.between(obs), goal], axis=-1)

    def moved(self, obs: Tensor, later: Tensor) -> Tensor:
        return (self.goals.achieved(later) - self.goals.achieved(obs)) / self.range


class TwoLevels(Policy):
    def __init__(self, commands: Commands, higher: Policy, lower: Policy) -> None:
        self.commands, self.higher, self.lower = commands, higher, lower

    def start(self, seeds: Sequence[int]) -> Carry:
        return self.commands.start(len(seeds))

    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        goal, carry = self.commands.step(obs, carry, lambda obs: self.higher.act(obs, {})[0])
        return self.lower.act(self.commands.observe(obs, goal), {})[0], carry


class HIRO(OffPolicy):
    """One replay serves both levels. The shared loop trains the lower one."""

    config: HIROConfig
    needs: ClassVar[tuple[Trait, ...]] = (*TD3.needs, Trait.GOALS)

    def build(self) -> None:
        config, task, self.goals = self.config, self.task, self.task.goals()
        lower_sees = Box(-np.inf, np.inf, (width(task.observation_space) - self.goals.size,))
        lower_task = Spaces(task, lower_sees, task.action_space)
        higher_task = Spaces(task, task.observation_space, Box(-1, 1, (self.goals.size,)))
        higher_config = replace(config, noise_std=config.goal_noise_std)
        self.lower = borrowed(Level, config, self.setup, "lower", lower_task)
        self.higher = borrowed(Level, higher_config, self.setup, "higher", higher_task)
        self.commands = Commands(self.goals, config)
        self.carry = self.commands.start(config.n_envs)

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        super().check(config, task, steps, profile)
        if min(config.buffer_size, steps) < (least := 2 * config.goal_period * config.n_envs):
            raise InputError(f"HIRO needs a budget and a buffer_size of 2 * goal_period * n_envs, {least}.")

    def make_replay(self) -> Replay:
        replay = super().make_replay()
        replay.add_column("goal", self.goals.size)
        replay.add_column("age")
        return replay

    def act(self, obs: np.ndarray) -> np.ndarray:
        self.carry["age"][self.env.starting] = 0
        self.replay.note("age", self.carry["age"])
        goal, self.carry = self.commands.step(obs, self.carry, self.higher.act)
        self.replay.note("goal", goal)
        return super().act(self.commands.observe(obs, goal))

    def explore(self, obs: np.ndarray) -> np.ndarray:
        return self.lower.explore(obs)

    def policy(self) -> Policy:
        return TwoLevels(self.commands, self.higher.policy(), self.lower.policy())

    def gather(self, index: Any) -> Batch:
        """The lower level's steps: Eq. 2 moves the goal, and Eq. 3 rewards nearing it. They never end."""
        batch, goal = self.replay.batch(index, self.config.gamma), self.replay.notes["goal"][index]
        next_goal = goal - self.commands.moved(batch.obs, batch.next_obs)
        return Batch(
            torch.cat([self.goals.between(batch.obs), goal], dim=-1),
            batch.action,
            -self.config.goal_range * next_goal.norm(dim=-1),
            torch.cat([self.goals.between(batch.next_obs), next_goal], dim=-1),
            torch.full_like(batch.discount, self.config.gamma),
        )

    def update(self, batch: Batch) -> Losses:
        return self.lower.update(batch)

    def delayed_updates(self) -> dict[Callable[[Batch], Losses], int]:
        return self.lower.delayed_updates()

    def gradient_step(self, chosen: Any) -> Losses:
        losses, config = super().gradient_step(chosen), self.config
        if self.updates_done % config.higher_update_period or self.replay.length < 2 * config.goal_period:
            return losses
        starts = self.select_segments(config.batch_size, self.batch_rng)
        for update, period in self._higher_updates:
            if self.updates_done // config.higher_update_period % period == 0:
                losses |= {f"higher {name}": loss for name, loss in update(starts).items()}
        return losses

    def select_segments(self, count: int, rng: np.random.Generator) -> Tensor:
        """Uniformly, steps at which the higher level chose a goal and whose outcome is stored."""
        period = self.config.goal_period
        found: list[Tensor] = []
        while sum(map(len, found)) < count:
            steps = self.replay.select((2 * count * period,), rng, period)
            found.append(steps[self.replay.notes["age"][steps] == 0])
        return torch.cat(found)[:count]

    def gather_segments(self, starts: Tensor) -> Segments:
        """Rewards are summed without discount, and a whole segment is discounted as one step."""
        config, replay = self.config, self.replay
        whole = replay.batch(starts, 1.0, config.goal_period)
        steps, inside = replay.window(starts, config.goal_period)
        return Segments(
            whole.obs,
            replay.notes["goal"][starts],
            config.reward_scale * whole.reward,
            whole.next_obs,
            config.gamma * whole.discount,
            replay.stored.obs[steps],
            replay.stored.action[steps],
            inside,
        )

    @torch.no_grad()
    def relabelled(self, segments: Segments, noise: Tensor) -> Tensor:
        """Section 3.3: the goal under which the present lower level would most nearly repeat its actions.

        The candidates are the old goal, the displacement that followed, and `noise` around that.
        """
        moved = self.commands.moved(segments.obs, segments.next_obs)
        around = moved + _CANDIDATE_STD * noise
        candidates = torch.cat([segments.goal[None], moved[None], around]).clamp(-1, 1)
        goals = candidates[:, :, None] - self.commands.moved(segments.obs[:, None], segments.lower_obs)
        states = self.goals.between(segments.lower_obs).expand(len(candidates), -1, -1, -1)
        inputs = torch.cat([states, goals], dim=-1)
        actions = self.lower.actor(inputs.flatten(0, 2)).tanh().unflatten(0, inputs.shape[:3])
        errors = ((actions - segments.lower_action).square().sum(-1) * segments.inside).sum(-1)  # Eq. 5
        return candidates.take_along_dim(errors.argmin(0)[None, :, None], 0)[0]

    def higher_batch(self, segments: Segments) -> Batch:
        goal = segments.goal
        if self.config.relabel:
            noise = torch.randn(self.config.n_candidates - 2, *goal.shape, device=goal.device)
            goal = self.relabelled(segments, noise)
        return Batch(segments.obs, goal, segments.reward, segments.next_obs, segments.discount)

    def update_higher(self, segments: Segments) -> Losses:
        return self.higher.update(self.higher_batch(segments))

    @cached_property
    def _higher_updates(self) -> list[tuple[Update, int]]:
        periods: dict[Any, int] = {self.update_higher: 1} | self.higher.delayed_updates()
        return [(Update(each, self.gather_segments, self.setup), period) for each, period in periods.items()]
