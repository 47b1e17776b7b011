"""`fusedb tag`"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson

import fusedb
from fusedb.commands.options import (
    corpus_argument,
    encoding_option,
    format_option,
    index_argument,
    set_option,
    sets_dir_option,
    text_field_option,
)
from fusedb.spreadsheet import csv_line
from fusedb.terminal.output import hint, print_csv, print_json
from fusedb.terminal.text import ACTIVE, printable
from fusedb.wording import counted

if TYPE_CHECKING:
    from fusedb.sets import Tagged

COLUMNS = ("document", "set", "term", "text", "start", "end")
#: Mentions come by the million but in few spellings, so this many are kept as they are printed.
REMEMBERED = 100_000
#: Seconds that a thread waits for the interpreter. At Python's 0.005, reading all but stops while mentions are printed.
TURN = 0.0002
_PLAIN = bytes(range(0x20, 0x7F))


@click.command("tag")
@index_argument
@corpus_argument
@set_option
@format_option
@click.option("--with-text", is_flag=True, help="In JSON, give each document's text, which the offsets count in.")
@text_field_option
@encoding_option
@sets_dir_option
def command(
    index_path: Path,
    corpus: tuple[Path, ...],
    names: tuple[str, ...],
    output_format: str,
    with_text: bool,
    text_fields: tuple[str, ...],
    encoding: str | None,
    sets_dir: Path | None,
) -> None:
    """Find the terms of saved sets in documents, with their offsets.

    CORPUS is any number of files, folders, archives or patterns, or - for standard input.

    \b
    fusedb tag jobs.duckdb cvs/ --set skills
    fusedb tag wiki.duckdb news.jsonl --set fruit --set companies --format json
    """
    from fusedb.corpus import Corpus

    if with_text and output_format != "json":
        raise click.UsageError("--with-text needs --format json.")
    sys.setswitchinterval(TURN)
    totals: Counter[str] = Counter()
    with fusedb.open(index_path, sets_folder=sets_dir) as index:
        documents = Corpus(corpus, text_fields=text_fields, encoding=encoding)
        tagged = _counting(index.sets.tag(names, documents), totals)
        tagged = chain([next(tagged)], tagged)  # A failure leaves no header behind.
        if output_format == "csv":
            print_csv(COLUMNS, ())
        for each in tagged:
            if output_format == "json":
                _print_object(each, with_text)
            elif output_format == "csv":
                _print_rows(each)
            else:
                _print_lines(each)
    for note in documents.notes:
        hint(f"Note: {note}")
    hint(f"{counted(totals['mentions'], 'mention')} in {totals['tagged']:,} of {counted(totals['read'], 'document')}.")


def _counting(tagged: Iterable["Tagged"], totals: Counter[str]) -> Iterator["Tagged"]:
    for each in tagged:
        totals.update(read=1, tagged=bool(each.matches), mentions=len(each.matches))
        yield each


def _print_object(tagged: "Tagged", with_text: bool) -> None:
    """Only a line that needs escaping goes the slower way of `print_json`."""
    data = tagged.to_dict()
    if not with_text:
        del data["text"]
    line = orjson.dumps(data)
    if ACTIVE.search(line.translate(None, _PLAIN).decode()):
        print_json(data)
    else:
        print(line.decode())


def _print_rows(tagged: "Tagged") -> None:
    document = csv_line([tagged.document])
    rows = "".join([f"{document},{_cells(name, term, text)},{a},{b}\n" for name, term, text, a, b in tagged.matches])
    sys.stdout.write(printable(rows) if sys.stdout.isatty() else rows)


def _print_lines(tagged: "Tagged") -> None:
    """Plain lines, since a drawn table would have to hold the whole corpus."""
    if tagged.matches:
        print(printable(f"{tagged.document}  {tagged.title}".rstrip().replace("\n", " ")))
        width = max(map(len, set(map(attrgetter("set"), tagged.matches))))
        lines = [f"  {f'{a}-{b}':>11}  {_label(name, width, term, text)}" for name, term, text, a, b in tagged.matches]
        print("\n".join(lines))


@lru_cache(REMEMBERED)
def _cells(*texts: str) -> str:
    return csv_line(texts)


@lru_cache(REMEMBERED)
def _label(name: str, width: int, term: str, text: str) -> str:
    written = "" if text == term else f" ({' '.join(text.split())})"
    return printable(f"{name:<{width}}  {term}{written}")
