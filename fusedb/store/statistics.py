"""The counts and vectors of an index, fetched by SQL and handed on as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fusedb.arrays import Floats, Ints, Mask, ranges, unit
from fusedb.store.database import Database

#: The types of context, in the order in which they are numbered.
TYPES = ("list", "class", "name", "skipgram")
LIST, CLASS, NAME, SKIPGRAM = range(len(TYPES))

#: A list, of ids or of anything that gives them.
Ids = Ints | Iterable[int]


@dataclass(frozen=True)
class Cells:
    """The cells of a sparse matrix, sorted by row and then by column."""

    rows: Ints
    columns: Ints
    values: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def select(self, which: Mask | Ints) -> "Cells":
        return Cells(self.rows[which], self.columns[which], self.values[which])

    def join(self, rows: Ints) -> tuple[Ints, "Cells"]:
        """The cells of each of these rows in turn, and for each cell the place of its row among them."""
        rows = rows.astype(self.rows.dtype)
        starts = np.searchsorted(self.rows, rows)
        lengths = np.searchsorted(self.rows, rows, side="right") - starts
        return np.repeat(np.arange(len(rows)), lengths), self.select(ranges(starts, lengths))


@dataclass(frozen=True)
class TermStatistics:
    """One entry a term. See the `terms` table."""

    count: Ints
    documents: Ints
    modifier: Floats
    plural: Floats


@dataclass(frozen=True)
class Traits:
    """One entry a term. See the `traits` table."""

    capital: Mask
    phrase: Mask
    casing: Floats
    listed: Floats
    class_id: Ints
    opening: Ints
    ending: Ints
    first_word: Ints
    last_word: Ints


class Statistics:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.size: int = database.settings["terms"]
        self.views: tuple[str, ...] = tuple(database.settings["views"])
        self._bytes: dict[str, Ints] = {}

    @cached_property
    def terms(self) -> TermStatistics:
        return TermStatistics(**self.database.arrays("term_statistics"))

    @cached_property
    def traits(self) -> Traits:
        return Traits(**self.database.arrays("traits"))

    @cached_property
    def _contexts(self) -> dict[str, Ints]:
        return self.database.arrays("context_statistics")

    @cached_property
    def longer_names(self) -> Cells:
        """A row for each term, and a column for each name that it may be short for."""
        return Cells(*self.database.arrays("longer_names").values())

    @cached_property
    def kinds(self) -> Cells:
        """`contexts_of` every term, for classes and parts of names. They are few, and each round of a query asks."""
        return Cells(*self.database.arrays("kinds").values())

    @cached_property
    def members(self) -> Cells:
        """`fillers_of` the same contexts."""
        first, stop = self.numbers("class").start, self.numbers("name").stop
        return Cells(*self.database.arrays("members", first=first, stop=stop).values())

    @cached_property
    def class_names(self) -> Cells:
        """A row for each class, and a column for each term that names it."""
        terms = np.flatnonzero(self.traits.class_id >= 0)
        terms = terms[np.argsort(self.traits.class_id[terms], kind="stable")]
        return Cells(self.traits.class_id[terms], terms, np.ones(len(terms)))

    def uses(self, contexts: Ints) -> Ints:
        return self._contexts["uses"][contexts]

    def fillers(self, contexts: Ints) -> Ints:
        return self._contexts["fillers"][contexts]

    def numbers(self, type: str) -> range:
        """The contexts of one type are numbered together, in the order in which the settings give their totals."""
        totals: dict[str, int] = self.database.settings["contexts"]
        first = sum(list(totals.values())[: list(totals).index(type)])
        return range(first, first + totals[type])

    def of_type(self, contexts: Ints, type: str) -> Mask:
        numbers = self.numbers(type)
        return (contexts >= numbers.start) & (contexts < numbers.stop)

    def types(self, contexts: Ints) -> Ints:
        """The place in TYPES of each context's type."""
        return np.searchsorted([self.numbers(type).stop for type in TYPES], contexts, side="right")

    def contexts_of(self, terms: Ids, type: str | None = None) -> Cells:
        """Counts, with a row for each term and a column for each context."""
        if type is None:
            return self._cells("contexts_of", terms)
        return self._cells("contexts_between", terms, first=self.numbers(type).start, stop=self.numbers(type).stop)

    def fillers_of(self, contexts: Ids) -> Cells:
        """Counts, with a row for each context and a column for each term."""
        return self._cells("fillers_of", contexts)

    def listed_with(self, terms: Ids) -> Cells:
        """Weights, with a row for each term and a column for each term that shares a list with it."""
        return self._cells("listed_with", terms)

    def describe(self, contexts: Ids) -> dict[int, tuple[str, str]]:
        """The type and the text of each context."""
        return {row[0]: row[1:] for row in self.database.rows("contexts", ids=as_ids(contexts))}

    def vectors(self, view: str, terms: Ints | slice = slice(None)) -> Floats:
        """Unit vectors, and zeros for the terms that the view lacks."""
        return unit(self.codes(view)[terms].astype(np.float32))

    def codes(self, view: str) -> Ints:
        """The stored form of a view: a signed byte for each term and dimension."""
        if view not in self._bytes:
            # Block by block into one array, since fresh memory costs more than the copying.
            codes = np.empty((0, 0), np.int8)
            for first, dimensions, block in self.database.stream("vectors", view=view):
                codes = codes if codes.size else np.empty((self.size, dimensions), np.int8)
                codes[first : first + len(block) // dimensions] = np.frombuffer(block, np.int8).reshape(-1, dimensions)
            self._bytes[view] = codes
        return self._bytes[view]

    def _cells(self, step: str, ids: Ids, **parameters: int) -> Cells:
        rows, columns, values = self.database.arrays(step, ids=as_ids(ids), **parameters).values()
        cells, keys = Cells(rows, columns, values.astype(np.float32)), rows.astype(np.int64) << 32 | columns
        # The tables are stored in this order, which a join mostly keeps.
        return cells if (keys[1:] > keys[:-1]).all() else cells.select(np.argsort(keys, kind="stable"))


def as_ids(ids: Ids) -> Ints:
    return np.unique(ids if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64))
