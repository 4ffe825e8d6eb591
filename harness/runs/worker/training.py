"""The training driver. Every run's identity covers this file and what it imports."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from harness.contracts.algorithm import Algorithm, Config, Setup
from harness.contracts.budget import Budget
from harness.contracts.gauge import Gauge
from harness.contracts.policy import Policy
from harness.contracts.profile import Profile
from harness.contracts.seeds import Seeds
from harness.contracts.sequence import part_ends
from harness.contracts.state import gather
from harness.contracts.task import Evaluation, Simulator, Task
from harness.contracts.uniform import UniformPolicy
from harness.runs.worker import global_streams, snapshot

if TYPE_CHECKING:
    from harness.runs.record import Identity

_EPISODES_AT_ONCE = 20
_MOST_IDLE_PIECES = 1_000_000
_SLACK = 1024  # steps that many environments together may leave unspent
NOT_TRAINING = ("setup", "compile", "evaluate", "checkpoint")


class Training:
    """One run. If the algorithm fails, `curve` and `setup` still say how far it got."""

    algorithm: Algorithm

    def __init__(self, identity: "Identity", seed: int, task: Task) -> None:
        self.plan = identity.evaluation
        budget, seeds, profile = Budget(identity.budget), Seeds(seed, task.name), Profile(**identity.profile)
        self.setup = Setup(task, budget, seeds, profile, identity.compiled, interlude=self._take_stock)
        self.curve: list[dict[str, Any]] = []
        self.returns: list[float] = []
        self.resumed_at: list[int] = []
        self._losses: dict[str, float] = {}
        self._part_ends = part_ends(budget.total, len(task.parts))[:-1]
        self._gauge: Gauge | None = None
        self._on_progress: Callable[[float, list[dict[str, Any]]], None] = lambda fraction, curve: None

    def build(
        self, algorithm_class: type[Algorithm], config: Config, gauge: type[Gauge] | None = None
    ) -> Algorithm:
        global_seed, space_seed = self.setup.seeds.integers("globals", 2)
        global_streams.seed(global_seed)
        self.setup.task.action_space.seed(space_seed)
        self.algorithm = algorithm_class(config, self.setup)
        if gauge:
            with global_streams.set_aside(global_seed):
                self._gauge = gauge(self.algorithm)
        return self.algorithm

    def run(
        self,
        on_progress: Callable[[float, list[dict[str, Any]]], None] = lambda fraction, curve: None,
        between_pieces: Callable[["Training"], None] = lambda training: None,
    ) -> None:
        self._on_progress, clock, budget = on_progress, self.setup.clock, self.setup.budget
        idle_pieces, spent = 0, budget.spent
        clock.enter("update")
        while (losses := self.algorithm.advance()) is not None:
            idle_pieces, spent = idle_pieces + 1 if budget.spent == spent else 0, budget.spent
            if idle_pieces > _MOST_IDLE_PIECES:
                raise RuntimeError("advance() takes no more steps, and never returns None")
            self._take_stock(losses)
            clock.enter("checkpoint")
            between_pieces(self)
            clock.enter("update")
        if (
            budget.spent
            and budget.left > max(_SLACK, budget.total // 10)
            and not self.algorithm.may_stop_early
        ):
            raise RuntimeError(f"advance() returned None after {budget.spent} of {budget.total} steps")
        if self.curve and self.curve[-1]["steps"] == budget.spent:
            self.curve.pop()
        self.returns = self._add_point("final", self.plan.episodes).returns

    def evaluate(
        self, policy: Policy, purpose: str, episodes: int, simulators: Sequence[Simulator] = ()
    ) -> Evaluation:
        task, seeds = self.setup.task, self.setup.seeds.integers(f"{purpose} evaluation", episodes)
        with global_streams.set_aside(seeds[0]):
            # New ones each time, in case a simulator remembers earlier episodes.
            simulators = simulators or [task.simulator() for _ in seeds[:_EPISODES_AT_ONCE]]
            return task.evaluate(policy, seeds, simulators)

    def uniform_score(self) -> float:
        policy = UniformPolicy(self.setup.task.action_space)
        return float(np.mean(self.evaluate(policy, "final", self.plan.episodes).returns))

    def digest(self) -> str:
        """Of the learned state and the final returns. Names do not count, so renaming keeps it."""
        parts = {_array_hash(array) for array in gather(self.algorithm).values()}
        return _hash(*sorted(parts), _array_hash(np.array(self.returns)))

    def take_apart(self) -> tuple[snapshot.Tree, list[np.ndarray]]:
        """Everything that the rest of the run depends on."""
        return snapshot.take_apart(self._whole_state())

    def pour_back(self, tree: snapshot.Tree, arrays: list[np.ndarray]) -> None:
        state = self._whole_state()
        snapshot.pour_back(state, tree, arrays)
        global_streams.put_back(state["globals"])
        self.resumed_at.append(self.setup.budget.spent)

    def _whole_state(self) -> dict[str, Any]:
        setup = self.setup
        # The algorithm comes first: building its environments counts on the budget, which then undoes that.
        return {
            "algorithm": self.algorithm,
            "gauge": self._gauge,
            "meters": (vars(setup.budget), setup.clock.seconds),
            "so far": (self.curve, self._losses, self.resumed_at),
            "action space": setup.task.action_space.np_random,
            "globals": global_streams.read(),
        }

    def _take_stock(self, losses: Mapping[str, float]) -> None:
        budget, intervals = self.setup.budget, self.plan.curve_points + 1
        self._losses.update((name, float(loss)) for name, loss in losses.items())
        _require_finite("loss", {name: math.isfinite(loss) for name, loss in losses.items()})
        if self._gauge:
            self._gauge.watch(losses)
        reached = self.curve[-1]["steps"] * intervals // budget.total if self.curve else 0
        if reached < budget.spent * intervals // budget.total < intervals or self._has_a_part_ended():
            self._add_point("curve", self.plan.curve_episodes)
        self._on_progress(budget.progress, self.curve)

    def _has_a_part_ended(self) -> bool:
        since, spent = self.curve[-1]["steps"] if self.curve else 0, self.setup.budget.spent
        return any(since < end <= spent for end in self._part_ends)

    def _add_point(self, purpose: str, episodes: int) -> Evaluation:
        budget, clock = self.setup.budget, self.setup.clock
        clock.enter("evaluate")
        state = gather(self.algorithm)
        floats = {path: array for path, array in state.items() if array.dtype.kind == "f"}
        _require_finite("learned state", {path: not np.isnan(array).any() for path, array in floats.items()})
        evaluation = self.evaluate(self.algorithm.policy(), purpose, episodes)
        _require_finite("evaluation", {"return": bool(np.isfinite(evaluation.returns).all())})
        self.curve.append(
            {
                "steps": budget.spent,
                "score": float(np.mean(evaluation.returns)),
                "seconds": sum(spent for phase, spent in clock.seconds.items() if phase not in NOT_TRAINING),
                "details": dict(evaluation.details) | self._read_gauge(),
                "losses": dict(self._losses),
                "checksums": {"actions": f"{budget.action_checksum:08x}"} | _checksums(state),
            }
        )
        clock.enter("update")
        return evaluation

    def _read_gauge(self) -> dict[str, float]:
        if not self._gauge:
            return {}
        with global_streams.set_aside(self._gauge.seeds.integers("globals", 1)[0]):
            readings = {name: float(value) for name, value in self._gauge.read().items()}
        _require_finite("reading", {name: math.isfinite(value) for name, value in readings.items()})
        return readings


def _require_finite(kind: str, is_finite: Mapping[str, bool]) -> None:
    for name, finite in is_finite.items():
        if not finite:
            raise FloatingPointError(f"The {kind} '{name}' is not finite")


def _hash(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def _array_hash(array: np.ndarray) -> str:
    content = repr(array.tolist()).encode() if array.dtype.hasobject else array.tobytes()
    return _hash(str(array.dtype), str(array.shape), hashlib.sha256(content).hexdigest())


def _checksums(state: Mapping[str, np.ndarray]) -> dict[str, str]:
    by_attribute = defaultdict(list)
    for path, array in state.items():
        by_attribute[path.partition(".")[0]].append(_array_hash(array))
    return {name: _hash(*sorted(parts))[:8] for name, parts in by_attribute.items()}
