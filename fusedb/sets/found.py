"""What tagging and matching return."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fusedb.results import Result


class Mention(NamedTuple):
    """A term of a set, which the document writes as `text` from the character `start` up to `end`.

    Mentions come by the million, and a tuple is several times quicker to make than a frozen class.
    """

    set: str
    term: str
    text: str
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(frozen=True)
class Tagged(Result):
    """A document with its mentions in order. Their offsets count the characters of `text`."""

    document: str
    title: str
    text: str
    matches: tuple[Mention, ...]

    def to_dict(self) -> dict[str, Any]:
        matches = [{"set": s, "term": t, "text": text, "start": a, "end": b} for s, t, text, a, b in self.matches]
        return {"document": self.document, "title": self.title, "text": self.text, "matches": matches}


@dataclass(frozen=True)
class Match(Result):
    """`other` is like `document`. Of `document`'s terms, rarest first, some are `shared` and the rest `missing`."""

    document: str
    title: str
    other: str
    other_title: str
    score: float
    shared: tuple[str, ...]
    missing: tuple[str, ...]


@dataclass(frozen=True)
class Matches(Result):
    """The best matches first. Of the corpus's `documents`, `tagged` hold a term. With no matches, `reason` says why.

    `unmatched` names the documents to match to that got no match.
    """

    matches: tuple[Match, ...]
    documents: int
    tagged: int
    reason: str | None = None
    unmatched: tuple[str, ...] = ()
