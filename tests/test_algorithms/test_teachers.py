"""Distillation, Actor-Mimic, HPER, and transfer through a mapping or a tree."""

from math import log

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from probes import Counter, config_for, interrupted, prepare, real, train
from sklearn.tree import DecisionTreeClassifier

from algorithms.gauges.head_start import HeadStart
from algorithms.parts.networks import MLP, Encoder
from algorithms.parts.policies import Deterministic
from algorithms.parts.ranked_partitions import RankedPartitions, ranking
from algorithms.parts.replay import replay_for
from algorithms.parts.tree_rules import TreeRules, pruned_tree
from algorithms.transfer.actor_mimic import ActorMimic, feature_regression, policy_regression
from algorithms.transfer.hper import HPER, gradient_sizes
from algorithms.transfer.inter_task_mapping import InterTaskMapping, rewire
from algorithms.transfer.policy_distillation import PolicyDistillation, distillation_losses
from algorithms.transfer.tree_transfer import TreeTransfer
from harness.contracts.env import Step
from harness.contracts.errors import InputError
from harness.contracts.profile import Profile
from harness.contracts.sequence import PartMapping
from harness.contracts.state import gather
from harness.contracts.uniform import UniformPolicy

# At temperature 0.5 the teacher's policy is (1/4, 3/4). The student's, at temperature 1, is (2/3, 1/3).
TEACHER, STUDENT = torch.tensor([[0, log(3) / 2]]), torch.tensor([[log(2), 0]])


def until_held_out(algorithm, task, steps=300, **settings):
    learner = prepare(algorithm, real(task), steps, **settings).algorithm
    while learner.stages_done < len(learner.stages) - 1:
        learner.advance()
    return learner


@pytest.mark.parametrize(
    ("loss", "expected"),
    [("kl", log(3 / 8) / 4 + 3 * log(9 / 4) / 4), ("nll", log(3)), ("mse", log(2) ** 2 + log(3) ** 2 / 4)],
)
def test_distillation_losses(loss, expected):
    assert distillation_losses(TEACHER, STUDENT, loss, 0.5).item() == pytest.approx(expected)


def test_actor_mimic_losses():
    assert policy_regression(TEACHER, STUDENT, 0.5).item() == pytest.approx(log(3 / 2) / 4 + 3 * log(3) / 4)
    assert feature_regression(torch.tensor([[1.0, 2], [0, 0]]), torch.tensor([[0.0, 0], [0, 1]])) == 3


def test_a_priority_is_the_size_of_the_divergences_gradient():
    outputs = STUDENT.clone().requires_grad_()
    distillation_losses(TEACHER, outputs, "kl", 0.5).backward()
    assert gradient_sizes(TEACHER, STUDENT, 0.5).item() == pytest.approx(5 / 12)
    assert outputs.grad.abs().mean().item() == pytest.approx(5 / 12)


@pytest.mark.parametrize("algorithm", [PolicyDistillation, HPER])
def test_each_task_has_its_own_samples_teacher_and_controller(algorithm):
    _, learner = train(algorithm, real("transfer/grids"), 152)
    student = learner.student
    if algorithm is HPER:
        batch = student.gather(student.partitions.select(8, student.batch_rng, 1))
    else:
        batch = student.gather(student.select(1)[0])
    outputs = student.outputs(batch.obs).detach()
    for task, teacher in enumerate(learner.teachers):
        obs = batch.obs[task].numpy()
        assert np.allclose(batch.teacher_values[task], teacher.q.infer(obs), atol=1e-5)
        assert np.allclose(outputs[task], learner.policy().on_part(task).network.infer(obs), atol=1e-5)
    spent = {"teacher 0": 22, "teacher 1": 20, "teacher 2": 20, "lessons": 90}
    assert learner.setup.budget.portions == spent


def test_hper_is_the_sampler_and_not_the_architecture():
    plain, hper = (
        prepare(each, real("transfer/grids"), 150).algorithm for each in (PolicyDistillation, HPER)
    )
    np.testing.assert_equal(gather(plain), gather(hper))


def add_steps(replay, count):
    for _ in range(count):
        obs, zeros = np.zeros((2, 1)), np.zeros(2)
        replay.add(obs, zeros, Step(zeros, obs, zeros, zeros))


