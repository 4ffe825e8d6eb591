"""Multiagent soft Q-learning (Wei et al., 2018): each agent samples a joint action, and plays its part.

It thereby judges its action beside the others' fitting ones, and not beside what they do on average.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from algorithms.entropy.soft_q import SoftQ, SoftQConfig
from algorithms.parts.compilation import Losses
from algorithms.parts.networks import MLP
from algorithms.parts.replay import Batch
from algorithms.parts.stein import Sampling, SteinSampler, repeated
from algorithms.parts.teams import padding
from harness.contracts.algorithm import Count, Fraction, Positive
from harness.contracts.policy import Carry, Policy
from harness.contracts.task import Team, Trait


@dataclass(frozen=True)
class MultiAgentSoftQConfig(SoftQConfig):
    learning_rate: Positive = 1e-3
    net_arch: tuple[Count, ...] = (100, 100)
    ent_coef: Positive = 1.0
    # The temperature falls geometrically to this between two fractions of the budget.
    final_ent_coef: Positive = 0.001
    annealing_start: Fraction = 0.5
    annealing_end: Fraction = 0.75

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.annealing_start >= self.annealing_end:
            raise ValueError("annealing_start must be below annealing_end")


class JointSamplers(SteinSampler):
    """One for each agent, from its own observation and its own noise to a joint action without padding."""

    def __init__(self, team: Team, hidden: Sequence[int]) -> None:
        nn.Module.__init__(self)
        self.n_agents, self.action_size = len(team.agents), sum(team.action_sizes)
        inputs = max(team.observation_sizes) + self.action_size
        self.mlp = MLP(inputs, hidden, self.action_size, ensemble=self.n_agents)
        self.is_real = ~padding(team)
        self.owners = self.is_real.nonzero()[0]  # of each entry of a joint action

    def forward(self, obs: Tensor, count: int) -> Tensor:
        """From states, `[batch * agent, count, action]` samples before their tanh."""
        own = repeated(obs, count).unflatten(-1, (self.n_agents, -1)).transpose(0, 1)
        noise = torch.randn((*own.shape[:2], self.action_size), device=obs.device)
        return self.mlp(torch.cat([own, noise], -1)).unflatten(1, (-1, count)).transpose(0, 1).flatten(0, 1)

    def loss(self, obs: Tensor, log_density: Callable[[Tensor], Tensor], count: int) -> Tensor:
        """All follow one density, and an agent's particles repel only each other."""
        return super().loss(obs, lambda each: log_density(each.reshape(len(obs), -1, each.shape[-1])), count)

    def sample(self, obs: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        noise = rng.standard_normal((self.n_agents, len(obs), self.action_size), np.float32)
        joint_actions = self.infer(obs.swapaxes(0, 1), noise)
        played = np.zeros((len(obs), *self.is_real.shape), np.float32)
        played[:, self.is_real] = joint_actions[self.owners, :, np.arange(self.action_size)].T
        return played


class OwnParts(Sampling):
    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        draws = [self.sampler.sample(row[None], rng) for row, rng in zip(obs, carry["rng"], strict=True)]
        return self.to_task(np.concatenate(draws)), carry


class MultiAgentSoftQ(SoftQ):
    config: MultiAgentSoftQConfig
    needs = (Trait.INTERACTION, Trait.TEAM, Trait.CONTINUOUS_ACTIONS, Trait.VECTOR_OBSERVATIONS)

    def build(self) -> None:
        team = self.task.team
        assert team
        self.real_entries = torch.tensor(np.flatnonzero(~padding(team)))
        state_size = len(team.agents) * max(team.observation_sizes)
        self.build_around(JointSamplers(team, self.config.net_arch), state_size)

    def policy(self) -> Policy:
        return OwnParts(self.sampler, self.actions.to_task)

    def after_collecting(self, steps: int) -> None:
        config = self.config
        done = np.interp(self.setup.budget.progress, (config.annealing_start, config.annealing_end), (0, 1))
        self.temperature.fill_(config.ent_coef * (config.final_ent_coef / config.ent_coef) ** float(done))

    def update(self, batch: Batch) -> Losses:
        """The critic is soft Q-learning's, with the team as its one agent."""
        state, next_state = batch.obs.flatten(1), batch.next_obs.flatten(1)
        joint_action = batch.action.flatten(1)[:, self.real_entries]
        return super().update(batch._replace(obs=state, action=joint_action, next_obs=next_state))
