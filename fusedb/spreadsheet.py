"""CSV that a spreadsheet opens without running any of it."""

import csv
import re
from collections.abc import Iterable
from types import SimpleNamespace
from typing import TextIO

# Quoting does not stop a formula, and some spreadsheets skip leading space or take the full-width signs.
# A text that already looks guarded is guarded again, so that `plain_cell` can undo it.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def safe_cell(value: object) -> object:
    """Put an apostrophe before a text that would run as a formula. Numbers, negative ones too, stay as they are."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def plain_cell(text: str) -> str:
    """The text that `safe_cell` was given."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_line(cells: Iterable[object]) -> str:
    """One row without its line end, with every cell made safe."""
    # `csv` may quote only the line ends that it is told to write, and a bare CR in a cell would open a new row.
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="\r\n")
    return writer.writerow(map(safe_cell, cells)).removesuffix("\r\n")


def write_csv(stream: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """Write the rows, of which the header is the first."""
    stream.writelines(f"{csv_line(row)}\n" for row in rows)
