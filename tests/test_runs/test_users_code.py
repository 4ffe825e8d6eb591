"""Users' own classes, environments, suites and scripts."""

import json
import subprocess
import sys

import pytest
import sb3_contrib
from cli import ROOT, drlbench, edit, rows
from probes import Ending, real, train

from harness.contracts.uniform import UniformPolicy
from harness.runs.script import Script
from harness.runs.store import RunStore
from harness.runs.worker.loading import algorithm_class

TINY = "--steps 300 --episodes 2 --seeds 1 --curve-points 0 --workers 1"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("has_init", [True, False])
def test_a_repository_with_its_own_algorithms_folder(tmp_path, has_init):
    mine = """
from algorithms.tabular.q_learning import QLearning  # drlbench's
from algorithms.uniform import RATE  # theirs, although drlbench has that module too
class Mine(QLearning):
    def learn(self, *step):
        return RATE * super().learn(*step)
"""
    write(tmp_path, {"algorithms/tabular/mine.py": mine, "algorithms/uniform.py": "RATE = 1"})
    write(
        tmp_path, dict.fromkeys(["algorithms/__init__.py", "algorithms/tabular/__init__.py"] * has_init, "")
    )
    script = "import harness; print(*harness.run(algorithms=['random', 'algorithms/tabular/mine.py:Mine'], "
    script += "tasks='FrozenLake-v1', steps=300, seeds=1, episodes=2, workers=1)['cached'])"
    (tmp_path / "go.py").write_text(script)

    def cached():
        return subprocess.check_output([sys.executable, "go.py"], cwd=tmp_path, text=True).split()

    assert cached() == ["False", "False"]
    edit(tmp_path / "algorithms/uniform.py", "1", "22")
    assert cached() == ["True", "False"]


def test_subclasses_take_their_parents_presets_except_where_they_change_a_default(tmp_path):
    mine = """
from dataclasses import dataclass
import stable_baselines3
from algorithms.policy.ppo import PPO, PPOConfig
@dataclass(frozen=True)
class Settings(PPOConfig):
    n_epochs: int = 2
class Ours(PPO):
    config: Settings
class Theirs(stable_baselines3.PPO):
    def __init__(self, *args, extra: float = 1.0, **kwargs):
        super().__init__(*args, **kwargs)
        assert extra == 2
class Branches(PPO):
    def update(self, batch):
        return super().update(batch) if batch.advantage.sum() != 0 else {}
"""
    write(tmp_path, {"mine.py": mine})
    drlbench(tmp_path, f"run -a mine.py:Ours -a mine.py:Theirs@extra=2 -t CartPole-v1 {TINY}")
    ours, theirs = (record.identity.config for record in RunStore(tmp_path / "results").records())
    assert (ours["n_envs"], ours["n_epochs"], theirs["n_envs"], theirs["n_epochs"]) == (8, 2, 8, 20)
    broken = drlbench(tmp_path, f"run -a mine.py:Branches -t CartPole-v1 {TINY} --compile on", expect=2)
    assert "not one graph" in broken.stderr


@pytest.mark.parametrize("name", sb3_contrib.__all__)
def test_every_algorithm_of_sb3_contrib_repeats_within_budget(name):
    algorithm = algorithm_class(f"sb3_contrib:{name}")
    task = next(
        t for t in (Ending(), Ending(continuous=True)) if all(n & t.offers() for n in algorithm.needs)
    )
    first, second = (train(algorithm, task, 100, curve_points=points)[0] for points in (0, 1))
    assert first.digest() == second.digest()
    assert first.setup.budget.spent == 100


def test_an_entry_point_names_an_algorithm(tmp_path):
    info = {
        "METADATA": "Metadata-Version: 2.1\nName: plug\nVersion: 1\n",
        "RECORD": "plug.py,,\n",
        "entry_points.txt": "[drlbench.algorithms]\nplugged = plug:Plugged\n",
    }
    write(tmp_path / "site/plug-1.dist-info", info)
    write(tmp_path, {"site/plug.py": "from algorithms.uniform import Random\nclass Plugged(Random): pass"})
    path = {"PYTHONPATH": str(tmp_path / "site")}
    assert "plugged" in drlbench(tmp_path, "list algorithms", **path).stdout
    assert rows(tmp_path, f"run -a plugged -t CartPole-v1 {TINY}", **path)[0]["status"] == "ok"


