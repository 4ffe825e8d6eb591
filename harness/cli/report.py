"""`drlbench report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from harness.cli import options
from harness.contracts.errors import InputError

if TYPE_CHECKING:
    from harness.report.manifest import Manifest

_FOLDER = click.Path(file_okay=False, path_type=Path)


def selected_manifest(
    results: Path, reps: int | None, reference_table: str | None, allow_mixed_protocols: bool, **selected: Any
) -> "Manifest":
    from harness.report.manifest import make_manifest
    from harness.runs.asking.selection import Selection
    from harness.runs.choice import choose
    from harness.runs.store import RunStore
    from harness.stats.aggregates import DEFAULT_REPS
    from harness.stats.summary import cautions, counted

    selection = Selection(**selected)
    chosen = choose(RunStore(results), selection)
    manifest = make_manifest(
        chosen.records,
        missing=chosen.missing,
        benchmark=selected["benchmark"],
        arguments=selection.arguments(),
        reps=DEFAULT_REPS if reps is None else reps,
        reference_table=reference_table,
        allow_mixed_protocols=allow_mixed_protocols,
    )
    missing = [f"Not yet stored, and so left out: {counted(len(chosen.missing), 'selected run')}."]
    for caution in cautions(manifest.sections()) + missing * bool(chosen.missing):
        click.echo(f"Note: {caution}", err=True)
    return manifest


@click.command("report")
@options.selection
@click.option("--out", type=_FOLDER, help="Write the report here, and add no version.")
@click.option(
    "--reports", type=_FOLDER, default="reports", show_default=True, help="Where versions are kept."
)
@click.option(
    "--from-manifest",
    type=click.Path(path_type=Path),
    help="Rebuild the report of this manifest or report folder, in --out.",
)
@options.statistics
@options.common
def command(
    out: Path | None, reports: Path, from_manifest: Path | None, results: Path, as_json: bool, **chosen: Any
) -> None:
    """Write the comparison report of stored runs, and print its path."""
    from harness.report.api import publish
    from harness.report.folder import METRICS
    from harness.report.manifest import read_manifest
    from harness.runs.store import RunStore

    if from_manifest and (out is None or any(chosen.values())):
        raise InputError(
            "--from-manifest needs --out, and takes its runs and settings from the manifest alone."
        )
    store = RunStore(results)
    if out is None and store.packs() and not any(chosen.values()):
        out = reports / results.resolve().name  # Published runs have one report, whatever the versions.
    manifest = read_manifest(from_manifest) if from_manifest else selected_manifest(results, **chosen)
    page = publish(manifest, out, reports)
    if not from_manifest:
        store.note_reported({run.id for run in manifest.runs})
    if as_json:
        click.echo(f"Report: {page}", err=True)
        click.echo(page.with_name(METRICS).read_bytes(), nl=False)
    else:
        click.echo(page)
