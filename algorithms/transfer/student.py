"""One network that learns from the teachers of several tasks at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from annotated_types import Interval
from torch import Tensor

from algorithms.parts.off_policy import OffPolicy
from algorithms.parts.replay import replay_bytes
from algorithms.transfer.abreast import Abreast
from algorithms.transfer.teachers import Taught
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Algorithm, Count, Fraction, Positive, Setup
from harness.contracts.task import Task


@dataclass(frozen=True)
class StudentConfig(DQNConfig):
    """The student's sizes and periods count the steps of each task."""

    lesson_share: Annotated[float, Interval(gt=0, lt=1)] = 0.25  # of a source task's steps, for the student
    student_net_arch: tuple[Count, ...] | None = None  # None for the teachers'
    student_learning_rate: Positive = 1e-3
    student_batch_size: Count = 32
    student_buffer_size: Count = 100_000
    student_train_freq: Count = 200
    student_gradient_steps: Count = 100
    student_eps: Fraction = 0.05  # of whoever acts during the lessons

    def of_student(self, tasks: int) -> Any:
        """With the student's settings under the off-policy loop's names."""
        return replace(
            self,
            net_arch=self.net_arch if self.student_net_arch is None else self.student_net_arch,
            learning_rate=self.student_learning_rate,
            batch_size=self.student_batch_size,
            buffer_size=self.student_buffer_size * tasks,
            train_freq=self.student_train_freq,
            gradient_steps=self.student_gradient_steps,
            n_envs=tasks,
            n_steps=1,
            learning_starts=0,
        )


class Student(OffPolicy):
    """Each task is one environment, with its own column of the replay and an equal part of each batch."""

    config: StudentConfig

    def __init__(self, config: StudentConfig, setup: Setup, teachers: Sequence[DQN]) -> None:
        self.teachers = teachers
        super().__init__(config.of_student(len(teachers)), setup)

    def make_env(self) -> Any:
        return Abreast(self.setup, len(self.teachers))

    def select(self, gradient_steps: int) -> Tensor:
        """`[gradient step, task, batch]`."""
        tasks = len(self.teachers)
        stored = self.replay.select((gradient_steps, tasks, self.config.batch_size), self.batch_rng)
        return stored - stored % tasks + stored.new_tensor(range(tasks))[:, None]

    def observations(self, index: Tensor) -> Tensor:
        return self.replay.observations(self.replay.stored.obs[index])


class WithStudent(Taught):
    config: StudentConfig
    student_class: ClassVar[type[Student]]

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        plan = cls.plan_for(config, task, steps)
        lessons = plan.sources * min(plan.lesson, config.student_buffer_size)
        return super().memory(config, task, steps) + replay_bytes(task, lessons)

    def build_learners(self) -> Sequence[Algorithm]:
        self.student = self.student_class(self.config, self.lesson_setup(), self.teachers)
        return [self.student]
