"""An open index: the public API that every front end calls."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from fusedb import blas, methods
from fusedb.errors import QueryError
from fusedb.expansion.explanation import EXPLAINED, Explainer
from fusedb.expansion.presentation import Presenter
from fusedb.expansion.query import Answer, Query
from fusedb.results import Evidence, Expansion, Explanation, Info, Rows, Snippet, Table, Term
from fusedb.sets import SetStore
from fusedb.store import console, schema
from fusedb.store.database import Database
from fusedb.store.glossary import Glossary, Seed
from fusedb.store.statistics import Statistics
from fusedb.text import spelling

MOST_SEEDS = 1_000
MOST_TERMS = 5_000


class Index:
    """An index file, read-only. Threads may share it. Close it, or use it in a `with` block."""

    def __init__(self, path: str | os.PathLike[str], *, sets_folder: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path)
        self.database = Database(self.path)
        self.statistics = Statistics(self.database)
        self.glossary = Glossary(self.database)
        self._presenter = Presenter(self.statistics, self.glossary)
        self._explainer = Explainer(self._presenter)
        self.sets = SetStore(self, sets_folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @blas.one_thread()
    def expand(
        self,
        seeds: str | Iterable[str],
        *,
        top: int = 20,
        exclude: str | Iterable[str] = (),
        method: str = methods.DEFAULT,
    ) -> Expansion:
        """One list of `top` terms for each meaning that the seeds share, away from the kinds of `exclude`."""
        run, texts = methods.load(method), _texts(seeds)
        query = self._query(texts, _texts(exclude), top)
        return self._expansion(texts, query, run(self.statistics, query), top, method)

    @blas.one_thread()
    def grow(self, accepted: Iterable[str], rejected: Iterable[str] = (), *, top: int = 20) -> Expansion:
        """One list of further members for a set. Terms that the index does not know are passed over."""
        texts = _texts(accepted)
        query = self._decisions(texts, _texts(rejected), top)
        if not query.seeds:
            return Expansion(texts, (), f"None of the accepted terms is in {self.path.name}.")
        return self._expansion(texts, query, methods.grow(self.statistics, query), top, methods.DEFAULT)

    def explain(
        self,
        term: str,
        seeds: str | Iterable[str],
        *,
        exclude: str | Iterable[str] = (),
        method: str = methods.DEFAULT,
        facet: int | None = None,
        limit: int = 10,
    ) -> Explanation:
        """The contexts that put a term in a facet: the one numbered `facet` from 0, or else where it ranks best."""
        texts = _texts(seeds)
        query = self._query(texts, _texts(exclude), EXPLAINED)
        return self._explainer.explain(
            term, texts, query, methods.load(method)(self.statistics, query), facet, _count(limit)
        )

    def explain_growth(
        self, term: str, accepted: Iterable[str], rejected: Iterable[str] = (), *, limit: int = 10
    ) -> Explanation:
        """The contexts that put a term in the list that `grow` gives."""
        texts = _texts(accepted)
        query = self._decisions(texts, _texts(rejected), EXPLAINED)
        if not query.seeds:
            raise QueryError(f"none of the accepted terms is in {self.path.name}")
        return self._explainer.explain(term, texts, query, methods.grow(self.statistics, query), None, _count(limit))

    def contexts(self, term: str, *, limit: int = 10) -> tuple[Evidence, ...]:
        """The most telling contexts of a term. They stand in for its sentences in an index that was packed without."""
        return self._explainer.contexts(self._exact(term)[0], _count(limit))

    def terms(self, containing: str = "", *, limit: int = 50, offset: int = 0) -> tuple[Term, ...]:
        """Terms by falling importance, among those that have a variant with the given text in it."""
        return self.glossary.important(containing, _count(limit), _count(offset))

    def term(self, text: str) -> Term:
        """The term that a text stands for: the one written exactly so, or else the commonest that it reaches."""
        return self._exact(text)[1]

    def complete(self, prefix: str, *, limit: int = 10) -> tuple[str, ...]:
        """The commonest terms that start with the prefix."""
        return self.glossary.complete(prefix, _count(limit))

    def snippets(self, term: str, *, limit: int = 5, beside: str | Iterable[str] = ()) -> tuple[Snippet, ...]:
        """Sentences that mention the term. Those that name a term of `beside` too come first, and show that meaning."""
        others = [text for text in _texts(beside) if spelling.key(text) != spelling.key(term)]
        return self.glossary.snippets([self._exact(term)[0]], _count(limit), others)

    def project(self, terms: Sequence[str]) -> tuple[tuple[float, float], ...]:
        """A place between -1 and 1 for each term, on the two axes along which these terms differ most."""
        if not terms:
            return ()
        seeds = self.glossary.require(terms, every_casing=True)
        known = self.glossary.terms(term for seed in seeds for term in seed.ids)
        ids = np.array([_written_as(seed, known) for seed in seeds])
        vectors = np.hstack([self.statistics.vectors(view, ids) for view in self.statistics.views])
        left, singular, _ = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
        points = np.pad(left * singular, ((0, 0), (0, 1)))[:, :2].astype(float)
        return tuple((x, y) for x, y in (points / max(np.abs(points).max(), 1e-6)).round(3).tolist())

    def examples(self, limit: int = 3) -> tuple[str, ...]:
        """Seeds that are worth a try: terms that often stand in lists."""
        ids = [row[0] for row in self.database.rows("often_listed", limit=limit)] or list(range(limit))
        terms = self.glossary.terms(ids)
        return tuple(terms[term].term for term in ids)

    def info(self) -> Info:
        settings = dict(self.database.settings)
        sizes = {name: settings.pop(name) for name in ("documents", "sentences", "words", "terms", "contexts")}
        kind = {"language": settings.pop("language"), "has_text": settings.pop("has_text")}
        views = tuple(settings.pop("views"))
        settings["classifier"] = settings["classifier"]["trained_on"]
        return Info(schema.FORMAT, **sizes, **kind, views=views, bytes=self.database.size, settings=settings)

    def sql(self, query: str, *, limit: int | None = None) -> Rows:
        """Run one read-only statement. It can neither write a file nor read another."""
        return console.run(self.database, query, limit)

    def tables(self) -> tuple[Table, ...]:
        """The tables and views that `sql` can read, with their comments."""
        return console.tables(self.database)

    def _query(self, seeds: tuple[str, ...], negatives: tuple[str, ...], top: int) -> Query:
        if not seeds:
            raise QueryError("give at least one seed")
        if len(seeds) + len(negatives) > MOST_SEEDS:
            raise QueryError(f"a query takes at most {MOST_SEEDS:,} terms; keep a longer list as a saved set")
        found = self.glossary.require(seeds + negatives)
        query = Query(_distinct(found[: len(seeds)]), _distinct(found[len(seeds) :]), _size(top))
        for negative in query.negatives:
            if any(negative.ids == seed.ids for seed in query.seeds):
                raise QueryError(f'"{negative.text}" is both a seed and excluded')
        return query

    def _decisions(self, accepted: tuple[str, ...], rejected: tuple[str, ...], top: int) -> Query:
        return Query(_distinct(self.glossary.find(accepted)), _distinct(self.glossary.find(rejected)), _size(top))

    def _expansion(self, texts: tuple[str, ...], query: Query, answer: Answer, top: int, method: str) -> Expansion:
        facets = tuple(facet for facet, _ in self._presenter.facets(query, answer.rankings, top))
        return Expansion(texts, facets, None if facets else self._presenter.reason(query, answer), method, answer.views)

    def _exact(self, text: str) -> tuple[int, Term]:
        (seed,) = self.glossary.require([text], every_casing=True)
        known = self.glossary.terms(seed.ids)
        return (number := _written_as(seed, known)), known[number]


def open(path: str | os.PathLike[str], *, sets_folder: str | os.PathLike[str] | None = None) -> Index:
    """Open an index for reading. Its saved sets are in a folder beside it, unless `sets_folder` names another."""
    return Index(path, sets_folder=sets_folder)


def _texts(terms: str | Iterable[str]) -> tuple[str, ...]:
    texts = (terms,) if isinstance(terms, str) else tuple(terms)
    if not all(isinstance(text, str) for text in texts):
        raise QueryError("terms must be strings")
    return tuple(text.strip() for text in texts if spelling.key(text))


def _distinct(seeds: Iterable[Seed]) -> tuple[Seed, ...]:
    """The known seeds, each once and by id, so that neither their order nor their spelling changes the answer."""
    return tuple(sorted({seed.ids: seed for seed in seeds if seed.ids}.values(), key=lambda seed: seed.ids))


def _written_as(seed: Seed, known: dict[int, Term]) -> int:
    return next((term for term in seed.ids if seed.text in known[term].spellings), seed.ids[0])


def _size(top: int) -> int:
    """Methods rank more than is asked for, since seeds and second spellings are then taken out."""
    if not 1 <= top <= MOST_TERMS:
        raise QueryError(f"a list holds from 1 to {MOST_TERMS:,} terms, not {top:,}")
    return top + top // 2 + 30


def _count(number: int) -> int:
    if not 0 <= number < 2**31:
        raise QueryError(f"a limit or an offset cannot be {number}")
    return number
