"""The run store: one folder per run, holding its records and its final policy.

A published store has packs instead: files of records, one to a line, small enough to commit.
"""

import gc
import glob
import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from harness.contracts.errors import InputError
from harness.runs.files import replacing
from harness.runs.identity.watch import file_hash
from harness.runs.record import Record, content_hash
from harness.runs.spec import RunSpec

# What only serves to trace a difference between two runs to its first cause.
_NOT_PACKED: Any = {"curve": {"__all__": {"losses", "checksums"}}, "provenance": {"sources"}}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


class History(BaseModel):
    """What has been asked of the store. After a revert, the latest code is not the last one trained."""

    asked: dict[str, str] = {}  # when each experiment last was
    impossible: set[tuple[str, str]] = set()  # algorithms, and tasks that they cannot do
    reported: set[str] = set()  # the runs that any report uses

    def last_asked(self, record: Record) -> tuple[str, str]:
        finished = record.provenance.finished if record.provenance else ""
        return max(finished, self.asked.get(_experiment(record), "")), finished


class RunStore:
    """Several names can mean one run (`ppo`, `ppo@gamma=0.99`); each name gets a record of it."""

    def __init__(self, root: Path | str, reuse: Iterable[Path | str] = ()) -> None:
        """Runs in the `reuse` folders count as stored. Those folders are only read."""
        self.root = Path(root)
        self._reused = [RunStore(other) for other in reuse]

    def folder(self, run_id: str) -> Path:
        return self.root / "runs" / run_id[:2] / run_id

    def policy_path(self, run_id: str) -> Path:
        return self.folder(run_id) / "policy.npz"

    def checkpoint_folder(self, run_id: str) -> Path:
        return self.root / "checkpoints" / run_id

    def packs(self) -> list[Path]:
        return sorted(self.root.glob("runs/*.jsonl"))

    def save_pack(self, name: str, records: Iterable[Record]) -> None:
        lines = (run.model_dump_json(exclude=_NOT_PACKED) + "\n" for run in in_table_order(records))
        with replacing(self.root / "runs" / f"{name}.jsonl") as partial:
            partial.write_text("".join(lines), encoding="utf-8")
        self.note()

    def save(self, record: Record) -> None:
        with replacing(self._record_path(record)) as partial:
            partial.write_text(record.model_dump_json(), encoding="utf-8")

    def absorb(self, records: list[Record], replaced: list[Record], sources: Iterable["RunStore"]) -> None:
        """Save many records, with the policies and history of the stores that some come from.

        Every file is on disk before any takes its place, so a full disk changes nothing.
        """
        sources = list(sources)
        staging = self.root / f".{uuid4().hex}.partial"
        staging.mkdir(parents=True)
        try:
            moves: dict[Path, Path] = {}
            for record in records:
                policies = (source.policy_path(record.id) for source in sources if record.identity)
                if policy := next(filter(Path.exists, policies), None):
                    moves[self.policy_path(record.id)] = shutil.copyfile(policy, staging / record.id)
                moves[self._record_path(record)] = partial = staging / uuid4().hex
                partial.write_text(record.model_dump_json(), encoding="utf-8")
            with ThreadPoolExecutor(32) as pool:  # the file system then commits them together
                list(pool.map(_flush, moves.values()))
            for path in moves:
                path.parent.mkdir(parents=True, exist_ok=True)
            for path, partial in moves.items():
                partial.replace(path)
            for path in set(map(self._record_path, replaced)) - moves.keys():
                path.unlink(missing_ok=True)
        finally:
            shutil.rmtree(staging)
        for theirs in (source.history() for source in sources):
            with FileLock(self.root / ".history.lock"), replacing(self.root / "history.json") as partial:
                history = self.history()
                history.impossible |= theirs.impossible
                history.asked |= {
                    key: max(at, history.asked.get(key, "")) for key, at in theirs.asked.items()
                }
                partial.write_text(history.model_dump_json(), encoding="utf-8")

    def recall(self, spec: RunSpec) -> Record | None:
        """The stored result, now also filed under the spec's names. A damaged file counts as absent."""
        own_path = self._record_path(spec)
        others = (
            path for store in (self, *self._reused) for path in sorted(store.folder(spec.id).glob("*.json"))
        )
        for path in chain([own_path], others):
            try:
                stored = Record.model_validate_json(path.read_bytes())
            except (FileNotFoundError, ValidationError):
                continue
            if any(file_hash(file) != content for file, content in stored.read_files.items()):
                continue
            record = stored.model_copy(update=spec.names)
            if path != own_path or record != stored:
                self.save(record)
            return record
        return None

    def records(self, kind: type[Record] = Record) -> list[Record]:
        """Every record, superseded ones included."""
        gc.disable()  # It would walk all that has been read, again and again, and find nothing.
        try:
            names = glob.iglob("runs/*/*/*.json", root_dir=self.root)  # noqa: PTH207  # Twice as fast.
            files = (self.root / name for name in names)
            own = [_parse(path.read_bytes(), kind, path) for path in files]
            packed = (run for path in self.packs() for run in read_pack(path, kind))
            return in_table_order([*own, *(run for run in packed if not self._record_path(run).exists())])
        finally:
            gc.enable()

    def history(self) -> History:
        try:
            return History.model_validate_json((self.root / "history.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return History()

    def note_reported(self, run_ids: set[str]) -> None:
        """Packed runs are never pruned, nor is a folder that cannot be written to."""
        if self.packs():
            run_ids = {run_id for run_id in run_ids if self.folder(run_id).exists()}
        if not run_ids <= self.history().reported and os.access(self.root, os.W_OK):
            self.note(reported=run_ids)

    def note(
        self,
        specs: Iterable[RunSpec] = (),
        impossible: Iterable[tuple[str, str]] = (),
        reported: Iterable[str] = (),
    ) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        with FileLock(self.root / ".history.lock"):
            history, time = self.history(), now()
            history.impossible.update(impossible)
            history.reported.update(reported)
            for spec in specs:
                history.asked[_experiment(spec)] = time
                history.impossible.discard((spec.algorithm, spec.task.name))
            with replacing(self.root / "history.json") as partial:
                partial.write_text(history.model_dump_json(), encoding="utf-8")

    def _record_path(self, run: Record | RunSpec) -> Path:
        return self.folder(run.id) / f"{content_hash([run.algorithm, run.suite, run.overrides])[:12]}.json"


def in_table_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda r: (r.suite, r.algorithm, r.task, r.seed, r.id))


def read_pack(path: Path, kind: type[Record] = Record) -> list[Record]:
    lines = enumerate(path.read_bytes().splitlines(), 1)
    return [_parse(line, kind, f"Line {number} of {path}") for number, line in lines if line.strip()]


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _experiment(run: Record | RunSpec) -> str:
    return content_hash([run.algorithm, run.identity and run.identity.model_dump()])


def _parse(text: bytes, kind: type[Record], where: Path | str) -> Record:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = " ".join([*map(str, problem["loc"]), problem["msg"]])
        raise InputError(
            f"{where} is damaged or from a newer drlbench ({cause}). Run it again, or remove the file."
        ) from error
