"""Option-critic (Bacon, Harb and Precup, 2017), in the deep form of its Atari experiments.

The critic is a DQN over options, trained from the replay. The options' policies and terminations are linear
in its features, and follow their gradients on the newest steps alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from gymnasium.spaces import Space
from scipy.special import expit
from torch import Tensor

from algorithms.parts.action_values import huber, of_action
from algorithms.parts.actions import greedy, width
from algorithms.parts.compilation import Losses, Update
from algorithms.parts.distributions import Categorical
from algorithms.parts.networks import MLP, Network, encoder_for, pick
from algorithms.parts.off_policy import exploration_epsilon
from algorithms.parts.optimiser import Adam
from algorithms.parts.replay import Batch, Replay
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Count, Fraction, NonNegative, Positive
from harness.contracts.policy import Carry, Policy, random_streams

_NONE = -1
_DRAWS = 4  # for each step: whether to stop, whether to explore, a random option, and the action


@dataclass(frozen=True)
class OptionCriticConfig(DQNConfig):
    n_options: Count = 8
    actor_learning_rate: Positive = 2.5e-4  # of the options' policies and terminations
    termination_margin: NonNegative = 0.01  # xi, which keeps options from shrinking to one step
    ent_coef: NonNegative = 0.01
    clip_errors: bool = False  # as DQN does. Rare endings are then outvoted, and values can run away.
    exploration_final_eps: Fraction = 0.1  # Every epsilon is that of the choice among options.

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_steps != 1:
            raise ValueError("n_steps must be 1, because an option may stop at any step")
        if self.buffer_size < self.n_envs * self.train_freq:
            raise ValueError("buffer_size must be at least n_envs * train_freq")


class OptionBatch(NamedTuple):
    obs: Tensor
    action: Tensor
    reward: Tensor
    next_obs: Tensor
    discount: Tensor
    option: Tensor


class OptionValues(Network):
    """Q(s, option), on features that the options share."""

    def __init__(self, space: Space, hidden: Sequence[int], n_options: int) -> None:
        super().__init__()
        self.encoder = encoder_for(space)
        self.trunk = MLP(self.encoder.size, hidden[:-1], hidden[-1]) if hidden else None
        self.n_features = hidden[-1] if hidden else self.encoder.size
        self.head = MLP(self.n_features, (), n_options)

    def features(self, obs: Tensor) -> Tensor:
        return self.encoder(obs) if self.trunk is None else self.trunk(self.encoder(obs)).relu()

    def infer_features(self, obs: np.ndarray) -> np.ndarray:
        encoded = self.encoder.infer(obs)
        return encoded if self.trunk is None else np.maximum(self.trunk.infer(encoded), 0)

    def forward(self, obs: Tensor) -> Tensor:
        return self.head(self.features(obs))


class CallAndReturn(Policy):
    """Follows an option until it stops, and then chooses another, epsilon-greedily."""

    def __init__(self, critic: OptionValues, policies: MLP, terminations: MLP, epsilon: float) -> None:
        self.critic, self.policies, self.terminations = critic, policies, terminations
        self.epsilon = epsilon

    def start(self, seeds: Sequence[int]) -> Carry:
        return {"option": np.full(len(seeds), _NONE), "rng": random_streams(seeds)}

    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        draws = np.array([rng.random(_DRAWS) for rng in carry["rng"]])
        action, option = self.step(obs, carry["option"], draws, self.epsilon)
        return action, carry | {"option": option}

    def step(
        self, obs: np.ndarray, option: np.ndarray, draws: np.ndarray, epsilon: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The actions and the options that chose them, from uniform `draws`."""
        for_stopping, for_exploring, for_option, for_action = draws.T
        features, rows = self.critic.infer_features(obs), np.arange(len(obs))
        values = self.critic.head.infer(features)
        n_options = values.shape[1]
        stops = for_stopping < expit(self.terminations.infer(features)[rows, option])
        following = np.where(for_exploring < epsilon, (for_option * n_options).astype(int), greedy(values))
        option = np.where(stops | (option == _NONE), following, option)
        logits = self.policies.infer(features).reshape(len(obs), n_options, -1)[rows, option]
        weights = np.exp(logits - logits.max(-1, keepdims=True)).cumsum(-1)
        return (weights < for_action[:, None] * weights[:, -1:]).sum(-1), option


