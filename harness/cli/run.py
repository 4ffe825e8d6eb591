"""`drlbench run`"""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from harness.cli import options
from harness.cli.text import echo_table


@click.command()
@options.selection
@options.workers
@click.option("--ray", metavar="ADDRESS", help="Spread the runs over this Ray cluster.")
@click.option("--shard", metavar="I/N", help="Do one of N equal parts. I counts from 0 or from 1.")
@click.option("--dry-run", is_flag=True, help="List what would be trained and why, and stop.")
@click.option("--tensorboard", is_flag=True, help="Write live curves under RESULTS/tensorboard.")
@click.option("--checkpoint-seconds", help="Least time between checkpoints. Default: 60.")
@click.option("--hang-seconds", help="Restart a worker that is silent for this long. Default: 3600.")
@click.option("--scores", type=click.Path(dir_okay=False, path_type=Path), help="Also write the runs as CSV.")
@click.option("--allow-failed", is_flag=True, help="Exit with 0 even if a run failed, so a pipeline goes on.")
@click.option(
    "--reuse",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another results folder whose runs need not be trained again.",
)
@options.common
def command(
    dry_run: bool,
    scores: Path | None,
    allow_failed: bool,
    reuse: tuple[Path, ...],
    results: Path,
    as_json: bool,
    **flags: Any,
) -> int:
    """Train and evaluate what is not stored yet."""
    from harness.runs.asking.selection import Selection
    from harness.runs.files import replacing
    from harness.runs.preview import preview
    from harness.runs.rows import dicts_to_csv, row_of
    from harness.runs.runner import Execution, run_selection
    from harness.runs.store import RunStore

    execution = Execution.take_from(flags, "run")
    selection, store = Selection(**flags), RunStore(results, reuse)
    if dry_run:
        _show_preview(preview(selection, store, execution), as_json)
        return 0
    outcome = run_selection(selection, store, execution)
    rows = [row_of(record) | {"cached": record.id not in outcome.trained} for record in outcome.records]
    if scores:
        with replacing(scores) as partial:
            partial.write_text(dicts_to_csv([row_of(record) for record in outcome.records]), encoding="utf-8")
    if as_json:
        options.echo_json(rows)
    else:
        echo_table(_summary(rows))
    failed = [row for row in rows if row["status"] == "failed"]
    for row in failed:
        click.echo(
            f"Failed: {row['algorithm']} on {row['task']}, seed {row['seed']}: {row['error']}", err=True
        )
    cached = sum(row["cached"] for row in rows)
    click.echo(f"{len(rows) - cached} trained, {cached} already stored, {len(failed)} failed.", err=True)
    return 1 if failed and not allow_failed else 0


def _show_preview(rows: list[dict[str, Any]], as_json: bool) -> None:
    due = [
        {key: row[key] for key in ("algorithm", "task", "seed", "reason")}
        for row in rows
        if not row["cached"]
    ]
    if as_json:
        options.echo_json(rows)
    else:
        echo_table(due)
    click.echo(f"{len(due)} would be trained, {len(rows) - len(due)} already stored.", err=True)


def _summary(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["suite"], row["task"], row["algorithm"], row["budget"]].append(row)
    is_any_imagined = any(row["imagined_steps"] for row in rows)
    lines = []
    for key, runs in groups.items():
        line = dict(zip(("suite", "task", "algorithm", "budget"), key, strict=True))
        if is_any_imagined:
            line["imagined"] = round(fmean(run["imagined_steps"] for run in runs))
        scores = [run["score"] for run in runs]
        lines.append(
            line | {"seeds": len(scores), "mean": fmean(scores), "min": min(scores), "max": max(scores)}
        )
    return lines
