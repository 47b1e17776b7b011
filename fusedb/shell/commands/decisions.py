"""Decisions on terms. Each is on disk before it is acknowledged."""

from collections.abc import Callable, Sequence

from fusedb.errors import UnknownTermError
from fusedb.sets import SavedSet
from fusedb.sets.saved import tidy_terms
from fusedb.shell.commands.lists import grow, view
from fusedb.shell.registry import Hint, Output, ShellError, command
from fusedb.shell.selection import select
from fusedb.shell.state import State
from fusedb.terminal.seeds import first_few, typed_seeds
from fusedb.terminal.tables import text
from fusedb.wording import counted

#: An acknowledgement names this many terms, and counts the rest.
NAMED = 12


@command("accept TERMS", "Decisions", "listed")
def accept(state: State, argument: str) -> Output:
    """Put terms in the set: 1-5 8, pear, or all.

    With no set open, this begins one from the list's seeds. all means every term of the list that is still
    undecided. A name need not be in the list, or in the index."""
    return _decide(state, argument, state.index.sets.add, "Accepted", "green")


@command("reject TERMS", "Decisions", "listed")
def reject(state: State, argument: str) -> Output:
    """Keep terms out, and steer away from their kind."""
    return _decide(state, argument, state.index.sets.reject, "Rejected", "red")


@command("remove TERMS", "Decisions", "decided")
def remove(state: State, argument: str) -> Output:
    """Forget a decision, so that a term may be offered again.

    Here, all means every term of the list that is decided."""
    saved = state.index.sets.remove(state.open_set, terms := select(state, argument, decided=True))
    yield text(f"Removed {_named(terms)}. {tally(saved)}")


@command("exclude VARIANTS", "Decisions", "variant")
def exclude(state: State, argument: str) -> Output:
    """Take spellings out of their group, for this set.

    :variants shows the groups. An excluded spelling is neither exported nor tagged."""
    spellings = typed_seeds(state.index, [argument])
    if state.set_name is None:
        state.index.glossary.require(spellings)  # A slip must not begin a set.
    saved = state.index.sets.exclude_variants(state.target(), spellings)
    yield text(f'Excluded {_named(spellings)} from "{saved.name}".')


@command("include VARIANTS", "Decisions", "excluded")
def include(state: State, argument: str) -> Output:
    """Put excluded spellings back."""
    saved = state.index.sets.include_variants(state.open_set, spellings := typed_seeds(state.index, [argument]))
    yield text(f'Put {_named(spellings)} back in "{saved.name}".')


@command("undo", "Decisions")
def undo(state: State, argument: str) -> Output:
    """Take back the last change to the set."""
    before = state.index.sets.get(state.open_set)
    after = state.index.sets.undo(before.name)
    steps = after.change_from(before).values()
    touched = [term for step in steps for term in (*step["added"], *(term for _, term in step["removed"]))]
    yield text(f"Undid the change to {_named(list(dict.fromkeys(touched)))}. {tally(after)}")


@command("expand", "Decisions")
def expand(state: State, argument: str) -> Output:
    """Get a new list that learns from every decision."""
    if not state.knows_meaning():
        raise ShellError("the seeds have several meanings; :accept a term first, to show which one the set is after")
    grow(state)
    return view(state)


def tally(saved: SavedSet) -> str:
    rejected = f", with {len(saved.rejected):,} rejected" * bool(saved.rejected)
    return f'"{saved.name}" has {counted(len(saved.terms), "term")}{rejected}.'


def _decide(state: State, argument: str, store: Callable[[str, list[str]], SavedSet], verb: str, style: str) -> Output:
    terms, begun = tidy_terms(select(state, argument)), state.set_name is None
    saved = store(state.target(), terms)
    yield text(f"{verb} {_named(terms)}.", style) + text(f" {tally(saved)}", "default")
    for seed in [seed for seed in state.index.glossary.find(terms) if not seed.ids][:NAMED]:
        try:
            state.index.term(seed.text)
        except UnknownTermError as error:
            yield text(f"Note: {error}", "yellow")
    if begun:
        yield Hint(":expand learns from this; :save NAME renames the set; :export FILE writes it.")


def _named(terms: Sequence[str]) -> str:
    return first_few(terms, NAMED)
