"""The index itself: its terms, its tables and SQL."""

from functools import partial
from time import perf_counter

from fusedb.shell.paging import pages
from fusedb.shell.registry import Hint, Output, command, unquoted
from fusedb.shell.state import State
from fusedb.terminal import catalogue, evidence, summaries, tables
from fusedb.wording import counted

#: The rows of a page, and the most that one query keeps for `:more`.
PAGE, MOST_ROWS = 40, 10_000


def run_sql(state: State, query: str) -> Output:
    start = perf_counter()
    answer = state.index.sql(query, limit=MOST_ROWS)
    seconds = perf_counter() - start
    size = PAGE if state.read_key else MOST_ROWS
    yield from pages(state, lambda start, stop: answer.rows[start:stop], partial(tables.answer, answer.columns), size)
    if answer.truncated:
        yield tables.text(f"The shell keeps only the first {MOST_ROWS:,} rows; `fusedb sql` gives them all.", "yellow")
    else:
        yield Hint(f"{counted(len(answer.rows), 'row')} in {seconds:.2f} s")


@command("terms [TEXT]", "Index", "term")
def terms(state: State, argument: str) -> Output:
    """Browse terms by importance, or those with TEXT in them."""
    part = unquoted(argument)
    return pages(
        state,
        lambda start, stop: state.index.terms(part, offset=start, limit=stop - start),
        lambda found: evidence.terms(found) if found else tables.text(f'No term has "{part}" in it.'),
        state.top,
    )


@command("tables [NAME]", "Index", "table")
def list_tables(state: State, argument: str) -> Output:
    """List what SQL can read, or one table's columns."""
    yield catalogue.catalogue(catalogue.named(state.index.tables(), unquoted(argument)))


@command("info", "Index")
def info(state: State, argument: str) -> Output:
    """Describe the index."""
    places = [("index", str(state.index.path)), ("sets", str(state.index.sets.folder))]
    yield tables.pairs([*places, *summaries.facts(state.index.info())])
