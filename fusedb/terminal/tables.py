"""Rich's console and tables, set up so that no text is read as markup."""

import sys
from collections.abc import Iterable, Sequence

import numpy as np
from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from fusedb.terminal.output import cell
from fusedb.terminal.text import printable

#: The least room that a column of text is folded into.
NARROWEST_COLUMN = 9
#: A single-precision number has no more digits than this.
FLOAT_DIGITS = 9


def console(*, stderr: bool = False) -> Console:
    return Console(file=sys.stderr if stderr else sys.stdout, markup=False, emoji=False, highlight=False)


def show(renderable: RenderableType) -> None:
    """No line ends in padding, which would wrap in a narrower window and clutter a file."""
    screen = console()
    segments: list[Segment] = []
    for line in screen.render_lines(renderable, pad=False):
        while line and not line[-1].text.strip(" "):
            line.pop()
        segments += [*line[:-1], *(Segment(last.text.rstrip(" "), last.style) for last in line[-1:]), Segment.line()]
    screen.print(Segments(segments), crop=False)


def text(value: str, style: str = "") -> Text:
    return Text(printable(value), style)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Numbers stand to the right. A long cell folds, and is never cut."""
    cells = [[value if isinstance(value, Text) else cell(value) for value in row] for row in rows]
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, border_style="dim")
    for position, name in enumerate(columns):
        numeric = bool(cells) and not any(isinstance(row[position], str | Text) for row in cells)
        result.add_column(text(name), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        result.add_row(*map(_shown, row))
    return result


def answer(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> RenderableType:
    """The rows of a SQL query. No number folds: if the columns do not fit, each row is a block of lines."""
    whole, needed = table(columns, rows), 2 * (len(columns) - 1)
    for column in whole.columns:
        column.no_wrap = column.justify == "right"
        widest = max(cell_len(str(each)) for each in (column.header, *column.cells))
        needed += widest if column.no_wrap else min(widest, NARROWEST_COLUMN)
    if needed <= console().width or not rows:
        return whole
    blocks = [
        pairs((name, _shown(cell(value)).plain) for name, value in zip(columns, row, strict=True)) for row in rows
    ]
    return Group(*(part for block in blocks for part in (Rule(style="dim"), block)))


def pairs(rows: Iterable[tuple[str, str]], style: str = "bold") -> Table:
    """Names down the left, each with its text."""
    result = Table.grid(padding=(0, 2, 0, 0))
    result.add_column(style=style, overflow="fold")
    result.add_column(overflow="fold")
    for name, value in rows:
        result.add_row(text(name), text(value))
    return result


def _shown(value: object) -> Text:
    if isinstance(value, Text):
        return value
    if isinstance(value, float) and abs(value) < 10**FLOAT_DIGITS and float(np.float32(value)) == value:
        # A FLOAT arrives as a double, with digits that were never stored.
        return text(str(np.float32(value) if len(str(value)) > FLOAT_DIGITS + 3 else value))
    return text("NULL", "dim") if value is None else text(str(value))
