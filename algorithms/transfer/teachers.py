"""The course of a method that learns from teachers: a DQN for each source task, and then what they teach."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from algorithms.parts.deep import DeepAlgorithm
from algorithms.parts.fitting import short_warm_up
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Algorithm, Setup
from harness.contracts.errors import InputError
from harness.contracts.profile import Profile
from harness.contracts.sequence import part_ends
from harness.contracts.task import Task, Trait

_SHORTEST_LESSON = 4  # steps on each source: enough to fit to some and hold one back


class Plan(NamedTuple):
    """How a budget is divided."""

    sources: int
    teacher: int  # steps of each
    lesson: int  # on each source, in which the teachers' knowledge is drawn out
    spare: int  # fewer than `sources`, which go to the first teacher
    held_out: int


class Taught(DeepAlgorithm):
    """Runs inner learners one after another. DQN's hyperparameters are those of every DQN among them.

    Teachers and their lessons share the turns of the source tasks. So a held-out task gets as many steps, at
    the same time, as under any other method.
    """

    config: DQNConfig
    needs: ClassVar[tuple[Trait, ...]] = (*DQN.needs, Trait.SEQUENCE)
    keeps_held_out: ClassVar[bool] = True  # Otherwise a held-out task has a teacher like the others.

    @classmethod
    def plan_for(cls, config: Any, task: Task, steps: int) -> Plan:
        sources = len(task.parts) - (cls.keeps_held_out and Trait.HELD_OUT_PART in task.offers())
        turns = part_ends(steps, len(task.parts))[sources - 1]
        each, spare = divmod(turns, sources)
        lesson = round(each * getattr(config, "lesson_share", 0))
        return Plan(sources, each - lesson, lesson, spare, steps - turns)

    @classmethod
    def adjust(cls, config: Any, task: Task, steps: int) -> dict[str, Any]:
        return super().adjust(config, task, steps) | short_warm_up(
            config, cls.plan_for(config, task, steps).teacher
        )

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        super().check(config, task, steps, profile)
        plan = cls.plan_for(config, task, steps)
        if plan.teacher < config.n_envs * config.n_steps:
            raise InputError(f"A budget of {steps} steps leaves each teacher only {plan.teacher}.")
        if hasattr(config, "lesson_share") and plan.lesson < _SHORTEST_LESSON:
            raise InputError(
                f"lesson_share={config.lesson_share} of {steps} steps leaves {plan.lesson} on each source "
                f"task to learn from its teacher, and at least {_SHORTEST_LESSON} are needed."
            )

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return DQN.count_updates(config, steps)

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        plan = cls.plan_for(config, task, steps)
        return plan.sources * DQN.memory(config, task, plan.teacher) + DQN.memory(config, task, plan.held_out)

    def build(self) -> None:
        self.plan = plan = self.plan_for(self.config, self.task, self.setup.budget.total)
        # With replays of one size, the teachers share one compiled graph.
        config = replace(self.config, buffer_size=min(self.config.buffer_size, plan.teacher))
        self.teachers = [
            DQN(config, self.setup.inner(f"teacher {number}", part, plan.teacher + plan.spare * (not number)))
            for number, part in enumerate(self.task.parts[: plan.sources])
        ]
        self.stages = [*self.teachers, *self.build_learners()]
        self.stages_done = 0

    @abstractmethod
    def build_learners(self) -> Sequence[Algorithm]:
        """Those that follow the teachers, in order."""

    def hand_over(self) -> None:
        """Prepare the held-out task's learner, once all others have finished."""

    def lesson_setup(self) -> Setup:
        return self.setup.inner("lessons", self.task, self.plan.lesson * self.plan.sources)

    def held_out_setup(self) -> Setup:
        return self.setup.inner("held out", self.task.parts[-1], self.plan.held_out)

    def advance(self) -> Mapping[str, float] | None:
        if self.stages_done == len(self.stages):
            return None
        learner = self.stages[self.stages_done]
        losses = learner.advance()
        if losses is None or not learner.setup.budget.left:
            self.stages_done += 1
            if self.plan.held_out and self.stages_done == len(self.stages) - 1:
                self.hand_over()
        return losses or {}
