"""The share of a long run that goes to evaluation, checkpoints and records, under default settings."""

import argparse
import tempfile
from collections.abc import Mapping

from harness.runs.store import RunStore
from harness.speed.commands import DRLBENCH, keep_to_cores, timed
from harness.speed.tables import markdown, verdict

TARGET = 0.1


def shares(phases: Mapping[str, float], whole: float) -> dict[str, float]:
    """Records have no clock of their own, so all that happens outside the run counts against them."""
    seconds = {
        "Evaluation": phases["evaluate"],
        "Checkpoints": phases.get("checkpoint", 0.0),
        "Records and start-up": whole - sum(phases.values()),
    }
    return {name: spent / whole for name, spent in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-a", "--algorithm", default="ppo")
    parser.add_argument("-t", "--task", default="HalfCheetah-v5")
    parser.add_argument("--steps", help="default: the suite's full length")
    arguments = parser.parse_args()
    print(f"On {keep_to_cores(1)}.\n")
    flags = [f"--{name}={value}" for name, value in vars(arguments).items() if value]
    with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as results:
        whole = timed(*DRLBENCH, "run", *flags, "--seeds=1", "--results", results).seconds
        (record,) = RunStore(results).records()
    assert record.cost
    parts = shares(record.cost.seconds, whole)
    together = sum(parts.values())
    row = {"Work": f"{record.algorithm}, {record.task}, {record.steps:,} steps", "Whole": f"{whole:.0f} s"}
    row |= {name: f"{share:.1%}" for name, share in (parts | {"Together": together}).items()}
    print(markdown([row | {"Target": verdict(f"under {TARGET:.0%}", together < TARGET)}]))


if __name__ == "__main__":
    main()
