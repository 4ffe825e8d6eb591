"""Finding the results in a file or a tree of folders, and handing each file to its reader."""

import os
import re
import shlex
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pandas as pd

from harness.contracts.errors import InputError
from harness.importers import sb3, wandb
from harness.importers.cells import parse_table
from harness.importers.columns import is_known
from harness.importers.json_files import flat_table, json_runs
from harness.importers.names import folders_of, name_from, stem
from harness.importers.reading import EVALUATION, NotResults, Options, Run, check_size, note, read_text
from harness.importers.tables import table_runs
from harness.runs.files import has_run_history
from harness.runs.store import RunStore

MAX_PARQUET_CELLS = 50_000_000
_TABLES = (".csv", ".tsv", ".tab", ".parquet", ".pq", ".json", ".jsonl", ".ndjson")
_NO_RESULTS_FOLDER = re.compile(r"\.|__|wandb$")
_NO_RESULTS_FILE = re.compile(r"\.|~\$|(config|args|h?params|hyperparameters|metadata)\.json$")
LOGS = ("evaluations", "monitor", "progress", "events")  # the most exact first
_DATA_SETS = (".h5", ".hdf5")
_NOT_READ = {
    ".xlsx .xls .ods": "is a workbook. Save its sheet as CSV",
    ".pkl .pickle .pt .pth .zip .npy": "is not read. Save its scores, with their tasks, as CSV or JSON",
}


@dataclass
class Found:
    runs: list[Run] = field(default_factory=list)
    stores: list[RunStore] = field(default_factory=list)


def is_store(path: Path) -> bool:
    """A shard may have a history and no runs."""
    return has_run_history(path) or any(path.glob(f"runs/??/{'?' * 32}/*.json"))


def find_results(path: Path, options: Options) -> Found:
    try:
        if path.is_dir():
            return _search(path, options)
        if not path.is_file():
            raise InputError(f"There is no file or folder {path}.")
        return Found(_file_runs(path, options))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def _search(root: Path, options: Options) -> Found:
    found = Found()
    passed: list[NotResults] = []
    seen: set[Path] = set()
    for name, folders, names in os.walk(root, followlinks=True, onerror=_fail):
        folder = Path(name)
        folders[:] = sorted((n for n in folders if not _NO_RESULTS_FOLDER.match(n)), key=_natural)
        files = [folder / n for n in sorted(names, key=_natural) if not _NO_RESULTS_FILE.match(n)]
        if folder.resolve() in seen:
            folders.clear()
        elif is_store(folder):
            found.stores.append(RunStore(folder))
            folders.clear()
        elif (folder / "data" / "metadata.json").is_file():
            passed.insert(0, _data_set(folder))
            folders.clear()
        else:
            if (benchmarl := folder / f"{folder.resolve().name}.json") in files and "config.pkl" in names:
                files, folders[:] = [benchmarl], []
            found.runs += _folder_runs(files, options, passed)
        seen.add(folder.resolve())
    if not found.runs and not found.stores:
        raise passed[0] if passed else InputError(f"There are no runs or result files in {root}.")
    for reason in passed[:5]:
        note(f"Passed over: {reason}")
    if len(passed) > 5:
        note(f"Passed over {len(passed) - 5} more files without scores.")
    return found


def _folder_runs(files: list[Path], options: Options, passed: list[NotResults]) -> list[Run]:
    def attempt(read: Callable[[], list[Run]]) -> list[Run]:
        try:
            return read()
        except NotResults as reason:
            passed.append(reason)
            return []

    logs: dict[tuple[str, str], list[Path]] = defaultdict(list)
    runs = []
    for path in files:
        if kind := _log_kind(path):
            logs[kind, _label(path)].append(path)
        elif _suffix(path) in (*_TABLES, *_DATA_SETS):
            runs += attempt(partial(_file_runs, path, options))
    for label in dict.fromkeys(label for _, label in logs):
        already_passed = len(passed)
        # These logs describe one run. Its evaluations come before its training returns.
        best: list[Run] = []
        for kind in [kind for kind in LOGS if (kind, label) in logs]:
            if best and (best[0].metric == EVALUATION or options.metric):
                break
            read = attempt(partial(_log_runs, kind, logs[kind, label], options))
            best = read if not best or (read and read[0].metric == EVALUATION) else best
        if best:
            del passed[already_passed:]
        runs += best
    return runs