class OptionCritic(DQN):
    config: OptionCriticConfig
    q: OptionValues

    def build(self) -> None:
        super().build()
        config, n_features = self.config, self.q.n_features
        self.policies = MLP(n_features, (), config.n_options * width(self.task.action_space))
        self.terminations = MLP(n_features, (), config.n_options)
        parameters = [*self.policies.parameters(), *self.terminations.parameters()]
        self.actor_optimiser = Adam(parameters, config.actor_learning_rate)
        self.categorical = Categorical()
        self.agent = CallAndReturn(self.q, self.policies, self.terminations, config.evaluation_eps)
        self.options = np.full(config.n_envs, _NONE)

    def make_network(self) -> OptionValues:
        return OptionValues(self.task.observation_space, self.config.net_arch, self.config.n_options)

    def make_replay(self) -> Replay:
        replay = super().make_replay()
        replay.add_column("option")
        return replay

    def policy(self) -> Policy:
        return self.agent

    def act(self, obs: np.ndarray) -> np.ndarray:
        """The warm-up follows the options too, since the critic learns their values from it."""
        epsilon = exploration_epsilon(self.config, self.setup.budget)
        self.options[self.env.starting] = _NONE
        draws = self.exploration_rng.random((len(obs), _DRAWS))
        action, self.options = self.agent.step(obs, self.options, draws, epsilon)
        self.replay.note("option", self.options)
        return action

    def gather(self, index: Tensor) -> OptionBatch:
        batch: Batch = super().gather(index)
        return OptionBatch(*batch, self.replay.notes["option"][index].long())

    def target(self, batch: OptionBatch, next_features: Tensor) -> Tensor:
        """g, the estimate of Q_U(s, option, a): the option goes on, or it stops and the best one follows."""
        with torch.no_grad():
            stops = pick(self.terminations(next_features), batch.option).sigmoid()
            values = self.target_q(batch.next_obs)
            upon_arrival = (1 - stops) * pick(values, batch.option) + stops * values.amax(-1)
            return batch.reward + batch.discount * upon_arrival

    def update(self, batch: OptionBatch) -> Losses:
        with torch.no_grad():
            target = self.target(batch, self.q.features(batch.next_obs))
        errors = target - pick(self.q(batch.obs), batch.option)
        losses = huber(errors) if self.config.clip_errors else 0.5 * errors.square()
        return {"q": self.optimiser.minimise(losses.mean())}

    def option_losses(self, batch: OptionBatch) -> Losses:
        with torch.no_grad():
            features, next_features = self.q.features(batch.obs), self.q.features(batch.next_obs)
            advantage = self.target(batch, next_features) - pick(self.q.head(features), batch.option)
            next_values = self.q.head(next_features)
            next_advantage = pick(next_values, batch.option) - next_values.amax(-1)
        # Theorem 1, with Q(s, option) as the baseline.
        logits = of_action(self.policies(features).unflatten(-1, (self.config.n_options, -1)), batch.option)
        gain = self.categorical.log_prob(logits, batch.action) * advantage
        bonus = self.config.ent_coef * self.categorical.entropy(logits)
        # Theorem 2, in the state of arrival. Where the episode terminated, nothing is left to decide.
        stops = pick(self.terminations(next_features), batch.option).sigmoid() * (batch.discount > 0)
        forgone = stops * (next_advantage + self.config.termination_margin)
        return {"policy": -(gain + bonus).mean(), "termination": forgone.mean()}

    def update_options(self, batch: OptionBatch) -> Losses:
        losses = self.option_losses(batch)
        self.actor_optimiser.minimise(losses["policy"] + losses["termination"])
        return {name: loss.detach() for name, loss in losses.items()}

    def train(self, gradient_steps: int) -> Losses:
        losses, fresh = super().train(gradient_steps), self.config.train_freq
        if self.replay.length >= fresh:
            losses |= self._update_options(self.replay.latest(fresh).flatten())
        return losses

    @cached_property
    def _update_options(self) -> Update:
        return Update(self.update_options, self.gather, self.setup)
