"""Terms, their sentences and their explanations."""

from collections.abc import Iterable

from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fusedb.results import Explanation, Snippet, Term
from fusedb.terminal import tables
from fusedb.terminal.seeds import first_few
from fusedb.terminal.tables import text
from fusedb.text.spelling import key

#: Characters kept on each side of a term, since text with no full stops can be one sentence for pages.
AROUND = 240


def terms(listed: Iterable[Term]) -> Table:
    rows = ((t.term, t.count, t.documents, t.importance, text(first_few(t.variants), "dim")) for t in listed)
    return tables.table(("term", "count", "documents", "importance", "variants"), rows)


def sentence(snippet: Snippet) -> Text:
    """The term stands in guillemets, which mark it in a pipe too."""
    before, after = snippet.text[: snippet.start], snippet.text[snippet.end :]
    return Text.assemble(
        text("…" * (len(before) > AROUND) + before[-AROUND:]),
        text(f"«{snippet.text[snippet.start : snippet.end]}»", "bold yellow"),
        text(after[:AROUND] + "…" * (len(after) > AROUND)),
    )


def snippets(found: Iterable[Snippet]) -> Group:
    sources = ((sentence(snippet), text(snippet.title or snippet.document, "dim")) for snippet in found)
    return Group(*(part for said, source in sources for part in (said, Padding.indent(source, 4))))


def explanation(why: Explanation) -> Group:
    place = "is not among the top terms of" if why.rank is None else f"is number {why.rank} (score {why.score:.2f}) in"
    if why.rank is None and key(why.term) in map(key, why.seeds):
        place = "is one of the terms that gave"
    heading = Text.assemble(
        text(why.term, "bold"), f" {place} ", text(why.facet, "bold cyan"), text(f", for {first_few(why.seeds)}.")
    )
    likeness = text(f"Its vectors have a cosine of {why.similarity:.2f} with the list's first terms.")
    if not why.evidence:
        return Group(heading, likeness, text("It shares no context with them, so the vectors are all the evidence."))
    rows = ((e.context, e.type, e.count, first_few(e.seeds), f"{e.weight:.2f}") for e in why.evidence)
    return Group(heading, likeness, Text(), tables.table(("context", "type", "count", "seeds in it", "weight"), rows))
