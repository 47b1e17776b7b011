"""The terms in a plain list or a CSV file."""

import os
import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from fusedb.corpus import read_lines, read_rows
from fusedb.corpus.tables import PREAMBLE
from fusedb.sets.saved import SetError
from fusedb.spreadsheet import plain_cell
from fusedb.text.layout import BULLETS

TERM_COLUMNS = ("term", "terms")
#: Failing those, a table's terms are in the one column that has such a header.
OTHER_COLUMNS = ("name", "names", "keyword", "keywords", "label", "labels", "skill", "skills")
#: What the `decision` column of `fusedb sets show` says of a text that is no member.
REFUSED = ("rejected", "excluded")

_BULLET = re.compile(rf"^(?:[{re.escape(BULLETS)}]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
#: A comment, a Markdown heading or the fence around a block of code. `#tag` is a term.
_REMARK = re.compile(r"#+\s|```\w*$")
_TOTAL = re.compile(r"(?:grand )?totals?:?")


def read_terms(path: str | os.PathLike[str], name: str, column: str | None, encoding: str | None) -> list[str]:
    """A line of a plain list is one term, commas and all. `name` picks one set from an export of several."""
    suffixes = {suffix.lower() for suffix in Path(path).suffixes}
    if column is None and suffixes.isdisjoint((".csv", ".tsv", ".tab")):
        terms = _plain_list(path, suffixes, encoding)
    else:
        terms = [plain_cell(cell) for cell in _column(path, name, column, encoding)]
    if not any(map(str.strip, terms)):
        raise SetError(f"{path} holds no terms; write one on each line")
    return terms


def _plain_list(path: str | os.PathLike[str], suffixes: set[str], encoding: str | None) -> list[str]:
    if not suffixes.isdisjoint((".json", ".jsonl", ".ttl", ".xml", ".html", ".rtf")):
        raise SetError(f"{path} is not a plain list or a CSV file; save it as one of those")
    lines = [line.strip() for line in read_lines(path, encoding=encoding)]
    for number, line in enumerate(lines, 1):
        if "\t" in _BULLET.sub("", line):
            raise SetError(f"{path}, line {number}, has several columns; name the column of terms with --column")
    terms = _items(["" if _REMARK.match(line) else line for line in lines])
    cells = re.split("[,;]", terms[0].rstrip(",;")) if terms else []
    if len(cells) > 1 and any(_folded(cell.strip('"')) in TERM_COLUMNS for cell in cells):
        raise SetError(f"{path} starts with the header of a table; name the column of terms with --column")
    if len(terms) == 1 and len(cells) > 2:
        raise SetError(f"{path} has all its terms on one line; write one on each line")
    if len(terms) > 1 and all(term.endswith((",", ";")) for term in terms[:-1]):
        terms = [term.rstrip(",;") for term in terms]
    unquoted = list(map(_unquoted, terms))
    return unquoted if all(map(str.__ne__, terms, unquoted)) else terms


def _items(lines: list[str]) -> list[str]:
    """The lines that are not empty. Where most have a bullet, those and the headings above them are dropped."""
    filled = [(line, not before) for before, line in pairwise(["", *lines]) if line]
    bullets = [bool(_BULLET.match(line)) for line, _ in filled]
    if 2 * sum(bullets) <= len(filled):
        return [line for line, _ in filled]
    return [
        _BULLET.sub("", line)
        for (line, opens), bullet, above in zip(filled, bullets, [*bullets[1:], False], strict=True)
        if bullet or not (above and (opens or line.endswith(":")))
    ]


def _column(path: str | os.PathLike[str], name: str, column: str | None, encoding: str | None) -> list[str]:
    rows = _without_remarks(read_rows(path, encoding=encoding))
    header, place = _header(path, rows[:PREAMBLE], column)
    if header is None:
        return [row[0] for row in rows]
    if len(header) == 1 and any(len(row) > 1 for row in rows[rows.index(header) :]) and Path(path).is_file():
        # A single column needs no delimiter, so a spreadsheet may leave the comma of `2,4-D` unquoted.
        lines = (_unquoted(line).strip() for line in read_lines(path, encoding=encoding))
        rows = _without_remarks([line] for line in lines if line)
    body = [row for row in rows[rows.index(header) + 1 :] if row != header] if header in rows else []
    for row in body:
        if len(row) > len(header):
            raise SetError(
                f'{path}: the row that starts "{row[0][:40]}" has more cells than the header; '
                "put quotes around a term that holds a comma"
            )
    names = list(map(_folded, header))
    if body and _is_total(body[-1]):
        raise SetError(
            f'{path} ends with a row "{next(filter(None, body[-1]))}" and numbers; '
            "if that is a sum, delete the row, and if it is a term, move it up"
        )
    if "decision" in names:
        body = [row for row in body if _folded(_cell(row, names.index("decision"))) not in REFUSED]
    if "set" in names and place != names.index("set"):
        body = _of_set(path, body, names.index("set"), name)
    return [_cell(row, place) for row in body]


def _header(path: str | os.PathLike[str], rows: list[list[str]], column: str | None) -> tuple[list[str] | None, int]:
    """The header among a table's first rows, and the place of the terms in it. A single column needs none."""
    widest = max(rows, key=len, default=[])
    # In a wider table, `name` may as well be a term as a header, so only the first full row is asked.
    others = rows if len(widest) == 1 else [*rows[:1], widest]
    for wanted, among in [((_folded(column),), rows)] if column else [(TERM_COLUMNS, rows), (OTHER_COLUMNS, others)]:
        # A title above the table may be the very word of the header, but is narrower.
        header = max((row for row in among if any(_folded(cell) in wanted for cell in row)), key=len, default=[])
        places = [place for place, cell in enumerate(header) if _folded(cell) in wanted]
        if len(places) > 1:
            first, second = (header[place] for place in places[:2])
            cure = "rename one" if _folded(first) == _folded(second) else "choose one with --column"
            raise SetError(f'{path} has two columns that may hold the terms, "{first}" and "{second}"; {cure}')
        if len(header) == 1 and header != rows[0] and column is None:
            raise SetError(
                f'{path} has "{header[0]}" below other rows; if that is its header, say so with --column, '
                "and if it is a term, save the file as .txt"
            )
        if header:
            return header, places[0]
    if column is None and len(widest) < 2:
        return None, 0
    cells = ", ".join(f'"{cell[:40]}"' for cell in widest[:12])
    raise SetError(f'{path} has no column "{column or "term"}"; choose one with --column, from {cells or "none"}')


def _without_remarks(rows: Iterable[list[str]]) -> list[list[str]]:
    return [row for row in rows if len(row) > 1 or not _REMARK.match(row[0])]


def _is_total(row: list[str]) -> bool:
    label, *rest = filter(None, row)
    return bool(_TOTAL.fullmatch(_folded(label)) and rest) and not any(map(str.isalpha, "".join(rest)))


def _cell(row: list[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _of_set(path: str | os.PathLike[str], rows: list[list[str]], place: int, name: str) -> list[list[str]]:
    sets = [plain_cell(_cell(row, place)) for row in rows]
    named = list(dict.fromkeys(filter(None, sets)))
    if len(named) < 2:
        return rows
    if name not in named:
        listed = ", ".join(f'"{each}"' for each in named[:12])
        raise SetError(f"{path} holds the sets {listed}; import under one of those names, and then rename the set")
    return [row for row, each in zip(rows, sets, strict=True) if each == name]


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def _folded(cell: str) -> str:
    return " ".join(cell.replace("_", " ").casefold().split())
