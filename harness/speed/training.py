"""Training speed beside Stable-Baselines3, SBX, d3rlpy and BenchMARL, on one core: `make speed`.

A finished case is kept, and is timed again only if its definition, its code or a peer has changed.
"""

import argparse
from pathlib import Path

from pydantic import TypeAdapter

from harness.runs.asking.selection import Selection
from harness.runs.executors.pool import Pool
from harness.runs.files import replacing
from harness.runs.planning import Planner
from harness.runs.record import Identity, content_hash
from harness.runs.store import RunStore
from harness.speed.cases import Case, all_cases
from harness.speed.commands import keep_to_cores
from harness.speed.data_sets import locate
from harness.speed.environments import FOLDER, PROGRAMS
from harness.speed.leads import report
from harness.speed.turns import Measured, take_turns

_STORED = TypeAdapter(dict[str, Measured])


def full_length_runs(case: Case, planner: Planner, data: Path) -> dict[str, Identity]:
    """By profile. They say whether the algorithm compiles by default, and what code it runs."""
    task, _ = locate(case.task, data)
    selections = {
        profile: Selection(algorithms=[case.variant], tasks=[task], profile=profile, compile=case.compile)
        for profile in case.targets
    }
    return {profile: planner.plan(each.requests()).specs[0].identity for profile, each in selections.items()}


def key_of(case: Case, runs: dict[str, Identity], repeats: int) -> str:
    peers = {path.name: path.read_text(encoding="utf-8") for path in PROGRAMS.glob("*.*")}
    work = case.model_dump(exclude={"title", "targets", "differences"})
    return content_hash([work, {profile: run.model_dump() for profile, run in runs.items()}, peers, repeats])


def main() -> None:
    cases = all_cases()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(cases), nargs="+", action="extend")
    parser.add_argument("--repeats", type=int, default=3, help="turns, the first of them cold")
    parser.add_argument("--again", action="store_true", help="also time the cases that are kept")
    parser.add_argument("--peers", type=Path, default=FOLDER / "peers", help="holds their environments")
    parser.add_argument("--out", type=Path, default=FOLDER, help="gets training.json and training.md")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    hardware, out, stored = keep_to_cores(1), arguments.out, arguments.out / "training.json"
    cases = {name: cases[name] for name in arguments.only or cases}
    with Pool(1) as pool:
        planner = Planner(RunStore(out / "plans"), pool)
        runs = {name: full_length_runs(case, planner, out) for name, case in cases.items()}
    measured = _STORED.validate_json(stored.read_bytes()) if stored.exists() else {}
    for name, case in cases.items():
        key = key_of(case, runs[name], arguments.repeats)
        if arguments.again or name not in measured or measured[name].key != key:
            compiled = {profile: run.compiled for profile, run in runs[name].items()}
            timings = take_turns(case, compiled, arguments.repeats, arguments.peers, out)
            measured[name] = Measured(key=key, compiled=compiled, timings=timings)
            with replacing(stored) as partial:
                partial.write_bytes(_STORED.dump_json(measured, indent=1))
    text = report(cases, measured, f"{hardware}, with `--repeats {arguments.repeats}`")
    (out / "training.md").write_text(text + "\n", encoding="utf-8")
    print(text)


if __name__ == "__main__":
    main()
