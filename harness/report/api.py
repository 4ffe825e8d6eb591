"""`harness.write_report`."""

from pathlib import Path

import pandas as pd

from harness.report.analysis import analyse
from harness.report.folder import PAGE, Contents, check_writable, write_folder
from harness.report.manifest import Manifest, make_manifest
from harness.report.versions import add_version
from harness.runs.table import note_reported, records_of
from harness.stats.aggregates import DEFAULT_REPS


def write_report(
    scores: pd.DataFrame,
    out: Path | str | None = None,
    *,
    suite: str | None = None,
    reps: int = DEFAULT_REPS,
    reference_table: Path | str | None = None,
    allow_mixed_protocols: bool = False,
    reports: Path | str = "reports",
) -> Path:
    """Write the report of a score table to `out`, or as a version under `reports`. Returns its page.

    `suite` says where tasks belong that the table does not place itself.
    """
    manifest = make_manifest(
        records_of(scores, suite),
        reps=reps,
        reference_table=reference_table,
        allow_mixed_protocols=allow_mixed_protocols,
    )
    note_reported(run.id for run in manifest.runs)
    return publish(manifest, None if out is None else Path(out), Path(reports))


def publish(manifest: Manifest, out: Path | None, reports: Path) -> Path:
    if out is None:
        return add_version(manifest, reports) / PAGE
    # This loads Matplotlib, which finding an existing version does not need.
    from harness.report.build import build

    check_writable(out)
    write_folder(out, build(analyse(manifest)), Contents.of(manifest))
    return out / PAGE
