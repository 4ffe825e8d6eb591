"""From a harmless change in PPO to a verdict: the gate, against Stable-Baselines3 and rliable.

The peer trains 10 seeds of each side on the gate's tasks, budgets and hyperparameters, with as many cores.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness.gate.calibration.planting import commit_everything
from harness.runs import machine
from harness.runs.files import OWN_PACKAGES, package_folder
from harness.runs.record import Record
from harness.runs.store import RunStore
from harness.speed.commands import DRLBENCH, Finished, keep_to_cores, never_compiled, timed
from harness.speed.environments import FOLDER, python_of, run_program
from harness.speed.tables import markdown, verdict

TARGET, SEEDS = 10, 10
# Advantages lose Bessel's correction. That changes the bits, so the gate has to train and to compile.
EDITED, OLD, NEW = "algorithms/parts/on_policy.py", "advantage.std()", "advantage.std(correction=0)"
_ONLY_OURS = ("activation_fn", "ortho_init", "log_std_init", "clip_rewards", "deterministic_eval")


def scaled_up(whole: float, training: float, seeds: int) -> float:
    """Start-up and statistics are paid once, however many seeds there are."""
    return whole + training * (SEEDS / seeds - 1)


def peer_tasks(records: list[Record]) -> list[dict[str, Any]]:
    """The work that the gate did for each seed."""
    return [
        {
            "library": "stable_baselines3",
            "algorithm": "ppo",
            "task": record.task,
            "steps": record.identity.budget,
            "episodes": record.identity.evaluation.episodes,
            "settings": {k: v for k, v in record.identity.config.items() if k not in _ONLY_OURS},
            "low": record.reference.low,
            "high": record.reference.high,
        }
        for record in {record.task: record for record in records}.values()
        if record.identity and record.reference
    ]


def _gate(scratch: Path, flags: list[str], is_stored: bool) -> Finished:
    """In a copy of the code, on a machine that has compiled nothing but a stored baseline."""
    project, environment = scratch / "project", never_compiled(scratch) | {"PYTHONPATH": ""}
    for package in OWN_PACKAGES:
        shutil.copytree(package_folder(package), project / package)
    (project / ".gitignore").write_text("__pycache__/\n")
    commit_everything(project)
    command = [*DRLBENCH, "gate", "classic", "-a", "ppo", "--against", "HEAD", "--json", *flags]
    command += ["--results", str(scratch / "results")]
    source = (project / EDITED).read_text(encoding="utf-8")
    if OLD not in source:
        sys.exit(f"{EDITED} no longer holds '{OLD}'.")
    if is_stored:
        timed(*command, "--store-baseline", environment=environment, cwd=project)
    (project / EDITED).write_text(source.replace(OLD, NEW), encoding="utf-8")
    return timed(*command, environment=environment, cwd=project, exit_codes=(0, 1, 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=machine.usable_cores())
    parser.add_argument("--peers", type=Path, default=FOLDER / "peers", help="holds their environments")
    parser.add_argument(
        "--peer-seeds", type=int, choices=range(1, SEEDS + 1), default=SEEDS, help="fewer are scaled up"
    )
    parser.epilog = "Other flags, such as --no-timing, go to the gate."
    arguments, flags = parser.parse_known_args()
    cores, seeds = arguments.cores, arguments.peer_seeds
    hardware, python = keep_to_cores(cores), python_of("sbx", arguments.peers)
    gates = {}
    with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as folder:
        for name, is_stored in (("cold", False), ("stored baseline", True)):
            scratch = Path(tempfile.mkdtemp(dir=folder))
            gates[name] = _gate(scratch, [*flags, f"--workers={cores}"], is_stored)
            print(f"The gate, {name}: {gates[name].seconds:.0f} s", file=sys.stderr)
        tasks = peer_tasks(list(RunStore(scratch / "results" / "gate").records()))
        if not tasks:
            sys.exit("The gate stored no runs with reference scores, so the peer has nothing to match.")
        job = {"tasks": tasks, "seeds": seeds, "full_seeds": SEEDS, "cores": cores}
        answer, finished = run_program(python, "sb3_comparison.py", job, scratch)
    peer = scaled_up(finished.seconds, answer["training_seconds"], seeds)
    label = f"Stable-Baselines3 and rliable, {SEEDS} seeds a side"
    rows = [
        {"Job": label + (f", **scaled up** from {seeds}" if seeds < SEEDS else ""), "Seconds": f"{peer:.0f}"}
    ]
    for name, gate in gates.items():
        decision, lead = json.loads(gate.output), peer / gate.seconds
        rows.append(
            {
                "Job": f"`{' '.join(['drlbench gate classic -a ppo', *flags])}`, {name}",
                "Seconds": f"{gate.seconds:.0f}",
                "Verdict": f"`{decision['verdict']}` after {decision['seeds_used']} seeds",
                "Lead": f"{lead:.1f}x",
                "Target": verdict(f"{TARGET}x", lead >= TARGET),
            }
        )
    work = ", ".join(f"{task['task']} ({task['steps']:,} steps)" for task in tasks)
    print(f"On {hardware}: {work}. The peer trains both sides each time.\n\n{markdown(rows)}")


if __name__ == "__main__":
    main()
