"""What each surveyed run cost, and which are far from their family."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from harness.speed.tables import markdown

FAR = 3.0
_LEAST_FAMILY = 3

_METHOD = f"""\
Eager runs of one seed. Steps/s leaves out set-up, evaluation and the random steps before learning. \
A step of an offline method is a gradient step. The number of updates is the algorithm's own estimate.

A flag gives the least of a run's multiples of its family's median on the same task: in time per step, \
per update, and per update and unit of its size (batch size times bytes of learned state). From {FAR:g}x, \
neither more updates nor larger ones explain the gap, though sampled actions, unrolled sequences or a \
model may. Families with fewer than {_LEAST_FAMILY} members on a task are not judged."""


@dataclass(frozen=True)
class Finding:
    family: str
    size: str
    algorithm: str
    task: str = ""
    problem: str = ""
    steps: int = 0
    seconds: float = 0  # of those steps
    phases: dict[str, float] = field(default_factory=dict)
    updates: int = 0
    update_size: int = 0

    def costs(self) -> dict[str, float]:
        costs = {"step": self.seconds / self.steps} if self.steps else {}
        if self.updates:
            costs["update"] = self.phases["update"] / self.updates
        if self.updates and self.update_size:
            costs["unit"] = costs["update"] / self.update_size
        return costs


def distance(finding: Finding, everyone: list[Finding]) -> float | None:
    family = [each.costs() for each in everyone if (each.family, each.task) == (finding.family, finding.task)]
    multiples = [
        cost / median(others)
        for unit, cost in finding.costs().items()
        if len(others := [costs[unit] for costs in family if unit in costs]) >= _LEAST_FAMILY
    ]
    return min(multiples, default=None)


def report(findings: list[Finding], hardware: str) -> str:
    families = defaultdict(list)
    for finding in sorted(findings, key=lambda each: (each.family, each.size != "small", each.task)):
        families[finding.family].append(_row(finding, distance(finding, findings)))
    sections = [f"## {family}\n\n{markdown(rows)}" for family, rows in families.items()]
    return "\n\n".join([f"On {hardware}. {_METHOD}", *sections])


def _row(finding: Finding, multiple: float | None) -> dict[str, str]:
    costs, phases = finding.costs(), finding.phases
    return {
        "Algorithm": finding.algorithm,
        "Task": finding.task or finding.size,
        "Steps": f"{finding.steps:,}" if costs else "",
        "Steps/s": f"{1 / costs['step']:,.1f}" if "step" in costs else "",
        "ms/update": f"{1000 * costs['update']:,.2f}" if "update" in costs else "",
        **{
            f"{phase.capitalize()}, s": f"{phases[phase]:.2f}" if phase in phases else ""
            for phase in ("setup", "collect", "update", "evaluate")
        },
        "Flag": finding.problem or (f"**{multiple:.1f}x**" if multiple and multiple >= FAR else ""),
    }
