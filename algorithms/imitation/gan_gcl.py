"""GAN-GCL (Finn et al., 2016): guided cost learning, as a GAN whose discriminator judges trajectories."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from algorithms.imitation.adversarial import Adversarial, AdversarialConfig, Discriminator, Steps
from algorithms.imitation.step_reward import StepReward
from algorithms.parts.replay import Transitions
from algorithms.policy.ppo import PPO, PPOConfig
from harness.contracts.algorithm import Count


@dataclass(frozen=True)
class GANGCLConfig(AdversarialConfig, PPOConfig):
    horizon: Count = 20  # steps in a trajectory; longer episodes are cut into several
    discriminator_batch_size: Count = 32  # trajectories
    state_only: bool = False
    fixed_sampler: bool = False  # The policy is never trained.

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.horizon > self.n_steps:
            raise ValueError(f"a trajectory of horizon={self.horizon} does not fit in n_steps={self.n_steps}")


class TrajectoryCost(Discriminator):
    """D = p / (p + q), with p = exp(-cost) / Z and the sampler's density q. The dynamics cancel."""

    def __init__(self, obs_size: int, action_size: int, config: GANGCLConfig) -> None:
        super().__init__()
        self.unshaped = StepReward(obs_size, action_size, config.discriminator_arch, config.state_only)
        self.log_partition = nn.Parameter(torch.zeros(()))
        self.horizon = config.horizon

    def forward(self, steps: Steps) -> Tensor:
        return (self.reward(steps) - steps.log_prob).view(-1, self.horizon).sum(-1) - self.log_partition

    def reward(self, steps: Steps) -> Tensor:
        """Minus a step's cost. The sampler minimises cost + log q."""
        return self.unshaped(steps)

    def reward_at(self, log_odds: Tensor) -> Tensor:
        return (log_odds + self.log_partition) / self.horizon


class GANGCL(Adversarial, PPO):
    config: GANGCLConfig
    divides_by_policy = True

    @property
    def stretch_length(self) -> int:
        return self.config.horizon

    def make_discriminator(self, obs_size: int, action_size: int) -> Discriminator:
        return TrajectoryCost(obs_size, action_size, self.config)

    def improve(self, rollout: Transitions) -> dict[str, float]:
        return {} if self.config.fixed_sampler else super().improve(rollout)
