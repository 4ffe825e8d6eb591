"""Matrix products. Large float32 ones go to oneDNN: on AMD processors, torch's default is half as fast."""

from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import torch
from torch import Tensor

# Below this many multiplications, the cost of the call outweighs the gain.
_LARGE_EAGERLY, _LARGE_COMPILED = 4_000_000, 1_300_000
_HAS_WIDE_VECTORS = (
    torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"
)


def product(left: Tensor, right: Tensor) -> Tensor:
    """`left @ right`, for matrices or stacks of them."""
    if left.ndim == 2 and right.ndim == 3:
        left = left.expand(right.shape[0], -1, -1)  # Otherwise torch transposes and copies both.
    if right.shape[-1] == 1 and left.ndim > 1 and torch.compiler.is_compiling():
        return (left * right.mT).sum(-1, keepdim=True)  # This fuses with its neighbours.
    if not _suits_onednn(left, right):
        return left @ right
    if right.ndim == 2:
        return torch.ops.drlbench.product(left.flatten(0, -2), right).unflatten(0, left.shape[:-1])
    members = torch.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    return torch.ops.drlbench.product(left.expand(*members, -1, -1), right.expand(*members, -1, -1))


@cache
def call_natively_when_compiled() -> None:
    """Compiled code then reaches oneDNN without Python. Torch's own rule for that wants constant weights."""
    from torch._inductor import ir, lowering, mkldnn_ir

    @lowering.register_lowering(torch.ops.drlbench.product.default, type_promotion_kind=None)
    def lower(left: Any, right: Any) -> Any:
        *members, rows, _ = left.get_size()
        if members:
            pairs = ((lowering.select(left, 0, i), lowering.select(right, 0, i)) for i in range(members[0]))
            return lowering.cat([lowering.unsqueeze(lower(*pair), 0) for pair in pairs])
        _, columns = right.get_size()
        layout = ir.FixedLayout(left.get_device(), left.get_dtype(), [rows, columns])
        transposed = ir.ExternKernel.realize_input(lowering.permute(right, [1, 0]))
        if list(transposed.get_stride()) != [1, columns]:  # as in `_compute`
            transposed = ir.ExternKernel.require_contiguous(transposed)
        operands = [ir.ExternKernel.require_contiguous(ir.ExternKernel.realize_input(left)), transposed]
        call = mkldnn_ir.LinearUnary(layout, operands, [None, "none", [-1], ""])
        return ir.TensorBox.create(mkldnn_ir._create_output_node(call))


def _suits_onednn(left: Tensor, right: Tensor) -> bool:
    rows = left.shape[-2] if left.ndim > 1 else 1
    least = _LARGE_COMPILED if torch.compiler.is_compiling() else _LARGE_EAGERLY
    is_large = rows > 1 and rows * left.shape[-1] * right.shape[-1] >= least
    return is_large and _HAS_WIDE_VECTORS and left.is_cpu and left.dtype == torch.float32


def _compute(left: Tensor, right: Tensor) -> Tensor:
    if left.ndim > 2:
        return torch.stack([_compute(*pair) for pair in zip(left, right, strict=True)])
    # With gaps between the rows of `right`, oneDNN takes a kernel that is a hundred times slower.
    transposed = right.t() if right.is_contiguous() else right.t().contiguous()
    return torch.ops.mkldnn._linear_pointwise.default(left, transposed, None, "none", [], "")


def _keep_operands(ctx: Any, inputs: tuple[Tensor, Tensor], output: Tensor) -> None:
    ctx.save_for_backward(*inputs)


def _gradients(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor | None]:
    (left, right), (needs_left, needs_right) = ctx.saved_tensors, ctx.needs_input_grad
    of_left = product(gradient, right.mT) if needs_left else None
    return of_left, product(left.mT, gradient) if needs_right else None


# Torch's compile cache knows this operator by name alone, and would keep an edited one's old gradient.
torch.compiler.config.cache_key_tag += str(crc32(Path(__file__).read_bytes()))
torch.library.define(
    "drlbench::product", "(Tensor left, Tensor right) -> Tensor", tags=[torch.Tag.flexible_layout]
)
torch.library.impl("drlbench::product", "CPU", _compute)
torch.library.register_fake(
    "drlbench::product", lambda left, right: left.new_empty(*left.shape[:-1], right.shape[-1])
)
torch.library.register_autograd("drlbench::product", _gradients, setup_context=_keep_operands)
