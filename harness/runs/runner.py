"""Trains what is not stored yet."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, NonNegativeFloat, PositiveFloat, PositiveInt

from harness.contracts.errors import MachineError
from harness.runs.asking.selection import Request, Selection
from harness.runs.executors.cluster import Cluster
from harness.runs.executors.jobs import ATTEMPTS, Executor, Job
from harness.runs.executors.pool import HANG_SECONDS, Pool
from harness.runs.files import validate
from harness.runs.live import LiveCurves
from harness.runs.planning import Plan, Planner
from harness.runs.progress import RunProgress, say
from harness.runs.record import Record, content_hash
from harness.runs.spec import RunSpec
from harness.runs.store import RunStore


def _as_shard(value: Any) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/([1-9]\d*)", str(value))
    if not match or int(match[1]) > int(match[2]):
        raise ValueError("give I/N, with I counting from 0 to N-1 or from 1 to N")
    return int(match[1]) % int(match[2]), int(match[2])


class Execution(BaseModel):
    """Where and how runs execute. None of it changes a result."""

    workers: PositiveInt | None = None
    ray: str | None = None
    shard: Annotated[tuple[int, int], BeforeValidator(_as_shard)] = (0, 1)
    checkpoint_seconds: NonNegativeFloat = 60
    hang_seconds: PositiveFloat = HANG_SECONDS
    tensorboard: bool = False
    progress: bool = True

    @classmethod
    def take_from(cls, flags: dict[str, Any], where: str) -> "Execution":
        """Removes its own from `flags`. `None` stands for the default."""
        own = {name: flags.pop(name) for name in cls.model_fields if name in flags}
        return validate({name: value for name, value in own.items() if value is not None}, cls, where)


@dataclass(frozen=True)
class Results:
    records: list[Record]  # in the order asked for
    trained: set[str]  # the ids of those that were not stored yet


@contextmanager
def planned(
    requests: Sequence[Request], store: RunStore, execution: Execution
) -> Iterator[tuple[Plan, Executor]]:
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(execution.workers, execution.hang_seconds))
        executor: Executor = pool
        if execution.ray:
            stack.enter_context(redirect_stdout(sys.stderr))  # Ray prints its warnings.
            executor = stack.enter_context(Cluster(execution.ray, execution.workers, execution.hang_seconds))
        plan = Planner(store, pool, executor).plan(requests)
        plan.specs = plan.specs[execution.shard[0] :: execution.shard[1]]
        if execution.progress:
            _explain(plan)
        yield plan, executor


def run_selection(selection: Selection, store: RunStore, execution: Execution) -> Results:
    with planned(selection.requests(), store, execution) as (plan, executor):
        store.note(plan.specs, plan.passed_by)
        return run_specs(plan.specs, store, executor, execution.progress, execution)


def recall(spec: RunSpec, store: RunStore, executor: Executor) -> Record | None:
    """The stored result from any kind of machine that could get the run."""
    platforms = executor.platforms(spec.identity.profile["device"], spec.identity.compiled)
    return next(filter(None, (store.recall(spec.on(platform)) for platform in platforms)), None)


def run_specs(
    specs: Sequence[RunSpec],
    store: RunStore,
    pool: Executor,
    progress: bool,
    execution: Execution | None = None,
) -> Results:
    stored = [recall(spec, store, pool) for spec in specs]
    absent = {spec.id: spec for spec, record in zip(specs, stored, strict=True) if record is None}
    trained = {}
    for spec, record in _train(list(absent.values()), pool, progress, store, execution or Execution()):
        store.save(record)
        shutil.rmtree(store.checkpoint_folder(spec.id), ignore_errors=True)
        if record.id != spec.id and store.policy_path(spec.id).exists():  # Another kind of node got it.
            store.policy_path(spec.id).replace(store.policy_path(record.id))
        trained[spec.id] = record

    def under_its_names(spec: RunSpec) -> Record:
        """Several specs may have meant the run that was trained."""
        record = trained[spec.id].model_copy(update=spec.names)
        if record != trained[spec.id]:
            store.save(record)
        return record

    records = [record or under_its_names(spec) for spec, record in zip(specs, stored, strict=True)]
    return Results(records, {record.id for record in trained.values()})


def train(specs: Sequence[RunSpec], pool: Executor, progress: bool) -> Iterator[Record]:
    """Train from nothing and keep nothing. Records come as runs end."""
    with tempfile.TemporaryDirectory(prefix="drlbench-") as scratch:
        for _, record in _train(specs, pool, progress, RunStore(scratch), None):
            yield record


def _train(
    specs: Sequence[RunSpec], executor: Executor, progress: bool, store: RunStore, execution: Execution | None
) -> Iterator[tuple[RunSpec, Record]]:
    """Runs that leave no result are raised only after all the others have ended."""
    errors: dict[str, Exception] = {}
    live = LiveCurves(store.root / "tensorboard" if execution and execution.tensorboard else None)
    with RunProgress(len(specs), progress and bool(specs)) as bars:

        def job_for(spec: RunSpec) -> Job:
            def on_progress(fraction: float, points: list[dict[str, Any]]) -> None:
                bars.advance(spec, fraction)
                live.add(spec, points)

            folders = {
                "output": str(store.folder(spec.id).resolve()),
                "checkpoints": execution and str(store.checkpoint_folder(spec.id).resolve()),
                "checkpoint_seconds": execution.checkpoint_seconds if execution else 0,
            }
            arguments = {"spec": spec.model_dump(), "folders": folders}
            group, uses_gpu = (
                content_hash(spec.identity.model_dump()),
                spec.identity.profile["device"] == "cuda",
            )
            return Job("train", arguments, group, on_progress, spec.memory, uses_gpu)

        jobs = {job_for(spec): spec for spec in specs}
        for job, result in executor.map(list(jobs)):
            spec = jobs[job]
            if isinstance(result, Exception):
                errors[str(spec)] = result
                bars.finish(spec, f"no result: {result}")
                continue
            record = Record(**result)
            yield spec, record
            live.finish(spec, result["curve"])
            bars.finish(spec, f"FAILED: {record.error}" if record.error else f"{record.score:.5g}")
    for run, error in errors.items():
        tries = f" after {ATTEMPTS} tries" if isinstance(error, MachineError) else ""
        raise type(error)(
            f"{len(errors)} of {len(specs)} runs left no result{tries}. The first, {run}: {error}"
        )


def _explain(plan: Plan) -> None:
    for (algorithm, task), reason in plan.passed_by.items():
        say(f"Skipping {algorithm} on {task}: it {reason}.")
    for task, notes in plan.notes.items():
        for note in notes:
            say(f"{task}: {note}")
