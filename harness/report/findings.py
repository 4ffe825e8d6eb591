"""What the results say, and what a reader must know before trusting it, in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from harness.report.analysis import PanelResults
from harness.report.manifest import SuiteFacts
from harness.report.wording import amount, bounds, number, percentage, span
from harness.runs.record import Record
from harness.stats.bootstrap import Estimate
from harness.stats.comparison import can_show_a_lead
from harness.stats.panels import UNSTATED, Panel, Section
from harness.stats.summary import counted, listing

FEW_SEEDS = 5  # below this, the intervals are clearly too narrow


def budget(record: Record) -> int | None:
    return record.identity.budget if record.identity else record.steps


def training_budgets(records: Iterable[Record]) -> set[int]:
    """Of the runs that took steps: `random` has a budget and spends none."""
    return {steps for record in records if record.steps != 0 and (steps := budget(record)) is not None}


def basis(records: Sequence[Record]) -> str:
    """The seeds and budgets behind a figure."""
    seeds = Counter((run.algorithm, run.task, str(run.overrides)) for run in records).values()
    if budgets := training_budgets(records):
        spent = f"{span(budgets, amount)} steps per run"
    else:
        spent = "no training steps" if all(run.steps == 0 for run in records) else "budget unstated"
    return f"{span(seeds)} seed{'s' * (max(seeds) > 1)} per task, {spent}"


def budget_labels(panel: Panel) -> dict[str, str]:
    """Each algorithm's budget, where a ranking would mislead without it."""
    if not _unequal_budgets(panel):
        return {}
    return {
        name: span(budgets, amount)
        for name, by_task in panel.runs.items()
        if (budgets := training_budgets(run for runs in by_task.values() for run in runs))
    }


def scope(panel: Panel, section: Section) -> str:
    """The panel's tasks."""
    count, total = len(panel.tasks), len(section.tasks)
    if count <= 3:
        tasks = listing(panel.tasks)
    elif count == total:
        tasks = f"{count} tasks"
    elif total - count <= 2:
        tasks = f"{count} tasks, without {listing(task for task in section.tasks if task not in panel.tasks)}"
    else:
        tasks = f"{count} of {total} tasks"
    return tasks if panel.normalised else f"{tasks} (raw scores)"


def finding(results: PanelResults) -> str:
    leader, *others = results.estimates
    iqm = results.estimates[leader]["iqm"]

    def stated(estimate: Estimate, *algorithms: str) -> str:
        has_interval = all(max(results.panel.samples[name].layout) > 1 for name in algorithms)
        return number(estimate.value, iqm.value) + (f" {bounds(estimate, iqm.value)}" if has_interval else "")

    if not others:
        return f"{leader} alone ran these tasks, with an IQM of {stated(iqm, leader)}."
    lead = results.pairs[leader, others[0]].iqm_difference
    margin = (
        f"leads {others[0]} by {stated(lead, leader, others[0])}" if lead.value else f"ties with {others[0]}"
    )
    standing = f"Its IQM of {stated(iqm, leader)} {margin}."
    first = f"{leader} scores highest" if lead.value else f"{leader} shares first place"
    beaten = [name for name in others if results.pairs[leader, name].is_ahead]
    if beaten == others:
        opening = f"{leader} is ahead{' of all the others' * (len(others) > 1)}."
        return f"{opening} {standing}{_rest(results)}{_disputed(results)}"
    layouts = {name: sample.layout for name, sample in results.panel.samples.items()}
    if not any(
        pair.is_ahead or can_show_a_lead(layouts[a], layouts[b]) for (a, b), pair in results.pairs.items()
    ):
        then = f" Then come{'s' * (len(others) == 2)} {listing(others[1:], 5)}." * (len(others) > 1)
        return f"{first}. {standing}{then} There are too few runs to establish any lead."
    level = listing((name for name in others if name not in beaten), 5)
    clear = f" It is ahead of {listing(beaten, 4)}." if beaten else ""
    opening = f"{first}, {'but' if lead.value else 'and'} the data cannot separate it from {level}."
    return f"{opening} {standing}{clear}{_rest(results)}{_disputed(results)}"


def _rest(results: PanelResults) -> str:
    """How the algorithms after the first compare among themselves."""
    leader, *others = results.estimates
    rest = {pair: comparison for pair, comparison in results.pairs.items() if leader not in pair}
    unsettled = [f"{a} from {b}" for (a, b), comparison in rest.items() if not comparison.is_ahead]
    if len(unsettled) > 4:
        return f" The data cannot separate {len(unsettled)} of the {len(rest)} other pairs."
    if unsettled:
        return f" The data cannot separate {', nor '.join(unsettled)}."
    if len(others) > 2:
        return f" Among the rest, each is ahead of the next: {listing(others)}."
    return f" In turn, {others[0]} is ahead of {others[1]}." if rest else ""


def _disputed(results: PanelResults) -> str:
    """Explains a lead that is not established although its interval excludes zero."""
    count = sum(pair.is_ahead_in_iqm and not pair.is_ahead for pair in results.pairs.values())
    pairs = counted(count, "unsettled pair")
    return f" In {pairs} the IQMs differ, but a test of who wins task by task does not agree." * bool(count)


