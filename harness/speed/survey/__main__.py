"""Times every algorithm through `drlbench run`, on a small and a large task.

The runs are stored, so a second survey trains only those whose code has changed.
"""

import argparse
import json
import subprocess
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from harness.contracts.errors import InputError
from harness.runs.asking.registry import all_algorithms
from harness.runs.asking.selection import Selection
from harness.runs.asking.suites import home_suite
from harness.runs.executors.pool import Pool
from harness.runs.files import read_yaml
from harness.runs.planning import Planner
from harness.runs.record import Record
from harness.runs.runner import recall
from harness.runs.spec import RunSpec
from harness.runs.store import RunStore
from harness.runs.worker.loading import algorithm_class
from harness.runs.worker.resolution import build_config
from harness.speed.commands import DRLBENCH, keep_to_cores
from harness.speed.data_sets import locate
from harness.speed.environments import FOLDER
from harness.speed.survey.budgets import next_budget, past_warm_up, steady
from harness.speed.survey.findings import Finding, report

_PASSES, _DOUBLINGS, _TRANSITIONS = 3, 10, 5000
_SETTINGS = {"seeds": 1, "episodes": 1, "curve_points": 0, "compile": "off"}


class Scope(BaseModel):
    tasks: dict[str, list[str]]
    warm_up: int
    settings: dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Surveyor:
    scope: Scope
    planner: Planner
    folder: Path

    def first_run(self, finding: Finding) -> tuple[Finding, RunSpec | None]:
        name = finding.algorithm
        tasks = {locate(task, self.folder, _TRANSITIONS)[0]: task for task in self.scope.tasks[finding.size]}
        fits = self.planner.fits([(name, home_suite(task), task) for task in tasks])
        refusals = []
        for task in (task for task, fit in zip(tasks, fits, strict=True) if fit.address):
            try:
                return replace(finding, task=tasks[task]), self.least_that_learns(name, task)
            except InputError as error:
                refusals.append(str(error).splitlines()[0])
        return replace(finding, problem=next(iter(refusals), "It can do no such task.")), None

    def least_that_learns(self, name: str, task: str) -> RunSpec:
        config, settings = self.plan(name, task, None).identity.config, self.scope.settings.get(name, {})
        if config.get("learning_starts", 0) > self.scope.warm_up:
            settings = {"learning_starts": self.scope.warm_up} | settings
        variant = name + "".join(f"@{key}={json.dumps(value)}" for key, value in settings.items())
        config = config | settings
        *shorter, longest = sorted({past_warm_up(config, 16 * 2**n) for n in range(_DOUBLINGS)})
        for steps in shorter:
            try:
                if updates_of(spec := self.plan(variant, task, steps)) != 0:
                    return spec
            except InputError:  # The algorithm refuses so small a budget.
                continue
        return self.plan(variant, task, longest)

    def plan(self, variant: str, task: str, steps: int | None) -> RunSpec:
        selection = Selection(algorithms=[variant], tasks=[task], steps=steps, **_SETTINGS)
        return self.planner.plan(selection.requests()).specs[0]

    def run(self, specs: list[RunSpec]) -> list[Record | None]:
        """In one command, so that its worker loads each library once."""
        experiments = [
            {"algorithms": [spec.algorithm], "tasks": [spec.task.name], "steps": spec.identity.budget}
            for spec in specs
        ]
        benchmark, store = self.folder / "pass.yaml", self.planner.store
        benchmark.write_text(yaml.safe_dump(_SETTINGS | {"experiments": experiments}), encoding="utf-8")
        command = [*DRLBENCH, "run", str(benchmark), "--workers=1", f"--results={store.root}"]
        subprocess.run(
            command, stdout=subprocess.DEVNULL, check=False
        )  # One failure leaves the others stored.
        return [recall(spec, store, self.planner.executor) for spec in specs]


def updates_of(spec: RunSpec) -> int | None:
    """None for an algorithm that takes no gradient steps, or does not count them."""
    algorithm: Any = algorithm_class(spec.address)
    if not hasattr(algorithm, "count_updates"):
        return None
    config = build_config(algorithm, spec.identity.config, spec.algorithm)
    return max(0, algorithm.count_updates(config, spec.identity.budget))


def _with_result(finding: Finding, spec: RunSpec, record: Record | None) -> Finding:
    finding = replace(finding, algorithm=spec.algorithm)
    if not (record and record.cost) or record.error:
        return replace(
            finding, problem=record.error.splitlines()[0] if record and record.error else "no result"
        )
    steps, seconds = steady(record)
    return replace(
        finding,
        steps=steps,
        seconds=seconds,
        phases=record.cost.seconds,
        updates=updates_of(spec) or 0,
        update_size=spec.identity.config.get("batch_size", 0) * record.cost.memory["learned state"],
    )


def main() -> None:
    scope, entries = read_yaml(Path(__file__).with_name("tasks.yaml"), Scope), all_algorithms()
    names = sorted({*entries, *(entry.family for entry in entries.values())})
    parser = argparse.ArgumentParser(description=__doc__, prog="python -m harness.speed.survey")
    parser.add_argument("--only", choices=names, nargs="+", metavar="NAME", help="algorithms or families")
    parser.add_argument("--size", choices=list(scope.tasks))
    parser.add_argument("--out", type=Path, default=FOLDER, help="gets survey.json and survey.md")
    arguments = parser.parse_args()
    hardware, out = keep_to_cores(1), arguments.out
    wanted = [
        Finding(entry.family, size, name)
        for size in ([arguments.size] if arguments.size else scope.tasks)
        for name, entry in entries.items()
        if not arguments.only or {name, entry.family} & set(arguments.only)
    ]
    with Pool(1) as pool:
        surveyor = Surveyor(scope, Planner(RunStore(out / "survey"), pool), out)
        firsts = [surveyor.first_run(finding) for finding in wanted]
        findings = [finding for finding, _ in firsts]
        due = {index: spec for index, (_, spec) in enumerate(firsts) if spec}
        for _ in range(_PASSES):
            specs, due = due, {}
            records = surveyor.run(list(specs.values())) if specs else []
            for (index, spec), record in zip(specs.items(), records, strict=True):
                findings[index] = _with_result(firsts[index][0], spec, record)
                # A run that leaves no record has most likely found its budget too small, and said so.
                if steps := next_budget(record) if record else 16 * spec.identity.budget:
                    due[index] = surveyor.plan(spec.algorithm, spec.task.name, steps)
            (out / "survey.json").write_text(json.dumps(list(map(asdict, findings)), indent=1))
            (out / "survey.md").write_text(report(findings, hardware) + "\n", encoding="utf-8")
    print(report(findings, hardware))


if __name__ == "__main__":
    main()
