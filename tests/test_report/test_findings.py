import numpy as np
import pytest

from harness.report import findings
from harness.report.analysis import analyse
from harness.report.curve_plots import bands_plot
from harness.report.manifest import make_manifest
from harness.report.styles import assign_styles
from harness.report.wording import amount, number, percentage
from harness.runs.record import Point
from harness.stats.bootstrap import Band

TASKS = ["Acrobot-v1", "CartPole-v1", "MountainCar-v0", "Pendulum-v1"]


def analysed(records, **settings):
    return analyse(make_manifest(records, reps=300, **settings))


def first_panel(records):
    return analysed(records).sections[0].panels[0]


def test_a_clear_lead_is_stated_with_its_size(runs):
    panel = first_panel(runs({"a": 0.4, "b": 0.9, "random": 0}, TASKS))
    lead = panel.estimates["b"]["iqm"].value - panel.estimates["a"]["iqm"].value
    text = findings.finding(panel)
    assert text.startswith("b is ahead of all the others.")
    assert f"leads a by {lead:.3f} [" in text
    assert "a is ahead of random" in text
    assert findings.panel_cautions(panel.panel) == []


def test_the_mean_orders_algorithms_of_equal_iqm(runs):
    solved = [run.model_copy(update={"score": 500.0}) for run in runs({"a": 1, "b": 1}, ["CartPole-v1"])]
    solved[0] = solved[0].model_copy(update={"score": 400.0})
    assert findings.finding(first_panel(solved)).startswith("b shares first place")


def test_differences_that_the_data_cannot_establish_are_named(runs):
    close = runs({"a": 0.9, "b": 0.3}, TASKS)
    twins = [run.model_copy(update={"algorithm": run.algorithm * 2}) for run in close]
    text = findings.finding(first_panel(close + twins))
    assert "cannot separate it from aa" in text
    assert "cannot separate b from bb" in text


@pytest.mark.parametrize(("seeds", "caution"), [(1, "no interval"), (3, "Too few seeds")])
def test_too_few_seeds_establish_nothing_and_the_report_says_so(runs, seeds, caution):
    panel = first_panel(runs({"a": 0.9, "b": 0.1}, TASKS[:1], seeds))
    assert "too few runs to establish any lead" in findings.finding(panel)
    assert ("[" in findings.finding(panel)) == (seeds > 1)
    assert caution in findings.panel_cautions(panel.panel)[0]


def test_budgets_stand_beside_the_standard_and_differences_are_named(runs):
    analysis = analysed(runs({"a": 0.1}, ["ALE/Pong-v5"], suite="atari57", budget=5000))
    phrase = findings.budget_phrase(analysis.manifest.runs, analysis.manifest.suites["atari57"])
    assert phrase == "5k steps per run, 0.05% of the standard 10M steps"
    by_task = runs({"a": 1, "b": 1}, TASKS[:1], budget=2000) + runs({"a": 1, "b": 1}, TASKS[1:2])
    assert findings.panel_cautions(first_panel(by_task).panel) == []
    by_algorithm = runs({"a": 1}, TASKS[:1], budget=2000) + runs({"b": 1}, TASKS[:1])
    assert "2k for a; 50k for b" in findings.panel_cautions(first_panel(by_algorithm).panel)[0]


def test_protocols_and_training_returns_are_labelled(runs):
    records = runs({"ours": 1}, TASKS[:1]) + runs(
        {"theirs": 1}, TASKS[:1], protocol=None, metric="training return"
    )
    own, imported = (findings.section_cautions(results.section, 0) for results in analysed(records).sections)
    assert own == []
    assert "unstated" in imported[0]
    assert "theirs are training returns" in imported[1]
    [joined] = analysed(records, allow_mixed_protocols=True).sections
    assert findings.section_cautions(joined.section, 0)[0].startswith("Mixed protocols")


def test_the_final_score_counts_and_not_the_best_on_the_way(run):
    record = run("a", "Mine-v0", 0, 1, score=3.0, curve=[Point(steps=1, score=99), Point(steps=2, score=3)])
    assert analysed([record]).metrics["classic"]["a"]["mean"]["value"] == 3


def test_episodes_do_not_count_as_runs(runs):
    once, often = (runs({"a": 1}, TASKS[:2], returns=[1.0, 2.0] * times) for times in (1, 50))
    assert analysed(once).metrics == analysed(often).metrics


def test_thirty_algorithms_look_different_and_a_few_differ_in_colour():
    many = [f"a{index}" for index in range(30)]
    assert len({(style.colour, style.dashes) for style in assign_styles([many]).values()}) == 30
    few = ["a0", "a14", "a20"]
    styles = assign_styles([[name for name in many if name not in few], few])
    assert len({styles[name].colour for name in few}) == 3


def test_only_an_algorithm_that_took_no_steps_is_drawn_as_a_level():
    ends = {"long": [5e5, 1e6], "brief": [4096.0], "random": [0.0]}
    bands = {name: Band(*[np.array(steps)] * 4) for name, steps in ends.items()}
    (axes,) = bands_plot(bands, assign_styles([bands]), "Steps", "Score").plot.axes
    across = [line for line in axes.lines if line.get_transform() is axes.get_yaxis_transform()]
    assert [line.get_ydata()[0] for line in across] == [0]


def test_numbers_read_well():
    assert [number(x) for x in (0, -1e-9, 0.1234, 12.345, 12345.6)] == [
        "0.000",
        "-1e-09",
        "0.123",
        "12.35",
        "12,346",
    ]
    assert number(-1e-9, scale=1) == "0.000"
    assert [amount(x) for x in (500, 2500, 4096, 5120, 10**7)] == ["500", "2.5k", "4,096", "5,120", "10M"]
    assert [percentage(x) for x in (0.0005, 1, 10)] == ["0.05%", "100%", "1,000%"]


def test_a_baseline_that_is_compared_on_each_task_gets_no_figures_of_its_own(runs):
    records = runs({"random": 0}, TASKS[:2]) + runs({"dqn": 1}, TASKS[:1]) + runs({"sac": 1}, TASKS[1:2])
    drawn = {tuple(results.panel.runs): results.drawn for results in analysed(records).sections[0].panels}
    assert drawn == {("dqn", "random"): True, ("random", "sac"): True, ("random",): False}
