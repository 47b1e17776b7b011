"""Terms chosen from a list by number, range or name."""

import re

from fusedb.shell.registry import ShellError
from fusedb.shell.state import State
from fusedb.terminal.seeds import read_row, typed_seeds
from fusedb.text.spelling import key

_RANGE = re.compile(r"(\d{1,9})(?: *[-–] *(\d{1,9}))?")
_NUMBERS = re.compile(rf"{_RANGE.pattern}(?: +{_RANGE.pattern})*")


def select(state: State, argument: str, decided: bool = False) -> list[str]:
    """`1-5 8, pear`. `all` is the list's undecided terms, or its `decided` ones. In quotes, anything is a name."""
    only_numbers = all(map(_NUMBERS.fullmatch, cells := read_row(argument)))
    terms = []
    for cell in cells if only_numbers else typed_seeds(state.index, [argument]):
        if f'"{cell}"' in argument:
            terms.append(cell)
        elif cell.lower() == "all":
            decision = state.decisions()
            terms += [entry.term for entry in state.facet.terms if bool(decision(entry.term)) == decided]
        elif _NUMBERS.fullmatch(cell):
            for first, last in _RANGE.findall(cell):
                terms += _numbered(state, int(first), int(last or first))
        elif _is_slip(state, cell):
            raise ShellError(f'cannot read "{cell}"; write as in 1-5 8, pear, plum, or put a new term in double quotes')
        else:
            terms.append(_as_listed(state, cell))
    if not terms:
        raise ShellError(f'"{argument}" chooses no term')
    return list(dict.fromkeys(terms))


def _numbered(state: State, first: int, last: int) -> list[str]:
    listed = state.facet.terms
    if first > last:
        raise ShellError(f"the range {first}-{last} runs backwards; write {last}-{first}")
    if first < 1 or last > len(listed):
        raise ShellError(f"the list runs from 1 to {len(listed)}; for a term that is a number, use double quotes")
    return [entry.term for entry in listed[first - 1 : last]]


def _is_slip(state: State, cell: str) -> bool:
    """`3-`, `1 to 5` and `2 pear plum` are choices gone wrong, which must not be saved as new terms."""
    words, listed = cell.split(), {key(entry.term) for entry in state.listed}
    numbered = [not re.search(r"[^\W\d]", word) or word.lower() == "all" for word in words]
    run_together = len(words) > 1 and all(
        is_number or key(w) in listed for w, is_number in zip(words, numbered, strict=True)
    )
    return (numbered[0] or run_together) and not state.index.glossary.find([cell])[0].ids


def _as_listed(state: State, name: str) -> str:
    """Lower case reaches the list's own spelling, while a capital is meant."""
    if name != name.lower():
        return name
    return next((entry.term for entry in state.listed if key(entry.term) == key(name)), name)
