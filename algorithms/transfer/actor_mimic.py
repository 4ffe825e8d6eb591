"""Actor-Mimic (Parisotto et al., 2016): one network copies several experts' policies and hidden features.

It plays for itself and is never told the task. Its weights then start a DQN on the held-out task, if any.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from algorithms.parts.actions import epsilon_greedy, width
from algorithms.parts.compilation import Losses
from algorithms.parts.networks import Linear, ObservationNetwork
from algorithms.parts.optimiser import Adam
from algorithms.parts.policies import greedy_policy
from algorithms.transfer.per_part import one_per_part
from algorithms.transfer.student import Student, StudentConfig, WithStudent
from algorithms.value.dqn import DQN
from harness.contracts.algorithm import Algorithm, Fraction, NonNegative, Positive
from harness.contracts.policy import Policy


@dataclass(frozen=True)
class ActorMimicConfig(StudentConfig):
    student_eps: Fraction = 0.1
    temperature: Positive = 1.0
    feature_weight: NonNegative = 0.01  # beta
    transfer: bool = True  # Otherwise the held-out task is learned from random weights.


class Visited(NamedTuple):
    obs: Tensor  # [task, batch, ...]


def features_and_outputs(network: Any, obs: Tensor) -> tuple[Tensor, Tensor]:
    features = network.mlp.features(network.encoder(obs))
    return features, network.mlp.head(features)


def policy_regression(expert_values: Tensor, logits: Tensor, temperature: float) -> Tensor:
    """The cross-entropy from the expert's Boltzmann policy."""
    return -((expert_values / temperature).softmax(-1) * logits.log_softmax(-1)).sum(-1).mean()


def feature_regression(expert_features: Tensor, predicted: Tensor) -> Tensor:
    return (predicted - expert_features).square().sum(-1).mean()


class Mimic(Student):
    config: ActorMimicConfig

    def build(self) -> None:
        task, expert = self.task, self.teachers[0].q
        self.network = ObservationNetwork(
            task.observation_space, self.config.net_arch, width(task.action_space)
        )
        own, theirs = (len(each.get_parameter("mlp.head.weight")) for each in (self.network, expert))
        self.regressors = Linear(own, theirs, ensemble=len(self.teachers))
        learned = (*self.network.parameters(), *self.regressors.parameters())
        self.optimiser = Adam(learned, self.config.learning_rate)

    def explore(self, obs: np.ndarray) -> np.ndarray:
        logits = self.network.infer(obs)
        return epsilon_greedy(logits, self.exploration_rng, self.config.student_eps, self.task.action_space)

    def gather(self, index: Any) -> Any:
        return Visited(self.observations(index))

    def update(self, batch: Any) -> Losses:
        with torch.no_grad():
            guidance = [features_and_outputs(each.q, batch.obs[i]) for i, each in enumerate(self.teachers)]
            expert_features, expert_values = (torch.stack(each) for each in zip(*guidance, strict=True))
        features, logits = (
            each.unflatten(0, batch.obs.shape[:2])
            for each in features_and_outputs(self.network, batch.obs.flatten(0, 1))
        )
        policy_loss = policy_regression(expert_values, logits, self.config.temperature)
        feature_loss = feature_regression(expert_features, self.regressors(features))
        self.optimiser.minimise(policy_loss + self.config.feature_weight * feature_loss)
        return {"policy_regression": policy_loss.detach(), "feature_regression": feature_loss.detach()}

    def policy(self) -> Policy:
        return greedy_policy(self.network, self.config.evaluation_eps, self.task.action_space)


class ActorMimic(WithStudent):
    config: ActorMimicConfig
    student: Mimic
    student_class = Mimic

    def build_learners(self) -> Sequence[Algorithm]:
        learners = super().build_learners()
        if not self.plan.held_out:
            return learners
        self.heir = DQN(replace(self.config, net_arch=self.student.config.net_arch), self.held_out_setup())
        return [*learners, self.heir]

    def hand_over(self) -> None:
        """Only the softmax is left behind: the logits become the first action values."""
        if self.config.transfer:
            for network in (self.heir.q, self.heir.target_q):
                network.load_state_dict(self.student.network.state_dict())

    def policy(self) -> Policy:
        mimic = self.student.policy()
        if not self.plan.held_out:
            return mimic
        return one_per_part([mimic] * self.plan.sources + [self.heir.policy()])
