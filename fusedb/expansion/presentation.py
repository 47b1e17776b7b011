"""From a method's ids to the facets that a person reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from fusedb.expansion import labels
from fusedb.expansion.query import Answer, Query, Ranking
from fusedb.results import Facet, ScoredTerm, Term
from fusedb.store.glossary import Glossary
from fusedb.store.statistics import Statistics

#: A facet shows this many contexts, chosen for variety from this many of its best.
SHOWN_CONTEXTS, CONSIDERED = 6, 24
#: Two facets are one where this many of their first ten terms are the same.
MOST_SHARED = 4


@dataclass(frozen=True)
class Presenter:
    statistics: Statistics
    glossary: Glossary

    def facets(self, query: Query, rankings: Sequence[Ranking], top: int) -> list[tuple[Facet, Ranking]]:
        """No facet repeats another, and no list holds a seed or two spellings of one term."""
        if not rankings:
            return []
        given = [term for seed in query.seeds + query.negatives for term in seed.ids]
        terms = self.glossary.terms(np.concatenate([given, *(ranking.terms for ranking in rankings)]).astype(int))
        classes = [labels.classes(self.statistics, ranking) for ranking in rankings]
        wanted = [*classes, *(ranking.contexts[:CONSIDERED] for ranking in rankings)]
        contexts = self.statistics.describe(np.concatenate(wanted).astype(int))
        banned = {form for term in given for form in self._spellings(terms[term])}
        shown: list[tuple[Facet, Ranking]] = []
        heads: list[set[str]] = []
        for ranking, numbers in zip(rankings, classes, strict=True):
            listed = self._distinct(ranking, terms, banned, max(top, 10))
            head = {self.glossary.forms(term.term)[0] for term in listed[:10]}
            if not listed or any(len(head & other) > min(MOST_SHARED, len(head) // 2) for other in heads):
                continue
            heads.append(head)
            label = _label(
                [contexts[number][1] for number in numbers.tolist()], listed, {facet.label for facet, _ in shown}
            )
            facet = Facet(label, tuple(listed[:top]), _varied(ranking, contexts), round(ranking.strength, 3))
            shown.append((facet, ranking))
        return shown

    def reason(self, query: Query, answer: Answer) -> str:
        if len(query.seeds) == 1:
            cause = "every meaning was excluded" if query.negatives else "the corpus shows too little of its use"
            return f'No list was found for "{query.seeds[0].text}": {cause}.'
        sentences = ["The seeds share no meaning in this corpus."]
        for seed, rankings in zip(query.seeds, answer.alone, strict=False):
            meanings = [
                facet.label if facet.label.startswith("like ") else f"{facet.label} ({_examples(facet.terms)})"
                for facet, _ in self.facets(Query((seed,), (), query.size), rankings, 3)
            ]
            sentences.append(f'Alone, "{seed.text}" gives {" and ".join(meanings) or "no list"}.')
        return " ".join(sentences)

    def _distinct(self, ranking: Ranking, terms: dict[int, Term], banned: set[str], top: int) -> list[ScoredTerm]:
        seen, listed = set(banned), []
        for number, score in zip(ranking.terms.tolist(), ranking.scores.tolist(), strict=True):
            term = terms[number]
            if self.glossary.forms(term.term)[0] not in seen:
                seen |= self._spellings(term)
                listed.append(ScoredTerm(term.term, round(score, 3), term.variants))
                if len(listed) == top:
                    break
        return listed

    def _spellings(self, term: Term) -> set[str]:
        return {form for text in term.spellings for form in self.glossary.forms(text)}


def _label(names: list[str], listed: list[ScoredTerm], taken: set[str]) -> str:
    name = next((name for name in names if name not in taken), f"like {_examples(listed)}")
    return name.replace("__", "…")


def context_text(type: str, text: str) -> str:
    return f"{text}: __" if type == "class" else text


def repeats(text: str, shown: Iterable[str]) -> bool:
    """Whether a context holds, or is held in, one that is shown already."""
    return any(text in other or other in text for other in shown)


def _examples(terms: Sequence[ScoredTerm]) -> str:
    return ", ".join(term.term for term in terms[:3])


def _varied(ranking: Ranking, contexts: dict[int, tuple[str, str]]) -> tuple[str, ...]:
    """The best contexts, without one that another contains, and with lists taking at most half the places."""
    chosen: list[tuple[str, str]] = []
    for number in ranking.contexts[:CONSIDERED].tolist():
        type, text = contexts[number][0], context_text(*contexts[number])
        crowded = type == "list" and sum(kind == "list" for kind, _ in chosen) >= SHOWN_CONTEXTS // 2
        if not crowded and not repeats(text, (other for _, other in chosen)):
            chosen.append((type, text))
    return tuple(text for _, text in chosen[:SHOWN_CONTEXTS])
