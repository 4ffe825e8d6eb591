"""Soft Q-learning (Haarnoja et al., 2017): a soft Bellman backup, and a sampler of exp(Q / alpha)."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np
import torch
from annotated_types import Ge
from torch import Tensor

from algorithms.parts.actions import width
from algorithms.parts.compilation import Losses
from algorithms.parts.networks import Critics
from algorithms.parts.off_policy import OffPolicy, OffPolicyConfig
from algorithms.parts.optimiser import Adam, follow, frozen_copy
from algorithms.parts.replay import Batch
from algorithms.parts.stein import Sampling, SteinSampler, repeated
from harness.contracts.algorithm import Count, Positive
from harness.contracts.policy import Policy
from harness.contracts.task import Trait


@dataclass(frozen=True)
class SoftQConfig(OffPolicyConfig):
    batch_size: Count = 128
    net_arch: tuple[Count, ...] = (128, 128)
    actor_learning_rate: Positive = 3e-4  # of the sampler
    ent_coef: Positive = 0.1  # the temperature alpha
    target_update_interval: Count = 1000  # gradient steps
    kernel_particles: Annotated[int, Ge(2)] = 16
    value_particles: Count = 16


def values_of(critic: Critics, obs: Tensor, actions: Tensor) -> Tensor:
    """The `[batch, particle]` values of `[batch, particle, action]` actions."""
    return critic(repeated(obs, actions.shape[1]), actions.flatten(0, 1), member=0).view(actions.shape[:2])


def soft_value(critic: Critics, obs: Tensor, shape: tuple[int, int], temperature: Tensor) -> Tensor:
    """Eq. 10, from `[particle, action]` uniform draws in each state."""
    count, action_size = shape
    actions = 2 * torch.rand((len(obs), *shape), device=obs.device) - 1
    log_mean = (values_of(critic, obs, actions) / temperature).logsumexp(-1) - math.log(count)
    return temperature * (log_mean + action_size * math.log(2))


class SoftQ(OffPolicy):
    config: SoftQConfig
    needs: ClassVar[tuple[Trait, ...]] = (
        Trait.INTERACTION,
        Trait.SINGLE_AGENT,
        Trait.CONTINUOUS_ACTIONS,
        Trait.VECTOR_OBSERVATIONS,
    )

    def build(self) -> None:
        obs_size = width(self.task.observation_space)
        self.build_around(SteinSampler(obs_size, self.config.net_arch, width(self.actions.space)), obs_size)

    def build_around(self, sampler: SteinSampler, state_size: int) -> None:
        config, self.sampler = self.config, sampler
        self.critics = Critics(state_size, sampler.action_size, config.net_arch, 1)
        self.target_critics = frozen_copy(self.critics)
        self.temperature = torch.tensor(float(config.ent_coef))
        self.sampler_optimiser = Adam(self.sampler.parameters(), config.actor_learning_rate)
        self.critic_optimiser = Adam(self.critics.parameters(), config.learning_rate)

    def explore(self, obs: np.ndarray) -> np.ndarray:
        return self.sampler.sample(obs, self.exploration_rng)

    def policy(self) -> Policy:
        return Sampling(self.sampler, self.actions.to_task)

    def next_value(self, next_obs: Tensor) -> Tensor:
        shape = (self.config.value_particles, self.sampler.action_size)
        return soft_value(self.target_critics, next_obs, shape, self.temperature)

    def update(self, batch: Batch) -> Losses:
        with torch.no_grad():
            target = batch.reward + batch.discount * self.next_value(batch.next_obs)
        errors = self.critics(batch.obs, batch.action, member=0) - target
        critic_loss = self.critic_optimiser.minimise(0.5 * errors.square().mean())  # Eq. 11

        def log_density(actions: Tensor) -> Tensor:
            return values_of(self.critics, batch.obs, actions) / self.temperature

        sampler_loss = self.sampler.loss(batch.obs, log_density, self.config.kernel_particles)  # Eq. 13, 14
        return {"critic": critic_loss, "sampler": self.sampler_optimiser.minimise(sampler_loss)}

    def after_update(self) -> None:
        if self.updates_done % self.config.target_update_interval == 0:
            follow(self.target_critics, self.critics, 1.0)
