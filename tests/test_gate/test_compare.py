"""`harness.compare` on finished tables."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from cli import ROOT, drlbench, rows

import harness
from harness.gate.rendering import as_junit, as_markdown
from harness.runs.record import Record, ReferenceScores
from harness.runs.table import score_table


@pytest.fixture
def scores(rng):
    return lambda tasks=4, seeds=20, mean=100: rng.normal(mean, 10, (tasks, seeds))


def test_a_drop_is_a_regression_and_a_gain_is_reported(table, scores):
    low, high = table(scores(mean=90)), table(scores())
    assert harness.compare(high, low).verdict == "regression"
    gain = harness.compare(low, high)
    assert (gain.verdict, gain.seeds_used, gain.algorithms[0].improved) == ("pass", 20, True)


def test_a_pass_says_what_it_could_not_exclude(table, scores):
    decision = harness.compare(table(scores()), table(scores()))
    (result,) = decision.algorithms
    assert decision.verdict == "pass" and not result.improved
    assert 0 < result.drop_not_excluded < 0.1 and 0 < result.collapse_rate_not_excluded < 0.1
    assert "Not excluded" in str(decision)


def test_too_few_seeds_are_inconclusive_with_an_estimate(table):
    decision = harness.compare(table([[100, 110, 120]]), table([[95, 105, 115]]))
    assert (decision.verdict, decision.exit_code) == ("inconclusive", 3)
    assert decision.seeds_needed > 10


@pytest.mark.parametrize("sequential", [False, True])
@pytest.mark.parametrize("sizes", [(5, 30), (30, 5), (6, 6)])
def test_the_sides_may_have_any_number_of_runs(table, scores, sizes, sequential):
    decision = harness.compare(
        table(scores(seeds=sizes[0])), table(scores(seeds=sizes[1], mean=75)), sequential
    )
    assert decision.verdict == "regression"


def test_looks_stop_early_and_never_read_later_seeds(table, scores):
    baseline, candidate = scores(seeds=40), scores(seeds=40, mean=110)
    used = harness.compare(table(baseline), table(candidate), sequential=True).seeds_used
    candidate[:, used:] = 0
    shuffled = table(candidate).sample(frac=1, random_state=0)
    assert used == 12 and harness.compare(table(baseline), shuffled, sequential=True).verdict == "pass"


def test_an_alarm_that_fresh_seeds_do_not_confirm_is_no_regression(table, scores):
    baseline = scores(seeds=48)
    baseline[:, :5] += 30
    decision = harness.compare(table(baseline), table(scores(seeds=48)), sequential=True)
    assert decision.verdict != "regression" and decision.seeds_before_confirmation == 5


@pytest.mark.parametrize("task", ["CartPole-v1", "no reference"])
def test_tiny_differences_are_ties(table, task):
    full, nearly = table({task: [500] * 30}), table({task: [499.9] * 30})
    assert harness.compare(full, nearly).verdict == "pass"
    assert harness.compare(full, nearly, tie=0).verdict == "regression"


def test_a_task_where_the_baseline_does_not_beat_random_is_no_evidence(table, rng):
    stuck = {"Pendulum-v1": rng.normal(-1230, 40, 30)}
    worse = {"Pendulum-v1": rng.normal(-1500, 40, 30)}
    assert harness.compare(table(stuck), table(stuck)).verdict == "inconclusive"
    solved = {"CartPole-v1": [500] * 30}
    decision = harness.compare(table(stuck | solved), table(worse | solved))
    assert decision.verdict == "pass" and decision.algorithms[0].tasks[0].standing == "no evidence"


@pytest.mark.parametrize("mark", ["nan", "status"])
def test_failing_more_often_is_a_regression_even_with_better_scores(table, scores, mark):
    candidate = table(scores(mean=130), status="ok")
    failed = candidate["seed"] % 5 == 0
    candidate.loc[failed, "score" if mark == "nan" else "status"] = np.nan if mark == "nan" else "failed"
    decision = harness.compare(table(scores()), candidate)
    assert decision.verdict == "regression" and "16 of 80 runs crashed" in str(decision)


@pytest.mark.parametrize(("mean", "floor"), [(100, 0), (-200, -1200), (0, -100)])
def test_collapses_count_without_reference_scores(table, scores, mean, floor):
    candidate = scores(mean=mean + 5)
    candidate[:, ::5] = floor
    assert harness.compare(table(scores(mean=mean)), table(candidate)).verdict == "regression"


@pytest.mark.parametrize(
    "change",
    [{"budget": 2000}, {"protocol": "noop-v1"}, {"metric": "training return"}, {"budget": None, "steps": 9}],
)
def test_changed_conditions_never_pass(table, scores, change):
    same = {"budget": 1000, "steps": 1000, "protocol": "sticky-v1", "metric": "evaluation return"}
    decision = harness.compare(table(scores(), **same), table(scores(mean=150), **same | change))
    assert decision.verdict == "inconclusive" and "changed from" in str(decision)


def test_a_missing_task_never_passes_and_hides_no_regression(table, scores):
    assert harness.compare(table(scores()), table(scores(3, mean=150))).verdict == "inconclusive"
    assert harness.compare(table(scores(3)), table(scores(mean=150))).verdict == "inconclusive"
    assert harness.compare(table(scores()), table(scores(3, mean=50))).verdict == "regression"


def test_only_equal_digests_are_identical(table, scores):
    plain = table(scores())
    stored = plain.assign(digest=[f"d{row}" for row in plain.index])
    assert harness.compare(plain, plain).verdict == "pass"
    assert harness.compare(stored, stored).verdict == "identical"
    assert harness.compare(stored, stored.replace({"d79": "other"})).verdict != "identical"


def test_algorithms_are_matched_by_name(table, scores):
    baseline = pd.concat([table(scores(), algorithm=name) for name in "ab"])
    candidate = pd.concat([table(scores(mean=70), algorithm="b"), table(scores(mean=110), algorithm="a")])
    results = harness.compare(baseline, candidate).algorithms
    assert {result.algorithm: result.verdict for result in results} == {"a": "pass", "b": "regression"}


def test_a_task_under_two_suites_is_compared_suite_by_suite(table, scores):
    def side(*means):
        parts = zip(("sparse", "dense"), means, strict=False)
        return pd.concat([table(scores(1, mean=mean), suite=suite) for suite, mean in parts])

    (result,) = harness.compare(side(100, 500), side(105, 400)).algorithms
    assert [(task.task, task.standing == "worse") for task in result.tasks] == [
        ("task 0 (sparse)", False),
        ("task 0 (dense)", True),
    ]
    assert "candidate lacks task 0 (dense)." in str(harness.compare(side(100, 500), side(105)))


def test_a_runs_own_reference_scores_count_even_if_the_first_seed_failed():
    def stored(algorithm, scores):
        reference = ReferenceScores(table="own", low=0, high=10_000)
        fixed = {"suite": "own", "task": "t", "steps": 1, "protocol": None, "reference": reference}
        return score_table(
            Record(
                id=f"{algorithm} {seed}",
                algorithm=algorithm,
                seed=seed,
                score=score if seed else 0,
                status="ok" if seed else "failed",
                **fixed,
            )
            for seed, score in enumerate(scores)
        )

    # A tie on the scale of the reference, and a drop on that of the runs.
    decision = harness.compare(stored("old", [2000] * 30), stored("new", [1970] * 30))
    assert decision.algorithms[0].improvement == 0.5


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda frame: frame.drop(columns="seed"), "lacks seed"),
        (lambda frame: frame[:0], "no rows"),
        (lambda frame: pd.concat([frame, frame["score"]], axis=1), "two columns"),
        (lambda frame: pd.concat([frame, frame]), "twice"),
        (lambda frame: frame.assign(score="high"), "'high'"),
        (lambda frame: frame.assign(seed=0.5), "whole number"),
        (lambda frame: frame.assign(seed=np.inf), "whole number"),
        (lambda frame: frame.assign(score=1e300), "number up to"),
        (lambda frame: frame.to_numpy(), "DataFrame"),
    ],
)
def test_bad_tables_are_named(table, scores, spoil, message):
    with pytest.raises(harness.InputError, match=message):
        harness.compare(table(scores()), spoil(table(scores())))


def test_aggregating_names_a_repeated_column_too(table, scores):
    frame = table(scores(), algorithm="a")
    with pytest.raises(harness.InputError, match="two columns named 'score'"):
        harness.aggregate(pd.concat([frame, frame["score"]], axis=1))


def test_names_stay_text_in_markdown_and_junit(table):
    name = "<b>a|b</b> @all \x1b[0m"
    decision = harness.compare(
        table({name: range(20, 30)}, algorithm=name), table({name: range(10)}, algorithm=name)
    )
    assert not any(markup in as_markdown(decision) for markup in ("<b>", "a|b", "@all", "\x1b"))
    case = ElementTree.fromstring(as_junit(decision)).find("testsuite/testcase")
    assert case.get("name").startswith("<b>a|b</b>") and case.find("failure") is not None


def test_the_command_compares_score_files(tmp_path, table, scores):
    table(scores(), algorithm="old").to_csv(tmp_path / "old.csv", index=False)
    table(scores(mean=80), algorithm="new").to_csv(tmp_path / "new.csv", index=False)
    words = "gate --baseline old.csv --candidate new.csv --markdown a.md --junit a.xml --out a.json"
    decision = rows(tmp_path, words, expect=1)
    assert (decision["verdict"], decision["seeds_used"]) == ("regression", 20)
    assert json.loads((tmp_path / "a.json").read_text()) == decision
    assert "regression" in (tmp_path / "a.md").read_text()
    assert ElementTree.parse(tmp_path / "a.xml").getroot().get("failures") == "1"
    assert "either --against" in drlbench(tmp_path, "gate --baseline old.csv", expect=2).stderr


def test_comparing_imports_no_torch():
    script = "import sys, harness; harness.compare; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
