"""ACKTR (Wu et al., 2017): A2C's gradient, made natural by K-FAC for both the actor and the critic."""

from dataclasses import dataclass
from typing import Annotated, Any

import torch
from annotated_types import Interval

from algorithms.parts.compilation import Losses
from algorithms.parts.kfac import KFAC
from algorithms.parts.layer_taps import tapped
from algorithms.parts.on_policy import Samples
from algorithms.parts.policy_gradient import PolicyGradient, PolicyGradientConfig
from harness.contracts.algorithm import Count, Fraction, NonNegative, Positive
from harness.contracts.task import Task, Trait

Decay = Annotated[float, Interval(ge=0, lt=1)]


@dataclass(frozen=True)
class ACKTRConfig(PolicyGradientConfig):
    n_envs: Count = 8
    n_steps: Count = 20
    gae_lambda: Fraction = 1.0
    ent_coef: NonNegative = 0.01
    vf_coef: NonNegative = 0.5
    normalize_advantage: bool = False
    learning_rate: Positive = 0.25  # the largest; the trust region lowers it
    kfac_clip: Positive = 0.001  # twice the KL divergence of a step
    critic_kfac_clip: Positive | None = None  # a trust region for the critic's own layers, in place of that
    damping: Positive = 0.01
    momentum: Decay = 0.9
    stats_decay: Decay = 0.99
    inverse_interval: Count = 10  # updates


class ACKTR(PolicyGradient):
    config: ACKTRConfig
    optimiser: KFAC

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        """On images, mostly the factor of the dense layer's 3,136 inputs while it is decomposed."""
        factors = 500_000_000 if Trait.PIXEL_OBSERVATIONS in task.offers() else 0
        return super().memory(config, task, steps) + factors

    def make_optimiser(self) -> KFAC:
        self.network.actor.encoder.is_watched = True
        optimiser = KFAC(self.network, self.config)
        if self.config.critic_kfac_clip:
            optimiser.set_apart(self.network.critic, self.config.critic_kfac_clip)
        return optimiser

    def fit(self, samples: Samples) -> Losses:
        self.observe_curvature(self.on_device(samples))
        return super().fit(samples)

    def observe_curvature(self, batch: Samples) -> None:
        """Section 3.1: the critic counts as the mean of a unit Gaussian, sampled apart from the action."""
        with tapped(self.network) as taps:
            log_prob, _, value = self.network(batch.obs, batch.action)
        sampled_value = value.detach() + torch.randn_like(value)
        self.optimiser.observe(taps, (log_prob - 0.5 * (sampled_value - value).square()).sum())
