"""The gate on code: the working tree against a commit, or one algorithm spec against another."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness.gate.decision import Decision
from harness.gate.judging import Judge
from harness.gate.pairing import Match, Sides, match_sides, shorten
from harness.gate.sides.agent import portable
from harness.gate.sides.checkout import Checkout
from harness.gate.sides.pins import moved_pins
from harness.gate.sides.side import Place, Side
from harness.gate.statistics.rules import Rules
from harness.gate.statistics.sequence import USUAL_SEEDS
from harness.runs.asking.selection import Selection
from harness.runs.files import is_yaml, read_yaml
from harness.runs.machine import usable_cores
from harness.runs.progress import say


@dataclass(frozen=True)
class Gate:
    selection: Selection  # its `seeds` are the most that a test may plan
    results: Path = Path("results")
    rules: Rules = field(default_factory=Rules)
    workers: int | None = None
    timing: bool = True
    presets: bool = True
    progress: bool = True
    ray: str | None = None  # the cluster that trains; timings stay on this machine

    def against(self, ref: str, baseline_python: Path | None = None) -> Decision:
        with self._facing(ref, baseline_python) as (checkout, sides, matches, new):
            doubts = checkout.doubts | moved_pins(checkout, baseline_python is not None)
            for match in matches:
                used = {name for pair in match.pairs for planned in pair.plans for name in planned.libraries}
                match.obstacles += [
                    why for name, why in sorted(doubts.items()) if name in {"drlbench", *used}
                ]
            notes = checkout.notes + [f"{name} is new, so it has no baseline." for name in new]
            return self._decide(sides, matches, checkout.label, "the working tree", notes)

    def between(self, baseline: str, candidate: str) -> Decision:
        selections = [self.selection.model_copy(update={"algorithms": [s]}) for s in (baseline, candidate)]
        with self._sides(Place()) as sides:
            return self._decide(sides, match_sides(sides, selections, None)[0], baseline, candidate, [])

    def store_baseline(self, ref: str, baseline_python: Path | None = None) -> int:
        """Train ahead what gates against `ref` will ask of it, and count those runs."""
        with self._facing(ref, baseline_python) as (_, sides, matches, _):
            if self.presets:
                shorten(sides, matches, even_unchanged=True)
            planned = [pair.plans[0] for match in matches for pair in match.pairs]
            return sum(map(len, sides[0].run(planned, self.selection.seeds or range(USUAL_SEEDS))))

    @contextmanager
    def _facing(
        self, ref: str, python: Path | None
    ) -> Iterator[tuple[Checkout, Sides, list[Match], list[str]]]:
        with TemporaryDirectory(prefix="drlbench-baseline-") as scratch:
            checkout, home = Checkout(ref, Path(scratch)), Path.cwd().resolve()
            given = _or_the_pipelines(self.selection)
            root = checkout.repository.root
            respell = partial(portable, home=str(home), root=str(root))
            files = {
                name: respell(text) for name in ("benchmark", "profile") if (text := getattr(given, name))
            }
            suites = list(map(respell, given.suites))
            # What only says what to run may be newer than the commit.
            named = [*filter(is_yaml, [*files.values(), *suites]), *given.tasks]
            checkout.share((home / text).resolve() for text in named)
            selection = given.model_copy(update={**files, "suites": suites})
            with self._sides(checkout.place(python)) as sides:
                yield checkout, sides, *match_sides(sides, [selection] * 2, root)

    @contextmanager
    def _sides(self, baseline: Place) -> Iterator[Sides]:
        results = self.results.resolve()
        (results / "gate").mkdir(parents=True, exist_ok=True)
        (results / "gate" / ".gitignore").write_text("*\n")
        execution = {"workers": self.workers, "ray": self.ray, "progress": self.progress}
        with (
            Side("baseline", baseline, results, **execution) as first,
            Side("candidate", Place(), results, **execution) as second,
        ):
            yield first, second

    def _decide(
        self, sides: Sides, matches: Sequence[Match], baseline: str, candidate: str, notes: list[str]
    ) -> Decision:
        if self.presets:
            shorten(sides, matches)
        judge = Judge(
            sides,
            matches,
            self.rules,
            self.selection.seeds,
            self.timing,
            has_two_cores=min(self.workers or 2, usable_cores()) > 1,
            say=say if self.progress else lambda text: None,
        )
        return Decision(list(map(judge.verdict, matches)), baseline, candidate, notes)


def _or_the_pipelines(selection: Selection) -> Selection:
    """Where nothing says what to run, the benchmark in DVC's parameters does."""
    parameters = Path("params.yaml")
    if selection.benchmark or selection.suites or selection.tasks or not parameters.exists():
        return selection
    benchmark = read_yaml(parameters, dict[str, Any]).get("benchmark")
    return selection.model_copy(update={"benchmark": str(benchmark)}) if benchmark else selection
