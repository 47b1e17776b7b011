"""The group of commands. Each command is `command` in the module of its name, imported only when it is run."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from fusedb import __version__
from fusedb.commands import interrupted
from fusedb.errors import FusedbError
from fusedb.terminal.output import report

FAILED = 1
#: New objects between two searches for cycles. At Python's 700, searching takes much of an import or a long output.
GARBAGE = 200_000
#: These keep Python's own, since a cycle of theirs may hold large arrays.
LONG_RUNNING = ("build", "demo", "serve", "shell")

#: The summaries are here, and not in the modules, so that `--help` imports none of them.
SECTIONS = {
    "Start": {
        "demo": "Build a small Wikipedia index and try it; needs no download.",
        "build": "Build an index from your own text.",
        "expand": "Grow seeds into one list for each meaning that they share.",
        "shell": "Expand, review and save lists at a prompt.",
        "serve": "Do the same in a web page.",
    },
    "Look inside": {
        "terms": "List terms by importance.",
        "snippets": "Show sentences that mention a term.",
        "explain": "Show the contexts that put a term in a list.",
        "info": "Describe an index.",
        "sql": "Run a read-only SQL query.",
        "eval": "Score and compare methods on a gold file.",
    },
    "Keep and use lists": {
        "sets": "Save, edit and grow sets of terms.",
        "export": "Write sets for spreadsheets, spaCy, Solr or SKOS.",
        "tag": "Find the terms of sets in documents.",
        "match": "Rank documents by the set terms that they share.",
    },
    "Ship an index": {
        "pack": "Write a small copy of an index to give to others.",
        "migrate": "Bring an index up to the current format.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]


class Frame(click.Group):
    """Loads a command on demand, and turns every expected failure into one line and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return import_module(f"{__package__}.{cmd_name}").command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        guess = "".join(f" Did you mean {name!r}?" for name in get_close_matches(cmd_name, COMMANDS, 1, cutoff=0.7))
        raise click.UsageError(f"No such command {cmd_name!r}.{guess}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                _flush()
        except BrokenPipeError:
            # The reader, such as `head`, has what it wanted, so there is nobody to tell.
            ctx.exit(FAILED)
        except (FusedbError, OSError, MemoryError) as error:
            report(error)
            ctx.exit(FAILED)
        except KeyboardInterrupt:
            ctx.exit(interrupted())


@click.group("fusedb", cls=Frame, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="fusedb")
def group() -> None:
    """Grow a few example terms into full lists from your own text, one list for each meaning."""
    if click.get_current_context().invoked_subcommand not in LONG_RUNNING:
        gc.set_threshold(GARBAGE)
    if isinstance(sys.stdout, TextIOWrapper):
        # Data in a pipe or a file is UTF-8 whatever the locale; a terminal keeps its own encoding.
        sys.stdout.reconfigure(encoding=sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace")


def _flush() -> None:
    """Meet a full disk or a closed pipe here and once, not again as a traceback while Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
