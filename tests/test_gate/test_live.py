"""The gate on a user's repository, which has its own folder named `algorithms`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli import ROOT, copy_of_source, drlbench, edit

from harness.gate.calibration.planting import commit_everything, declare_editable
from harness.gate.live import Gate
from harness.gate.presets import preset_steps, shortened
from harness.gate.sides.side import Planned
from harness.gate.statistics.rules import Rules
from harness.gate.testing import assert_no_regression
from harness.runs.asking.selection import Selection

BALANCER = """
import time
import numpy as np
from harness.contracts.algorithm import Algorithm
from harness.contracts.policy import Policy
SIGN = 1

class Balance(Policy):
    def __init__(self, weights):
        self.weights = weights

    def act(self, obs, carry):
        return (obs @ self.weights > 0).astype(int), carry

class Mine(Algorithm):
    def __init__(self, config, setup):
        super().__init__(config, setup)
        self.weights = np.array([0, 0, 1, 0.005 * setup.seeds.generator("gain").random()]) * SIGN

    def advance(self):
        if not self.setup.budget.left:
            return None
        self.setup.budget.spend(1)
        return {}

    def policy(self):
        return Balance(self.weights)
"""
BENCHMARK = """
steps: 10
episodes: 2
curve_points: 1
experiments:
  - {tasks: CartPole-v1, algorithms: ["algorithms/mine.py:Mine"]}
