import csv
import re

import numpy as np
import pytest
from click.testing import CliRunner

from harness.contracts.seeds import Seeds
from harness.contracts.uniform import UniformPolicy
from harness.maintenance.references import exact_optimum, main, table_path
from harness.runs.asking.suites import all_suites, find_suite

SCORED = [suite for suite in all_suites().values() if suite.reference_table]


@pytest.mark.parametrize("suite", SCORED, ids=lambda suite: suite.name)
def test_every_task_has_a_credited_range(suite):
    rows = list(csv.DictReader(table_path(suite).read_text().splitlines()))
    assert all(float(row["low"]) < float(row["high"]) and row["source"] for row in rows)
    assert len(rows) == len(suite.references)
    assert set(suite.tasks) <= set(suite.references)


@pytest.mark.parametrize("name", find_suite("tabular").tasks)
def test_tabular_tasks_are_normalised_by_their_optimum(make_task, name):
    assert find_suite("tabular").references[name].high == pytest.approx(
        exact_optimum(make_task(name)), rel=1e-4
    )


def test_the_optimum_of_cliff_walking_is_its_shortest_path(make_task):
    assert exact_optimum(make_task("CliffWalking-v1")) == -(1 + 11 + 1)


def measured_tasks():
    for suite in ("classic", "mujoco", "tabular", "mpe", "mpe-continuous"):
        for name in find_suite(suite).tasks:
            quick = name in ("CartPole-v1", "mpe/simple_push", "mpe/simple_tag_continuous")
            yield pytest.param(suite, name, marks=[] if quick else [pytest.mark.slow])


@pytest.mark.parametrize(("suite", "name"), list(measured_tasks()))
def test_fresh_episodes_agree_with_the_measured_scores(make_task, suite, name):
    task, reference = make_task(name), find_suite(suite).references[name]
    seeds = Seeds(1, name).integers("test", 5 if suite == "mujoco" else 40)
    played = [
        (task.evaluate(UniformPolicy(task.action_space), seeds, [task.simulator()]).returns, reference.low)
    ]
    if task.team:
        played.append((task.reference_returns(seeds), reference.high))
    for returns, expected in played:
        allowed = 4 * np.std(returns) / len(seeds) ** 0.5 + 0.03 * (reference.high - reference.low)
        assert abs(np.mean(returns) - expected) <= allowed


@pytest.mark.parametrize(
    ("task", "episodes", "count"),
    [
        ("cartpole-changed", 2000, 1),
        pytest.param("cartpoles", 2000, 2, marks=pytest.mark.slow),
        pytest.param("point-family", 2000, 1, marks=pytest.mark.slow),
        pytest.param("cheetah-family", 60, 1, marks=pytest.mark.slow),
    ],
)
def test_the_command_reproduces_the_transfer_suites_low_scores(task, episodes, count):
    printed = CliRunner().invoke(main, f"transfer -t transfer/{task} --episodes {episodes}").output
    pairs = re.findall(r"low (\S+);.* in the source: (\S+)", printed)
    assert len(pairs) == count
    for measured, stated in pairs:
        assert round(float(measured), len(stated.partition(".")[2])) == float(stated)


def test_loading_half_cheetah_prints_and_writes_nothing(make_task, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    make_task("HalfCheetah-v5")
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())
