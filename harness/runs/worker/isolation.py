"""Keeps a run of a user's code apart from every other, and watches what that code touches."""

import hashlib
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from getpass import getuser
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.contracts.errors import CannotResume
from harness.runs.files import OWN_PACKAGES, is_built_in, package_folder
from harness.runs.identity.fingerprint import fingerprint
from harness.runs.identity.libraries import site_folders
from harness.runs.identity.watch import file_hash
from harness.runs.spec import RunSpec
from harness.runs.worker.snapshot import take_apart

_SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr", sys.base_prefix, sys.prefix)


def in_fork(spec: RunSpec, work: Callable[[], None]) -> int:
    """The exit code of a copy of this process. Large libraries are loaded first, once for all its runs."""
    if "torch" in spec.versions:
        for module in ("torch", *["torch._inductor.compile_fx"] * spec.identity.compiled):
            import_module(module)
    fingerprint("harness.runs.worker.training")
    lifeline, held_end = os.pipe()
    if child := os.fork():
        os.close(lifeline)
        status = os.waitpid(child, 0)[1]
        os.close(held_end)
        return os.waitstatus_to_exitcode(status)
    try:
        os.close(held_end)
        threading.Thread(target=_end_with_worker, args=(lifeline,), daemon=True).start()
        work()
        os._exit(0)
    finally:
        os._exit(1)


def _end_with_worker(lifeline: int) -> None:
    os.read(lifeline, 1)  # It returns only when the worker has died.
    os.killpg(0, signal.SIGKILL)


class ReadFiles:
    """The user's files that this process reads and does not write, which no import shows."""

    def __init__(self, spec: RunSpec) -> None:
        results = Path(spec.task.data_folder).parent
        own = (results, *(results / name for name in ("runs", "checkpoints", "datasets")))
        folders = (*_SYSTEM, *_installed(), *own, Path.home() / ".cache", _compile_cache())
        self._project, self._elsewhere = f"{Path.cwd()}/", tuple(f"{folder}/" for folder in folders)
        self._known = set(spec.files)
        self._read: dict[str, str | None] = {}
        self._is_hashing = False
        sys.addaudithook(self._notice)

    def hashes(self) -> dict[str, str]:
        return {_portable(path): found for path, found in sorted(self._read.items()) if found}

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self._is_hashing or isinstance(arguments[0], int):
            return
        path = os.path.realpath(os.fsdecode(arguments[0]))
        if self._is_elsewhere(path) or path in self._known or path.endswith((".pyc", ".py")):
            return
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self._read[path] = None
        elif path not in self._read:
            self._is_hashing = True
            self._read[path] = file_hash(path)
            self._is_hashing = False

    def _is_elsewhere(self, path: str) -> bool:
        """A project may itself lie in one of those folders, as /usr/src/app does in many containers."""
        around = [folder for folder in self._elsewhere if path.startswith(folder)]
        return (
            not all(map(self._project.startswith, around)) if path.startswith(self._project) else bool(around)
        )


def shared_state(spec: RunSpec) -> str:
    """A hash of the variables of the user's modules and classes, which no checkpoint holds."""
    files, found = set(spec.files), hashlib.sha256()
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if file in files and not is_built_in(Path(file)):
            classes = [
                c for c in vars(module).values() if isinstance(c, type) and c.__module__ == module.__name__
            ]
            for name, value in (item for owner in (module, *classes) for item in vars(owner).items()):
                if not (name.startswith("__") or callable(value)):
                    found.update(_contents(value))
    return found.hexdigest()


def _contents(value: Any) -> bytes:
    if type(value).__module__ == "logging":
        return b""
    try:
        tree, arrays = take_apart(value)
    except (CannotResume, RecursionError):
        return b""
    return b"".join([repr(tree).encode(), *(array.tobytes() for array in arrays)])


def _installed() -> list[Path]:
    return [*site_folders(), *map(package_folder, OWN_PACKAGES)]


def _compile_cache() -> str:
    return os.environ.get("TORCHINDUCTOR_CACHE_DIR") or f"{tempfile.gettempdir()}/torchinductor_{getuser()}"


def _portable(path: str) -> str:
    return os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path
