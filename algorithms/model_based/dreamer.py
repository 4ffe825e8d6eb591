"""Dreamer (Hafner et al., 2020): an actor and a value function learned in a latent world model's imagination.

As in the paper, a state carries the reward and the discount of the step that led to it, and its value
includes that reward.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import torch
from annotated_types import Ge
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from algorithms.model_based.latent_actors import LatentActor, LatentPolicy, StraightThroughActor, TanhActor
from algorithms.model_based.observation_models import observation_model
from algorithms.model_based.rssm import RSSM
from algorithms.parts.actions import scheduled_epsilon, width, with_gaussian_noise
from algorithms.parts.compilation import Losses
from algorithms.parts.fitting import check_one_sequence, short_warm_up
from algorithms.parts.networks import MLP
from algorithms.parts.off_policy import OffPolicy, OffPolicyConfig
from algorithms.parts.optimiser import Adam
from algorithms.parts.returns import lambda_returns
from algorithms.parts.sequences import LONGEST_COMPILED, Arrivals, read_arrivals
from harness.contracts.algorithm import Count, Fraction, NonNegative, Positive, Steps
from harness.contracts.profile import Profile
from harness.contracts.task import Task, Trait
from harness.contracts.uniform import uniform_actions


@dataclass(frozen=True)
class DreamerConfig(OffPolicyConfig):
    learning_rate: Positive = 6e-4  # of the world model
    actor_learning_rate: Positive = 8e-5
    value_learning_rate: Positive = 8e-5
    max_grad_norm: Positive = 100.0
    batch_size: Count = 50  # sequences
    sequence_length: Annotated[int, Ge(2)] = 50
    learning_starts: Steps = 2500
    train_freq: Count = 5
    net_arch: tuple[Count, ...] = (400, 400, 400)
    cnn_depth: Count = 32
    deterministic_size: Count = 200
    stochastic_size: Count = 30
    kl_coef: NonNegative = 1.0
    free_nats: NonNegative = 3.0
    discount_coef: NonNegative = 10.0  # 0 for a task that never terminates: the discount is then gamma
    reward_scale: Positive = 1.0
    squash_rewards: bool = False  # by tanh, after scaling
    horizon: Annotated[int, Ge(2)] = 15
    return_lambda: Fraction = 0.95
    value_function: bool = True  # or the actor counts only the rewards within the horizon
    initial_std: Positive = 5.0  # of continuous actions, before their tanh
    noise_std: NonNegative = 0.3  # added to them while exploring
    exploration_initial_eps: Fraction = 0.4  # for discrete actions
    exploration_final_eps: Fraction = 0.1
    exploration_fraction: Fraction = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n_steps != 1:
            raise ValueError("n_steps must be 1; horizon and return_lambda set the length of the targets")

    @property
    def replay_window(self) -> int:
        return self.sequence_length

    @property
    def imagined_per_update(self) -> int:
        return self.batch_size * self.sequence_length * self.horizon


class WorldModel(nn.Module):
    def __init__(self, task: Task, config: DreamerConfig) -> None:
        super().__init__()
        self.config, hidden = config, config.net_arch
        sizes = config.deterministic_size, config.stochastic_size
        self.observations, embedding_size = observation_model(task, sum(sizes), hidden, config.cnn_depth)
        self.rssm = RSSM(width(task.action_space), embedding_size, *sizes)
        self.reward = MLP(sum(sizes), hidden, 1, "elu")
        self.discount_logit = MLP(sum(sizes), hidden, 1, "elu") if config.discount_coef else None

    def losses(self, batch: Arrivals) -> tuple[Tensor, Losses]:
        """The posterior states as rows, and the terms of the variational bound without their constants."""
        config, obs = self.config, self.observations.prepare(batch.obs.flatten(0, 1))
        embeddings = self.observations.encoder(obs).unflatten(0, batch.reward.shape)
        states, kl = self.rssm.filter(batch.action, embeddings, batch.starting)
        arrived, reward = ~batch.starting.flatten(), config.reward_scale * batch.reward.flatten()
        reward_error = self.reward(states)[:, 0] - (reward.tanh() if config.squash_rewards else reward)
        terms = {
            "reconstruction": 0.5 * (self.observations.decoder(states) - obs).square().sum() / len(obs),
            "reward": 0.5 * (arrived * reward_error.square()).mean(),
            "kl": config.kl_coef * kl.mean().clamp(min=config.free_nats),
        }
        if self.discount_logit is not None:
            logits, labels = self.discount_logit(states)[:, 0], config.gamma * ~batch.terminated.flatten()
            surprise = binary_cross_entropy_with_logits(logits, labels, reduction="none")
            terms["discount"] = config.discount_coef * (arrived * surprise).mean()
        return states, terms

    def discount(self, states: Tensor) -> Tensor:
        if self.discount_logit is None:
            return torch.full_like(states[:, :1], self.config.gamma)
        return self.discount_logit(states).sigmoid()


class Dreamer(OffPolicy):
    config: DreamerConfig
    needs = (Trait.INTERACTION, Trait.SINGLE_AGENT)
    steps_per_advance = 1  # At full size, one update takes seconds.

    @classmethod
    def adjust(cls, config: Any, task: Task, steps: int) -> dict[str, Any]:
        """Images keep `net_arch`."""
        return short_warm_up(config, steps)

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        check_one_sequence(config, steps)

    @classmethod
    def compiles(cls, config: Any, task: Task, steps: int, forced: bool) -> bool:
        is_short = config.sequence_length + config.horizon <= LONGEST_COMPILED
        return forced or (is_short and super().compiles(config, task, steps, False))

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        """An update's activations can outweigh the replay."""
        per_imagined = 32 * sum(config.net_arch) + 64 * config.deterministic_size
        per_image = 20_000 * config.cnn_depth * (Trait.PIXEL_OBSERVATIONS in task.offers())
        per_step = config.horizon * per_imagined + per_image
        return super().memory(config, task, steps) + config.batch_size * config.sequence_length * per_step

    def build(self) -> None:
        config, choices = self.config, width(self.task.action_space)
        self.is_discrete = Trait.DISCRETE_ACTIONS in self.task.offers()
        self.world = WorldModel(self.task, config)
        size = self.world.rssm.state_size
        self.actor: LatentActor = (
            StraightThroughActor(size, config.net_arch, choices)
            if self.is_discrete
            else TanhActor(size, config.net_arch, choices, config.initial_std)
        )
        self.value = MLP(size, config.net_arch, 1, "elu")
        self.world_optimiser = self._initialised(self.world, config.learning_rate)
        self.actor_optimiser = self._initialised(self.actor, config.actor_learning_rate)
        self.value_optimiser = self._initialised(self.value, config.value_learning_rate)
        self.agent = LatentPolicy(self.world.observations, self.world.rssm, self.actor, self.actions)
        self.carry = self.agent.blank(config.n_envs)

    def policy(self) -> LatentPolicy:
        return self.agent

    def act(self, obs: np.ndarray) -> np.ndarray:
        return self.explore(obs)  # in the warm-up too, so that the state follows the episode

    def explore(self, obs: np.ndarray) -> np.ndarray:
        config, budget, rng = self.config, self.setup.budget, self.exploration_rng
        for remembered in self.carry.values():
            remembered[self.env.starting] = 0
        noise = rng.standard_normal((len(obs), config.stochastic_size), np.float32)
        action, state = self.agent.step(obs, self.carry, noise, explore=True)
        if budget.spent < config.learning_starts:
            action = uniform_actions(self.actions.space, len(obs), rng)
        elif self.is_discrete:
            explores = rng.random(len(obs)) < scheduled_epsilon(config, budget.progress)
            action = np.where(explores, uniform_actions(self.actions.space, len(obs), rng), action)
        else:
            action = with_gaussian_noise(action, rng, config.noise_std)
        self.carry.update(self.agent.remember(state, action))
        return action

    def gather(self, index: Any) -> Arrivals:
        return read_arrivals(self.replay, index, self.config.sequence_length)

    def update(self, batch: Arrivals) -> Losses:
        self.world.observations.track(batch.obs.flatten(0, 1))
        states, terms = self.world.losses(batch._replace(action=self.actor.encode(batch.action)))
        self.world_optimiser.minimise(torch.stack(list(terms.values())).sum())
        losses = {name: term.detach() for name, term in terms.items()}
        return losses | self.learn_behaviour(states.detach(), ~batch.terminated.flatten())

    def after_update(self) -> None:
        self.setup.budget.imagined += self.config.imagined_per_update

    def learn_behaviour(self, starts: Tensor, alive: Tensor) -> Losses:
        states = self.imagine(starts)
        returns, discount = self.estimate(states)
        # Each term counts by the chance that its trajectory has lasted so long.
        weight = torch.cat([alive[None].float(), discount[:-2].detach()]).cumprod(0)
        losses = {"actor": self.actor_optimiser.minimise(-(weight * returns).mean())}
        if self.config.value_function:
            errors = self.value(states[:-1].detach().flatten(0, 1)).view_as(returns) - returns.detach()
            losses["value"] = self.value_optimiser.minimise(0.5 * (weight * errors.square()).mean())
        return losses

    def imagine(self, state: Tensor) -> Tensor:
        """The `[horizon, start]` states that follow. Gradients pass through actions and dynamics."""
        states = []
        for _ in range(self.config.horizon):
            state = self.world.rssm.imagine(state, self.actor.sample(state.detach()))
            states.append(state)
        return torch.stack(states)

    def estimate(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The paper's V_lambda, or its V_R, of all but the last states; and every state's discount."""
        config, rows, shape = self.config, states.flatten(0, 1), states.shape[:2]
        reward, discount = self.world.reward(rows).view(shape), self.world.discount(rows).view(shape)
        value, trace = (
            (self.value(rows).view(shape), config.return_lambda) if config.value_function else (reward, 1.0)
        )
        return lambda_returns(reward[:-1], discount[:-1], value[:-1], value[1:], trace), discount

    def _initialised(self, network: nn.Module, learning_rate: float) -> Adam:
        """Glorot's weights, as the authors': torch's smaller ones fade on the way through the model."""
        for name, parameter in network.named_parameters():
            if name.endswith("bias"):
                nn.init.zeros_(parameter)
            else:
                nn.init.xavier_uniform_(parameter)
        return Adam(network.parameters(), learning_rate, max_grad_norm=self.config.max_grad_norm)
