"""Policy distillation (Rusu et al., 2015): one student fits the outputs of teachers while they play."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from torch import Tensor

from algorithms.parts.actions import epsilon_greedy, width
from algorithms.parts.compilation import Losses
from algorithms.parts.networks import Network, ObservationNetwork, pick
from algorithms.parts.optimiser import RMSprop
from algorithms.parts.policies import greedy_policy
from algorithms.parts.replay import Replay
from algorithms.transfer.abreast import teachers_values
from algorithms.transfer.per_part import one_per_part
from algorithms.transfer.student import Student, StudentConfig, WithStudent
from harness.contracts.algorithm import Positive
from harness.contracts.policy import Policy
from harness.contracts.state import Stateful


@dataclass(frozen=True)
class DistillationConfig(StudentConfig):
    loss: Literal["kl", "mse", "nll"] = "kl"
    temperature: Positive = 0.01  # sharpens the teacher's values for `kl`


class Lesson(NamedTuple):
    """`[task, batch, ...]`"""

    obs: Tensor
    teacher_values: Tensor


def distillation_losses(teacher_values: Tensor, outputs: Tensor, loss: str, temperature: float) -> Tensor:
    """The three losses of section 3.2, for each state. The temperature applies to the teacher alone."""
    if loss == "nll":
        return -pick(outputs.log_softmax(-1), teacher_values.argmax(-1))
    if loss == "mse":
        return (teacher_values - outputs).square().sum(-1)
    log_target = (teacher_values / temperature).log_softmax(-1)
    return (log_target.exp() * (log_target - outputs.log_softmax(-1))).sum(-1)


class Controller(Stateful):
    """One task's part of a network whose output layer has a part for each."""

    def __init__(self, network: Network, task: int, actions: int) -> None:
        self.network, self.first, self.actions = network, task * actions, actions

    def infer(self, inputs: np.ndarray) -> np.ndarray:
        return self.network.infer(inputs)[:, self.first : self.first + self.actions]


class DistilledStudent(Student):
    config: DistillationConfig

    def build(self) -> None:
        self.n_actions = width(self.task.action_space)
        outputs = len(self.teachers) * self.n_actions
        self.network = ObservationNetwork(self.task.observation_space, self.config.net_arch, outputs)
        self.optimiser = RMSprop(self.network.parameters(), self.config.learning_rate, 1e-5)

    def make_replay(self) -> Replay:
        replay = super().make_replay()
        replay.add_column("teacher values", self.n_actions)
        return replay

    def explore(self, obs: np.ndarray) -> np.ndarray:
        values = teachers_values(self.teachers, obs)
        self.replay.note("teacher values", values)
        return epsilon_greedy(values, self.exploration_rng, self.config.student_eps, self.task.action_space)

    def gather(self, index: Any) -> Any:
        return Lesson(self.observations(index), self.replay.notes["teacher values"][index])

    def outputs(self, obs: Tensor) -> Tensor:
        """`[task, batch, action]`, each from its own task's controller."""
        every = self.network(obs.flatten(0, 1)).view(*obs.shape[:2], -1, self.n_actions)
        return every.diagonal(dim1=0, dim2=2).permute(2, 0, 1)

    def update(self, batch: Any) -> Losses:
        config = self.config
        losses = distillation_losses(
            batch.teacher_values, self.outputs(batch.obs), config.loss, config.temperature
        )
        return {"distillation": self.optimiser.minimise(losses.mean())}

    def policy(self) -> Policy:
        controllers = [Controller(self.network, task, self.n_actions) for task in range(len(self.teachers))]
        epsilon, space = self.config.evaluation_eps, self.task.action_space
        return one_per_part([greedy_policy(each, epsilon, space) for each in controllers])


class PolicyDistillation(WithStudent):
    config: DistillationConfig
    student_class: ClassVar[type[Student]] = DistilledStudent
    keeps_held_out = False

    def policy(self) -> Policy:
        return self.student.policy()
