"""One key for each term, with a sentence for evidence."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from fusedb.results import ScoredTerm
from fusedb.sets import SavedSet
from fusedb.shell.commands.decisions import tally
from fusedb.shell.commands.lists import grow, view
from fusedb.shell.registry import Output, ShellError, command
from fusedb.shell.state import State
from fusedb.terminal import evidence
from fusedb.terminal.seeds import first_few
from fusedb.terminal.tables import text

KEYS = "y accept   n reject   s skip   e another sentence   u undo   q stop "
VERDICTS = {"y": ("+ accepted", "green"), "n": ("x rejected", "red"), "s": ("skipped", "dim")}
SENTENCES = 20


@dataclass(frozen=True)
class _Answer:
    """`saved` is the set as the answer left it. A skip has none."""

    entry: ScoredTerm
    saved: SavedSet | None


@command("review", "Decisions")
def review(state: State, argument: str) -> Output:
    """Go through the list with one key a term.

    y accepts, n rejects, s or the space bar skips, e shows another sentence, u takes back the last key and q stops.
    At the end of the list, the set is expanded again and the review goes on."""
    if not state.read_key:
        raise ShellError(":review needs a terminal; in a script, use :accept and :reject")
    shown = state.listed
    if state.set_name and not (state.listing and state.listing.result.facets):
        grow(state)
        if not state.listed:
            yield from view(state)
            return
    done: list[_Answer] = []
    queue = _undecided(state, done)
    while queue or (queue := _further(state, done)):
        key = yield from _ask(state, queue[0], state.read_key, can_undo=bool(done))
        if key == "q":
            break
        if key == "u":
            queue.insert(0, _take_back(state, done.pop()))
            yield Padding.indent(text(f"back to {queue[0].term}", "dim"), 2)
            continue
        decide = {"y": state.index.sets.add, "n": state.index.sets.reject}.get(key)
        entry = queue.pop(0)
        done.append(_Answer(entry, decide(state.target(), [entry.term]) if decide else None))
        yield Padding.indent(text(*VERDICTS[key]), 2)
    else:
        yield text("There is nothing more to review.")
    yield Text()
    if state.listed and state.listed != shown:
        # Numbers now refer to a list that has not been on view.
        yield from view(state, contexts=False)
    if state.set_name:
        yield text(tally(state.index.sets.get(state.set_name)))


def _take_back(state: State, answer: _Answer) -> ScoredTerm:
    """An undo leaves nothing for a later `:undo` to bring back, but must not take another writer's change."""
    if answer.saved and answer.saved == state.index.sets.get(state.open_set):
        state.index.sets.undo(state.open_set)
    elif answer.saved:
        state.index.sets.remove(state.open_set, [answer.entry.term])
    return answer.entry


def _ask(
    state: State, entry: ScoredTerm, read_key: Callable[[str], str], can_undo: bool
) -> Generator[RenderableType, None, str]:
    also = f"   also {first_few(entry.variants)}" * bool(entry.variants)
    yield Group(Text(), Text.assemble(text(entry.term, "bold"), text(f"  {entry.score:.2f}{also}", "dim")))
    sentences, key = _sentences(state, entry.term), "e"
    while key not in (*VERDICTS, "q") and not (key == "u" and can_undo):
        if key == "e":
            yield Padding.indent(sentences.pop(0) if sentences else text("(no more sentences)", "dim"), 2)
        key = read_key(KEYS).lower().replace(" ", "s")
    return key


def _sentences(state: State, term: str) -> list[Text]:
    """An index that was packed without its sentences gives contexts."""
    if not state.index.info().has_text:
        return [text(f"seen in: {each.context}") for each in state.index.contexts(term, limit=SENTENCES)]
    return list(map(evidence.sentence, state.index.snippets(term, limit=SENTENCES, beside=state.company)))


def _undecided(state: State, done: list[_Answer]) -> list[ScoredTerm]:
    decision, seen = state.decisions(), {answer.entry.term for answer in done}
    return [entry for entry in state.facet.terms if not decision(entry.term) and entry.term not in seen]


def _further(state: State, done: list[_Answer]) -> list[ScoredTerm]:
    """The next round. Skipped terms come up again in it, so it is made long enough to get past them."""
    if not state.set_name or not state.knows_meaning():
        state.lists.extend(state.top)
        return _undecided(state, done)
    grow(state)
    if not state.listed:
        return []
    if skipped := sum(not answer.saved for answer in done):
        state.lists.extend(skipped)
    return _undecided(state, done)
