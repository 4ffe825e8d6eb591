"""The suites, read from their YAML definitions without importing any simulator."""

import csv
import os
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, JsonValue, PositiveInt

from harness.contracts.errors import InputError, UnknownName
from harness.runs.asking.benchmark import as_count
from harness.runs.files import is_yaml, package_folder, read_yaml, validate
from harness.runs.record import ReferenceScores

_SUFFIX = ".suite.yaml"
# These take the tasks that no suite lists or matches.
_FOR_FOLDERS, FOR_ANY_OTHER = "datasets", "gymnasium"


class ReferenceTable(BaseModel):
    name: str  # shown in reports; changes whenever a score does
    file: Path  # CSV beside the definition, with the columns task, low and high


class Suite(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    description: str
    task_class: str = ""  # module:Class
    task_classes: dict[str, str] = {}  # by task, where each has a class of its own
    protocol: dict[str, Any]  # `name`, `version` and whatever the task class reads
    steps: PositiveInt  # the default budget
    steps_by_task: dict[str, PositiveInt] = {}  # other defaults, by a pattern with *
    borrowed_presets: dict[str, list[str]] = {}  # by such a pattern, the suites and tasks whose presets apply
    episodes: PositiveInt  # of the final evaluation
    extends: str | None = None  # a suite whose keys and presets are the defaults of this one
    reference_table: ReferenceTable | None = None
    tasks: tuple[str, ...] = ()  # by default, every task of the reference table
    matches: str | None = None  # a pattern for further task names that it takes
    references: dict[str, ReferenceScores] = {}
    file: str | None = None  # of a user's own suite

    @property
    def protocol_name(self) -> str:
        return f"{self.protocol['name']}-v{self.protocol['version']}"

    @property
    def ancestors(self) -> tuple[str, ...]:
        """The suites that it extends, the most distant first."""
        return (*all_suites()[self.extends].ancestors, self.extends) if self.extends else ()

    def steps_for(self, task: str) -> int:
        return next(
            (steps for pattern, steps in self.steps_by_task.items() if fnmatchcase(task, pattern)), self.steps
        )

    def class_for(self, task: str) -> str:
        if not (address := self.task_class or self.task_classes.get(task)):
            raise UnknownName("task", task, self.task_classes)
        return address

    def takes(self, task: str) -> bool:
        return task in self.tasks or bool(self.matches and re.search(self.matches, task))


@cache
def all_suites() -> dict[str, Suite]:
    paths = {path.name.removesuffix(_SUFFIX): path for path in package_folder("suites").glob(f"*/*{_SUFFIX}")}
    return {name: _load(name, paths) for name in sorted(paths)}


def find_suite(name: str) -> Suite:
    """A built-in suite, or a user's own from its YAML file."""
    return _load_own(name) if is_yaml(name) else _built_in(name)


def _built_in(name: str) -> Suite:
    if name not in all_suites():
        raise UnknownName("suite", name, all_suites())
    return all_suites()[name]


def home_suite(task: str) -> Suite:
    """The suite that a task runs under when none is named."""
    suites = sorted(all_suites().values(), key=lambda suite: (task not in suite.tasks, bool(suite.extends)))
    is_folder = os.path.isdir(task.partition("@")[0])  # noqa: PTH112  # Path.is_dir raises on a long name.
    fallback = _FOR_FOLDERS if is_folder else FOR_ANY_OTHER
    return next((suite for suite in suites if suite.takes(task)), None) or find_suite(fallback)


def _as_mapping(tasks: Any) -> Any:
    return dict.fromkeys(map(str, tasks)) if isinstance(tasks, list) else tasks


class _Scores(BaseModel):
    low: FiniteFloat
    high: FiniteFloat


class _OwnSuite(BaseModel):
    tasks: Annotated[dict[str, _Scores | None], BeforeValidator(_as_mapping), Field(min_length=1)]
    description: str = ""
    extends: str | None = None  # by default, the suite that all its tasks run under
    task_class: str | None = None
    protocol: dict[str, JsonValue] = {}
    steps: Annotated[PositiveInt, BeforeValidator(as_count)] | None = None
    episodes: PositiveInt | None = None


def _load_own(file: str) -> Suite:
    own, name = read_yaml(Path(file), _OwnSuite), Path(file).name.partition(".")[0]
    if name in all_suites():
        raise InputError(f"{file}: a suite takes its file's name, and '{name}' is a built-in suite's.")
    homes = {task: home_suite(task) for task in own.tasks}
    one_home = len({home.name for home in homes.values()}) == 1
    base = _built_in(own.extends or (homes[next(iter(homes))].name if one_home else FOR_ANY_OTHER))
    # Known reference scores hold only while a task stays as it is.
    known = {task: base.references.get(task) or home.references.get(task) for task, home in homes.items()}
    references = {task: scores for task, scores in known.items() if scores and not own.protocol}
    for task, scores in own.tasks.items():
        if not (own.task_class or base.takes(task) or homes[task].task_class == base.task_class):
            raise InputError(f"{file}: {task} is another kind of task than those of {base.name}.")
        if scores and scores.low >= scores.high:
            raise InputError(f"{file}: the low score of {task} must be below its high one.")
        if scores:
            references[task] = ReferenceScores(table=Path(file).name, **dict(scores))
    known_keys = {*base.protocol, "arguments", "default_time_limit"}
    for key in own.protocol.keys() - known_keys if not own.task_class else ():
        raise InputError(f"{file}, protocol: {UnknownName('key', key, known_keys)}")
    renamed = {"name": name, "version": 1} if own.protocol or own.task_class else {}
    changes = {key: value for key, value in own if value is not None} | {
        "name": name,
        "file": file,
        "extends": base.name,
        "protocol": base.protocol | renamed | own.protocol,
        "tasks": tuple(own.tasks),
        "matches": None,
        "steps_by_task": {} if own.steps else base.steps_by_task,
        "references": references,
    }
    return base.model_copy(update=changes)


def _load(name: str, paths: dict[str, Path]) -> Suite:
    path = paths[name]
    fields = read_yaml(path, dict[str, Any])
    if "extends" in fields:
        fields = read_yaml(paths[fields["extends"]], dict[str, Any]) | fields
    defaults = {"tasks": list(fields.get("task_classes", ()))}
    suite = validate(defaults | fields | {"name": name}, Suite, str(path))
    if suite.reference_table is None:
        return suite
    with (path.parent / suite.reference_table.file).open(encoding="utf-8", newline="") as file:
        references = {
            row["task"]: ReferenceScores(
                table=suite.reference_table.name, low=float(row["low"]), high=float(row["high"])
            )
            for row in csv.DictReader(file)
        }
    return suite.model_copy(update={"references": references, "tasks": suite.tasks or tuple(references)})
