"""The figures carried over from other projects are those in their files."""

import csv
import json
from statistics import fmean, stdev

import numpy as np

from harness.maintenance.reference_runs.comparisons import OUTSIDE

TABLES = {"rl_zoo": "RL Zoo", "cleanrl": "CleanRL", "tianshou": "Tianshou"}
ROBOTS = ("HalfCheetah", "Hopper", "Walker2d")


def row(beside, task, steps, source, scores):
    deviation = f"{stdev(scores):.1f}" if scores[1:] else ""
    return [beside, task, str(steps), source, f"{fmean(scores):.1f}", deviation, str(len(scores))]


def from_tables(shared):
    for given in csv.DictReader((shared / "reference/published_scores.csv").read_text().splitlines()):
        algorithm = given["algorithm"].lower().removesuffix("_continuous_action")
        robot = given["task"].partition("-v")[0]
        if algorithm in ("ppo", "sac", "td3") and robot in ROBOTS and given["steps"] == "1000000":
            deviation = f"{float(given['std']):.1f}" if given["std_over"] == "seeds" else ""
            mean, source = f"{float(given['mean']):.1f}", TABLES[given["source"]]
            yield [algorithm, f"{robot}-v5", given["steps"], source, mean, deviation, given["n_seeds"]]


def from_curves(shared):
    def dopamine(file, agent, iteration):
        points = json.loads((shared / "real/dopamine" / file).read_text())
        return [
            point["Value"] for point in points if (point["Agent"], point["Iteration"]) == (agent, iteration)
        ]

    for algorithm, marks in (("ppo", (300_000, 600_000)), ("sac", (50_000, 100_000))):
        log = np.load(shared / f"real/zoo_training/{algorithm}/Hopper-v3_1/evaluations.npz")
        for steps in marks:
            yield row(
                algorithm, "Hopper-v5", steps, "RL Zoo", [log["results"][log["timesteps"] == steps].mean()]
            )
    for robot in ROBOTS:
        for steps in (50_000, 100_000):
            scores = dopamine(f"mujoco/{robot.lower()}.json", "SAC", steps // 1000)
            yield row("sac", f"{robot}-v5", steps, "Dopamine", scores)
    for agent in ("DQN", "Rainbow"):
        for iteration in (0, 1, 2):
            scores = dopamine("atari/breakout.json", agent, iteration)
            yield row("", "ALE/Breakout-v5", 250_000 * (iteration + 1), f"Dopamine's {agent}", scores)


def test_each_figure_is_its_sources(shared):
    _, *carried_over = csv.reader(OUTSIDE.read_text().splitlines())
    # Tianshou's early points come from its published curves, which are not among the shared files.
    checkable = [figure for figure in carried_over if figure[3] != "Tianshou" or figure[2] == "1000000"]
    assert len(carried_over) - len(checkable) == 12
    assert sorted(checkable) == sorted([*from_tables(shared), *from_curves(shared)])