"""
MINE = Path("algorithms/mine.py")
SPEND = "self.setup.budget.spend(1)"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    (folder / "algorithms").mkdir(parents=True)
    monkeypatch.chdir(folder)
    MINE.write_text(BALANCER)
    Path("benchmark.yaml").write_text(BENCHMARK)
    Path("requirements.txt").write_text("numpy==1.0\nruff==0.1\n")
    commit_everything(folder)
    return folder


def gate(timing=False, benchmark="benchmark.yaml", **selection):
    return Gate(Selection(benchmark=benchmark, **selection), workers=1, timing=timing).against("HEAD")


def stored_runs():
    return set(Path("results/gate/runs").glob("*/*"))


def test_a_comment_trains_nothing_and_an_unused_pin_is_no_obstacle(repository):
    edit(MINE, "SIGN = 1", "SIGN = 1  # towards the lean")
    edit(Path("requirements.txt"), "ruff==0.1", "ruff==0.2")
    assert assert_no_regression("benchmark.yaml", against="HEAD").verdict == "identical"
    assert not stored_runs()


def test_a_bug_is_confirmed_on_fresh_seeds_and_the_tree_is_untouched(repository):
    edit(MINE, "SIGN = 1", "SIGN = -1")
    decision = gate(benchmark=repository / "benchmark.yaml")
    (result,) = decision.algorithms
    assert (decision.verdict, result.seeds_used, result.confirmation_seeds) == ("regression", 10, 5)
    assert "by step 5 they differ in weights" in result.first_difference
    assert subprocess.check_output(["git", "status", "--porcelain", "-uno"], text=True) == f" M {MINE}\n"
    assert len(stored_runs()) == 20


def test_a_fault_in_the_last_step_is_not_identical(repository):
    edit(MINE, SPEND, f"{SPEND}; 1 / self.setup.budget.left")
    with pytest.raises(AssertionError, match=r"(?s)REGRESSION.*crashed.*ZeroDivisionError"):
        assert_no_regression("benchmark.yaml", against="HEAD", workers=1)


def test_the_same_bits_are_identical_unless_they_come_slower(repository):
    edit(MINE, SPEND, f"{SPEND}; time.sleep(0.005)")
    assert (gate(seeds=3).verdict, len(stored_runs())) == ("identical", 6)
    decision = gate(timing=True, seeds=3)
    assert decision.verdict == "regression" and "Slower" in str(decision)
    assert len(stored_runs()) == 6


def test_a_changed_budget_or_pin_is_inconclusive(repository):
    edit(Path("requirements.txt"), "numpy==1.0", "numpy>=2")
    decision = gate()
    assert decision.verdict == "inconclusive" and "moves numpy from ==1.0 to >=2" in str(decision)
    edit(Path("benchmark.yaml"), "steps: 10", "steps: 20")
    decision = gate()
    assert decision.verdict == "inconclusive" and "budget changed from 10 to 20" in str(decision)


def test_a_wrong_ref_is_bad_input(repository):
    with pytest.raises(ValueError, match="'nowhere' is no commit"):
        Gate(Selection(benchmark="benchmark.yaml")).against("nowhere")


def test_presets_compile_if_the_full_run_or_all_their_seeds_would_and_wrap_the_replay():
    config = {"buffer_size": 10**6, "learning_starts": 10_000}
    eager, compiled = (
        Planned(0, 0, {}, {"config": config, "compiled": on}, None, []) for on in (False, True)
    )
    assert [shortened(eager, 6000, long)["compile"] for long in (eager, compiled, "Refused")] == [
        "off",
        "on",
        "off",
    ]
    assert shortened(compiled, 6000, eager) == {
        "steps": 6000,
        "compile": "on",
        "overrides": {"buffer_size": 3000, "learning_starts": 1500},
    }
    place = ("ppo@gamma=0.9", "classic", "CartPole-v1")
    assert preset_steps(Selection(benchmark="classic"), *place) == preset_steps(Selection(), *place) > 0
    assert not preset_steps(Selection(steps=99), *place) and not preset_steps(
        Selection(benchmark="quick"), *place
    )


@pytest.mark.slow
def test_more_memory_fails_within_its_limit_only(repository):
    edit(MINE, SPEND, f"{SPEND}; self.scratch = bytes(range(256)) * 400_000")
    loose = Rules(max_slowdown=1000, max_memory=10)
    selection = Selection(benchmark="benchmark.yaml", seeds=3)
    assert "Larger" in str(Gate(selection, rules=Rules(max_slowdown=1000)).against("HEAD"))
    assert Gate(selection, rules=loose).against("HEAD").verdict == "identical"


@pytest.mark.slow
def test_the_stored_baseline_is_reused_and_a_harmless_change_passes(repository):
    assert Gate(Selection(benchmark="benchmark.yaml", seeds=48)).store_baseline("HEAD") == 48
    edit(MINE, "0.005 *", "0.00501 *")
    decision = gate(timing=True)
    assert decision.verdict == "pass" and len(stored_runs()) == 48 + decision.seeds_used


@pytest.mark.slow
def test_code_that_no_longer_imports_is_a_regression(repository):
    edit(MINE, "SIGN = 1", "SIGN = missing")
    assert "no longer runs" in str(
        decision := gate(algorithms=f"{repository / MINE}:Mine", benchmark=None, tasks="CartPole-v1")
    )
    assert decision.verdict == "regression"


@pytest.mark.slow
def test_the_baseline_may_have_its_own_python(repository):
    edit(Path("requirements.txt"), "numpy==1.0", "numpy>=2")
    decision = Gate(Selection(benchmark="benchmark.yaml")).against("HEAD", Path(sys.executable))
    assert decision.verdict == "identical"


@pytest.mark.slow
@pytest.mark.parametrize("where", ["project/src", "own repository", "no repository"])
def test_an_editable_library_is_taken_as_it_was(repository, tmp_path, monkeypatch, where):
    root = tmp_path / where
    (root / "signs").mkdir(parents=True)
    source = root / "signs" / "__init__.py"
    source.write_text("SIGN = 1\n")
    declare_editable("signs", root, tmp_path / "site")
    for folder in (root, tmp_path / "site"):
        monkeypatch.syspath_prepend(folder)
    if where == "own repository":
        commit_everything(root)
    edit(MINE, "SIGN = 1", "from signs import SIGN")
    commit_everything(repository)
    words = [Path(sys.executable).with_name("drlbench"), "gate", "benchmark.yaml", "--against", "HEAD"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path[:2])}
    unchanged = subprocess.run(words, env=environment, capture_output=True, text=True)
    assert "so not run" in unchanged.stdout, unchanged.stderr
    source.write_text("SIGN = -1\n")
    os.utime(source, (source.stat().st_mtime + 5,) * 2)
    assert subprocess.run(words, env=environment).returncode == (3 if where == "no repository" else 1)


@pytest.mark.slow
def test_drlbench_gates_its_own_code_and_two_specs(tmp_path):
    commit_everything(copy_of_source(tmp_path))
    small = "-t FrozenLake-v1 --steps 10000 --episodes 50 --no-timing"
    drlbench(tmp_path, f"gate {small} --baseline q-learning --candidate q-learning@gamma=0", expect=1)
    edit(tmp_path / "algorithms/tabular/q_learning.py", "self.q[next_state].max()", "0")
    printed = drlbench(
        tmp_path, f"gate {small} -a q-learning -a value-iteration --against HEAD", expect=1
    ).stdout
    assert "q-learning: regression" in printed and "so not run: value-iteration" in printed


@pytest.mark.slow
def test_the_dvc_stage_writes_the_verdict(repository):
    pipeline = Path("harness/gate/pipeline")
    pipeline.mkdir(parents=True)
    (pipeline / "dvc.yaml").write_text((ROOT / pipeline / "dvc.yaml").read_text())
    (pipeline / "params.yaml").write_text("selection: benchmark.yaml\nagainst: HEAD\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "DVC_NO_ANALYTICS": "1"}
    script = f"dvc init -q && dvc config core.check_update false && dvc repro {pipeline}/dvc.yaml"
    subprocess.run(script, shell=True, env=environment, check=True)
    assert "identical" in Path("results/gate/verdict.md").read_text()
