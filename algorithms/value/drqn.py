"""DRQN (Hausknecht and Stone, 2015): DQN with an LSTM in place of its first dense layer and its frame stack.

These are the paper's bootstrapped random updates: a sequence begins at any step, from a zero state.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn.functional import smooth_l1_loss

from algorithms.parts.actions import epsilon_greedy, width
from algorithms.parts.compilation import Losses
from algorithms.parts.feature_maps import PATCH, feature_map
from algorithms.parts.fitting import check_one_sequence
from algorithms.parts.networks import MLP, encoder_for, pick
from algorithms.parts.off_policy import exploration_epsilon
from algorithms.parts.recurrence import LSTM
from algorithms.parts.recurrent_q import RecurrentGreedy, RecurrentQ
from algorithms.parts.sequences import LONGEST_COMPILED, n_step_targets, read_sequences
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Count, Positive
from harness.contracts.errors import InputError
from harness.contracts.policy import Policy
from harness.contracts.profile import Profile
from harness.contracts.task import Task, Trait


@dataclass(frozen=True)
class DRQNConfig(DQNConfig):
    net_arch: tuple[Count, ...] = (64,)  # after the LSTM
    lstm_hidden_size: Count = 64
    sequence_length: Count = 10  # steps that are learned from, in each of `batch_size` sequences
    reward_scale: Positive = 1.0  # Values far from 0 saturate the LSTM.

    @property
    def replay_window(self) -> int:
        return self.sequence_length


class DRQN(DQN):
    config: DRQNConfig
    q: RecurrentQ
    target_q: RecurrentQ

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        check_one_sequence(config, steps)
        sides = (task.observation_space.shape or ())[1:]
        if Trait.PIXEL_OBSERVATIONS in task.offers() and min(sides) < PATCH:
            raise InputError(f"{task.name} has images under {PATCH} pixels a side. Enlarge or flatten them.")

    @classmethod
    def compiles(cls, config: Any, task: Task, steps: int, forced: bool) -> bool:
        is_short = config.replay_window <= LONGEST_COMPILED
        return forced or (is_short and super().compiles(config, task, steps, False))

    def build(self) -> None:
        super().build()
        self.carry = self.q.start(self.config.n_envs)

    def make_network(self) -> RecurrentQ:
        task, size = self.task, self.config.lstm_hidden_size
        is_image = Trait.PIXEL_OBSERVATIONS in task.offers()
        encoder = feature_map(task, 64) if is_image else encoder_for(task.observation_space)
        head = MLP(size, self.config.net_arch, width(task.action_space))
        return RecurrentQ(encoder, LSTM(encoder.size, size), head)

    def act(self, obs: np.ndarray) -> np.ndarray:
        if starting := self.env.starting:
            for remembered in self.carry.values():
                remembered[starting] = 0
        self.before_acting()
        action = self.explore(obs)  # in the warm-up too, so that the state follows the episode
        self.carry.update(self.q.recall(action))
        return action

    def before_acting(self) -> None:
        """Called at each step, once `carry` is what the network will act from."""

    def explore(self, obs: np.ndarray) -> np.ndarray:
        values, self.carry["state"] = self.q.step(obs, self.carry)
        return epsilon_greedy(values, self.exploration_rng, self.epsilon(), self.task.action_space)

    def epsilon(self) -> Any:
        return exploration_epsilon(self.config, self.setup.budget)

    def policy(self) -> Policy:
        return RecurrentGreedy(self.q, self.config.evaluation_eps, self.task.action_space)

    def gather(self, index: Any) -> Any:
        config = self.config
        return read_sequences(self.replay, index, config.sequence_length, config.gamma, config.reward_scale)

    def update(self, batch: Any) -> Losses:
        with torch.no_grad():
            next_value = self.target_q(batch.obs)[1:].amax(-1)
            target = n_step_targets(
                batch.reward, batch.discount, batch.inside, next_value, self.config.n_steps
            )
        losses = smooth_l1_loss(pick(self.q(batch.obs[:-1]), batch.action), target, reduction="none")
        return {"q": self.optimiser.minimise((losses * batch.inside).sum() / batch.inside.sum())}
