"""Games between policy networks, played side by side so that each network sees a batch of boards."""

from collections.abc import Callable

import numpy as np

from algorithms.parts.actions import sample_softmax
from algorithms.search.board_networks import BoardPolicy
from harness.contracts.budget import Budget
from harness.contracts.games import BoardRules, Match

Mover = Callable[[int, int], BoardPolicy | None]  # The policy to sample in a game's turn. None is uniform.
Turn = tuple[np.ndarray, int, float]  # the planes, the point that was played, and its player's outcome


def legal_points(rules: BoardRules, planes: np.ndarray) -> np.ndarray:
    """A pass is always legal."""
    legal = np.ones((*planes.shape[:-2], len(rules.moves)), bool)
    legal[..., : planes.shape[-2]] = planes[..., 0]
    return legal


def play_games(
    rules: BoardRules, mover: Mover, count: int, budget: Budget, until: int, rng: np.random.Generator
) -> list[list[Turn]] | None:
    """The turns of `count` games, unless some are unfinished when the budget reaches `until`."""
    matches = [Match(rules, budget, rng) for _ in range(count)]
    records: list[list[tuple[np.ndarray, int]]] = [[] for _ in matches]
    playing = list(range(count))
    while playing:
        if budget.spent >= until:
            return None
        groups: dict[BoardPolicy | None, list[int]] = {}
        for game in playing:
            groups.setdefault(mover(game, len(records[game])), []).append(game)
        for policy, games in groups.items():
            planes = np.array([rules.planes(matches[game].position) for game in games])
            logits = policy.infer(planes) if policy else np.where(legal_points(rules, planes), 0, -np.inf)
            for game, seen, point in zip(games, planes, sample_softmax(logits, rng), strict=True):
                records[game].append((seen, point))
                matches[game].play(int(rules.moves[point]))
        playing = [game for game in playing if not matches[game].position.is_terminal()]
    results = (match.position.returns() for match in matches)
    return [
        [(planes, point, returns[turn % 2]) for turn, (planes, point) in enumerate(record)]
        for record, returns in zip(records, results, strict=True)
    ]
