"""Whether compiling by default ever makes a run slower than eager, on a machine that has never compiled.

The worst case is the shortest run that compiles by default, so that is the budget unless --steps gives one.
"""

import argparse
import tempfile
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.runs.asking.selection import Selection
from harness.runs.executors.pool import Pool
from harness.runs.planning import Planner
from harness.runs.store import RunStore
from harness.speed.commands import DRLBENCH, keep_to_cores, never_compiled, timed
from harness.speed.tables import markdown, verdict

_RUNS = (["ppo", "HalfCheetah-v5"], ["dqn", "CartPole-v1"], ["sac", "Pendulum-v1"])
_BUDGETS = range(1024, 10_000_000, 1024)


def shortest(compiles: Callable[[int], bool]) -> int | None:
    index = bisect_left(_BUDGETS, True, key=compiles)
    return _BUDGETS[index] if index < len(_BUDGETS) else None


def _compiles(planner: Planner, algorithm: str, task: str, steps: int) -> bool:
    selection = Selection(algorithms=[algorithm], tasks=[task], steps=steps)
    return planner.plan(selection.requests()).specs[0].identity.compiled


def _row(algorithm: str, task: str, steps: int | None, scratch: Path) -> dict[str, str]:
    with Pool(1) as pool:
        compiles = partial(_compiles, Planner(RunStore(scratch / "plans"), pool), algorithm, task)
        steps = steps or shortest(compiles)
        if not steps:
            return {"Work": f"{algorithm}, {task}", "Default": "never compiled"}
        default = "on" if compiles(steps) else "off"

    def seconds(mode: str, environment: dict[str, object]) -> float:
        flags = ["-a", algorithm, "-t", task, "--steps", steps, "--seeds=1", "--compile", mode]
        flags += ["--results", tempfile.mkdtemp(dir=scratch)]
        return timed(*DRLBENCH, "run", *flags, environment=environment).seconds

    new_machine = never_compiled(scratch)
    new_graph = new_machine | {"TORCHINDUCTOR_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}
    eager, first, later = seconds("off", new_machine), seconds("on", new_machine), seconds("on", new_graph)
    return {
        "Work": f"{algorithm}, {task}, {steps:,} steps",
        "Default": default,
        "Eager": f"{eager:.1f} s",
        "Compiled, the machine's first": f"{first:.1f} s",
        "Compiled, a new graph": f"{later:.1f} s",
        "Target": verdict("no slower than eager", default == "off" or first <= eager),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", nargs=2, action="append", metavar=("ALGORITHM", "TASK"))
    parser.add_argument("--steps", type=int)
    arguments = parser.parse_args()
    print(f"Whole commands on {keep_to_cores(1)}.\n")
    with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as folder:
        runs = arguments.run or _RUNS
        print(markdown([_row(algorithm, task, arguments.steps, Path(folder)) for algorithm, task in runs]))


if __name__ == "__main__":
    main()
