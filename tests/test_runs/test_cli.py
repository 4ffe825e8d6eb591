"""The commands, on algorithms that need no torch and so start fast."""

import csv
import io
import json
import subprocess
import sys

import cv2
import pytest
from cli import drlbench, rows
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import harness
from harness.runs.store import RunStore

LAKE = "-t FrozenLake-v1 --steps 3000 --episodes 8 --seeds 2"


def test_run_then_scores_then_verify(tmp_path):
    first = rows(tmp_path, f"run -a random -a q-learning {LAKE}")
    assert {"algorithm", "suite", "task", "seed", "status", "steps", "score", "digest"} < first[0].keys()
    assert [(row["algorithm"], row["seed"], row["steps"], row["cached"]) for row in first] == [
        ("random", 0, 0, False),
        ("random", 1, 0, False),
        ("q-learning", 0, 3000, False),
        ("q-learning", 1, 3000, False),
    ]
    assert rows(tmp_path, f"run -a random -a q-learning {LAKE}") == [row | {"cached": True} for row in first]
    table = list(csv.DictReader(io.StringIO(drlbench(tmp_path, "scores").stdout)))
    assert sorted(row["digest"] for row in table) == sorted(row["digest"] for row in first)
    assert {row["outcome"] for row in rows(tmp_path, "verify")} == {"match"}

    store = RunStore(tmp_path / "results")
    wrong, foreign, *_ = store.records()
    wrong.curve[2].checksums["q"] = "0"
    foreign.identity.platform["processor"] = "another"
    store.save(wrong)
    store.save(foreign)
    checks = rows(tmp_path, "verify -a q-learning", expect=1)
    assert [row["outcome"] for row in checks] == ["mismatch", "not comparable"]
    assert checks[0]["reason"] == "by step 900 they differ in q"


def test_a_record_says_where_it_came_from_and_what_it_cost(tmp_path):
    commit = "git init -q && echo a > a && git add a && git -c user.name=a -c user.email=a@b commit -qm a"
    subprocess.run(f"{commit} && echo b > a", shell=True, cwd=tmp_path, check=True)
    drlbench(tmp_path, f"run -a q-learning {LAKE}")
    record = RunStore(tmp_path / "results").records()[0]
    assert len(record.provenance.commit) == 40 and record.provenance.dirty
    assert {"numpy", "gymnasium"} <= record.provenance.versions.keys()
    assert record.cost.seconds["collect"] > 0 and record.cost.seconds["evaluate"] > 0
    assert record.cost.memory["learned state"] == 16 * 4 * 8
    assert record.cost.peak_memory >= record.cost.memory["libraries"] > 0


def test_another_name_for_a_stored_run_trains_nothing_and_keeps_both_names(tmp_path):
    drlbench(tmp_path, f"run -a q-learning {LAKE}")
    assert all(row["cached"] for row in rows(tmp_path, f"run -a q-learning@gamma=99e-2 {LAKE}"))
    assert {row["algorithm"] for row in rows(tmp_path, "scores")} == {"q-learning", "q-learning@gamma=99e-2"}


def test_runs_in_another_folder_can_be_reused(tmp_path):
    drlbench(tmp_path, f"run -a q-learning {LAKE}")
    assert all(
        row["cached"] for row in rows(tmp_path, f"run -a q-learning {LAKE} --results new --reuse results")
    )
    assert rows(tmp_path, "scores --results new") == rows(tmp_path, "scores")


def test_a_dry_run_says_why_and_trains_nothing(tmp_path):
    assert {row["reason"] for row in rows(tmp_path, f"run -a q-learning {LAKE} --dry-run")} == {"never run"}
    assert not (tmp_path / "results" / "runs").exists()
    drlbench(tmp_path, f"run -a q-learning {LAKE}")
    more = rows(tmp_path, f"run -a q-learning {LAKE} --seeds 1-2 --dry-run")
    assert [(row["cached"], row["reason"]) for row in more] == [(True, None), (False, "a new seed")]
    assert "budget 3000 -> 77" in drlbench(tmp_path, f"run -a q-learning {LAKE} --steps 77 --dry-run").stdout


def test_shards_cover_every_run_once_and_merge(tmp_path):
    words = f"run -a random -a q-learning {LAKE}"
    whole = {row["id"]: row["digest"] for row in rows(tmp_path, f"{words} --results whole")}
    parts = [rows(tmp_path, f"{words} --shard {part}/3 --results part{part}") for part in (1, 2, 3)]
    assert sorted(row["id"] for part in parts for row in part) == sorted(whole)
    assert rows(tmp_path, f"{words} --shard 0/3 --results part3")[0]["cached"]
    drlbench(tmp_path, "import part1 part2 part3")
    assert {row["id"]: row["digest"] for row in rows(tmp_path, words) if row["cached"]} == whole


def test_a_shard_may_be_empty(tmp_path):
    assert harness.run(
        algorithms="random", tasks="FrozenLake-v1", seeds=1, shard="1/2", results=tmp_path
    ).empty


def test_data_sets_with_unlike_facts_share_a_table(tmp_path):
    printed = drlbench(tmp_path, "datasets -t diagnostic/logged-chain -t offline/cartpole-random").stdout
    header, *lines = (line.split() for line in printed.splitlines())
    assert "content_hash" in header
    assert [line[0] for line in lines] == ["diagnostic/logged-chain", "offline/cartpole-random"]


