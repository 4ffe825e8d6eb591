"""DIAYN (Eysenbach et al., 2019): SAC learns skills that a discriminator can tell apart by their states.

No network ever sees the task's reward. That only decides which skill is scored: the end of the budget is
spent on trials of the finished skills, and until then each skill's latest training episode stands in.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from algorithms.entropy.sac import SAC, SACConfig
from algorithms.hierarchy.conditioning import Conditioned
from algorithms.parts.actions import UnitActions, width
from algorithms.parts.compilation import Losses
from algorithms.parts.deep import DeepAlgorithm
from algorithms.parts.distributions import SquashedGaussian
from algorithms.parts.networks import MLP
from algorithms.parts.optimiser import Adam
from algorithms.parts.replay import Batch
from algorithms.parts.rounds import play_rounds
from harness.contracts.algorithm import Count, Fraction, NonNegative
from harness.contracts.policy import Carry, Policy
from harness.contracts.task import Task


@dataclass(frozen=True)
class DIAYNConfig(SACConfig):
    n_skills: Count = 50
    net_arch: tuple[Count, ...] = (300, 300)
    batch_size: Count = 128
    tau: Fraction = 0.01
    ent_coef: Literal["auto"] | NonNegative = 0.1
    discriminator_learning_rate: NonNegative = 3e-4
    trial_fraction: Fraction = 0.1  # of the budget, spent at its end on choosing a skill

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_skills < 2:
            raise ValueError("n_skills must be at least 2, or there is nothing to tell apart")
        if self.trial_fraction == 1:
            raise ValueError("trial_fraction must be below 1, or no step is left to learn from")
        if self.n_steps != 1:
            raise ValueError("n_steps must be 1, because the discriminator rewards one state at a time")
        if self.clip_rewards:
            raise ValueError("clip_rewards does not apply, because the task's rewards are not learned from")


class Skills(SAC):
    """Its observations end with the skill, one-hot."""

    config: DIAYNConfig

    def build(self) -> None:
        super().build()
        config = self.config
        self.state_size = width(self.task.observation_space) - config.n_skills
        self.discriminator = MLP(self.state_size, config.net_arch, config.n_skills)
        self.discriminator_optimiser = Adam(
            self.discriminator.parameters(), config.discriminator_learning_rate
        )

    def update(self, batch: Batch) -> Losses:
        """Algorithm 1. The reward is log q(z | s') - log p(z), by the discriminator as it is now."""
        state, skill = batch.next_obs[:, : self.state_size], batch.next_obs[:, self.state_size :]
        log_q = (self.discriminator(state).log_softmax(-1) * skill).sum(-1)
        reward = log_q.detach() + math.log(self.config.n_skills)
        losses = {"discriminator": self.discriminator_optimiser.minimise(-log_q.mean())}
        return losses | super().update(batch._replace(reward=reward))


class BestSkill(Policy):
    """Plays the likeliest actions of the skill with the highest of `returns`."""

    def __init__(self, actor: MLP, view: Conditioned, actions: UnitActions, returns: np.ndarray) -> None:
        self.actor, self.view, self.actions, self.returns = actor, view, actions, returns

    def act(self, obs: np.ndarray, carry: Carry) -> tuple[np.ndarray, Carry]:
        outputs = self.actor.infer(self.view.observe(obs, self.returns.argmax()))
        return self.actions.to_task(SquashedGaussian.mode(outputs)), carry


class DIAYN(DeepAlgorithm):
    config: DIAYNConfig
    needs = SAC.needs

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return SAC.count_updates(config, round(steps * (1 - config.trial_fraction)))

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        return SAC.memory(config, Conditioned(task, config.n_skills), steps)

    def build(self) -> None:
        config, total = self.config, self.setup.budget.total
        self.view = Conditioned(self.task, config.n_skills)
        self.sac = Skills(config, self.setup.inner("skills", self.view, total))
        self.env = self.setup.make_env(config.n_envs)
        self.learning_steps = total - round(total * config.trial_fraction)
        self.returns = np.full(config.n_skills, -np.inf)
        self.trials_begun, self.trials_ended = np.zeros(config.n_skills, int), np.zeros(config.n_skills, int)
        # For each environment's episode: its skill, whether it is a trial, and its return so far.
        self.skills, self.is_trial = np.zeros(config.n_envs, int), np.zeros(config.n_envs, bool)
        self.earned = np.zeros(config.n_envs)

    def policy(self) -> Policy:
        return BestSkill(self.sac.actor, self.view, self.sac.actions, self.returns)

    @property
    def is_learning(self) -> bool:
        return self.setup.budget.spent < self.learning_steps

    def begin_episode(self, row: int) -> None:
        """Skills are drawn uniformly. Trials go round them, the most promising first."""
        if self.is_learning:
            skill = self.exploration_rng.integers(self.config.n_skills)
        else:
            skill = np.lexsort((-self.returns, self.trials_begun))[0]
            self.trials_begun[skill] += 1
        self.skills[row], self.is_trial[row], self.earned[row] = skill, not self.is_learning, 0

    def end_episode(self, row: int) -> None:
        skill = self.skills[row]
        self.trials_ended[skill] += self.is_trial[row]
        if self.is_trial[row] and (count := self.trials_ended[skill]) > 1:
            self.returns[skill] += (self.earned[row] - self.returns[skill]) / count
        elif self.is_trial[row] or not self.trials_ended[skill]:
            self.returns[skill] = self.earned[row]

    def take_step(self) -> None:
        env, sac = self.env, self.sac
        for row in env.starting:
            self.begin_episode(row)
        seen = self.view.observe(env.obs, self.skills)
        action = sac.explore(seen)  # in the warm-up too, so that its states are the skills' own
        if self.is_trial.any():
            action[self.is_trial] = SquashedGaussian.mode(sac.actor.infer(seen[self.is_trial]))
        step = env.step(sac.actions.to_task(action))
        next_seen = self.view.observe(step.next_obs, self.skills)
        sac.replay.add(seen, action, step._replace(reward=np.zeros_like(step.reward), next_obs=next_seen))
        self.earned += step.reward
        for row in env.starting:
            self.end_episode(row)

    def advance(self) -> Mapping[str, float] | None:
        return play_rounds(self.play_round, self.config.train_freq, self.env, self.setup)

    def play_round(self, steps: int) -> Losses:
        for _ in range(steps):
            self.take_step()
        is_due = self.config.learning_starts < self.setup.budget.spent <= self.learning_steps
        return self.sac.train(self.config.updates_after(steps)) if is_due else {}
