"""The mentions of sets' terms in a stream of documents."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import islice, repeat, zip_longest
from typing import NamedTuple

import numpy as np

from fusedb.arrays import Ints, Mask, distinct, ranges
from fusedb.corpus import Document
from fusedb.errors import CorpusError
from fusedb.sets.casing import Casings
from fusedb.sets.found import Mention, Tagged
from fusedb.sets.members import Member
from fusedb.sets.nesting import Nesting
from fusedb.sets.reading import NONE, Reader, Reading
from fusedb.sets.spotting import Spelling, Spotter
from fusedb.store.statistics import Statistics

#: Characters that are read at once. More are quicker, and hold more memory.
BATCH = 4_000_000
#: About half of reading holds the interpreter lock, so more threads than this gain nothing.
THREADS = 2
SEPARATOR = "\n\n"


class Hits(NamedTuple):
    """For each place in a text: its first and last part, and its row in the tagger's outcomes."""

    firsts: Ints
    lasts: Ints
    outcomes: Ints

    def select(self, kept: Mask) -> "Hits":
        return Hits(self.firsts[kept], self.lasts[kept], self.outcomes[kept])


class Piece(NamedTuple):
    document: Document
    start: int
    end: int


class Tagger:
    """`refused` has, for each set, the texts that the user rejected or excluded."""

    def __init__(
        self,
        reader: Reader,
        statistics: Statistics,
        sets: Mapping[str, Sequence[Member]],
        refused: Mapping[str, Collection[str]],
    ) -> None:
        self._reader = reader
        self._spotter = Spotter(sets, reader.language)
        texts = {spelling.text for row in self._spotter.spellings for spelling in row}
        self._casings = Casings(reader, statistics, texts, sets, refused)
        #: An outcome is a spelling from each set that has a term at some place. Each is numbered as it is first met.
        self._outcomes: dict[tuple[Spelling, ...], int] = {(): 0}
        self._options = lru_cache(100_000)(self._options_of)
        self._nesting = Nesting(reader, statistics)

    def tag(self, documents: Iterable[Document]) -> Iterator[Tagged]:
        mentions: list[Mention] = []
        for batch, reading in self._readings(documents):
            origins = np.cumsum([0, *(piece.end - piece.start + len(SEPARATOR) for piece in batch)])
            hits = self._hits(reading, origins)
            leading = [outcome[0] for outcome in self._outcomes if outcome]
            hits = hits.select(self._nesting.standing(reading, hits.firsts, hits.lasts, hits.outcomes - 1, leading))
            found, counts = self._mentions(hits, reading, origins, [piece.start for piece in batch])
            for (document, _, reached), count in zip(batch, counts, strict=True):
                mentions += islice(found, count)
                if reached == len(document.text):
                    yield Tagged(document.name, document.title, document.text, tuple(mentions))
                    mentions = []

    def _mentions(
        self, hits: Hits, reading: Reading, origins: Ints, offsets: list[int]
    ) -> tuple[Iterator[Mention], list[int]]:
        """A mention for each set at each place, and their number in each piece. No Python runs for a single one."""
        sizes = np.fromiter(map(len, self._outcomes), int)
        names = np.array([(each.set, each.member.term) for outcome in self._outcomes for each in outcome], object)
        widths, stream = sizes[hits.outcomes], reading.parts.stream
        sets, terms = names.reshape(-1, 2)[ranges((np.cumsum(sizes) - sizes)[hits.outcomes], widths)].T.tolist()
        starts, ends = np.repeat(stream.starts[hits.firsts], widths), np.repeat(stream.ends[hits.lasts], widths)
        texts = map(reading.text.__getitem__, map(slice, starts.tolist(), ends.tolist()))
        counts = np.diff(np.searchsorted(starts, origins))
        shifts = np.repeat(offsets - origins[:-1], counts)
        fields = zip(sets, terms, texts, (starts + shifts).tolist(), (ends + shifts).tolist(), strict=True)
        return map(tuple.__new__, repeat(Mention), fields), counts.tolist()

    def _readings(self, documents: Iterable[Document]) -> Iterator[tuple[list[Piece], Reading]]:
        """A few batches are read ahead in threads. What came before a fault in the corpus is still given."""

        def read(batch: list[Piece]) -> tuple[list[Piece], Reading]:
            return batch, self._reader.read(SEPARATOR.join(each.document.text[each.start : each.end] for each in batch))

        pending: deque[Future[tuple[list[Piece], Reading]]] = deque()
        fault = None
        with ThreadPoolExecutor(THREADS) as pool:
            try:
                for batch in _batches(documents):
                    pending.append(pool.submit(read, batch))
                    if len(pending) > THREADS:
                        yield pending.popleft().result()
            except CorpusError as error:
                fault = error
            while pending:
                yield pending.popleft().result()
        if fault:
            raise fault

    def _hits(self, reading: Reading, origins: Ints) -> Hits:
        """Disjoint places that are written in a case that fits. Each piece of the text starts at one of `origins`."""
        stream, (firsts, lasts, rows) = reading.parts.stream, self._spotter.find(reading.parts)
        starts, ends, uncertain = stream.starts[firsts], stream.ends[lasts], reading.uncertain[firsts]
        pieces = np.searchsorted(origins, starts, side="right")
        # Most places are one word, which is judged once for all its places.
        words = 2 * len(reading.parts.words)
        keys = np.where(firsts == lasts, 2 * stream.ids[firsts] + uncertain, words + np.arange(len(firsts)))
        kinds, kind_of = distinct(keys, words + len(firsts))
        samples = np.empty(len(kinds), int)
        samples[kind_of] = np.arange(len(keys))
        cases = zip(*(each[samples].tolist() for each in (rows, starts, ends, uncertain)), strict=True)
        options = [self._options(row, reading.text[start:end], doubt) for row, start, end, doubt in cases]
        variants, choices = _padded(options), _padded([each.values() for each in options])
        outcomes = choices[kind_of, 0]
        if len(at := np.flatnonzero(((variants != NONE).sum(1) > 1)[kind_of])):
            bounds = origins[pieces[at] - 1], origins[pieces[at]]
            best = self._casings.likeliest(variants[kind_of[at]], reading, firsts[at], *bounds)
            outcomes[at] = choices[kind_of[at], best]
        hits = Hits(firsts, lasts, outcomes).select((outcomes > 0) & (ends <= origins[pieces]))
        return hits.select(_disjoint(hits.firsts, hits.lasts))

    def _options_of(self, row: int, text: str, uncertain: bool) -> dict[int, int]:
        """For each variant that the text may be, the number of its outcome. One, if all agree."""
        written = " ".join(text.replace("’", "'").split())
        spellings = sorted(self._spotter.spellings[row], key=lambda spelling: spelling.text != written)
        outcomes = {}
        for variant in self._casings.options(written, uncertain) or [NONE]:
            by_set: dict[str, Spelling] = {}
            for spelling in spellings:
                if self._casings.fits(spelling, written, uncertain, variant):
                    by_set.setdefault(spelling.set, spelling)
            outcomes[variant] = self._outcomes.setdefault(tuple(by_set.values()), len(self._outcomes))
        return outcomes if len(set(outcomes.values())) > 1 else {variant: outcomes[variant]}


