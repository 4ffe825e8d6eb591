"""How long `drlbench --help` takes."""

import argparse
from statistics import median

from harness.speed.commands import DRLBENCH, keep_to_cores, timed
from harness.speed.tables import markdown, verdict

TARGET = 0.3
_REPEATS = 11


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(f"On {keep_to_cores(1)}; medians of {_REPEATS}.\n")
    rows = []
    for words in (["--help"], ["run", "--help"], ["gate", "--help"]):
        seconds = median(timed(*DRLBENCH, *words).seconds for _ in range(_REPEATS))
        rows.append(
            {
                "Command": f"`drlbench {' '.join(words)}`",
                "Seconds": f"{seconds:.3f}",
                "Target": verdict(f"{TARGET} s", seconds <= TARGET),
            }
        )
    print(markdown(rows))


if __name__ == "__main__":
    main()
