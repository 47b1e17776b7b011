"""Queries with known answers, drawn from the tuning sets for each index."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from fusedb.arrays import unit
from fusedb.evaluation.matching import Members, fold
from fusedb.evaluation.metrics import average_precisions
from fusedb.expansion.query import Query
from fusedb.methods.facets.space import Space

NO_MEMBER = -1
#: Classes whose centroids have a lower cosine are unrelated.
UNRELATED = 0.1
#: The terms that a user decides between two expansions.
PAGE = 20


class Corpus:
    """An index and a gold set for it."""

    def __init__(self, index, gold):
        self.index, self.gold, self.space = index, gold, Space(index.statistics)
        self.names = [row[0] for row in index.sql("SELECT text FROM terms ORDER BY term_id").rows]
        self.classes = {name: Members(members) for name, members in gold.classes.items()}
        self.folded = cache(lambda term: fold(self.names[term]))
        self.member = cache(self._member)

    def _member(self, name, term):
        number = self.classes[name].find(self.folded(term))
        return NO_MEMBER if number is None else number

    def known(self, name):
        """The members of a class that the index holds, with at least five mentions."""
        seeds = self.index.glossary.find([member.split("|")[0] for member in self.gold.classes[name]])
        return [seed for seed in seeds if seed.ids and self.index.statistics.terms.count[seed.ids[0]] >= 5]

    def case(self, texts, classes=None):
        """None where a seed is unknown. Without `classes`, the answer is every class that holds all the seeds."""
        seeds = self.index.glossary.find(texts)
        if not all(seed.ids for seed in seeds):
            return None
        if classes is None:
            classes = [name for name, its in self.classes.items() if None not in (its.find(fold(t)) for t in texts)]
        distinct = sorted({seed.ids: seed for seed in seeds}.values(), key=lambda seed: seed.ids)
        return Case(self, Query(tuple(distinct), (), 50), tuple(classes))


@dataclass(frozen=True)
class Case:
    corpus: Corpus
    query: Query
    classes: tuple

    def members(self, name, terms):
        return np.array([self.corpus.member(name, term) for term in terms.tolist()], int)

    def precisions(self, lists):
        """AP@10 of each list against each class. A second casing is passed over, as it is when a list is shown."""
        seeds, table = [fold(seed.text) for seed in self.query.seeds], []
        for terms in lists:
            shown = [text for text in dict.fromkeys(map(self.corpus.folded, terms[:20].tolist())) if text not in seeds]
            table.append([average_precisions(shown[:10], self.corpus.classes[c], seeds)[10] for c in self.classes])
        return np.array(table).reshape(len(lists), -1)


def queries(corpus, every=1):
    """The tuning queries, two of any members of each class, and unrelated ones. An unknown seed is drawn again."""
    chance = random.Random(1)
    known = {name: seeds for name in corpus.classes if len(seeds := corpus.known(name)) >= 6}

    def draw(name, count):
        return corpus.case([seed.text for seed in chance.sample(known[name], count)])

    cases = []
    for query in corpus.gold.queries:
        case = corpus.case(query.seeds, query.facets)
        if case is None and query.facets and query.facets[0] in known:
            case = draw(query.facets[0], len(query.seeds))
        cases.append(case)
    cases += [draw(name, chance.choice((2, 3, 3, 4))) for name in known for _ in range(2)]

    middles = {n: unit(corpus.space.vectors(np.array([s.ids[0] for s in seeds])).sum(0)) for n, seeds in known.items()}
    for _ in range(4 * len(known) * (len(known) > 2)):
        names = chance.sample(list(known), chance.choice((2, 2, 2, 3)))
        if all(middles[one] @ middles[other] < UNRELATED for one in names for other in names if one < other):
            cases.append(corpus.case([chance.choice(known[name][:15]).text for name in names], ()))
    return list(filter(None, cases))[::every]


class Review:
    """A simulated user, who accepts the members of one class and rejects all else."""

    def __init__(self, corpus, name, accepted):
        self.corpus, self.name, self.accepted, self.rejected = corpus, name, list(accepted), []

    def belongs(self, text):
        return self.corpus.classes[self.name].find(fold(text)) is not None

    def decide(self, texts):
        for text in texts:
            (self.accepted if self.belongs(text) else self.rejected).append(text)

    @property
    def case(self):
        seeds = self.corpus.case(self.accepted, [self.name]).query.seeds
        negatives = tuple(seed for seed in self.corpus.index.glossary.find(self.rejected) if seed.ids)
        return Case(self.corpus, Query(seeds, negatives, PAGE), (self.name,))


def reviews(corpus, every=1):
    """For each class: two users who began with a query, and one with a list of their own, which has odd terms too."""
    chance, found = random.Random(2), []
    known = {name: [seed.text for seed in corpus.known(name)] for name in corpus.classes}
    for name, members in list(known.items())[::every]:
        if len(members) < 8:
            continue
        for size in (PAGE, PAGE // 2):
            review = Review(corpus, name, chance.sample(members, chance.choice((2, 3, 3))))
            lists = [[each.term for each in f.terms] for f in corpus.index.expand(review.accepted, top=size).facets]
            review.decide(max(lists, key=lambda texts: sum(map(review.belongs, texts)), default=[]))
            found.append(review)
        own = chance.sample(members, chance.randint(5, 2 * len(members) // 3))
        odd = chance.sample([text for texts in known.values() for text in texts], chance.randint(0, len(own) // 5))
        found.append(Review(corpus, name, own + odd))
    return found
