"""Numbers as a reader wants them."""

from collections.abc import Callable, Iterable

from harness.stats.bootstrap import Estimate

DASH = "\N{EN DASH}"


def number(value: float, scale: float | None = None) -> str:
    """With the decimals that suit `scale`, by default the value's own size."""
    size = abs(value if scale is None else scale)
    if abs(value) >= 1e9 or 0 < size < 1e-3:
        return f"{value:.3g}"
    decimals = 0 if size >= 1000 else 1 if size >= 100 else 2 if size >= 10 else 3 if size >= 0.01 else 4
    return f"{value:z,.{decimals if size else 3}f}"


def bounds(estimate: Estimate, scale: float | None = None) -> str:
    scale = estimate.value if scale is None else scale
    return f"[{number(estimate.low, scale)}, {number(estimate.high, scale)}]"


def compact(value: float) -> str:
    """Such as 500, 2.5k and 10M."""
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:.6g}{suffix}"
    return f"{value:z.6g}"


def amount(count: float) -> str:
    """Such as 30k or 4,096: compact where that is both short and exact."""
    return compact(count) if float(f"{count:.3g}") == count and count % 100 == 0 else f"{count:,}"


def duration(seconds: float) -> str:
    size, unit = (3600, "h") if seconds >= 7200 else (60, "min") if seconds >= 120 else (1, "s")
    return f"{seconds / size:.1f} {unit}"


def percentage(share: float) -> str:
    return f"{float(f'{100 * share:.3g}'):,.10f}".rstrip("0").rstrip(".") + "%"


def span(values: Iterable[float], show: Callable[[float], str] = str) -> str:
    """One value, or the lowest and highest."""
    if not (ordered := sorted(values)):
        return DASH
    low, high = show(ordered[0]), show(ordered[-1])
    return low if low == high else f"{low}{DASH}{high}"


def seed_ranges(seeds: Iterable[int]) -> list[list[int]]:
    """The first and last of each unbroken stretch."""
    ranges: list[list[int]] = []
    for seed in sorted(set(seeds)):
        if ranges and ranges[-1][1] == seed - 1:
            ranges[-1][1] = seed
        else:
            ranges.append([seed, seed])
    return ranges
