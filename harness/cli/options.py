"""The options that several commands share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _together(*decorators: Decorator) -> Decorator:
    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


common = _together(
    click.option(
        "--results",
        type=click.Path(file_okay=False, path_type=Path),
        default="results",
        show_default=True,
        help="The results folder.",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print JSON alone on standard output."),
)

# The names match the fields of `harness.runs.asking.selection.Selection`.
selection = _together(
    click.argument("benchmark", required=False),
    click.option(
        "-a", "--algorithm", "algorithms", multiple=True, help="ppo, ppo@gamma=0.9 or file.py:Class."
    ),
    click.option("-s", "--suite", "suites", multiple=True, help="A suite, such as classic or atari57."),
    click.option("-t", "--task", "tasks", multiple=True, help="A task, a Gymnasium id or a data set."),
    click.option("--seeds", help="N for 0 to N-1, or A-B inclusive."),
    click.option("--steps", help="Environment steps per run, or an offline method's gradient steps."),
    click.option("--episodes", help="Episodes in the final evaluation."),
    click.option("--curve-points", help="Evaluations before the final one."),
    click.option("--profile", help="cpu, cpu-bf16, cuda, cuda-fast or a YAML file."),
    click.option(
        "--compile",
        type=click.Choice(["auto", "on", "off"]),
        help="Compile updates. auto, the default, does where the budget repays it.",
    ),
)

workers = click.option("--workers", type=click.IntRange(min=1), help="Parallel runs. Default: one per core.")

statistics = _together(
    click.option("--reps", type=int, help="Bootstrap resamples. Default: 10,000."),
    click.option(
        "--reference-table", metavar="FILE", help="Your reference scores: a CSV of task, low, high."
    ),
    click.option(
        "--allow-mixed-protocols", is_flag=True, help="Compare runs made under different protocols."
    ),
)


def echo_json(content: Any) -> None:
    click.echo(json.dumps(content, indent=1, allow_nan=False))
