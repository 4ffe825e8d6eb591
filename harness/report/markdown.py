"""The report as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Sequence

from harness.report.document import (
    Block,
    Cautions,
    Cell,
    Commands,
    Figure,
    Heading,
    Paragraph,
    Table,
    one_line,
)

# Markup, mathematics, emoji codes and what would become a link by itself.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$~&#@]|:(?=\S)|(?<=www)\.")


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def render_markdown(title: str, subtitle: str, blocks: Sequence[Block]) -> str:
    return "\n\n".join([f"# {escape(title)}", f"{escape(subtitle)}.", *map(_block, blocks)]) + "\n"


def pipe_table(rows: Iterable[Iterable[str]]) -> str:
    """Of cells that are Markdown already."""
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {escape(block.text)}"
        case Paragraph() if block.lead:
            return f"**{escape(block.lead.strip())}** {escape(block.text)} *{escape(block.aside)}*"
        case Paragraph():
            return escape(block.text)
        case Cautions():
            return "> [!WARNING]\n" + "\n>\n".join(f"> {escape(item)}" for item in block.items)
        case Commands():  # each starts with a word, so none can close the fence
            return "\n".join(["```sh", *map(one_line, block.lines), "```"])
        case Figure():
            width = 880 if block.wide else 430
            image = f'<img src="figures/{block.name}.svg" alt="{block.title}" width="{width}">'
            return f"{image}\n\n**{block.title}.** {escape(block.caption)} [PDF](figures/{block.name}.pdf)"
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    rule = ["--:" if numeric else ":--" for numeric in table.numeric_columns]
    body = pipe_table([map(_cell, table.header), rule, *(map(_cell, row) for row in table.rows)])
    if table.folded:
        return (
            f"<details>\n<summary>{table.title}</summary>\n\n{escape(table.caption)}\n\n{body}\n\n</details>"
        )
    return f"**{table.title}.** {escape(table.caption)}\n\n{body}"


def _cell(cell: Cell) -> str:
    text = f"**{escape(cell.text)}**" if cell.best else escape(cell.text)
    return f"{text} {escape(cell.detail)}".rstrip()