def _log_kind(path: Path) -> str | None:
    if "tfevents" in path.name:
        return "events"
    if sb3.MONITOR.fullmatch(path.name):
        return "monitor"
    if _suffix(path) == ".npz" and "evaluations" in path.name:
        return "evaluations"
    return "progress" if stem(path) == "progress" and _suffix(path) in _TABLES else None


def _label(path: Path) -> str:
    """What sets a log apart from those of other runs in its folder. A bare number is a worker's."""
    if monitor := sb3.MONITOR.fullmatch(path.name):
        return re.sub(r"(^|\.)\d+$", "", monitor["label"])
    return stem(path).replace("evaluations", "").strip("._-") if path.suffix == ".npz" else ""


def _log_runs(kind: str, paths: list[Path], options: Options) -> list[Run]:
    if kind == "events":
        from harness.importers.events import event_runs

        runs = event_runs(paths, options)
    elif kind == "progress":
        runs = _table_runs(paths[0], options)
    else:
        runs = [
            sb3.monitor_run(paths, options) if kind == "monitor" else sb3.evaluations_run(paths[0], options)
        ]
    folder, label = paths[0].parent, _label(paths[0])
    arguments = sb3.zoo_arguments(folder)
    monitors = (
        paths if kind == "monitor" else sorted(p for p in folder.glob("*monitor.csv") if _label(p) == label)
    )
    recorded = sb3.read_header(monitors[0]).get("env_id") if monitors else None
    for run in runs:
        run.log = kind
        run.algorithm, run.task = run.algorithm or arguments.get("algo"), run.task or arguments.get("env")
        if run.seed is None and str(arguments.get("seed")).isdecimal():
            run.seed = int(arguments["seed"])
    for run in name_from(runs, [label] * bool(label) + folders_of(paths[0])):
        if recorded not in (None, "None", "null") and not options.task:
            if run.task and run.task.replace("ALE-", "ALE/") != recorded:
                note(f"{monitors[0]} records the task {recorded}, not {run.task}. -t overrides it.")
            run.task = recorded
    return runs


def _file_runs(path: Path, options: Options) -> list[Run]:
    suffix = _suffix(path)
    if suffix in _DATA_SETS:
        raise _data_set(path.parent.parent if path.name == "main_data.hdf5" else path)
    for suffixes, reason in _NOT_READ.items():
        if suffix in suffixes.split():
            raise InputError(f"{path} {reason}.")
    if kind := _log_kind(path) or ("evaluations" if suffix == ".npz" else None):
        return _log_runs(kind, [path], options)
    return name_from(_table_runs(path, options), [stem(path), *folders_of(path)])


def _table_runs(path: Path, options: Options) -> list[Run]:
    suffix = _suffix(path)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return json_runs(path, options)
    if suffix in (".parquet", ".pq"):
        table = _read_parquet(path)
    else:
        text = read_text(path)
        if re.match(r'"?#\{"+t_start', text):
            return [sb3.monitor_run([path], options)]
        table = parse_table(text, path, is_known)
    return (wandb.chart_runs if wandb.is_chart(table) else table_runs)(table, path, options)


def _read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow import ArrowException, parquet

    check_size(path, path.stat().st_size)
    try:
        with parquet.ParquetFile(path) as file:
            if file.metadata.num_rows * file.metadata.num_columns > MAX_PARQUET_CELLS:
                raise InputError(f"{path} has more cells than the limit of {MAX_PARQUET_CELLS:,}. Split it.")
            table = file.read().to_pandas()
    except ArrowException as error:
        raise InputError(f"{path} is not a readable Parquet file: {error}") from error
    is_numbered = table.index.names == [None] and pd.api.types.is_integer_dtype(table.index)
    return flat_table(table.reset_index(drop=is_numbered), path)


def _data_set(path: Path) -> NotResults:
    task = str(path) if path.is_dir() else f"{path}@env=GYMNASIUM_ID"
    return NotResults(
        f"{path} is a data set of transitions, not results. Use it as a task: "
        f"drlbench run -a bc -t {shlex.quote(task)}"
    )


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _natural(name: str) -> list[str | int]:
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", name))]


def _fail(error: OSError) -> None:
    raise error
