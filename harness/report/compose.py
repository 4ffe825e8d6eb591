"""What the report says, in order."""

import math
from collections.abc import Iterator, Mapping

from harness.report import findings, run_tables, score_tables
from harness.report.analysis import Analysis, PanelResults, SectionResults
from harness.report.canvas import drawing
from harness.report.curve_plots import MOST_BANDS, bands_plot, tasks_plot
from harness.report.document import Block, Cautions, Cell, Commands, Heading, Paragraph, Table, headers, slugs
from harness.report.interval_plots import (
    MOST_LISTED_PAIRS,
    aggregates_plot,
    improvement_matrix,
    improvement_plot,
)
from harness.report.manifest import MANIFEST, History, Manifest
from harness.report.reproduce import commands
from harness.report.styles import Style
from harness.report.transfer import transfer_blocks
from harness.report.wording import DASH, number
from harness.stats.aggregates import BAND_REPS
from harness.stats.summary import counted, listing

_TASKS_PER_FIGURE = 60  # fills a page
_MOST_SPREAD_TASKS = 6  # Up to this many, a task with many algorithms gets a figure of its own.
_AXIS_TITLES = {"steps": ("Steps", "steps"), "seconds": ("Training time in seconds", "wall time")}


def compose(analysis: Analysis, styles: Mapping[str, Style]) -> list[Block]:
    manifest = analysis.manifest
    named = list(zip(analysis.sections, slugs(r.section.name for r in analysis.sections), strict=True))
    blocks: list[Block] = [Heading(2, "Findings", "_findings")]
    for results, slug in named:
        section = results.section
        for name, panel in _named_panels(results, slug):
            if panel.drawn:
                lead = f"{section.name}, {findings.scope(panel.panel, section)}."
                aside = findings.qualification(panel.panel, section, manifest.suites.get(section.suite))
                blocks.append(Paragraph(findings.finding(panel), lead, name, aside))
    if manifest.missing:
        blocks.append(
            Cautions([f"Not yet stored, and so left out: {counted(len(manifest.missing), 'selected run')}."])
        )
    if manifest.history:
        blocks += _history(manifest.history)
    with drawing():
        for results, slug in named:
            blocks += _section(results, slug, manifest, styles)
    reported = {results.section.suite for results in analysis.sections}
    if absent := [run for run in manifest.missing if run[1] not in reported]:
        blocks += [
            Heading(2, "Suites with no runs", "_absent"),
            run_tables.problems_table([], absent, "_absent"),
        ]
    return [block for block in (*blocks, *_closing(manifest)) if not isinstance(block, Table) or block.rows]


def _named_panels(results: SectionResults, slug: str) -> Iterator[tuple[str, PanelResults]]:
    for place, panel in enumerate(results.panels, 1):
        yield (slug if len(results.panels) == 1 else f"{slug}_{place}"), panel


def _section(
    results: SectionResults, slug: str, manifest: Manifest, styles: Mapping[str, Style]
) -> Iterator[Block]:
    section, suite = results.section, manifest.suites.get(results.section.suite)
    missing = [run for run in manifest.missing if run[1] == section.suite]
    yield Heading(2, section.name, slug)
    yield Paragraph(findings.setting(section, suite))
    if cautions := findings.section_cautions(section, len(missing)):
        yield Cautions(cautions)
    for name, panel in _named_panels(results, slug):
        scope = findings.scope(panel.panel, section)
        if len(results.panels) > 1:
            yield Heading(3, f"On {scope}", name)
            if 3 < len(panel.panel.tasks) < len(section.tasks) - 2:
                yield Paragraph(f"Tasks: {', '.join(panel.panel.tasks)}.")
        yield from _panel(panel, name, f"{section.name}, {scope}", styles)
    yield Heading(3, "Each task", f"{slug}_tasks")
    yield from _task_figures(results, slug, styles)
    yield score_tables.tasks_table(results, slug, normalised=False)
    yield score_tables.tasks_table(results, slug, normalised=True)
    yield from transfer_blocks(section, results.transfer, slug, styles)
    yield Heading(3, "Runs, cost and provenance", f"{slug}_runs")
    yield run_tables.runs_table(section, slug)
    yield run_tables.problems_table(section.records, missing, slug)
    yield run_tables.cost_table(section, slug)
    yield run_tables.provenance_table(section, slug)
    yield run_tables.references_table(section, slug)
    yield run_tables.configs_table(section, slug)


def _panel(results: PanelResults, name: str, where: str, styles: Mapping[str, Style]) -> Iterator[Block]:
    if cautions := findings.panel_cautions(results.panel):
        yield Cautions(cautions)
    unit = "Normalised score" if results.panel.normalised else "Raw score"
    if results.drawn:
        metrics = score_tables.shown_metrics(results.panel)
        gap = " A smaller optimality gap is better." * results.panel.normalised
        budgets = findings.budget_labels(results.panel)
        caption = f"Final scores on {where}, with 95% intervals.{gap}"
        caption += " Each algorithm's steps are in brackets." * bool(budgets)
        yield aggregates_plot(results.estimates, metrics, styles, unit, budgets).saved(
            f"{name}-aggregates", "Aggregates", caption, findings.basis(results.panel.records)
        )
    yield score_tables.aggregates_table(results, name, where)
    if results.drawn:
        yield from _comparison_figures(results, name, unit, styles)
    yield score_tables.pairs_table(results, name, where)


