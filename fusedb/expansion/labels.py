"""A facet's label: what the corpus calls its members."""

import numpy as np

from fusedb.arrays import Floats, Ints, largest, unit
from fusedb.expansion.query import Ranking
from fusedb.store.statistics import CLASS, Statistics

#: The top terms that have a say.
VOTERS = 20
#: How much a class gains by holding little but these terms. At 0 the label is `things`; at 1 it is too narrow.
FOCUS = 0.15
#: The share of the voters that must be said to belong to a class, and that must stand in a name such as `__ River`.
CLASS_SHARE, NAME_SHARE = 0.15, 0.45
#: What a part of a name counts for beside a class.
NAME_WEIGHT = 0.15
#: The view in which a class's name is near its members, and what a name that is not near at all still counts for.
VIEW, FAR = "neighbour", 0.1
LABELS = 3


def classes(statistics: Statistics, ranking: Ranking) -> Ints:
    """The classes and parts of names that most of the top terms fill, best first."""
    terms = ranking.terms[:VOTERS]
    voter, said = statistics.kinds.join(terms)
    if not len(said):
        return said.columns
    says = (ranking.scores[:VOTERS] + 0.01) / (np.arange(len(terms)) + VOTERS / 2)
    says = says[voter] / says.sum()
    contexts, slots = np.unique(said.columns, return_inverse=True)
    is_class, shares = statistics.types(contexts) == CLASS, np.bincount(slots, says)
    # A term's own main class counts most, so that one odd sentence about each cannot outvote it.
    typical = said.values / np.bincount(voter, said.values)[voter]
    focus: Floats = (np.bincount(slots, said.values) / statistics.uses(contexts)) ** FOCUS
    votes: Floats = focus * np.sqrt(shares) * np.bincount(slots, says * np.log1p(said.values) * typical**0.3)
    agreed = (shares >= np.where(is_class, CLASS_SHARE, NAME_SHARE)) & (np.bincount(slots) > 1)
    contexts, votes, is_class = contexts[agreed], votes[agreed], is_class[agreed]
    return contexts[largest(votes * np.where(is_class, _aptness(statistics, contexts, terms), NAME_WEIGHT), LABELS)]


def _aptness(statistics: Statistics, contexts: Ints, terms: Ints) -> Floats:
    """`members` and `examples` are said of anything. An apt name goes with the same words as the terms do."""
    slots, names = statistics.class_names.join(contexts)
    aptness = np.full(len(contexts), FAR)
    aptness[slots] += (statistics.vectors(VIEW, names.columns) @ unit(statistics.vectors(VIEW, terms).sum(0))).clip(0)
    return aptness
