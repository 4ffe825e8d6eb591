"""Reading validated YAML and writing files whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import yaml
from pydantic import TypeAdapter, ValidationError

from harness.contracts.errors import InputError, UnknownName

_adapter = cache(TypeAdapter)
T = TypeVar("T")
OWN_PACKAGES = ("harness", "algorithms", "suites")
MAX_YAML_BYTES = 4 * 2**20


class _Loader(yaml.CSafeLoader):
    """Refuses a repeated key, whose first value would otherwise vanish."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.YAMLError(f"'{key.value}' is repeated on line {key.start_mark.line + 1}")
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def package_folder(name: str) -> Path:
    """One of drlbench's own packages, even where a user's folder has the same name."""
    return Path(__file__).resolve().parents[2] / name


def is_built_in(path: Path) -> bool:
    return any(path.is_relative_to(package_folder(name)) for name in OWN_PACKAGES)


def has_run_history(folder: Path) -> bool:
    """Whether `drlbench run` has used this results folder. Other tools write a history.json too."""
    if not os.path.isfile(history := folder / "history.json"):  # noqa: PTH113  # False if it is forbidden.
        return False
    with history.open("rb") as file:
        return b'"asked":' in file.read(20)


def is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def read_yaml(path: Path, shape: type[T]) -> T:
    try:
        if path.stat().st_size > MAX_YAML_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_YAML_BYTES // 2**20} MiB")
        content = yaml.load(path.read_bytes(), _Loader)
    except (OSError, yaml.YAMLError) as error:
        hint = " Indent with spaces, not tabs." if "cannot start any token" in str(error) else ""
        raise InputError(f"Cannot read {path}: {error}{hint}") from error
    return validate(content, shape, str(path))


def validate(content: Any, shape: type[T], where: str, key_kind: str = "key") -> T:
    """Check `content` against a type. Errors name the field, and the nearest valid key."""
    adapter = _adapter(shape)  # type: ignore[arg-type]
    try:
        return adapter.validate_python(content, extra="forbid")
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            field = ".".join(map(str, problem["loc"]))
            if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
                schema = adapter.json_schema()
                models = (schema, *schema.get("$defs", {}).values())
                keys = {key for model in models for key in model.get("properties", {})}
                problems.append(str(UnknownName(key_kind, str(problem["loc"][-1]), keys)))
            else:
                given = "" if isinstance(problem["input"], dict) else f", not {problem['input']!r:.80}"
                message = problem["msg"].removeprefix("Value error, ")
                problems.append(f"{field}{': ' if field else ''}{message}{given}.")
        raise InputError(f"{where}: {' '.join(problems)}") from error


@contextmanager
def replacing(path: Path, suffix: str = "") -> Iterator[Path]:
    """A temporary file that takes `path`'s place once it is complete and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}.partial{suffix}")
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
