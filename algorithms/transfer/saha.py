"""SAHA (Nguyen et al., 2017, Fig. 9): one controller that communicates, retains and learns asynchronously.

The survey draws it and runs nothing. Here the controller is CommNet, with its encoder, channel and decoder.
The task specification is the part's number, as a further input. A3C's workers train it, under EWC's penalty.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor

from algorithms.multi_agent.commnet import CommNet, CommNetConfig
from algorithms.parts.actions import sample_softmax
from algorithms.parts.collector import Collector
from algorithms.parts.compilation import Losses
from algorithms.parts.consolidation import Consolidation
from algorithms.parts.optimiser import RMSprop
from algorithms.parts.replay import Replay, replay_for
from algorithms.parts.stale_workers import StaleWorkers
from algorithms.transfer.in_turn import InTurn
from algorithms.transfer.per_part import PerPart
from algorithms.transfer.specification import Specified, Told
from harness.contracts.algorithm import Count, NonNegative, Positive, Setup
from harness.contracts.policy import Policy
from harness.contracts.task import Task, Trait


@dataclass(frozen=True)
class SAHAConfig(CommNetConfig):
    n_workers: Count = 4  # each with `n_envs` environments
    n_envs: Count = 16
    n_steps: Count = 5
    learning_rate: Positive = 7e-4
    rms_prop_eps: Positive = 1e-5
    vf_coef: NonNegative = 0.5
    ent_coef: NonNegative = 0.01
    ewc_lambda: NonNegative = 10.0
    fisher_samples: Count = 1000  # the latest steps of a part


class Controller(CommNet):
    """Learns one part. Those of later parts take over the first one's network, workers and springs."""

    config: SAHAConfig
    consolidation: Consolidation
    workers: StaleWorkers

    def __init__(self, config: SAHAConfig, setup: Setup, first: "Controller | None") -> None:
        self.first = first
        super().__init__(config, setup)

    def build(self) -> None:
        super().build()
        if first := self.first:
            self.network, self.optimiser = first.network, first.optimiser
            self.consolidation, self.workers = first.consolidation, first.workers
            return
        config, weights = self.config, list(self.network.parameters())
        self.optimiser = RMSprop(weights, config.learning_rate, config.rms_prop_eps, config.max_grad_norm)
        self.consolidation = Consolidation(weights, config.ewc_lambda)
        self.workers = StaleWorkers(self.optimiser, config.n_workers, self.setup.seeds.generator("workers"))

    def make_replay(self) -> Replay:
        config = self.config
        rows = max(config.n_steps, -(-config.fisher_samples // config.n_envs))
        return replay_for(self.task, rows, config.n_envs)

    def advance(self) -> Mapping[str, float] | None:
        return self.workers.play_round(super().advance) if self.collector.env.steps_left else None

    def loss(self, batch: Any) -> tuple[Tensor, Losses]:
        total, parts = super().loss(batch)
        return total + self.consolidation.penalty() if self.config.ewc_lambda else total, parts

    def log_likelihoods(self) -> Iterator[Tensor]:
        """Of joint actions that are drawn from the present policy, on the latest observations."""
        index = self.replay.latest(self.replay.length).flatten()[-self.config.fisher_samples :]
        observations = self.replay.stored.obs[index]
        actions = sample_softmax(self.network.infer(observations.cpu().numpy()), self.batch_rng)
        device = self.setup.profile.device
        for obs, action in zip(observations.to(device), torch.from_numpy(actions).to(device), strict=True):
            yield self.distribution.log_prob(self.network(obs)[0], action).sum()

    @property
    def collector(self) -> Collector:
        return self._collectors[self.workers.current]

    @cached_property
    def _collectors(self) -> list[Collector]:
        envs = [self.setup.make_env(self.config.n_envs) for _ in range(self.config.n_workers)]
        return [Collector(env, self.replay, self.actions.to_task, False) for env in envs]


class SAHA(InTurn):
    config: SAHAConfig
    learner_class = Controller
    needs: ClassVar[tuple[Trait, ...]] = (Trait.SEQUENCE, *CommNet.needs)

    def part(self, number: int) -> Task:
        return Specified(self.task.parts[number], np.eye(len(self.task.parts), dtype=np.float32)[number])

    def make_learner(self, setup: Setup) -> Controller:
        return Controller(self.config, setup, self.learners[0] if self.learners else None)

    def hand_over(self, finished: Controller, following: Controller) -> None:
        if self.config.ewc_lambda:
            finished.consolidation.anchor(finished.consolidation.fisher(finished.log_likelihoods()))

    def policy(self) -> Policy:
        return PerPart([Told(each.policy(), each.task.specify) for each in self.learners], self.reached)
