"""`fusedb explain`"""

from pathlib import Path

import click

import fusedb
from fusedb.commands.options import Count, count_option, format_option, index_argument, method_option, not_option, text
from fusedb.terminal.output import print_csv, print_json
from fusedb.terminal.seeds import seed_row, typed_seeds


class ManySeeds(click.Command):
    """Click gives an option one value, so each word that follows `--seeds` gets a `--seeds` of its own."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for word in args:
            follows = spread[-2:-1] == ["--seeds"] or (spread and spread[-1].startswith("--seeds="))
            spread += ["--seeds", word] if follows and not word.startswith("-") else [word]
        return super().parse_args(ctx, spread)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "--seeds SEED..."]


@click.command("explain", cls=ManySeeds)
@index_argument
@click.argument("words", metavar="TERM", type=text, nargs=-1, required=True)
@click.option("--seeds", type=text, multiple=True, required=True, metavar="SEED...", help="The seeds of the list.")
@click.option("--facet", type=Count(), metavar="N", help="The list's number.  [default: where TERM ranks best]")
@not_option
@method_option
@count_option(10, "Contexts to show.")
@format_option
def command(
    index_path: Path,
    words: tuple[str, ...],
    seeds: tuple[str, ...],
    facet: int | None,
    exclude: tuple[str, ...],
    method: str,
    top: int,
    output_format: str,
) -> None:
    """Show the contexts that put a term in a list.

    \b
    fusedb explain wiki.duckdb pear --seeds apple orange
    """
    with fusedb.open(index_path) as index:
        why = index.explain(
            " ".join(words),
            typed_seeds(index, seeds),
            exclude=typed_seeds(index, exclude),
            method=method,
            facet=facet and facet - 1,
            limit=top,
        )
    if output_format == "json":
        print_json(why.to_dict())
    elif output_format == "csv":
        rows = ((why.term, why.facet, e.context, e.type, e.count, seed_row(e.seeds), e.weight) for e in why.evidence)
        print_csv(("term", "label", "context", "type", "count", "seeds", "weight"), rows)
    else:
        from fusedb.terminal import evidence, tables

        tables.show(evidence.explanation(why))