def test_curves_reach_tensorboard(tmp_path):
    drlbench(tmp_path, f"run -a q-learning {LAKE} --seeds 1 --tensorboard")
    (record,) = RunStore(tmp_path / "results").records()
    (folder,) = tmp_path.glob("results/tensorboard/*/*/*")
    logged = EventAccumulator(str(folder)).Reload().Scalars("eval/mean_reward")
    assert [(event.step, event.value) for event in logged] == [(p.steps, p.score) for p in record.curve]


@pytest.mark.parametrize("task", ["CartPole-v1", "ALE/Breakout-v5", "mpe/simple_tag"])
def test_play_records_the_evaluations_first_episode(task, tmp_path):
    (row,) = rows(tmp_path, f"run -a random -t {task} --seeds 1 --episodes 1")
    assert rows(tmp_path, f"play {row['digest'][:10]} --video film.mp4")["returns"] == [row["score"]]
    film = cv2.VideoCapture(str(tmp_path / "film.mp4"))
    assert film.get(cv2.CAP_PROP_FRAME_COUNT) > 8 and film.read()[1].std() > 1


def test_a_damaged_record_is_named_and_trained_again(tmp_path):
    before = rows(tmp_path, f"run -a q-learning {LAKE}")
    damaged = next(tmp_path.glob("results/runs/*/*/*.json"))
    damaged.write_bytes(damaged.read_bytes()[:100])
    assert damaged.name in drlbench(tmp_path, "scores", expect=2).stderr
    after = rows(tmp_path, f"run -a q-learning {LAKE}")
    assert [row["digest"] for row in after] == [row["digest"] for row in before]
    assert sum(row["cached"] for row in after) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-a pop -t CartPole-v1", "Unknown algorithm 'pop'. The nearest is 'ppo'."),
        ("-t cartpole", "The nearest is 'CartPole-v"),
        ("-t mpe/simple_sprad", "The nearest is 'mpe/simple_spread'."),
        ("-t ALE/Pnog-v5", "The nearest is 'ALE/Pong-v5'."),
        ("-s clasic", "The nearest is 'classic'."),
        ("quik", "The nearest is 'quick'."),
        ("--profile gpu", "Unknown profile 'gpu'"),
        ("-a q-learning@gama=0.9", "Unknown hyperparameter 'gama'. The nearest is 'gamma'."),
        ("-a q-learning@gamma=1.5", "gamma: Input should be less than or equal to 1, not 1.5"),
        ("-a q-learning@gamma", "must be a new key=value"),
        ("-a absent.py:Mine", "There is no file absent.py"),
        ("-a q-learning -t CartPole-v1", "q-learning cannot do CartPole-v1: it needs numbered states"),
    ],
)
def test_bad_input_stops_before_any_training(words, message, tmp_path):
    result = drlbench(tmp_path, f"run -a random {LAKE} {words}", expect=2)
    assert message in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / "results" / "runs").exists()


def test_a_missing_compiler_or_gpu_is_said_before_training(tmp_path):
    assert "--compile off" in drlbench(tmp_path, "run -a ppo -t Hopper-v5", expect=2, CXX="absent").stderr
    on_gpu = drlbench(tmp_path, "run -a ppo -t Hopper-v5 --profile cuda", expect=2, CUDA_VISIBLE_DEVICES="")
    assert "finds none" in on_gpu.stderr


def test_list(tmp_path):
    for kind, name in [
        ("algorithms", "ppo"),
        ("suites", "mpe"),
        ("benchmarks", "quick"),
        ("profiles", "cuda-fast"),
    ]:
        assert name in [row["name"] for row in rows(tmp_path, f"list {kind}")]
        assert name in drlbench(tmp_path, f"list {kind}").stdout
    assert len(rows(tmp_path, "list tasks -s atari57")) == 57
    able = {row["name"]: row for row in rows(tmp_path, "list algorithms -s classic")}
    assert "qmix" not in able and able["sac"]["tasks"] == ["Pendulum-v1"]
    assert "discrete actions" in able["dqn"]["cannot"]["Pendulum-v1"]


def test_a_cached_run_starts_no_worker_and_imports_nothing_heavy(tmp_path):
    drlbench(tmp_path, f"run -a q-learning {LAKE}")
    imports = drlbench(tmp_path, f"run -a q-learning {LAKE}", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "harness.runs.runner" in imports
    assert not [
        name for name in ("torch", "gymnasium", "pandas", "harness.runs.worker.main") if name in imports
    ]


def test_python_calls_work_from_a_plain_script(tmp_path):
    (tmp_path / "script.py").write_text(
        "import harness\n"
        "table = harness.run(algorithms=['q-learning'], tasks=['FrozenLake-v1'], seeds=2, steps=500)\n"
        "print(table.to_json(orient='records'))"
    )
    output = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, check=True
    ).stdout
    stored = harness.load_scores(tmp_path / "results")
    assert [row["digest"] for row in json.loads(output)] == list(stored["digest"])
    assert list(harness.verify(tmp_path / "results", seeds="1-1")["outcome"]) == ["match"]
    with pytest.raises(ValueError, match="Unknown argument 'episode'"):
        harness.run(algorithms="random", tasks="CartPole-v1", episode=3)
