"""What kind of line was typed, and whether it is finished."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Literal

from fusedb.index import Index
from fusedb.shell.registry import PREFIX
from fusedb.terminal.seeds import read_row
from fusedb.terminal.text import printable

#: What anyone types when lost. As seeds, they go in double quotes.
BARE_COMMANDS = {"help": "help", "?": "help", "quit": "quit", "exit": "quit"}
#: Before anything but a query, `explain` is the command without its colon.
_EXPLAIN = r"explain(?=\s*(?:\Z|\(|(?:analy[sz]e|select|with|from|pivot|unpivot)\b))"
_KEYWORD = re.compile(
    rf"(?:\(\s*)*(select|with|from|describe|summarize|{_EXPLAIN}|show|pivot|unpivot)(?![\w'’,-])", re.I
)
_COMMAND = re.compile(rf"\s*{PREFIX}[a-z]", re.I)
_COMMENTS = re.compile(r"(?:\s*(?:--|#)(?!\S)[^\n]*|\s*/\*.*?\*/)*\s*", re.S)


def body(text: str) -> str:
    """The text after any comments at its start."""
    start = _COMMENTS.match(text)
    return text[start.end() if start else 0 :].strip()


def bare(text: str) -> str:
    """A command or a query, without the semicolon that a habit of SQL puts after it."""
    return body(text).rstrip("; ")


def kind(index: Index, text: str) -> Literal["blank", "command", "sql", "seeds"]:
    """A line that starts or ends as SQL does is SQL, unless its first cell is a term, as `show business` may be."""
    text, line = body(text), bare(text)
    if not line:
        return "blank"
    if line.startswith(PREFIX) or line.lower() in BARE_COMMANDS:
        return "command"
    keyword = _KEYWORD.match(line)
    if not (keyword or text.endswith(";") or text.startswith("/*")):
        return "seeds"
    if "\n" in text or line.lower() == "select" or (keyword and keyword[1].isupper()):
        return "sql"
    return "seeds" if any(seed.ids for seed in index.glossary.find(read_row(line[:1000])[:1])) else "sql"


def statements(index: Index, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each command, query or piece of SQL, with the number of its first line.

    SQL may lack its semicolon before a command, and at the end."""
    pending: list[str] = []
    start = 0
    for number, line in enumerate(lines, 1):
        if pending and _COMMAND.match(line) and _complete("\n".join([*pending, ";"])):
            yield start, "\n".join(pending)
            pending.clear()
        start = start if pending else number
        pending.append(line)
        if _finished(index, text := "\n".join(pending)):
            pending.clear()
            yield start, text
    if pending:
        yield start, "\n".join(pending)


def queries(sql: str) -> list[str]:
    """The statements of SQL that has several on a line."""
    found = [""]
    for piece in re.split("(?<=;)", sql):
        found[-1] += piece
        if _complete(found[-1]):
            found.append("")
    return [body(query) for query in found if bare(query)]


def ends(index: Index, text: str) -> bool:
    """Whether the text can run, or its last statement needs more lines."""
    *_, (_, last) = statements(index, text.split("\n"))
    return _finished(index, last)


def _finished(index: Index, text: str) -> bool:
    return kind(index, text) != "sql" or _complete(text)


def _complete(sql: str) -> bool:
    """SQL runs on to a semicolon outside quotes and comments, by a rule that SQLite and DuckDB share."""
    return sqlite3.complete_statement(printable(sql))
