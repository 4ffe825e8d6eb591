"""What every registered algorithm promises, on every kind of task that it can do."""

import numpy as np
import pytest
import torch
from probes import (
    NEEDS,
    Counter,
    Ending,
    Needs,
    class_for,
    config_for,
    interrupted,
    needs_of,
    real,
    setup_for,
    train,
)
from torch._dynamo.testing import CompileCounterWithBackend

from algorithms.parts import compilation, optimiser
from algorithms.parts.deep import DeepAlgorithm
from harness.contracts.state import gather, restore
from harness.contracts.task import Trait
from harness.runs.asking.registry import all_algorithms

STEPS = 150  # No multiple of a rollout, and more than the replay holds.


TASKS = {
    "discrete": real("CartPole-v1"),
    "continuous": real("Pendulum-v1"),
    "numbered": real("FrozenLake-v1"),
    "team": real("mpe/simple_speaker_listener"),
    "continuous-team": real("mpe/simple_speaker_listener_continuous"),
    "discrete-data": Ending(offline=True),
    "continuous-data": Ending(continuous=True, offline=True),
    "pixels": real("ALE/Breakout-v5", max_frames=200),
}
ENDINGS = {
    "discrete": Ending(),
    "continuous": Ending(continuous=True),
    "numbered": Ending(numbered=True),
    "team": Ending(team=True),
    "continuous-team": Ending(continuous=True, team=True),
    "discrete-data": Ending(offline=True),
    "continuous-data": Ending(continuous=True, offline=True),
}


def pairs(tasks, keep=lambda name, algorithm: True):
    """Each algorithm's first kind of task is a quick test, and its others are slow ones."""
    found = []
    for name in all_algorithms():
        seen = set()
        own = {task: real(task) for task in NEEDS.get(name, Needs()).tasks} if tasks is TASKS else {}
        for kind, task in (tasks | own).items():
            if (algorithm := class_for(name, task)) and keep(name, algorithm):
                marks = [pytest.mark.slow] * (algorithm in seen)
                seen.add(algorithm)
                found.append(pytest.param(algorithm, task, id=f"{name}-{kind}", marks=marks))
    return found


DEEP = pairs(TASKS, lambda name, algorithm: issubclass(algorithm, DeepAlgorithm))
COMPILING = [
    p for p in DEEP if p.values[0].compiles(config_for(p.values[0]), p.values[1], STEPS, forced=True)
]


def assert_close(learner, other):
    state, other_state = gather(learner), gather(other)
    assert state.keys() == other_state.keys()
    for path, array in state.items():
        # Adam turns rounding in a vanishing gradient into a whole step, so a few weights may stray.
        close = np.isclose(array, other_state[path], rtol=1e-2, atol=1e-4)
        assert close.all() or close.mean() > 0.97, path  # An empty array has no mean.


@pytest.mark.parametrize(("algorithm", "task"), pairs(TASKS))
def test_it_repeats_within_budget_however_often_it_is_evaluated(algorithm, task):
    rarely, _ = train(algorithm, task, STEPS)
    often, _ = train(algorithm, task, STEPS, curve_points=3)
    assert rarely.digest() == often.digest()
    assert rarely.curve[-1]["checksums"] == often.curve[-1]["checksums"]
    spent = rarely.setup.budget.spent
    assert spent < STEPS if "spending" in needs_of(algorithm).exempt else spent == STEPS


RESUMING = pairs(
    TASKS, lambda name, each: not (name.startswith("sb3-") or "spending" in needs_of(each).exempt)
)


@pytest.mark.parametrize(("algorithm", "task"), RESUMING)
def test_stopped_and_resumed_it_ends_with_the_same_bits(algorithm, task, tmp_path, monkeypatch):
    monkeypatch.setattr("harness.contracts.env._STEPS_PER_SEED", 30)
    settings = {"curve_points": 2, "normalize": True, "anneal_learning_rate": True, "n_envs": 2}
    whole, _ = train(algorithm, task, 300, **settings)
    resumed = interrupted(tmp_path, algorithm, task, 300, after=150, **settings)
    resumed.run()
    assert 150 <= resumed.resumed_at[0] < 300
    assert resumed.digest() == whole.digest()
    assert [p | {"seconds": 0} for p in resumed.curve] == [p | {"seconds": 0} for p in whole.curve]


@pytest.mark.parametrize(("algorithm", "task"), DEEP)
def test_seeds_matter(algorithm, task):
    first, second = (train(algorithm, task, 60, seed)[0] for seed in (0, 1))
    assert first.digest() != second.digest()


@pytest.mark.parametrize(("algorithm", "task"), pairs(TASKS))
def test_its_policy_is_restored_whole_and_never_learns(algorithm, task):
    training, learner = train(algorithm, task, STEPS, normalize=True)
    before = training.digest()
    fresh = algorithm(config_for(algorithm, normalize=True), setup_for(task, STEPS, seed=7)).policy()
    restore(fresh, gather(learner.policy()))
    assert training.evaluate(fresh, "final", 2).returns == training.returns
    assert training.evaluate(learner.policy(), "final", 2).returns == training.returns
    assert training.digest() == before


