"""Every place where a text spells a term of a set, in any case. `tagging` decides which of them count."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fusedb.arrays import Ints
from fusedb.sets.members import Member
from fusedb.sets.parts import Parts
from fusedb.sets.reading import places
from fusedb.text import sentences
from fusedb.text.language import Language
from fusedb.text.matching import Trie, as_rows
from fusedb.text.tokens import BREAK


@dataclass(frozen=True, eq=False)
class Spelling:
    """One way to write a member of the set named `set`."""

    set: str
    member: Member
    text: str


class Spotter:
    """`spellings[row]` lists the spellings that have the same tokens, case aside."""

    def __init__(self, sets: Mapping[str, Sequence[Member]], language: Language) -> None:
        wanted = [
            Spelling(name, member, text)
            for name, members in sets.items()
            for member in members
            for text in dict.fromkeys(form for own in member.spellings for form in _forms(own, language))
        ]
        rows: dict[tuple[str, ...], dict[Spelling, None]] = defaultdict(dict)
        # The dot of `Acme Inc.` belongs to its word inside a sentence, and stands alone at the end of one.
        for ending, some in ((" and", wanted), ("", [each for each in wanted if "." in each.text])):
            for spelling, row in zip(some, _tokens([each.text for each in some], ending, language), strict=True):
                if row:
                    rows[row][spelling] = None
        numbers = {word: number for number, word in enumerate(dict.fromkeys(word for row in rows for word in row), 1)}
        self.spellings = [tuple(spellings) for spellings in rows.values()]
        self._words = pa.array(list(numbers), pa.string())
        self._trie = Trie(as_rows([[numbers[word] for word in row] for row in rows]), len(numbers) + 1)

    def find(self, parts: Parts) -> tuple[Ints, Ints, Ints]:
        """The first part, the last part and the row of each place, from left to right and the longest first."""
        firsts, rows = self._trie.find((places(pc.utf8_lower(parts.words), self._words) + 1)[parts.stream.ids])
        lasts = firsts + self._trie.lengths[rows] - 1
        order = np.lexsort((-lasts, firsts))
        return firsts[order], lasts[order], rows[order]


def _forms(text: str, language: Language) -> Iterator[str]:
    """The index lists only the variants that its corpus had: new text may bring a plural, or other hyphens."""
    first, _, rest = text.partition(" ")
    before, gap, last = text.rpartition(" ")
    forms = [text, *(before + gap + plural for plural in _plurals(last, language))]
    if language.head_first and rest:
        # `pommes de terre`, and `cartes bancaires` with its adjective.
        tails = [form.partition(" ")[2] for form in forms]
        forms += [f"{plural} {tail}" for plural in _plurals(first, language) for tail in tails]
    # The capitals of `Straße` are `STRASSE`, and those of `οδος` do not lead back to it either.
    forms += [form.upper() for form in forms if not form.isascii() and _lower(form.upper()) != _lower(form)]
    for form in forms:
        yield form
        if not form.isalnum() and all(map(str.isalnum, form.replace("-", " ").split(" "))):
            yield from (form.replace("-", " "), form.replace(" ", "-"))


def _plurals(word: str, language: Language) -> list[str]:
    if len(word) <= 2 or not word[-1].isalpha() or not (word.islower() or (language.capital_nouns and word.istitle())):
        return []
    regular = [word.removesuffix(one) + many for many, one in language.plural_endings if word.endswith(one)]
    return regular + [many for many, one in language.irregular_plurals if word.lower() == one]


def _lower(text: str) -> str:
    """Letter by letter, as Arrow does it."""
    return "".join(map(str.lower, text))


def _tokens(texts: list[str], ending: str, language: Language) -> Iterator[tuple[str, ...]]:
    """Each text is cut after another word, so that a `-` or `#` that opens it is not taken for markup."""
    before, after = "of ", f"{ending}\n\n"
    split = Parts.of(sentences.split("".join(f"{before}{text}{after}" for text in texts) or before, language))
    words = pc.utf8_lower(split.words).take(split.stream.ids).to_pylist()
    real = np.flatnonzero(split.stream.ids != BREAK)
    lengths = np.array([len(text) for text in texts], int)
    ends = np.cumsum(lengths + len(before) + len(after)) - len(after)
    firsts, stops = (np.searchsorted(split.stream.starts[real], offsets) for offsets in (ends - lengths, ends))
    for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True):
        yield tuple(words[real[first] : real[stop - 1] + 1]) if first < stop else ()
