"""Saved sets: naming, opening and exporting them."""

import re
from pathlib import Path

from rich.console import Group

from fusedb.sets import FORMATS
from fusedb.shell.commands.decisions import tally
from fusedb.shell.registry import Hint, Output, ShellError, command, unquoted
from fusedb.shell.state import State
from fusedb.terminal.seeds import seed_row
from fusedb.terminal.tables import pairs, table, text
from fusedb.wording import counted

FORCE = "--force"
_WORD = re.compile(r""""[^"]*"|'[^']*'|\S+""")


@command("save NAME", "Sets")
def save(state: State, argument: str) -> Output:
    """Name the open set, or begin one from the list.

    Every decision is saved as you make it, so nothing is lost without this."""
    name, old = unquoted(argument), state.set_name
    if old is None and state.has_set(name):
        raise ShellError(f'there is a set "{name}" already; :open it, or choose another name')
    saved = state.index.sets.rename(state.target(name), name)
    state.set_name = saved.name
    if old in state.begun:
        state.begun[saved.name] = state.begun.pop(old)
    yield text(("Saved. " if old in (None, saved.name) else f'Renamed "{old}". ') + tally(saved))


@command("open NAME", "Sets", "set")
def open_set(state: State, argument: str) -> Output:
    """Open a saved set. It stays open across queries.

    What you accept from any list goes into it, until :close."""
    saved = state.index.sets.get(unquoted(argument))
    _leave(state)
    state.set_name, state.pinned = saved.name, True
    yield from show(state, "")
    yield Hint(":expand offers more terms, and :review then goes through them.")


@command("close", "Sets")
def close(state: State, argument: str) -> Output:
    """Close the set; the next decision begins a new one."""
    name = state.open_set
    state.begun.pop(name, None)
    _leave(state)
    yield text(f'Closed "{name}".')


@command("show [NAME]", "Sets", "set")
def show(state: State, argument: str) -> Output:
    """Show what a set holds."""
    saved = state.index.sets.get(unquoted(argument) or state.open_set)
    lists = saved.seeds, saved.accepted, saved.rejected, saved.excluded_variants
    parts = zip(("seeds", "accepted", "rejected", "excluded"), lists, strict=True)
    yield Group(text(tally(saved), "bold"), pairs(((name, seed_row(terms)) for name, terms in parts if terms), "dim"))


@command("sets", "Sets")
def sets(state: State, argument: str) -> Output:
    """List the saved sets."""
    store = state.index.sets
    rows = [(s.name, len(s.terms), len(s.rejected), seed_row(s.terms[:4])) for s in map(store.get, store.names())]
    yield (
        table(("set", "terms", "rejected", "first terms"), rows) if rows else text(f"No set is in {store.folder} yet.")
    )
    for problem in store.problems():
        yield text(f"Note: {problem}", "yellow")


@command("export [FORMAT] FILE", "Sets", "export")
def export(state: State, argument: str) -> Output:
    """Write the set to a file.

    The format is txt, csv, json, spacy, solr or skos; with none, the file's ending decides. A file name with a space
    goes in quotes. A file that this shell did not write is replaced only with --force."""
    words = _WORD.findall(argument)
    format, path = _destination([unquoted(word) for word in words if word != FORCE])
    unchanged = path in state.exported and path.is_file() and path.read_bytes() == state.exported[path]
    state.index.sets.export_file(state.open_set, path, format, force=unchanged or FORCE in words)
    state.exported[path] = path.read_bytes()
    yield text(f"Wrote {counted(len(state.index.sets.members(state.open_set)), 'term')} to {path}.")


def _destination(words: list[str]) -> tuple[str | None, Path]:
    *before, file = words or [""]
    if not file or file.lower() in FORMATS or len(before) > 1:
        raise ShellError("write :export FILE or :export FORMAT FILE, as in :export spacy terms.jsonl")
    format = before[0].lower() if before else None
    if format and format not in FORMATS:
        raise ShellError(f'no format "{before[0]}"; choose from {", ".join(FORMATS)}, or put the file name in quotes')
    return format, Path(file).expanduser() if file.startswith("~/") else Path(file)


def _leave(state: State) -> None:
    """A list that was grown from a set goes with it."""
    state.set_name, state.pinned = None, False
    if state.listing and state.listing.grown:
        state.listing = state.more = None
