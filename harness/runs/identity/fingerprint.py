"""The code that a run can execute: its import closure, and the libraries at the closure's edge."""

import os
import sys
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import all_suffixes
from pathlib import Path

from harness.runs.files import has_run_history, is_built_in
from harness.runs.identity.libraries import (
    Library,
    editable_packages,
    library,
    locate,
    providers,
    site_folders,
)
from harness.runs.identity.shadowing import as_seen_from
from harness.runs.identity.source import read_source, source_as_loaded
from harness.runs.identity.watch import Watched, signature
from harness.runs.record import content_hash


@dataclass
class Fingerprint:
    sources: dict[Path, str] = field(
        default_factory=dict
    )  # each file, under a name that is the same in any clone
    versions: dict[str, str] = field(default_factory=dict)
    watched: Watched = field(default_factory=dict)  # while these stay as they are, so does the fingerprint
    _library_folders: list[Path] = field(default_factory=list)
    _modules: set[str] = field(default_factory=set)

    @property
    def hash(self) -> str:
        meanings = sorted((name, source_as_loaded(path).meaning) for path, name in self.sources.items())
        return content_hash([meanings, self.versions])

    def summary(self) -> dict[str, str]:
        return {
            name: source_as_loaded(path).meaning[:8]
            for path, name in self.sources.items()
            if self._is_own(path)
        }

    def own_files(self) -> list[str]:
        """The sources that no installed library holds."""
        return sorted(str(path) for path in self.sources if self._is_own(path))

    def copy(self) -> "Fingerprint":
        return deepcopy(self)

    def edited_files(self) -> list[Path]:
        """Those whose meaning has changed since this process first read them."""
        touched = [path for path in self.sources if signature(path) != source_as_loaded(path).signature]
        return [p for p in touched if not p.exists() or read_source(p).meaning != source_as_loaded(p).meaning]

    def add_module(self, module: str) -> None:
        package, *rest = module.split(".")
        if module in self._modules or package in sys.stdlib_module_names:
            return
        self._modules.add(module)
        place = locate(package)
        libraries = providers(package, place) if place else []
        for found in libraries:
            self._add_library(found)
        if place is None:  # An optional import. It would count if it appeared.
            for folder in filter(None, sys.path):
                self._watch(Path(folder, package), Path(folder, f"{package}.py"))
        elif not libraries or any(found.editable_root for found in libraries):
            self._add_path(place, [package, *rest])

    def _add_path(self, top: Path, parts: list[str]) -> None:
        """Importing a.b.c runs a, then a.b, then a.b.c. A name that is no file is an attribute."""
        folder = top.parent
        for depth, part in enumerate([top.name.partition(".")[0], *parts[1:]], start=1):
            files = [
                folder / part / "__init__.py",
                *(folder / f"{part}{suffix}" for suffix in all_suffixes()),
            ]
            file = next((file for file in files if file.is_file()), None)
            if file is None:
                self._watch(*files[:2])
            elif self.add_file(file, ".".join(parts[:depth])):
                package = parts[: depth if file.name == "__init__.py" else depth - 1]
                for imported in source_as_loaded(file).imports:
                    self.add_module(as_seen_from(file, _absolute(imported, package)))
                if source_as_loaded(file).loads_by_name and self._is_own(file) and not is_built_in(file):
                    self._add_neighbours(top.parent)
            folder /= part
            if not folder.is_dir():
                return

    def _add_neighbours(self, root: Path) -> None:
        """Where a user's code loads by a computed name, every Python file of theirs counts."""
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if _may_hold_source(Path(folder, name))]
            for file in (Path(folder, name) for name in names if name.endswith(".py")):
                self._watch(file.parent)
                if self.add_file(file, ".".join(file.relative_to(root).with_suffix("").parts)):
                    for imported in source_as_loaded(file).imports:
                        self.add_module(as_seen_from(file, imported))

    def _is_own(self, path: Path) -> bool:
        return not any(map(path.is_relative_to, self._library_folders))

    def add_file(self, file: Path, name: str) -> bool:
        is_new = file not in self.sources
        self.sources.setdefault(file, name)
        self.watched[str(file)] = source_as_loaded(file).signature
        return is_new

    def _add_library(self, found: Library | None) -> None:
        if found is None or found.name in self.versions:
            return
        self.versions[found.name] = found.version
        for required in found.requires:
            self._add_library(library(required))
        for package in editable_packages(found) if found.editable_root else ():
            self._add_whole(package)

    def _add_whole(self, package: Path) -> None:
        """A library may load any part of itself by name, data files included."""
        self._library_folders.append(package)
        for path in (package, *package.rglob("*")):
            inside = path.relative_to(package.parent)
            if "__pycache__" in inside.parts:
                continue
            if path.is_dir():
                self._watch(path)
            elif path.suffix == ".py":
                self._add_path(package, list(inside.with_suffix("").parts))
            else:
                self.add_file(path, inside.as_posix())

    def _watch(self, *paths: Path) -> None:
        self.watched |= {str(path): signature(path) for path in paths}


@cache
def fingerprint(*modules: str) -> Fingerprint:
    found = Fingerprint()
    found._watch(*site_folders())
    for module in modules:
        found.add_module(module)
    return found


def _may_hold_source(folder: Path) -> bool:
    is_other = any((folder / sign).exists() for sign in ("pyvenv.cfg", "conda-meta"))
    return not (
        is_other or folder.name.startswith((".", "__")) or is_built_in(folder) or has_run_history(folder)
    )


def _absolute(imported: str, package: Iterable[str]) -> str:
    name = imported.lstrip(".")
    level = len(imported) - len(name)
    parents = list(package)[: None if level == 1 else 1 - level] if level else []
    return ".".join([*parents, *filter(None, [name])])
