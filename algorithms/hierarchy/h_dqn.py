"""h-DQN (Kulkarni et al., 2016): one DQN chooses goals, and another is rewarded for reaching them.

The goals are the task's subgoals. Where it names none, every numbered state is one, as in Section 4.1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

from algorithms.hierarchy.conditioning import Conditioned, Spaces
from algorithms.parts.actions import epsilon_greedy, greedy, width
from algorithms.parts.compilation import Losses
from algorithms.parts.deep import DeepAlgorithm
from algorithms.parts.networks import Network
from algorithms.parts.off_policy import exploration_epsilon
from algorithms.parts.rounds import play_rounds
from algorithms.value.dqn import DQN, DQNConfig
from harness.contracts.algorithm import Count, Fraction, Positive
from harness.contracts.env import Step
from harness.contracts.policy import Carry, Policy, random_streams
from harness.contracts.task import Task, Trait

_NONE = -1


@dataclass(frozen=True)
class HDQNConfig(DQNConfig):
    learning_rate: Positive = 2.5e-4
    meta_learning_rate: Positive = 2.5e-4
    meta_buffer_size: Count = 50_000
    exploration_final_eps: Fraction = 0.1
    success_smoothing: Fraction = 0.01  # the weight of one attempt in a goal's success rate
    pretraining_fraction: Fraction = 0.0  # of the budget: the controller alone learns, on uniform goals


def goals_met(task: Task, obs: np.ndarray) -> np.ndarray:
    """The internal critic: `[batch, goal]`."""
    if Trait.SUBGOALS in task.sources():
        return task.subgoals_met(obs)
    return obs[:, None] == np.arange(width(task.observation_space))


def count_goals(task: Task) -> int:
    space = task.observation_space
    return goals_met(task, np.zeros((1, *(space.shape or ())), space.dtype)).shape[1]


class GoalByGoal(Policy):
    def __init__(self, task: Task, meta_q: Network, q: Network, epsilon: float) -> None:
        self.task, self.view = task, Conditioned(task, count_goals(task))
        self.meta_q, self.q, self.epsilon = meta_q, q, epsilon

    def start(self, seeds: Sequence[int]) -> Carry:
        return {"goal": np.full(len(seeds), _NONE), "rng": random_streams(seeds)}

    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        goal = carry["goal"]
        is_done = (goal == _NONE) | goals_met(self.task, obs)[np.arange(len(obs)), goal]
        goal = np.where(is_done, greedy(self.meta_q.infer(obs)), goal)
        rows = zip(self.q.infer(self.view.observe(obs, goal)), carry["rng"], strict=True)
        actions = [epsilon_greedy(row[None], rng, self.epsilon, self.task.action_space) for row, rng in rows]
        return np.concatenate(actions), carry | {"goal": goal}


class HDQN(DeepAlgorithm):
    config: HDQNConfig
    needs = (
        *DQN.needs,
        Trait.NUMBERED_STATES | Trait.VECTOR_OBSERVATIONS,
        Trait.NUMBERED_STATES | Trait.SUBGOALS,
    )

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return DQN.count_updates(config, steps)

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        controller = DQN.memory(config, Conditioned(task, count_goals(task)), steps)
        return controller + DQN.memory(config, task, min(steps, config.meta_buffer_size))

    def build(self) -> None:
        config, task, steps = self.config, self.task, self.setup.budget.total
        self.view = Conditioned(task, count_goals(task))
        goals = Discrete(self.view.count)
        # One portion lies inside the other, so that both learners' schedules count every step.
        upper = self.setup.inner("meta", Spaces(task, task.observation_space, goals), steps)
        lower = upper.inner("controller", self.view, steps)
        rate, size = config.meta_learning_rate, config.meta_buffer_size
        self.meta = DQN(replace(config, learning_rate=rate, buffer_size=size, n_envs=1, n_steps=1), upper)
        self.controller = DQN(config, lower)
        self.env = lower.make_env(config.n_envs, task)
        self.success_rates = np.zeros(self.view.count)
        # For each environment: its goal, where that was chosen, and the task's reward since.
        self.goals = np.full(config.n_envs, _NONE)
        self.origins, self.earned = self.env.obs.copy(), np.zeros(config.n_envs, np.float32)

    def policy(self) -> Policy:
        return GoalByGoal(self.task, self.meta.q, self.controller.q, self.config.evaluation_eps)

    @property
    def is_pretraining(self) -> bool:
        return self.setup.budget.progress < self.config.pretraining_fraction

    def epsilons(self) -> tuple[float, np.ndarray]:
        """The meta-controller's, and the controller's for each goal, which falls sooner with success."""
        config, epsilon = self.config, exploration_epsilon(self.config, self.setup.budget)
        by_goal = np.minimum(epsilon, np.maximum(1 - self.success_rates, config.exploration_final_eps))
        return 1.0 if self.is_pretraining else epsilon, by_goal

    def take_step(self) -> None:
        """The body of Algorithm 1."""
        obs, rng, (meta_epsilon, by_goal) = self.env.obs, self.exploration_rng, self.epsilons()
        if (idle := self.goals == _NONE).any():
            values = self.meta.q.infer(obs[idle])
            self.goals[idle] = epsilon_greedy(values, rng, meta_epsilon, self.meta.task.action_space)
            self.origins[idle], self.earned[idle] = obs[idle], 0
        seen = self.view.observe(obs, self.goals)
        epsilon: Any = by_goal[self.goals]
        action = epsilon_greedy(self.controller.q.infer(seen), rng, epsilon, self.task.action_space)
        reward, next_obs, terminated, truncated = self.env.step(action)

        reached = goals_met(self.task, next_obs)[np.arange(len(obs)), self.goals]
        over, next_seen = reached | terminated, self.view.observe(next_obs, self.goals)
        self.controller.replay.add(seen, action, Step(reached, next_seen, over, truncated & ~over))
        self.earned += np.sign(reward) if self.config.clip_rewards else reward
        for row in np.flatnonzero(over | truncated):
            goal, outcome = self.goals[row], (self.earned, next_obs, terminated, truncated)
            self.meta.replay.add(self.origins[row], goal, Step(*(column[row] for column in outcome)))
            self.success_rates[goal] += self.config.success_smoothing * (
                reached[row] - self.success_rates[goal]
            )
            self.goals[row] = _NONE

    def advance(self) -> Mapping[str, float] | None:
        return play_rounds(self.play_round, self.config.train_freq, self.env, self.setup)

    def play_round(self, steps: int) -> Losses:
        for _ in range(steps):
            self.take_step()
        losses: Losses = {}
        for name, level in (("controller", self.controller), ("meta-controller", self.meta)):
            level.after_collecting(steps * self.config.n_envs)
            is_held = level is self.meta and self.is_pretraining
            if level.may_train and not is_held:
                trained = level.train(self.config.updates_after(steps))
                losses |= {f"{name} {key}": loss for key, loss in trained.items()}
        return losses
