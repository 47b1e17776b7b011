"""What a user's decisions teach about a candidate: each kind of evidence for the accepted, set against the rejected."""

from dataclasses import dataclass

import numpy as np

from fusedb.arrays import Floats, Ints, largest, slots_in, unit
from fusedb.methods.facets.draft import Features
from fusedb.methods.facets.space import Space
from fusedb.store.statistics import Cells, Statistics

#: How quickly a decision's influence falls with the cosine, and the ridge. Higher follows each decision more closely,
#: and a higher ridge forgives an odd one.
SHARPNESS, RIDGE = 2.5, 0.4
#: The classes and parts of names that are followed for each side.
FOLLOWED = 60
#: What counts against a context: a filler that was decided the other way, and one that is not decided yet.
CONTRARY, UNDECIDED = 2.0, 0.3


@dataclass(frozen=True)
class Side:
    """The terms that were decided one way, and those that they are listed with."""

    terms: Ints
    vectors: Floats
    partners: Cells


def teach(space: Space, accepted: Side, rejected: Side, terms: Ints, vectors: Floats) -> Features:
    counts = len(accepted.terms), len(rejected.terms)
    features = {
        "accepted": np.full(len(terms), np.log(min(counts[0], 60))),
        "rejected": np.full(len(terms), np.log1p(min(counts[1], 80))),
        **_regressions(space, accepted, rejected, vectors),
    }
    for name, side, other in (("accepted", accepted, rejected), ("rejected", rejected, accepted)):
        nearest = np.sort(np.pad(vectors @ side.vectors.T, ((0, 0), (3, 0))))[:, -3:]
        found = {
            "nearest": nearest[:, -1],
            "nearest three": nearest.mean(1),
            "mean": vectors @ side.vectors.sum(0) / max(len(side.terms), 1),
            **_lists(space.statistics, side, terms),
            **_kinds(space.statistics, side, other, terms),
        }
        features.update({f"{name}: {feature}": values for feature, values in found.items()})
    return features


def _regressions(space: Space, accepted: Side, rejected: Side, vectors: Floats) -> Features:
    """Kernel ridge regression, on the whole vector and on each view, since each set is told by different ones."""
    decided = np.vstack([accepted.vectors, rejected.vectors])
    sides = np.repeat(np.eye(2, dtype=np.float32), [len(accepted.terms), len(rejected.terms)], axis=0)
    ridge, features = RIDGE * np.eye(len(decided), dtype=np.float32), {}
    for view, part in {"whole": slice(None), **space.parts}.items():
        known = unit(decided[:, part])
        among, toward = (np.exp(SHARPNESS * (each @ known.T - 1)) for each in (known, unit(vectors[:, part])))
        features[f"{view}: for"], features[f"{view}: against"] = (toward @ np.linalg.solve(among + ridge, sides)).T
        features[f"{view}: nearest accepted"] = toward[:, : len(accepted.terms)].max(1)
    return features


def _lists(statistics: Statistics, side: Side, terms: Ints) -> Features:
    partners, size = side.partners, statistics.size
    weights = np.bincount(partners.columns, partners.values, size)[terms]
    return {
        "listed with": np.log1p(np.bincount(partners.columns, minlength=size)[terms]),
        "list weight": np.log1p(weights),
        "share of its lists": np.log((weights + 0.1) / (statistics.traits.listed[terms] + 2)),
    }


def _kinds(statistics: Statistics, side: Side, other: Side, terms: Ints) -> Features:
    """A class, or a part of a name, counts by the share of its fillers that were decided this way. One is chance."""
    contexts, ours = np.unique(statistics.kinds.join(side.terms)[1].columns, return_counts=True)
    contrary = slots_in(contexts, statistics.kinds.join(other.terms)[1].columns)
    theirs = np.bincount(contrary, minlength=len(contexts) + 1)[:-1]
    undecided = statistics.fillers(contexts) - ours - theirs
    purity = (undecided > 0) * (ours - 0.7) / (ours + CONTRARY * theirs + UNDECIDED * undecided.clip(0) + 1)
    at = largest(purity, FOLLOWED)
    context, fillers = statistics.members.join(contexts[at])
    votes, purest = purity[at][context], np.zeros(statistics.size)
    np.maximum.at(purest, fillers.columns, votes)
    total = np.bincount(fillers.columns, votes**2 * np.log1p(fillers.values), statistics.size)
    return {"purest class": purest[terms], "pure classes": np.log1p(5 * total[terms])}
