"""Which times and sizes the gate compares."""

import pytest

from harness.gate.cost import measured_pairs
from harness.runs.record import Cost, Point, Record


def run(wall_time, curve):
    cost = Cost(seconds={"script": wall_time}, peak_memory=1)
    return Record.model_construct(status="ok", cost=cost, curve=curve)


def test_training_time_is_compared_where_both_sides_have_it():
    before, after = (run(500, [Point(steps=1, score=0, seconds=seconds)]) for seconds in (100, 300))
    assert next(measured_pairs(lambda seed: (before, after))) == pytest.approx((3, 1), rel=1e-3)


@pytest.mark.parametrize("curve", [[], [Point(steps=1, score=0)]])
def test_a_script_that_logs_no_times_is_timed_from_outside(curve):
    before, after = run(100, curve), run(200, curve)
    assert next(measured_pairs(lambda seed: (before, after))) == pytest.approx((2, 1), rel=1e-3)
