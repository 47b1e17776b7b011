"""The views of the terms, joined into one vector."""

import numpy as np

from fusedb.arrays import Floats, Ints
from fusedb.store.statistics import Statistics

#: How much each view counts. Lists tell a class best; the topic alone would draw in terms of any kind.
VIEWS = {"list": 1.0, "linear": 0.7, "position": 0.6, "neighbour": 0.7, "topic": 0.3}


class Space:
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self._weights = (np.array(list(VIEWS.values())) / np.linalg.norm(list(VIEWS.values()))).tolist()
        ends = np.cumsum([statistics.codes(view).shape[1] for view in VIEWS]).tolist()
        self._scales = np.repeat(self._weights, np.diff([0, *ends])).astype(np.float32)
        self.parts = {view: slice(start, end) for view, start, end in zip(VIEWS, [0, *ends], ends, strict=False)}

    def vectors(self, terms: Ints) -> Floats:
        """Unit vectors. A term that stands in no list is known by its other views alone."""
        joined = np.concatenate([self.statistics.codes(view).take(terms, 0) for view in VIEWS], -1).astype(np.float32)
        joined *= self._scales
        joined *= (np.vecdot(joined, joined) + 1e-9)[..., None] ** -0.5
        return joined

    def by_view(self, vectors: Floats, directions: Floats) -> dict[str, Floats]:
        """Each view's part of the product of a facet's terms with its direction, scaled to about a cosine."""
        return {
            view: (vectors[..., part] @ directions[:, part, None])[..., 0] / weight**2
            for (view, part), weight in zip(self.parts.items(), self._weights, strict=True)
        }

    def scan(self, direction: Floats) -> Floats:
        """How far every term of the index lies in a direction, by the views that need no list."""
        scaled = direction * self._scales
        views = [view for view in VIEWS if view != "list"]
        return np.sum([np.einsum("td,d->t", self.statistics.codes(v), scaled[self.parts[v]]) for v in views], axis=0)
