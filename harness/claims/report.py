"""The claims report: an overview, then each claim with its experiment, effects and figures."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from harness.claims import wording
from harness.claims.declaration import Claim
from harness.claims.judging import LEVEL, Verdict
from harness.claims.plots import check_plot
from harness.claims.running import Runs
from harness.report.build import block_files
from harness.report.canvas import drawing
from harness.report.document import Block, Cautions, Cell, Heading, Paragraph, Table, headers, slugs
from harness.report.findings import basis
from harness.report.folder import PAGE, Contents, write_folder
from harness.report.markdown import render_markdown
from harness.report.page import render_page
from harness.report.styles import Style, assign_styles
from harness.runs.record import content_hash

VERDICTS = "claims.json"
_TITLE = "drlbench claims"
_METHOD = (
    "One arm is above or below another if the gate's exact rank test gives a one-sided p of at most "
    f"{LEVEL}. A bound or a match holds if the whole 95% interval of the mean, or of the difference of "
    "means, is inside it. A claim is shown if all its checks hold. Nothing is corrected for the number of "
    "claims. In the figures, lines are means and bands are 95% intervals."
)


def write_claims_report(
    folder: Path, claims: Sequence[Claim], runs: Sequence[Runs], verdicts: Sequence[Verdict]
) -> None:
    styles = assign_styles([[claim.label(arm) for arm in claim.arms] for claim in claims])
    blocks: list[Block] = [Paragraph(_METHOD), _overview(verdicts)]
    names = slugs(claim.algorithm for claim in claims)
    with drawing():
        for name, claim, by_arm, verdict in zip(names, claims, runs, verdicts, strict=True):
            blocks += _section(name, claim, by_arm, verdict, styles)
    content, overview = [verdict.model_dump() for verdict in verdicts], wording.tally(verdicts)
    beside = {"report.md": "Markdown", VERDICTS: "every run's value as JSON"}
    files = block_files(blocks) | {
        VERDICTS: "[\n" + ",\n".join(map(json.dumps, content)) + "\n]\n",
        "report.md": render_markdown(_TITLE, overview, blocks),
        PAGE: render_page(_TITLE, overview, blocks, styles, beside),
    }
    write_folder(folder, files, Contents(fingerprint=content_hash(content), overview=overview))


def _overview(verdicts: Sequence[Verdict]) -> Table:
    rows = [
        [Cell(text) for text in (v.algorithm, wording.outcome(v), v.task, str(len(v.seeds)), v.says)]
        for v in verdicts
    ]
    header = headers("Algorithm", "Outcome", "Task", "Seeds", "Claim")
    return Table("outcomes", "Outcomes", "", header, rows, prose=True)


def _section(
    name: str, claim: Claim, runs: Runs, verdict: Verdict, styles: Mapping[str, Style]
) -> Iterator[Block]:
    yield Heading(3, f"{claim.algorithm}: {wording.outcome(verdict)}", name)
    seeds = f"{len(verdict.seeds)} seeds from {min(verdict.seeds)} to {max(verdict.seeds)}"
    yield Paragraph(f"{claim.says}. {claim.task}, {verdict.steps:,} steps, {seeds}. {claim.tuning}".strip())
    if verdict.note:
        yield Cautions([verdict.note])
    if not verdict.findings:
        return
    rows = [
        [f.check, wording.means(f), wording.effect(f), wording.rank_test(f), "Yes" if f.holds else "No"]
        for f in verdict.findings
    ]
    header = headers("Check", "Means", "Effect [95%]", "Chance of the claimed order", "Holds")
    caption = "The effect is the mean, or the difference of the two."
    yield Table(f"{name}-checks", "Checks", caption, header, [headers(*row) for row in rows], prose=True)
    drawn = {
        check.metric: (check, finding) for check, finding in zip(claim.checks, verdict.findings, strict=True)
    }
    behind = basis([run for records in runs.values() for run in records])
    for index, (metric, (check, finding)) in enumerate(drawn.items()):
        yield check_plot(claim, check, finding, runs, styles).saved(
            f"{name}-{index}", f"Metric {index + 1}", metric, behind
        )
    arms = [
        headers(claim.label(arm), run.algorithm, run.task, json.dumps(run.overrides))
        for arm, (run, *_) in runs.items()
    ]
    header, caption = (
        headers("Arm", "Algorithm", "Task", "Settings"),
        "Other settings are the task's presets.",
    )
    yield Table(f"{name}-arms", "Arms", caption, header, arms, folded=True, prose=True)
