"""The course of one query: propose facets, rank each, keep the good ones, and rank those again."""

from dataclasses import dataclass, replace

import numpy as np

from fusedb.arrays import Floats, Ints, distinct, sigmoid, unit
from fusedb.expansion.query import Query, Ranking
from fusedb.methods.facets import choice, features, senses, steering
from fusedb.methods.facets.core import Core
from fusedb.methods.facets.draft import Draft, Evidence, Features, direct_evidence, over_seeds, support
from fusedb.methods.facets.features import Candidates
from fusedb.methods.facets.networks import Question, Steps
from fusedb.methods.facets.profile import Profile, describe
from fusedb.methods.facets.space import Space

#: The candidates that are judged in the first round and in the later ones. More find rarer members, and take longer.
FIRST_SHORTLIST, SHORTLIST = 60, 130
#: The top terms that the second and the third round start from.
SECOND_CORE, THIRD_CORE = 12, 20
#: How much a core favours the terms that lie in the facet's direction. Higher drifts less, and corrects less.
LOYALTY = 2.0
#: What each kind of tie to the core, and of evidence from the seeds, counts for in the choice of a shortlist.
TIE_WEIGHTS = np.array([1, 0, 0, 0.4, 0.2], np.float32)
EVIDENCE_WEIGHTS = np.array([0.6, 0.2, 0.1, 0.3, 0, 0], np.float32)
#: The log odds of a term that is never shown.
NEVER = -30.0
#: The features of a seed, taken as a candidate, that show whether a list leads back to it.
LEADING_BACK = (
    "mean", "mean less tightness", "nearest three", "list", "neighbour", "position", "tie: lists", "tie: class",
    "tie: name", "tie: lists, of the best", "share of its lists", "listed with", "names the class",
    "capital", "modifier",
)  # fmt: skip


def search(space: Space, query: Query) -> Steps[list[Ranking]]:
    profile = describe(space, query.seeds)
    draft = choice.distinct(profile, Draft.of(profile, *senses.propose(profile)))
    evidence = direct_evidence(space, profile, draft)
    if not len(evidence.pool):
        return []
    state = Search(space, profile, draft.directions[: choice.MOST_RANKED])
    draft = yield from state.first_round(draft, evidence)
    promise = yield Question("sift", choice.judge(space, draft, support(space, profile, draft)), draft.terms)

    draft, promise = choice.merge(space, profile, draft, promise)
    state, evidence = replace(state, rivals=draft.directions), direct_evidence(space, profile, draft)
    draft, back = yield from state.later_round("second", draft, evidence, SECOND_CORE, SHORTLIST)
    judged = choice.judge(space, draft, {**support(space, profile, draft), **back, "promise": promise})
    strengths = sigmoid((yield Question("facet", judged, draft.terms)))
    if profile.seeds > 1:
        related = yield Question("related", choice.sum_up(judged, strengths), draft.terms)
        if sigmoid(related) < (choice.RELATED_PAIR if profile.seeds == 2 else choice.RELATED):
            return []

    kept = choice.choose(space, profile, draft, strengths)
    steer = steering.Steering.of(space, profile, query.negatives)
    kept = kept[steer.spares(draft.select(kept))]
    if not len(kept):
        return []
    draft, evidence = steer.demote(draft.select(kept)), Evidence(evidence.pool, evidence.values[kept])
    draft, _ = yield from state.later_round("third", draft, evidence, THIRD_CORE, max(SHORTLIST, query.size))
    return _rankings(profile, steer.demote(draft), strengths[kept], query.size)


@dataclass(frozen=True)
class Search:
    space: Space
    profile: Profile
    rivals: Floats

    def first_round(self, draft: Draft, evidence: Evidence) -> Steps[Draft]:
        """Rank the fillers of the seeds' contexts."""
        rough = evidence.values[:, :-1, :-2].sum(2)
        found = Candidates.nearest(self.space, evidence.pool, rough, draft.directions, FIRST_SHORTLIST)
        odds = yield Question("first", self._describe(draft, evidence, found), found.terms)
        return draft.ranked(found.terms, odds)

    def later_round(
        self, network: str, draft: Draft, evidence: Evidence, top: int, size: int
    ) -> Steps[tuple[Draft, Features]]:
        """Rank what the top terms lead to as well. The seeds are in the core with no weight, to show their doubles."""
        space, readings = self.space, self.profile.readings
        seeds = readings.terms[draft.readings]
        terms = np.hstack([seeds, draft.terms[:, :top]])
        members = space.vectors(terms)
        weights = np.exp(LOYALTY * (members @ draft.directions[..., None])[..., 0])
        chances = sigmoid(draft.odds[:, :top]) + 1e-6
        weights *= np.hstack([np.zeros(seeds.shape), (chances / chances[:, :1]) ** 1.5])
        core = Core.of(space.statistics, terms, (weights / weights.sum(1, keepdims=True)).astype(np.float32))

        middle = unit((core.weights[:, None, :] @ members)[:, 0])
        pool = distinct(np.append(core.ties.pool, draft.terms), space.statistics.size)[0]
        pool = pool[~np.isin(pool, readings.terms[~readings.longer])]
        rough = features.spread_over(pool, core.ties, TIE_WEIGHTS) + features.spread_over(
            pool, evidence, EVIDENCE_WEIGHTS
        )
        found = Candidates.nearest(space, pool, rough, unit(middle + draft.directions), size)
        count = seeds.shape[1]
        with_seeds = Candidates(np.hstack([seeds, found.terms]), np.hstack([members[:, :count], found.vectors]))
        both = features.from_core(space, core, members, with_seeds)
        described = {**self._describe(draft, evidence, found), **{name: v[:, count:] for name, v in both.items()}}
        odds = yield Question(network, described, found.terms, core.terms)

        back = over_seeds({f"back: {name}": both[f"core: {name}"][:, :count] for name in LEADING_BACK})
        back["drift"] = np.einsum("fd,fd->f", middle, draft.directions)
        back.update({f"peak {kind}": peak**0.25 for kind, peak in enumerate(core.ties.peaks[:, 0].T)})
        odds = np.where((found.terms[:, :, None] == seeds[:, None, :]).any(2), NEVER, behind(odds, SHORTLIST))
        return draft.ranked(found.terms, odds), back

    def _describe(self, draft: Draft, evidence: Evidence, found: Candidates) -> Features:
        return {
            **features.of_term(self.space.statistics, found.terms),
            **features.from_seeds(self.space, self.profile, draft, evidence, self.rivals, found),
        }


def behind(odds: Floats, usual: int) -> Floats:
    """Candidates past the usual shortlist stay behind it, so that asking for more terms never changes the first."""
    head, tail = odds[:, :usual], odds[:, usual:]
    excess = (tail.max(1, initial=-np.inf) - head.min(1)).clip(0)
    return np.hstack([head, tail - excess[:, None]])


def _rankings(profile: Profile, draft: Draft, strengths: Floats, size: int) -> list[Ranking]:
    contexts, slots = np.unique(profile.contexts, return_inverse=True)
    rankings = []
    for terms, odds, memberships, strength in zip(draft.terms, draft.odds, draft.memberships, strengths, strict=True):
        weights = np.bincount(slots, memberships).astype(float)
        best: Ints = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
        shown = np.flatnonzero(odds > NEVER)[:size]
        rankings.append(Ranking(terms[shown], sigmoid(odds[shown]), contexts[best], weights[best], float(strength)))
    return rankings
