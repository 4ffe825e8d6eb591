"""What the full-length benchmarks would cost, at the throughput of the reference runs."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from harness.maintenance.manual import table
from harness.maintenance.reference_runs.publishing import Parts
from harness.report.wording import DASH, compact
from harness.runs.asking.selection import Request, Selection
from harness.runs.record import Record

_MEASURED_BY = {"atari57": "atari", "mujoco": "mujoco", "mpe": "mpe", "offline": "offline"}


def full_length(parts: Parts) -> str:
    rows = []
    for benchmark, part in _MEASURED_BY.items():
        asked: dict[str, list[Request]] = defaultdict(list)
        for request in Selection(benchmark=benchmark).requests():
            asked[request.algorithm].append(request)
        del asked["random"]
        for algorithm, requests in asked.items():
            runs = [run for run in parts.get(part, []) if run.algorithm == algorithm and run.status == "ok"]
            steps = sum(len(request.seeds) * request.steps for request in requests)
            rows.append([f"`{benchmark}`", f"`{algorithm}`", compact(steps), *_estimate(steps, runs)])
    return table(("Benchmark", "Algorithm", "Steps", "Steps/s", "Core-hours", "Measured with"), rows)


def _estimate(steps: int, runs: Sequence[Record]) -> list[str]:
    if not runs:
        return [DASH, DASH, "Not measured yet"]
    seconds = fmean(map(seconds_per_step, runs))
    identity = runs[0].identity
    assert identity
    settings = [identity.profile["precision"], "compiled" if identity.compiled else "eager"]
    settings += [f"`{name}={value}`" for name, value in runs[0].overrides.items()]
    return [f"{1 / seconds:,.0f}", f"{steps * seconds / 3600:,.0f}", ", ".join(settings)]


def seconds_per_step(run: Record) -> float:
    """Over the second half of the run where its curve allows, which leaves out a warm-up without updates."""
    *earlier, last = run.curve
    start = next((point for point in earlier if 2 * point.steps >= last.steps), None)
    steps, seconds = (start.steps, start.seconds or 0.0) if start else (0, 0.0)
    return ((last.seconds or 0.0) - seconds) / (last.steps - steps)
