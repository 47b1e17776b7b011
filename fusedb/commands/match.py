"""`fusedb match`"""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

import fusedb
from fusedb.commands.options import (
    PATH,
    corpus_argument,
    count_option,
    encoding_option,
    format_option,
    index_argument,
    set_option,
    sets_dir_option,
    text_field_option,
)
from fusedb.terminal.output import hint, print_csv, print_json
from fusedb.terminal.seeds import first_few, seed_row
from fusedb.wording import counted

if TYPE_CHECKING:
    from rich.text import Text

    from fusedb.sets import Matches

COLUMNS = ("document", "title", "other", "other_title", "score", "shared", "missing")


@click.command("match")
@index_argument
@corpus_argument
@set_option
@click.option(
    "--to", multiple=True, type=PATH, metavar="FILE", help="Rank the corpus for each document in FILE. May be repeated."
)
@count_option(20, "Matches to show: for each document of --to, or else in all.")
@click.option("--min-score", type=click.FloatRange(0, 1), default=0.0, metavar="S", help="Show no match below this.")
@format_option
@text_field_option
@encoding_option
@sets_dir_option
def command(
    index_path: Path,
    corpus: tuple[Path, ...],
    names: tuple[str, ...],
    to: tuple[Path, ...],
    top: int,
    min_score: float,
    output_format: str,
    text_fields: tuple[str, ...],
    encoding: str | None,
    sets_dir: Path | None,
) -> None:
    """Rank documents by the set terms that they share, weighted by rarity.

    With --to, rank the corpus for a given text. Without it, find likely duplicates within the corpus.

    \b
    fusedb match jobs.duckdb cvs/ --to job.txt --set skills
    fusedb match tickets.duckdb tickets.csv --set products --set faults
    """
    from fusedb.corpus import Corpus

    if {"-"} <= set(map(str, corpus)) & set(map(str, to)):
        raise fusedb.FusedbError("standard input can be the corpus or --to, but not both")
    with fusedb.open(index_path, sets_folder=sets_dir) as index:
        read = [Corpus(paths, text_fields=text_fields, encoding=encoding) for paths in (corpus, to) if paths]
        result = index.sets.match(names, read[0], to=read[1] if to else None, top=top, min_score=min_score)
    if output_format == "json":
        print_json(result.to_dict())
    elif output_format == "csv":
        rows = (
            (m.document, m.title, m.other, m.other_title, m.score, " | ".join(m.shared), " | ".join(m.missing))
            for m in result.matches
        )
        print_csv(COLUMNS, rows)
    elif result.matches:
        _print_blocks(result, ranked=bool(to))
    for note in (note for documents in read for note in documents.notes):
        hint(f"Note: {note}")
    if result.matches and result.unmatched:
        hint(f"Note: Nothing matches {first_few(result.unmatched)}.")
    hint(result.reason or f"{result.tagged:,} of {counted(result.documents, 'document')} hold a term of the sets.")


def _print_blocks(result: "Matches", ranked: bool) -> None:
    """A block for each match, since titles and lists of terms are too wide to stand side by side."""
    from rich.table import Table

    from fusedb.terminal.tables import show, text

    def heading(name: str, title: str, style: str = "") -> "Text":
        line = text(f"{name}  ", style) + text(" ".join(title.split()), "dim")
        line.no_wrap, line.overflow = True, "ellipsis"
        return line

    for number, (query, matches) in enumerate(groupby(result.matches, lambda m: ranked and (m.document, m.title))):
        if query:
            show(text("\n" * bool(number)) + heading(*query, "bold"))
        grid = Table.grid(padding=(0, 2, 0, 0), expand=True)
        grid.add_column(justify="right", no_wrap=True, width=7)
        grid.add_column(overflow="fold", ratio=1)
        for match in matches:
            score, other = text(f"{match.score:.2f}", "bold cyan"), heading(match.other, match.other_title)
            grid.add_row(score, other if ranked else heading(match.document, match.title))
            if not ranked:
                grid.add_row(text("like", "dim"), other)
            grid.add_row(text("shared", "dim"), text(seed_row(match.shared), "green"))
            if ranked and match.missing:
                grid.add_row(text("missing", "dim"), text(seed_row(match.missing)))
        show(grid)
