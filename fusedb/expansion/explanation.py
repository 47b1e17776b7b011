"""Why a term is in a facet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fusedb.arrays import Floats, Ints, largest, slots_in, unit
from fusedb.errors import QueryError
from fusedb.expansion.presentation import Presenter, context_text, repeats
from fusedb.expansion.query import Answer, Query, Ranking
from fusedb.expansion.reweighting import tfidf
from fusedb.results import Evidence, Explanation
from fusedb.store.glossary import Seed
from fusedb.store.statistics import Cells
from fusedb.wording import counted

#: How far down a facet a term is looked for.
EXPLAINED = 200
#: The top terms that stand for a facet.
CORE = 10
#: The seeds whose contexts are looked at. A set may have hundreds.
MOST_SEEDS = 20
#: The contexts that are looked at for each one shown, since one sentence fills windows of several widths.
CONSIDERED = 4


@dataclass(frozen=True)
class Explainer:
    presenter: Presenter

    def explain(
        self, term: str, seeds: tuple[str, ...], query: Query, answer: Answer, facet: int | None, limit: int
    ) -> Explanation:
        """For the facet numbered `facet` from 0, or else the one that ranks the term best."""
        glossary = self.presenter.glossary
        (asked,) = glossary.require([term])
        shown = self.presenter.facets(query, answer.rankings, EXPLAINED)
        if not shown:
            raise QueryError(self.presenter.reason(query, answer))
        if facet is not None and not 0 <= facet < len(shown):
            raise QueryError(f"these seeds have {counted(len(shown), 'facet')}, so there is no such facet")
        names = {known.term: number for number, known in glossary.terms(asked.ids).items()}
        options = []
        for listed, ranking in shown if facet is None else [shown[facet]]:
            rank = next((rank for rank, scored in enumerate(listed.terms, 1) if scored.term in names), None)
            ids = [names[listed.terms[rank - 1].term]] if rank else list(asked.ids)
            options.append((rank, self._similarity(ids, ranking), ids, listed, ranking))
        rank, similarity, ids, listed, ranking = min(options, key=lambda o: (o[0] or EXPLAINED + 1, -o[1]))
        return Explanation(
            term=next(name for name, number in names.items() if number == ids[0]),
            seeds=seeds,
            facet=listed.label,
            rank=rank,
            score=listed.terms[rank - 1].score if rank else None,
            similarity=round(similarity, 3),
            evidence=self._evidence(ids, query.seeds[:MOST_SEEDS], ranking, limit),
        )

    def contexts(self, term: int, limit: int) -> tuple[Evidence, ...]:
        cells = self.presenter.statistics.contexts_of([term])
        return self._best(cells.columns, cells.values, np.ones(len(cells)), limit, cells, ())

    def _similarity(self, ids: Sequence[int], ranking: Ranking) -> float:
        """The cosine between a term and the facet's top terms, as a mean over the views, in the term's best casing."""
        statistics = self.presenter.statistics
        cosines = [
            statistics.vectors(view, np.array(ids)) @ unit(statistics.vectors(view, ranking.terms[:CORE]).mean(0))
            for view in statistics.views
        ]
        return float(np.mean(cosines, axis=0).max())

    def _evidence(self, ids: list[int], seeds: Sequence[Seed], ranking: Ranking, limit: int) -> tuple[Evidence, ...]:
        """The term's contexts that are the facet's, or that the facet's top terms fill too, strongest first."""
        core = np.setdiff1d(ranking.terms[:CORE], ids)
        cells = self.presenter.statistics.contexts_of([*ids, *core.tolist(), *(t for seed in seeds for t in seed.ids)])
        own = cells.select(np.isin(cells.rows, ids))
        contexts, slots = np.unique(own.columns, return_inverse=True)
        size = len(contexts) + 1
        support = np.bincount(slots_in(contexts, cells.join(core)[1].columns), minlength=size) / (4 * CORE)
        weights = ranking.context_weights / ranking.context_weights.max(initial=1e-9)
        support += np.bincount(slots_in(contexts, ranking.contexts), weights, size)
        return self._best(contexts, np.bincount(slots, own.values).astype(float), support[:-1], limit, cells, seeds)

    def _best(
        self, contexts: Ints, counts: Floats, support: Floats, limit: int, cells: Cells, seeds: Sequence[Seed]
    ) -> tuple[Evidence, ...]:
        statistics = self.presenter.statistics
        weights = support * np.maximum(tfidf(counts, statistics.uses(contexts), statistics.size), 0.1)
        best = [slot for slot in largest(weights, CONSIDERED * limit).tolist() if weights[slot] > 0]
        texts = statistics.describe(contexts[best])
        found: list[Evidence] = []
        for slot in best:
            type, text = texts[contexts[slot]]
            if len(found) == limit:
                break
            if type == "skipgram" and repeats(text, (each.context for each in found if each.type == type)):
                continue
            fillers = set(cells.rows[cells.columns == contexts[slot]].tolist())
            sharing = tuple(seed.text for seed in seeds if fillers.intersection(seed.ids))
            weight = round(float(weights[slot] / weights[best[0]]), 3)
            found.append(Evidence(context_text(type, text), type, int(counts[slot]), sharing, weight))
        return tuple(found)
