"""Adversarial imitation: between a rollout and learning from it, a discriminator supplies its rewards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from gymnasium.spaces import Discrete, Space
from torch import Tensor, nn
from torch.distributions import Normal
from torch.nn.functional import softplus
from torch.special import log_ndtr

from algorithms.imitation.reward_free import DemonstrationConfig, demonstrations, without_rewards
from algorithms.imitation.stretches import Stretches
from algorithms.parts.actions import width
from algorithms.parts.compilation import Losses, Update
from algorithms.parts.deep import as_floats
from algorithms.parts.distributions import Gaussian
from algorithms.parts.normalisation import Normaliser
from algorithms.parts.on_policy import OnPolicy, OnPolicyConfig
from algorithms.parts.optimiser import Adam
from algorithms.parts.replay import Transitions, replay_bytes
from harness.contracts.algorithm import Count, NonNegative, Positive, Setup
from harness.contracts.task import Dataset, Task, Trait

_LEAST_LOG_ODDS = -10.0


@dataclass(frozen=True)
class AdversarialConfig(DemonstrationConfig, OnPolicyConfig):
    normalize: bool = True
    discriminator_arch: tuple[Count, ...] = (64, 64)
    discriminator_learning_rate: Positive = 1e-3
    discriminator_batch_size: Count = 256  # from each side
    discriminator_updates: Count = 8  # per rollout
    discriminator_noise: NonNegative = 0.0  # added to its standardised inputs while it trains
    # Termination leads to a state that goes on earning (Kostrikov et al., 2019). Otherwise the sign of the
    # rewards alone would teach the learner to end episodes, or never to.
    absorbing: bool = True

    def __post_init__(self) -> None:
        if self.absorbing and self.gamma == 1:
            raise ValueError("an absorbing state needs gamma below 1; lower it, or set absorbing=false")


class Steps(NamedTuple):
    """What a discriminator sees: vectors, and the learner's log probability of the action."""

    obs: Tensor
    action: Tensor
    next_obs: Tensor
    log_prob: Tensor


class Discriminator(nn.Module, ABC):
    """Calling it on `[row]` steps gives the log odds that the expert made each stretch of them."""

    @abstractmethod
    def reward(self, steps: Steps) -> Tensor:
        """Per step, without the entropy bonus."""

    def reward_at(self, log_odds: Tensor) -> Tensor:
        """The learner's whole reward for each step of a stretch that has these log odds."""
        return log_odds


class _Inputs:
    """Numbers become one-hot rows. Vectors are standardised by the statistics of the demonstrations."""

    def __init__(self, space: Space, shown: np.ndarray) -> None:
        self.size = width(space)
        self.normaliser = None if isinstance(space, Discrete) else Normaliser((self.size,))
        if self.normaliser:
            self.normaliser.update(shown)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        rows = self.normaliser(values) if self.normaliser else values[:, None] == np.arange(self.size)
        return rows.astype(np.float32)


