"""Runs the sides of one case in turns, each run in a fresh process. The first turn is the cold one."""

import sys
import tempfile
from pathlib import Path

from pydantic import BaseModel

from harness.runs.store import RunStore
from harness.speed.cases import PARTS, PEERS, Case, PeerName
from harness.speed.commands import DRLBENCH, timed
from harness.speed.data_sets import locate
from harness.speed.environments import python_of, run_program


class Timing(BaseModel):
    budget: int
    steady_steps: int
    steady_seconds: float
    whole_seconds: float
    peak_memory: int

    @property
    def rate(self) -> float:
        return self.steady_steps / self.steady_seconds


class Measured(BaseModel):
    key: str  # hash of everything that the timings depend on
    compiled: dict[str, bool]  # by profile
    timings: dict[str, list[Timing]]  # by profile or peer, and turn


def take_turns(
    case: Case, compiled: dict[str, bool], repeats: int, peers: Path, data: Path
) -> dict[str, list[Timing]]:
    own_task, peer_task = locate(case.task, data)
    pythons = {peer: python_of(PEERS[peer].environment, peers) for peer in case.peers}
    timings: dict[str, list[Timing]] = {side: [] for side in (*compiled, *case.peers)}

    def note(side: str, timing: Timing) -> None:
        timings[side].append(timing)
        print(
            f"{case.title}: {side}, {timing.rate:,.1f} steps/s, {timing.whole_seconds:.1f} s", file=sys.stderr
        )

    with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as folder:
        scratch = Path(folder)
        for turn in range(repeats):
            for profile, is_compiled in compiled.items():
                note(profile, _ours(case, own_task, profile, is_compiled, turn, scratch))
            for peer, python in pythons.items():
                note(peer, _theirs(case, peer_task, peer, python, turn, scratch))
    return timings


def _ours(case: Case, task: str, profile: str, is_compiled: bool, turn: int, scratch: Path) -> Timing:
    results = scratch / f"results-{profile}-{turn}"
    flags = {
        "algorithm": case.variant,
        "task": task,
        "steps": case.steps,
        "seeds": f"{turn}-{turn}",
        "profile": profile,
        "compile": "on" if is_compiled else "off",
        "curve-points": PARTS - 1,
        "episodes": 1,
        "workers": 1,
        "results": results,
    }
    words = [f"--{flag}={value}" for flag, value in flags.items()]
    finished = timed(*DRLBENCH, "run", *words, environment={"TORCHINDUCTOR_CACHE_DIR": scratch / profile})
    (record,) = RunStore(results).records()
    first, last = record.curve[0], record.curve[-1]
    assert first.seconds and last.seconds
    return Timing(
        budget=case.steps,
        steady_steps=last.steps - first.steps,
        steady_seconds=last.seconds - first.seconds,
        whole_seconds=finished.seconds,
        peak_memory=finished.peak_memory,
    )


def _theirs(case: Case, task: str, peer: PeerName, python: Path, turn: int, scratch: Path) -> Timing:
    steps = case.steps_of(peer, turn)
    job = {
        "library": peer,
        "algorithm": case.algorithm,
        "task": task,
        "settings": case.settings,
        "steps": steps,
        "warm_up": steps // PARTS,
        "seed": turn,
        "compile_cache": str(scratch / peer),
    }
    window, finished = run_program(python, PEERS[peer].program, job, scratch)
    return Timing(
        budget=steps,
        steady_steps=window["steps"],
        steady_seconds=window["seconds"],
        whole_seconds=finished.seconds,
        peak_memory=finished.peak_memory,
    )
