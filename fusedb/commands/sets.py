"""`fusedb sets`"""

from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

import click

import fusedb
from fusedb.commands.options import PATH, format_option, index_argument, sets_dir_option, top_option
from fusedb.sets import SavedSet, SetStore
from fusedb.sets.saved import tidy_terms
from fusedb.terminal.output import hint, print_json, print_rows, report
from fusedb.terminal.seeds import first_few
from fusedb.terminal.text import printable
from fusedb.wording import counted

#: Terms that one note names.
NAMED = 8

name_argument = click.argument("name")
terms_argument = click.argument("terms", metavar="TERM...", nargs=-1, required=True)


@click.group("sets")
def command() -> None:
    """Save, edit and grow sets of terms.

    \b
    fusedb sets add wiki.duckdb fruit apple pear
    fusedb sets expand wiki.duckdb fruit
    fusedb sets reject wiki.duckdb fruit potato
    """


def action(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """Make a subcommand of a function whose first argument is the sets of INDEX."""

    def register(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(index_path: Path, sets_dir: Path | None, **options: Any) -> None:
            with fusedb.open(index_path, sets_folder=sets_dir) as index:
                if "terms" in options:
                    # Each argument is one term, as `Acme, Inc.` must be. People still type `pear, plum` unquoted.
                    options["terms"] = tuple(text.removesuffix(",") for text in options["terms"])
                function(index.sets, **options)

        return command.command(name)(index_argument(sets_dir_option(run)))

    return register


@action("add")
@name_argument
@terms_argument
@click.option("--seed", is_flag=True, help="Keep the terms as the set's seeds.")
def add(sets: SetStore, name: str, terms: tuple[str, ...], seed: bool) -> None:
    """Accept terms. The set is made if need be."""
    _print_size(sets.add(name, terms, seeds=seed))
    _note_unknown(sets, name, set(tidy_terms(terms)))


@action("reject")
@name_argument
@terms_argument
def reject(sets: SetStore, name: str, terms: tuple[str, ...]) -> None:
    """Keep terms out, and steer the set away from their kind."""
    _print_size(sets.reject(name, terms))


@action("remove")
@name_argument
@terms_argument
def remove(sets: SetStore, name: str, terms: tuple[str, ...]) -> None:
    """Forget the decisions on terms."""
    _print_size(sets.remove(name, terms))


@action("exclude")
@name_argument
@click.argument("variants", metavar="VARIANT...", nargs=-1, required=True)
def exclude(sets: SetStore, name: str, variants: tuple[str, ...]) -> None:
    """Take variants out of their groups."""
    _print_size(sets.exclude_variants(name, variants))


@action("include")
@name_argument
@click.argument("variants", metavar="VARIANT...", nargs=-1, required=True)
def include(sets: SetStore, name: str, variants: tuple[str, ...]) -> None:
    """Put excluded variants back."""
    _print_size(sets.include_variants(name, variants))


@action("undo")
@name_argument
def undo(sets: SetStore, name: str) -> None:
    """Take back the latest change to a set."""
    _print_size(sets.undo(name))


@action("list")
@format_option
def list_sets(sets: SetStore, output_format: str) -> None:
    """List the sets. Exits with 1 if a set's file is damaged."""
    rows = [(each.name, len(each.terms), len(each.rejected)) for each in map(sets.get, sets.names())]
    if rows or output_format != "table":
        print_rows(("name", "terms", "rejected"), rows, output_format)
    if problems := sets.problems():
        for problem in problems:
            report(fusedb.FusedbError(problem))
        click.get_current_context().exit(1)
    if not rows:
        hint(f"There are no sets in {sets.folder}; `fusedb sets add` makes one.")


@action("show")
@name_argument
@format_option
def show(sets: SetStore, name: str, output_format: str) -> None:
    """Show a set's terms, with their variants and mentions."""
    saved = sets.get(name)
    if output_format == "json":
        print_json({**saved.to_dict(), "members": [member.to_dict() for member in sets.members(name)]})
    else:
        print_rows(("term", "decision", "mentions", "variants"), _decisions(sets, saved), output_format)


@action("rename")
@name_argument
@click.argument("new_name")
def rename(sets: SetStore, name: str, new_name: str) -> None:
    """Give a set another name."""
    _print_size(sets.rename(name, new_name))


@action("delete")
@name_argument
def delete(sets: SetStore, name: str) -> None:
    """Put a set aside, from where `restore` brings it back."""
    print(printable(f'Deleted "{sets.delete(name).name}"; `fusedb sets restore` brings it back.'))


@action("restore")
@name_argument
def restore(sets: SetStore, name: str) -> None:
    """Bring back a deleted set."""
    _print_size(sets.restore(name))


@action("import")
@name_argument
@click.argument("file", type=PATH)
@click.option("--column", metavar="NAME", help="The CSV column that holds the terms.  [default: term]")
@click.option("--encoding", metavar="NAME", help="The encoding of the file.  [default: utf-8]")
def import_file(sets: SetStore, name: str, file: Path, column: str | None, encoding: str | None) -> None:
    """Accept the terms of a plain list or a CSV file.

    FILE has a term on each line, or a column of them. With -, the terms come from standard input.
    """
    saved = sets.import_file(name, file, column=column, encoding=encoding)
    _print_size(saved)
    _note_unknown(sets, name, set(saved.terms))


@action("expand")
@name_argument
@top_option
@format_option
def expand(sets: SetStore, name: str, top: int, output_format: str) -> None:
    """Suggest further terms, learnt from every decision so far."""
    result = sets.expand(name, top=top)
    if output_format == "json":
        print_json(result.to_dict())
    elif output_format == "csv":
        rows = [(each.term, each.score, " | ".join(each.variants)) for facet in result.facets for each in facet.terms]
        print_rows(("term", "score", "variants"), rows, output_format)
        if result.reason:
            hint(result.reason)
    else:
        from fusedb.terminal import facets, tables

        tables.show(facets.expansion(result))


def _decisions(sets: SetStore, saved: SavedSet) -> Iterator[tuple[object, ...]]:
    seeds = set(saved.seeds)
    for member in sets.members(saved.name):
        yield member.term, "seed" if member.typed in seeds else "accepted", member.count, " | ".join(member.variants)
    for decision, texts in (("rejected", saved.rejected), ("excluded", saved.excluded_variants)):
        yield from ((text, decision, "", "") for text in texts)


def _print_size(saved: SavedSet) -> None:
    parts = [counted(len(saved.terms), "term"), f"{len(saved.rejected):,} rejected"]
    parts += [counted(len(saved.excluded_variants), "excluded variant")] * bool(saved.excluded_variants)
    print(printable(f"{saved.name}: {', '.join(parts)}"))


def _note_unknown(sets: SetStore, name: str, typed: set[str]) -> None:
    if unknown := [member.term for member in sets.members(name) if not member.count and member.typed in typed]:
        hint(f"Not in the index, but kept for exports and tagging: {first_few(unknown, NAMED)}")
