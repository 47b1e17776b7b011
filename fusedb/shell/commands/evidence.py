"""Why a term is on offer, and how the corpus writes it."""

from fusedb.shell.paging import pages
from fusedb.shell.registry import Output, ShellError, command
from fusedb.shell.selection import select
from fusedb.shell.state import State
from fusedb.terminal import evidence
from fusedb.terminal.seeds import seed_row
from fusedb.terminal.tables import table, text

SENTENCES, MOST_SENTENCES = 3, 100


@command("explain TERM", "Evidence", "listed")
def explain(state: State, argument: str) -> Output:
    """Show the contexts that put a term in the list."""
    listing, term = state.lists, _one(state, argument)
    if listing.grown:
        why = state.index.sets.explain(state.open_set, term)
    else:
        result = listing.result
        why = state.index.explain(
            term, result.seeds, exclude=listing.exclude, method=result.method, facet=listing.picked
        )
    yield evidence.explanation(why)


@command("snippets TERM", "Evidence", "listed")
def snippets(state: State, argument: str) -> Output:
    """Show sentences that mention a term."""
    found = state.index.snippets(_one(state, argument), limit=MOST_SENTENCES, beside=state.company)
    return pages(state, lambda start, stop: found[start:stop], evidence.snippets, SENTENCES)


@command("variants TERMS", "Evidence", "listed")
def variants(state: State, argument: str) -> Output:
    """Show the spellings that are grouped with terms."""
    excluded = state.index.sets.get(state.set_name).excluded_variants if state.set_name else ()
    rows = []
    for term in map(state.index.term, select(state, argument)):
        spellings = ", ".join(seed_row([each]) + " (excluded)" * (each in excluded) for each in term.variants)
        rows.append((term.term, term.count, spellings or text("none", "dim")))
    yield table(("term", "count", "variants"), rows)


def _one(state: State, argument: str) -> str:
    term, *others = select(state, argument)
    if others:
        raise ShellError("give one term, by its number or its name")
    return term
