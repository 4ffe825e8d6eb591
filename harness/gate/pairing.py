"""Which runs of the baseline and the candidate face each other, and which the change cannot reach."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from harness.contracts.errors import InputError
from harness.gate.comparability import changed_conditions, missing_tasks
from harness.gate.presets import preset_steps, shortened
from harness.gate.sides.side import Planned, Side
from harness.gate.statistics.sequence import USUAL_SEEDS
from harness.runs.asking.selection import Selection

T = TypeVar("T")
Sides = tuple[Side, Side]
Requests = dict[str, dict[str, Any]]  # by task; each holds what `Side.plan` made of it


@dataclass(eq=False)
class Pair:
    task: str  # with its suite, where the name alone is ambiguous
    plans: tuple[Planned, Planned]
    preset: int | None = None
    low: float | None = None  # the score of `random`, where no reference gives it

    @property
    def is_unchanged(self) -> bool:
        return self.plans[0].identity == self.plans[1].identity


@dataclass
class Match:
    """One algorithm on both sides."""

    algorithm: str
    pairs: list[Pair] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)  # to a pass
    faults: list[str] = field(default_factory=list)  # regressions that need no test

    @property
    def changed(self) -> list[Pair]:
        return [pair for pair in self.pairs if not pair.is_unchanged]


def on_both(sides: Sides, work: Callable[[int], T]) -> tuple[T, T]:
    """At the same time, for 0, the baseline, and 1, the candidate."""
    with ThreadPoolExecutor(1) as thread:
        baseline = thread.submit(work, 0)
        try:
            candidate = work(1)
        except BaseException:
            sides[0].stop()
            raise
        return baseline.result(), candidate


def match_sides(
    sides: Sides, selections: Sequence[Selection], root: Path | None
) -> tuple[list[Match], list[str]]:
    """The matches, and the algorithms that only the candidate lists. Without a `root`, specs are compared."""
    name_of_both = None if root else " to ".join(selection.algorithms[0] for selection in selections)
    refusals = []

    def plan(side: int) -> dict[str, Requests]:
        try:
            return _plan(sides[side], selections[side], root, name_of_both)
        except InputError as error:
            if side or not root:
                raise
            refusals.append(f"The baseline cannot run this selection: {error}")
            return {}

    before, after = on_both(sides, plan)
    new = [name for name in after if name not in before]
    for name in after:
        errors = [_error(side.get(name, {})) for side in (before, after)]
        # What neither side can run is a mistake in the command, not in the change.
        if (errors[1] and (errors[0] or name in new or not root)) or (errors[0] and not root):
            raise InputError(errors[1] or errors[0])
    if not before:
        return [Match(name, obstacles=refusals or [f"The baseline has no {name}."]) for name in new], []
    return [_match(name, before[name], after.get(name, {}), selections[0]) for name in before], new


def shorten(sides: Sides, matches: Sequence[Match], even_unchanged: bool = False) -> None:
    """Replace full runs by their presets."""
    due = [
        (pair, pair.preset)
        for match in matches
        for pair in (match.pairs if even_unchanged else match.changed)
        if pair.preset and pair.preset < pair.plans[0].identity["budget"]
    ]

    def plan(side: int) -> list[Planned | str | None]:
        own = [(pair.plans[side], steps) for pair, steps in due]
        longer = sides[side].plan([(full.request, {"steps": USUAL_SEEDS * steps}) for full, steps in own])
        runs = zip(own, longer, strict=True)
        return sides[side].plan(
            [(full.request, shortened(full, steps, long)) for (full, steps), long in runs]
        )

    for (pair, _), before, after in zip(due, *on_both(sides, plan), strict=True):
        if not (isinstance(before, Planned) and isinstance(after, Planned)):
            continue
        # A preset that would hide a changed setting is not used.
        if _changed_settings(pair.plans) <= _changed_settings((before, after)):
            pair.plans = before, after


def _plan(side: Side, selection: Selection, root: Path | None, name: str | None) -> dict[str, Requests]:
    """By algorithm, or all under `name`."""
    flags = selection.model_dump(exclude_none=True)
    listed = side.ask("select", flags=flags, home=str(Path.cwd()), root=root and str(root))
    places = Counter((request["algorithm"], request["task"]) for request in listed)
    found: dict[str, Requests] = {}
    for request, planned in zip(listed, side.plan([(i, {}) for i in range(len(listed))]), strict=True):
        algorithm, task = request["algorithm"], request["task"]
        label = f"{task} ({request['suite']})" if places[algorithm, task] > 1 else task
        if planned:
            found.setdefault(name or algorithm, {})[label] = request | {"planned": planned}
    return found


def _changed_settings(plans: tuple[Planned, Planned]) -> set[str]:
    before, after = (planned.identity["config"] for planned in plans)
    return {name for name in before.keys() & after.keys() if before[name] != after[name]}


def _error(requests: Requests) -> str | None:
    return next((each["planned"] for each in requests.values() if isinstance(each["planned"], str)), None)


def _match(name: str, old: Requests, new: Requests, selection: Selection) -> Match:
    if error := _error(old):
        return Match(name, obstacles=[f"The baseline cannot run it: {error}"])
    if error := _error(new):
        return Match(name, faults=[f"It no longer runs: {error}"])
    match = Match(name, obstacles=missing_tasks(old, new))
    for task in (task for task in old if task in new):
        plans = old[task]["planned"], new[task]["planned"]
        if change := changed_conditions(task, *map(_conditions, plans)):
            match.obstacles.append(change)
        else:
            steps = preset_steps(selection, *(old[task][key] for key in ("algorithm", "suite", "task")))
            match.pairs.append(Pair(task, plans, steps))
    return match


def _conditions(planned: Planned) -> dict[str, Any]:
    identity = planned.identity
    return {
        "budget": identity["budget"],
        "protocol": identity["protocol"],
        "task's content": identity["task_facts"],
        "number of evaluation episodes": identity["evaluation"]["episodes"],
    }
