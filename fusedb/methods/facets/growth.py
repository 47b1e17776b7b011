"""Growing a set from a user's decisions: accepted terms are the core, and rejected ones are a second core to avoid."""

import math
from collections.abc import Sequence

import numpy as np

from fusedb.arrays import Floats, Ints, largest, sigmoid, unit
from fusedb.expansion.query import Query, Ranking
from fusedb.methods.facets import features
from fusedb.methods.facets.core import Core
from fusedb.methods.facets.decisions import Side, teach
from fusedb.methods.facets.features import Candidates
from fusedb.methods.facets.networks import Question, Steps
from fusedb.methods.facets.search import TIE_WEIGHTS, behind
from fusedb.methods.facets.space import Space
from fusedb.store.glossary import Seed

#: The candidates that are judged: from the core's ties, and then from all other terms by their vectors. Late in a
#: review, many of the members that are left share no list with an accepted term.
TIED, SCANNED = 450, 450
#: The most accepted terms, and rejected ones, that are learnt from. It bounds the time.
MOST_MEMBERS, MOST_REJECTED = 300, 200
#: A larger set is thinned evenly before each pair of its terms is compared.
MOST_COMPARED = 1000


def extend(space: Space, query: Query) -> Steps[list[Ranking]]:
    statistics = space.statistics
    terms = _casings(space, query.seeds, _middle(space, query.seeds))
    terms = terms[:: math.ceil(len(terms) / MOST_COMPARED)]
    vectors = space.vectors(terms)
    # A term counts by how much it is like its nearest fellows, so that a few odd ones lead nowhere.
    fellows = np.sort(vectors @ vectors.T, 1)[:, -6:-1].sum(1).clip(0) ** 2 + 0.01
    at = largest(fellows, MOST_MEMBERS)
    core = Core.of(statistics, terms[None, at], (fellows[None, at] / fellows[at].sum()).astype(np.float32))
    if not len(core.ties.pool) and not len(statistics.contexts_of(terms)):
        return []
    accepted = Side(terms[at], vectors[at], core.partners)
    middle = unit(core.weights[0] @ accepted.vectors)

    found = _shortlist(space, query, core, middle)
    if not found.terms.size:
        return []
    taught = teach(space, accepted, _rejected(space, query.negatives, middle), found.terms[0], found.vectors[0])
    described = {
        **features.of_term(statistics, found.terms),
        **features.from_core(space, core, accepted.vectors[None], found),
        **{name: values[None] for name, values in taught.items()},
    }
    (odds,) = behind((yield Question("grow", described, found.terms, core.terms)), TIED + SCANNED)
    order = largest(odds, query.size)
    best = largest(core.agreement, len(core.keys))
    return [Ranking(found.terms[0, order], sigmoid(odds[order]), core.keys[best], core.agreement[best], 1.0)]


def _shortlist(space: Space, query: Query, core: Core, middle: Floats) -> Candidates:
    decided = [term for seed in query.seeds + query.negatives for term in seed.ids]
    pool = np.setdiff1d(core.ties.pool, decided)
    rough = features.spread_over(pool, core.ties, TIE_WEIGHTS)
    tied = Candidates.nearest(space, pool, rough, middle[None], TIED).terms[0]
    nearness = space.scan(middle)
    nearness[decided] = nearness[tied] = 0
    scanned = largest(nearness, max(TIED + SCANNED, query.size) - len(tied))
    terms = np.append(tied, scanned[nearness[scanned] > 0])[None]
    return Candidates(terms, space.vectors(terms))


def _rejected(space: Space, seeds: Sequence[Seed], middle: Floats) -> Side:
    """The near misses teach most."""
    terms = _casings(space, seeds, middle)
    terms = terms[largest(space.vectors(terms) @ middle, MOST_REJECTED)]
    return Side(terms, space.vectors(terms), space.statistics.listed_with(terms))


def _middle(space: Space, seeds: Sequence[Seed]) -> Floats:
    """Casings of one word share its vote, so the terms that have only one casing decide."""
    terms = np.array([term for seed in seeds for term in seed.ids])
    shares = np.sqrt(space.statistics.traits.casing[terms]) / [len(seed.ids) for seed in seeds for _ in seed.ids]
    return unit(shares @ space.vectors(terms))


def _casings(space: Space, seeds: Sequence[Seed], middle: Floats) -> Ints:
    """For each seed, the casing that fits the set."""
    terms = np.array([term for seed in seeds for term in seed.ids], int)
    merits = space.vectors(terms) @ middle + 0.1 * space.statistics.traits.casing[terms]
    fit = dict(zip(terms.tolist(), merits.tolist(), strict=True))
    return np.unique(np.array([max(seed.ids, key=fit.__getitem__) for seed in seeds], int))
