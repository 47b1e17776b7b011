"""Which facets go on, and which are shown. A facet is judged by its list as well as by the seeds' support."""

from dataclasses import replace

import numpy as np

from fusedb.arrays import Floats, Ints, Mask, sigmoid, unit
from fusedb.methods.facets import features
from fusedb.methods.facets.draft import Draft, Features
from fusedb.methods.facets.profile import Profile
from fusedb.methods.facets.space import Space

#: The facets that get a first round, for one seed and for several, and those that get a second. Each costs time.
MOST_PROPOSED, MOST_SHARED, MOST_RANKED = 12, 8, 6
#: Directions, or lists, with a higher cosine are one facet.
SAME_DIRECTION, SAME_LIST = 0.85, 0.83
#: A facet with a lower chance after the first round is dropped.
LEAST_PROMISE = 0.03
#: The seeds share a meaning from this chance. Higher declines more queries, both unrelated and good.
#: Two terms meet by accident far more often than three.
RELATED_PAIR, RELATED = 0.55, 0.3
#: The strength that a further facet needs, for one seed and for several. Lower finds more meanings, and more junk.
FURTHER, FURTHER_SHARED = 0.5, 0.58
#: A further facet's list must have a lower cosine with each list before it, and fewer of the same top terms.
DISTINCT_LIST, MOST_OVERLAP = 0.68, 3
#: The top terms by which a list is judged.
HEAD = 10
#: The features that also count by how far they fall short of the best facet's.
COMPARED = ("least mass", "least cosine", "top ten", "tightness")


def distinct(profile: Profile, draft: Draft) -> Draft:
    """The best supported proposals, each once."""
    merits = np.log(draft.masses(profile) + 0.02).mean(1) + 2 * np.log(draft.correlations + 0.05)
    alike = draft.directions @ draft.directions.T >= SAME_DIRECTION
    return draft.select(_leaders(merits, alike)[: MOST_PROPOSED if profile.seeds == 1 else MOST_SHARED])


def judge(space: Space, draft: Draft, known: Features) -> Features:
    """Add what each facet's list shows."""
    chances, middle = sigmoid(draft.odds), _middles(space, draft)
    of_terms = features.of_term(space.statistics, draft.terms[:, :HEAD])
    judged = {
        **known,
        "top three": chances[:, :3].mean(1),
        "top ten": chances[:, :HEAD].mean(1),
        "top thirty": chances[:, : 3 * HEAD].mean(1),
        "tightness": np.einsum("fd,fd->f", middle, middle),
        "mixed capitals": of_terms["capital"].std(1),
        **{f"list: {name}": values.mean(1) for name, values in of_terms.items()},
    }
    return {**judged, **{f"{name}, behind": judged[name] - judged[name].max() for name in COMPARED}}


def merge(space: Space, profile: Profile, draft: Draft, odds: Floats) -> tuple[Draft, Floats]:
    """Keep the promising facets, each joined by those that gave much the same list. The odds go with them."""
    lists, chances = unit(_middles(space, draft)), sigmoid(odds) + 1e-6
    alike = lists @ lists.T >= SAME_LIST
    kept = _leaders(odds, alike)[:MOST_RANKED]
    kept = kept[chances[kept] >= min(LEAST_PROMISE, chances.max())]
    directions = unit((alike[kept] * chances) @ draft.directions).astype(np.float32)
    merged = Draft.of(profile, directions, (alike[kept] * draft.correlations).max(1))
    return replace(merged, terms=draft.terms[kept], odds=draft.odds[kept]), odds[kept]


def sum_up(judged: Features, strengths: Floats) -> Features:
    """The features of the best facet stand for the query."""
    return {"strength": strengths.max(), **{name: values[strengths.argmax()] for name, values in judged.items()}}


def choose(space: Space, profile: Profile, draft: Draft, strengths: Floats) -> Ints:
    """The strongest facet, and each further one that is strong enough and unlike those before it, in any capitals."""
    lists, traits, heads = unit(_middles(space, draft)), space.statistics.traits, draft.terms[:, :HEAD]
    spellings = traits.first_word[heads].astype(np.int64) << 16 | traits.last_word[heads]
    overlaps = (spellings[:, None, :, None] == spellings[None, :, None, :]).any(3).sum(2)
    kept = _leaders(strengths, (lists @ lists.T >= DISTINCT_LIST) | (overlaps >= MOST_OVERLAP))
    return kept[strengths[kept] >= min(FURTHER if profile.seeds == 1 else FURTHER_SHARED, strengths.max())]


def _middles(space: Space, draft: Draft) -> Floats:
    return space.vectors(draft.terms[:, :HEAD]).mean(1)


def _leaders(merits: Floats, alike: Mask) -> Ints:
    """From the best down, each one that is not like one already taken."""
    kept: list[int] = []
    for each in np.argsort(-merits, kind="stable").tolist():
        if not alike[each, kept].any():
            kept.append(each)
    return np.array(kept)