def _padded(rows: Sequence[Iterable[int]]) -> Ints:
    return np.array(list(zip_longest(*rows, fillvalue=NONE)) or [()], int).T


def _disjoint(firsts: Ints, lasts: Ints) -> Mask:
    """Of two places that overlap, the first and longest is kept."""
    kept = firsts > np.maximum.accumulate(np.append(-1, lasts))[:-1]
    # Only a place that overlaps one which is itself dropped may still be kept, and there are few of those.
    surely_reached = np.maximum.accumulate(np.where(kept, lasts, -1))
    reached = -1
    for place in np.flatnonzero(firsts > surely_reached).tolist():
        if firsts[place] > reached:
            kept[place], reached = True, lasts[place]
    return kept


def _batches(documents: Iterable[Document]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    try:
        for document in documents:
            for piece in _pieces(document):
                batch.append(piece)
                size += piece.end - piece.start + len(SEPARATOR)
                if size >= BATCH:
                    yield batch
                    batch, size = [], 0
    except CorpusError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _pieces(document: Document) -> Iterator[Piece]:
    text, start = document.text, 0
    while (limit := start + BATCH) < len(text):
        ends = (text.rfind(mark, limit - BATCH // 2, limit) + 1 for mark in (SEPARATOR, ".\n", ". ", "\n", " "))
        yield Piece(document, start, start := next(filter(None, ends), limit))
    yield Piece(document, start, len(text))