def test_a_band_is_drawn_uniformly_then_a_step_by_rank_and_the_weights_undo_both():
    replay = replay_for(Counter([3]), capacity=4, n_envs=2)
    add_steps(replay, 4)
    # The first task has three low values, an empty band and a high value. The second's are all alike.
    values = torch.tensor([[0.0, 7], [0.1, 7], [0.2, 7], [3, 7]]).flatten()
    partitions = RankedPartitions(replay, count=3, alpha=1)
    partitions.sort(values.__getitem__)
    partitions.update(torch.arange(8), torch.tensor([[1.0, 4], [30, 3], [2, 2], [0, 1]]).flatten())
    partitions.sort(values.__getitem__)
    index, weight = partitions.select(40_000, np.random.default_rng(0), beta=1)
    expected = np.array([[1 / 11, 3 / 11, 3 / 22, 1 / 2], [12 / 25, 6 / 25, 4 / 25, 3 / 25]])
    for task, chances in enumerate(expected):
        rows = index[task].numpy() // 2
        assert (index[task] % 2 == task).all()
        assert np.bincount(rows) / 40_000 == pytest.approx(chances, abs=0.01)
        assert np.allclose(weight[task], chances.min() / chances[rows])


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 0.5, 2, np.inf])), min_size=1))
def test_steps_rank_by_band_then_falling_error_then_age(steps):
    expected = sorted(range(len(steps)), key=lambda row: (steps[row][0], -steps[row][1]))
    assert ranking(*map(np.array, zip(*steps, strict=True))).tolist() == expected


def test_a_new_step_ranks_first_whatever_the_error_of_the_one_it_replaced():
    replay = replay_for(Counter([3]), capacity=4, n_envs=2)
    partitions = RankedPartitions(replay, count=1, alpha=30)
    add_steps(replay, 4)
    partitions.sort(torch.zeros_like)
    partitions.update(torch.arange(8), torch.arange(8.0))
    add_steps(replay, 1)
    partitions.sort(torch.zeros_like)
    assert partitions.select(1, np.random.default_rng(0), 1).index.tolist() == [[0], [1]]


def test_the_mimic_acts_for_itself_and_leaves_the_experts_alone():
    learner = prepare(ActorMimic, real("transfer/grids"), 150, student_eps=0).algorithm
    while learner.stages_done < 3:
        learner.advance()
    experts = [{name: array.copy() for name, array in gather(each).items()} for each in learner.teachers]
    mimic, regressors = learner.student, learner.student.regressors.weight.clone()
    while learner.advance() is not None:
        assert (mimic.act(mimic.env.obs) == mimic.network.infer(mimic.env.obs).argmax(-1)).all()
    np.testing.assert_equal(experts, [gather(each) for each in learner.teachers])
    assert (mimic.regressors.weight != regressors).flatten(1).any(1).all()


@pytest.mark.parametrize("transfer", [True, False])
def test_the_mimic_starts_the_held_out_task_without_having_stepped_it(transfer):
    learner = until_held_out(
        ActorMimic, "transfer/cartpoles-held-out", transfer=transfer, student_net_arch=(5,)
    )
    assert learner.setup.budget.spent == 200
    assert [env.checkpoint()["task"] for env in learner.student.env.envs] == [
        "CartPole-v1",
        "CartPole-long-pole",
    ]
    obs = torch.randn(5, 4)
    for network in (learner.heir.q, learner.heir.target_q):
        assert torch.equal(network(obs), learner.student.network(obs)) == transfer


@pytest.mark.parametrize("hidden", [(), (5, 5)])
@pytest.mark.parametrize("observation", [[2, 0, 1], [1, 1, 0]])
def test_a_rewired_network_gives_the_values_of_the_corresponding_state_and_action(hidden, observation):
    network, obs, action = MLP(3, hidden, 3), torch.randn(6, 3), [1, 2, 0]
    expected = network(obs[:, observation])[:, action]
    rewire(network, PartMapping(np.array(observation), np.array(action)))
    assert torch.allclose(network(obs), expected, atol=1e-6)


def test_the_mapped_policy_scores_on_the_permuted_task_what_its_teacher_did():
    learner = until_held_out(InterTaskMapping, "transfer/cartpole-permuted")
    source, target = (
        part.evaluate(learner.policy().on_part(number), range(10), [part.simulator()]).returns
        for number, part in enumerate(learner.task.parts)
    )
    assert source == target


