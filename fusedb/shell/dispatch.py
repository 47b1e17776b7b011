"""Run lines, and show what they give."""

from collections.abc import Iterable

from fusedb.errors import FusedbError, UnknownTermError
from fusedb.shell import commands, lines, registry, slips
from fusedb.shell.registry import Hint, Output, ShellError
from fusedb.shell.state import State
from fusedb.terminal import tables


def execute(state: State, text: str) -> Output:
    kind, line = lines.kind(state.index, text), lines.bare(text)
    if kind == "command":
        name, *argument = lines.BARE_COMMANDS.get(line.lower(), line).split(maxsplit=1)
        yield from registry.find(name).run(state, "".join(argument))
    elif kind == "sql":
        for query in lines.queries(lines.body(text)):
            yield from commands.run_sql(state, query)
    elif kind == "seeds":
        try:
            yield from commands.run_seeds(state, line)
        except UnknownTermError as error:
            if advice := slips.advice(state, line):
                raise ShellError(f'no term "{line}"; {advice}') from error
            raise


def show(state: State, text: str) -> None:
    for part in execute(state, text):
        if not isinstance(part, Hint):
            tables.show(part)
        elif state.read_key:
            tables.show(tables.text(part.message, "dim"))


def run_script(state: State, script: Iterable[str]) -> None:
    """Stops at the first line that fails."""
    for number, statement in lines.statements(state.index, script):
        try:
            show(state, statement)
        except FusedbError as error:
            raise ShellError(f"line {number}: {error}") from error
        if not state.running:
            return
