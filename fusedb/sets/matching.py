"""Documents ranked by the set terms that they share, each term weighted by its rarity among the documents."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from fusedb.arrays import Floats, largest
from fusedb.corpus import Document
from fusedb.sets.found import Match, Matches
from fusedb.sets.pairs import nearest_earlier, similarity
from fusedb.sets.tagging import Tagger


@dataclass(frozen=True, slots=True)
class Profile:
    """A document as the numbers of its terms. `identity` is the same for one file that is reached in two ways."""

    name: str
    title: str
    terms: tuple[int, ...]
    identity: int


class Profiles:
    """The documents of a corpus that hold a term, and those to match them `to`."""

    def __init__(self, tagger: Tagger, corpus: Iterable[Document], to: Iterable[Document] = ()) -> None:
        self._tagger = tagger
        self._numbers: dict[str, int] = {}
        self.queries = self._read(to)
        every = self._read(corpus)
        self.size = len(every)
        self.tagged = [profile for profile in every if profile.terms]
        self._terms = list(self._numbers)
        self.rows = self.matrix([profile.terms for profile in self.tagged])
        self.weights = rarity(np.bincount(self.rows.indices, minlength=len(self._terms)), self.size)

    def matrix(self, rows: list[tuple[int, ...]]) -> sparse.csr_array:
        columns, ends = np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.int8), columns, ends), (len(rows), len(self._terms)))

    def match(self, one: Profile, other: Profile, score: float) -> Match:
        held = set(other.terms)
        terms = sorted(one.terms, key=lambda term: (-self.weights[term], self._terms[term]))
        shared, missing = (tuple(self._terms[t] for t in terms if (t in held) == wanted) for wanted in (True, False))
        return Match(one.name, one.title, other.name, other.title, round(float(score), 3), shared, missing)

    def result(self, matches: list[Match], reason: str) -> Matches:
        if not self.tagged:
            reason = "No document of the corpus holds a term of the sets."
        matched = {match.document for match in matches}
        unmatched = tuple(query.name for query in self.queries if query.name not in matched)
        return Matches(tuple(matches), self.size, len(self.tagged), None if matches else reason, unmatched)

    def _read(self, documents: Iterable[Document]) -> list[Profile]:
        profiles = []
        for tagged in self._tagger.tag(documents):
            # Two sets may have two names for one mention, which still counts once.
            terms = {mention.start: mention.term for mention in reversed(tagged.matches)}.values()
            numbers = {self._numbers.setdefault(term, len(self._numbers)) for term in terms}
            identity = hash((tagged.document.rpartition("/")[2], tagged.text))
            profiles.append(Profile(tagged.document, tagged.title, tuple(sorted(numbers)), identity))
        return profiles


def rarity(counts: np.ndarray, documents: int) -> Floats:
    """Inverse document frequency, which stays above 0 for a term that every document has."""
    return np.log1p(documents / np.maximum(counts, 1))


def rank(tagger: Tagger, corpus: Iterable[Document], to: Iterable[Document], top: int, least: float) -> Matches:
    """The score is the share of a query's weight that a document has, so that further skills cost a CV nothing."""
    profiles = Profiles(tagger, corpus, to)
    columns, weights = profiles.rows.tocsc(), profiles.weights
    totals, identities = profiles.rows @ weights, np.array([profile.identity for profile in profiles.tagged])
    queries = [query for query in profiles.queries if query.terms]
    if not queries:
        return profiles.result([], "The text to match to holds no term of the sets.")
    matches = []
    for query in queries:
        terms = list(query.terms)
        scores = (columns[:, terms] @ weights[terms] / weights[terms].sum()).round(9)
        at = np.flatnonzero((scores > 0) & (scores.round(3) >= least) & (identities != query.identity))
        # Of two that cover as much, the one with less besides is the closer.
        for place in at[np.lexsort((totals[at], -scores[at]))[:top]]:
            matches.append(profiles.match(query, profiles.tagged[place], scores[place]))
    return profiles.result(matches, f"No document shares a term with the text to match to{_with_score(least)}.")


def duplicates(tagger: Tagger, corpus: Iterable[Document], top: int, least: float) -> Matches:
    """Each document is paired with the likest earlier one, so that ten reports of one defect make nine pairs."""
    profiles = Profiles(tagger, corpus)
    tagged, weights, matches = profiles.tagged, profiles.weights, []
    if tagged:
        first_with: dict[tuple[int, ...], int] = {}
        partners = np.array([first_with.setdefault(profile.terms, place) for place, profile in enumerate(tagged)])
        # As if the two differed in one term that no other document has.
        totals, doubt = profiles.rows @ weights, math.log1p(profiles.size)
        scores = similarity(totals, totals, totals, doubt).round(9)
        firsts = np.array(list(first_with.values()))
        nearest, scores[firsts] = nearest_earlier(profiles.rows[firsts], weights, doubt)
        partners[firsts] = firsts[nearest]
        at = np.flatnonzero((scores > 0) & (scores.round(3) >= least))
        matches = [profiles.match(tagged[n], tagged[partners[n]], scores[n]) for n in at[largest(scores[at], top)]]
    return profiles.result(matches, f"No two documents share a term{_with_score(least)}.")


def _with_score(least: float) -> str:
    return f" and score {least:g} or more" if least else ""
