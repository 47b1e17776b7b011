"""Steps 3 and 4: browsing an index, and expanding seeds."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, BackgroundTasks, Query

from fusedb import methods
from fusedb.errors import FusedbError
from fusedb.index import Index
from fusedb.results import Expansion, Explanation, Term
from fusedb.web.api.shared import MOST_ROWS, SLOW, Body, OpenIndex, Size, Text, Texts

router = APIRouter(prefix="/indexes/{index}")


class Seeds(Body):
    seeds: Texts
    exclude: Texts = []  # noqa: RUF012 - pydantic copies a default
    method: Text = methods.DEFAULT


class Expand(Seeds):
    top: Size = 20


class Explain(Seeds):
    term: Text
    facet: int | None = None


class Terms(Body):
    terms: Texts


@router.get("")
def overview(index: OpenIndex, later: BackgroundTasks) -> dict[str, Any]:
    examples = index.examples(4)
    later.add_task(_warm, index, examples[:1])
    return {"info": index.info().to_dict(), "examples": examples}


@router.get("/terms")
def terms(index: OpenIndex, containing: Text = "", limit: Size = 50, offset: int = 0) -> tuple[Term, ...]:
    return index.terms(containing, limit=limit, offset=offset)


@router.get("/completions")
def completions(index: OpenIndex, prefix: Text, limit: Size = 8) -> tuple[str, ...]:
    return index.complete(prefix, limit=limit)


@router.get("/term")
def term(
    index: OpenIndex, text: Text, limit: Size = 8, beside: Annotated[tuple[Text, ...], Query(max_length=MOST_ROWS)] = ()
) -> dict[str, Any]:
    """A term with its sentences or, in an index that has none, with its contexts."""
    found = {**index.term(text).to_dict(), "snippets": (), "contexts": ()}
    if index.info().has_text:
        found["snippets"] = index.snippets(text, limit=limit, beside=beside)
    else:
        found["contexts"] = index.contexts(text, limit=limit)
    return found


@router.post("/expand", dependencies=SLOW)
def expand(index: OpenIndex, query: Expand) -> Expansion:
    return index.expand(**query.model_dump())


@router.post("/explain", dependencies=SLOW)
def explain(index: OpenIndex, query: Explain) -> Explanation:
    return index.explain(**query.model_dump())


@router.post("/project", dependencies=SLOW)
def project(index: OpenIndex, query: Terms) -> tuple[tuple[float, float], ...]:
    return index.project(query.terms)


def _warm(index: Index, seeds: tuple[str, ...]) -> None:
    """Load the method and the vectors while the user is still choosing seeds. Their own query reports any fault."""
    with suppress(FusedbError):
        index.expand(seeds)
