"""Hindsight experience replay (Andrychowicz et al., 2017): replay steps with achieved goals as the aim."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import torch
from torch import Tensor

from algorithms.entropy.sac import SAC, SACConfig
from algorithms.parts.actions import with_gaussian_noise
from algorithms.parts.borrowing import borrowed
from algorithms.parts.compilation import Losses
from algorithms.parts.episode_bounds import EpisodeBounds
from algorithms.parts.off_policy import OffPolicy, OffPolicyConfig
from algorithms.parts.replay import Batch
from algorithms.policy.ddpg import DDPG
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Count, Fraction, NonNegative, Positive, Setup, Steps
from harness.contracts.policy import Policy
from harness.contracts.task import Trait
from harness.contracts.uniform import uniform_actions

_OWN_GOAL = -1


@dataclass(frozen=True)
class HindsightConfig(OffPolicyConfig):
    learning_rate: Positive = 1e-3
    batch_size: Count = 128
    gamma: Fraction = 0.98
    goal_selection_strategy: Literal["future", "final", "episode", "random"] = "future"
    n_sampled_goal: Steps = 4  # k: replays with other goals for each with the real one

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_steps > 1 or self.clip_rewards:
            raise ValueError("HER works out each reward anew, so n_steps and clip_rewards do not apply")


class HER(OffPolicy):
    """Algorithm 1. It chooses the batches, and any off-policy learner acts and learns from them."""

    config: HindsightConfig

    def __init__(self, config: Any, setup: Setup) -> None:
        super().__init__(config, setup)
        self.episodes = EpisodeBounds(self.replay)

    @abstractmethod
    def learner_class(self) -> type[OffPolicy]: ...

    def build(self) -> None:
        self.goals = self.task.goals()
        self.learner = borrowed(self.learner_class(), self.config, self.setup, "learner", self.task)

    def act(self, obs: np.ndarray) -> np.ndarray:
        self.episodes.before_step(self.env.starting)
        return super().act(obs)

    def select(self, gradient_steps: int) -> Tensor:
        """`[gradient step, 2, batch]`: the steps to replay, and those whose outcomes become their goals."""
        config, rng, episodes = self.config, self.batch_rng, self.episodes
        shape, (oldest, newest) = (gradient_steps, config.batch_size), episodes.stored_times()
        time, env = rng.integers(oldest, newest + 1, shape), rng.integers(config.n_envs, size=shape)
        first, last = episodes.around(time, env)
        ranges: dict[str, tuple[Any, Any]] = {  # Section 4.5
            "future": (time, last),
            "final": (last, last),
            "episode": (first, last),
            "random": (oldest, newest),
        }
        earliest, latest = ranges[config.goal_selection_strategy]
        is_anywhere = config.goal_selection_strategy == "random"
        source_env = rng.integers(config.n_envs, size=shape) if is_anywhere else env
        source = episodes.index(rng.integers(earliest, latest + 1, shape), source_env)
        source[rng.integers(config.n_sampled_goal + 1, size=shape) == 0] = _OWN_GOAL
        return self.replay.as_tensor(np.stack([episodes.index(time, env), source], axis=1))

    def gather(self, index: Any) -> Batch:
        (step, source), stored, goals = index.unbind(), self.replay.stored, self.goals
        obs, next_obs, keeps_goal = stored.obs[step], stored.next_obs[step], source[:, None] == _OWN_GOAL
        goal = torch.where(keeps_goal, goals.desired(obs), goals.achieved(stored.next_obs[source]))
        obs, next_obs = (torch.cat([each[:, : -goals.size], goal], dim=-1) for each in (obs, next_obs))
        reward, terminated = goals.outcome(next_obs)
        return Batch(obs, stored.action[step], reward, next_obs, self.config.gamma * ~terminated)

    def explore(self, obs: np.ndarray) -> np.ndarray:
        return self.learner.explore(obs)

    def after_collecting(self, steps: int) -> None:
        self.learner.after_collecting(steps)

    def update(self, batch: Batch) -> Losses:
        return self.learner.update(batch)

    def delayed_updates(self) -> dict[Callable[[Batch], Losses], int]:
        return self.learner.delayed_updates()

    def policy(self) -> Policy:
        return self.learner.policy()


@dataclass(frozen=True)
class DiscreteHERConfig(HindsightConfig, DQNConfig):
    net_arch: tuple[Count, ...] = (256,)
    train_freq: Count = 4
    target_update_interval: Count = 500
    exploration_final_eps: Fraction = 0.2


class DiscreteHER(HER):
    config: DiscreteHERConfig
    needs: ClassVar[tuple[Trait, ...]] = (*DQN.needs, Trait.GOALS)

    def learner_class(self) -> type[OffPolicy]:
        return DQN


@dataclass(frozen=True)
class ContinuousHERConfig(HindsightConfig, SACConfig):
    learner: Literal["ddpg", "sac"] = "ddpg"
    net_arch: tuple[Count, ...] = (64, 64, 64)
    # DDPG's alone, as `n_critics`, `ent_coef` and `target_entropy` are SAC's.
    actor_learning_rate: Positive | None = None
    noise_std: NonNegative = 0.1
    random_eps: Fraction = 0.2  # the chance of a uniformly random action
    preactivation_penalty: NonNegative = 0.1


class ContinuousHER(HER):
    config: ContinuousHERConfig
    needs: ClassVar[tuple[Trait, ...]] = (*DDPG.needs, Trait.GOALS)

    def learner_class(self) -> type[OffPolicy]:
        return SAC if self.config.learner == "sac" else GoalDDPG


class GoalDDPG(DDPG):
    """With the exploration, the clipped values and the penalty of the paper's experiments."""

    config: ContinuousHERConfig  # type: ignore[assignment]

    def build(self) -> None:
        super().build()
        has_floor = self.config.gamma < 1 and not self.task.goals().is_dense
        self.lowest_value = -1 / (1 - self.config.gamma) if has_floor else None

    def explore(self, obs: np.ndarray) -> np.ndarray:
        rng = self.exploration_rng
        noisy = with_gaussian_noise(np.tanh(self.actor.infer(obs)), rng, self.config.noise_std)
        is_random = rng.random((len(obs), 1)) < self.config.random_eps
        return np.where(is_random, uniform_actions(self.actions.space, len(obs), rng), noisy)

    def next_value(self, next_obs: Tensor) -> Tensor:
        return super().next_value(next_obs).clamp(self.lowest_value, 0)

    def actor_loss(self, batch: Batch) -> Tensor:
        preactivation = self.actor(batch.obs)
        value = self.critics(batch.obs, preactivation.tanh(), member=0)
        return self.config.preactivation_penalty * preactivation.square().mean() - value.mean()
