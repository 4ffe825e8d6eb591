"""The on-policy loop: a rollout, its advantages, then epochs of minibatch updates."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor

from algorithms.parts.actions import width
from algorithms.parts.actor_critic import ActorCritic, ActorCriticConfig
from algorithms.parts.collector import Collector
from algorithms.parts.compilation import Losses, Update
from algorithms.parts.deep import DeepAlgorithm, as_floats
from algorithms.parts.normalisation import Normalised, Normaliser, RewardScaler
from algorithms.parts.optimiser import Adam, Optimiser
from algorithms.parts.policies import Deterministic, Infers, Stochastic
from algorithms.parts.replay import Transitions, replay_bytes, replay_for
from algorithms.parts.returns import generalised_advantages
from harness.contracts.algorithm import Count, Fraction, Positive
from harness.contracts.policy import Policy
from harness.contracts.task import Task, Trait


@dataclass(frozen=True)
class OnPolicyConfig(ActorCriticConfig):
    n_envs: Count = 1
    n_steps: Count = 2048
    batch_size: Count = 64
    n_epochs: Count = 10
    gae_lambda: Fraction = 0.95
    max_grad_norm: Positive = 0.5


class Samples(NamedTuple):
    obs: Tensor
    action: Tensor
    log_prob: Tensor  # under the policy that collected it
    advantage: Tensor
    value_target: Tensor


def standardised(advantage: Tensor) -> Tensor:
    return (advantage - advantage.mean()) / (advantage.std() + 1e-8) if len(advantage) > 1 else advantage


class _SampleTable:
    """Keeps its shape when the last rollout is cut short, so that the graph still fits."""

    def __init__(self) -> None:
        self.columns: list[Tensor] = []

    def __getstate__(self) -> dict[str, Any]:
        return {}  # Each rollout fills it anew, so a checkpoint needs none of it.

    def fill(self, samples: Samples) -> None:
        self.columns = self.columns or [torch.empty_like(column) for column in samples]
        for stored, column in zip(self.columns, samples, strict=True):
            stored[: len(column)] = column

    def gather(self, index: Tensor) -> Samples:
        return Samples(*[column.index_select(0, index) for column in self.columns])


class OnPolicy(DeepAlgorithm):
    """A method that wraps this one calls `collect` and `learn` itself, and may edit the rollout between."""

    config: ActorCriticConfig
    needs: ClassVar[tuple[Trait, ...]] = (Trait.INTERACTION, Trait.SINGLE_AGENT)

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return steps * config.n_epochs // min(config.batch_size, config.n_steps * config.n_envs)

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        """A rollout is also held unpacked, with every stack of frames whole."""
        return replay_bytes(task, min(steps, config.n_steps * config.n_envs)) * (1 + 3 * task.frame_stack)

    def build(self) -> None:
        config = self.config
        self.network = self.make_network()
        self.optimiser = self.make_optimiser()
        self.scale_rewards = RewardScaler(config.n_envs, config.gamma) if config.normalize else None
        self.normalise: Normaliser | None = None
        self.actor: Infers = self.network.actor
        if config.normalize and Trait.VECTOR_OBSERVATIONS in self.task.offers():
            self.normalise = Normaliser((width(self.task.observation_space),))
            self.actor = Normalised(self.normalise, self.network.actor)
        self._table = _SampleTable()
        self._update = Update(self.update, self._table.gather, self.setup)

    def make_network(self) -> ActorCritic:
        return ActorCritic(self.task, self.config)

    def make_optimiser(self) -> Optimiser:
        return Adam(self.network.parameters(), self.config.learning_rate, 1e-5, self.config.max_grad_norm)

    def make_collector(self) -> Collector:
        config = self.config
        replay = replay_for(self.task, min(config.n_steps, self.setup.budget.total), config.n_envs)
        env = self.setup.make_env(config.n_envs)
        return Collector(env, replay, self.network.distribution.to_task, config.clip_rewards)

    @abstractmethod
    def update(self, batch: Samples) -> Losses:
        """One gradient step, with fixed shapes and no branching on tensor values."""

    def anneal(self, remaining: float) -> None:
        """Set the tensors that follow a schedule, given the share of the budget left before the rollout."""
        if self.config.anneal_learning_rate:
            self.optimiser.learning_rate.fill_(self.config.learning_rate * remaining)

    def policy(self) -> Policy:
        distribution = self.network.distribution
        if self.config.deterministic_eval:
            return Deterministic(self.actor, lambda outputs: distribution.to_task(distribution.mode(outputs)))
        policy = Stochastic(self.actor, lambda *draw: distribution.to_task(distribution.sample(*draw)))
        policy.distribution = distribution  # type: ignore[attr-defined]  # Its spread is saved too.
        return policy

    def advance(self) -> Mapping[str, float] | None:
        steps = min(self.config.n_steps, self._collector.env.steps_left)
        if not steps:
            return None
        is_first, rollout = not self.setup.budget.spent, self.collect(steps)
        # Whole epochs on the budget's last few steps would undo some of what was learned.
        is_scrap = not is_first and rollout.reward.numel() < self._minibatch_size
        return {} if is_scrap else self.learn(rollout)

    def collect(self, steps: int) -> Transitions:
        """A `[time, env]` rollout of the current policy."""
        self.setup.clock.enter("collect")
        self.play(steps)
        return self.latest(steps)

    def play(self, steps: int) -> None:
        infer, sample, rng = self.actor.infer, self.network.distribution.sample, self.exploration_rng
        self._collector.collect(lambda obs: sample(infer(obs), rng), steps)

    def latest(self, steps: int) -> Transitions:
        replay = self._collector.replay
        index = replay.latest(steps)
        stored = Transitions(*(column[index] for column in replay.stored))
        return stored._replace(
            obs=replay.observations(stored.obs), next_obs=replay.observations(stored.next_obs)
        )

    def learn(self, rollout: Transitions) -> dict[str, float]:
        self.setup.clock.enter("update")
        budget = self.setup.budget
        self.anneal((budget.left + rollout.reward.numel()) / budget.total)
        losses = self.fit(self.samples(rollout))
        if self.normalise:
            self.normalise.update(rollout.obs.flatten(0, 1).numpy())
        return as_floats(losses)

    def fit(self, samples: Samples) -> Losses:
        """All that is learned from one rollout."""
        return self.run_epochs(samples, self.config.n_epochs)

    def run_epochs(self, samples: Samples, epochs: int) -> Losses:
        count, usual_size = len(samples.obs), self._minibatch_size
        self._table.fill(samples)
        for _ in range(epochs):
            for index in torch.from_numpy(self.batch_rng.permutation(count)).split(usual_size):
                # A leftover minibatch is too rare to repay a graph of its own.
                losses = self._update(index) if index.shape[0] == usual_size else self._update.eager(index)
        return losses

    def on_device(self, samples: Samples) -> Samples:
        """For work on a whole rollout, outside the graph."""
        return Samples(*(column.to(self.setup.profile.device) for column in samples))

    def samples(self, rollout: Transitions) -> Samples:
        reward, terminated, truncated = (x.numpy() for x in (rollout.reward, *rollout[-2:]))
        if self.scale_rewards:
            reward = self.scale_rewards(reward, terminated | truncated)
        obs, action = self._inputs(rollout.obs.flatten(0, 1)), rollout.action.flatten(0, 1)
        log_prob, value = self._assess(obs, action)
        values = value.numpy().reshape(reward.shape)
        # The next step's value is known, except after a time limit and at the rollout's end.
        next_values, unknown = np.roll(values, -1, axis=0), truncated.copy()
        unknown[-1] = True
        rows = torch.from_numpy(unknown)
        next_values[unknown] = self._assess(self._inputs(rollout.next_obs[rows]), rollout.action[rows])[
            1
        ].numpy()
        advantages = generalised_advantages(
            reward, values, next_values, terminated, truncated, self.config.gamma, self.config.gae_lambda
        )
        advantage = torch.from_numpy(advantages).flatten()
        return Samples(obs, action, log_prob, advantage, advantage + value)

    def _inputs(self, obs: Tensor) -> Tensor:
        return torch.tensor(self.normalise(obs.numpy())) if self.normalise else obs

    @torch.no_grad()
    def _assess(self, obs: Tensor, action: Tensor) -> tuple[Tensor, Tensor]:
        device, rows = self.setup.profile.device, max(self._minibatch_size, 256)
        pieces = zip(obs.split(rows), action.split(rows), strict=True)
        log_prob, _, value = zip(*(self.network(o.to(device), a.to(device)) for o, a in pieces), strict=True)
        return torch.cat(log_prob).cpu(), torch.cat(value).cpu()

    @property
    def _minibatch_size(self) -> int:
        return min(self.config.batch_size, self.config.n_steps * self.config.n_envs)

    @cached_property
    def _collector(self) -> Collector:
        return self.make_collector()
