"""Each shortcut taken for speed against the plain way to the same numbers."""

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from algorithms.parts.compilation import _OPTIONS, _compile, repaying_updates
from algorithms.parts.networks import MLP, Convolutions
from algorithms.parts.optimiser import Adam
from algorithms.parts.products import product


def assert_close(ours, plain):
    for own, expected in zip(ours, plain, strict=True):
        torch.testing.assert_close(own, expected, rtol=1e-4, atol=1e-4 * expected.abs().max().item())


def awkward_operands():
    """Transposed, sliced, repeated and stacked, each large enough for oneDNN."""
    torch.manual_seed(0)
    wide, square, stack = torch.randn(200, 300), torch.randn(160, 160), torch.randn(2, 160, 160)
    return [
        (square.T, square.T),
        (wide[:, 7:167], wide[3:163, 20:190]),
        (square[:1].expand(160, -1), square[:, :1].expand(-1, 160)),
        (square, stack.mT),
        (stack, square),
        (stack, square[:, :1]),
    ]


def with_gradients(multiply, pairs):
    results = [multiply(left, right) for left, right in pairs]
    loss = sum(result.sum() + result.square().mean() for result in results)
    gradients = torch.autograd.grad(loss, [operand for pair in pairs for operand in pair])
    return [*(result.detach() for result in results), *gradients]


@pytest.mark.parametrize("is_compiled", [False, True])
def test_products_and_their_gradients_are_torchs_in_any_layout(is_compiled):
    pairs = [[operand.detach().requires_grad_() for operand in pair] for pair in awkward_operands()]

    def ours(pairs):
        return with_gradients(product, pairs)

    assert_close(
        (_compile(ours, _OPTIONS) if is_compiled else ours)(pairs), with_gradients(torch.matmul, pairs)
    )


def test_a_wide_pair_of_tanh_networks_compiles_to_what_it_computes_eagerly():
    torch.manual_seed(0)
    network, inputs = MLP(5, (256, 256), 1, "tanh", ensemble=2), 30 * torch.randn(2, 32, 5)

    def outputs_and_gradients(inputs):
        outputs = network(inputs) + network(inputs[0] / 30)
        return [outputs.detach(), *torch.autograd.grad(outputs.square().sum(), list(network.parameters()))]

    assert_close(_compile(outputs_and_gradients, _OPTIONS)(inputs), outputs_and_gradients(inputs))


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.integers(1, 5), st.sampled_from([1, 3, 131]), st.booleans(), st.integers(0, 2**16))
def test_convolutions_see_every_pixel_in_its_place(channels, rows, is_channels_last, seed):
    torch.manual_seed(seed)
    images = torch.randint(256, (rows, channels, 9, 12), dtype=torch.uint8)
    if is_channels_last:
        images = images.contiguous(memory_format=torch.channels_last)
    encoder = Convolutions(images.shape[1:], [(3, 2, 1)])
    plain = encoder.convolutions[0](images / 255).relu().permute(0, 2, 3, 1).flatten(1)
    torch.testing.assert_close(encoder(images), plain)


def test_adam_is_torchs_for_gradients_of_any_layout_and_at_any_pace():
    torch.manual_seed(0)
    ours = [torch.randn(3, 4), torch.randn(2, 3, 4, 4).contiguous(memory_format=torch.channels_last)]
    theirs = [nn.Parameter(parameter.contiguous().clone()) for parameter in ours]
    optimiser = Adam(ours, 0.1)
    optimiser.pace(ours[1:], 3)
    plain = torch.optim.Adam([{"params": theirs[:1], "lr": 0.1}, {"params": theirs[1:], "lr": 0.3}])
    for _ in range(5):
        gradients = [torch.randn(4, 3).T, torch.randn(2, 3, 1, 4).expand(2, 3, 4, 4)]
        optimiser.step(gradients)
        for parameter, gradient in zip(theirs, gradients, strict=True):
            parameter.grad = gradient.contiguous()
        plain.step()
    assert_close(ours, [parameter.detach() for parameter in theirs])


def test_larger_updates_repay_compiling_sooner():
    small, wide = repaying_updates(64, 128, False), repaying_updates(256, 512, False)
    assert small > wide > repaying_updates(32, 0, True) > repaying_updates(256, 0, True) > 100
