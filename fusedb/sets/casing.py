"""Whether a text in some case is a member of a set: `Apples` and `APPLES` are `apples`, and `Apple` may not be."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fusedb.arrays import Ints, distinct
from fusedb.sets.meanings import RARE, SHORT
from fusedb.sets.members import Member, mostly_words
from fusedb.sets.reading import NONE, Reader, Reading
from fusedb.sets.spotting import Spelling
from fusedb.store.statistics import Statistics
from fusedb.text.tokens import BREAK

#: The units on each side of a word that say which of its casings is meant.
WINDOW = 8
#: A sentence with fewer other terms than this, such as an item of a list, is judged with its neighbours.
FEWEST_CLUES = 2
#: What the log of a casing's count weighs against its summed cosines with the terms around it.
PRIOR = 0.3


class Casings:
    def __init__(
        self,
        reader: Reader,
        statistics: Statistics,
        texts: Collection[str],
        sets: Mapping[str, Sequence[Member]],
        refused: Mapping[str, Collection[str]],
    ) -> None:
        self._reader, self._statistics, self._refused = reader, statistics, refused
        self._refused_lower = {name: {text.lower() for text in texts} for name, texts in refused.items()}
        self._of_words = {
            name for name, members in sets.items() if mostly_words(each.spellings for each in members if each.count)
        }
        self._known: dict[str, dict[str, int]] = defaultdict(dict)
        lower, wanted = (pc.utf8_lower(pa.array(each, pa.string())) for each in (reader.texts, list(texts)))
        for variant in np.flatnonzero(pc.is_in(lower, wanted)).tolist():
            self._known[reader.texts[variant].lower()][reader.texts[variant]] = variant

    def options(self, written: str, uncertain: bool) -> list[int]:
        """The index's variants that a text may be. An `uncertain` capital may be owed to its place alone."""
        known = self._known.get(written.lower(), {})
        if not uncertain or (written in known and " " in written):
            return [known[written]] if written in known else []
        return [variant for text, variant in known.items() if _lacks_only_capitals(text, written)]

    def likeliest(self, options: Ints, reading: Reading, parts: Ints, starts: Ints, ends: Ints) -> Ints:
        """For each part, the column of the option that best fits the terms around it.

        A row of `options` is filled up with NONE. A part's document runs from its character in `starts` to its end.
        """
        units = reading.units
        near = (reading.unit_of[parts, None] + np.arange(-WINDOW, WINDOW + 1)).clip(0, len(units.ids) - 1)
        variants, offsets, sentences = reading.variants[near], units.starts[near], (units.ids[near] == BREAK).cumsum(1)
        clues = (variants != NONE) & (variants[:, :, None] != options[:, None]).all(2)
        clues &= (starts[:, None] <= offsets) & (offsets < ends[:, None])
        own = clues & (sentences == sentences[:, [WINDOW]])
        clues = np.where(own.sum(1, keepdims=True) >= FEWEST_CLUES, own, clues)

        every = np.hstack([options, np.where(clues, variants, NONE)]).clip(0)
        used, slots = distinct(every, len(self._reader.terms))
        vectors, width = self._statistics.vectors("linear", self._reader.terms[used]), options.shape[1]
        around = sum(vectors[slot] * clue[:, None] for slot, clue in zip(slots.T[width:], clues.T, strict=True))
        fits = np.einsum("pod,pd->po", vectors[slots[:, :width]], around)
        return np.where(options == NONE, -np.inf, fits + PRIOR * np.log1p(self._reader.counts[options])).argmax(1)

    def fits(self, spelling: Spelling, written: str, uncertain: bool, variant: int) -> bool:
        """Whether `written`, which is the index's `variant` or NONE, is the spelling's member."""
        member, lower = spelling.member, written.lower()
        if variant != NONE and self._reader.texts[variant] in member.spellings:
            return True
        if written in self._refused[spelling.set]:
            return False
        if spelling.text not in member.spellings and lower in self._refused_lower[spelling.set]:
            return False
        everyday = self._reader.language.stop_words.issuperset(lower.split())
        if variant != NONE and not self._is_slip(variant, spelling):
            # The index has only `rust`, and the set its own `Rust`.
            return written in member.spellings and written not in self._known[lower]
        if written == spelling.text:
            return not (everyday and uncertain and written == written.capitalize())
        if everyday or (len(written) <= SHORT and written.isalpha()):
            return False
        # A capital in the middle of a sentence makes a name, which has no place in a set of common words.
        named = spelling.text.islower() and not (uncertain or written.isupper() or " " in written)
        return not (named and spelling.set in self._of_words)

    def _is_slip(self, variant: int, spelling: Spelling) -> bool:
        """Whether the variant is a rare `aws` or `JAVA` beside a member that the index knows far better."""
        text, count = self._reader.texts[variant], self._reader.counts[variant]
        recased = text != spelling.text and spelling.text in spelling.member.spellings
        return recased and (text.islower() or text.isupper()) and count < min(RARE, spelling.member.count / 2)


def _lacks_only_capitals(text: str, written: str) -> bool:
    return all(own in (letter, letter.lower()) for own, letter in zip(text, written, strict=False))
