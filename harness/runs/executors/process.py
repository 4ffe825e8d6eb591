"""The parent's end of a worker process."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.runs.files import package_folder

Message = dict[str, Any]

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_ENVIRONMENT = {
    **ONE_THREAD,
    # glibc would hand each large tensor's pages back to the system, and fault them in again for the next.
    "GLIBC_TUNABLES": ":".join(
        f"glibc.malloc.{setting}"
        for setting in (f"mmap_threshold={2**25}", f"trim_threshold={2**28}", "hugetlb=1")
    ),
    "PYTHONHASHSEED": "0",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}
# drlbench's packages come from the given root, whatever a user's folders are called. The working
# directory is searched last.
_START = """
import os, sys
root, *search = sys.argv[1:]
sys.path.insert(0, root)
import algorithms, harness, suites
sys.path[:] = [*search, os.getcwd()]
from harness.runs.worker.main import main
main()
"""
OWN_ROOT = package_folder("harness").parent


def search_path() -> list[str]:
    return [*dict.fromkeys(filter(None, sys.path))]


class WorkerProcess:
    def __init__(
        self,
        environment: Mapping[str, str],
        root: Path = OWN_ROOT,
        search: Sequence[str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(root), *(search or search_path())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=cwd,
            env={**os.environ, **_ENVIRONMENT, **environment},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._unread = b""

    def fileno(self) -> int:
        return self._replies.fileno()

    def send(self, kind: str, arguments: Message) -> None:
        with suppress(BrokenPipeError):  # Reading reports the death.
            self._requests.write(json.dumps([kind, arguments], default=str).encode() + b"\n")
            self._requests.flush()

    def read(self) -> list[Message]:
        """Any whole messages: `progress`, and at a job's end `answer`, `bad_input` or `failure`."""
        chunk = os.read(self.fileno(), 1 << 20)
        if not chunk:
            return [{"failure": f"The worker died with exit code {self._process.wait()}"}]
        *lines, self._unread = (self._unread + chunk).split(b"\n")
        return [json.loads(line) for line in lines]

    def stop(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(BrokenPipeError):
            self._requests.close()
        self._replies.close()
        self._process.wait()
