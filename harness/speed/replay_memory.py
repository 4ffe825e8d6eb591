"""Peak memory of DQN with a full Atari replay, through gradient steps and a checkpoint.

A real learner's replay is filled with a few real episodes, over and over, which spares the emulator's time.
The checkpoint needs as much room in the temporary folder as the replay takes in memory.
"""

import argparse
import copy
import tempfile
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from harness.runs import machine
from harness.runs.asking.selection import Selection
from harness.runs.executors.pool import Pool
from harness.runs.planning import Planner
from harness.runs.store import RunStore
from harness.runs.worker import execution
from harness.runs.worker.checkpoints import Checkpoints
from harness.speed.tables import markdown, verdict

FULL, TARGET_GB = 1_000_000, 8
_REAL_STEPS, _UPDATES = 500, 20


def fill(learner: Any, steps: int) -> None:
    env, played, has_ended = learner.env, list[tuple](), False
    while len(played) < _REAL_STEPS or not has_ended:
        obs = env.obs.copy()
        action = learner.act(obs)
        step = copy.deepcopy(env.step(action))
        played.append((obs, action, step))
        has_ended = (step.terminated | step.truncated).all()
    for transition in islice(cycle(played), steps):
        learner.replay.add(*transition)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=FULL)
    frames = parser.parse_args().frames
    selection = Selection(algorithms=[f"dqn@buffer_size={frames}"], tasks=["ALE/Breakout-v5"])
    with tempfile.TemporaryDirectory(prefix="drlbench-speed-") as folder:
        with Pool(1) as pool:
            spec = Planner(RunStore(folder), pool).plan(selection.requests()).specs[0]
        training = execution.start(spec)
        learner: Any = execution.build(spec, training)
        peaks = {"Empty": machine.peak_memory()}
        fill(learner, frames + frames // 20)  # Past the end, so that the spare frames are touched too.
        peaks["Filled"] = machine.peak_memory()
        learner.train(_UPDATES)
        peaks["Trained"] = machine.peak_memory()
        checkpoints = Checkpoints(Path(folder, "saved"), 0, str(spec))
        checkpoints.save_if_due(training)
        peaks["Checkpointed"] = machine.peak_memory()
        on_disk = Path(folder, "saved", "checkpoint").stat().st_size
    row = {"Transitions held": f"{learner.replay.length:,}"}
    row |= {name: f"{size / 1e9:.2f} GB" for name, size in (peaks | {"Checkpoint on disk": on_disk}).items()}
    if frames == FULL:
        row["Target"] = verdict(f"under {TARGET_GB} GB", max(peaks.values()) < TARGET_GB * 1e9)
    print(f"The process's peak so far, after each stage. A GB is 10^9 bytes.\n\n{markdown([row])}")


if __name__ == "__main__":
    main()