def _comparison_figures(
    results: PanelResults, name: str, unit: str, styles: Mapping[str, Style]
) -> Iterator[Block]:
    ranked, basis = list(results.estimates), findings.basis(results.panel.records)
    profiles = {algorithm: results.profiles[algorithm] for algorithm in ranked}
    yield bands_plot(profiles, styles, f"{unit} τ", "Share of runs above τ").saved(
        f"{name}-profile",
        "Performance profile",
        "The share of runs that end above each score, with 95% bands.",
        basis,
    )
    if results.pairs:
        caption = "The chance that a run of X beats a run of Y on a random task, with 95% intervals."
        if len(results.pairs) <= MOST_LISTED_PAIRS:
            canvas = improvement_plot(results.pairs, styles)
        else:
            canvas = improvement_matrix(ranked, results.pairs, styles)
            caption = (
                "The chance, in percent, that a run of the row's algorithm beats a run of the column's on a "
                "random task. Blue favours the row. Brackets mark a lead that the data cannot establish."
            )
        yield canvas.saved(f"{name}-improvement", "Probability of improvement", caption, basis)
    # Doing nothing takes a moment too, so steps decide what is a level on either axis.
    untrained = {algorithm: band for algorithm, band in results.curves["steps"].items() if not band.x.any()}
    for axis, curves in results.curves.items():
        x_title, words = _AXIS_TITLES[axis]
        if not any(len(curve.x) > 1 for curve in curves.values()):
            continue
        caption = "With 95% bands. A run that has ended keeps its last score."
        if axis == "seconds":
            caption = (
                "Training alone, without compiling or evaluating. Times depend on the machine and its load."
            )
        if without := [algorithm for algorithm in ranked if algorithm not in curves]:
            caption += f" No curve is stored for {listing(without)}."
        bands = {algorithm: (curves | untrained)[algorithm] for algorithm in ranked if algorithm in curves}
        yield bands_plot(bands, styles, x_title, f"IQM {unit.lower()}", may_log=True).saved(
            f"{name}-{axis}", f"IQM against {words}", caption, basis
        )


def _task_figures(results: SectionResults, slug: str, styles: Mapping[str, Style]) -> Iterator[Block]:
    curves = [
        item for item in results.task_curves.items() if any(len(band.x) > 1 for band in item[1].values())
    ]
    if len(curves) <= _MOST_SPREAD_TASKS:
        crowded = {task: bands for task, bands in curves if len(bands) > MOST_BANDS}
        curves = [item for item in curves if item[0] not in crowded]
        for (task, bands), name in zip(crowded.items(), slugs(crowded), strict=True):
            basis = findings.basis([run for run in results.section.records if run.task == task])
            caption = f"The mean over seeds on {task}, ± one standard error."
            yield bands_plot(bands, styles, "Steps", "Raw score", may_log=True).saved(
                f"{slug}-curves_{name}", "Learning curves", caption, basis
            )
    for page in range(math.ceil(len(curves) / _TASKS_PER_FIGURE)):
        shown = dict(curves[page * _TASKS_PER_FIGURE :][:_TASKS_PER_FIGURE])
        shaded = len({name for bands in shown.values() for name in bands}) <= MOST_BANDS
        caption = (
            f"The mean over seeds on each task of {results.section.name}{', ± one standard error' * shaded}."
        )
        basis = findings.basis([run for run in results.section.records if run.task in shown])
        yield tasks_plot(shown, styles).saved(
            f"{slug}-curves{f'-{page + 1}' * bool(page)}", "Learning curves", caption, basis
        )


def _history(history: History) -> Iterator[Block]:
    def iqm(value: float | None, sign: str = "") -> Cell:
        return Cell(DASH) if value is None else Cell(sign * (value > 0) + number(value), value)

    yield Heading(2, "What moved", "_moved")
    yield Paragraph(history.summary)
    rows = [
        [
            Cell(move.suite),
            Cell(move.algorithm),
            iqm(move.before),
            iqm(move.after),
            iqm(None if move.before is None or move.after is None else move.after - move.before, "+"),
            Cell(", ".join(move.causes)),
        ]
        for move in history.movements
    ]
    header = headers("Suite", "Algorithm", "IQM before", "IQM now", "Change", "What differs")
    caption = "A change may be chance: compare it with the intervals below."
    yield Table("_moved", "Changes", caption, header, rows, folded=len(rows) > 12)


def _closing(manifest: Manifest) -> Iterator[Block]:
    kinds = {"success rate" if run.metric == "success rate" else "return" for run in manifest.runs}
    scored = " or ".join(sorted(kinds))
    yield Heading(2, "Method", "_method")
    yield Paragraph(
        f"A run's score is its final {scored}, normalised so that its task's low reference score is 0 and "
        "the high one 1. The IQM is the mean of the middle half of all runs; the median and mean are over "
        "task means; the optimality gap is the mean shortfall below 1 (Agarwal et al., 2021, Deep "
        "Reinforcement Learning at the Edge of the Statistical Precipice). Every task weighs the same. "
        f"Brackets are 95% percentile intervals from {manifest.reps:,} seeded resamples of the runs within "
        f"each task ({min(manifest.reps, BAND_REPS):,} for bands and the probability of improvement)."
    )
    yield Paragraph(
        "One algorithm is called ahead of another only if the interval of their IQM difference excludes "
        "zero and a rank test stratified by task agrees at the 5% level. Each pair is tested on its own, "
        "so among many pairs a few leads will be chance. A lead that is not established is no evidence "
        "that two algorithms are equal."
    )
    yield Heading(2, "Reproduce", "_reproduce")
    if lines := commands(manifest):
        yield Paragraph("From the commit given under provenance:")
        yield Commands(lines)
    yield Paragraph("To rebuild these files from the runs listed in their manifest, without training:")
    yield Commands([f"drlbench report --from-manifest {MANIFEST} --out rebuilt"])
