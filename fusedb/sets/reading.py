"""New text, cut into terms by the rules that built an index."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fusedb.arrays import Ints, Mask
from fusedb.sets.parts import HYPHEN, Parts
from fusedb.store.database import Database
from fusedb.text import sentences
from fusedb.text.language import Language
from fusedb.text.matching import Phrases, Recogniser
from fusedb.text.sentences import Stream
from fusedb.text.tokens import shapes
from fusedb.text.vocabulary import Vocabulary, uncertain_case

NONE = -1

_CUT = re.compile(HYPHEN).split


@dataclass(frozen=True)
class Reading:
    """A text as parts and as units. `unit_of` and `uncertain` have one entry a part, and `variants` one a unit."""

    text: str
    parts: Parts
    uncertain: Mask
    unit_of: Ints
    units: Stream
    #: The unit's row in the `variants` table, or NONE for a word that is no term.
    variants: Ints


class Reader:
    """`texts`, `terms` and `counts` have one entry a variant."""

    def __init__(self, database: Database, language: Language) -> None:
        self.language = language
        words, variants = database.arrays("usual_cases"), database.arrays("every_variant")
        self._words, self._usual = (pa.array(words[column], pa.string()) for column in ("text", "usual"))
        self._lower = pc.utf8_lower(self._words)
        self._word_texts: np.ndarray = words["text"]
        self._word_counts = np.append(words["count"], 0)
        self.texts: np.ndarray = variants["text"]
        self.terms: Ints = variants["term_id"]
        self.counts: Ints = variants["count"]
        self._priorities, self._lengths = variants["priority"], variants["length"]
        # A word that the user listed at the build has a priority too, and so stands alone.
        self._phrase = (self._lengths > 1) | (self._priorities > 0)
        self._firsts = np.cumsum(self._lengths) - self._lengths
        self._spelt = np.searchsorted(words["word_id"], database.arrays("every_variant_word")["word_id"])

    def read(self, text: str) -> Reading:
        split = sentences.split(text, self.language)
        vocabulary = self._vocabulary(split.words, split.shapes)
        spelt = places(self._words, vocabulary.words)[self._spelt]
        present = np.logical_and.reduceat(spelt != NONE, self._firsts)
        words, phrases = (np.flatnonzero(present & fits) for fits in (~self._phrase, self._phrase))
        variant_of = np.append(np.full(len(vocabulary), NONE), phrases)
        variant_of[spelt[self._firsts[words]]] = words

        offsets = np.append(0, np.cumsum(self._lengths[phrases])).astype(np.int32)
        rows = pa.ListArray.from_arrays(offsets, spelt[np.repeat(present & self._phrase, self._lengths)])
        units = Recogniser(vocabulary, Phrases(rows, self._priorities[phrases])).units(split.stream, split.headings)
        uncertain = uncertain_case(split.stream.ids, split.shapes, split.headings)[0]
        parts = Parts.of(split)
        unit_of = _unit_of(split.stream, units)[parts.token_of]
        return Reading(text, parts, uncertain[parts.token_of], unit_of, units, variant_of[units.ids])

    def parts(self, variant: int) -> list[str]:
        """The variant's words as the index writes them, cut at their hyphens."""
        words = self._word_texts[self._spelt[self._firsts[variant] :][: self._lengths[variant]]]
        return [part for word in words for part in (_CUT(word) if any(map(str.isalpha, word)) else [word])]

    @cached_property
    def word_counts(self) -> dict[str, int]:
        return dict(zip(self._word_texts, self._word_counts.tolist(), strict=False))

    @cached_property
    def variant_of(self) -> dict[str, int]:
        return dict(zip(self.texts, range(len(self.texts)), strict=True))

    def _vocabulary(self, words: pa.Array, word_shapes: Ints) -> Vocabulary:
        """The text's words under their own ids, then any usual case of theirs that the text lacks."""
        lower = pc.utf8_lower(words)
        known = _first_places(words, self._words)
        # `Quinces` may be new to the index, and yet be its `quinces`.
        alike = np.where(pc.not_equal(words, lower), _first_places(lower, self._lower), NONE)
        source = np.where(known == NONE, alike, known)
        usual = pc.if_else(source == NONE, words, self._usual.take(source.clip(0)))
        every = pa.concat_arrays([words, usual.filter(places(usual, words) == NONE).unique()])
        numbers = np.append(places(usual, every), np.arange(len(words), len(every), dtype=np.int32))
        counts = np.append(self._word_counts[known], np.zeros(len(every) - len(words), int))
        every_shape = np.append(word_shapes, shapes(every[len(words) :], self.language))
        return Vocabulary(self.language, every, counts, every_shape, numbers)


def places(texts: pa.Array, among: pa.Array) -> Ints:
    return pc.index_in(texts, among).fill_null(NONE).to_numpy()


def _first_places(few: pa.Array, many: pa.Array) -> Ints:
    """`places`, without the cost of hashing `many` into a table."""
    wanted = np.append(np.flatnonzero(pc.is_in(many, few)), NONE)
    return wanted[places(few, many.take(wanted[:-1]))]


def _unit_of(tokens: Stream, units: Stream) -> Ints:
    """A break has no place in the text, and takes the unit before it. So the result never falls."""
    real = np.flatnonzero(units.ends > 0)
    opens = np.zeros(tokens.ends.max() + 1, bool)
    opens[units.starts[real]] = True
    return np.append(0, real)[np.cumsum(opens[tokens.starts] & (tokens.ends > 0))]