def noisy_samples(count):
    """Action 0 left of -0.5, action 2 right of 0.5, and between them either at random."""
    rng = np.random.default_rng(0)
    obs = rng.uniform(-1, 1, (count, 2)).astype(np.float32)
    return obs, np.where(abs(obs[:, 0]) > 0.5, obs[:, 0] > 0, rng.random(count) < 0.5) * 2


def test_pruning_removes_the_splits_that_fit_noise_and_only_sure_leaves_become_rules():
    tree, rules = pruned_tree(*noisy_samples(1000), max_leaves=16, seed=0), TreeRules(16, 2, 3)
    assert tree.get_n_leaves() <= 3
    rules.adopt(DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=3).fit(*noisy_samples(1000)), 0.3)
    forbidden = rules.infer(np.array([[-0.8, 9], [0, 0], [0.8, -9]]))
    assert forbidden.tolist() == [[False, True, True], [False, False, False], [True, True, False]]


def test_with_every_leaf_the_rules_are_the_tree():
    obs, actions = noisy_samples(300)
    tree, rules = DecisionTreeClassifier(max_leaf_nodes=20).fit(obs, actions), TreeRules(20, 2, 3)
    rules.adopt(tree, max_entropy=np.inf)
    assert (rules.infer(obs).argmin(-1) == tree.predict(obs)).all()
    assert (rules(torch.from_numpy(obs)).numpy() == rules.infer(obs)).all()


def test_the_hybrid_acts_and_bootstraps_by_its_rules_and_elsewhere_as_dqn():
    heir = prepare(TreeTransfer, real("transfer/cartpole-changed"), 150).algorithm.heir
    heir.rules.high[0], heir.rules.forbids[0, 1] = 1, True
    with torch.no_grad():
        for network in (heir.q, heir.target_q):
            network.mlp.head.weight.zero_()
            network.mlp.head.bias.copy_(torch.tensor([1.0, 2.0]))
    obs = np.array([[0.5] * 4, [-0.5] * 4], np.float32)
    assert heir.policy().act(obs, {})[0].tolist() == [0, 1]
    assert heir.next_value(torch.from_numpy(obs)).tolist() == [1, 2]
    assert {tuple(heir.act(obs)) for _ in range(30)} == {(0, 0), (0, 1)}


@pytest.mark.parametrize(
    ("algorithm", "task", "after"),
    [
        (HPER, "transfer/grids", 30),
        (TreeTransfer, "transfer/cartpoles-held-out", 230),
        (ActorMimic, "transfer/cartpoles-held-out", 230),
    ],
)
def test_it_resumes_in_its_first_and_last_stage_too(algorithm, task, after, tmp_path):
    whole, _ = train(algorithm, real(task), 300)
    resumed = interrupted(tmp_path, algorithm, real(task), 300, after=after)
    resumed.run()
    assert resumed.resumed_at[0] < 300 and resumed.digest() == whole.digest()


@pytest.mark.parametrize(("share", "message"), [(0.001, "at least 4"), (0.999, "each teacher only 0")])
def test_a_share_that_leaves_a_stage_nothing_is_refused(share, message):
    with pytest.raises(InputError, match=message):
        HPER.check(config_for(HPER, lesson_share=share), real("transfer/grids"), 300, Profile())


def test_the_head_start_is_measured_six_times_from_the_hand_over_on():
    task, counts = real("transfer/cartpole-permuted"), {}
    learner = prepare(InterTaskMapping, task, 2080, train_freq=52).algorithm
    gauge = HeadStart(learner)
    for losses in iter(learner.advance, None):
        gauge.watch(losses)
        counts[learner.setup.budget.spent] = len(gauge.scores)
    assert [counts[spent] for spent in (988, 1040, 1248, 1352, 2080)] == [0, 1, 5, 6, 6]


def test_the_roads_scores_run_from_uniform_to_perfect_play():
    task = real("diagnostic/rare-junctions")
    uniform = task.evaluate(UniformPolicy(task.action_space), range(40), [task.simulator()])
    assert np.mean(uniform.returns) == pytest.approx(0, abs=0.05)
    road = task.list_parts()[0].task
    right = Deterministic(
        Encoder(16), lambda obs: np.take(road.right_actions, (obs @ road.views.T).argmax(-1))
    )
    assert road.evaluate(right, range(3), [road.simulator()]).returns == [task.list_parts()[0].high] * 3
