"""Runs a command in a fresh process, and says what it cost."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from harness.runs import machine
from harness.runs.executors.process import ONE_THREAD

DRLBENCH = (sys.executable, "-m", "harness.cli.main")
_SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_memory: int  # resident bytes of the process and all its descendants together, sampled


def timed(
    *command: object,
    environment: Mapping[str, object] | None = None,
    cwd: Path | None = None,
    exit_codes: tuple[int, ...] = (0,),
) -> Finished:
    words, settings = list(map(str, command)), {key: str(value) for key, value in (environment or {}).items()}
    peak, has_ended = 0, threading.Event()

    def watch(root: psutil.Process) -> None:
        nonlocal peak
        while not has_ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):  # A process ended between the listing and the reading.
                peak = max(peak, sum(each.memory_info().rss for each in (root, *root.children(True))))

    start = time.perf_counter()
    with subprocess.Popen(
        words,
        env=os.environ | ONE_THREAD | settings,
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        output, errors = process.communicate()
    seconds = time.perf_counter() - start
    has_ended.set()
    if process.returncode not in exit_codes:
        sys.exit(f"{' '.join(words)}\nended with {process.returncode}:\n{errors[-4000:]}")
    return Finished(output, seconds, peak)


def never_compiled(scratch: Path) -> dict[str, object]:
    """The environment of a new machine. torch keeps precompiled headers in TMPDIR, outside its cache."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    return {"TMPDIR": folder, "TORCHINDUCTOR_CACHE_DIR": folder / "graphs"}


def keep_to_cores(count: int) -> str:
    """Confines this process and those that it starts, and names the hardware."""
    if machine.usable_cores() < count:
        sys.exit(f"This needs {count} cores, and may use {machine.usable_cores()}.")
    if sys.platform != "linux":
        return f"{machine.processor()}, not confined to {count} of its cores"
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-count:])
    return f"{count} core{'s' * (count > 1)} of {machine.processor()}"
