"""Steps 5 and 6: saved sets. A name may hold any character, so it is never part of a route."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Response

from fusedb.results import Expansion, Explanation
from fusedb.sets import FORMATS, SavedSet
from fusedb.web.api.shared import SLOW, Body, Sets, Size, Text, Texts

router = APIRouter(prefix="/indexes/{index}/sets")


class Named(Body):
    name: Text


class Decision(Named):
    terms: Texts


class Addition(Decision):
    seeds: bool = False


class Renaming(Named):
    new_name: Text


class Expand(Named):
    top: Size = 20


class Explain(Named):
    term: Text


@router.get("")
def names(sets: Sets) -> dict[str, Any]:
    return {"names": sets.names(), "problems": sets.problems()}


@router.get("/show")
def show(sets: Sets, name: Text) -> SavedSet:
    return sets.get(name)


@router.get("/spellings", dependencies=SLOW)
def spellings(sets: Sets, name: Text) -> dict[str, tuple[str, ...]]:
    return sets.spellings(name)


@router.post("/add")
def add(sets: Sets, body: Addition) -> SavedSet:
    return sets.add(body.name, body.terms, seeds=body.seeds)


@router.post("/reject")
def reject(sets: Sets, body: Decision) -> SavedSet:
    return sets.reject(body.name, body.terms)


@router.post("/remove")
def remove(sets: Sets, body: Decision) -> SavedSet:
    return sets.remove(body.name, body.terms)


@router.post("/exclude-variants")
def exclude_variants(sets: Sets, body: Decision) -> SavedSet:
    return sets.exclude_variants(body.name, body.terms)


@router.post("/include-variants")
def include_variants(sets: Sets, body: Decision) -> SavedSet:
    return sets.include_variants(body.name, body.terms)


@router.post("/undo")
def undo(sets: Sets, body: Named) -> SavedSet:
    return sets.undo(body.name)


@router.post("/rename")
def rename(sets: Sets, body: Renaming) -> SavedSet:
    return sets.rename(body.name, body.new_name)


@router.post("/expand", dependencies=SLOW)
def expand(sets: Sets, body: Expand) -> Expansion:
    return sets.expand(body.name, top=body.top)


@router.post("/explain", dependencies=SLOW)
def explain(sets: Sets, body: Explain) -> Explanation:
    return sets.explain(body.name, body.term)


@router.get("/export")
def export(sets: Sets, name: Text, format: Text = "txt") -> Response:
    text, kind = sets.export(name, format), FORMATS[format]
    stem = "-".join(re.findall(r"[\w+#]+", name))[:60] or "set"
    file = stem + ("" if kind.extension == f".{format}" else f"-{format}") + kind.extension
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file, safe='')}"}
    return Response(text, media_type=f"{kind.media_type}; charset=utf-8", headers=headers)
