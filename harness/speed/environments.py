"""The peers' own Python environments, and the programs that run in them."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from harness.speed.commands import Finished, timed

FOLDER = Path(".speed")  # for environments and figures; git ignores it
PROGRAMS = Path(__file__).parent / "peers"


def python_of(name: str, peers: Path) -> Path:
    """Makes the environment `peers/name`, or brings it up to its pins."""
    folder, pins = peers.resolve() / name, PROGRAMS / f"{name}.txt"
    python, installed = folder / "bin" / "python", folder / "installed.txt"
    if not installed.exists() or installed.read_bytes() != pins.read_bytes():
        print(f"Installing {pins.name} into {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--requirement", pins], check=True)
        installed.write_bytes(pins.read_bytes())
    return python


def run_program(python: Path, program: str, job: dict[str, Any], scratch: Path) -> tuple[Any, Finished]:
    """The answer is the last line printed. -E keeps drlbench off the path."""
    finished = timed(python, "-E", PROGRAMS / program, json.dumps(job), cwd=scratch)
    return json.loads(finished.output.splitlines()[-1]), finished
