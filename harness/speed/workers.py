"""Two workers against one: whole commands on two cores, with a warm compile cache."""

import argparse
import json
import sys
import tempfile

from harness.speed.commands import DRLBENCH, keep_to_cores, timed
from harness.speed.tables import markdown, verdict

TARGET = 1.8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-a", "--algorithm", default="ppo")
    parser.add_argument("-t", "--task", default="HalfCheetah-v5")
    parser.add_argument("--steps", type=int, default=204_800)
    parser.add_argument("--seeds", type=int, default=8)
    arguments = parser.parse_args()
    print(f"On {keep_to_cores(2)}.\n")
    selection = ["-a", arguments.algorithm, "-t", arguments.task, "--steps", arguments.steps]

    def run(seeds: int, workers: int) -> tuple[float, list[str]]:
        with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as results:
            flags = ["--seeds", seeds, "--workers", workers, "--results", results, "--json"]
            finished = timed(*DRLBENCH, "run", *selection, *flags)
        return finished.seconds, [row["digest"] for row in json.loads(finished.output)]

    run(1, 1)  # fills the compile cache
    (one, digests), (two, other_digests) = run(arguments.seeds, 1), run(arguments.seeds, 2)
    if digests != other_digests:
        sys.exit("The number of workers changed the results.")
    row = {
        "Work": f"{arguments.algorithm}, {arguments.task}, {arguments.seeds} x {arguments.steps:,} steps",
        "One worker": f"{one:.1f} s",
        "Two": f"{two:.1f} s",
        "Faster": f"{one / two:.2f}x",
        "Target": verdict(f"{TARGET}x", one / two >= TARGET),
    }
    print(markdown([row]))


if __name__ == "__main__":
    main()