def test_their_environment_in_their_suite_is_normalised_by_their_scores(tmp_path):
    environment = """
import gymnasium
class Flat(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Discrete(1)
    def __init__(self, pay): self.pay = pay
    def reset(self, seed=None, options=None): return 0, {}
    def step(self, action): return 0, self.pay, False, False, {}
gymnasium.register("Flat-v0", Flat, max_episode_steps=5)
"""
    suite = "tasks:\n  flat:Flat-v0: {low: 0, high: 40}\nprotocol: {arguments: {pay: 2}}\nsteps: 10\n"
    write(tmp_path, {"flat.py": environment, "plains.yaml": suite})
    words = "run -a random -s plains.yaml --seeds 2"
    assert {(row["suite"], row["protocol"], row["score"]) for row in rows(tmp_path, words)} == {
        ("plains", "plains-v1", 10)
    }
    assert rows(tmp_path, "aggregate -s plains.yaml --out out")["plains"]["random"]["iqm"]["value"] == 0.25
    assert {row["outcome"] for row in rows(tmp_path, "verify")} == {"match"}
    edit(tmp_path / "flat.py", "0, self.pay,", "0, -self.pay,")
    assert {row["score"] for row in rows(tmp_path, words)} == {-10}


def test_their_code_reaches_neither_other_algorithms_nor_other_seeds(tmp_path):
    meddler = """
import numpy, algorithms.tabular.q_learning as built_in
built_in.scheduled_epsilon = lambda config, progress: 0.0
STREAM = numpy.random.default_rng(0)
class Mine(built_in.QLearning):
    def learn(self, state, action, reward, *rest):
        return super().learn(state, action, reward + STREAM.random(), *rest)
"""
    write(tmp_path, {"mine.py": meddler})
    words = f"-t FrozenLake-v1 {TINY} --checkpoint-seconds 0"
    result = drlbench(tmp_path, f"run -a mine.py:Mine -a q-learning {words} --seeds 2 --json")
    assert "changes variables of a module" in result.stderr
    together = {row["id"]: row["digest"] for row in json.loads(result.stdout)}
    for algorithm in ("mine.py:Mine", "q-learning"):
        (alone,) = rows(tmp_path, f"run -a {algorithm} {words} --seeds 1-1 --results alone")
        assert alone["digest"] == together[alone["id"]]


def test_what_their_environment_loads_by_name_or_reads_is_noticed(tmp_path):
    maker = """
import gymnasium, importlib, pathlib
def make(kind="pay"):
    factor = importlib.import_module(f"parts.{kind}").FACTOR * int(pathlib.Path("level.txt").read_text())
    return gymnasium.wrappers.TransformReward(gymnasium.make("CartPole-v1").unwrapped, lambda r: 1 * factor)
"""
    registration = "import gymnasium\ngymnasium.register('Paid-v0', 'maker:make', max_episode_steps=1)"
    write(
        tmp_path, {"paid.py": registration, "maker.py": maker, "parts/pay.py": "FACTOR = 1", "level.txt": "1"}
    )
    words = f"run -a random -t paid:Paid-v0 {TINY}"
    assert [rows(tmp_path, words)[0][key] for key in ("score", "cached")] == [1, True]
    for file, old, new, score in [
        ("level.txt", "1", "20", 20),
        ("parts/pay.py", "1", "30", 600),
        ("maker.py", "1 *", "-1 *", -600),
    ]:
        edit(tmp_path / file, old, new)
        assert rows(tmp_path, words)[0]["score"] == score


READER = """
import pathlib
from algorithms.uniform import Random
class M(Random):
    def advance(self):
        pathlib.Path("level.txt").read_text()
"""


@pytest.mark.parametrize(("project", "results"), [("project", "."), (".cache/project", "results")])
def test_a_data_file_is_noticed_wherever_the_project_lies(tmp_path, project, results):
    folder = tmp_path / project
    write(folder, {"mine.py": READER, "level.txt": "1"})
    drlbench(folder, f"run -a mine.py:M -t CartPole-v1 {TINY} --results {results}", HOME=str(tmp_path))
    (record,) = RunStore(folder / results).records()
    assert list(record.read_files) == ["level.txt"]


