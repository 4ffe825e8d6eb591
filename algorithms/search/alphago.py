"""AlphaGo's training (Silver et al., 2016), in three stages that share the budget.

1. A policy network and a linear rollout policy learn to predict a teacher's moves.
2. A copy of the policy network improves by REINFORCE, against its own earlier versions.
3. A value network learns the outcomes of that copy's games, from one position of each.
"""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, cast

import torch
from torch import Tensor

from algorithms.parts.compilation import Losses
from algorithms.parts.deep import DeepAlgorithm, as_floats
from algorithms.parts.networks import pick
from algorithms.parts.optimiser import Adam, follow, frozen_copy
from algorithms.search.alpha_beta import AlphaBetaPlayer
from algorithms.search.alphago_search import PolicyValueSearch, RawPolicy, SearchConfig
from algorithms.search.board_examples import Examples, Labelled
from algorithms.search.board_games import Mover, Turn, legal_points, play_games
from algorithms.search.board_networks import BoardPolicy, BoardValue
from harness.contracts.algorithm import Count, Fraction, Positive
from harness.contracts.errors import InputError
from harness.contracts.games import BoardRules, Match, Player
from harness.contracts.profile import Profile
from harness.contracts.task import Task, Trait

_EPS = 1e-5  # A softmax ignores its last bias, and Adam would make steps of that gradient's rounding.
_SHORT_GAME = 5  # The value network has room for one position in this many moves.


@dataclass(frozen=True)
class AlphaGoConfig(SearchConfig):
    net_arch: tuple[Count, ...] = (32, 32, 32)  # filters
    batch_size: Count = 64
    learning_rate: Positive = 2e-3

    teacher_share: Fraction = 0.1  # of the budget
    teacher_depth: Count = 4  # of its alpha-beta search
    teacher_random_moves: Fraction = 0.15  # They vary its games, and are not imitated.
    n_epochs: Count = 10
    rollout_learning_rate: Positive = 2e-2

    self_play_share: Fraction = 0.3  # The rest of the budget makes the value network's data.
    n_games: Count = 128  # in a minibatch
    self_play_learning_rate: Positive = 3e-4
    pool_interval: Count = 10  # minibatches between two new opponents

    value_epochs: Count = 10

    def __post_init__(self) -> None:
        if self.teacher_share + self.self_play_share >= 1:
            raise ValueError("teacher_share and self_play_share leave no budget for the value network")


def _stage_ends(config: AlphaGoConfig, steps: int) -> tuple[int, int]:
    return int(steps * config.teacher_share), int(steps * (config.teacher_share + config.self_play_share))


def _log_likelihood(policy: BoardPolicy, batch: Labelled) -> Tensor:
    return pick(policy(batch.planes).log_softmax(-1), batch.point)