class Adversarial(OnPolicy):
    """Put first among the bases, it wraps an on-policy method."""

    config: AdversarialConfig
    needs = (Trait.DEMONSTRATIONS, Trait.SINGLE_AGENT, Trait.VECTOR_OBSERVATIONS | Trait.NUMBERED_STATES)
    # Whether the odds are against the learner's own density, which makes its entropy part of the reward.
    divides_by_policy = False

    def __init__(self, config: Any, setup: Setup) -> None:
        super().__init__(config, without_rewards(setup))

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        """A data set is taken to be as large as the largest built-in one."""
        rows = 2_000_000 if Trait.DATA_SET in task.sources() else 1000 * (config.n_demonstrations or 16)
        return super().memory(config, task, steps) + 2 * replay_bytes(task, rows)

    @property
    def stretch_length(self) -> int:
        """How many consecutive steps the discriminator judges together."""
        return 1

    @abstractmethod
    def make_discriminator(self, obs_size: int, action_size: int) -> Discriminator: ...

    def build(self) -> None:
        super().build()
        shown = demonstrations(self.config, self.setup)
        self._demonstrations = Stretches(shown)
        self._expert_termination_rate = float(shown.terminated.mean())
        self.obs_inputs = _Inputs(self.task.observation_space, shown.obs)
        self.action_inputs = _Inputs(self.task.action_space, shown.action)
        self.discriminator = self.make_discriminator(self.obs_inputs.size, self.action_inputs.size)
        learning_rate = self.config.discriminator_learning_rate
        self.discriminator_optimiser = Adam(self.discriminator.parameters(), learning_rate)
        self._update_discriminator = Update(self.update_discriminator, Steps._make, self.setup)

    def learn(self, rollout: Transitions) -> dict[str, float]:
        self.setup.clock.enter("update")
        arrays = Dataset(*(column.numpy() for column in rollout))
        arrays = arrays._replace(action=self.network.distribution.to_task(arrays.action))
        losses = self.discriminate(Stretches.of_rollout(arrays))
        return losses | self.improve(rollout._replace(reward=self.rewards(arrays)))

    def improve(self, rollout: Transitions) -> dict[str, float]:
        return super().learn(rollout)

    def discriminate(self, own: Stretches) -> dict[str, float]:
        config, rng, budget = self.config, self.batch_rng, self.setup.budget
        if config.anneal_learning_rate:
            remaining = (budget.left + len(own.steps.obs)) / budget.total
            self.discriminator_optimiser.learning_rate.fill_(config.discriminator_learning_rate * remaining)
        for _ in range(config.discriminator_updates):
            sides = [
                side.draw(config.discriminator_batch_size, self.stretch_length, rng)
                for side in (self._demonstrations, own)
            ]
            obs, action, _, next_obs, *_ = map(np.concatenate, zip(*sides, strict=True))
            batch: Any = self.encode(obs, action, next_obs)
            if config.discriminator_noise:
                for column in batch[:3]:
                    column.add_(torch.randn(column.shape), alpha=config.discriminator_noise)
            losses = self._update_discriminator(batch)
        return as_floats(losses)

    def update_discriminator(self, batch: Steps) -> Losses:
        """Logistic regression. The expert's half of the batch comes first."""
        expert, own = self.discriminator(batch).chunk(2)
        loss = softplus(-expert).mean() + softplus(own).mean()
        return {"discriminator": self.discriminator_optimiser.minimise(loss)}

    @torch.no_grad()
    def rewards(self, rollout: Dataset) -> Tensor:
        """For `[time, env]` arrays."""
        obs, action, _, next_obs, terminated, _ = (x.reshape(-1, *x.shape[2:]) for x in rollout)
        steps = Steps(
            *(column.to(self.setup.profile.device) for column in self.encode(obs, action, next_obs))
        )
        reward = (self.discriminator.reward(steps) - steps.log_prob).cpu()
        if self.config.absorbing and terminated.any():
            # The best odds for the absorbing state are the ratio of how often each side enters it.
            odds = torch.tensor(self._expert_termination_rate / terminated.mean(), dtype=torch.float32)
            each_step = self.discriminator.reward_at(odds.log().clamp(min=_LEAST_LOG_ODDS)).item()
            reward[torch.from_numpy(terminated)] += self.config.gamma / (1 - self.config.gamma) * each_step
        return reward.view(rollout.reward.shape)

    def encode(self, obs: np.ndarray, action: np.ndarray, next_obs: np.ndarray) -> Steps:
        vectors = self.obs_inputs(obs), self.action_inputs(action), self.obs_inputs(next_obs)
        log_prob = self.log_prob(obs, action) if self.divides_by_policy else torch.zeros(len(obs))
        return Steps._make([*map(torch.from_numpy, vectors), log_prob])

    @torch.no_grad()
    def log_prob(self, obs: np.ndarray, action: np.ndarray) -> Tensor:
        """Of the action that the task received."""
        device, distribution = self.setup.profile.device, self.network.distribution
        outputs, chosen = (torch.as_tensor(x, device=device) for x in (self.actor.infer(obs), action))
        if isinstance(distribution, Gaussian):
            return clipped_log_prob(distribution, outputs, chosen).cpu()
        return distribution.log_prob(outputs, chosen).cpu()


def clipped_log_prob(gaussian: Gaussian, mean: Tensor, action: Tensor) -> Tensor:
    """An action at a bound has the mass of the whole tail. By the plain density, the entropy in the reward
    would grow without limit from a spread that the task never sees.
    """
    std, low, high = gaussian.log_std.exp(), mean.new_tensor(gaussian.low), mean.new_tensor(gaussian.high)
    inside = Normal(mean, std, validate_args=False).log_prob(action)
    below, above = log_ndtr((low - mean) / std), log_ndtr((mean - high) / std)
    return below.where(action <= low, above.where(action >= high, inside)).sum(-1)
