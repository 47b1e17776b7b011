"""Which terms of an index a set's texts mean: `apple` among firms is `Apple`, and `Baker` among trades is `baker`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fusedb.arrays import Floats
from fusedb.results import Term
from fusedb.store.glossary import Seed
from fusedb.text.spelling import key

#: A casing is judged against this many of the set's first terms; more would only cost time.
WITNESSES = 500
#: Its fit is its mean cosine with this many of the nearest, so that a set may hold several kinds.
NEAREST = 5
#: How much better another casing must fit to overrule the one that was typed.
AS_TYPED = 0.12
#: Below this fit, a typed `Rust` is a term that the index lacks, and not its `rust`.
LEAST_FIT = 0.2
#: Two casings this close are one meaning written in two ways, and a set takes both.
SAME_MEANING = 0.6
#: A name's rarer lower case (`docker`, but not `turkey`) is taken from this cosine with the name and this fit.
CARELESS_COSINE, CARELESS_FIT = 0.2, 0.1
#: So is one with this share of the name's fit, from SECOND_COSINE.
EQUAL_FIT = 0.8
#: A second casing that is commoner, or was typed, is taken from this cosine with the first and this share of its fit.
SECOND_COSINE, SECOND_FIT = 0.1, 0.55
#: A variant with fewer mentions is too little evidence that its case is meant.
RARE = 15
#: A word is no name if its capital is rare, and this many times rarer than its lower case.
NO_NAME = 5
#: If this share of a set's capitals are on words that are no names, any of its capitals may be a matter of style.
STYLED = 0.05
#: So they may if this share are on words that are commoner in lower case.
MOSTLY_LOWER = 0.8
#: Up to this many letters, another case makes another word: `R` and `r`, `Go` and `go`.
SHORT = 2
#: The terms whose fit is found at once. More hold more memory.
BLOCK = 2_000


@dataclass
class Entry:
    """A text of a set, the `terms` that it may stand for, and how well each `fits` the set's other texts."""

    text: str
    terms: dict[int, Term]
    fits: dict[int, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.exact = self.written(self.text)
        #: The common word that the text is without its capitals.
        self.word = None if self.text.islower() or len(self.text) <= SHORT else self.written(self.text.lower())
        self.word = None if self.word == self.exact else self.word

    def written(self, text: str) -> int | None:
        return next((number for number, term in self.terms.items() if text in term.spellings), None)

    def count(self, number: int | None) -> int:
        return 0 if number is None else self.terms[number].count

    @property
    def commoner_word(self) -> int | None:
        return self.word if self.count(self.word) > self.count(self.exact) else None

    @property
    def fits_as_word(self) -> bool:
        return self.word is not None and self.fits[self.word] > (
            CARELESS_FIT if self.exact is None else self.fits[self.exact]
        )

    @property
    def is_no_name(self) -> bool:
        capitals = self.count(self.exact)
        rare = capitals < RARE and NO_NAME * max(capitals, 1) <= self.count(self.word)
        return self.word is not None and rare and self.fits[self.word] >= CARELESS_FIT


def meanings(
    seeds: Sequence[Seed], terms: Mapping[int, Term], vectors: Mapping[int, Floats], rejected: Collection[str]
) -> list[list[Term]]:
    """For each text, the term that fits best and then its other casings that mean the same."""
    casings = Counter(key(seed.text) for seed in seeds)
    entries = [_entry(seed, terms, rejected, casings[key(seed.text)] > 1) for seed in seeds]
    _fit(entries, [list(entry.terms) for entry in entries], vectors)

    # People give every item of a list a capital, and `Baker, Cook, Judge` would vouch for each other as surnames.
    capitals = [entry for entry in entries if entry.terms and not entry.text.islower()]
    of_words = sum(entry.fits_as_word for entry in capitals) >= max(2, len(capitals) / 2)
    styled = sum(entry.is_no_name for entry in capitals) > STYLED * len(capitals)
    styled |= sum(entry.commoner_word is not None for entry in capitals) >= max(3, MOSTLY_LOWER * len(capitals))
    if of_words:
        _fit(entries, [list(entry.terms) if entry.word is None else [entry.word] for entry in entries], vectors)
    words = [entry.commoner_word if of_words else None for entry in entries]
    return [
        _taken(entry, entry.exact if word is None else word, styled, vectors)
        for entry, word in zip(entries, words, strict=True)
    ]


def _entry(seed: Seed, terms: Mapping[int, Term], rejected: Collection[str], repeated: bool) -> Entry:
    """A set that spells out two casings means each as it is written."""
    exact = [number for number in seed.ids if seed.text in terms[number].spellings]
    allowed = [number for number in seed.ids if number in exact or terms[number].term not in rejected]
    return Entry(seed.text, {number: terms[number] for number in (exact if exact and repeated else allowed)})


def _fit(entries: list[Entry], readings: list[list[int]], vectors: Mapping[int, Floats]) -> None:
    """Find how near each term lies to the other entries, each of those in the nearest of its `readings`."""
    witnesses = [place for place, numbers in enumerate(readings) if numbers][:WITNESSES]
    if len(witnesses) < 2:
        for entry in entries:
            entry.fits = dict.fromkeys(entry.terms, LEAST_FIT)
        return
    evidence = np.array([vectors[number] for place in witnesses for number in readings[place]])
    firsts = np.cumsum([0, *(len(readings[place]) for place in witnesses[:-1])])
    pairs = [(place, number) for place, entry in enumerate(entries) for number in entry.terms]
    for start in range(0, len(pairs), BLOCK):
        places, numbers = zip(*pairs[start : start + BLOCK], strict=True)
        cosines = np.maximum.reduceat(np.array([vectors[number] for number in numbers]) @ evidence.T, firsts, axis=1)
        cosines[np.equal.outer(places, witnesses)] = -np.inf
        means = np.sort(cosines)[:, -min(NEAREST, len(witnesses) - 1) :].mean(1)
        for place, number, mean in zip(places, numbers, means.tolist(), strict=True):
            entries[place].fits[number] = mean


def _taken(entry: Entry, presumed: int | None, styled: bool, vectors: Mapping[int, Floats]) -> list[Term]:
    """Only the case is in doubt where the index has the text's letters: `año` is not overruled by `ano`."""
    terms, fits, lower = entry.terms, entry.fits, entry.text.lower()
    spelt = [number for number, term in terms.items() if lower in map(str.lower, term.spellings)]
    plain = entry.word if styled and entry.is_no_name else None
    scores = {
        number: fits[number] + AS_TYPED * (number == presumed)
        for number in spelt or terms
        if number in (presumed, plain) or fits[number] >= LEAST_FIT or _only_lacks_marks(entry.text, terms[number])
    }
    if not scores:
        return []
    best = max(scores, key=scores.__getitem__)

    def alike(other: int) -> bool:
        cosine, chosen, rival = float(vectors[best] @ vectors[other]), terms[best], terms[other]
        second = cosine >= SECOND_COSINE and fits[other] >= SECOND_FIT * fits[best]
        if cosine >= SAME_MEANING or other == plain:
            return True
        if chosen.term == rival.term.lower():
            return fits[other] > fits[best] or (second and (other == presumed or rival.count > chosen.count))
        if len(rival.term) <= SHORT or rival.term != chosen.term.lower():
            return False
        if other == presumed and fits[other] >= SECOND_FIT * fits[best]:
            return True
        if rival.count > chosen.count:
            return second and styled
        equal = second and fits[other] >= EQUAL_FIT * fits[best]
        return equal or (cosine >= CARELESS_COSINE and fits[other] >= CARELESS_FIT)

    return [terms[best], *(term for other, term in terms.items() if other != best and alike(other))]


def _only_lacks_marks(typed: str, term: Term) -> bool:
    """People leave out capitals and accents, but do not add them."""
    plain = typed == typed.lower() and (typed.isascii() or typed in map(str.lower, term.spellings))
    return plain and key(typed) in map(key, term.spellings)