def test_a_run_is_returned_even_if_its_data_file_has_changed_since(tmp_path):
    edits = "        import os; os.system('echo 2 > level.txt')\n"
    write(tmp_path, {"mine.py": READER + edits, "level.txt": "1"})
    found = rows(tmp_path, f"run -a mine.py:M -t CartPole-v1 {TINY}")
    assert [(row["status"], row["cached"]) for row in found] == [("ok", False)]


def test_a_history_file_of_their_own_hides_no_source(tmp_path):
    sources = {"src/history.json": '{"loss": [1]}', "src/train.py": "A = 1"}
    write(tmp_path, sources | {"src/results/cache/a.json": "{}", "a.yaml": ""})
    RunStore(tmp_path / "src/results").note()
    code = Script(command=["python"], sources=["src"]).code(str(tmp_path / "a.yaml"))
    assert {name for name in code.sources.values() if name.startswith("src/")} == sources.keys()


def test_a_pettingzoo_environment_scores_as_the_same_built_in_task_does():
    name = "mpe/simple_speaker_listener"
    wrapped, built_in = real("pettingzoo:mpe2.simple_speaker_listener_v4"), real(name)
    assert wrapped.team == built_in.team and wrapped.action_space == built_in.action_space
    policy = UniformPolicy(wrapped.action_space)
    ours, theirs = (task.evaluate(policy, [1, 2], [task.simulator()]).returns for task in (built_in, wrapped))
    assert theirs == pytest.approx(ours)
    assert train(algorithm_class("algorithms.multi_agent.vdn:VDN"), wrapped, 100)[0].returns


SCRIPT = """
import sys
task, seed, steps, bonus, note = sys.argv[1:]
assert (task, note) == ("their-cartpole", "a b; $(touch hacked)")
if seed == "2":
    raise ValueError("planted")
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.event_file_writer import EventFileWriter
writer = EventFileWriter("runs/any")
for step in range(100, int(steps) + 1, 100):
    event = Event(step=step)
    event.summary.value.add(tag="charts/episodic_return", simple_value=int(seed) + float(bonus))
    writer.add_event(event)
writer.close()
"""


def test_a_script_is_run_without_a_shell_cached_by_its_sources_and_said_to_score_itself(tmp_path):
    description = f"""
command: [{sys.executable}, train.py, {{task}}, {{seed}}, {{steps}}, {{bonus}}, "{{note}}"]
sources: [train.py]
parameters: {{bonus: 10, note: "a b; $(touch hacked)"}}
task_names: {{CartPole-v1: their-cartpole}}
"""
    write(tmp_path, {"cleanrl/train.py": SCRIPT, "cleanrl/ppo.yaml": description})
    words = "run -a cleanrl/ppo.yaml@bonus=30 -t CartPole-v1 --steps 300 --seeds 3"
    first, second, failed = rows(tmp_path, words, expect=1)
    assert [(row["score"], row["metric"]) for row in (first, second)] == [
        (30, "training return"),
        (31, "training return"),
    ]
    assert "planted" in failed["error"] and not list(tmp_path.rglob("hacked"))
    edit(tmp_path / "cleanrl/train.py", "import sys", "import sys  # A comment.")
    assert all(row["cached"] for row in rows(tmp_path, words, expect=1))
    edit(tmp_path / "cleanrl/train.py", '"2"', '"99"')
    assert not any(row["cached"] for row in rows(tmp_path, words))
    drlbench(tmp_path, "report --out report")
    assert "scored itself" in (tmp_path / "report/index.html").read_text()


def test_init_overwrites_nothing_and_ships_our_own_pipeline(tmp_path):
    write(tmp_path, {"params.yaml": "mine: 1"})
    outcomes = {row["name"]: row["outcome"] for row in rows(tmp_path, "init")}
    assert outcomes.pop("params.yaml") == "kept" and set(outcomes.values()) == {"added"}
    assert (tmp_path / "params.yaml").read_text() == "mine: 1"
    assert (tmp_path / "dvc.yaml").read_text() == (ROOT / "dvc.yaml").read_text()
    assert "analytics = false" in (tmp_path / ".dvc/config").read_text()
    assert {row["outcome"] for row in rows(tmp_path, "init")} == {"kept"}
