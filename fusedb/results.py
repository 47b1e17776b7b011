"""The frozen results that the API returns and that every front end renders."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any


class Result:
    """Every result converts to plain data for JSON."""

    def to_dict(self: Any) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class ScoredTerm(Result):
    """A group of variants in a list, under its best name. `score` lies between 0 and 1."""

    term: str
    score: float
    variants: tuple[str, ...] = ()


@dataclass(frozen=True)
class Facet(Result):
    """One meaning that all the seeds share. In `contexts`, `__` marks where a term stands."""

    label: str
    terms: tuple[ScoredTerm, ...]
    contexts: tuple[str, ...]
    strength: float


@dataclass(frozen=True)
class Expansion(Result):
    """The strongest facet comes first. With no facets, `reason` says why."""

    seeds: tuple[str, ...]
    facets: tuple[Facet, ...]
    reason: str | None = None
    method: str = "facets"
    views: tuple[str, ...] = ()


@dataclass(frozen=True)
class Term(Result):
    """A group of variants in the vocabulary. `importance` is its TF-IDF over documents."""

    term: str
    count: int
    documents: int
    importance: float
    variants: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.term, *self.variants)


@dataclass(frozen=True)
class Snippet(Result):
    """A sentence in which `text[start:end]` is the term."""

    text: str
    start: int
    end: int
    document: str
    title: str


@dataclass(frozen=True)
class Evidence(Result):
    """A context of a facet that a term fills, with the seeds that fill it too."""

    context: str
    type: str
    count: int
    seeds: tuple[str, ...]
    weight: float


@dataclass(frozen=True)
class Explanation(Result):
    """Why a term is in a facet. `rank` counts from 1, and is None for a term that is not in the facet's list."""

    term: str
    seeds: tuple[str, ...]
    facet: str
    rank: int | None
    score: float | None
    similarity: float
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Info(Result):
    """What an index holds. `has_text` says whether the corpus's sentences are in it."""

    format: int
    documents: int
    sentences: int
    words: int
    terms: int
    contexts: Mapping[str, int]
    language: str
    views: tuple[str, ...]
    has_text: bool
    bytes: int
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Rows(Result):
    """The answer to a SQL query. `truncated` says that a limit cut it short."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
    truncated: bool = False


@dataclass(frozen=True)
class Column(Result):
    name: str
    type: str
    comment: str


@dataclass(frozen=True)
class Table(Result):
    """A table or view that SQL can read."""

    name: str
    comment: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class BuildSummary(Result):
    """What a build found. `notes` are sentences for the user, and `examples` are seeds that are worth a try."""

    path: str
    info: Info
    notes: tuple[str, ...]
    examples: tuple[str, ...]
    seconds: Mapping[str, float]
