from types import SimpleNamespace

import pytest

from harness.speed.survey.budgets import next_budget, past_warm_up, steady
from harness.speed.survey.findings import Finding, distance, report

DQN = {"learning_starts": 200, "n_envs": 1, "train_freq": 4, "n_steps": 3}


def record(steps, budget=None, status="ok", **phases):
    identity = SimpleNamespace(config=DQN, budget=budget or steps)
    return SimpleNamespace(
        steps=steps, status=status, identity=identity, cost=SimpleNamespace(seconds=phases)
    )


def finding(name, seconds, updates=100, size=1, task="A"):
    phases = {"update": seconds}
    return Finding("value", "small", name, task, "", 1000, seconds, phases, updates, size)


def test_a_budget_is_the_warm_up_and_whole_rounds():
    assert past_warm_up(DQN, 101) == 300
    assert past_warm_up({"n_envs": 8, "n_steps": 128}, 16) == 1024
    assert past_warm_up({}, 50) == 50


def test_the_rate_leaves_out_the_warm_up_and_evaluation():
    assert steady(record(400, setup=5, collect=2, update=3, evaluate=7)) == (200, 4)


def test_a_budget_grows_only_while_that_would_lengthen_a_short_run():
    assert next_budget(record(400, update=0.15)) == 2200
    assert next_budget(record(400, update=1.0)) is None
    assert next_budget(record(0, budget=400, update=0.1)) is None
    assert next_budget(record(400, status="failed", update=0.1)) is None


@pytest.mark.parametrize(
    ("slow", "multiple"),
    [
        (finding("wasteful", 5), 5),
        (finding("more updates", 5, updates=500), 1),
        (finding("larger updates", 5, size=5), 1),
        (finding("alone on its task", 5, task="B"), None),
    ],
)
def test_only_a_gap_that_the_work_does_not_explain_is_flagged(slow, multiple):
    everyone = [finding("first", 1), finding("second", 1), slow]
    assert distance(slow, everyone) == pytest.approx(multiple)
    assert ("**5.0x**" in report(everyone, "a core")) == (multiple == 5)
