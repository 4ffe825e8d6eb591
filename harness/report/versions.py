"""The history of reports: numbered folders that are never overwritten, and their index."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from harness.contracts.errors import InputError
from harness.report.analysis import analyse
from harness.report.changes import history
from harness.report.folder import PAGE, Contents, check_writable, read_contents, write_folder
from harness.report.manifest import Manifest
from harness.report.page import render_index
from harness.runs.files import replacing

_INDEX_TITLE = b"<title>drlbench reports</title>"


def add_version(manifest: Manifest, reports: Path) -> Path:
    """The folder of the version that shows these runs, which is new only if none does."""
    check_writable(reports)
    index = reports / PAGE
    if index.exists() and _INDEX_TITLE not in index.read_bytes():
        raise InputError(
            f"{index} is not an index of versions. Move it, or choose another folder with --reports."
        )
    reports.mkdir(parents=True, exist_ok=True)
    with FileLock(reports / ".lock"):
        folders = _folders(reports)
        folder = next((folder for folder in reversed(folders) if _shows(folder, manifest)), None)
        folder = folder or _write_version(manifest, reports, folders)
        listed = [contents for folder in reversed(_folders(reports)) if (contents := _listed(folder))]
        with replacing(index) as partial:
            partial.write_bytes(render_index(listed).encode())
    return folder


def _folders(reports: Path) -> list[Path]:
    numbered = (path for path in reports.iterdir() if re.fullmatch(r"v[0-9]+", path.name))
    return sorted(numbered, key=lambda path: int(path.name[1:]))


def _listed(folder: Path) -> Contents | None:
    contents = read_contents(folder)
    return contents and contents.model_copy(update={"version": folder.name})


def _shows(folder: Path, manifest: Manifest) -> bool:
    contents = read_contents(folder)
    if contents is None or contents.fingerprint != manifest.fingerprint:
        return False
    return all((folder / name).is_file() for name in contents.files)


def _write_version(manifest: Manifest, reports: Path, earlier: list[Path]) -> Path:
    # This loads Matplotlib, which finding an existing version does not need.
    from harness.report.build import build

    last = earlier[-1] if earlier else None
    version = f"v{int(last.name[1:]) + 1 if last else 1:04}"
    analysis = analyse(manifest)
    manifest = manifest.model_copy(update={"history": history(version, manifest, analysis.metrics, last)})
    partial = reports / ".partial"
    shutil.rmtree(partial, ignore_errors=True)  # left by an interrupted report
    write_folder(partial, build(replace(analysis, manifest=manifest)), Contents.of(manifest))
    return partial.rename(reports / version)
