"""A user's script as an algorithm: a command template, whose output the importers read."""

import glob
import os
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from harness.contracts.errors import InputError, UnknownName
from harness.runs.files import has_run_history, read_yaml
from harness.runs.identity.fingerprint import Fingerprint, fingerprint
from harness.runs.machine import output_of
from harness.runs.record import content_hash

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_GIVEN = ("task", "seed", "steps", "output", "here")


def _as_words(value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError(
            'write a list of words, as in [python, train.py, --seed, "{seed}"]; no shell is used'
        )
    # YAML reads an unquoted {seed} as a mapping.
    return [f"{{{next(iter(word))}}}" if isinstance(word, dict) and word else str(word) for word in value]


Words = Annotated[list[str], BeforeValidator(_as_words)]


def _is_output(file: Path, here: Path) -> bool:
    """Of git, Python or drlbench."""
    folders = [folder for folder in file.parents if folder.is_relative_to(here) and folder != here]
    return any(
        folder.name in (".git", "__pycache__") or has_run_history(folder) or (folder / "pyvenv.cfg").exists()
        for folder in folders
    )


class Script(BaseModel):
    command: Annotated[Words, Field(min_length=1)]
    sources: Annotated[list[str], Field(min_length=1)]  # files, folders or patterns, from the YAML's folder
    parameters: dict[str, Any] = {}  # further placeholders, with the values that a variant may change
    task_names: dict[str, str] = {}  # where the script spells a task differently
    versions: Words = []  # a command that prints what is installed in the script's environment
    follows_protocol: bool = False  # whether its scores may stand beside those that the harness measures

    @classmethod
    def read(cls, path: str) -> "Script":
        script = read_yaml(Path(path), cls)
        known = (*_GIVEN, *script.parameters)
        used = {name for word in script.command for name in _PLACEHOLDER.findall(word)}
        for name in used.difference(known):
            raise InputError(f"{path}, command: {UnknownName('placeholder', name, known)}")
        for name in {"task", "seed", "steps", *script.parameters} - used:
            raise InputError(
                f"{path}: the command never uses {{{name}}}, so changing it would change nothing."
            )
        return script

    def code(self, path: str) -> Fingerprint:
        here = Path(path).resolve().parent
        code = fingerprint("harness.runs.worker.script_run").copy()
        code.add_file(Path(path).resolve(), "script")
        for pattern in self.sources:
            named = glob.glob(pattern, root_dir=here, recursive=True) or [pattern]  # noqa: PTH207
            matches = [here / name for name in named]
            files = [file for match in matches for file in (match, *match.rglob("*")) if file.is_file()]
            if not files:
                raise InputError(f"{path}: no file matches the source '{pattern}'.")
            for file in files:
                if not _is_output(file, here):
                    code.add_file(
                        file.resolve(),
                        file.relative_to(here).as_posix() if file.is_relative_to(here) else file.name,
                    )
        if self.versions:
            printed = output_of(*self.words(self.versions, here, {}))
            if printed is None:
                raise InputError(f"{path}: the versions command, {self.versions}, fails.")
            code.versions["script environment"] = content_hash(printed)[:12]
        return code

    def words(self, template: list[str], here: Path, values: dict[str, Any]) -> list[str]:
        """The script runs in its output folder, so words that name a file beside the YAML become absolute."""
        values = values | {"here": here}
        return [
            str(here / word)
            if os.path.isfile(here / word)  # noqa: PTH113  # Path.is_file raises on a long word.
            else _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), word)
            for word in template
        ]
