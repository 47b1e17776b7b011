"""Queries, and the lists that they put on view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fusedb import methods
from fusedb.index import MOST_TERMS
from fusedb.results import Expansion
from fusedb.shell.registry import Hint, Output, ShellError, command, number
from fusedb.shell.selection import select
from fusedb.shell.state import Listing, State
from fusedb.terminal.facets import Facets
from fusedb.terminal.seeds import seed_row, typed_seeds
from fusedb.terminal.tables import pairs, text


def run_seeds(state: State, line: str) -> Output:
    return _query(state, typed_seeds(state.index, [line]), ())


@command("pick N", "Lists")
def pick(state: State, argument: str) -> Output:
    """Work on one of the lists."""
    listing, place = state.lists, number(argument, "a list") - 1
    if place >= (count := len(listing.result.facets)):
        if listing.grown:
            raise ShellError("this list came from a set; type the seeds again to see their other lists")
        raise ShellError(f"the lists run from 1 to {count}" if count > 1 else "there is only one list")
    moved, listing.picked = place != listing.picked, place
    left = _follow_list(state) if moved else []
    return [*view(state, contexts=False), *left]


@command("more [N]", "Lists")
def more(state: State, argument: str) -> Output:
    """Show more of the last list, terms, sentences or rows."""
    if not state.more:
        raise ShellError("there is nothing to show more of; type some seeds first")
    return state.more(number(argument, "a count") if argument else 0)


@command("list", "Lists")
def list_again(state: State, argument: str) -> Output:
    """Show the list again, with your decisions marked.

    An accepted term has a + before its number, and a rejected one has an x."""
    return view(state)


@command("not TERMS", "Lists", "listed")
def steer(state: State, argument: str) -> Output:
    """Run the query again, away from these terms' kind.

    A set that you then begin from the list has them as rejected. A set that is open already is not changed."""
    listing = state.lists
    if listing.grown:
        raise ShellError("this list came from a set; to steer it, :reject terms and :expand")
    return _query(state, listing.result.seeds, (*listing.exclude, *select(state, argument)))


@command("method [NAME]", "Lists", "method")
def method(state: State, argument: str) -> Output:
    """List the methods, or switch and run the query again."""
    if not argument:
        yield pairs((f"{'*' if name == state.method else ' '} {name}", m[-1]) for name, m in methods.METHODS.items())
        return
    methods.load(argument.lower())
    state.method = argument.lower()
    yield text(f"The method is now {state.method}.")
    if state.listing and not state.listing.grown:
        yield from _query(state, state.listing.result.seeds, state.listing.exclude)


@command("top N", "Lists")
def top(state: State, argument: str) -> Output:
    """Set how many terms a new list has."""
    if (count := number(argument, "a count")) > MOST_TERMS:
        raise ShellError(f"a list holds at most {MOST_TERMS:,} terms")
    state.top = count
    yield text(f"New lists have up to {state.top:,} terms.")


def grow(state: State) -> None:
    """Put a new list from the open set on view."""

    def fetch(top: int) -> Expansion:
        return state.index.sets.expand(state.open_set, top)

    state.listing = Listing(fetch(state.top), fetch, grown=True)


def view(state: State, start: int = 0, contexts: bool = True) -> Output:
    if state.listing and not state.listing.result.facets:
        state.more = None
        yield text(state.listing.result.reason or "")
        return
    listing = state.lists
    state.more = partial(_extend, state)
    if listing.picked is None:
        yield Facets(listing.result.facets, start=start, contexts=contexts, decision=state.decisions())
        # On a short screen, the headings have scrolled away.
        names = "  ".join(f"[{place}] {facet.label}" for place, facet in enumerate(listing.result.facets, 1))
        yield Hint(f":pick N chooses a list: {names}")
    else:
        first = None if listing.grown else listing.picked + 1
        facet = replace(state.facet, label=f'more for "{state.set_name}"') if listing.grown else state.facet
        yield Facets([facet], first=first, start=start, contexts=contexts, decision=state.decisions())
        yield Hint(":accept 1-5 or :reject 6 decides; :review goes term by term; :more goes on.")


def _extend(state: State, count: int) -> Output:
    listing = state.lists

    def length() -> int:
        return max(len(facet.terms) for facet in (listing.result.facets if listing.picked is None else [state.facet]))

    shown = length()
    listing.extend(count or state.top)
    return view(state, shown, contexts=False) if length() > shown else [text("There are no more terms.")]


def _query(state: State, seeds: Sequence[str], exclude: tuple[str, ...]) -> Output:
    method = state.method

    def fetch(top: int) -> Expansion:
        return state.index.expand(seeds, top=top, exclude=exclude, method=method)

    state.listing = Listing(fetch(state.top), fetch, exclude)
    left = _follow_list(state)
    if exclude:
        yield text(f"{seed_row(seeds)}, but not {seed_row(exclude)}", "bold")
    yield from view(state)
    yield from left


def _follow_list(state: State) -> Output:
    """A set that was begun from a list belongs to that list, and must not take the terms of another."""
    if state.pinned:
        return []
    left, state.set_name = state.set_name, state.own_set()
    return (
        [Hint(f'"{left}" is saved and closed; :open {left} brings it back.')]
        if left not in (None, state.set_name)
        else []
    )
