import ast
import sys

import pytest

from harness.runs.asking.registry import AlgorithmSpec
from harness.runs.files import OWN_PACKAGES, package_folder
from harness.speed import overhead, whole_job
from harness.speed.cases import PARTS, PEERS, all_cases
from harness.speed.commands import timed
from harness.speed.compile_choice import shortest
from harness.speed.environments import PROGRAMS
from harness.speed.leads import command_rows, rate_rows, report
from harness.speed.training import key_of
from harness.speed.turns import Measured, Timing

CASES = all_cases()


def timing(rate, whole=1.0, budget=CASES["sac-halfcheetah"].steps):
    return Timing(
        budget=budget, steady_steps=4 * rate, steady_seconds=4, whole_seconds=whole, peak_memory=5 * 10**8
    )


SAC = Measured(
    key="",
    compiled={"cpu": True, "cpu-bf16": False},
    timings={
        "cpu": [timing(260, 30), timing(280, 12), timing(150, 14)],
        "cpu-bf16": [timing(390), timing(390), timing(390)],
        "stable_baselines3": [timing(100, 20), timing(100, 5, budget=1), timing(100, 5, budget=1)],
        "sbx": [timing(200, 25), timing(200, 18), timing(100, 9, budget=1)],
    },
)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_side_learns_throughout_a_window_of_whole_rounds(case):
    settings = case.settings
    size = settings.get("n_envs", 1) * settings.get("train_freq", settings.get("n_steps", 1))
    for steps in (case.steps, *case.peers.values()):
        assert steps % size == 0
        assert steps >= 2 * size
        assert settings.get("learning_starts", 0) < steps // PARTS
    assert all(targets.keys() <= case.peers.keys() for targets in case.targets.values())
    assert AlgorithmSpec.parse(case.variant).variant.keys() == (settings | case.own_settings).keys()


def test_a_lead_pairs_the_sides_turn_by_turn_and_is_judged_against_its_own_target():
    rows = [(row["Lead (range)"], row["Target"]) for row in rate_rows(CASES["sac-halfcheetah"], SAC)]
    assert rows == [
        ("2.60x (1.50-2.80)", ""),
        ("1.40x (1.30-1.50)", "1.3x: met"),
        ("3.90x (3.90-3.90)", ""),
        ("1.95x (1.95-3.90)", "2x: **missed**"),
    ]


def test_only_turns_of_the_whole_budget_time_the_whole_command():
    rows = {row["Side"]: row for row in command_rows(CASES["sac-halfcheetah"], SAC)}
    times = {side: (row["Whole command, cold"], row["Warm"]) for side, row in rows.items()}
    assert times["drlbench `cpu`, compiled"] == ("30.0 s", "13.0 s")
    assert times["Stable-Baselines3"] == ("20.0 s", "20.0 s")
    assert times["SBX"] == ("25.0 s", "18.0 s")


def test_the_report_states_the_differences_of_the_measured_cases_alone():
    case = CASES["sac-halfcheetah"].model_copy(update={"differences": ["Its clip differs."]})
    text = report(CASES | {"sac-halfcheetah": case}, {"sac-halfcheetah": SAC}, "a core")
    assert "**SAC, HalfCheetah.** Its clip differs." in text
    assert "VMAS" not in text


def test_a_kept_case_goes_stale_with_its_work_and_not_with_its_wording():
    case = CASES["sac-halfcheetah"]
    key = key_of(case, {}, 3)
    assert key_of(case.model_copy(update={"title": "Another"}), {}, 3) == key
    assert key_of(case.model_copy(update={"steps": 4}), {}, 3) != key
    assert key_of(case, {}, 2) != key


def test_peers_are_pinned_and_import_nothing_of_ours():
    for peer in PEERS.values():
        assert (PROGRAMS / peer.program).exists()
        _, *pins = (PROGRAMS / f"{peer.environment}.txt").read_text().splitlines()
        assert all("==" in pin and "/" not in pin for pin in pins)
    for program in PROGRAMS.glob("*.py"):
        for node in ast.walk(ast.parse(program.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert ast.unparse(node).split()[1].partition(".")[0] not in OWN_PACKAGES


def test_memory_counts_a_commands_children_too():
    child = "import time; held = b'x' * 10**8; time.sleep(1)"
    parent = f"import subprocess, sys; held = b'x' * 10**8; subprocess.run([sys.executable, '-c', {child!r}])"
    assert timed(sys.executable, "-c", parent).peak_memory > 2 * 10**8


def test_a_failed_command_gives_its_reason_and_no_figure():
    with pytest.raises(SystemExit, match="ended with 1:\nno such task"):
        timed(sys.executable, "-c", "raise SystemExit('no such task')")


def test_the_shortest_compiled_run_is_found():
    assert shortest(lambda steps: steps >= 80_100) == 80_896
    assert shortest(lambda steps: False) is None


def test_time_outside_the_run_counts_as_overhead():
    phases = {"setup": 1, "compile": 9, "collect": 40, "update": 40, "evaluate": 4, "checkpoint": 1}
    assert list(overhead.shares(phases, 100).values()) == [0.04, 0.01, 0.05]


def test_fewer_seeds_scale_up_the_training_alone():
    assert whole_job.scaled_up(whole=70, training=60, seeds=2) == 310
    assert whole_job.scaled_up(whole=70, training=60, seeds=10) == 70


def test_the_harmless_change_still_has_its_place():
    assert whole_job.OLD in (package_folder("harness").parent / whole_job.EDITED).read_text()