def qualification(panel: Panel, section: Section, suite: SuiteFacts | None) -> str:
    """The panel's cautions in brief, to stand beside its finding."""
    seeds = [count for sample in panel.samples.values() for count in sample.layout]
    failed = sum(record.status == "failed" for record in panel.records)
    parts = [
        f"{span(seeds)} seed{'s' * (max(seeds) > 1)} per task"
        + (", too few for an interval to mean much" if min(seeds) < FEW_SEEDS else ""),
        budget_phrase(panel.records, suite),
        "unequal budgets" if _unequal_budgets(panel) else "",
        counted(failed, "failed run") if failed else "",
        "mixed protocols" if len(section.protocols) > 1 else "",
        "self-scored runs" if any(record.self_scored for record in panel.records) else "",
        "scored by success" if any(record.metric == "success rate" for record in panel.records) else "",
        "training returns" if any(record.metric == "training return" for record in panel.records) else "",
    ]
    return "; ".join(filter(None, parts)) + "."


def budget_phrase(records: Sequence[Record], suite: SuiteFacts | None) -> str:
    if not (budgets := {steps for record in records if (steps := budget(record)) is not None}):
        return "budget unstated"
    phrase = f"{span(budgets, amount)} steps per run"
    if suite is None:
        return phrase
    if budgets == {suite.steps}:
        return f"{phrase}, the standard budget"
    share = span((steps / suite.steps for steps in budgets), percentage)
    return f"{phrase}, {share} of the standard {amount(suite.steps)} steps"


def setting(section: Section, suite: SuiteFacts | None) -> str:
    tables = sorted({record.reference.table for record in section.records if record.reference})
    sentences = [
        # A suite's description speaks of its own protocol.
        suite.description.rstrip(".") if suite and section.protocols == (suite.protocol,) else "",
        f"Results cover {len(section.tasks)} of the suite's {suite.tasks} tasks"
        if suite and len(section.tasks) < suite.tasks
        else "",
        f"Protocol: {listing(section.protocols)}",
        f"Budget: {budget_phrase(section.records, suite).removeprefix('budget ')}",
        "A raw score is a success rate: the share of evaluation episodes that end at their goal"
        if all(record.metric == "success rate" for record in section.records)
        else "",
        f"Scores are normalised by the reference table {listing(tables)}" if tables else "",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def section_cautions(section: Section, missing: int) -> list[str]:
    records, found = section.records, []
    if len(section.protocols) > 1:
        found.append(
            f"Mixed protocols: these results join {listing(section.protocols)}, which may not be alike."
        )
    elif section.protocols == (UNSTATED,):
        found.append("The protocol of these runs is unstated, so they may not match results from elsewhere.")
    if names := sorted({record.algorithm for record in records if record.metric == "training return"}):
        found.append(
            f"The scores of {listing(names)} are training returns, not those of a separate evaluation."
        )
    if names := sorted({record.algorithm for record in records if record.self_scored}):
        found.append(f"{listing(names)} scored itself: drlbench neither evaluated it nor counted its steps.")
    if len({tuple(by_task) for by_task in section.runs.values()}) > 1:
        found.append(
            "The algorithms ran different tasks. Each panel below covers one set of tasks, with every "
            "algorithm that ran all of it. Figures from different panels cannot be compared."
        )
    if failed := [record.algorithm for record in records if record.status == "failed"]:
        names = sorted(set(failed))
        found.append(f"{counted(len(failed), 'run')} of {listing(names)} failed, counted at the floor score.")
    if missing:
        found.append(f"Not yet stored, and so left out: {counted(missing, 'selected run')}.")
    return found


def panel_cautions(panel: Panel) -> list[str]:
    found = []
    if not panel.normalised:
        weight = " Tasks with larger scores weigh more in the aggregates." * (len(panel.tasks) > 1)
        found.append(f"No reference scores exist for {listing(panel.tasks, 5)}, so scores are raw.{weight}")
    layouts = {name: sample.layout for name, sample in panel.samples.items()}
    if single := [name for name, layout in layouts.items() if max(layout) == 1]:
        found.append(f"One seed per task gives no interval and establishes no difference: {listing(single)}.")
    if few := [name for name, layout in layouts.items() if min(layout) < FEW_SEEDS and name not in single]:
        found.append(
            f"Too few seeds for an interval to mean much: with fewer than {FEW_SEEDS} on a task, "
            f"the intervals of {listing(few)} are narrower than the true uncertainty."
        )
    if ragged := [name for name, layout in layouts.items() if len(set(layout)) > 1]:
        found.append(f"Seed counts differ between tasks for {listing(ragged)}. Tasks still weigh the same.")
    if unequal := _unequal_budgets(panel):
        task, by_budget = next(iter(unequal.items()))
        example = "; ".join(f"{amount(steps)} for {listing(names, 3)}" for steps, names in by_budget.items())
        found.append(
            f"Budgets differ between the runs compared on {counted(len(unequal), 'task')}. "
            f"Steps on {task}: {example}."
        )
    return found


def _unequal_budgets(panel: Panel) -> dict[str, dict[int, list[str]]]:
    """For each task with more than one budget, the algorithms by budget."""
    tasks: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for record in panel.records:
        if (steps := budget(record)) is not None:
            tasks[record.task][steps].add(record.algorithm)
    return {
        task: {steps: sorted(names) for steps, names in sorted(by_budget.items())[:6]}
        for task, by_budget in tasks.items()
        # Another tool's runs stop a few steps either side of one budget.
        if max(by_budget) > 1.02 * min(by_budget)
    }
