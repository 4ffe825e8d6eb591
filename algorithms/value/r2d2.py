"""R2D2 (Kapturowski et al., 2019): recurrent replay from the actor's stored state, after a burn-in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from algorithms.parts.actions import width
from algorithms.parts.compilation import Losses
from algorithms.parts.dueling import DuelingHead
from algorithms.parts.fitting import check_fit, short_warm_up
from algorithms.parts.networks import encoder_for, one_hot, pick
from algorithms.parts.priorities import ERRORS, Selection
from algorithms.parts.recurrence import LSTM
from algorithms.parts.recurrent_q import RecurrentQ
from algorithms.parts.replay import Replay
from algorithms.parts.sequence_priorities import SequencePriorities
from algorithms.parts.sequences import n_step_targets, read_sequences, shifted
from algorithms.value.drqn import DRQN, DRQNConfig
from harness.contracts.algorithm import Count, Fraction, NonNegative, Positive, Steps
from harness.contracts.profile import Profile
from harness.contracts.task import Task

_LINEAR_PART = 1e-3  # of the rescaling, which keeps its inverse Lipschitz


@dataclass(frozen=True)
class R2D2Config(DRQNConfig):
    gamma: Fraction = 0.997
    batch_size: Count = 64
    n_envs: Count = 16
    n_steps: Count = 5
    adam_eps: Positive = 1e-3
    sequence_length: Count = 80
    sequence_period: Count = 40  # steps between the starts of an episode's sequences
    burn_in: Steps = 40  # earlier steps, which only bring the state up to date
    stored_state: bool = True  # or the burn-in begins from zeros
    rescale_values: bool = True
    priority_exponent: NonNegative = 0.9
    importance_exponent: Fraction = 0.6
    max_priority_weight: Fraction = 0.9  # of a sequence's largest error; the rest goes to its mean
    exploration_initial_eps: Fraction = 0.4
    exploration_final_eps: Fraction = 0.4
    exploration_ladder: NonNegative = 7.0  # the last environment's epsilon is the first's to 1 + this power

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sequence_period > self.sequence_length:
            raise ValueError("sequence_period must be at most sequence_length, or steps would go unused")

    @property
    def replay_window(self) -> int:
        """Enough that each environment is sure to hold the start of a sequence, and all around it."""
        return self.sequence_period + self.burn_in + self.sequence_length


class Replayed(NamedTuple):
    """`Sequences`, then what came before them."""

    obs: Tensor
    action: Tensor
    reward: Tensor
    discount: Tensor
    inside: Tensor
    past_obs: Tensor  # the burn-in
    previous: Tensor  # actions before each step of the burn-in, and before the sequence
    starting: Tensor  # which of those same steps begin an episode
    state: Tensor  # before the burn-in
    weight: Tensor


def rescale(value: Tensor) -> Tensor:
    return value.sign() * ((value.abs() + 1).sqrt() - 1) + _LINEAR_PART * value


def unscale(scaled: Tensor) -> Tensor:
    """The inverse, in a form that loses no digits in float32."""
    total = scaled.abs() + 1 + _LINEAR_PART
    return scaled.sign() * ((2 * total / (1 + (1 + 4 * _LINEAR_PART * total).sqrt())).square() - 1)


class R2D2(DRQN):
    config: R2D2Config

    @classmethod
    def adjust(cls, config: Any, task: Task, steps: int) -> dict[str, Any]:
        """A short run has fewer environments, so that it holds whole sequences. Images keep `net_arch`."""
        room = max(1, steps // (2 * config.replay_window))
        return short_warm_up(config, steps) | ({"n_envs": room} if room < config.n_envs else {})

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        check_fit(config, task, steps)
        super().check(config, task, steps, profile)

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        per_step = 8 * config.lstm_hidden_size + 36  # the state, the position and the priorities
        return super().memory(config, task, steps) + per_step * min(config.buffer_size, steps)

    def build(self) -> None:
        super().build()
        self.optimiser.eps = self.config.adam_eps
        self.carry["position"] = np.zeros(self.config.n_envs, np.float32)  # in the episode
        self.ladder = 1 + np.linspace(0, self.config.exploration_ladder, self.config.n_envs)

    def make_network(self) -> RecurrentQ:
        encoder, actions = encoder_for(self.task.observation_space), width(self.task.action_space)
        cell = LSTM(encoder.size + actions, self.config.lstm_hidden_size)
        return RecurrentQ(encoder, cell, DuelingHead(cell.size, self.config.net_arch, actions), actions)

    def make_replay(self) -> Replay:
        replay = super().make_replay()
        replay.add_column("state", self.q.cell.state_size)
        replay.add_column("position")
        return replay

    @cached_property
    def priorities(self) -> SequencePriorities:
        config = self.config
        lead = config.burn_in + 1  # The burn-in's first step reads the action before it.
        return SequencePriorities(
            self.replay, config.priority_exponent, lead, config.sequence_length, config.sequence_period
        )

    def before_acting(self) -> None:
        self.replay.note("state", self.carry["state"])
        self.replay.note("position", self.carry["position"])
        self.carry["position"] += 1

    def epsilon(self) -> np.ndarray:
        return super().epsilon() ** self.ladder

    def train(self, gradient_steps: int) -> Losses:
        return self.priorities.train(self, gradient_steps, self.config.importance_exponent)

    def gather(self, index: Selection) -> Replayed:
        first = shifted(self.replay, index.index, self.config.burn_in + 1)
        return self.read(first, self.config.burn_in, index.weight)

    def read(self, first: Tensor, burn_in: int, weight: Tensor) -> Replayed:
        config, replay = self.config, self.replay
        rows = shifted(replay, first, torch.arange(-burn_in - 1, 1, device=first.device).unsqueeze(-1))
        starting = replay.notes["position"][rows[1:]] == 0
        return Replayed(
            *read_sequences(replay, first, config.sequence_length, config.gamma, config.reward_scale),
            past_obs=replay.observations(replay.stored.obs[rows[1:-1]]),
            previous=one_hot(replay.stored.action[rows[:-1]], self.q.action_inputs) * ~starting.unsqueeze(-1),
            starting=starting,
            state=replay.notes["state"][rows[1]] * config.stored_state,
            weight=weight,
        )

    def values(self, q: RecurrentQ, batch: Replayed) -> Tensor:
        state = batch.state
        if len(batch.past_obs):
            with torch.no_grad():
                features = q.features(batch.past_obs, batch.previous[:-1])
                state = q.cell.unroll(features, state, batch.starting[:-1])[-1]
        previous = torch.cat([batch.previous[-1:], one_hot(batch.action, q.action_inputs)])
        return q(batch.obs, state * ~batch.starting[-1].unsqueeze(-1), previous)

    def errors(self, batch: Replayed) -> Tensor:
        """Of rescaled n-step double Q-learning, and 0 past an episode's end."""
        config, values = self.config, self.values(self.q, batch)
        with torch.no_grad():
            next_value = pick(self.values(self.target_q, batch)[1:], values[1:].argmax(-1))
            next_value = unscale(next_value) if config.rescale_values else next_value
            target = n_step_targets(batch.reward, batch.discount, batch.inside, next_value, config.n_steps)
            target = rescale(target) if config.rescale_values else target
        return (target - pick(values[:-1], batch.action)) * batch.inside

    def update(self, batch: Replayed) -> Losses:
        errors, eta = self.errors(batch), self.config.max_priority_weight
        sizes = errors.detach().abs()
        priorities = eta * sizes.amax(0) + (1 - eta) * sizes.sum(0) / batch.inside.sum(0)
        loss = 0.5 * (batch.weight * errors.square().sum(0)).mean()
        return {"q": self.optimiser.minimise(loss), ERRORS: priorities}
