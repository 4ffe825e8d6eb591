"""Task names as people spell them, and the suite, protocol and reference scores that each implies."""

import csv
import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from harness.contracts.errors import UnknownName
from harness.runs.asking.suites import FOR_ANY_OTHER, Suite, all_suites, find_suite, home_suite
from harness.runs.files import is_yaml
from harness.runs.record import ReferenceScores

D4RL = "d4rl"  # a suite of imported results only
_ATARI = re.compile(
    r"(?P<prefix>(?:ale|atari)[/_:-])?(?P<game>[a-z][a-z_ .'*-]*?)"
    r"(?P<mode>NoFrameskip|Deterministic)?(?:-v(?P<version>[045]))?",
    re.IGNORECASE,
)
_VERSIONED = re.compile(r"(?P<stem>.+)-v(?P<version>\d+)", re.IGNORECASE)
# Dopamine's 60 games include these five beside 55 of the usual 57.
_FURTHER_GAMES = ("AirRaid", "Carnival", "ElevatorAction", "JourneyEscape", "Pooyan")


class Placement(NamedTuple):
    suite: str
    task: str
    protocol: str | None
    reference: ReferenceScores | None


def placer(suite_name: str | None) -> Callable[[str], Placement]:
    """`place` for a suite that the user named, which must exist. It may be a YAML file of their own."""
    if suite_name and is_yaml(suite_name):
        return cache(partial(_place_in, find_suite(suite_name)))
    if suite_name and suite_name not in (known := [*all_suites(), D4RL]):
        raise UnknownName("suite", suite_name, known)
    return partial(place, suite_name=suite_name)


def is_task(name: str) -> bool:
    """Whether this can only be the name of a task."""
    return bool(_recognise(name) or re.fullmatch(r"[A-Z].*[a-z].*-v\d+", name))


def is_known_task(name: str) -> bool:
    return _recognise(name) is not None


def versioned(name: str, version: int) -> str | None:
    """`hopper` as `Hopper-v2`, if a suite has that task in any version."""
    found = _gymnasium_tasks().get(_loose(name))
    return found and f"{found.rpartition('-v')[0]}-v{version}"


@lru_cache(maxsize=2**16)
def place(name: str, suite_name: str | None = None) -> Placement:
    """`suite_name` may be any text, since files name suites that are not ours."""
    if suite_name in all_suites():
        return _place_in(all_suites()[suite_name], name)
    name = unicodedata.normalize("NFKC", name).strip()
    found = _recognise(name)
    if found is None:
        home = next((suite.name for suite in _base_suites() if suite.takes(name)), FOR_ANY_OTHER)
        found = Placement(home, name, None, None)
    return found._replace(suite=suite_name or found.suite)


def _place_in(named: Suite, name: str) -> Placement:
    name = unicodedata.normalize("NFKC", name).strip()
    found = _recognise(name)
    if found and found.suite == named.name:
        return found
    if found and named.takes(found.task):
        home = all_suites().get(found.suite)
        is_ours = home and found.protocol == home.protocol_name
        protocol = _implied_by_own_name(named) if is_ours else found.protocol
        return Placement(named.name, found.task, protocol, named.references.get(found.task))
    if found and name not in named.tasks and _VERSIONED.fullmatch(name):
        return found._replace(suite=named.name)
    # `hopper` could be Brax's or DeepMind Control's. Only a named suite makes it Gymnasium's.
    stems = {_loose(_stem(task)): task for task in named.tasks}
    task = name if name in named.tasks else stems.get(_loose(name), name)
    # In a suite of Gymnasium ids, the protocol is to run each as it is registered.
    is_id = not found and _VERSIONED.fullmatch(name) and not any("/" in task for task in named.tasks)
    protocol = _implied_by_own_name(named) if is_id else None
    return Placement(named.name, task, protocol, named.references.get(task))


@lru_cache(maxsize=2**16)
def _recognise(name: str) -> Placement | None:
    if listed := _listed_tasks().get(name.casefold()):
        return _ours(listed)
    for pattern, reference in _d4rl_references():
        if pattern.fullmatch(task := name.lower().replace("_", "-")):
            return Placement(D4RL, task, D4RL, reference)
    parts = _VERSIONED.fullmatch(name)
    if parts and (current := _gymnasium_tasks().get(_loose(parts["stem"]))):
        task = f"{_stem(current)}-v{parts['version']}"
        if task == current:
            return _ours(task)
        return Placement(home_suite(current).name, task, f"gym-v{parts['version']}", None)
    return _atari(name)


def _atari(name: str) -> Placement | None:
    if not (parts := _ATARI.fullmatch(name)):
        return None
    prefix, mode, version = (parts["prefix"] or "").lower(), (parts["mode"] or "").lower(), parts["version"]
    game = _games().get(_loose(parts["game"]))
    if game is None and (prefix or mode) and version and parts["game"].isalpha():
        game = parts["game"]
    if game is None:
        return None
    ours = _ours(f"ALE/{game}-v5")
    if version == "5" and prefix.startswith("ale"):
        return ours
    # `Pong-v5` is EnvPool's name, where sticky actions are a setting.
    implied = "-".join(filter(None, ("atari", mode, f"v{version}"))) if version in ("0", "4") else None
    return ours._replace(protocol=implied)


def _ours(task: str) -> Placement:
    suite = home_suite(task)
    return Placement(suite.name, task, _implied_by_own_name(suite), suite.references.get(task))


def _implied_by_own_name(suite: Suite) -> str | None:
    """A suite that adds a time limit of its own is not what a task's name alone implies."""
    return None if "default_time_limit" in suite.protocol else suite.protocol_name


def _loose(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower().replace("montezuma's", "montezuma"))


def _stem(task: str) -> str:
    return re.sub(r"^\w+/|-v\d+$", "", task)


def _base_suites() -> list[Suite]:
    return sorted(all_suites().values(), key=lambda suite: bool(suite.extends))


@cache
def _listed_tasks() -> dict[str, str]:
    return {task.casefold(): task for suite in all_suites().values() for task in suite.tasks}


@cache
def _gymnasium_tasks() -> dict[str, str]:
    return {_loose(_stem(task)): task for task in _listed_tasks().values() if "/" not in task}


@cache
def _games() -> dict[str, str]:
    games = [_stem(task) for task in _listed_tasks().values() if task.startswith("ALE/")]
    return {_loose(game): game for game in (*games, *_FURTHER_GAMES)} | {"upanddown": "UpNDown"}


@cache
def _d4rl_references() -> list[tuple[re.Pattern[str], ReferenceScores]]:
    with Path(__file__).with_name("d4rl.csv").open(encoding="utf-8", newline="") as file:
        return [
            (
                re.compile(row["pattern"]),
                ReferenceScores(table="d4rl-random-expert", low=float(row["low"]), high=float(row["high"])),
            )
            for row in csv.DictReader(file)
        ]
