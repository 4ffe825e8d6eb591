"""`drlbench aggregate`: the pipeline's aggregation stage."""

from pathlib import Path
from typing import Any

import click

from harness.cli import options
from harness.cli.report import selected_manifest


@click.command("aggregate")
@options.selection
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="Where to write."
)
@options.statistics
@options.common
def command(out: Path, as_json: bool, **chosen: Any) -> None:
    """Write metrics.json and curves.csv of stored runs, for DVC's metrics and plots."""
    from harness.report.analysis import task_curves
    from harness.report.data import curves_csv, metrics_json
    from harness.report.folder import METRICS, check_writable
    from harness.runs.files import replacing
    from harness.stats.summary import metrics_of, panel_aggregates

    check_writable(out)
    manifest = selected_manifest(**chosen)
    sections = manifest.sections()
    files = {
        METRICS: metrics_json(metrics_of(panel_aggregates(sections, manifest.reps))),
        "curves.csv": curves_csv((section, task_curves(section)) for section in sections),
    }
    for name, text in files.items():
        with replacing(out / name) as partial:
            partial.write_bytes(text.encode())
    click.echo(files[METRICS].rstrip() if as_json else out / METRICS)