class AlphaGo(DeepAlgorithm):
    config: AlphaGoConfig
    needs = (Trait.GAME_RULES, Trait.BOARD)

    @classmethod
    def check(cls, config: Any, task: Task, steps: int, profile: Profile) -> None:
        longest = cast(BoardRules, task.rules()).longest_game
        taught, reinforced = _stage_ends(config, steps)
        for stage, moves in (("the teacher", taught), ("the value network", steps - reinforced)):
            if moves < longest:
                raise InputError(
                    f"A budget of {steps} leaves {moves} moves for {stage}, and a game may take {longest}."
                )

    @classmethod
    def count_updates(cls, config: Any, steps: int) -> int:
        return config.n_epochs * _stage_ends(config, steps)[0] // config.batch_size

    @classmethod
    def memory(cls, config: Any, task: Task, steps: int) -> int:
        rules, (taught, reinforced) = cast(BoardRules, task.rules()), _stage_ends(config, steps)
        return (taught + (steps - reinforced) // _SHORT_GAME) * rules.symmetries.shape[1] * rules.n_planes

    @property
    def rules(self) -> BoardRules:
        return cast(BoardRules, self.task.rules())

    def build(self) -> None:
        config, rules, setup = self.config, self.rules, self.setup
        self.supervised, self.rollouts = BoardPolicy(rules, config.net_arch), BoardPolicy(rules, ())
        self.reinforced, self.opponent = deepcopy(self.supervised), frozen_copy(self.supervised)
        self.value = BoardValue(rules, config.net_arch)
        self.supervised_optimiser = Adam(self.supervised.parameters(), config.learning_rate, _EPS)
        self.rollout_optimiser = Adam(self.rollouts.parameters(), config.rollout_learning_rate, _EPS)
        self.reinforced_optimiser = Adam(self.reinforced.parameters(), config.self_play_learning_rate, _EPS)
        self.value_optimiser = Adam(self.value.parameters(), config.learning_rate)
        self.pool: list[list[Tensor]] = []
        self.minibatches = 0
        self.teaching_ends, self.self_play_ends = _stage_ends(config, setup.budget.total)
        self.lessons = Examples(rules, self.teaching_ends, self.imitate, setup)
        self.own_moves = Examples(
            rules, config.n_games * ((rules.longest_game + 1) // 2), self.reinforce, setup
        )
        capacity = (setup.budget.total - self.self_play_ends) // _SHORT_GAME
        self.outcomes = Examples(rules, capacity, self.regress, setup)

    def policy(self) -> Player:
        """The priors are the supervised policy's, which the paper found to search better."""
        if not self.config.n_simulations:
            return RawPolicy(self.rules, self.reinforced)
        return PolicyValueSearch(self.rules, self.config, self.supervised, self.rollouts, self.value)

    def advance(self) -> Mapping[str, float] | None:
        config, budget = self.config, self.setup.budget
        if budget.spent < self.teaching_ends:
            self.watch_teacher()
            return {}
        if losses := self.lessons.fit(config.n_epochs, config.batch_size, self.batch_rng):
            follow(self.reinforced, self.supervised, 1.0)
            return as_floats(losses)
        if budget.spent < self.self_play_ends:
            self.play_earlier_self()
            self.setup.clock.enter("update")
            return as_floats(self.own_moves.use_once()) if self.own_moves.added else {}
        if budget.left:
            self.play_for_outcomes()
            return {}
        return as_floats(self.outcomes.fit(config.value_epochs, config.batch_size, self.batch_rng)) or None

    def imitate(self, batch: Labelled) -> Losses:
        return {
            "supervised": self.supervised_optimiser.minimise(-_log_likelihood(self.supervised, batch).mean()),
            "rollouts": self.rollout_optimiser.minimise(-_log_likelihood(self.rollouts, batch).mean()),
        }

    def reinforce(self, batch: Labelled) -> Losses:
        gain = (_log_likelihood(self.reinforced, batch) * batch.outcome).sum() / self.config.n_games
        return {"self-play": self.reinforced_optimiser.minimise(-gain)}

    def regress(self, batch: Labelled) -> Losses:
        return {
            "value": self.value_optimiser.minimise((self.value(batch.planes) - batch.outcome).square().mean())
        }

    def watch_teacher(self) -> None:
        self.setup.clock.enter("collect")
        rules, budget, rng = self.rules, self.setup.budget, self.exploration_rng
        teacher, match = AlphaBetaPlayer(rules, self.config.teacher_depth), Match(rules, budget, rng)
        while budget.spent < self.teaching_ends and not match.position.is_terminal():
            if rng.random() < self.config.teacher_random_moves:
                match.play(rng.choice(match.position.legal_actions()))
                continue
            move, searched = teacher.choose(match.position, rng)
            budget.imagined += searched
            planes = rules.planes(match.position)
            self.lessons.add(planes, int((legal_points(rules, planes) & (rules.moves == move)).argmax()))
            match.play(move)

    def play_earlier_self(self) -> None:
        """One minibatch against one opponent from the pool, half of it from each side."""
        if self.minibatches % self.config.pool_interval == 0:
            self.pool.append([weight.detach().clone() for weight in self.reinforced.parameters()])
        self.minibatches += 1
        drawn = self.pool[self.exploration_rng.integers(len(self.pool))]
        with torch.no_grad():
            for weight, stored in zip(self.opponent.parameters(), drawn, strict=True):
                weight.copy_(stored)

        def is_own(game: int, turn: int) -> bool:
            return (game + turn + self.minibatches) % 2 == 0

        games = self._play(
            self.self_play_ends, lambda *when: self.reinforced if is_own(*when) else self.opponent
        )
        for game, turns in enumerate(games):
            for turn, example in enumerate(turns):
                if is_own(game, turn):
                    self.own_moves.add(*example)

    def play_for_outcomes(self) -> None:
        """The supervised policy opens, one move is random, and the position after it is the example."""
        budget = self.setup.budget
        usual_length = max(budget.spent // max(budget.episodes_ended, 1), 1)
        random_turns = self.exploration_rng.integers(usual_length, size=self.config.n_games).tolist()

        def mover(game: int, turn: int) -> BoardPolicy | None:
            if turn == random_turns[game]:
                return None
            return self.supervised if turn < random_turns[game] else self.reinforced

        for turns, random_turn in zip(self._play(budget.total, mover), random_turns, strict=False):
            if random_turn + 1 < len(turns):
                self.outcomes.add(*turns[random_turn + 1])

    def _play(self, until: int, mover: Mover) -> list[list[Turn]]:
        """There are no more games than surely end by step `until`; if even one does not, it has no turns."""
        self.setup.clock.enter("collect")
        rules, budget, rng = self.rules, self.setup.budget, self.exploration_rng
        count = min(max((until - budget.spent) // rules.longest_game, 1), self.config.n_games)
        return play_games(rules, mover, count, budget, until, rng) or [[]]
