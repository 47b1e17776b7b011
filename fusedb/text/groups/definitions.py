"""Variants that the corpus defines: `Internet Explorer (IE)`, and `rubella, also known as German measles`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from fusedb.arrays import Ints, Mask
from fusedb.text import spelling
from fusedb.text.acronyms import abbreviates, look_like_acronyms
from fusedb.text.patterns import PatternFinder
from fusedb.text.tokens import BREAK, BULLET, among
from fusedb.text.units import Units

#: The share of an acronym's definitions that must agree. Below it, the acronym is ambiguous and stays alone.
AGREEMENT = 0.75


@dataclass(frozen=True)
class Marks:
    """What each unit can be in a definition."""

    units: Units
    short: Mask
    opening: Mask
    closing: Mask
    quote: Mask
    article: Mask

    @classmethod
    def of(cls, units: Units) -> "Marks":
        texts, language = units.texts, units.language
        units.pattern_codes  # noqa: B018 (worked out here once, and not by every shard)
        short = units.content & look_like_acronyms(texts)
        opening, closing, quote = (among(texts, tuple(marks)) for marks in ("(", "),;.", '"“”«»'))
        return cls(units, short, opening, closing, quote, units.among(language.articles))


def find(stream: Ints, passages: Ints, marks: Marks) -> tuple[Ints, Ints]:
    """One shard's (acronym, unit beside it across a bracket) and (term, alias), as arrays of two lines."""
    stream, content = stream[~marks.quote[stream]], marks.units.content
    at = np.flatnonzero(marks.opening[stream])
    at = at[content[stream[at + 1]] & marks.closing[stream[at + 2]]]
    # A glossary puts the term on a line of its own, and its acronym at the start of the next.
    outside, inside = stream[at - 1 - (stream[at - 1] == BREAK)], stream[at + 1]
    both = np.concatenate([np.stack([inside, outside]), np.stack([outside, inside])], 1)
    acronyms = both[:, marks.short[both[0]] & content[both[1]]]

    finder, aliases = PatternFinder(stream, marks.units), [both[:, :0]]
    for pattern in marks.units.language.alias_patterns:
        left, right = finder.find(pattern)
        # Only a sentence's subject is safely the whole of what is named: not so in `the Persian of Kabul, also called`.
        subject = stream[left - 1 - marks.article[stream[left - 1]]] <= BULLET
        whole = subject & marks.closing[stream[right + 1]]
        aliases.append(np.stack([stream[left[whole]], stream[right[whole]]]))
    return acronyms, np.concatenate(aliases, 1)


def settle(found: Iterable[tuple[Ints, Ints]], marks: Marks, heads: Ints) -> tuple[Ints, Ints]:
    """The (acronym, long form) and (alias, term) on which the corpus agrees, as arrays of two lines of `heads`."""
    units = marks.units
    bracketed, stated = (np.concatenate(parts, 1) for parts in zip(*found, strict=True))
    pairs = np.concatenate([bracketed, stated, stated[::-1]], 1)
    pairs, counts = np.unique(
        pairs[:, marks.short[pairs[0]] & marks.short[heads[pairs[0]]]], axis=1, return_counts=True
    )
    shorts, longs = (units.texts.take(line).to_pylist() for line in pairs)
    spelt = np.array([abbreviates(*pair, units.language.stop_words) for pair in zip(shorts, longs, strict=True)], bool)
    acronyms = _agreed(heads[np.repeat(pairs[:, spelt], counts[spelt], 1)])

    first, second = (units.texts.take(line).to_pylist() for line in stated)
    distinct = np.array([not _shortens(*pair) for pair in zip(first, second, strict=True)], bool)
    stated = heads[stated[:, distinct & ~marks.short[stated].any(0)]]
    return acronyms, _agreed(stated[::-1])


def _shortens(a: str, b: str) -> bool:
    """`Lincoln` names more than `Abraham Lincoln`, whatever one sentence says."""
    first, second = (set(spelling.key(text).split()) for text in (a, b))
    return first <= second or second <= first


def _agreed(pairs: Ints) -> Ints:
    meanings: dict[int, Counter[int]] = defaultdict(Counter)
    for variant, base in pairs.T.tolist():
        meanings[variant][base] += 1
    agreed = [
        (variant, base)
        for variant, bases in sorted(meanings.items())
        for base, count in bases.most_common(1)
        if count >= AGREEMENT * bases.total() and base != variant
    ]
    return np.array(agreed, int).reshape(-1, 2).T
