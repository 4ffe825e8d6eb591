"""Smaller budgets for gating, which keep what else makes the full runs what they are."""

from functools import cache
from typing import Any

from pydantic import PositiveInt

from harness.gate.sides.side import Planned
from harness.runs.asking.selection import Selection
from harness.runs.files import package_folder, read_yaml


def preset_steps(selection: Selection, algorithm: str, suite: str, task: str) -> int | None:
    """A preset serves the built-in benchmark of its name, or its suite where no benchmark is named."""
    if selection.steps or selection.benchmark not in (None, suite):
        return None
    return _preset(suite).get(algorithm.partition("@")[0], {}).get(task)


def shortened(full: Planned, steps: int, all_seeds: Planned | str | None) -> dict[str, Any]:
    """The changes to a request that fit it into `steps`. `all_seeds` is as long as a gate's runs together."""
    repays = isinstance(all_seeds, Planned) and all_seeds.identity["compiled"]
    identity, fitted = full.identity, {}
    config = identity["config"]
    if "buffer_size" in config:
        fitted["buffer_size"] = min(config["buffer_size"], steps // 2)  # so that the replay wraps
    if "learning_starts" in config:
        fitted["learning_starts"] = min(config["learning_starts"], steps // 4)
    return {
        "steps": steps,
        "compile": "on" if identity["compiled"] or repays else "off",
        "overrides": full.overrides | fitted,
    }


@cache
def _preset(suite: str) -> dict[str, dict[str, int]]:
    paths = {path.stem: path for path in (package_folder("suites") / "gates").glob("*.yaml")}
    return read_yaml(paths[suite], dict[str, dict[str, PositiveInt]]) if suite in paths else {}
