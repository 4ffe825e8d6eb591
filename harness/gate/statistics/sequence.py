"""The tests: one on all runs, or look by look with any alarm confirmed on fresh seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from harness.gate.statistics.look import Charge, Look
from harness.gate.statistics.rules import FALSE_PASSES, Rules
from harness.gate.statistics.sample import Sample

FIRST_LOOK = 5
USUAL_SEEDS = 12  # Most gates end by then.
_LOOKS = (FIRST_LOOK, 8, 12, 16, 24, 32, 48)
# One level for every look, as in Pocock's design, and one for a single test. They keep false passes
# within their limit in the worst case too, where each run wins or loses outright and bounds move in steps.
_PASS_LEVEL, _SINGLE_PASS_LEVEL = FALSE_PASSES / 5, FALSE_PASSES / 2
_FIRST_CONFIRMATION = 0.4  # of the false alarms; each further look takes as much of what is left
_CONFIRMING_RUNS = 192  # a side, over all tasks
_FOR_THE_ALARM = 0.8  # of a confirmation's error; the rest lets it find another charge

Verdict = Literal["identical", "pass", "regression", "inconclusive"]


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    look: Look  # at all runs used
    level: float  # of the confidence bounds
    charges: list[Charge] = field(default_factory=list)  # shown if a regression, otherwise suspect
    fresh_seeds: int = 0


class Seeds(Protocol):
    """Where runs come from."""

    def planned(self, count: int) -> list[Sample]:
        """The runs of the first `count` seeds."""

    def fresh(self, after: int, count: int) -> list[Sample]:
        """Runs of seeds that played no part in an alarm raised by the first `after`."""

    def budget(self, tasks: int) -> int:
        """The most seeds to plan, when this many tasks count."""

    def fresh_budget(self, after: int, tasks: int) -> int: ...


@dataclass(frozen=True)
class FinishedSeeds:
    samples: Sequence[Sample]

    def planned(self, count: int) -> list[Sample]:
        return [sample.part(0, count) for sample in self.samples]

    def fresh(self, after: int, count: int) -> list[Sample]:
        return [sample.part(after, after + count) for sample in self.samples]

    def budget(self, tasks: int) -> int:
        return max(max(len(sample.baseline), len(sample.candidate)) for sample in self.samples)

    def fresh_budget(self, after: int, tasks: int) -> int:
        return max(0, min(min(len(s.baseline), len(s.candidate)) for s in self.samples) - after)


def usual_budget(tasks: int) -> int:
    """Few tasks need many seeds."""
    return 48 if tasks <= 2 else 32 if tasks < 10 else 24


def confirmation_budget(tasks: int) -> int:
    """A small drop needs many runs. They are spent only while an alarm stands, so they cost little."""
    return max(usual_budget(tasks), _CONFIRMING_RUNS // max(1, tasks))


def _fewest_for_a_pass(tasks: int) -> int:
    """Twelve seeds miss a fault of one seed in five 7% of the time, even if it strikes all tasks at once.

    With many tasks that would cost too much, and the gate relies on their runs being independent.
    """
    return 12 if tasks < 10 else FIRST_LOOK


def next_look(seeds: int, budget: int) -> int:
    return min(budget, next((look for look in _LOOKS if look > seeds), 2 * seeds))


def decide_once(samples: Sequence[Sample], rules: Rules, algorithms: int = 1) -> Outcome:
    look = Look(samples, rules)
    if shown := look.shown(1 / algorithms):
        return Outcome("regression", look, _SINGLE_PASS_LEVEL, shown)
    return _settle(look, _SINGLE_PASS_LEVEL, is_last=True)


def decide_in_looks(seeds: Seeds, rules: Rules, algorithms: int = 1) -> Outcome:
    count = next_look(0, seeds.budget(1))
    while True:
        samples = seeds.planned(count)
        look = Look(samples, rules)
        tasks = len(look.tasks)
        # Without a task that counts, more seeds would hardly help.
        budget = seeds.budget(tasks) if tasks else min(seeds.budget(tasks), _LOOKS[2])
        is_last = count >= budget
        if is_last and count <= FIRST_LOOK and not seeds.fresh_budget(count, tasks):
            return decide_once(samples, rules, algorithms)
        if alarms := look.shown(1 / algorithms):
            return _confirm(seeds, count, look, alarms, algorithms)
        outcome = _settle(look, _PASS_LEVEL, is_last)
        if is_last or (outcome.verdict == "pass" and count >= _fewest_for_a_pass(tasks)):
            return outcome
        count = next_look(count, budget)


def _confirm(seeds: Seeds, after: int, alarmed: Look, alarms: list[Charge], algorithms: int) -> Outcome:
    """The fresh runs alone must show the regression, so no luck in a stored baseline can cause one."""
    rules, counting = alarmed.rules, {task.task for task in alarmed.tasks}
    total = sum(alarmed.shares.values())
    shares = {charge: (1 - _FOR_THE_ALARM) * share for charge, share in alarmed.shares.items()}
    for charge in alarms:
        shares[charge] += _FOR_THE_ALARM * total / len(alarms)
    budget, earlier = seeds.fresh_budget(after, len(counting)), seeds.planned(after)
    count, unspent = 0, 1 / algorithms
    outcome = Outcome("inconclusive", alarmed, _PASS_LEVEL, alarms)
    while count < budget:
        count = next_look(count, budget)
        spent = unspent * (1 if count == budget else _FIRST_CONFIRMATION)
        unspent -= spent
        fresh = seeds.fresh(after, count)
        look = Look([old.joined(new) for old, new in zip(earlier, fresh, strict=True)], rules, counting)
        if shown := Look(fresh, rules, counting).shown(spent, shares):
            return Outcome("regression", look, _PASS_LEVEL, shown, count)
        if alarms := look.shown(1 / algorithms):
            outcome = Outcome("inconclusive", look, _PASS_LEVEL, alarms, count)
        elif (outcome := _settle(look, _PASS_LEVEL, count == budget, count)).verdict == "pass":
            return outcome
    if budget < after:  # A finished table had too few runs left to confirm on.
        look = Look(seeds.planned(seeds.budget(len(counting))), rules)
        if shown := look.shown(0.5 / algorithms):
            return Outcome("regression", look, _PASS_LEVEL, shown, count)
    return outcome


def _settle(look: Look, level: float, is_last: bool, fresh_seeds: int = 0) -> Outcome:
    """With nothing shown worse."""
    if not look.tasks:
        return Outcome("inconclusive", look, level, [], fresh_seeds)
    suspects = look.suspects(level, is_last)
    passes = not suspects and look.least_improvement(level) > look.rules.margin
    return Outcome("pass" if passes else "inconclusive", look, level, suspects, fresh_seeds)
