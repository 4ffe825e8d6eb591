"""The part of a suite's section on sequences and families of tasks."""

from collections.abc import Iterator, Mapping, Sequence

from matplotlib.ticker import MaxNLocator

from harness.report.curve_plots import MOST_BANDS, bands_plot, tasks_plot
from harness.report.document import Block, Cautions, Cell, Heading, Paragraph, Table, headers, slugs
from harness.report.findings import FEW_SEEDS, basis
from harness.report.styles import Style
from harness.report.wording import bounds, number
from harness.stats.bootstrap import Estimate
from harness.stats.panels import Section
from harness.stats.summary import listing
from harness.stats.transfer import FAMILY_MEASURES, SEQUENCE_MEASURES, TaskTransfer

_MOST_OPEN_ROWS = 24
_SEQUENCES = (
    "The parts of a sequence take equal turns of the budget, and all are scored throughout, with 0 for "
    "random play and 1 for a part's reference score. The final score is the mean over all parts at the end. "
    "Forgetting is how far a part's score fell from the end of its turn to the end of the run, over all "
    "parts but the last. Forward transfer is a part's score as its turn begins, and the score while "
    "learning is its mean over that turn. Those two cover all parts but the first, or the held-out part "
    "alone where there is one. The last evaluation plays other episodes than the earlier ones, so a small "
    "change may be chance."
)
_FAMILIES = (
    "A trial is several episodes on one held-out member of a family, with nothing trained between them. "
    "Adaptation is the last episode's return less the first's."
)
_INTERVALS = "Means over runs, with 95% bootstrap intervals."


def transfer_blocks(
    section: Section, tasks: Sequence[TaskTransfer], slug: str, styles: Mapping[str, Style]
) -> Iterator[Block]:
    named = [
        (task, f"{slug}_transfer_{name}")
        for task, name in zip(tasks, slugs(task.task for task in tasks), strict=True)
    ]
    for of_sequences, title, anchor, explanation, blocks in (
        (True, "Forgetting and forward transfer", "sequences", _SEQUENCES, _sequence),
        (False, "Adaptation on held-out tasks", "families", _FAMILIES, _family),
    ):
        if shown := [(task, name) for task, name in named if bool(task.parts) == of_sequences]:
            yield Heading(3, title, f"{slug}_{anchor}")
            yield Paragraph(explanation)
            if cautions := _cautions(section, [task for task, _ in shown]):
                yield Cautions(cautions)
            for task, name in shown:
                runs = [run for run in section.records if run.task == task.task]
                yield from blocks(task, name, styles, basis(runs))


def _cautions(section: Section, tasks: Sequence[TaskTransfer]) -> list[str]:
    found, names = [], {task.task for task in tasks}
    if failed := {run.algorithm for run in section.records if run.status == "failed" and run.task in names}:
        found.append(f"The failed runs of {listing(sorted(failed))} are left out here.")
    if few := {name for task in tasks for name, own in task.algorithms.items() if own.runs < FEW_SEEDS}:
        found.append(f"Too few seeds for an interval to mean much: {listing(sorted(few))}.")
    return found


def _sequence(task: TaskTransfer, name: str, styles: Mapping[str, Style], behind: str) -> Iterator[Block]:
    caption = f"Normalised scores on {task.task}. {_INTERVALS} Less forgetting is better."
    yield Table(f"{name}-measures", "Transfer", caption, *_measures(task, SEQUENCE_MEASURES))
    count = len(task.parts)
    titles = [
        f"{place}. {part}" + " (held out)" * (task.holds_out_last and place == count)
        for place, part in enumerate(task.parts, 1)
    ]
    curves = {
        title: {algorithm: own.curves[part] for algorithm, own in task.algorithms.items()}
        for part, title in enumerate(titles)
    }
    if any(len(band.x) > 1 for band in curves[titles[0]].values()):
        canvas = tasks_plot(curves, styles, "Percent of the budget", "Normalised score")
        for part, axes in enumerate(canvas.plot.axes):
            axes.axvspan(100 * part / count, 100 * (part + 1) / count, color="#f0f0f0", lw=0, zorder=0)
            axes.set_xlim(0, 100)
        shaded = ", with 95% bands" * (len(task.algorithms) <= MOST_BANDS)
        caption = f"The mean over runs on each part of {task.task}{shaded}. Its own turn is grey."
        yield canvas.saved(f"{name}-parts", "Scores on each part", caption, behind)
    rows = [
        [
            Cell(algorithm, algorithm=True),
            Cell(str(turn), turn),
            *(_cell(score, 1, own.runs, shade=min(max(score.value, 0), 1)) for score in scores),
        ]
        for algorithm, own in task.algorithms.items()
        for turn, scores in enumerate(own.matrix, 1)
    ]
    caption = f"The normalised score on each part of {task.task} after each part's turn. {_INTERVALS}"
    header = headers("Algorithm", "After turn", *titles)
    yield Table(f"{name}-matrix", "Task by time", caption, header, rows, folded=len(rows) > _MOST_OPEN_ROWS)


def _family(task: TaskTransfer, name: str, styles: Mapping[str, Style], behind: str) -> Iterator[Block]:
    caption = f"Raw returns on the held-out members of {task.task}. {_INTERVALS}"
    yield Table(f"{name}-measures", "Adaptation", caption, *_measures(task, FAMILY_MEASURES))
    bands = {algorithm: own.curves[0] for algorithm, own in task.algorithms.items()}
    canvas = bands_plot(bands, styles, "Episode of the trial", "Raw return")
    for axes in canvas.plot.axes:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    caption = f"The mean over runs on the held-out members of {task.task}, with 95% bands."
    yield canvas.saved(f"{name}-episodes", "Return in each episode", caption, behind)


def _measures(task: TaskTransfer, titles: Mapping[str, str]) -> tuple[list[Cell], list[list[Cell]]]:
    results = task.algorithms
    scales = {key: max(1, *(abs(own.measures[key].value) for own in results.values())) for key in titles}
    rows = [
        [
            Cell(algorithm, algorithm=True),
            Cell(str(own.runs), own.runs),
            *(_cell(own.measures[key], scale, own.runs) for key, scale in scales.items()),
        ]
        for algorithm, own in results.items()
    ]
    return headers("Algorithm", "Runs", *titles.values()), rows


def _cell(estimate: Estimate, scale: float, runs: int, shade: float = 0.0) -> Cell:
    return Cell(
        number(estimate.value, scale), estimate.value, bounds(estimate, scale) * (runs > 1), shade=shade
    )
