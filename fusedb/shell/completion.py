"""Completion of terms, commands and their arguments, and of SQL's tables, columns and keywords."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from fusedb import methods
from fusedb.errors import FusedbError
from fusedb.results import Table
from fusedb.sets import FORMATS
from fusedb.shell import lines, registry
from fusedb.shell.registry import COMMANDS, PREFIX, Kind
from fusedb.shell.state import State
from fusedb.terminal.seeds import seed_row
from fusedb.terminal.text import printable

OFFERED = 12
#: One letter would offer only the corpus's commonest words, so the menu waits for a second, or for Tab.
LEAST_LETTERS = 2
KEYWORDS = (
    "SELECT, FROM, WHERE, GROUP BY, ORDER BY, HAVING, LIMIT, JOIN, LEFT JOIN, USING, ON, AS, AND, OR, NOT, IN, "
    "LIKE, ILIKE, BETWEEN, DISTINCT, DESC, WITH, UNION, DESCRIBE, SUMMARIZE, EXPLAIN, QUALIFY"
)
_LAST_WORD = re.compile(r"(?:(\w+)\.)?(\w*)\Z")

Choices = Iterable[tuple[str, str]]  # each text, with a note


class ShellCompleter(Completer):
    def __init__(self, state: State) -> None:
        self._state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        # A damaged set or index is reported when the line runs.
        with suppress(FusedbError):
            if typed.startswith(PREFIX):
                yield from self._command(typed, complete_event)
            elif lines.kind(self._state.index, document.text) == "sql":
                yield from self._sql(typed, document.text, complete_event)
            else:
                yield from self._terms(typed, [], complete_event)

    def _command(self, typed: str, event: CompleteEvent) -> Iterator[Completion]:
        name, space, argument = typed.partition(" ")
        if not space:
            yield from _starting(name, ((PREFIX + c.name, c.summary) for c in COMMANDS.values()))
            return
        kind, argument = registry.find(name).completes, argument.lstrip()
        if kind == "export":
            format, space, rest = argument.partition(" ")
            yield from _starting(argument, ((name, each.description) for name, each in FORMATS.items()))
            path = rest if space and format in FORMATS else argument
            if event.completion_requested:
                yield from PathCompleter(expanduser=True).get_completions(Document(path), event)
        elif kind in ("term", "listed"):
            yield from self._terms(argument, self._choices(kind), event)
        elif kind in ("decided", "variant", "excluded"):
            yield from _starting(_last_cell(argument), self._choices(kind), as_cell=True)
        else:
            yield from _starting(argument, self._choices(kind))

    def _choices(self, kind: Kind) -> Choices:
        state, sets = self._state, self._state.index.sets
        if kind == "command":
            return [(each.name, each.summary) for each in COMMANDS.values()]
        if kind == "method":
            return [(name, method[-1]) for name, method in methods.METHODS.items()]
        if kind == "table":
            return [(table.name, table.comment) for table in self._tables]
        if kind == "set":
            return [(name, "") for name in sets.names()]
        listed = state.listed
        if kind == "listed":
            return [(entry.term, f"number {rank}") for rank, entry in enumerate(listed, 1)]
        if kind == "variant":
            members = sets.members(state.set_name) if state.set_name else ()
            groups = {each.term: each.variants for each in listed} | {each.term: each.variants for each in members}
            return [(text, term) for term, variants in groups.items() for text in variants]
        if kind == "decided":
            saved = sets.get(state.open_set)
            return [(text, "accepted") for text in saved.terms] + [(text, "rejected") for text in saved.rejected]
        return [(text, "") for text in sets.get(state.open_set).excluded_variants] if kind == "excluded" else []

    def _terms(self, typed: str, first: Choices, event: CompleteEvent) -> Iterator[Completion]:
        cell = _last_cell(typed)
        if not event.completion_requested and (len(cell) < LEAST_LETTERS or not re.search(r"[^\W\d]", cell)):
            return
        offered = list(_starting(cell, first, as_cell=True))
        yield from offered
        if prefix := cell.lstrip('"'):
            for term in self._state.index.complete(prefix, limit=OFFERED):
                if all(each.text != seed_row([term]) for each in offered):
                    yield Completion(seed_row([term]), -len(cell), printable(term))

    def _sql(self, typed: str, whole: str, event: CompleteEvent) -> Iterator[Completion]:
        if typed.count("'") % 2:
            prefix = typed.rpartition("'")[2]
            for term in self._state.index.complete(prefix, limit=OFFERED) if prefix else ():
                yield Completion(term.replace("'", "''"), -len(prefix), printable(term))
            return
        found = _LAST_WORD.search(typed[-200:])
        qualifier, word = found.groups("") if found else ("", "")
        tables = [(table.name, table.comment) for table in self._tables]
        if re.search(r"\b(?:from|join|describe|summarize)\s+\w*\Z", typed, re.I):
            yield from _starting(word, tables)
        elif word or qualifier or event.completion_requested:
            alias = rf"(?:\s+as)?\s+{qualifier}\b" if qualifier else ""
            used = [t for t in self._tables if re.search(rf"\b{re.escape(t.name)}\b{alias}", whole, re.I)]
            used = [t for t in self._tables if t.name == qualifier] or used or list(self._tables)
            yield from _starting(word, {c.name: c.comment for table in used for c in table.columns}.items())
            if not qualifier:
                keywords = KEYWORDS.lower() if word.islower() else KEYWORDS
                yield from _starting(word, [*((keyword, "") for keyword in keywords.split(", ")), *tables])

    @cached_property
    def _tables(self) -> tuple[Table, ...]:
        return self._state.index.tables()


def _last_cell(typed: str) -> str:
    """From the quote that is still open, or else from the last comma."""
    return typed[typed.rindex('"') :] if typed.count('"') % 2 else typed.rpartition(",")[2].lstrip()


def _starting(typed: str, choices: Choices, as_cell: bool = False) -> Iterator[Completion]:
    for text, note in choices:
        if text.casefold().startswith(typed.lstrip('"').casefold()):
            yield Completion(seed_row([text]) if as_cell else text, -len(typed), printable(text), printable(note))
