"""From an analysis to the content of every file of its report."""

from collections.abc import Sequence

from harness.report.analysis import Analysis
from harness.report.compose import compose
from harness.report.data import csv_files, metrics_json
from harness.report.document import Block, Figure, Table
from harness.report.folder import METRICS, PAGE
from harness.report.latex import render_latex, render_table
from harness.report.manifest import MANIFEST
from harness.report.markdown import render_markdown
from harness.report.page import render_page
from harness.report.styles import assign_styles

_BESIDE = {
    "report.md": "Markdown",
    "report.tex": "LaTeX",
    "data/scores.csv": "every run as CSV",
    METRICS: METRICS,
    MANIFEST: "the manifest",
}


def build(analysis: Analysis) -> dict[str, str | bytes]:
    """By path within the report's folder."""
    manifest = analysis.manifest
    groups = [results.section.runs for results in analysis.sections]
    groups += [each.panel.runs for results in analysis.sections for each in results.panels if each.drawn]
    styles = assign_styles(groups)
    blocks = compose(analysis, styles)
    title = f"drlbench report {manifest.history.version}" if manifest.history else "drlbench report"
    files: dict[str, str | bytes] = {
        MANIFEST: manifest.to_json(),
        METRICS: metrics_json(analysis.metrics),
        "report.md": render_markdown(title, manifest.overview, blocks),
        "report.tex": render_latex(title, manifest.overview, blocks),
        **{f"data/{name}": content for name, content in csv_files(analysis).items()},
    }
    return (
        files | block_files(blocks) | {PAGE: render_page(title, manifest.overview, blocks, styles, _BESIDE)}
    )


def block_files(blocks: Sequence[Block]) -> dict[str, str | bytes]:
    """Each figure and table by itself."""
    files: dict[str, str | bytes] = {}
    for block in blocks:
        if isinstance(block, Figure):
            files |= {f"figures/{block.name}.svg": block.svg, f"figures/{block.name}.pdf": block.pdf}
        elif isinstance(block, Table):
            files[f"tables/{block.name}.tex"] = render_table(block)
    return files
