"""The reference runs: their definitions, their packs, and the report and page made from those."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest
import yaml
from cli import ROOT, copy_of_source, drlbench, edit, rows
from numpy._core._multiarray_umath import __cpu_dispatch__

from harness.contracts.errors import InputError
from harness.maintenance.reference_runs import page, random_protocols
from harness.maintenance.reference_runs.cost import seconds_per_step
from harness.maintenance.reference_runs.publishing import PARTS, PUBLISHED, publish, published_parts
from harness.runs.asking.catalogue import list_kind
from harness.runs.asking.selection import Selection
from harness.runs.executors.pool import Pool
from harness.runs.planning import Planner
from harness.runs.record import Point
from harness.runs.store import RunStore

PAIRED = ("dqn", "a2c", "ppo", "ddpg", "td3", "sac")
# As on a processor without the newer vector instructions.
ELSEWHERE = {
    "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    "PYTHONHASHSEED": "1",
    "TZ": "Asia/Tokyo",
}


def requests(part, **flags):
    return Selection(benchmark=f"reference-{part}", **flags).requests()


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def invent(run):
    def runs_of(part, code="c0de"):
        """What training would store for one part, with invented scores."""
        for asked in requests(part):
            is_random = asked.algorithm == "random"
            for seed in asked.seeds:
                place = (asked.algorithm, asked.task, seed, 0.0 if is_random else 0.7, asked.suite.name)
                made = run(*place, asked.steps, asked.evaluation.curve_points + 1, code)
                settings = {"evaluation": asked.evaluation, "profile": asdict(asked.profile)}
                changes = {
                    "identity": made.identity.model_copy(update=settings),
                    "overrides": asked.overrides,
                    "returns": [made.score - 1, made.score + 1],
                }
                if is_random:
                    changes |= {"steps": 0, "curve": [Point(steps=0, score=made.score, seconds=0)]}
                yield made.model_copy(update=changes)

    return lambda *parts, **settings: [made for part in parts for made in runs_of(part, **settings)]


def stored(folder, records):
    RunStore(folder).absorb(records, [], [])
    RunStore(folder).note()
    return folder


def test_classic_has_every_algorithm_that_runs_there_and_equal_settings_for_the_pairs(tmp_path):
    store = RunStore(tmp_path)
    able = {row["name"] for row in list_kind("algorithms", "classic", store)}
    assert {asked.algorithm for asked in requests("classic") if len(asked.seeds) == 5} == able
    with Pool(1) as pool:
        specs = Planner(store, pool).plan(requests("classic", seeds=1)).specs
    for name in PAIRED:
        ours, theirs = (
            {spec.task.name: spec.identity for spec in specs if spec.algorithm == side}
            for side in (name, f"sb3-{name}")
        )
        assert ours and ours.keys() == theirs.keys()
        for task, own in ours.items():
            other = theirs[task]
            assert (own.budget, own.evaluation) == (other.budget, other.evaluation)
            both = [key for key in own.config if other.config.get(key) is not None]
            assert len(both) > 8 and [own.config[key] for key in both] == [other.config[key] for key in both]


def test_each_part_has_a_stage():
    pipeline = yaml.safe_load((Path(page.__file__).parent / "pipeline/dvc.yaml").read_text())
    assert pipeline["stages"]["train"]["foreach"] == list(PARTS)
    assert f"PARTS ?= {' '.join(PARTS)} claims" in (ROOT / "Makefile").read_text()


def test_only_complete_parts_are_published_and_earlier_ones_stay(tmp_path, invent):
    with pytest.raises(InputError, match="No part"):
        publish(stored(tmp_path / "none", invent("mpe")[1:]), tmp_path / "out")
    assert not (tmp_path / "out").exists()
    outcomes = publish(stored(tmp_path / "first", invent("mpe") + invent("offline")[1:]), tmp_path / "out")
    assert "1 of its runs" in outcomes["offline"] and list(published_parts(tmp_path / "out")) == ["mpe"]
    publish(stored(tmp_path / "second", invent("offline")), tmp_path / "out")
    assert len((tmp_path / "out/scores.csv").read_text().splitlines()) == 1 + len(invent("mpe", "offline"))

    before = files(tmp_path / "out")
    with pytest.raises(InputError, match="runs of random from older code"):
        publish(stored(tmp_path / "third", invent("mujoco", code="new")), tmp_path / "out")
    assert files(tmp_path / "out") == before


def test_a_clone_rebuilds_the_report_and_gates_against_the_packs(tmp_path, invent):
    origin, clone, runs = tmp_path / "origin", tmp_path / "clone", invent("mpe")
    publish(stored(origin / "results/reference-store", runs), origin / PUBLISHED)
    assert drlbench(origin, f"report --results {PUBLISHED}").stdout == "reports/reference/index.html\n"
    for ignored in ("results/.gitignore", "reports/.gitignore"):
        shutil.copy(ROOT / ignored, origin / ignored)
    commit = "git -c user.name=a -c user.email=a@b.c commit -qm Publish"
    subprocess.run(
        f"git init -q && git add . && {commit} && git clone -q . {clone}", shell=True, check=True, cwd=origin
    )
    assert sorted(map(str, files(clone / PUBLISHED))) == ["history.json", "runs/mpe.jsonl", "scores.csv"]

    shutil.rmtree(clone / "reports/reference")
    drlbench(clone, f"report --results {PUBLISHED}", **ELSEWHERE)
    assert not subprocess.check_output(["git", "status", "--porcelain", "--ignored"], cwd=clone)

    stored(clone / "results", [made.model_copy(update={"score": made.score - 100}) for made in runs])
    gate = f"gate reference-mpe --baseline {PUBLISHED} --candidate results -a vdn -t mpe/simple_spread"
    (task,) = rows(clone, gate, expect=3)["algorithms"][0]["tasks"]
    assert task["runs"] == [3, 3] and task["candidate"] == pytest.approx(task["baseline"] - 100)


def test_a_packed_run_that_is_also_stored_counts_once_and_a_damaged_line_is_named(tmp_path, runs):
    store, records = RunStore(tmp_path), runs({"a": 0.5}, ["CartPole-v1"], 2)
    store.save_pack("some", records)
    store.save(records[0])
    assert store.records() == records
    with store.packs()[0].open("a") as pack:
        pack.write("<<<<<<< HEAD\n")
    with pytest.raises(InputError, match=r"Line 3 of .*some\.jsonl is damaged"):
        store.records()


def test_the_page_has_a_table_for_each_part_that_is_there(tmp_path, invent):
    (tmp_path / page.PAGE).parent.mkdir()
    shutil.copy(ROOT / page.PAGE, tmp_path / page.PAGE)
    assert page.page_text(tmp_path).count(page.ABSENT) == 7
    for part in PARTS:
        runs = invent(part)
        runs = [r.model_copy(update={"score": 9.0}) if r.algorithm == "dqn" else r for r in runs]
        RunStore(tmp_path / PUBLISHED).save_pack(part, runs)
    text = page.page_text(tmp_path)
    assert page.ABSENT not in text and "Not m" not in text
    gated = {
        line.split("`")[1]: line for line in text.splitlines() if "seeds per task" in line and "[" in line
    }
    assert gated.keys() == set(PAIRED)
    assert "| -" in gated["dqn"] and "| 0.00 [0.00, 0.00] | `regression`" in gated["dqn"]


def test_throughput_leaves_out_the_warm_up(run):
    curve = [Point(steps=steps, score=0, seconds=spent) for steps, spent in ((500, 0.1), (1000, 5.1))]
    assert seconds_per_step(run("a", "CartPole-v1", 0, 1, curve=curve)) == pytest.approx(0.01)
    assert seconds_per_step(run("a", "CartPole-v1", 0, 1, curve=curve[1:])) == pytest.approx(0.0051)


def test_random_play_on_the_bare_emulator_repeats_and_ends_at_the_frame_limit(monkeypatch):
    monkeypatch.setattr(random_protocols, "EPISODES", 2)
    ours = random_protocols.PROTOCOLS["As ours"]
    first, again, brief = (
        random_protocols.returns("Qbert", way) for way in (ours, ours, ours._replace(most_frames=20))
    )
    assert first == again and min(first) > 0 and brief == [0, 0]


def test_the_page_is_up_to_date():
    assert (ROOT / page.PAGE).read_text() == page.page_text(ROOT), f"Run python -m {page.__name__}"


def test_the_committed_report_is_rebuilt_byte_for_byte(tmp_path):
    drlbench(tmp_path, ["report", "--results", ROOT / PUBLISHED], **ELSEWHERE)
    rebuilt, committed = (files(root / "reports/reference") for root in (tmp_path, ROOT))
    differing = [name for name in rebuilt | committed if rebuilt.get(name) != committed.get(name)]
    assert not differing, f"Run drlbench report --results {PUBLISHED}"


@pytest.mark.slow
def test_make_reference_trains_one_part_resumes_and_publishes(tmp_path):
    copy_of_source(tmp_path)
    for name in ("Makefile", str(page.PAGE), ".dvc/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    edit(tmp_path / "suites/benchmarks/reference-mpe.yaml", "steps: 50000", "steps: 50\nepisodes: 2")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    make = ["make", "--old-file=install", "reference", "PARTS=mpe", f"BIN={Path(sys.executable).parent}"]
    in_the_copy = os.environ | {"PYTHONPATH": str(tmp_path)}
    for progress in ("36 trained, 0 already", "0 trained, 36 already"):
        done = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True, env=in_the_copy)
        assert done.returncode == 0 and progress in done.stderr, done.stderr
    assert "mappo" in json.loads((tmp_path / "reports/reference/metrics.json").read_text())["mpe"]
    assert "3 seeds per task, 50 steps per run" in (tmp_path / page.PAGE).read_text()
    assert not list(tmp_path.rglob("dvc.lock"))


def test_many_algorithms_on_unequal_budgets_stay_readable_and_each_figure_states_its_basis(runs, report_of):
    short = runs({f"short-{index}": 0.5 for index in range(12)}, ["CartPole-v1"], 2, budget=3000, points=2)
    report = report_of(short + runs({"long": 0.5}, ["CartPole-v1"], 3, points=2))
    figures = {path.stem: path.read_text() for path in report.glob("figures/*.svg")}
    assert all(
        "2\N{EN DASH}3 seeds per task, 3k\N{EN DASH}50k steps per run" in svg for svg in figures.values()
    )
    assert "long (50k)" in figures["classic-aggregates"] and "classic-curves_cartpole-v1" in figures
    assert "| Algorithm | CartPole-v1 |" in (report / "report.md").read_text()