@pytest.mark.parametrize(
    ("algorithm", "task"), pairs(ENDINGS, lambda _, each: "ending" not in needs_of(each).exempt)
)
def test_it_bootstraps_on_truncation_and_never_on_termination(algorithm, task):
    # Targets move fast, so that an actor cannot saturate before values have spread.
    settings = {"gamma": 0.9, "learning_rate": 0.003, "tau": 1.0, "batch_size": 32, "buffer_size": 1000}
    settings |= {"noise_std": 1.0, "train_freq": 2, "target_update_interval": 1, "learning_starts": 200}
    settings |= {"conservative_weight": 0.1, "actor_learning_rate": 0.003, "net_arch": (32,)}
    if Trait.NUMBERED_STATES in algorithm.needs:
        settings["learning_rate"] = 0.5
    needs = needs_of(algorithm)
    policy = train(algorithm, task, needs.ending_steps, **settings | needs.ending)[1].policy()
    actions, _ = policy.act(np.array([task.reset(0)]), policy.start([0]))
    assert actions.ravel()[0] > 0


@pytest.mark.parametrize(("algorithm", "task"), COMPILING)
def test_each_update_is_one_graph_that_agrees_with_eager(algorithm, task, monkeypatch):
    counter, compile_with_inductor = CompileCounterWithBackend("aot_eager"), torch.compile

    def capture(function, options, **settings):
        assert settings["fullgraph"]
        return compile_with_inductor(function, backend=counter, **settings)

    monkeypatch.setattr(torch, "compile", capture)
    compilation.compile_for(None)
    _, captured = train(algorithm, task, STEPS, compiled=True)
    train(algorithm, task, STEPS, seed=1, compiled=True)
    compilation.compile_for(None)
    usual = 1 + len(getattr(captured, "delayed_updates", dict)())
    assert counter.frame_count == (needs_of(algorithm).graphs or usual)
    # With the graph's own arithmetic, since over this many steps some learners amplify any rounding.
    monkeypatch.setattr(optimiser, "is_compiling", lambda: True)
    assert_close(captured, train(algorithm, task, STEPS)[1])


ONE_PER_LOOP = ("ppo-discrete", "dqn-discrete", "bc-discrete-data")


@pytest.mark.parametrize(
    ("algorithm", "task"),
    [
        pytest.param(*p.values, id=p.id, marks=[pytest.mark.slow] * (p.id not in ONE_PER_LOOP))
        for p in COMPILING
    ],
)
def test_compiled_agrees_with_eager(algorithm, task):
    training, compiled = train(algorithm, task, 64, compiled=True)
    assert training.setup.clock.seconds["compile"] > 0
    assert_close(compiled, train(algorithm, task, 64)[1])


@pytest.mark.parametrize(("algorithm", "task"), DEEP)
def test_reduced_precision_changes_the_arithmetic_and_not_the_weights_type(algorithm, task):
    reduced, learner = train(algorithm, task, 64, profile={"precision": "bfloat16"}, net_arch=(8, 8))
    full, other = train(algorithm, task, 64, net_arch=(8, 8))
    assert reduced.digest() != full.digest()
    assert [a.dtype for a in gather(learner).values()] == [a.dtype for a in gather(other).values()]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize(
    "profile", [{}, {"precision": "bfloat16", "cuda_graphs": True}], ids=["cuda", "cuda-fast"]
)
@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("algorithm", "task"), DEEP)
def test_it_repeats_on_a_gpu(algorithm, task, compiled, profile):
    runs = [
        train(algorithm, task, STEPS, compiled=compiled, profile=profile | {"device": "cuda"}) for _ in "ab"
    ]
    assert len({training.digest() for training, learner in runs}) == 1


ISOLATED = pairs({"team": TASKS["team"]}, lambda _, each: "isolation" not in needs_of(each).exempt)


@pytest.mark.parametrize(("algorithm", "task"), ISOLATED)
def test_an_agent_acts_on_its_own_observation_alone(algorithm, task):
    policy = train(algorithm, task, STEPS)[1].policy()
    obs = np.random.default_rng(0).normal(size=(50, *task.observation_space.shape)).astype(np.float32)
    changed = obs.copy()
    changed[:, 1] += 10
    actions, others = (policy.act(each, policy.start(range(50)))[0] for each in (obs, changed))
    assert (actions[:, 0] == others[:, 0]).all()
    assert all(task.action_space.contains(action) for action in actions)


def test_a_task_without_interaction_cannot_be_stepped():
    with pytest.raises(RuntimeError, match="may not be stepped"):
        setup_for(Ending(offline=True)).make_env(1)


def test_no_environment_steps_past_the_budget():
    setup = setup_for(Counter([3]), steps=5)
    first, second = setup.make_env(2), setup.make_env(2)
    first.step(np.zeros(2, int))
    second.step(np.zeros(2, int))
    with pytest.raises(RuntimeError, match="past its budget"):
        first.step(np.zeros(2, int))
