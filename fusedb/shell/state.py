"""What the shell remembers from one line to the next. Decisions are not here: they are in the sets, on disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from fusedb import methods
from fusedb.index import Index
from fusedb.results import Expansion, Facet, ScoredTerm
from fusedb.sets import UnknownSetError
from fusedb.shell.registry import Output, ShellError
from fusedb.text.spelling import key

#: Two lists for the same seeds have one meaning if they share this much of the shorter.
SAME_LIST = 0.25


@dataclass
class Listing:
    """The lists on view. `fetch` runs their query for a number of terms. `grown` lists came from the open set."""

    result: Expansion
    fetch: Callable[[int], Expansion]
    exclude: tuple[str, ...] = ()
    grown: bool = False
    picked: int | None = None

    def __post_init__(self) -> None:
        if len(self.result.facets) == 1:
            self.picked = 0

    @property
    def seeds(self) -> frozenset[str]:
        return frozenset(map(key, self.result.seeds))

    def extend(self, extra: int) -> None:
        """Add terms to the picked list, or to all. A longer query may reorder, but a number once shown stays."""
        facets = list(self.result.facets)
        longer = self.fetch(max(len(facet.terms) for facet in facets) + extra).facets
        for place in range(len(facets)) if self.picked is None else [self.picked]:
            shown = {entry.term for entry in facets[place].terms}
            same = _most_like(facets[place], longer)
            new = [entry for entry in same.terms if entry.term not in shown] if same else []
            facets[place] = replace(facets[place], terms=(*facets[place].terms, *new[:extra]))
        self.result = replace(self.result, facets=tuple(facets))


@dataclass
class State:
    index: Index
    method: str = methods.DEFAULT
    top: int = 20
    #: Waits for one key, after a prompt. A script has none.
    read_key: Callable[[str], str] | None = None
    listing: Listing | None = None
    #: The set that takes decisions. One that was opened by name is `pinned`, and stays open across queries.
    set_name: str | None = None
    pinned: bool = False
    #: The seeds and the list that each set was begun from, so that going back to a list goes back to its set.
    begun: dict[str, tuple[frozenset[str], Facet]] = field(default_factory=dict)
    #: Shows the next so many of whatever was shown last.
    more: Callable[[int], Output] | None = None
    #: What each export held, so that a file which is still just that may be written again.
    exported: dict[Path, bytes] = field(default_factory=dict)
    running: bool = True

    @property
    def lists(self) -> Listing:
        if not self.listing or not self.listing.result.facets:
            raise ShellError("there is no list on view; type some seeds first")
        return self.listing

    @property
    def facet(self) -> Facet:
        """The list that numbers refer to. Among several, a guess would put terms of the wrong meaning in a set."""
        if self.lists.picked is None:
            raise ShellError(f"there are {len(self.lists.result.facets)} lists; choose one first, as in :pick 1")
        return self.lists.result.facets[self.lists.picked]

    @property
    def listed(self) -> tuple[ScoredTerm, ...]:
        """The terms of the picked list, if there is one."""
        return self.facet.terms if self.listing and self.listing.picked is not None else ()

    @property
    def company(self) -> tuple[str, ...]:
        """The terms that tell which meaning is on view."""
        return (*self.lists.result.seeds, *(entry.term for entry in self.listed)) if self.listed else ()

    @property
    def open_set(self) -> str:
        if self.set_name is None:
            raise ShellError("no set is open; :accept terms from a list, or :open a saved set")
        return self.set_name

    def target(self, name: str = "") -> str:
        """The open set, or else a new one that holds the picked list's seeds."""
        if self.set_name is None:
            label, listing = self.facet.label, self.lists
            name = name or self._free_name(label)
            self.set_name = self.index.sets.add(name, listing.result.seeds, seeds=True).name
            self.begun[self.set_name] = listing.seeds, self.facet
            if listing.exclude:
                self.index.sets.reject(name, listing.exclude)
        return self.set_name

    def own_set(self) -> str | None:
        """The set that was begun from the picked list, in this run of its query or an earlier one."""
        if not self.listed:
            return None
        shared = {
            name: _shared(facet, self.facet)
            for name, (seeds, facet) in self.begun.items()
            if seeds == self.lists.seeds and _most_like(facet, self.lists.result.facets) is self.facet
        }
        fitting = [name for name in shared if shared[name] >= SAME_LIST and self.has_set(name)]
        return max(fitting, key=shared.__getitem__, default=None)

    def knows_meaning(self) -> bool:
        """Seeds that gave several lists do not tell which of them a set is after; an accepted term does."""
        ambiguous = self.listing and len(self.listing.result.facets) > 1 and not self.pinned
        return bool(self.index.sets.get(self.open_set).accepted) or not ambiguous

    def decisions(self) -> Callable[[str], str]:
        """Says of a term whether the open set has it as "accepted" or "rejected"; else it gives ""."""
        if self.set_name is None:
            return lambda term: ""
        rejected, spellings = self.index.sets.get(self.set_name).rejected, self.index.sets.spellings(self.set_name)
        made = {text: "rejected" for typed in rejected for text in spellings.get(typed, ())}
        made |= {text: "accepted" for typed in spellings.keys() - rejected for text in spellings[typed]}
        return lambda term: made.get(term, "")

    def has_set(self, name: str) -> bool:
        try:
            self.index.sets.get(name)
        except UnknownSetError:
            return False
        return True

    def _free_name(self, label: str) -> str:
        label = label.strip("… ")  # It may have to be typed.
        names = (label if number == 1 else f"{label} {number}" for number in count(1))
        return next(name for name in names if not self.has_set(name))


def _most_like(facet: Facet, others: Sequence[Facet]) -> Facet | None:
    return max(others, key=lambda other: _shared(facet, other), default=None)


def _shared(one: Facet, other: Facet) -> float:
    """The share of the shorter list that the other has too."""
    ones, others = ({entry.term for entry in facet.terms} for facet in (one, other))
    return len(ones & others) / max(1, min(len(ones), len(others)))
