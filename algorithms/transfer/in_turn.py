"""The loop of methods that give each part of a sequence a learner of its own, and pass something on."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from algorithms.parts.deep import DeepAlgorithm
from algorithms.transfer.per_part import PerPart
from harness.contracts.algorithm import Setup
from harness.contracts.errors import InputError
from harness.contracts.policy import Policy
from harness.contracts.profile import Profile
from harness.contracts.sequence import part_ends
from harness.contracts.task import Task


class InTurn(DeepAlgorithm):
    """The learners share this one's config, and each one's schedules run over its own part."""

    config: Any
    learner_class: ClassVar[type[DeepAlgorithm]]

    @classmethod
    def adjust(cls, config: Any, task: Task, steps: int) -> dict[str, Any]:
        return cls.learner_class.adjust(config, task, min(_turns(config, task, steps)))

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        try:
            cls.learner_class.check(config, task, min(_turns(config, task, steps)), profile)
        except InputError as error:
            raise InputError(
                f"The {len(task.parts)} parts of {task.name} share {steps} steps. {error}"
            ) from error

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return cls.learner_class.count_updates(config, steps)

    @classmethod
    def compiles(cls, config: Any, task: Task, steps: int, forced: bool) -> bool:
        return cls.learner_class.compiles(config, task, steps, forced)

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        return sum(cls.learner_class.memory(config, task, turn) for turn in _turns(config, task, steps))

    def build(self) -> None:
        self.learners: list[Any] = []
        self.reached = np.zeros((), int)  # the part that is being learned
        for number, steps in enumerate(_turns(self.config, self.task, self.setup.budget.total)):
            setup = self.setup.inner(f"part {number}", self.part(number), steps)
            self.learners.append(self.make_learner(setup))

    def part(self, number: int) -> Task:
        return self.task.parts[number]

    @abstractmethod
    def make_learner(self, setup: Setup) -> DeepAlgorithm:
        """The next part's. `learners` holds those of the earlier parts."""

    def hand_over(self, finished: Any, following: Any) -> None:
        """Called between two parts."""

    def advance(self) -> Mapping[str, float] | None:
        while (losses := self.learners[self.reached].advance()) is None:
            if self.reached == len(self.learners) - 1:
                return None
            self.setup.clock.enter("update")
            self.hand_over(self.learners[self.reached], self.learners[self.reached + 1])
            self.reached += 1
        return losses

    def policy(self) -> Policy:
        return PerPart([learner.policy() for learner in self.learners], self.reached)


def _turns(config: Any, task: Task, steps: int) -> list[int]:
    return np.diff([0, *part_ends(steps, len(task.parts), config.n_envs)]).tolist()
